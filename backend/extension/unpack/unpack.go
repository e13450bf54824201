// Package unpack copies a folder or a zip that the user brought into a folder
// of ours, and refuses one that would reach outside it or fill the disk.
package unpack

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"deskhand/backend/fault"
)

// The limits on what is unpacked. A plugin that bundles a Node server comes to
// about a fifth of each.
const (
	MaxBytes = 500 << 20
	MaxFiles = 50_000
)

// Why a source is refused.
var (
	ErrEscapes  = fault.New("extensions:escapes")
	ErrTooLarge = fault.New("extensions:unpacksTooLarge").With("limitMB", strconv.Itoa(MaxBytes>>20)).With("limitFiles", strconv.Itoa(MaxFiles))
	ErrNotZip   = fault.New("extensions:notZip")
)

// file is one file to write, under a name with forward slashes.
type file struct {
	name string
	size uint64
	mode fs.FileMode
	open func() (io.ReadCloser, error)
}

// Into copies source, a folder or a zip, into the existing folder target.
// Nothing is written until every name and size has been checked.
func Into(target, source string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	if info.IsDir() {
		return copyFolder(target, source)
	}
	archive, err := zip.OpenReader(source)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are judged below
		return ErrNotZip.With("file", filepath.Base(source)).Wrap(err)
	}
	defer func() { _ = archive.Close() }()
	var files []file
	for _, entry := range archive.File {
		name := strings.ReplaceAll(entry.Name, `\`, "/") // as Windows PowerShell 5 writes them
		if !filepath.IsLocal(name) || strings.Contains(name, ":") {
			return ErrEscapes.With("file", entry.Name)
		}
		if strings.HasSuffix(name, "/") || slices.ContainsFunc(strings.Split(name, "/"), isLitter) {
			continue
		}
		if entry.Mode()&fs.ModeSymlink != 0 {
			return ErrEscapes.With("file", entry.Name)
		}
		// The reader fails an entry that outgrows its declared size.
		files = append(files, file{name, entry.UncompressedSize64, entry.Mode(), entry.Open})
	}
	err = write(target, files)
	if errors.Is(err, zip.ErrFormat) || errors.Is(err, zip.ErrChecksum) || errors.Is(err, zip.ErrAlgorithm) {
		return ErrNotZip.With("file", filepath.Base(source)).Wrap(err)
	}
	return err
}

func copyFolder(target, source string) error {
	root, err := os.OpenRoot(source)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	var files []file
	err = fs.WalkDir(root.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && isLitter(entry.Name()):
			return fs.SkipDir
		case entry.IsDir() || isLitter(entry.Name()):
			return nil
		case len(files) == MaxFiles:
			return ErrTooLarge
		}
		info, err := root.Stat(name) // follows a link, but not out of the folder
		if err != nil || !info.Mode().IsRegular() {
			return ErrEscapes.With("file", name)
		}
		open := func() (io.ReadCloser, error) { return root.Open(name) }
		files = append(files, file{name, uint64(max(info.Size(), 0)), info.Mode(), open})
		return nil
	})
	if err != nil {
		return err
	}
	return write(target, files)
}

func isLitter(name string) bool {
	return name == "__MACOSX" || name == ".DS_Store" || name == ".git" || strings.HasPrefix(name, "._")
}

func write(target string, files []file) error {
	var total uint64
	for _, f := range files {
		if f.size > MaxBytes-total || len(files) > MaxFiles {
			return ErrTooLarge
		}
		total += f.size
	}
	root, err := os.OpenRoot(target)
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	for _, f := range files {
		if err := f.writeTo(root); err != nil {
			return err
		}
	}
	return nil
}

func (f file) writeTo(root *os.Root) error {
	if err := root.MkdirAll(path.Dir(f.name), 0o700); err != nil {
		return err
	}
	in, err := f.open()
	if err != nil {
		return err
	}
	defer func() { _ = in.Close() }()
	out, err := root.OpenFile(f.name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600|f.mode&0o100)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	return errors.Join(err, out.Close())
}
