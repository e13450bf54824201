// Package story holds tests that tell what a user does and sees, on the whole
// backend with no window: the real engine, the scripted model, real SQLite and
// a real keyring. The driver is in app_test.go and chat_test.go.
package story
