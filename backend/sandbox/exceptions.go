package sandbox

import (
	"slices"
	"strconv"

	"deskhand/backend/fspath"
)

// Exception is something that is allowed to happen without asking.
type Exception struct {
	Kind    ExceptionKind `json:"kind"`
	Subject string        `json:"subject"`
	Source  Source        `json:"source"`
	// Folder is set if it holds only there.
	Folder string `json:"folder,omitzero"`
	// Removable means that [Service.Remove] can end it.
	Removable bool `json:"removable,omitzero"`
}

// ExceptionKind says what an Exception allows.
type ExceptionKind string

// The kinds of exception, each with its Subject.
const (
	ExceptionCommand      ExceptionKind = "command"      // a pattern of commands that run outside
	ExceptionWritable     ExceptionKind = "writable"     // a path
	ExceptionReadable     ExceptionKind = "readable"     // a path
	ExceptionDomain       ExceptionKind = "domain"       // a host or pattern
	ExceptionSocket       ExceptionKind = "socket"       // a path
	ExceptionAllSockets   ExceptionKind = "allSockets"   // none
	ExceptionLocalBinding ExceptionKind = "localBinding" // none
	ExceptionProxy        ExceptionKind = "proxy"        // a port
	ExceptionWeakerNested ExceptionKind = "weakerNested" // none
	ExceptionTool         ExceptionKind = "tool"         // an MCP tool
	ExceptionHook         ExceptionKind = "hook"         // a command that runs outside by itself
	ExceptionServer       ExceptionKind = "server"       // an MCP server that runs outside
	ExceptionLauncher     ExceptionKind = "launcher"     // the command that starts the engine
	ExceptionSetting      ExceptionKind = "setting"      // another setting that loosens the sandbox
)

// Contribute adds what list returns to the standing exceptions.
func (s *Service) Contribute(list func() []Exception) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.contributors = append(s.contributors, list)
}

// A loosening is one value in a set of rules that makes an exception.
type loosening struct {
	Exception
	remove func()
}

func (r *Rules) exceptions() []loosening {
	var all []loosening
	add := func(kind ExceptionKind, subject string, remove func()) {
		all = append(all, loosening{Exception{Kind: kind, Subject: subject}, remove})
	}
	list := func(kind ExceptionKind, values *[]string) {
		for i, value := range *values {
			add(kind, value, func() { *values = slices.Delete(*values, i, i+1) })
		}
	}
	flag := func(kind ExceptionKind, on *bool) {
		if *on {
			add(kind, "", func() { *on = false })
		}
	}
	list(ExceptionCommand, &r.Excluded)
	list(ExceptionWritable, &r.Writable)
	list(ExceptionReadable, &r.reopened)
	list(ExceptionDomain, &r.AllowedDomains)
	list(ExceptionSocket, &r.UnixSockets)
	flag(ExceptionAllSockets, &r.AllUnixSockets)
	flag(ExceptionLocalBinding, &r.LocalBinding)
	flag(ExceptionWeakerNested, &r.WeakerNested)
	for _, port := range []*int{&r.HTTPProxyPort, &r.SocksProxyPort} {
		if *port != 0 {
			add(ExceptionProxy, strconv.Itoa(*port), func() { *port = 0 })
		}
	}
	return all
}

// otherLoosenings are settings that weaken the sandbox and that Deskhand has no field for.
var otherLoosenings = []string{
	"sandbox.allowNestedUserNamespaces", "sandbox.enableWeakerNetworkIsolation", "sandbox.allowAppleEvents",
	"sandbox.allowNewRepositories", "sandbox.network.allow", "sandbox.network.allowLocalPorts", "sandbox.network.allowMachLookup",
}

func (c source) exceptions() []Exception {
	var all []Exception
	add := func(kind ExceptionKind, subject string) {
		all = append(all, Exception{kind, subject, c.kind, c.folder, c.kind == SourceApp})
	}
	for _, each := range c.rules.exceptions() {
		add(each.Kind, each.Subject)
	}
	for _, path := range c.rules.reopenedByReadOnly(c.folder) {
		add(ExceptionReadable, path)
	}
	for _, hook := range hooksOf(c.settings.Get("hooks")) {
		add(ExceptionHook, commandOf(hook))
	}
	for _, key := range otherLoosenings {
		if value := c.settings.Get(key + "|@ugly").Raw; !slices.Contains([]string{"", "false", "[]"}, value) {
			add(ExceptionSetting, key+": "+value)
		}
	}
	return all
}

// reopenedByReadOnly returns the read-only paths that give more than they take.
func (r *Rules) reopenedByReadOnly(folder string) []string {
	return slices.DeleteFunc(slices.Clone(r.ReadOnly), func(path string) bool { return folder != "" && fspath.Within(path, folder) })
}

// Remove ends a removable exception.
func (s *Service) Remove(e Exception) error {
	if e.Kind == ExceptionTool {
		return s.forgetTools(func(g Grant) bool { return g.Tool == e.Subject })
	}
	return s.changeRules(e.Folder, func(r *Rules) {
		if e.Kind == ExceptionReadable {
			r.ReadOnly = slices.DeleteFunc(r.ReadOnly, func(path string) bool { return path == e.Subject })
		}
		for _, each := range r.exceptions() {
			if each.Kind == e.Kind && each.Subject == e.Subject {
				each.remove()
				return
			}
		}
	})
}

// helpers lists the commands that a folder's settings run besides its hooks.
func (v survey) helpers() []Exception {
	var all []Exception
	for _, f := range v.findings {
		if f.Kind == FindingHelper {
			all = append(all, Exception{Kind: ExceptionHook, Subject: f.Detail, Source: SourceFolder, Folder: v.folder})
		}
	}
	return all
}

func (s *Service) exceptions(sources []source) []Exception {
	var all []Exception
	for _, each := range sources {
		all = append(all, each.exceptions()...)
	}
	for _, grant := range s.AllowedTools() {
		all = append(all, Exception{Kind: ExceptionTool, Subject: grant.Tool, Source: SourceApp, Removable: true})
	}
	s.mu.Lock()
	contributors := slices.Clone(s.contributors)
	s.mu.Unlock()
	for _, list := range contributors {
		all = append(all, list()...)
	}
	return all
}
