package command

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Past these limits a command is reported as Unreadable.
const (
	maxLineBytes = 256 << 10
	maxBrackets  = 10_000 // the parser recurses at each, on 4 KB of stack
	maxSteps     = 50_000 // statements and words followed, loops unrolled
	maxDepth     = 16     // programs that start programs
)

// Explain gives the account of line, run by shell in the folder dir.
// It looks at the text alone and never at the disk.
func Explain(line string, shell Shell, dir string) Account {
	root := path.Clean(filepath.ToSlash(dir))
	w := &walker{
		account: Account{Command: Reveal(line), OnlyReads: true},
		root:    root,
		place:   place{dir: root},
		seen:    map[any]bool{},
		bound:   map[string]word{},
		saved:   map[string]string{},
	}
	if shell == Bash {
		w.script(line)
	} else {
		w.gap(OtherShell, "")
	}
	return w.account
}

// walker follows a command in the order it would run and writes its account.
type walker struct {
	account Account
	root    string
	text    string // the script being followed
	place   place
	seen    map[any]bool      // effects and gaps already in the account
	bound   map[string]word   // loop variables
	fetched *word             // the host of the latest download
	saved   map[string]string // the host that each downloaded file came from
	steps   int
	depth   int
}

// place is the shell's current folder.
type place struct {
	dir string // empty if unknown
	// doubt is the cd that led here, if the command goes on even when it fails.
	doubt string
}

func (w *walker) script(text string) {
	if len(text) > maxLineBytes || strings.Count(text, "(")+strings.Count(text, "{")+strings.Count(text, "[") > maxBrackets {
		w.gap(Unreadable, "")
		return
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	// The parser drops these two characters, and Bash does not read them that way.
	if err != nil || strings.ContainsAny(text, "\r\x00") {
		w.gap(Unreadable, "")
	}
	if err == nil {
		outer := w.text
		w.text = text
		w.statements(file.Stmts)
		w.text = outer
	}
}

// step reports whether there is budget left to follow more of the command.
func (w *walker) step() bool {
	w.steps++
	if w.steps > maxSteps {
		w.gap(Unreadable, "")
	}
	return w.steps <= maxSteps
}

func (w *walker) add(e Effect) {
	if e.Kind != Reads && e.Kind != Inspects && e.Kind != ReadsVariables {
		w.account.OnlyReads = false
	}
	if !w.seen[e] {
		w.seen[e] = true
		w.account.Effects = append(w.account.Effects, e)
	}
}

// gap records a part that could do anything.
func (w *walker) gap(reason Reason, subject string) {
	w.account.OnlyReads = false
	w.list(Gap{Reason: reason, Subject: subject})
}

func (w *walker) list(g Gap) {
	if !w.seen[g] {
		w.seen[g] = true
		w.account.Gaps = append(w.account.Gaps, g)
	}
}

// named records an effect on a host, package or program.
func (w *walker) named(kind Kind, name word) {
	if name.computed {
		w.list(Gap{Reason: Computed, Subject: name.text})
		name.text = ""
	}
	w.add(Effect{Kind: kind, Target: name.text})
}

var stream = regexp.MustCompile(`^/dev/(null|zero|u?random|tty|std(in|out|err)|fd/[012])$`)

// touch records an effect on a path.
func (w *walker) touch(kind Kind, file word, recursive bool) {
	if file.pipe || !file.computed && stream.MatchString(file.text) && (kind == Reads || kind == Changes) {
		return
	}
	effect := Effect{Kind: kind, Recursive: recursive}
	if full := w.resolve(file); full == "" {
		w.list(Gap{Reason: Computed, Subject: file.text})
	} else {
		effect.Target, effect.Outside = w.shorten(full)
	}
	if w.place.doubt != "" && !file.absolute() {
		w.list(Gap{Reason: Computed, Subject: w.place.doubt})
	}
	w.add(effect)
}

// resolve returns the full path that file names, or "" if that is unknown.
func (w *walker) resolve(file word) string {
	switch {
	case file.computed:
		return ""
	case file.home:
		return file.text
	case file.absolute():
		return path.Clean(file.text)
	case w.place.dir == "":
		return ""
	case strings.HasPrefix(w.place.dir, "~"): // Cleaning would let ".." swallow the tilde.
		return strings.TrimSuffix(w.place.dir+"/"+file.text, "/.")
	}
	return path.Join(w.place.dir, file.text)
}

func (w *walker) shorten(full string) (target string, outside bool) {
	if full == w.root {
		return ".", false
	}
	rest, inside := strings.CutPrefix(full, strings.TrimSuffix(w.root, "/")+"/")
	return rest, !inside
}
