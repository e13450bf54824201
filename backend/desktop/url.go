package desktop

import (
	"net/url"
	"slices"
	"strings"

	"deskhand/backend/fault"
)

// ErrUnsafeLink means that a link is neither a web nor a mail address.
var ErrUnsafeLink = fault.New("app:unsafeLink")

// Wails refuses addresses that hold these, though they are common in real ones.
var punctuation = strings.NewReplacer(
	"(", "%28", ")", "%29", "~", "%7E", "!", "%21", "*", "%2A", "$", "%24", ";", "%3B", "'", "%27", "[", "%5B", "]", "%5D",
	"|", "%7C", "`", "%60", `\`, "%5C", "<", "%3C", ">", "%3E", "{", "%7B", "}", "%7D", " ", "%20", `"`, "%22",
)

// SafeURL returns link in a form that is safe to hand to the system. Other
// schemes are refused, as they start programs with arguments of the link's choosing.
func SafeURL(link string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil || !slices.Contains([]string{"http", "https", "mailto"}, u.Scheme) || u.Host == "" && u.Scheme != "mailto" {
		return "", ErrUnsafeLink.With("link", link)
	}
	return punctuation.Replace(u.String()), nil
}
