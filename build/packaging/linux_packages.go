package main

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const nfpm = "github.com/goreleaser/nfpm/v2/cmd/nfpm@v2.48.0"

// layOut puts the app under a prefix such as /usr or ~/.local. The desktop
// entry starts it with command.
func (j *job) layOut(prefix, command string) error {
	errs := []error{
		copyFile(filepath.Join(prefix, "bin/deskhand"), "build/bin/deskhand", programMode),
		copyFile(filepath.Join(prefix, "share/doc/deskhand/copyright"), "LICENSE", fileMode),
		copyFile(filepath.Join(prefix, "share/doc/deskhand", noticesName), j.path(noticesName), fileMode),
		render(filepath.Join(prefix, "share/applications/deskhand.desktop"), "linux/deskhand.desktop", command),
	}
	for size, path := range j.Icons() {
		image, err := iconPNG(size)
		errs = append(errs, err, write(filepath.Join(prefix, path), image, fileMode))
	}
	return errors.Join(errs...)
}

// Icons returns where each size of the icon goes under a prefix.
func (*job) Icons() map[int]string {
	paths := map[int]string{}
	for _, size := range []int{48, 128, 256, 512} {
		paths[size] = fmt.Sprintf("share/icons/hicolor/%dx%[1]d/apps/deskhand.png", size)
	}
	return paths
}

func (j *job) linuxPackage(ctx context.Context, format string) error {
	config := j.path("nfpm.yaml")
	if err := errors.Join(j.layOut(j.path("usr"), "deskhand"), render(config, "linux/nfpm.yaml", j)); err != nil {
		return err
	}
	return run(ctx, "go", "run", nfpm, "package", "--config", config, "--packager", format, "--target", distDir)
}

func (j *job) tarball(context.Context) error {
	name := fmt.Sprintf("deskhand-%s-linux-%s", j.Version, j.Arch)
	top := j.path("tar", name)
	if err := errors.Join(j.layOut(top, "deskhand"), render(filepath.Join(top, "README.txt"), "linux/README.txt", j)); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(distDir, name+".tar.gz"))
	if err != nil {
		return err
	}
	compressed := gzip.NewWriter(file)
	archive := tar.NewWriter(compressed)
	return errors.Join(addTree(archive, os.DirFS(j.path("tar")), name), archive.Close(), compressed.Close(), file.Close())
}

// addTree is tar.Writer.AddFS without the builder's user name and umask.
func addTree(archive *tar.Writer, files fs.FS, top string) error {
	return fs.WalkDir(files, top, func(name string, _ fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := fs.Stat(files, name)
		if err != nil {
			return err
		}
		if info.IsDir() {
			return archive.WriteHeader(&tar.Header{Name: name + "/", Mode: folderMode, ModTime: info.ModTime()})
		}
		data, err := fs.ReadFile(files, name)
		if err == nil {
			err = archive.WriteHeader(&tar.Header{Name: name, Mode: int64(info.Mode()), ModTime: info.ModTime(), Size: info.Size()})
		}
		if err == nil {
			_, err = archive.Write(data)
		}
		return err
	})
}

func (j *job) installLinux(_ context.Context, home string) error {
	prefix := filepath.Join(home, ".local")
	program := filepath.Join(prefix, "bin", "deskhand")
	// The desktop's PATH need not hold ~/.local/bin.
	if err := j.layOut(prefix, quoteExec(program)); err != nil {
		return err
	}
	fmt.Println("Deskhand is in your applications menu, and at", program)
	return nil
}

// quoteExec quotes a path for a desktop entry, which unescapes it twice: as a string, then as an argument.
func quoteExec(path string) string {
	return `"` + strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", "$", `\\$`, "%", "%%").Replace(path) + `"`
}
