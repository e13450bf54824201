package command

import (
	"regexp"
	"strings"
)

var textTools = map[string]program{
	"cat zcat tac rev wc nl cmp comm strings od hexdump expand fold fmt": {flags: anyFlag, does: each(Reads)},
	"md5 md5sum shasum sha1sum sha256sum sha512sum cksum":                {flags: anyFlag, texts: "-a", does: each(Reads)},

	"head tail":        {flags: anyFlag, texts: "-nc --lines --bytes", does: each(Reads)},
	"cut paste column": {flags: anyFlag, texts: "-bcdf --delimiter --fields", does: each(Reads)},
	"diff":             {flags: anyFlag, texts: "-xUI --exclude", deep: "-r --recursive", does: each(Reads)},
	"base64":           {flags: "-dD --decode", texts: "-w", reads: "-i", saves: "-o", does: each(Reads)},
	"sort":             {flags: "-bcdfghMnrRsuVz --reverse --unique --numeric-sort", texts: "-kt --key", saves: "-o --output", does: each(Reads)},
	"uniq":             {flags: "-cdDiu --count", texts: "-fsw", does: inputThenOutput},
	"xxd":              {flags: "-pru", texts: "-cgls", does: inputThenOutput},
	"jq":               {flags: anyFlag, texts: "--indent", does: jq},

	"grep egrep fgrep": {flags: anyFlag, texts: "-eABCm --regexp --include --exclude --exclude-dir", reads: "-f --file", deep: "-rR --recursive", does: grep},
	"rg":               {flags: anyFlag, risky: "-z --pre --hostname-bin --search-zip", texts: "-eABCmgtTrM --regexp --glob --type --max-count --max-depth", reads: "-f --file", does: ripgrep},
	"sed":              {flags: "-nErsuz --quiet --regexp-extended --in-place", texts: "-e --expression", raw: true, does: sed},
	"awk gawk mawk":    {texts: "-Fv", leading: true, does: awk},
}

// inputThenOutput describes a program that writes to its second operand.
func inputThenOutput(c *call) {
	for i, file := range c.operands {
		if i == 0 {
			c.file(Reads, file)
		}
		if i > 0 || file.pattern {
			c.file(Changes, file)
		}
	}
}

func searched(c *call) []word {
	if c.has("-ef --regexp --file --files") {
		return c.operands
	}
	return c.after(1)
}

func grep(c *call) {
	if c.has(c.program.deep) {
		c.trees(Reads, searched(c))
	} else {
		c.files(Reads, searched(c))
	}
}

func ripgrep(c *call) { c.trees(Reads, searched(c)) }

func jq(c *call) {
	named := 2 * len(c.values("--arg --argjson"))
	if c.has("-f --from-file --slurpfile --rawfile") {
		c.gap(UnknownOption, "jq")
	}
	if filter := c.operand(named).text; strings.Contains(filter, "env") || strings.Contains(filter, "$ENV") {
		c.add(Effect{Kind: ReadsVariables})
	}
	c.files(Reads, c.after(named+1))
}

// plainSed matches scripts that only select, print, drop and substitute. Others
// can write files (w) and run commands (e).
var plainSed = func() *regexp.Regexp {
	// Sed programs disagree on a delimiter inside brackets, so none is accepted there.
	pattern := func(d string) string {
		return `(?:[^` + d + `\\\[\n]|\\[^\n]|\[(?:\^|[^` + d + `\\\[\]\n^]|\[:\w+:\])(?:[^` + d + `\\\[\]\n]|\[:\w+:\])+\]|\[[^` + d + `\\\[\]\n^]\]|\[\[:\w+:\]\])*`
	}
	address := `(?:\d+|\$|[+~]\d+|/` + pattern("/") + `/)`
	actions := []string{`[pdq=]`}
	for _, d := range []string{"/", `\|`, "#", ",", "@"} {
		actions = append(actions, `s`+d+pattern(d)+d+`(?:[^`+d+`\\\n]|\\[^\n])*`+d+`[gipI\d]*`)
	}
	return regexp.MustCompile(`^(?:\s*(?:` + address + `(?:,` + address + `)?)? *!?(?:` + strings.Join(actions, "|") + `) *(?:[;\n]|$))*$`)
}()

var inPlace = regexp.MustCompile(`^-[nErsuz]*i`)

func sed(c *call) {
	// The suffix after -i is optional on Linux, and an argument of its own on macOS.
	var args []word
	kind := Reads
	for i, arg := range c.operands {
		if inPlace.MatchString(arg.text) {
			kind = Changes
		} else if arg.text != "" || i == 0 || c.operands[i-1].text != "-i" {
			args = append(args, arg)
		}
	}
	c.program.raw, c.operands = false, nil
	c.parse(args)
	if c.has("--in-place") {
		kind = Changes
	}
	scripts, files := c.values("-e --expression"), c.operands
	if len(scripts) == 0 {
		scripts, files = []word{c.operand(0)}, c.after(1)
	}
	for _, script := range scripts {
		if !script.fixed() || !plainSed.MatchString(script.text) {
			c.gap(RunsCode, c.name)
		}
	}
	c.files(kind, files)
}

// potentAwk finds what lets a program run commands or open other files.
// It also finds every "greater than", which cannot be told from a redirection without parsing.
var potentAwk = regexp.MustCompile(`system|getline|ARGV|ENVIRON|SYMTAB|[|>@]|\\\n`)

func awk(c *call) {
	if script := c.operand(0); !script.fixed() || potentAwk.MatchString(script.text) {
		c.gap(RunsCode, c.name)
	}
	c.files(Reads, c.after(1))
}
