package backup

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/natefinch/atomic"
)

// local names, by file, a setting that gives up a protection on one computer, and
// so is not restored: a program that starts the engine, and going on without undo.
var local = map[string]string{"settings/chat.json": "launcher", "settings/undo.json": "folders"}

func isSettings(name string) bool { return strings.HasPrefix(name, "settings/") }

func readSettings(file *zip.File) (values map[string]any, err error) {
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	err = json.UnmarshalRead(content, &values)
	return values, errors.Join(err, content.Close())
}

// mergeSettings adds a backed-up settings file to the one at path.
func mergeSettings(file *zip.File, path string, move func(string) string) error {
	theirs, err := readSettings(file)
	if err != nil {
		return err
	}
	delete(theirs, local[file.Name])
	var ours any
	data, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(data, &ours)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("read %s: %w", path, err)
	}
	if data, err = json.Marshal(merge(ours, mapStrings(theirs, move)), jsontext.Multiline(true), json.Deterministic(true)); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// merge adds one settings file to another. It also fills in a setting that ours leaves blank.
func merge(ours, theirs any) any {
	object, _ := ours.(map[string]any)
	more, _ := theirs.(map[string]any)
	// Deeper down a blank is a value: a plugin's blank folder means every folder.
	maps.DeleteFunc(object, func(key string, value any) bool { return value == "" && more[key] != nil })
	return union(ours, theirs)
}

// union keeps every value of ours, and takes from theirs what ours lacks.
// Objects in a list are told apart by their names.
func union(ours, theirs any) any {
	switch ours := ours.(type) {
	case map[string]any:
		more, _ := theirs.(map[string]any)
		for key, value := range more {
			ours[key] = union(ours[key], value)
		}
		return ours
	case []any:
		more, _ := theirs.([]any)
		have := slices.Clone(ours)
		for _, value := range more {
			if !slices.ContainsFunc(have, func(our any) bool { return reflect.DeepEqual(identity(our), identity(value)) }) {
				ours = append(ours, value)
			}
		}
		return ours
	}
	if ours == nil {
		return theirs
	}
	return ours
}

func identity(value any) any {
	if object, _ := value.(map[string]any); object["name"] != nil {
		return object["name"]
	}
	return value
}

func mapStrings(value any, change func(string) string) any {
	switch value := value.(type) {
	case string:
		return change(value)
	case []any:
		for i := range value {
			value[i] = mapStrings(value[i], change)
		}
	case map[string]any:
		for key := range value {
			value[key] = mapStrings(value[key], change)
		}
	}
	return value
}

// mover points paths inside one computer's data folder into another's.
func mover(from, to string) func(string) string {
	return func(path string) string {
		if rest, ok := strings.CutPrefix(path, from); ok && strings.IndexAny(rest, `/\`) == 0 {
			return filepath.Join(to, filepath.FromSlash(strings.ReplaceAll(rest, `\`, "/")))
		}
		return path
	}
}
