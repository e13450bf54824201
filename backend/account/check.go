package account

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
	"deskhand/backend/network"
)

// What the API, or something in its place, said of a key.
var (
	ErrKeyRejected  = fault.New("account:keyRejected")
	ErrKeyForbidden = fault.New("account:keyForbidden")
	ErrNoCredit     = fault.New("account:noCredit")
	ErrServiceDown  = fault.New("account:serviceDown")
	ErrNotTheAPI    = fault.New("account:notTheApi")
)

const (
	apiURL        = "https://api.anthropic.com"
	checkLimit    = 30 * time.Second
	maxReplyBytes = 1 << 20
	// fallbackModel is for a gateway that lists no models.
	fallbackModel = "claude-haiku-4-5"
)

// Test checks a credential: a key with the API, Claude Code's own with the engine.
func (s *Service) Test(ctx context.Context, id ID) error {
	credential, err := s.credential(ctx, id)
	if err != nil {
		return err
	}
	if credential.Source != SourceClaudeCode {
		return s.check(ctx, credential)
	}
	inUse, err := s.ClaudeCodeSignIn(ctx)
	if err == nil && inUse == nil {
		return ErrNotSignedIn
	}
	return err
}

// check lists the models, which proves the key, and then asks the smallest for
// one token, as only a billed request shows that there is credit.
func (s *Service) check(ctx context.Context, credential Credential) error {
	environ, err := s.install.Environ(ctx)
	if err != nil {
		return err
	}
	client, err := network.Client(environ)
	if err != nil {
		return err
	}
	client.Timeout = checkLimit
	// A redirect would carry the key to an address that the user did not choose.
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	base := strings.TrimRight(cmp.Or(credential.BaseURL, s.host.Getenv("ANTHROPIC_BASE_URL"), apiURL), "/")
	api := endpoint{client: client, base: base, key: credential.Key}

	models, err := api.ask(ctx, http.MethodGet, "/v1/models?limit=100", "")
	listed := err == nil
	if !listed && !errors.Is(err, ErrNotTheAPI) {
		return err
	}
	model := cmp.Or(models.Get(`data.#(id%"*haiku*").id`).Str, models.Get("data.0.id").Str, fallbackModel)
	body := fmt.Sprintf(`{"model":%s,"max_tokens":1,"messages":[{"role":"user","content":"Hi"}]}`, gjson.AppendJSONString(nil, model))
	_, err = api.ask(ctx, http.MethodPost, "/v1/messages", body)
	if listed && !errors.Is(err, ErrNoCredit) && !errors.Is(err, ErrKeyRejected) {
		return nil // a busy or restricted model says nothing against the key
	}
	return err
}

type endpoint struct {
	client    *http.Client
	base, key string
}

func (e endpoint) ask(ctx context.Context, method, path, body string) (gjson.Result, error) {
	request, err := http.NewRequestWithContext(ctx, method, e.base+path, strings.NewReader(body))
	if err != nil {
		return gjson.Result{}, ErrBadAddress
	}
	request.Header.Set("X-Api-Key", e.key)
	request.Header.Set("Anthropic-Version", "2023-06-01")
	request.Header.Set("Content-Type", "application/json")
	response, err := e.client.Do(request)
	if err != nil {
		return gjson.Result{}, network.Explain(request.URL.Host, err)
	}
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	if err != nil {
		return gjson.Result{}, network.Explain(request.URL.Host, err)
	}
	reply := gjson.ParseBytes(data)
	problem := judge(response.StatusCode, reply)
	if problem == nil {
		return reply, nil
	}
	said := strings.ReplaceAll(reply.Get("error.message").Str, e.key, "[key]")
	return gjson.Result{}, problem.With("host", request.URL.Host).Wrap(fmt.Errorf("HTTP %d %s", response.StatusCode, said))
}

// judge blames the key only if the answer is the API's own: a proxy's refusal
// and a hotel's sign-in page are not JSON.
func judge(status int, reply gjson.Result) *fault.Error {
	switch {
	case status == http.StatusProxyAuthRequired:
		return network.ErrProxy
	case status == http.StatusTooManyRequests || status >= http.StatusInternalServerError:
		return ErrServiceDown
	case !reply.IsObject():
		return ErrNotTheAPI
	case status == http.StatusOK:
		return nil
	case status == http.StatusPaymentRequired || strings.Contains(reply.Get("error.message").Str, "credit balance"):
		return ErrNoCredit
	case status == http.StatusUnauthorized:
		return ErrKeyRejected
	case status == http.StatusForbidden:
		return ErrKeyForbidden
	default:
		return ErrNotTheAPI
	}
}
