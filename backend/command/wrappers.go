package command

import (
	"slices"
	"strings"
)

// interpreters run code from a file, an argument or their input.
var interpreters = map[string]program{
	"sh bash zsh dash": {flags: "-ceuxls", leading: true, does: shell},
	"python python3":   {flags: "-uBIq", texts: "-cm", raw: true, does: python},

	"node deno ruby perl php Rscript osascript": {flags: anyFlag, texts: "-eEp --eval --print", leading: true, does: interpret},
	"pwsh powershell powershell.exe cmd.exe":    {raw: true, does: func(c *call) { c.gap(OtherShell, "") }},
}

// wrappers run the program that their operands name.
var wrappers = map[string]program{
	"sudo doas pkexec": {flags: "-EHknS", texts: "-ug", leading: true, does: all(always(Administrator), wrap(0))},
	"su":               {raw: true, does: func(c *call) { c.add(Effect{Kind: Administrator}); c.gap(RunsCode, c.name) }},
	"nohup setsid":     {leading: true, does: all(wrap(0), always(KeepsRunning))},
	"nice":             {texts: "-n", leading: true, does: wrap(0)},
	"time exec":        {flags: "-p", leading: true, does: wrap(0)},
	"stdbuf":           {texts: "-ioe", leading: true, does: wrap(0)},
	"timeout gtimeout": {flags: "--foreground --preserve-status", texts: "-ks", leading: true, does: wrap(1)},
	"env":              {flags: "-i", texts: "-u", leading: true, does: env},
	"xargs":            {flags: "-0rt --null --no-run-if-empty", texts: "-IndLP", leading: true, does: xargs},
	"command builtin": {flags: "-vV", leading: true, does: func(c *call) {
		if c.has("-vV") {
			c.add(Effect{Kind: Inspects})
		} else {
			c.run(c.operands)
		}
	}},
}

// wrap describes a program that runs another, named after skip operands of its own.
func wrap(skip int) func(*call) {
	return func(c *call) { c.apart(func() { c.run(c.after(skip)) }) }
}

func env(c *call) {
	for len(c.operands) > 0 && strings.Contains(c.operands[0].text, "=") {
		if c.operands[0].splits {
			c.gap(Computed, c.operands[0].text)
		}
		name, _, _ := strings.Cut(c.operands[0].text, "=")
		c.setVariable(name)
		c.operands = c.operands[1:]
	}
	if len(c.operands) == 0 {
		c.add(Effect{Kind: ReadsVariables})
	}
	wrap(0)(c)
}

func xargs(c *call) {
	if len(c.operands) == 0 {
		return
	}
	input := unnamed(c.name)
	placeholders := c.values("-I")
	c.gapUnlessFixed(placeholders)
	for _, placeholder := range placeholders {
		c.operands = fill(c.operands, placeholder.text, input)
	}
	// A later -n or -L cancels -I.
	if len(placeholders) == 0 || c.has("-nL") {
		input.splits = true
		c.operands = append(slices.Clip(c.operands), input)
	}
	wrap(0)(c)
}

func shell(c *call) {
	switch {
	case c.asksAboutItself():
	case c.has("-c"):
		// The new shell does not know this one's loop variables.
		outer := c.bound
		c.bound = map[string]word{}
		c.apart(func() { c.runText(c.operand(0)) })
		c.bound = outer
	case c.has("-s"):
		c.runInput()
	default:
		interpret(c)
	}
}

func python(c *call) {
	args := c.operands
	if len(args) > 1 && args[0].text == "-m" {
		if module := args[1]; module.text == "pip" || module.text == "pytest" {
			c.gap(RunsCode, c.name) // A file of that name in the folder would run instead.
			c.run(args[1:])
			return
		}
	}
	if len(args) > 0 && lists(c.program.texts, args[0].text) {
		args = args[:min(2, len(args))] // What follows belongs to the code.
	}
	c.program.raw, c.program.leading, c.operands = false, true, nil
	c.parse(args)
	interpret(c)
}

func interpret(c *call) {
	switch script := c.operand(0); {
	case c.asksAboutItself():
	case c.has(c.program.texts):
		if !sentence(c.values(c.program.texts)).fixed() {
			c.runFetched()
		}
		c.gap(RunsCode, c.name)
	case script.text == "" || script.text == "-":
		c.runInput()
	default:
		c.runFile(script)
	}
}

func (c *call) runInput() {
	c.runFetched()
	c.gap(RunsCode, c.name)
}

// runText follows shell code that is given as an argument.
func (w *walker) runText(code word) {
	if code.fixed() {
		w.script(code.text)
		return
	}
	w.runFetched()
	w.gap(Computed, code.text)
}

func (w *walker) runFile(script word) {
	if host, ok := w.saved[w.resolve(script)]; ok {
		w.add(Effect{Kind: RunsDownloaded, Target: host})
	} else if script.computed {
		w.runFetched()
	}
	w.gap(RunsScript, script.text)
}

// runFetched is for code of unknown origin: after a download, that is where it came from.
func (w *walker) runFetched() {
	if w.fetched != nil {
		w.named(RunsDownloaded, *w.fetched)
	}
}
