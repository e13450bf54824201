package logs

import (
	"log/slog"
	"strings"
	"testing"
)

func TestSecretsAreRemoved(t *testing.T) {
	for _, line := range []string{
		"using sk-ant-api03-SECRET_x now",
		"Authorization: Bearer SECRET",
		`{"x-api-key":"SECRET","model":"m"}`,
		"GITHUB_TOKEN=SECRET",
		"proxy http://me:SECRET@proxy.example:8080",
	} {
		var out strings.Builder
		slog.New(slog.NewTextHandler(redactor{&out}, nil)).Info("engine", "stderr", line)
		if got := out.String(); strings.Contains(got, "SECRET") || !strings.Contains(got, "[removed]") {
			t.Errorf("%q was logged as %q", line, got)
		}
	}
}
