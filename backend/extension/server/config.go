// Package server describes MCP servers: how one is reached, how people write
// that down, and where other programs keep theirs.
package server

import (
	"cmp"
	"encoding/base64"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/net/http/httpguts"

	"deskhand/backend/fault"
	"deskhand/backend/process"
)

// Transport is how the engine talks to a server.
type Transport string

// The transports that can be added.
const (
	Stdio Transport = "stdio"
	HTTP  Transport = "http"
	SSE   Transport = "sse"
)

// Variable is an environment variable of a stdio server, or a header of another.
type Variable struct {
	Name  string `json:"name"`
	Value string `json:"value"`
	// Secret values rest in the keychain. A stored one has an empty Value.
	Secret bool `json:"secret"`
}

// Config says how to reach one server.
type Config struct {
	Name      string     `json:"name"`
	Transport Transport  `json:"transport"`
	Command   string     `json:"command"`
	Args      []string   `json:"args"`
	URL       string     `json:"url"`
	Variables []Variable `json:"variables"`
}

// Why a configuration is refused.
var (
	ErrBadName      = fault.New("extensions:badServerName")
	ErrNoCommand    = fault.New("extensions:noCommand")
	ErrBadURL       = fault.New("extensions:badURL")
	ErrBadTransport = fault.New("extensions:badTransport")
	ErrBadVariable  = fault.New("extensions:badVariable")
)

// Tidy returns c as it should be stored, or what is wrong with it.
func (c Config) Tidy() (Config, error) {
	c.Name = tidyName(c.Name)
	if c.Name == "" {
		return c, ErrBadName
	}
	c.Variables = slices.Clone(c.Variables)
	switch c.Transport {
	case Stdio:
		c.URL = ""
		if c.Command == "" {
			return c, ErrNoCommand
		}
	case HTTP, SSE:
		c.Command, c.Args = "", nil
		if err := c.tidyURL(); err != nil {
			return c, err
		}
	default:
		return c, ErrBadTransport.With("name", string(c.Transport))
	}
	if err := c.cutSecrets(); err != nil {
		return c, err
	}
	seen := map[string]bool{}
	for i, v := range c.Variables {
		v.Name, v.Value = strings.TrimSpace(v.Name), strings.TrimSpace(v.Value)
		if seen[v.Name] || !httpguts.ValidHeaderFieldName(v.Name) || c.Transport != Stdio && !httpguts.ValidHeaderFieldValue(v.Value) {
			return c, ErrBadVariable.With("name", v.Name)
		}
		seen[v.Name] = true
		c.Variables[i] = v
	}
	return c, nil
}

