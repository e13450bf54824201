package timeline

import "testing"

func TestAMentionOfAnAgentIsSpeltPlainlyAndBack(t *testing.T) {
	for engine, plain := range map[string]string{
		"@agent-Plan @agent-kit:checker look": "@helper›Plan @helper›kit:checker look",
		"write to me@agent-smith.org":         "write to me@agent-smith.org",
		"install @agent-tools/core":           "install @agent-tools/core",
	} {
		if shown, sent := plainMentions(engine), EngineText(plain); shown != plain || sent != engine {
			t.Errorf("%q is shown as %q and sent as %q", engine, shown, sent)
		}
	}
}
