package sandbox

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"deskhand/backend/event"
	"deskhand/backend/foldertest"
	"deskhand/backend/fspath"
	"deskhand/backend/host"
)

// open returns a service whose home holds files, given as name, content, name, content…
func open(t testing.TB, files ...string) (s *Service, home string) {
	t.Helper()
	home = fspath.Resolve(t.TempDir())
	s, err := Open(host.New(home, []string{"PATH=" + filepath.Join(home, "bin")}), func(event.Event) {})
	must(t, err)
	s.managedDir = filepath.Join(home, "managed")
	write(t, home, files...)
	return s, home
}

func write(t testing.TB, dir string, files ...string) {
	t.Helper()
	for pair := range slices.Chunk(files, 2) {
		path := filepath.Join(dir, pair[0])
		must(t, os.MkdirAll(filepath.Dir(path), 0o750))
		must(t, os.WriteFile(path, []byte(pair[1]), 0o700))
	}
}

var must = foldertest.Must

func TestRulesAreStoredAsTheyAreMeant(t *testing.T) {
	s, home := open(t)
	must(t, s.SetRules("", Rules{
		Writable:       []string{` "~/My Reports/" `, "file://" + home + "/My%20Reports", ""},
		AllowedDomains: []string{" HTTPS://Example.com:8443/a?b ", "example.com.", "*.Bücher.example", "[::1]"},
		Excluded:       []string{"docker", "git push *", " "},
	}))
	want := Rules{
		Writable:       []string{filepath.Join(home, "My Reports")},
		AllowedDomains: []string{"example.com", "*.xn--bcher-kva.example", "::1"},
		Excluded:       []string{"docker *", "git push *"},
	}
	// Each change in Settings sends back what was stored.
	must(t, s.SetRules("", s.Overview().Rules))
	for problem, bad := range map[error]Rules{
		ErrBadPath: {Hidden: []string{"taxes"}}, ErrBadDomain: {DeniedDomains: []string{"*.com"}}, ErrBadPort: {HTTPProxyPort: 70000},
	} {
		if err := s.SetRules("", bad); !errors.Is(err, problem) {
			t.Errorf("%+v gave %v, want %v", bad, err, problem)
		}
	}
	if diff := cmp.Diff(want, s.Overview().Rules, cmpopts.EquateEmpty(), cmp.AllowUnexported(Rules{})); diff != "" {
		t.Error(diff)
	}
}

func TestMostSpecificRuleDecidesAPath(t *testing.T) {
	s, home := open(t, ".ssh/id", "", ".aws/config", "", ".nvm/node", "",
		".claude/settings.json", `{"sandbox":{"filesystem":{"allowRead":["~/.aws"],"denyRead":["~/**/.env"]}}}`)
	must(t, s.SetRules("", Rules{ReadOnly: []string{"~/Documents"}, Hidden: []string{"~/Documents/Work/pay"}}))
	bounds := s.Bounds([]string{filepath.Join(home, "Documents/Work")}, nil)
	for name, want := range map[string]Access{
		"Desktop/a": Personal, ".ssh/id": Secret, ".aws/config": Reopened, ".nvm/node": Readable, "Documents/a": ReadOnly,
		"Documents/Work/a": Writable, "Documents/Work2": ReadOnly, "Documents/Work/pay/a": Hidden, "Documents/Work/b/.env": Hidden,
	} {
		if got := bounds.Access(filepath.Join(home, name)); got != want {
			t.Errorf("%s: access %d, want %d", name, got, want)
		}
	}
	if denied := bounds.filesystem()["denyWrite"]; !cmp.Equal(denied, []string{}) {
		t.Errorf("denying %v would also lock the chat's folder", denied)
	}
}

func TestWhatAFolderIsAskedAbout(t *testing.T) {
	const settings, skill = "Work/.claude/settings.json", "Work/.claude/skills/s/SKILL.md"
	for _, test := range []struct{ file, content, want string }{
		{"Work/CLAUDE.md", "Be brief.", ""},
		{"Work/.mcp.json", "", ""},
		{".claude/settings.json", `{"env":{"A":"1"}}`, ""},
		{settings, "\ufeff" + `{"model":"opus","permissions":{"deny":["Bash"]}}`, ""},
		{skill, "---\ndescription: Use when: asked about hooks\n---\nHello!", "skill s"},
		{skill, "---\ndescription: About hooks\n---\nHello!", ""},
		{skill, "---\r\n\"\\x68ooks\": {}\r\n---\r\n", "skill s"},
		{skill, "Today is !`date`", "skill s"},
		{skill, "Mail a@b.example, see @notes.md", ""},
		{skill, "Follow @/etc/hosts now", "reads /etc/hosts"},
		{"Work/.claude/agents/a.md", "---\nmcpServers: [a]\n---\n", "skill a"},
		{"Work/.claude/skills/p/hooks/hooks.json", "{}", "plugin .claude/skills/p/hooks"},
		{".mcp.json", `{"mcpServers":{"up":{"url":"http://127.0.0.1:1"}}}`, "server up http://127.0.0.1:1"},
		{settings, `{"hooks":{},"hooks":{"Stop":[]}}`, "unreadable"},
		{settings, `{"env":{"MY_TOKEN":"abc"}}`, "environment MY_TOKEN"},
		{settings, `{"statusLine":{"command":"a\u202eb"}}`, "helper statusLine a⟨U+202E⟩b"},
		{settings, `{"enabledPlugins":{"on@m":true,"off@m":false}}`, "plugin on@m"},
		{settings, `{"sandbox":{"filesystem":{"disabled":true}}}`, "other sandbox.filesystem.disabled true"},
		{settings, `{"permissions":{"additionalDirectories":["/srv"]}}`, "exception writable /srv"},
	} {
		s, home := open(t, test.file, test.content)
		questions := s.Untrusted([]string{filepath.Join(home, "Work")})
		var got []string
		for _, question := range questions {
			for _, f := range question.Findings {
				got = append(got, strings.TrimSpace(fmt.Sprint(f.Kind, " ", f.Subject, " ", f.Detail)))
			}
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s holding %q: asked %q, want %q", test.file, test.content, got, test.want)
		}
	}
}

