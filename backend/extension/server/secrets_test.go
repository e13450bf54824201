package server

import (
	"reflect"
	"strings"
	"testing"
)

func TestSecretsAreCutOutAndPutBack(t *testing.T) {
	for typed, want := range map[string]string{
		"npx -y srv --api-key hunter2 --port 80":              "npx -y srv --api-key ${secret.api-key} --port 80",
		"srv --token=a --token 'b c'":                         "srv --token=${secret.token} --token ${secret.token-2}",
		"docker run -e GITHUB_PAT=a -e TOKEN img":             "docker run -e GITHUB_PAT=${secret.GITHUB_PAT} -e TOKEN img",
		"srv postgres://me:p@ss@db/x":                         "srv postgres://me:${secret.password}@db/x",
		"srv 'Server=db;Password=a;User=me'":                  "srv Server=db;Password=${secret.Password};User=me",
		"srv --header 'Authorization: Bearer a'":              "srv --header 'Authorization: Bearer ${secret.Authorization}'",
		`srv --config '{"apiKey":"a"}'`:                       `srv --config '{"apiKey":"${secret.apiKey}"}'`,
		"srv sk-made-up-0123456789abcdefgh":                   "srv ${secret.key}",
		"https://a.example/mcp?team=1&access_token=a%2F&x=2":  "https://a.example/mcp?team=1&access_token=${secret.access_token}&x=2",
		"https://a.example/s/MadeUp0123456789MadeUp01==/mcp":  "https://a.example/s/${secret.key}/mcp",
		"srv --key-file k --key ~/k --no-auth dir --auth -v":  "",
		"srv --token ${TOKEN} mcp-server-with-a-long-name-v2": "",
	} {
		config := Config{Name: "x", Transport: HTTP, URL: typed}
		if !strings.HasPrefix(typed, "https:") {
			config = Config{Name: "x", Transport: Stdio}
			config.SetCommandLine(typed)
		}
		if want == "" {
			want = typed
		}
		tidied, err := config.Tidy()
		again, _ := tidied.Tidy()
		if err != nil || tidied.Target() != want || !reflect.DeepEqual(again, tidied) {
			t.Errorf("%s is stored as %s, then %s (%v)", typed, tidied.Target(), again.Target(), err)
		}
		if whole := tidied.Whole(); whole.Target() != config.Target() || len(whole.Variables) > 0 {
			t.Errorf("%s comes back as %+v", typed, whole)
		}
	}
}
