package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"deskhand/build/release"
)

// macApp makes a bundle for the given processors, and signs it: with
// MACOS_SIGNING_IDENTITY if that is set, and otherwise only for this Mac.
func (j *job) macApp(ctx context.Context, bundle string, arches ...string) error {
	contents := filepath.Join(bundle, "Contents")
	if err := errors.Join(
		render(filepath.Join(contents, "Info.plist"), "darwin/Info.plist", j),
		writeICNS(filepath.Join(contents, "Resources", "icon.icns")),
		copyFile(filepath.Join(contents, "Resources", "LICENSE.txt"), "LICENSE", fileMode),
		copyFile(filepath.Join(contents, "Resources", noticesName), j.path(noticesName), fileMode),
		os.MkdirAll(filepath.Join(contents, "MacOS"), folderMode),
	); err != nil {
		return err
	}
	join := []string{"-create", "-output", filepath.Join(contents, "MacOS", "deskhand")}
	for _, arch := range arches {
		if err := release.Compile(ctx, release.Target{OS: "darwin", Arch: arch}, ".", j.path(arch)); err != nil {
			return err
		}
		join = append(join, j.path(arch))
	}
	if err := run(ctx, "lipo", join...); err != nil {
		return err
	}
	if identity := os.Getenv("MACOS_SIGNING_IDENTITY"); identity != "" {
		return run(ctx, "codesign", "--force", "--options", "runtime", "--timestamp", "--sign", identity, bundle)
	}
	return run(ctx, "codesign", "--force", "--sign", "-", bundle)
}

func (j *job) diskImage(ctx context.Context) error {
	if err := j.macApp(ctx, j.path("image", "Deskhand.app"), "arm64", "amd64"); err != nil {
		return err
	}
	if err := os.Symlink("/Applications", j.path("image", "Applications")); err != nil {
		return err
	}
	image := filepath.Join(distDir, "deskhand-"+j.Version+"-macos.dmg")
	if err := run(ctx, "hdiutil", "create", "-ov", "-volname", "Deskhand", "-format", "ULFO", "-srcfolder", j.path("image"), image); err != nil {
		return err
	}
	return notarize(ctx, image)
}

// notarize does nothing unless both a signing identity and APPLE_ID are set.
func notarize(ctx context.Context, image string) error {
	identity, account := os.Getenv("MACOS_SIGNING_IDENTITY"), os.Getenv("APPLE_ID")
	if identity == "" || account == "" {
		return nil
	}
	if err := run(ctx, "codesign", "--timestamp", "--sign", identity, image); err != nil {
		return err
	}
	if err := run(ctx, "xcrun", "notarytool", "submit", image, "--wait",
		"--apple-id", account, "--team-id", os.Getenv("APPLE_TEAM_ID"), "--password", os.Getenv("APPLE_APP_PASSWORD")); err != nil {
		return err
	}
	return run(ctx, "xcrun", "stapler", "staple", image)
}

func (j *job) installMac(ctx context.Context, home string) error {
	built, bundle := j.path("Deskhand.app"), filepath.Join(home, "Applications", "Deskhand.app")
	if err := j.macApp(ctx, built, j.Arch); err != nil {
		return err
	}
	// macOS kills a signed program that was overwritten in place.
	if err := os.RemoveAll(bundle); err != nil {
		return err
	}
	if err := run(ctx, "ditto", built, bundle); err != nil {
		return err
	}
	fmt.Println("Deskhand is at", bundle)
	return nil
}
