package server

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"deskhand/backend/extension/manifest"
	"deskhand/backend/fault"
	"deskhand/backend/process"
)

// Why pasted text is refused.
var (
	ErrNothingPasted = fault.New("extensions:nothingPasted")
	ErrOpenQuote     = fault.New("extensions:openQuote")
	ErrUnknownOption = fault.New("extensions:unknownOption")
	ErrPasteTooLong  = fault.New("extensions:pasteTooLong").With("limitMB", strconv.Itoa(manifest.MaxBytes>>20))
)

var (
	// What a web page, a mail or an editor adds to copied text.
	invisibles = strings.NewReplacer("\ufeff", "", "\u200b", "", "\u00a0", " ", "\r\n", "\n", "\r", "\n")
	curlyMarks = strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", " —", " --", " –", " --")
	codeFence  = regexp.MustCompile("(?m)^[ \t]*(```|~~~).*$")

	continuation = regexp.MustCompile("[ \t]*[\\\\^`][ \t]*\n")
	prompt       = regexp.MustCompile(`^(\$|>|%|PS[^>]*>)\s+`)
	assignment   = regexp.MustCompile(`^[A-Za-z_]\w*=`)
	webAddress   = regexp.MustCompile(`(?i)^<?(https?://[^\s>]+)>?$`)
)

// runners are the programs with which a README starts a server.
var runners = []string{"npx", "bunx", "pnpm", "uvx", "uv", "pipx", "docker", "node", "deno", "python", "python3"}

// Parse reads what a server's README shows: JSON, "claude mcp add" lines, an
// address or a command. Every variable comes back marked secret.
func Parse(text string) ([]Config, error) {
	if len(text) > manifest.MaxBytes {
		return nil, ErrPasteTooLong
	}
	text = codeFence.ReplaceAllString(invisibles.Replace(text), "")
	if !strings.Contains(text, `"`) && strings.ContainsAny(text, "“‘") {
		text = curlyMarks.Replace(text)
	}
	parse := parseLines
	if start := strings.TrimSpace(text); start != "" && (strings.ContainsAny(start[:1], `{"`) || strings.HasPrefix(start, "//") || strings.HasPrefix(start, "/*")) {
		parse = parseSnippet
	}
	configs, err := parse(text)
	if at := snippetStart.FindStringIndex(text); err == nil && len(configs) == 0 && at != nil {
		// JSON between sentences. Blank lines stand in for them, to keep line numbers.
		snippet := text[at[0]:max(at[0], strings.LastIndex(text, "}")+1)]
		configs, err = parseSnippet(strings.Repeat("\n", strings.Count(text[:at[0]], "\n")) + snippet)
	}
	if err == nil && len(configs) == 0 {
		err = ErrNothingPasted
	}
	return configs, err
}

var (
	leadingComments = regexp.MustCompile(`^(\s+|//.*|(?s:/\*.*?\*/))*`)
	snippetStart    = regexp.MustCompile(`(?m)^[ \t]*\{`)
)

func parseSnippet(text string) ([]Config, error) {
	if start := len(leadingComments.FindString(text)); strings.HasPrefix(text[start:], `"`) {
		text = "{" + text + "\n}" // members cut out of a larger file
	} else {
		text = strings.TrimRight(text, ",; \t\n")
	}
	value, err := manifest.ParseJSON(text)
	return FromJSON(value), err
}

func parseLines(text string) ([]Config, error) {
	var configs []Config
	text = continuation.ReplaceAllString(strings.Trim(strings.TrimSpace(text), "`"), " ")
	for text != "" {
		line, rest, _ := strings.Cut(text, "\n")
		line = prompt.ReplaceAllString(strings.TrimSpace(line), "")
		words, closed := process.SplitWords(line)
		if !closed && strings.Contains(line, "add-json") { // its JSON runs on over the following lines
			words, closed = process.SplitWords(line + "\n" + rest)
			rest = ""
		}
		found, err := parseWords(words)
		if !closed && (err != nil || len(found) > 0) {
			return nil, ErrOpenQuote
		}
		if err != nil {
			return nil, err
		}
		configs, text = append(configs, found...), rest
	}
	return configs, nil
}

// parseWords returns nothing for a line that is prose or a comment.
func parseWords(words []string) ([]Config, error) {
	config := Config{Transport: Stdio}
	for len(words) > 0 && assignment.MatchString(words[0]) {
		config.addVariable(words[0], "=")
		words = words[1:]
	}
	switch {
	case len(words) > 2 && words[0] == "claude" && words[1] == "mcp" && strings.HasPrefix(words[2], "add"):
		return parseAdd(words[2], words[3:])
	case len(words) == 1 && webAddress.MatchString(words[0]):
		config.URL = webAddress.FindStringSubmatch(words[0])[1]
		config.Transport = remoteTransport("", config.URL)
	case len(words) > 1 && slices.Contains(runners, words[0]):
		config.setWords(words)
	default:
		return nil, nil
	}
	config.Name = config.guessName()
	return []Config{config}, nil
}

// parseAdd follows "claude mcp add [options] name target [args]", whose options
// may stand anywhere before "--".
func parseAdd(verb string, words []string) ([]Config, error) {
	var config Config
	var transport string
	var plain []string
	for i := 0; i < len(words); i++ {
		if words[i] == "--" {
			plain = append(plain, words[i+1:]...)
			break
		}
		option, value, joined := strings.Cut(words[i], "=")
		if !slices.Contains([]string{"-t", "--transport", "-s", "--scope", "-e", "--env", "-H", "--header"}, option) {
			if strings.HasPrefix(option, "-") && (len(plain) < 2 || webAddress.MatchString(plain[1])) {
				return nil, ErrUnknownOption.With("name", option)
			}
			plain = append(plain, words[i])
			continue
		}
		if !joined && i+1 < len(words) {
			i++
			value = words[i]
		}
		switch option {
		case "-t", "--transport":
			transport = value
		case "-H", "--header":
			config.addVariable(value, ":")
		case "-e", "--env":
			config.addVariable(value, "=")
			for ; i+1 < len(words) && assignment.MatchString(words[i+1]); i++ {
				config.addVariable(words[i+1], "=")
			}
		}
	}
	if len(plain) < 2 {
		return nil, ErrNothingPasted
	}
	config.Name = plain[0]
	switch {
	case verb == "add-json":
		configs, err := parseSnippet(plain[1])
		if len(configs) == 1 {
			configs[0].Name = config.Name
		}
		return configs, err
	case webAddress.MatchString(plain[1]) || cmp.Or(Transport(transport), Stdio) != Stdio:
		config.URL, config.Transport = plain[1], remoteTransport(transport, plain[1])
	default:
		config.Transport = Stdio
		config.setWords(plain[1:])
	}
	return []Config{config}, nil
}

func (c *Config) addVariable(pair, separator string) {
	name, value, _ := strings.Cut(pair, separator)
	c.Variables = append(c.Variables, Variable{Name: strings.TrimSpace(name), Value: strings.TrimSpace(value), Secret: true})
}
