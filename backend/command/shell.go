package command

import (
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) statements(list []*syntax.Stmt) {
	for _, s := range list {
		w.unchecked(func() { w.statement(s) })
	}
}

// unchecked follows a part after which the command goes on whether or not a cd
// in it took place.
func (w *walker) unchecked(follow func()) {
	before := w.place.dir
	follow()
	if w.place.dir != before {
		w.place.doubt = strings.TrimSpace("cd " + w.place.dir)
	}
}

// apart follows a part that runs in a process of its own.
func (w *walker) apart(follow func()) {
	before := w.place
	follow()
	w.place = before
}

func (w *walker) statement(s *syntax.Stmt) {
	if s == nil || !w.step() {
		return
	}
	for _, r := range s.Redirs {
		w.redirect(r)
	}
	switch {
	case s.Background:
		w.apart(func() { w.command(s.Cmd) })
		w.add(Effect{Kind: KeepsRunning})
	case s.Negated:
		w.unchecked(func() { w.command(s.Cmd) })
	default:
		w.command(s.Cmd)
	}
}

func (w *walker) command(cmd syntax.Command) {
	switch c := cmd.(type) {
	case nil:
	case *syntax.CallExpr:
		w.assign(c.Assigns)
		w.run(w.words(c.Args...))
	case *syntax.BinaryCmd:
		w.binary(c)
	case *syntax.Block:
		w.statements(c.Stmts)
	case *syntax.Subshell:
		w.apart(func() { w.statements(c.Stmts) })
	case *syntax.IfClause:
		for ; c != nil; c = c.Else {
			w.statements(c.Cond)
			w.statements(c.Then)
		}
	case *syntax.WhileClause:
		w.repeat(c.Cond, c.Do)
	case *syntax.ForClause:
		w.loop(c)
	case *syntax.CaseClause:
		w.words(c.Word)
		for _, item := range c.Items {
			w.words(item.Patterns...)
			w.statements(item.Stmts)
		}
	case *syntax.TimeClause:
		w.statement(c.Stmt)
	case *syntax.TestClause:
		w.condition(c.X)
	case *syntax.DeclClause:
		w.declare(c)
	case *syntax.FuncDecl:
		// A function can take the name of any program.
		w.gap(RunsCode, "bash")
		w.statement(c.Body)
	default:
		w.opaque(c)
	}
}

func (w *walker) binary(c *syntax.BinaryCmd) {
	switch c.Op {
	case syntax.AndStmt:
		w.statement(c.X)
		w.statement(c.Y)
	case syntax.OrStmt:
		w.statements([]*syntax.Stmt{c.X, c.Y})
	default:
		w.apart(func() { w.statement(c.X) })
		w.apart(func() { w.statement(c.Y) })
	}
}

// repeat follows a loop once for all its rounds.
func (w *walker) repeat(parts ...[]*syntax.Stmt) {
	before := w.place.dir
	for _, part := range parts {
		w.statements(part)
	}
	if w.place.dir != before {
		w.list(Gap{Reason: Computed, Subject: w.place.doubt})
	}
}

func (w *walker) loop(c *syntax.ForClause) {
	iter, ok := c.Loop.(*syntax.WordIter)
	if !ok {
		w.opaque(c.Loop)
		w.repeat(c.Do)
		return
	}
	name, items := iter.Name.Value, w.words(iter.Items...)
	w.setVariable(name)
	if c.Select || len(items) == 0 {
		w.repeat(c.Do)
		return
	}
	for _, item := range items {
		w.bound[name] = item
		w.repeat(c.Do)
	}
	delete(w.bound, name)
}

var (
	descriptor = regexp.MustCompile(`^(\d+-?|-)$`)
	socket     = regexp.MustCompile(`^/dev/(?:tcp|udp)/([^/]*)`)
)

