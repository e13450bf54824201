// Command bindings writes the TypeScript side of backend/api: its services,
// every event, and the types that they use. With -check it only reports drift.
//
// Wails' own generator is not used because it types nil slices and times
// wrongly, turns string constants into plain strings, and knows no events.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"

	"golang.org/x/tools/go/packages"
)

const outDir = "frontend/src/bridge/generated"

func main() {
	check := flag.Bool("check", false, "fail if the generated files are out of date")
	flag.Parse()
	if err := run(*check); err != nil {
		fmt.Fprintln(os.Stderr, "bindings:", err)
		os.Exit(1)
	}
}

func run(check bool) error {
	mode := packages.NeedName | packages.NeedTypes | packages.NeedSyntax | packages.NeedTypesInfo
	loaded, err := packages.Load(&packages.Config{Mode: mode, BuildFlags: []string{"-trimpath"}}, "./backend/...")
	if err != nil {
		return err
	}
	if packages.PrintErrors(loaded) > 0 {
		return errors.New("the backend does not compile")
	}
	want, err := generate(loaded)
	if err != nil {
		return err
	}
	have, err := readFiles()
	if err != nil {
		return err
	}
	switch {
	case maps.Equal(have, want):
		return nil
	case check:
		return errors.New("the TypeScript bindings are out of date; run `go run ./build/bindings`")
	default:
		return writeFiles(want)
	}
}

func readFiles() (map[string]string, error) {
	entries, err := os.ReadDir(outDir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	files := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(outDir, entry.Name()))
		if err != nil {
			return nil, err
		}
		files[entry.Name()] = string(data)
	}
	return files, nil
}

func writeFiles(files map[string]string) error {
	if err := errors.Join(os.RemoveAll(outDir), os.MkdirAll(outDir, 0o750)); err != nil {
		return err
	}
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(outDir, name), []byte(text), 0o600); err != nil {
			return err
		}
	}
	return nil
}
