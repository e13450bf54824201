// Package menubar makes GTK's menu bar and pickers follow the app's theme and language, which Wails cannot do.
package menubar
