package desktop

import "testing"

func TestSafeURL(t *testing.T) {
	for link, want := range map[string]string{
		"https://example.com/wiki/Go_(game)?a=1&b=~2": "https://example.com/wiki/Go_%28game%29?a=1&b=%7E2",
		"HTTP://example.com/收据":                       "http://example.com/%E6%94%B6%E6%8D%AE",
		"https://example.com/?ids[]=1":                "https://example.com/?ids%5B%5D=1",
		"mailto:help@example.com":                     "mailto:help@example.com",
		"javascript:alert(1)":                         "",
		"file:///etc/passwd":                          "",
		"ms-settings:privacy":                         "",
		"https:no-host":                               "",
		"/relative":                                   "",
	} {
		if got, err := SafeURL(link); got != want || (err != nil) != (want == "") {
			t.Errorf("SafeURL(%q) = %q, %v; want %q", link, got, err, want)
		}
	}
}
