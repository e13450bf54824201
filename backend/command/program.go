package command

import (
	"maps"
	"path"
	"slices"
	"strings"
)

// program is what is known of one program or subcommand. Options are listed
// with spaces between them, and short ones may be run together: "-rf --force".
type program struct {
	flags string // options with no value; anyFlag accepts all that are not listed elsewhere
	risky string // with anyFlag, the options that do more than the account would say
	texts string // options whose value is not a path
	reads string // options whose value is a path to read
	saves string // options whose value is a path to write
	deep  string // flags that extend the work to everything in a folder

	leading bool // options end at the first operand
	tame    bool // no option runs anything, so a file name that a pattern passes as one can do little
	raw     bool // every argument is an operand

	does func(*call)
	sub  map[string]program // by subcommand, several to a key
}

const anyFlag = "*"

// programs is keyed by name. It is filled in init because wrappers look programs up.
var programs = map[string]program{}

func init() {
	for _, table := range []map[string]program{builtins, fileTools, textTools, documentTools, networkTools, systemTools, packageTools, interpreters, wrappers, gitTools} {
		maps.Copy(programs, byName(table))
	}
}

func byName(table map[string]program) map[string]program {
	named := map[string]program{}
	for names, p := range table {
		p.sub = byName(p.sub)
		for name := range strings.FieldsSeq(names) {
			named[name] = p
		}
	}
	return named
}

var systemFolders = []string{"/bin/", "/sbin/", "/usr/bin/", "/usr/sbin/", "/usr/local/bin/", "/opt/homebrew/bin/"}

// run follows one program with its arguments.
func (w *walker) run(args []word) {
	if len(args) == 0 {
		return
	}
	w.depth++
	defer func() { w.depth-- }()
	folder, name := path.Split(args[0].text)
	p, known := programs[name]
	switch {
	case w.depth > maxDepth:
		w.gap(Unreadable, "")
	case !args[0].fixed():
		w.runText(args[0])
	case folder != "" && !slices.Contains(systemFolders, folder):
		w.runFile(args[0])
	case !known:
		w.gap(UnknownProgram, name)
	default:
		w.apply(name, p, args[1:])
	}
}

func (w *walker) apply(name string, p program, args []word) {
	c := &call{walker: w, program: p, name: name, options: map[string][]word{}}
	c.parse(args)
	if len(p.sub) == 0 {
		if p.does != nil {
			p.does(c)
		}
		return
	}
	if c.asksAboutItself() {
		return
	}
	w.apart(func() {
		if p.does != nil {
			p.does(c)
		}
		first := c.operand(0)
		name = strings.TrimSpace(name + " " + first.text)
		if sub, ok := p.sub[first.text]; ok && first.fixed() {
			w.apply(name, sub, c.operands[1:])
		} else {
			w.gap(UnknownOption, name)
		}
	})
}

// call is one use of a program, with its arguments sorted out.
type call struct {
	*walker
	program  program
	name     string
	options  map[string][]word
	operands []word
}

func (c *call) parse(args []word) {
	p := c.program
	if p.raw {
		c.operands = args
		return
	}
	harmless := p.flags == anyFlag && p.risky == "" && p.saves == ""
	for len(args) > 0 {
		arg := args[0]
		if arg.text == "--" {
			c.operands = append(c.operands, args[1:]...)
			return
		}
		isOption := len(arg.text) > 1 && arg.text[0] == '-'
		if !harmless && (arg.loose && (arg.computed || !p.tame) || arg.splits || isOption && !arg.fixed() && !strings.Contains(arg.text, "=")) {
			c.gap(Computed, arg.text)
		}
		switch {
		case isOption:
			rest := c.option(arg, args[1:])
			if taken := len(rest) < len(args)-1; taken && !harmless && args[1].splits {
				c.gap(Computed, args[1].text)
			}
			args = rest
		case p.leading || len(p.sub) > 0:
			c.operands = args
			return
		default:
			c.operands, args = append(c.operands, arg), args[1:]
		}
	}
}

