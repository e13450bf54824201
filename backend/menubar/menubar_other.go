//go:build !linux || !cgo

package menubar

// PreferDark has nothing to do where there is no GTK.
func PreferDark(bool) {}

// Relabel has nothing to do where there is no GTK.
func Relabel([]string) {}
