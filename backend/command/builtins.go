package command

import (
	"regexp"
	"strings"
)

var (
	assigningFormat  = regexp.MustCompile(`%[^a-zA-Z%]*[hjlLtz]*n`)
	numericFormat    = regexp.MustCompile(`%[^a-zA-Z%]*(\*|[hjlLtz]*[diouxXeEfFgGaA])`)
	comparison       = regexp.MustCompile(`^(==?|!=|-(eq|ne|lt|le|gt|ge))$`)
	plainShellOption = regexp.MustCompile(`^(pipefail|errexit|nounset|xtrace|\+[euxv]+)$`)
)

var builtins = map[string]program{
	": true false echo pwd sleep seq basename dirname expr tr yes cal clear": {raw: true},

	"exit return break continue shift wait": {raw: true, does: func(c *call) { numbers(c, c.operands) }},

	"cd pushd":  {flags: "-LP", does: func(c *call) { c.enter(destination(c)) }},
	"popd":      {does: func(c *call) { c.place.dir = "" }},
	"printf":    {raw: true, does: printf},
	"test [":    {raw: true, does: test},
	"read":      {flags: "-rs", texts: "-dnNptu", does: setsVariables},
	"unset":     {flags: "-v", does: setsVariables},
	"set":       {flags: "-euxv", texts: "-o", does: setOptions},
	"printenv":  {flags: anyFlag, does: always(ReadsVariables)},
	"source .":  {raw: true, does: func(c *call) { c.runFile(c.operand(0)) }},
	"eval":      {raw: true, does: func(c *call) { c.runText(sentence(c.operands)) }},
	"trap":      {raw: true, does: func(c *call) { c.gap(RunsCode, "bash") }},
	"type jobs": {flags: "-aptPlrs", does: always(Inspects)},
}

func destination(c *call) word {
	switch {
	case len(c.operands) == 0:
		return word{text: "~", home: true}
	case c.operands[0].text == "-":
		return unnamed("-")
	}
	return c.operands[0]
}

// enter moves to another folder.
func (w *walker) enter(folder word) {
	w.place.dir = w.resolve(folder)
	if folder.absolute() {
		w.place.doubt = ""
	}
}

func printf(c *call) {
	// -v and %n assign to a variable.
	if format := c.operand(0); !format.fixed() || strings.HasPrefix(format.text, "-v") || assigningFormat.MatchString(format.text) {
		c.gap(Computed, "printf "+format.text)
	} else if numericFormat.MatchString(format.text) {
		numbers(c, c.after(1))
	}
}

// numbers accepts only plain numbers where zsh would evaluate arithmetic, which can run commands.
func numbers(c *call, operands []word) {
	for _, operand := range operands {
		if !number.MatchString(operand.text) {
			c.gap(Computed, operand.text)
		}
	}
}

func test(c *call) {
	operands := c.operands
	if c.name == "[" && len(operands) > 0 {
		operands = operands[:len(operands)-1]
	}
	for i, operand := range operands {
		// The operand after -v is evaluated as arithmetic.
		if operand.text == "-v" || operand.splits || operand.loose && i < len(operands)-1 && !comparison.MatchString(operands[i+1].text) {
			c.gap(Computed, operand.text)
		}
		if i > 0 && lists("-edfrswxL", operands[i-1].text) {
			c.touch(Reads, operand, false)
		}
	}
}

func setsVariables(c *call) {
	for _, name := range c.operands {
		c.setVariable(name.text)
	}
}

func setOptions(c *call) {
	if len(c.options) == 0 && len(c.operands) == 0 {
		c.add(Effect{Kind: ReadsVariables})
	}
	for _, option := range append(c.values("-o"), c.operands...) {
		if !plainShellOption.MatchString(option.text) {
			c.gap(UnknownOption, "set "+option.text)
		}
	}
}

// sentence joins arguments into the one text that eval hands to a shell.
func sentence(args []word) word {
	var joined word
	texts := make([]string, len(args))
	for i, arg := range args {
		texts[i] = arg.text
		joined.computed = joined.computed || !arg.fixed()
	}
	return joined.with(strings.Join(texts, " "))
}
