package preview

import (
	"bytes"
	"encoding/base64"
	"io"
	"net/http"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"deskhand/backend/fault"
)

const (
	maxTextBytes  = 512 << 10
	maxMediaBytes = 40 << 20
)

var (
	// ErrTooLarge means that a file is left to the system's own program.
	ErrTooLarge = fault.New("files:tooLarge")
	// ErrUnreadable means that a file is not what its name says, or is locked by a password.
	ErrUnreadable = fault.New("files:unreadable")
)

// Kind says how a path is shown, and which field of a View is set.
type Kind string

// The kinds of view.
const (
	KindFolder   Kind = "folder"   // Listing
	KindText     Kind = "text"     // Text, which may be code
	KindMarkdown Kind = "markdown" // Text
	KindImage    Kind = "image"    // Data is a data URL
	KindPDF      Kind = "pdf"      // Data is base64
	KindTable    Kind = "table"    // Sheets
	KindOther    Kind = "other"
)

// View is a file or folder, ready to show.
type View struct {
	Entry   Entry    `json:"entry"`
	Kind    Kind     `json:"kind"`
	Listing *Listing `json:"listing,omitzero"`
	Text    string   `json:"text,omitzero"`
	Data    string   `json:"data,omitzero"`
	Sheets  []Sheet  `json:"sheets,omitzero"`
	// Truncated means that Text is only the beginning.
	Truncated bool `json:"truncated,omitzero"`
	// Opens is false for a file that might run if it were opened.
	Opens bool `json:"opens"`
	// Problem is why a file that usually has a preview is KindOther.
	Problem *fault.Error `json:"problem,omitzero"`
}

// View lists a folder or previews a file.
func (folders Folders) View(path string) (View, error) {
	p, err := folders.locate(path)
	if err != nil {
		return View{}, err
	}
	file, info, err := p.open()
	if err != nil {
		return View{}, err
	}
	defer file.Close()
	view := View{Entry: folders.entry(p, info), Kind: KindOther, Opens: opensSafely(p, file, info)}
	if info.IsDir() {
		view.Kind = KindFolder
		view.Listing, err = folders.list(p, file, view.Entry)
		return view, err
	}
	if info.Mode().IsRegular() {
		if err := view.read(io.NewSectionReader(file, 0, info.Size())); err != nil {
			view.Kind, view.Problem = KindOther, fault.From(err)
		}
	}
	return view, nil
}

// read goes by what a file holds where that is plain, and by its name otherwise.
func (v *View) read(file *io.SectionReader) error {
	head, err := io.ReadAll(io.NewSectionReader(file, 0, maxTextBytes))
	if err != nil {
		return err
	}
	extension := strings.ToLower(filepath.Ext(v.Entry.Name))
	isPDF, isWorkbook := bytes.HasPrefix(head, []byte("%PDF-")), slices.Contains([]string{".xlsx", ".xlsm", ".xltx"}, extension)
	if isPDF || isWorkbook || imageType(head) != "" {
		if file.Size() > maxMediaBytes {
			return ErrTooLarge
		}
		data, err := io.ReadAll(file)
		switch {
		case err != nil:
		case isPDF:
			v.Kind, v.Data = KindPDF, base64.StdEncoding.EncodeToString(data)
		case isWorkbook:
			v.Kind = KindTable
			v.Sheets, err = readWorkbook(data)
		default:
			v.Kind, v.Data = KindImage, ImageURL(data)
		}
		return err
	}

	text, isText := Text(head)
	truncated := file.Size() > maxTextBytes
	switch {
	case !isText:
	case extension == ".csv" || extension == ".tsv" || extension == ".tab":
		v.Kind, v.Sheets = KindTable, []Sheet{readDelimited(text, truncated)}
	case extension == ".svg" && !truncated:
		// Drawn as an image, it can run no script and load nothing.
		v.Kind, v.Data = KindImage, "data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString(head)
	case extension == ".md" || extension == ".markdown":
		v.Kind, v.Text, v.Truncated = KindMarkdown, text, truncated
	default:
		v.Kind, v.Text, v.Truncated = KindText, text, truncated
	}
	return nil
}

// Text decodes UTF-8, or UTF-16 with a byte-order mark, and reports whether
// the data is text at all.
func Text(data []byte) (string, bool) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), data)
	return string(decoded), err == nil && !bytes.ContainsRune(decoded, 0) && !bytes.HasPrefix(data, []byte("%PDF-"))
}

// imageType knows the formats that every system's web view can draw.
func imageType(data []byte) string {
	// Text that starts with "BM" is no bitmap: a real header has zeros in it.
	if kind := http.DetectContentType(data); strings.HasPrefix(kind, "image/") && bytes.IndexByte(data, 0) >= 0 {
		return kind
	}
	return ""
}

// ImageURL returns a data URL for an image, and "" for anything else.
func ImageURL(data []byte) string {
	kind := imageType(data)
	if kind == "" {
		return ""
	}
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(data)
}
