// Package phrase reads the page's own translations, for the few texts that are
// shown outside the page: menus and the message about a failed start.
package phrase

import (
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
	"deskhand/backend/host"
)

const english = "en"

// Book holds the texts of one language.
type Book struct {
	files    fs.FS
	language string
}

// Open reads from files, which holds "<area>/locales/<language>.json". A
// language such as "system" that has no texts gives way to the environment's.
func Open(files fs.FS, h host.Host, language string) Book {
	for _, tag := range []string{language, h.Getenv("LANGUAGE"), h.Getenv("LC_ALL"), h.Getenv("LC_MESSAGES"), h.Getenv("LANG")} {
		tag = tag[:strings.IndexAny(tag+".", "_-.:")]
		if _, err := fs.Stat(files, "desktop/locales/"+tag+".json"); err == nil {
			return Book{files, tag}
		}
	}
	return Book{files, english}
}

// Text returns the text for a key such as "desktop:menu.file", or "" if there is none.
func (b Book) Text(key string) string {
	area, path, _ := strings.Cut(key, ":")
	data, _ := fs.ReadFile(b.files, area+"/locales/"+b.language+".json") // no file, no text
	return gjson.GetBytes(data, path).Str
}

// Error says what went wrong, followed by the technical cause.
func (b Book) Error(err error) string {
	named := fault.From(err)
	var gaps []string
	for name, value := range named.Values {
		gaps = append(gaps, "{{"+name+"}}", value)
	}
	text := strings.NewReplacer(gaps...).Replace(b.Text(strings.Replace(named.Code, ":", ":errors.", 1)))
	if text == "" {
		return err.Error()
	}
	return strings.TrimSpace(text + "\n\n" + named.Detail)
}