func (w *walker) redirect(r *syntax.Redirect) {
	if r.N != nil && !descriptor.MatchString(r.N.Value) {
		w.gap(Computed, r.N.Value) // {name}>file assigns to a variable.
	}
	if r.Op == syntax.Hdoc || r.Op == syntax.DashHdoc {
		if r.Hdoc != nil {
			w.parts(r.Hdoc.Parts, true)
		}
		return
	}
	for _, target := range w.words(r.Word) {
		host := socket.FindStringSubmatch(target.text)
		switch {
		case r.Op == syntax.WordHdoc:
		case (r.Op == syntax.DplIn || r.Op == syntax.DplOut) && descriptor.MatchString(target.text):
		case host != nil:
			w.named(Contacts, word{text: host[1], computed: target.computed})
		case r.Op == syntax.RdrIn:
			if target.computed && !target.pipe {
				w.gap(Computed, target.text) // It could name a socket.
			}
			w.touch(Reads, target, false)
		default:
			w.touch(Changes, target, false)
		}
	}
}

func (w *walker) declare(c *syntax.DeclClause) {
	if len(c.Args) == 0 {
		w.add(Effect{Kind: ReadsVariables})
	}
	w.assign(c.Args)
}

func (w *walker) assign(list []*syntax.Assign) {
	for _, a := range list {
		if a.Name == nil || a.Index != nil || a.Array != nil {
			w.opaque(a)
			continue
		}
		if a.Value != nil {
			w.words(a.Value)
		}
		w.setVariable(a.Name.Value)
	}
}

var (
	// By convention only upper-case variables reach other programs.
	ordinaryVariable = regexp.MustCompile(`^([a-z_][a-z0-9_]*|LANG|LC_[A-Z]+|TZ|CI|COLUMNS|(NO|FORCE)_COLOR)$`)
	// These are the exceptions, among them zsh's.
	potentVariable = regexp.MustCompile(`(_proxy|^(cd|f|man|module_)?path)$|^npm_`)
)

func (w *walker) setVariable(name string) {
	if _, looping := w.bound[name]; looping {
		w.gap(Computed, "$"+name)
	}
	if !ordinaryVariable.MatchString(name) || potentVariable.MatchString(name) {
		w.gap(Environment, name)
	}
}

// condition follows a [[ test ]]. Its numeric comparisons and -v evaluate their
// operands as arithmetic, which can run commands hidden in a variable.
func (w *walker) condition(expr syntax.TestExpr) {
	switch e := expr.(type) {
	case *syntax.Word:
		w.words(e)
	case *syntax.ParenTest:
		w.condition(e.X)
	case *syntax.UnaryTest:
		if e.Op == syntax.TsVarSet || e.Op == syntax.TsRefVar {
			w.opaque(e.X)
			return
		}
		w.condition(e.X)
	case *syntax.BinaryTest:
		switch e.Op {
		case syntax.TsEql, syntax.TsNeq, syntax.TsLeq, syntax.TsGeq, syntax.TsLss, syntax.TsGtr:
			w.arithmetic(e)
		default:
			w.condition(e.X)
			w.condition(e.Y)
		}
	}
}

// arithmetic accepts a calculation on plain numbers and nothing else.
func (w *walker) arithmetic(node syntax.Node) {
	for n := range syntax.Preorder(node) {
		if operand, ok := n.(*syntax.Word); ok && !number.MatchString(operand.Lit()) {
			w.gap(Computed, w.source(operand))
			w.substitutions(node)
			return
		}
	}
}

var number = regexp.MustCompile(`^\d+$`)

// opaque records a construct that is not followed, and the commands inside it.
func (w *walker) opaque(node syntax.Node) {
	w.gap(Computed, w.source(node))
	w.substitutions(node)
}

func (w *walker) substitutions(node syntax.Node) {
	syntax.Walk(node, func(n syntax.Node) bool {
		s, ok := n.(*syntax.Stmt)
		if ok {
			w.apart(func() { w.statement(s) })
		}
		return !ok
	})
}
