package sandbox

import (
	"slices"
	"strings"
	"unicode"

	"deskhand/backend/fspath"
)

// Access is what a chat may do with a path.
type Access int

// Where two rules name the same path, the later of these wins.
const (
	// Elsewhere has no rule: commands can read it, and the file tools ask.
	Elsewhere Access = iota
	// Personal is hidden from commands, and the file tools ask.
	Personal
	// Readable needs no card to be read.
	Readable
	// Secret is hidden by default from commands and file tools alike.
	Secret
	// Reopened is Readable by the user's own rule, which lifts the default.
	Reopened
	// Writable is in the chat's folders, or was opened by a rule.
	Writable
	// ReadOnly can be read, and a rule says that it is never changed.
	ReadOnly
	// Hidden is closed by a rule.
	Hidden
)

// Closed reports whether not even the user's click opens a path to the file tools.
func (a Access) Closed() bool { return a == Secret || a == Hidden }

// Masked reports whether a sandboxed command sees nothing at a path.
func (a Access) Masked() bool { return a == Personal || a.Closed() }

type zone struct {
	path   string
	access Access
	// wild is true for a pattern, as opposed to a real name with a "*" in it.
	wild bool
}

func newZone(path string, access Access) zone {
	return zone{fspath.Resolve(path), access, strings.Contains(path, "*") && !fspath.Exists(path)}
}

func (z zone) covers(path string) bool {
	if z.wild {
		return matches(z.path, path)
	}
	return fspath.Within(path, z.path)
}

// Bounds are the rules in force for one chat, from every source. Both the
// engine's sandbox and the policy for its other tools are made from them.
type Bounds struct {
	Rules
	zones []zone
	// scripts are the files that the hooks and servers of a trusted folder run.
	scripts []string
	// named adds those of the other folders, whose trust may have lapsed under a running engine.
	named []string
	// configured are the folders with settings of their own, which a running engine may have loaded.
	configured []string
}

// Bounds returns what holds for a chat with these folders and extra readable paths.
func (s *Service) Bounds(folders, readable []string) Bounds {
	return s.bounds(folders, readable, s.load(folders))
}

func (s *Service) bounds(folders, readable []string, loaded loading) Bounds {
	b := Bounds{zones: s.defaultZones(), scripts: loaded.scripts}
	for _, folder := range folders {
		found := s.lastSurvey(folder)
		b.named = append(b.named, found.scripts...)
		if found.configured {
			b.configured = append(b.configured, folder)
		}
	}
	for _, source := range s.sources(folders, loaded) {
		b.Rules = b.plus(source.rules)
	}
	add := func(access Access, paths ...string) {
		for _, path := range paths {
			b.zones = append(b.zones, newZone(path, access))
		}
	}
	add(Readable, readable...)
	add(Reopened, b.reopened...)
	add(Writable, slices.Concat(folders, b.Writable)...)
	add(ReadOnly, b.ReadOnly...)
	add(Hidden, b.Hidden...)
	return b
}

// defaultZones are resolved on each call, as a store may appear at any time.
func (s *Service) defaultZones() []zone {
	zones := []zone{newZone(s.places.tools, Writable)}
	add := func(access Access, paths []string) {
		for _, path := range paths {
			if fspath.Exists(path) {
				zones = append(zones, newZone(path, access))
			}
		}
	}
	add(Personal, s.places.personal)
	add(Readable, s.places.installed)
	add(Secret, s.places.secret)
	return zones
}

// Access judges a resolved path by the most specific rule that covers it.
func (b Bounds) Access(path string) Access {
	var best zone
	for _, z := range b.zones {
		// A pattern such as "**/.env" is meant to hold inside any folder.
		if z.access == Hidden && z.wild && z.covers(path) {
			return Hidden
		}
		specific := len(z.path) > len(best.path) || len(z.path) == len(best.path) && z.access > best.access
		if specific && z.covers(path) {
			best = z
		}
	}
	return best.access
}

// HoldsClosed reports whether a search of dir would walk into something closed.
func (b Bounds) HoldsClosed(dir string) bool {
	return slices.ContainsFunc(b.zones, func(z zone) bool {
		start, _, _ := strings.Cut(z.path, "*")
		return z.access.Closed() && (fspath.Within(z.path, dir) || z.wild && fspath.Within(dir, strings.TrimSuffix(start, separator)))
	})
}

// IsScript reports whether a hook or server runs the file, outside the sandbox.
func (b Bounds) IsScript(path string) bool {
	return slices.ContainsFunc(b.named, func(script string) bool { return fspath.Within(path, script) })
}

// AllowsHost reports whether a host, as [HostOf] spells it, needs no card.
func (b Bounds) AllowsHost(name string) bool {
	return matchesDomain(b.AllowedDomains, name) && !matchesDomain(b.DeniedDomains, name)
}

// RefusesHost reports whether a host is refused without asking.
func (b Bounds) RefusesHost(name string) bool {
	return matchesDomain(b.DeniedDomains, name) || b.Strict && !b.AllowsHost(name)
}

// MayExclude reports whether the engine might run a command outside the
// sandbox because of an excluded command. The engine's matching varies by
// version, so any mention of an excluded program counts.
func (b Bounds) MayExclude(line string) bool {
	words := strings.FieldsFunc(unquote.Replace(line), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(";&|()<>`", r)
	})
	return slices.ContainsFunc(b.Excluded, func(pattern string) bool {
		program, _, _ := strings.Cut(strings.TrimSuffix(unquote.Replace(pattern), ":*"), " ")
		start, _, wild := strings.Cut(program, "*")
		return slices.ContainsFunc(words, func(word string) bool {
			return word == program || wild && strings.HasPrefix(word, start)
		})
	})
}

var unquote = strings.NewReplacer(`"`, "", `'`, "", `\`, "")
