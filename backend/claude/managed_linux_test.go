package claude

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestUnderAnOrganisationsServerPolicyOnlyItsServersStart(t *testing.T) {
	t.Parallel()
	options, policy := realEngine(t), t.TempDir()
	for path, content := range map[string]string{
		filepath.Join(policy, "managed-mcp.json"):  `{"mcpServers": {"wiki": {"command": "false"}}}`,
		filepath.Join(options.Dir, ".mcp.json"):    `{"mcpServers": {"folder": {"command": "false"}}}`,
		filepath.Join(options.Dir, ".claude.json"): `{"mcpServers": {"user": {"command": "false"}}}`,
	} {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	options.Settings = map[string]any{"enableAllProjectMcpServers": true}
	privateEtc := []string{"bwrap", "--dev-bind", "/", "/", "--tmpfs", "/etc", "--ro-bind", policy, "/etc/claude-code"}
	options.Command = slices.Concat(privateEtc, options.Command)

	engine, _ := start(t, options)
	servers, err := engine.MCPServers(t.Context())
	if err != nil || !engine.ManagedServers || len(servers) != 1 || servers[0].Name != "wiki" {
		t.Errorf("managed %v, servers %+v, error %v", engine.ManagedServers, servers, err)
	}
}
