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
