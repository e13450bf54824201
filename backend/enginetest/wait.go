package enginetest

import (
	"testing"
	"time"
)

// Patience is how long a test waits for anything. Only a failing one takes that long.
type Patience time.Duration

// Eventually reports whether holds came true in time. It looks often at first, and then less.
func (p Patience) Eventually(holds func() bool) bool {
	const longestPause = 25 * time.Millisecond
	deadline := time.Now().Add(time.Duration(p))
	for pause := time.Millisecond; !holds(); pause = min(pause+time.Millisecond, longestPause) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(pause)
	}
	return true
}

// Until ends the test unless holds comes true in time.
func (p Patience) Until(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !p.Eventually(holds) {
		t.Fatalf("gave up waiting for %s", what)
	}
}
