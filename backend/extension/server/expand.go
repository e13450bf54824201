package server

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// reference is ${NAME} or ${NAME:-default}, as .mcp.json writes them. The
// engine expands none in the servers that it is handed.
var reference = regexp.MustCompile(`\$\{(\w+)(?::-([^}]*))?\}`)

// Expand replaces references by what lookup knows, and a leading "~" by home.
// An unknown reference stays as written, for the server to resolve.
func (c Config) Expand(home string, lookup func(name string) string) Config {
	expand := func(text string, lookup func(string) string) string {
		return reference.ReplaceAllStringFunc(text, func(whole string) string {
			parts := reference.FindStringSubmatch(whole)
			if value := cmp.Or(lookup(parts[1]), parts[2]); value != "" || strings.Contains(whole, ":-") {
				return value
			}
			return whole
		})
	}
	word := func(text string) string {
		if text == "~" || strings.HasPrefix(text, "~/") {
			text = filepath.Join(home, text[1:])
		}
		return expand(text, func(name string) string {
			// A variable of the server's own never enters its argument list.
			if slices.ContainsFunc(c.Variables, func(v Variable) bool { return v.Name == name }) {
				return ""
			}
			return lookup(name)
		})
	}
	c.Command, c.URL = word(c.Command), expand(c.URL, lookup)
	c.Args, c.Variables = slices.Clone(c.Args), slices.Clone(c.Variables)
	for i, arg := range c.Args {
		c.Args[i] = word(arg)
	}
	for i, v := range c.Variables {
		c.Variables[i].Value = expand(v.Value, lookup)
	}
	return c
}
