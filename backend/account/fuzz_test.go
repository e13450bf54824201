package account

import (
	"strings"
	"testing"
)

// FuzzParse checks that what is accepted is safe in a header and in an environment.
func FuzzParse(f *testing.F) {
	f.Add("export ANTHROPIC_API_KEY=\"sk-ant-api03-made-up\"\n")
	f.Add(" example.com/v1/messages/ ")
	f.Fuzz(func(t *testing.T, typed string) {
		if key, err := parseKey(typed); err == nil && (len(key) > maxKeyBytes || strings.ContainsAny(key, " \r\n\x00")) {
			t.Errorf("key %q", key)
		}
		if address, err := parseAddress(typed); err == nil && (strings.ContainsAny(address, "\r\n\x00") || address != "" && !strings.HasPrefix(address, "http")) {
			t.Errorf("address %q", address)
		}
	})
}
