package command

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// word is an argument, as far as it is known before the command runs.
type word struct {
	text     string // its value, with the computed parts as they were written
	computed bool
	loose    bool // its start is not fixed, so it could turn out to be an option
	splits   bool // it could turn into several arguments of any kind
	pattern  bool // the shell replaces it with the names that match
	home     bool // it starts in a home folder
	pipe     bool // it stands for another command's input or output
}

func literal(text string) word { return word{text: text} }

// unnamed stands for arguments that come from another program.
func unnamed(from string) word { return word{text: from, computed: true, loose: true} }

var drive = regexp.MustCompile(`^[A-Za-z]:[/\\]`)

func (a word) absolute() bool {
	return a.home || strings.HasPrefix(a.text, "/") || drive.MatchString(a.text)
}

// fixed reports whether the program receives exactly a.text.
func (a word) fixed() bool { return !a.computed && !a.pattern }

// with returns a part of a, such as the value in "--name=value".
func (a word) with(text string) word {
	a.text = text
	return a
}

func (a word) join(b word) word {
	if a == (word{}) {
		return b
	}
	return word{
		text:     a.text + b.text,
		computed: a.computed || b.computed || b.home,
		loose:    a.loose,
		splits:   a.splits || b.splits,
		pattern:  a.pattern || b.pattern,
		home:     a.home,
	}
}

// words expands arguments and follows the commands substituted into them.
func (w *walker) words(list ...*syntax.Word) []word {
	var all []word
	for _, original := range list {
		if !w.step() {
			break
		}
		split := *original // A loop visits the same word again.
		syntax.SplitBraces(&split)
		for _, arg := range w.parts(split.Parts, false) {
			arg.home = arg.home || strings.HasPrefix(arg.text, "~") && startsUnquoted(original)
			all = append(all, arg)
		}
	}
	return all
}

func startsUnquoted(arg *syntax.Word) bool {
	first, ok := arg.Parts[0].(*syntax.Lit)
	return ok && !strings.HasPrefix(first.Value, `\`)
}

const (
	maxAlternatives = 256
	// bytesPerStep prices copying, which grows with the square of a word's parts.
	bytesPerStep = 4 << 10
)

func (w *walker) parts(parts []syntax.WordPart, quoted bool) []word {
	heads := []word{{}}
	for _, part := range parts {
		tails := w.alternatives(part, quoted)
		if len(heads)*len(tails) > maxAlternatives {
			tails = []word{{text: "{…}", computed: true, loose: true, splits: true}}
		}
		var joined []word
		for _, head := range heads {
			for _, tail := range tails {
				joined = append(joined, head.join(tail))
				w.steps += (len(head.text) + len(tail.text)) / bytesPerStep
			}
		}
		if w.steps > maxSteps {
			w.gap(Unreadable, "")
			return []word{{text: "…", computed: true, loose: true, splits: true}}
		}
		heads = joined
	}
	return heads
}

func (w *walker) alternatives(part syntax.WordPart, quoted bool) []word {
	braces, ok := part.(*syntax.BraceExp)
	if !ok {
		return []word{w.part(part, quoted)}
	}
	var all []word
	for _, element := range braces.Elems {
		all = append(all, w.parts(element.Parts, quoted)...)
	}
	if braces.Sequence {
		return []word{{text: "{" + all[0].text + ".." + all[1].text + "}", computed: true, loose: true, splits: true}}
	}
	return all
}

var (
	escape       = regexp.MustCompile(`(?s)\\(.)`)
	quotedEscape = regexp.MustCompile("\\\\([$`\"\\\\])")
)

func (w *walker) part(part syntax.WordPart, quoted bool) word {
	switch p := part.(type) {
	case *syntax.Lit:
		if quoted {
			return literal(quotedEscape.ReplaceAllString(p.Value, "$1"))
		}
		return word{
			text:    escape.ReplaceAllString(p.Value, "$1"),
			pattern: p.Value != "[" && strings.ContainsAny(escape.ReplaceAllString(p.Value, ""), "*?["),
			loose:   p.Value != "[" && strings.IndexAny(p.Value, "*?[") == 0,
		}
	case *syntax.SglQuoted:
		if !p.Dollar || !strings.Contains(p.Value, `\`) {
			return literal(p.Value)
		}
	case *syntax.DblQuoted:
		return w.parts(p.Parts, true)[0]
	case *syntax.ParamExp:
		return w.parameter(p, quoted)
	case *syntax.CmdSubst:
		w.apart(func() { w.statements(p.Stmts) })
	case *syntax.ProcSubst:
		w.apart(func() { w.statements(p.Stmts) })
		return word{text: w.source(p), computed: true, pipe: true}
	case *syntax.ArithmExp:
		w.arithmetic(p)
	default:
		w.opaque(p)
	}
	return word{text: w.source(part), computed: true, loose: true, splits: !quoted}
}

func (w *walker) parameter(p *syntax.ParamExp, quoted bool) word {
	value := word{text: w.source(p), computed: true, loose: true, splits: !quoted}
	if p.Param == nil || p.Excl || p.Index != nil || p.Slice != nil || p.Exp != nil && slices.Contains(evaluating, p.Exp.Op) {
		w.opaque(p)
		return value
	}
	name := p.Param.Value
	value.splits = value.splits || name == "@"
	var inner []*syntax.Word
	if p.Exp != nil {
		inner = append(inner, p.Exp.Word)
	}
	if p.Repl != nil {
		inner = append(inner, p.Repl.Orig, p.Repl.With)
	}
	for _, operand := range inner {
		if operand == nil {
			continue
		}
		// Within double quotes, Bash expands what single quotes seem to protect here.
		if strings.Contains(w.source(operand), "'") {
			w.gap(Computed, value.text)
		}
		w.parts(operand.Parts, quoted)
	}
	plain := len(inner) == 0 && !p.Length
	item, looping := w.bound[name]
	switch {
	case plain && looping && (quoted || item.fixed() && !strings.ContainsAny(item.text, " \t\n*?[")):
		return item
	case plain && name == "HOME":
		return word{text: "~", home: true, splits: !quoted}
	case len(name) > 1 && name == strings.ToUpper(name):
		w.add(Effect{Kind: ReadsVariables})
	}
	return value
}

// evaluating are the ${name…} operators that assign to a variable or run its content.
var evaluating = []syntax.ParExpOperator{syntax.AssignUnset, syntax.AssignUnsetOrNull, syntax.OtherParamOps}

// source returns a piece of the script being followed, as it was written.
func (w *walker) source(node syntax.Node) string {
	end := min(int(node.End().Offset()), len(w.text))
	return w.text[min(int(node.Pos().Offset()), end):end]
}
