//go:build !linux || !webkit2_41

package view

// takeOffline does nothing: Wails offers no hold on these web views' network.
func takeOffline() {}
