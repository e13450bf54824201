package sandbox

import (
	"cmp"
	"net/netip"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"deskhand/backend/fault"
	"deskhand/backend/fspath"
)

// What can be wrong with a rule.
var (
	ErrBadPath   = fault.New("sandbox:badPath")
	ErrBadDomain = fault.New("sandbox:badDomain")
	ErrBadPort   = fault.New("sandbox:badPort")
)

// Rules are sandbox settings, for every chat or for one folder's. The zero
// value is the default; each field only adds to it.
type Rules struct {
	Writable []string `json:"writable"`
	// ReadOnly paths can be read wherever they are, and changed nowhere.
	ReadOnly []string `json:"readOnly"`
	Hidden   []string `json:"hidden"`

	AllowedDomains []string `json:"allowedDomains"`
	DeniedDomains  []string `json:"deniedDomains"`
	// Strict refuses a host that is not allowed instead of asking.
	Strict bool `json:"strict"`

	// NeverLeave refuses every command that would run outside the sandbox.
	NeverLeave bool `json:"neverLeave"`
	// Excluded commands run outside the sandbox, as in "docker *".
	Excluded []string `json:"excluded"`

	LocalBinding   bool     `json:"localBinding"`
	UnixSockets    []string `json:"unixSockets"`
	AllUnixSockets bool     `json:"allUnixSockets"`
	// A port of 0 means the engine's own proxy.
	HTTPProxyPort  int `json:"httpProxyPort"`
	SocksProxyPort int `json:"socksProxyPort"`
	// IgnoredViolations are paths whose blocking goes unreported.
	IgnoredViolations []string `json:"ignoredViolations"`
	WeakerNested      bool     `json:"weakerNested"`
	// Ripgrep is the search program that the sandbox uses, if not the engine's own.
	Ripgrep string `json:"ripgrep"`

	// reopened paths can be read inside hidden ones. Only Claude Code's settings files have them.
	reopened []string
}

// plus returns r and more together. Where only one value fits, more's wins.
func (r Rules) plus(more Rules) Rules {
	return Rules{
		Writable:          union(r.Writable, more.Writable),
		ReadOnly:          union(r.ReadOnly, more.ReadOnly),
		Hidden:            union(r.Hidden, more.Hidden),
		AllowedDomains:    union(r.AllowedDomains, more.AllowedDomains),
		DeniedDomains:     union(r.DeniedDomains, more.DeniedDomains),
		Strict:            r.Strict || more.Strict,
		NeverLeave:        r.NeverLeave || more.NeverLeave,
		Excluded:          union(r.Excluded, more.Excluded),
		LocalBinding:      r.LocalBinding || more.LocalBinding,
		UnixSockets:       union(r.UnixSockets, more.UnixSockets),
		AllUnixSockets:    r.AllUnixSockets || more.AllUnixSockets,
		HTTPProxyPort:     cmp.Or(more.HTTPProxyPort, r.HTTPProxyPort),
		SocksProxyPort:    cmp.Or(more.SocksProxyPort, r.SocksProxyPort),
		IgnoredViolations: union(r.IgnoredViolations, more.IgnoredViolations),
		WeakerNested:      r.WeakerNested || more.WeakerNested,
		Ripgrep:           cmp.Or(more.Ripgrep, r.Ripgrep),
		reopened:          union(r.reopened, more.reopened),
	}
}

// union joins lists in order, without repeats. It never returns nil.
func union(lists ...[]string) []string {
	joined, seen := []string{}, map[string]bool{}
	for _, value := range slices.Concat(lists...) {
		if !seen[value] {
			seen[value] = true
			joined = append(joined, value)
		}
	}
	return joined
}

// tidy turns rules as people type and paste them into their one stored form.
// A relative path starts at folder, and is an error if there is none.
func (r Rules) tidy(home, folder string) (Rules, error) {
	var err error
	each := func(values []string, tidy func(string) (string, error)) []string {
		var tidied []string
		for _, value := range values {
			if value = strings.TrimSpace(value); value == "" {
				continue
			}
			value, problem := tidy(value)
			err = cmp.Or(err, problem)
			tidied = append(tidied, value)
		}
		return union(tidied)
	}
	path := func(typed string) (string, error) {
		path := strings.Trim(typed, `"'`)
		if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
			path = filepath.FromSlash(address.Path)
		}
		if expanded := fspath.Expand(path, home, folder); path != "" && filepath.IsAbs(expanded) {
			return expanded, nil
		}
		return "", ErrBadPath.With("value", typed)
	}
	for _, paths := range []*[]string{&r.Writable, &r.ReadOnly, &r.Hidden, &r.UnixSockets, &r.IgnoredViolations} {
		*paths = each(*paths, path)
	}
	r.AllowedDomains, r.DeniedDomains = each(r.AllowedDomains, tidyDomain), each(r.DeniedDomains, tidyDomain)
	r.Excluded = each(r.Excluded, func(line string) (string, error) {
		// To the engine a bare name means that program with no arguments, which nobody means.
		if !strings.ContainsAny(line, " *") {
			line += " *"
		}
		return line, nil
	})
	r.Ripgrep = strings.TrimSpace(r.Ripgrep)
	for _, port := range []int{r.HTTPProxyPort, r.SocksProxyPort} {
		if port < 0 || port > 65535 {
			err = ErrBadPort.With("value", strconv.Itoa(port))
		}
	}
	return r, err
}

// tidyDomain takes a host, a "*." pattern or a whole address.
func tidyDomain(typed string) (string, error) {
	address := strings.Trim(typed, `"'`)
	if ip, err := netip.ParseAddr(address); err == nil {
		return ip.String(), nil
	}
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	prefix := ""
	if strings.Contains(address, "://*.") {
		prefix, address = "*.", strings.Replace(address, "://*.", "://", 1)
	}
	name, ok := HostOf(address)
	if !ok || prefix != "" && !strings.Contains(name, ".") {
		return "", ErrBadDomain.With("value", typed)
	}
	return prefix + name, nil
}

var hostNames = idna.New(idna.MapForLookup(), idna.VerifyDNSLength(true), idna.CheckHyphens(false))

// HostOf returns an address's host in lower-case ASCII, so that a look-alike
// letter can neither match a rule nor pass for another site on a card.
func HostOf(address string) (name string, ok bool) {
	parsed, err := url.Parse(strings.TrimSpace(address))
	if err != nil {
		return "", false
	}
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return ip.String(), true
	}
	name, err = hostNames.ToASCII(strings.TrimSuffix(parsed.Hostname(), "."))
	return name, err == nil
}

func matchesDomain(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		pattern = strings.ToLower(pattern)
		suffix, wild := strings.CutPrefix(pattern, "*")
		return pattern == name || wild && strings.HasSuffix(name, suffix)
	})
}
