package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"deskhand/build/release"
)

const (
	winres = "github.com/tc-hib/go-winres@v0.3.3"
	// resources is linked into the program because it lies beside main.go.
	resources = "rsrc_windows_amd64.syso"
)

// windowsApp fills dir with what is installed on Windows.
func (j *job) windowsApp(ctx context.Context, dir string) error {
	config := j.path("winres.json")
	if err := errors.Join(writeICO(j.path("icon.ico")), render(config, "windows/winres.json", j)); err != nil {
		return err
	}
	defer func() { _ = os.Remove(resources) }()
	if err := run(ctx, "go", "run", winres, "make", "--in", config, "--arch", "amd64", "--out", "rsrc"); err != nil {
		return err
	}
	program := filepath.Join(dir, "deskhand.exe")
	if err := release.Compile(ctx, release.Target{OS: "windows", Arch: "amd64"}, ".", program); err != nil {
		return err
	}
	return errors.Join(
		signForWindows(ctx, program),
		copyFile(filepath.Join(dir, "LICENSE.txt"), "LICENSE", fileMode),
		copyFile(filepath.Join(dir, noticesName), j.path(noticesName), fileMode),
	)
}

func (j *job) windowsInstaller(ctx context.Context) error {
	script, built := j.path("installer.nsi"), j.path("deskhand-setup.exe")
	if err := errors.Join(j.windowsApp(ctx, j.path("windows")), render(script, "windows/installer.nsi", j)); err != nil {
		return err
	}
	if err := run(ctx, "makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8", script); err != nil {
		return fmt.Errorf("%w (it comes with NSIS)", err)
	}
	if err := signForWindows(ctx, built); err != nil {
		return err
	}
	return copyFile(filepath.Join(distDir, "deskhand-"+j.Version+"-windows-amd64-setup.exe"), built, programMode)
}

// signForWindows does nothing unless WINDOWS_CERTIFICATE_FILE names a .pfx file.
func signForWindows(ctx context.Context, path string) error {
	certificate, password := os.Getenv("WINDOWS_CERTIFICATE_FILE"), os.Getenv("WINDOWS_CERTIFICATE_PASSWORD")
	if certificate == "" {
		return nil
	}
	program, timestampFlags := "osslsigncode", []string{"-ts"}
	args, files := []string{"sign", "-h", "sha256", "-pkcs12", certificate, "-pass", password}, []string{"-in", path, "-out", path + ".signed"}
	if runtime.GOOS == "windows" {
		program, timestampFlags = "signtool", []string{"/td", "sha256", "/tr"}
		args, files = []string{"sign", "/fd", "sha256", "/f", certificate, "/p", password}, []string{path}
	}
	if server := os.Getenv("WINDOWS_TIMESTAMP_URL"); server != "" {
		args = append(append(args, timestampFlags...), server)
	}
	if err := run(ctx, program, append(args, files...)...); err != nil {
		return err
	}
	return os.Rename(files[len(files)-1], path)
}

// installWindows does what the installer does, but for the entry under Installed apps, and needs no NSIS.
func (j *job) installWindows(ctx context.Context, home string) error {
	dir := filepath.Join(cmp.Or(os.Getenv("LOCALAPPDATA"), filepath.Join(home, "AppData", "Local")), "Programs", "Deskhand")
	if err := errors.Join(j.windowsApp(ctx, dir), os.Setenv("DESKHAND_PROGRAM", filepath.Join(dir, "deskhand.exe"))); err != nil {
		return err
	}
	const shortcut = `$link = (New-Object -ComObject WScript.Shell).CreateShortcut((Join-Path ([Environment]::GetFolderPath('Programs')) 'Deskhand.lnk')); ` +
		`$link.TargetPath = $env:DESKHAND_PROGRAM; $link.Save()`
	if err := run(ctx, "powershell", "-NoProfile", "-NonInteractive", "-Command", shortcut); err != nil {
		return err
	}
	fmt.Println("Deskhand is in the Start menu, and in", dir)
	return nil
}
