package scripted_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"deskhand/backend/scripted"
)

func start(t *testing.T) *scripted.Server {
	t.Helper()
	server, err := scripted.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

// ask streams an answer to a conversation whose messages alternate, the user's first.
func ask(t rapid.TB, server *scripted.Server, key string, texts ...string) (status int, answer string, err error) {
	t.Helper()
	var messages []map[string]string
	for i, text := range texts {
		messages = append(messages, map[string]string{"role": []string{"user", "assistant"}[i%2], "content": text})
	}
	body, err := json.Marshal(map[string]any{"model": "m", "stream": true, "tools": []string{"Bash"}, "messages": messages})
	if err != nil {
		t.Fatal(err)
	}
	request, err := http.NewRequest(http.MethodPost, server.URL+"/v1/messages", strings.NewReader(string(body)))
	if err != nil {
		t.Fatal(err)
	}
	request.Header.Set("X-Api-Key", key)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	stream, err := io.ReadAll(response.Body)
	var text strings.Builder
	for line := range strings.Lines(string(stream)) {
		text.WriteString(gjson.Get(strings.TrimPrefix(line, "data: "), "delta.text").Str)
	}
	return response.StatusCode, text.String(), err
}

func TestAnyTextSurvivesTheScript(t *testing.T) {
	server := start(t)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`(@@|\]|\[|"|\\|收|😀|\n|a){1,60}`).Draw(t, "text")
		prompt := scripted.Prompt("label", scripted.Step{Text: text, Delay: time.Microsecond})
		if _, got, err := ask(t, server, scripted.Key, prompt); got != text || err != nil {
			t.Fatalf("answer = %q, %v", got, err)
		}
	})
}

func TestStepsFollowTheNewestScript(t *testing.T) {
	server := start(t)
	first, second := scripted.Prompt("a", scripted.Say("1"), scripted.Say("2")), scripted.Prompt("b", scripted.Say("3"))
	for want, conversation := range map[string][]string{
		"2":    {first, "1", "result"},
		"done": {first, "1", "result", "2", "result"},
		"3":    {first, "1", second},
	} {
		if _, got, _ := ask(t, server, scripted.Key, conversation...); got != want {
			t.Errorf("answer = %q, want %q", got, want)
		}
	}
	if got := len(server.Requests(scripted.KindMain)); got != 3 {
		t.Errorf("recorded %d requests, want 3", got)
	}
}

func TestFaultsAreServedBeforeTheAnswer(t *testing.T) {
	server := start(t)
	prompt := scripted.Prompt("a", scripted.Step{Long: 5000, Cut: 1, Fail: &scripted.Failure{Status: 529, Times: 1}})
	if status, _, _ := ask(t, server, scripted.Key, prompt); status != 529 {
		t.Errorf("first status = %d, want 529", status)
	}
	_, half, err := ask(t, server, scripted.Key, prompt)
	if err == nil {
		t.Error("the second answer was not cut")
	}
	_, whole, err := ask(t, server, scripted.Key, prompt)
	if err != nil || len(whole) < 5000 || !strings.HasPrefix(whole, half) || !strings.HasSuffix(whole, scripted.LongEnd) {
		t.Errorf("third answer has %d bytes, error %v", len(whole), err)
	}
}

func TestBadKeysAreRefused(t *testing.T) {
	server := start(t)
	for key, want := range map[string]int{"": 401, scripted.WrongKey: 401, scripted.ForbiddenKey: 403, scripted.NoCreditKey: 400} {
		if status, _, _ := ask(t, server, key, "hello"); status != want {
			t.Errorf("key %q: status = %d, want %d", key, status, want)
		}
	}
}
