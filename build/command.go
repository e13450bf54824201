package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"deskhand/build/release"
)

// command is a program that shares our terminal.
type command struct{ *exec.Cmd }

func program(ctx context.Context, name string, args ...string) command {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, os.Stderr
	// An interrupted program gets time to end the processes that it started.
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = 10 * time.Second
	return command{cmd}
}

func (c command) in(dir string) command {
	c.Dir = dir
	return c
}

func (c command) with(env ...string) command {
	c.Env = append(c.Environ(), env...)
	return c
}

func (c command) run() error {
	if err := c.Run(); err != nil {
		return fmt.Errorf("%s: %w", filepath.Base(c.Args[0]), err)
	}
	return nil
}

// npmTool runs one of the frontend's tools in its folder.
func npmTool(ctx context.Context, env []string, name string, args ...string) error {
	if err := needNodeModules(ctx); err != nil {
		return err
	}
	path, err := filepath.Abs(filepath.Join(nodeModules, ".bin", name))
	if err != nil {
		return err
	}
	return program(ctx, path, args...).in("frontend").with(env...).run()
}

// built returns where the program called name is built to.
func built(name string) string {
	return filepath.Join("build", "bin", release.Host.Executable(name))
}
