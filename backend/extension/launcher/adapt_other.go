//go:build !windows

package launcher

import "os/exec"

func adapt(*exec.Cmd) error { return nil }
