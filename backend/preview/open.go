package preview

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/desktop"
)

// documents are the types that systems show rather than run. It is a list of
// what is allowed, since every system has its own long list of what runs, and
// a model can write any of them. Types made to carry macros are not on it.
var documents = strings.Fields(`
	.txt .text .log .md .markdown .rtf .pdf .epub .csv .tsv .json .yaml .yml .toml .ics .vcf .eml .srt .vtt .tex .bib
	.html .htm .css .svg .docx .xlsx .pptx .doc .xls .ppt .odt .ods .odp .odg .pages .numbers .key
	.png .jpg .jpeg .gif .webp .avif .heic .heif .bmp .tif .tiff .ico .psd .dng .cr2 .nef .arw
	.mp3 .m4a .aac .wav .flac .ogg .opus .aiff .mp4 .m4v .mov .mkv .webm .avi .wmv .zip`)

// programs begin with these, and Linux desktops may go by content over name.
var programs = []string{"#!", "\x7fELF", "MZ\x90", "\xcf\xfa\xed\xfe", "\xca\xfe\xba\xbe", "[Desktop Entry]", "book\x00\x00\x00\x00mark"}

// opensSafely reports whether the system would show the path, and not run it.
func opensSafely(p place, file *os.File, info fs.FileInfo) bool {
	extension := strings.ToLower(filepath.Ext(p.path()))
	if info.IsDir() {
		return extension == "" // on macOS, a folder with an extension may be a program
	}
	if !info.Mode().IsRegular() || !slices.Contains(documents, extension) {
		return false
	}
	head := make([]byte, 16)
	n, _ := file.ReadAt(head, 0)
	return !slices.ContainsFunc(programs, func(magic string) bool { return bytes.HasPrefix(head[:n], []byte(magic)) })
}

// Open shows a path in the system's own program or, if it might run, only
// reveals it in its folder.
func (folders Folders) Open(shell desktop.Shell, path string) error {
	p, err := folders.locate(path)
	if err != nil {
		return err
	}
	file, info, err := p.open()
	if err != nil {
		return err
	}
	safe := opensSafely(p, file, info)
	_ = file.Close()
	if !safe {
		return shell.Reveal(p.path())
	}
	return shell.OpenPath(p.path())
}

// Reveal shows a path in its folder.
func (folders Folders) Reveal(shell desktop.Shell, path string) error {
	p, err := folders.locate(path)
	if err != nil {
		return err
	}
	return shell.Reveal(p.path())
}