func TestTrustIsTiedToWhatWasListed(t *testing.T) {
	s, home := open(t, "Work/.mcp.json", `{"a":{"command":"one"}}`, "Work/sub/file", "")
	folder, sub := filepath.Join(home, "Work"), filepath.Join(home, "Work/sub")
	fingerprint := func() string { return s.survey(folder).fingerprint() }
	seen := fingerprint()
	write(t, folder, ".mcp.json", `{"a":{"command":"two"}}`)
	if err := s.Decide(folder, seen, true); !errors.Is(err, ErrTrustChanged) || s.Trusted(folder) {
		t.Fatalf("trusted what the user never saw: %v", err)
	}

	long := time.Now().Add(-time.Hour)
	must(t, os.Chtimes(sub, long, long))
	must(t, s.Decide(folder, fingerprint(), true))
	write(t, folder, ".mcp.json", "\n"+`{ "a": {"command":"two"} }`)
	if !s.Trusted(folder) || !s.Trusted(sub) {
		t.Error("trust should survive new white space, and cover a chat in a subfolder")
	}
	write(t, sub, ".claude/commands/go.md", "!`make`")
	if s.Trusted(folder) {
		t.Error("a remembered subfolder hid a new command")
	}
}

func TestInstructionsDoNotFollowLinksOut(t *testing.T) {
	s, home := open(t, ".ssh/id", "private-key", "Work/CLAUDE.local.md", "Be brief.")
	must(t, os.Symlink("../.ssh/id", filepath.Join(home, "Work/CLAUDE.md")))
	profile, err := s.Profile(Scope{Folders: []string{filepath.Join(home, "Work")}})
	must(t, err)
	if strings.Contains(profile.SystemPrompt, "private-key") || !strings.Contains(profile.SystemPrompt, "Be brief.") {
		t.Error(profile.SystemPrompt)
	}
}

func TestEveryExceptionIsListedAndPolicyIsLocked(t *testing.T) {
	s, home := open(t,
		".claude/settings.json", `{"permissions":{"allow":["Edit(//srv/**)"]},"sandbox":{"allowNestedUserNamespaces":true}}`,
		"managed/managed-settings.json", `{"sandbox":{"allowUnsandboxedCommands":false,"network":{"allowManagedDomainsOnly":true,"allowedDomains":["corp.example"]}}}`)
	must(t, s.SetRules("", Rules{AllowedDomains: []string{"mine.example"}, AllUnixSockets: true}))
	must(t, s.SetRules(home, Rules{Writable: []string{"/data"}}))
	must(t, s.AllowTool(Grant{"user", "mail", "mcp__mail__send"}))
	s.Contribute(func() []Exception { return []Exception{{Kind: ExceptionLauncher, Subject: "nice", Source: SourceApp}} })

	overview := s.Overview()
	if diff := cmp.Diff([]Exception{
		{ExceptionWritable, "/srv", SourceUser, "", false},
		{ExceptionSetting, "sandbox.allowNestedUserNamespaces: true", SourceUser, "", false},
		{ExceptionAllSockets, "", SourceApp, "", true},
		{ExceptionDomain, "corp.example", SourceManaged, "", false},
		{ExceptionWritable, "/data", SourceApp, home, true},
		{ExceptionTool, "mcp__mail__send", SourceApp, "", true},
		{ExceptionLauncher, "nice", SourceApp, "", false},
	}, overview.Exceptions); diff != "" {
		t.Error(diff)
	}
	if bounds := s.Bounds(nil, nil); !slices.Equal(overview.Locked, []string{"allowedDomains", "neverLeave", "strict"}) || !bounds.NeverLeave || !bounds.RefusesHost("mine.example") {
		t.Errorf("locked %v, in force %+v", overview.Locked, bounds.Rules)
	}
	for _, exception := range overview.Exceptions {
		if exception.Removable {
			must(t, s.Remove(exception))
		}
	}
	if left := s.Overview().Exceptions; len(left) != 4 {
		t.Errorf("after removing what can be removed: %v", left)
	}
}

// BenchmarkBeforeATurn times the check of trust and the profile, in a tree of 2,000 folders.
func BenchmarkBeforeATurn(b *testing.B) {
	s, home := open(b, "Work/.claude/settings.json", "{}")
	folders := []string{filepath.Join(home, "Work")}
	for i := range 2000 {
		write(b, folders[0], fmt.Sprintf("%d/%d/file", i%40, i), "")
	}
	time.Sleep(settleTime)
	for b.Loop() {
		s.Untrusted(folders)
		_, err := s.Profile(Scope{Folders: folders, Available: true})
		must(b, err)
	}
}
