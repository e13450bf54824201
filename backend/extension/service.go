// Package extension manages skills, agents, plugins and MCP servers, and brings
// them to engines.
//
// What the user adds lives in the data folder. Skills and agents reach an engine
// as a local plugin and servers as a control request, so Claude Code's own
// settings are only ever read.
//
// Wherever a method takes a folder, "" means every folder.
package extension

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/extension/skill"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
	"deskhand/backend/host"
	"deskhand/backend/settings"
)

// ErrGone means that what the page names no longer exists, or is not ours to change.
var ErrGone = fault.New("extensions:gone")

// Changed announces that [Service.List] has something new to say.
type Changed struct{}

// EventName implements [event.Event].
func (Changed) EventName() string { return "extensions.changed" }

// Guard is the part of the safety policy that extensions depend on.
type Guard interface {
	// Trusted reports whether a folder's own settings may load.
	Trusted(folder string) bool
	// ToolAllowed reports whether a tool of one of our servers runs unasked.
	ToolAllowed(server, tool string) bool
	// AllowTool grants or withdraws that.
	AllowTool(server, tool string, allowed bool) error
	// ForgetServer withdraws it from all of a server's tools.
	ForgetServer(server string) error
}

// Engines is the way to the chats' engines.
type Engines interface {
	// Refresh has every engine ask for Launch and Apply again.
	Refresh()
	// Inspect lends an engine that belongs to no chat.
	Inspect(ctx context.Context, folder string, use func(*claude.Engine) error) error
}

// Service is safe for concurrent use.
type Service struct {
	// Engines must be set before the first change. It comes later than the
	// rest, since chats are built on this service.
	Engines Engines

	host    host.Host
	guard   Guard
	publish event.Publisher
	state   *settings.File[state]
	vault   vault
	skills  skill.Scanner
	// plugins caches each added Plugin by name.
	plugins sync.Map

	// editing is held across each change to the files or the keychain.
	editing sync.Mutex
	staged  staged

	mu sync.Mutex
	// revision counts changes to skills and agents on disk.
	revision int
	links    map[*claude.Engine]*link
	// stalled holds the error of each server that never answered.
	stalled map[string]string
	watch   *watch

	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup
}

// Open reads what the user has set up. It starts nothing.
func Open(h host.Host, guard Guard, publish event.Publisher) (*Service, error) {
	file, err := settings.Open(h.DataDir, "extensions", state{
		Plugins: map[string]string{}, Folders: map[string]map[Switch]bool{}, Reported: map[string]bool{}, Views: map[string]bool{},
	})
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	return &Service{
		host: h, guard: guard, publish: publish, state: file,
		links: map[*claude.Engine]*link{}, stalled: map[string]string{},
		ctx: ctx, stop: stop,
	}, nil
}

// Close ends the watch and drops an import that was never confirmed.
func (s *Service) Close() error {
	s.mu.Lock()
	s.stop()
	s.mu.Unlock()
	s.workers.Wait()
	return os.RemoveAll(s.stagingDir())
}

// Source says where an entry comes from.
type Source string

// The sources.
const (
	SourceDeskhand      Source = "deskhand"
	SourceUser          Source = "user"
	SourceProject       Source = "project"
	SourceDiscovered    Source = "discovered"
	SourcePlugin        Source = "plugin"
	SourceBuiltin       Source = "builtin"
	SourceClaudeDesktop Source = "claudeDesktop"
	SourceManaged       Source = "managed"
	SourceClaudeAI      Source = "claudeAi"
	SourceInProcess     Source = "inProcess"
	SourceOther         Source = "other"
)

// Origin is where an entry comes from, and where it applies.
type Origin struct {
	Source Source `json:"source"`
	// Plugin is the plugin that brings it.
	Plugin string `json:"plugin,omitzero"`
	// Folder is set if it applies in one folder alone.
	Folder string `json:"folder,omitzero"`
}

// Overview is everything that the Extensions screen shows for a folder.
type Overview struct {
	Skills  []Skill  `json:"skills"`
	Servers []Server `json:"servers"`
	Offers  []Offer  `json:"offers"`
	Plugins []Plugin `json:"plugins"`
	Agents  []Agent  `json:"agents"`
	// Folders are those that have something of their own.
	Folders []string `json:"folders"`
	// Untrusted means that the folder's own extensions are left out.
	Untrusted bool `json:"untrusted"`
	// Budget is absent until an engine has reported; see [Service.Watch].
	Budget *Budget `json:"budget,omitzero"`
	// Problem is why no engine could report.
	Problem *fault.Error `json:"problem,omitzero"`
}

// List reads the disk and adds what engines last reported. It waits for none.
func (s *Service) List(folder string) Overview {
	at := s.scopeOf(folder)
	report := s.report(folder)
	overview := Overview{
		Skills:    s.listSkills(at, report),
		Servers:   s.listServers(at, report),
		Offers:    s.listOffers(at),
		Plugins:   s.listPlugins(at, report),
		Agents:    s.listAgents(at, report),
		Folders:   slices.Sorted(maps.Keys(at.Folders)),
		Untrusted: folder != "" && !at.trusted() && hasOwnExtensions(folder),
		Problem:   report.problem,
	}
	overview.Folders = slices.DeleteFunc(overview.Folders, func(folder string) bool { return folder == "" })
	if report.listing.BudgetTokens > 0 {
		overview.Budget = &Budget{UsedTokens: report.listing.Tokens, LimitTokens: report.listing.BudgetTokens}
	}
	return overview
}

func hasOwnExtensions(folder string) bool {
	return slices.ContainsFunc([]string{".mcp.json", ".claude/skills", ".claude/agents"}, func(name string) bool {
		return fspath.Exists(filepath.Join(folder, name))
	})
}

// edit makes one change, then tells the page and the engines.
func (s *Service) edit(change func() error) error { return s.editThen(change, false) }

// editOnTrial is edit for a change that starts a server. The watch, if there is
// one, tries it first, so that one that never answers holds up no chat.
func (s *Service) editOnTrial(change func() error) error { return s.editThen(change, true) }

func (s *Service) editThen(change func() error, trial bool) error {
	s.editing.Lock()
	defer s.editing.Unlock()
	if err := change(); err != nil {
		return err
	}
	s.mu.Lock()
	s.revision++
	watching := s.watch
	trial = trial && watching != nil && watching.cancel != nil
	if trial {
		watching.onTrial = s.revision
	}
	s.mu.Unlock()
	if !trial {
		s.Engines.Refresh()
	}
	watching.nudge()
	s.publish(Changed{})
	return nil
}
