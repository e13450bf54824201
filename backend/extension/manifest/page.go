package manifest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/natefinch/atomic"
	"go.yaml.in/yaml/v3"

	"deskhand/backend/fault"
)

// Why a page cannot be read. Each carries the line.
var (
	ErrBadHeader      = fault.New("extensions:badHeader")
	ErrUnclosedHeader = fault.New("extensions:unclosedHeader")
)

// Page is a Markdown file under an optional YAML header. The zero Page is empty
// and ready to use.
type Page struct {
	Body string

	// header alternates keys and values. Fields that no form shows keep their
	// place in it through an edit.
	header []*yaml.Node
}

// ReadPage is ParsePage for a file.
func ReadPage(path string) (Page, error) {
	text, err := ReadText(path, MaxBytes)
	if err != nil {
		return Page{}, err
	}
	return ParsePage(text)
}

// ParsePage splits text at its "---" lines. An error names the line of the file.
func ParsePage(text string) (Page, error) {
	trimmed := strings.TrimLeft(text, " \t\n")
	opening := strings.Count(text[:len(text)-len(trimmed)], "\n") + 1
	first, rest, _ := strings.Cut(trimmed, "\n")
	if !isFence(first) {
		return Page{Body: tidy(text)}, nil
	}
	end := 0
	for line := range strings.Lines(rest) {
		if isFence(line) {
			header, err := parseHeader(rest[:end], opening)
			return Page{Body: tidy(rest[end+len(line):]), header: header}, err
		}
		end += len(line)
	}
	return Page{}, ErrUnclosedHeader.With("line", strconv.Itoa(opening))
}

func isFence(line string) bool { return strings.TrimRight(line, " \t\n") == "---" }

func tidy(body string) string { return strings.TrimRight(strings.TrimLeft(body, "\n"), " \t\n") }

// proseField is a sentence without quotes, with the lines that continue it.
var proseField = regexp.MustCompile(`(?m)^(name|description|when_to_use|argument-hint):[ \t]+[^"'|>\s].*(\n +\S.*)*`)

// quoteProse takes sentences as they stand. People write "description: Use when:
// ..." and "... channel #general", which YAML would refuse or cut short.
func quoteProse(header string) string {
	return proseField.ReplaceAllStringFunc(header, func(field string) string {
		key, value, _ := strings.Cut(field, ":")
		keptLines := strings.Repeat("\n", strings.Count(value, "\n"))
		return key + ": " + strconv.Quote(strings.Join(strings.Fields(value), " ")) + keptLines
	})
}

// brokenLine finds the first line after which a header can no longer be read.
// The parser's own message often names where the enclosing block began instead.
func brokenLine(header string, reported int) int {
	const maxLines, maxBytes = 200, 64 << 10 // each line costs a parse
	lines := strings.SplitAfter(header, "\n")
	if len(lines) > maxLines || len(header) > maxBytes {
		return reported
	}
	for good := len(lines) - 1; good > 0; good-- {
		if yaml.Unmarshal([]byte(strings.Join(lines[:good], "")), new(yaml.Node)) == nil {
			return good + 1
		}
	}
	return 1
}

func parseHeader(text string, opening int) ([]*yaml.Node, error) {
	var document yaml.Node
	text = quoteProse(strings.ReplaceAll(text, "\u00a0", " ")) // as copied from a web page
	err := yaml.Unmarshal([]byte(text), &document)
	switch {
	case err != nil:
		return nil, ErrBadHeader.With("line", strconv.Itoa(opening+brokenLine(text, lineOf(err)))).Wrap(err)
	case len(document.Content) == 0:
		return nil, nil
	case document.Content[0].Kind != yaml.MappingNode:
		return nil, ErrBadHeader.With("line", strconv.Itoa(opening+document.Content[0].Line))
	}
	// Parsers differ over a repeated or merged field, and what is shown for
	// review has to be what the engine reads.
	header, seen := document.Content[0].Content, map[string]bool{"<<": true}
	for pair := range slices.Chunk(header, 2) {
		if key := pair[0]; seen[key.Value] || key.Kind != yaml.ScalarNode {
			return nil, ErrBadHeader.With("line", strconv.Itoa(opening+key.Line))
		}
		seen[pair[0].Value] = true
	}
	return header, nil
}

// find returns the index of key's value, or -1.
func (p Page) find(key string) int {
	for i := 0; i+1 < len(p.header); i += 2 {
		if p.header[i].Value == key {
			return i + 1
		}
	}
	return -1
}

// Text returns a field of the header, or "".
func (p Page) Text(key string) string {
	if i := p.find(key); i >= 0 {
		return strings.TrimSpace(p.header[i].Value)
	}
	return ""
}

// List returns a field written as a YAML list or with commas.
func (p Page) List(key string) []string {
	i := p.find(key)
	if i < 0 {
		return nil
	}
	var items []string
	if p.header[i].Decode(&items) != nil {
		items = strings.Split(p.header[i].Value, ",")
	}
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	return slices.DeleteFunc(items, func(item string) bool { return item == "" })
}

// Decode fills into from a field of the header. An absent one leaves it alone.
func (p Page) Decode(key string, into any) error {
	i := p.find(key)
	if i < 0 {
		return nil
	}
	if err := p.header[i].Decode(into); err != nil {
		return ErrBadHeader.With("line", strconv.Itoa(p.header[i].Line+1)).Wrap(err)
	}
	return nil
}

// SetText replaces a field; "" removes it.
func (p *Page) SetText(key, value string) {
	p.set(key, scalar(value), value != "")
}

// SetList replaces a field; an empty list removes it.
func (p *Page) SetList(key string, items []string) {
	list := &yaml.Node{Kind: yaml.SequenceNode}
	for _, item := range items {
		list.Content = append(list.Content, scalar(item))
	}
	p.set(key, list, len(items) > 0)
}

func (p *Page) set(key string, value *yaml.Node, keep bool) {
	switch i := p.find(key); {
	case i >= 0 && keep:
		p.header[i] = value
	case i >= 0:
		p.header = slices.Delete(p.header, i-1, i+1)
	case keep:
		p.header = append(p.header, scalar(key), value)
	}
}

// scalar folds text onto one line, with no run of three dashes, since the
// engine may take one for the end of the header.
func scalar(text string) *yaml.Node {
	text = dashes.ReplaceAllString(strings.Join(strings.Fields(text), " "), "—")
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}
}

var dashes = regexp.MustCompile(`-{3,}`)

// Render returns the page as the engine reads it best: valid YAML, in UTF-8.
func (p Page) Render() (string, error) {
	header, err := yaml.Marshal(&yaml.Node{Kind: yaml.MappingNode, Content: p.header})
	return "---\n" + string(header) + "---\n\n" + p.Body + "\n", err
}

// Write replaces the file at path in one step, creating its folder if need be.
func (p Page) Write(path string) error {
	text, err := p.Render()
	if err != nil {
		return err
	}
	if len(text) > MaxBytes {
		return ErrTooLarge.With("file", filepath.Base(path)).With("limitMB", strconv.Itoa(MaxBytes>>20))
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return atomic.WriteFile(path, strings.NewReader(text))
}
