package importer

import "golang.org/x/sys/windows"

// isRunning reports whether a process has the id.
func isRunning(pid int, _ string) bool {
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid)) // ids are 32 bits wide
	if err != nil {
		return false
	}
	defer windows.CloseHandle(process) //nolint:errcheck // nothing was written
	state, err := windows.WaitForSingleObject(process, 0)
	return err == nil && state == uint32(windows.WAIT_TIMEOUT)
}