// option takes in one option or a run of short ones, and returns the arguments left.
func (c *call) option(arg word, rest []word) []word {
	if strings.HasPrefix(arg.text, "--") {
		name, value, attached := strings.Cut(arg.text, "=")
		switch {
		case attached:
			c.set(name, arg.with(value))
		case c.takesValue(name) && len(rest) > 0:
			c.set(name, rest[0])
			return rest[1:]
		default:
			c.set(name, word{})
		}
		return rest
	}
	for at, letter := range arg.text[1:] {
		name := "-" + string(letter)
		if !c.takesValue(name) {
			c.set(name, word{})
			continue
		}
		if value := arg.text[at+2:]; value != "" || len(rest) == 0 {
			c.set(name, arg.with(value))
			return rest
		}
		c.set(name, rest[0])
		return rest[1:]
	}
	return rest
}

func (c *call) takesValue(option string) bool {
	return lists(c.program.texts, option) || lists(c.program.reads, option) || lists(c.program.saves, option)
}

func (c *call) set(option string, value word) {
	c.options[option] = append(c.options[option], value)
	switch p := c.program; {
	case lists(p.reads, option):
		c.file(Reads, value)
	case lists(p.saves, option):
		c.file(Changes, value)
	case lists(p.texts, option), lists(p.flags, option), lists(p.deep, option), option == "--version":
	case p.flags != anyFlag, abbreviates(p.risky+" "+p.saves, option):
		c.gap(UnknownOption, c.name+" "+option)
	}
}

// lists reports whether a table's list of options has the given one.
func lists(list, option string) bool {
	for entry := range strings.FieldsSeq(list) {
		short := len(option) == 2 && len(entry) > 1 && entry[1] != '-'
		if entry == option || short && strings.Contains(entry[1:], option[1:]) {
			return true
		}
	}
	return false
}

// abbreviates is like lists, but knows that programs accept --out for --output.
func abbreviates(list, option string) bool {
	return lists(list, option) || strings.HasPrefix(option, "--") && strings.Contains(" "+list, " "+option)
}

// values returns what was given for any of the listed options, in a stable order.
func (c *call) values(list string) []word {
	var all []word
	for _, option := range slices.Sorted(maps.Keys(c.options)) {
		if lists(list, option) {
			all = append(all, c.options[option]...)
		}
	}
	return all
}

func (c *call) has(list string) bool { return len(c.values(list)) > 0 }

func (c *call) asksAboutItself() bool {
	return len(c.operands) == 0 && len(c.options) == 1 && c.has("--version")
}

// operand returns the empty word past the last operand.
func (c *call) operand(index int) word {
	if index < len(c.operands) {
		return c.operands[index]
	}
	return word{}
}

// after returns the operands that follow the first count.
func (c *call) after(count int) []word { return c.operands[min(count, len(c.operands)):] }

// file records an effect on one path, where "-" is standard input or output.
func (c *call) file(kind Kind, file word) {
	if file.text != "-" {
		c.touch(kind, file, false)
	}
}

// files records an effect on paths, and on all they hold if a flag says so.
func (c *call) files(kind Kind, files []word) {
	for _, file := range files {
		if file.text != "-" || kind != Reads {
			c.touch(kind, file, c.has(c.program.deep))
		}
	}
}

// trees records an effect on paths and all they hold, or on the current folder if there are none.
func (c *call) trees(kind Kind, files []word) {
	for _, file := range orHere(files) {
		c.touch(kind, file, true)
	}
}

func orHere(files []word) []word {
	if len(files) == 0 {
		return []word{literal(".")}
	}
	return files
}

// each describes a program that does the same to every operand.
func each(kind Kind) func(*call) {
	return func(c *call) { c.files(kind, c.operands) }
}

// eachTree is like each for a program that descends into folders.
func eachTree(kind Kind) func(*call) {
	return func(c *call) { c.trees(kind, c.operands) }
}

// eachName is like each for operands that are not paths.
func eachName(kind Kind) func(*call) {
	return func(c *call) {
		if len(c.operands) == 0 {
			c.add(Effect{Kind: kind})
		}
		for _, name := range c.operands {
			c.named(kind, name)
		}
	}
}

// always describes a program with one effect that has no target.
func always(kind Kind) func(*call) {
	return func(c *call) { c.add(Effect{Kind: kind}) }
}

// all describes a program that does several things.
func all(things ...func(*call)) func(*call) {
	return func(c *call) {
		for _, thing := range things {
			thing(c)
		}
	}
}