// tidyURL also moves a password out of the address, into a secret header.
func (c *Config) tidyURL() error {
	c.URL = strings.TrimSpace(c.URL)
	if reference.MatchString(c.URL) {
		return nil // not an address until it is expanded
	}
	address, err := url.Parse(c.URL)
	if err != nil || address.Hostname() == "" || address.Scheme != "http" && address.Scheme != "https" {
		return ErrBadURL
	}
	if user := address.User; user != nil {
		password, _ := user.Password()
		basic := base64.StdEncoding.EncodeToString([]byte(user.Username() + ":" + password))
		c.Variables = append(c.Variables, Variable{Name: "Authorization", Value: "Basic " + basic, Secret: true})
		address.User = nil
		c.URL = address.String()
	}
	return nil
}

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+|__+`)

// tidyName keeps a name as it will stand in "mcp__name__tool", so that no two
// servers can come to share a tool's name.
func tidyName(name string) string {
	return strings.Trim(notInName.ReplaceAllString(name, "-"), "-_")
}

// Target is the command line or the address, for the user to read.
func (c Config) Target() string {
	if c.Transport == Stdio {
		return process.JoinWords(append([]string{c.Command}, c.Args...))
	}
	return c.URL
}

// FromJSON lists the servers in value, which is one server, a table of them by
// name, or such a table under any of the keys that MCP clients use.
func FromJSON(value gjson.Result) []Config {
	if !value.IsObject() {
		return nil
	}
	if config, ok := fromEntry(value.Get("name").Str, value); ok {
		return []Config{config}
	}
	for _, key := range []string{"mcpServers", "servers", "mcp.servers", "context_servers"} {
		if table := value.Get(key); table.IsObject() && !isEntry(table) {
			return FromTable(table)
		}
	}
	return FromTable(value)
}

// FromTable lists the servers in a table of them by name.
func FromTable(table gjson.Result) []Config {
	var configs []Config
	for name, entry := range table.ForEach {
		if config, ok := fromEntry(name.Str, entry); ok {
			configs = append(configs, config)
		}
	}
	return configs
}

func address(entry gjson.Result) string {
	return cmp.Or(entry.Get("url").Str, entry.Get("serverUrl").Str, entry.Get("httpUrl").Str)
}

func isEntry(entry gjson.Result) bool {
	return entry.IsObject() && (entry.Get("command").Str != "" || address(entry) != "")
}

func fromEntry(name string, entry gjson.Result) (Config, bool) {
	if !isEntry(entry) {
		return Config{}, false
	}
	config := Config{Name: name, Transport: Stdio, Command: strings.TrimSpace(entry.Get("command").Str)}
	variables := entry.Get("env")
	if config.Command == "" {
		config.URL = address(entry)
		config.Transport = remoteTransport(cmp.Or(entry.Get("type").Str, entry.Get("transport").Str), config.URL)
		variables = entry.Get("headers")
	} else if args := entry.Get("args"); args.Exists() {
		for _, arg := range args.Array() {
			config.Args = append(config.Args, arg.String())
		}
	} else if first, _, spaced := strings.Cut(config.Command, " "); spaced && !strings.ContainsAny(first, `/\`) {
		config.SetCommandLine(config.Command) // "npx -y server", all in one string
	}
	if variables.IsObject() {
		for key, value := range variables.ForEach {
			config.Variables = append(config.Variables, Variable{Name: key.Str, Value: value.String(), Secret: true})
		}
	}
	config.Name = cmp.Or(config.Name, config.guessName())
	return config, true
}

func remoteTransport(declared, address string) Transport {
	declared = strings.ToLower(declared)
	switch {
	case strings.HasSuffix(declared, "http"): // "streamable-http" and its spellings
		return HTTP
	case declared != "":
		return Transport(declared)
	}
	path, _, _ := strings.Cut(address, "?")
	if strings.HasSuffix(strings.TrimSuffix(path, "/"), "/sse") {
		return SSE
	}
	return HTTP
}

// guessName suggests a name from the host or the package.
func (c Config) guessName() string {
	if address, err := url.Parse(c.URL); err == nil && address.Hostname() != "" {
		labels := strings.Split(address.Hostname(), ".")
		if last := labels[len(labels)-1]; len(labels) == 1 || strings.Trim(last, "0123456789") == "" {
			return "local"
		}
		return labels[len(labels)-2]
	}
	word := c.Command
	if i := slices.IndexFunc(c.Args, func(arg string) bool { return !strings.HasPrefix(arg, "-") && arg != "run" }); i >= 0 {
		word = c.Args[i]
	}
	word, _, _ = strings.Cut(word[strings.LastIndexAny(word, `/\`)+1:], "@")
	return cmp.Or(tidyName(strings.TrimPrefix(strings.TrimPrefix(word, "mcp-"), "server-")), "server")
}

// SetCommandLine fills Command and Args, and reports whether every quote closed.
func (c *Config) SetCommandLine(line string) bool {
	words, closed := process.SplitWords(line)
	c.setWords(words)
	return closed
}

func (c *Config) setWords(words []string) {
	c.Command, c.Args = "", nil
	if len(words) > 0 {
		c.Command, c.Args = words[0], words[1:]
	}
}
