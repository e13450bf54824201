package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"text/template"

	"github.com/natefinch/atomic"
)

// Installed files are for every user to read, whatever the builder's umask.
const (
	folderMode  = 0o755
	programMode = 0o755
	fileMode    = 0o644
)

// write replaces a file in one step, so a running program can be updated.
func write(path string, data []byte, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, bytes.NewReader(data)); err != nil {
		return err
	}
	return os.Chmod(path, mode)
}

func copyFile(to, from string, mode fs.FileMode) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return write(to, data, mode)
}

// render fills in one of the templates beside this file.
func render(to, name string, values any) error {
	parsed, err := template.ParseFiles(filepath.Join(templateDir, name))
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := parsed.Execute(&text, values); err != nil {
		return err
	}
	return write(to, text.Bytes(), fileMode)
}

// run leaves the arguments out of its error, as those of signing tools hold passwords.
func run(ctx context.Context, program string, args ...string) error {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	if err := cmd.Run(); err != nil {
		return fmt.Errorf("run %s: %w", program, err)
	}
	return nil
}
