package extension

import (
	"testing"

	"deskhand/backend/claude"
	"deskhand/backend/event"
	"deskhand/backend/extension/server"
	"deskhand/backend/host"
)

// An engine cannot be made to report these sources without a managed policy or an account.
func TestOthersServersAreReadOnlyWhateverTheirName(t *testing.T) {
	s, err := Open(host.New(t.TempDir(), nil), nil, func(event.Event) {})
	if err != nil {
		t.Fatal(err)
	}
	at := scope{state: state{Servers: []storedServer{{ID: "ours", Config: server.Config{Name: "notes"}}}}}
	for source, want := range map[string]Source{
		"sdk": SourceInProcess, "claudeai": SourceClaudeAI, "enterprise": SourceManaged, "novel": SourceOther, "": SourceOther,
	} {
		status := claude.MCPStatus{Name: "notes", Source: source, Status: "connected", Tools: []claude.MCPTool{{Name: "read"}}}
		rows := s.listServers(at, report{servers: map[serverKey]claude.MCPStatus{{source, "notes"}: status}})
		if len(rows) != 2 || rows[0].Status != StatusPending {
			t.Fatalf("%q: its status was taken for ours: %+v", source, rows)
		}
		if theirs := rows[1]; theirs.Origin.Source != want || theirs.Switch != "" || theirs.Form != nil {
			t.Errorf("%q: %+v; want a read-only row from %s", source, theirs, want)
		}
	}
}
