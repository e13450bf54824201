package account

import (
	"net"
	"net/url"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"deskhand/backend/fault"
)

// What was typed is not a usable key or address.
var (
	ErrEmptyKey        = fault.New("account:emptyKey")
	ErrNotAKey         = fault.New("account:notAKey")
	ErrShortenedKey    = fault.New("account:shortenedKey")
	ErrSubscriptionKey = fault.New("account:subscriptionKey")
	ErrAdminKey        = fault.New("account:adminKey")
	ErrKeyAsName       = fault.New("account:keyAsName")
	ErrBadAddress      = fault.New("account:badAddress")
	ErrPlainAddress    = fault.New("account:plainAddress")
)

const (
	keyPrefix = "sk-ant-"
	// maxKeyBytes fits every system's keychain, and is twenty times a real key.
	maxKeyBytes = 2048
)

// assignment is what comes along when a key is copied from a script or a header.
var assignment = regexp.MustCompile(`(?i)^(?:export|setx?|\$env:)?(?:ANTHROPIC_API_KEY[=:]?|x-api-key:|(?:Authorization:)?Bearer)`)

// clean removes what copying adds: spaces, line breaks, invisible marks and quotes.
func clean(typed string) string {
	bare := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Cf, unicode.Quotation_Mark) || r == '`' {
			return -1
		}
		return r
	}, width.Fold.String(typed))
	return strings.TrimRight(assignment.ReplaceAllString(bare, ""), ";,")
}

// parseKey does not insist on Anthropic's prefix, as gateways issue their own keys.
func parseKey(typed string) (string, error) {
	switch key := clean(typed); {
	case key == "":
		return "", ErrEmptyKey
	case strings.Contains(key, "...") || strings.ContainsAny(key, "…•*"):
		return "", ErrShortenedKey
	case len(key) > maxKeyBytes || strings.ContainsFunc(key, func(r rune) bool { return r < '!' || r > '~' }):
		return "", ErrNotAKey
	case strings.HasPrefix(key, keyPrefix+"oat"), strings.HasPrefix(key, keyPrefix+"ort"), strings.HasPrefix(key, keyPrefix+"sid"):
		return "", ErrSubscriptionKey
	case strings.HasPrefix(key, keyPrefix+"admin"):
		return "", ErrAdminKey
	default:
		return key, nil
	}
}

// parseAddress returns the base that "/v1/messages" is appended to.
func parseAddress(typed string) (string, error) {
	typed = strings.Trim(strings.TrimSpace(typed), `"'`)
	if typed == "" {
		return "", nil
	}
	if !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	u, err := url.Parse(typed)
	if err != nil || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" ||
		u.Scheme != "https" && u.Scheme != "http" || strings.Contains(typed, keyPrefix) {
		return "", ErrBadAddress
	}
	if u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback() {
		return "", ErrPlainAddress
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(strings.TrimRight(u.Path, "/"), "/v1/messages"), "/v1")
	return u.String(), nil
}
