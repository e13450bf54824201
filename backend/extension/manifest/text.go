// Package manifest reads and writes the two kinds of file that describe an
// extension: Markdown under a YAML header, and JSON as people save it.
package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
	utf "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deskhand/backend/fault"
)

// MaxBytes limits a manifest. The largest published skills are a tenth of it.
const MaxBytes = 1 << 20

// Why a file cannot be read.
var (
	ErrTooLarge    = fault.New("extensions:fileTooLarge")
	ErrBadJSON     = fault.New("extensions:badJSON")
	ErrBadJSONFile = fault.New("extensions:badJSONFile")
)

// ReadText returns a file as UTF-8 with "\n" line ends. It refuses one of more
// than limit bytes, and anything that is not a regular file.
func ReadText(path string, limit int64) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() { // opening a pipe would block
		return "", fmt.Errorf("read %s: %w", path, os.ErrNotExist)
	}
	if info.Size() > limit {
		return "", ErrTooLarge.With("file", filepath.Base(path)).With("limitMB", strconv.FormatInt(limit>>20, 10))
	}
	raw, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	text, _, err := transform.Bytes(utf.BOMOverride(utf.UTF8.NewDecoder()), raw)
	return lineEnds.Replace(string(text)), err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// ReadJSON is ParseJSON for a file.
func ReadJSON(path string, limit int64) (gjson.Result, error) {
	text, err := ReadText(path, limit)
	if err != nil {
		return gjson.Result{}, err
	}
	value, err := ParseJSON(text)
	if err != nil {
		return value, ErrBadJSONFile.With("file", filepath.Base(path)).With("line", fault.From(err).Values["line"])
	}
	return value, nil
}

// maxDepth bounds the lenient parser, which recurses once per level. Text with
// more brackets than this was written by a program, and must be strict JSON.
const maxDepth = 10_000

// ParseJSON accepts comments and trailing commas. An error names its line.
func ParseJSON(text string) (gjson.Result, error) {
	if strings.Count(text, "[")+strings.Count(text, "{") < maxDepth {
		standard, err := hujson.Standardize([]byte(text + "\n")) // a last comment needs its line end
		if err != nil {
			line := lineOf(err)
			if errors.Is(err, io.ErrUnexpectedEOF) {
				line = strings.Count(strings.TrimSpace(text), "\n") + 1
			}
			return gjson.Result{}, ErrBadJSON.With("line", strconv.Itoa(line)).Wrap(err)
		}
		return gjson.ParseBytes(bytes.TrimSpace(standard)), nil
	}
	if !jsontext.Value(text).IsValid(jsontext.AllowDuplicateNames(true)) {
		return gjson.Result{}, ErrBadJSON.With("line", "1")
	}
	return gjson.Parse(text), nil
}

var linePattern = regexp.MustCompile(`line (\d+)`)

// lineOf digs the line out of a parser's message; neither library exports it.
func lineOf(err error) int {
	match := linePattern.FindStringSubmatch(err.Error())
	if match == nil {
		return 1
	}
	line, _ := strconv.Atoi(match[1]) // the pattern admits only digits
	return line
}

const maxSlugRunes = 64

// Slug turns a title into a name that is safe as a file name and after "/":
// "Weekly report!" becomes "weekly-report". It is empty if nothing is left.
func Slug(title string) string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '_'
	})
	slug := []rune(strings.Join(words, "-"))
	return strings.TrimSuffix(string(slug[:min(len(slug), maxSlugRunes)]), "-")
}
