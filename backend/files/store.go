package files

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"deskhand/backend/fault"
)

// The limits on attachments.
const (
	MaxBytes = 1_000_000_000
	// MaxPerMessage pictures of maxPictureBytes fit the API's 32 MB request.
	MaxPerMessage = 20
)

// Why a file cannot be attached. Each but ErrTooMany has the value "name".
var (
	ErrEmpty      = fault.New("composer:empty")
	ErrFolder     = fault.New("composer:folder")
	ErrMissing    = fault.New("composer:missing")
	ErrUnreadable = fault.New("composer:unreadable")
	ErrTooLarge   = fault.New("composer:tooLarge").With("gigabytes", strconv.Itoa(MaxBytes/1e9))
	ErrTooMany    = fault.New("composer:tooMany").With("limit", strconv.Itoa(MaxPerMessage))
)

// Store keeps a copy of each attachment, in a folder per chat that the chat's
// commands may read. A copy stays as it was when the original changes or goes.
type Store struct {
	root string
}

// NewStore returns the store inside the app's data folder.
func NewStore(dataDir string) *Store {
	return &Store{root: filepath.Join(dataDir, "attachments")}
}

// Import attaches the file at path.
func (s *Store) Import(chat, path string) (Attachment, error) {
	name := filepath.Base(path)
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return Attachment{}, unreadable(name, err)
	case info.IsDir():
		return Attachment{}, ErrFolder.With("name", name)
	case !info.Mode().IsRegular():
		return Attachment{}, ErrUnreadable.With("name", name)
	case info.Size() > MaxBytes:
		return Attachment{}, ErrTooLarge.With("name", name)
	}
	file, err := os.Open(path)
	if err != nil {
		return Attachment{}, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	return s.Add(chat, name, file)
}

// Add attaches content that has no file of its own, such as a pasted image.
func (s *Store) Add(chat, name string, content io.Reader) (Attachment, error) {
	if err := os.MkdirAll(s.Folder(chat), 0o700); err != nil {
		return Attachment{}, fmt.Errorf("create the attachments folder: %w", err)
	}
	dir, err := os.MkdirTemp(s.Folder(chat), "")
	if err != nil {
		return Attachment{}, fmt.Errorf("create a folder for %s: %w", name, err)
	}
	a := Attachment{Path: filepath.Join(dir, portable(name)), Name: name}
	if err := a.write(content); err != nil {
		return Attachment{}, errors.Join(err, os.RemoveAll(dir))
	}
	return a, nil
}

func (a *Attachment) write(content io.Reader) error {
	file, err := os.OpenFile(a.Path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("copy %s: %w", a.Name, err)
	}
	a.Bytes, err = io.Copy(file, content)
	if err = errors.Join(err, file.Close()); err != nil {
		return fmt.Errorf("copy %s: %w", a.Name, err)
	}
	if a.Bytes == 0 {
		return ErrEmpty.With("name", a.Name)
	}
	kind, err := mimetype.DetectFile(a.Path)
	if err != nil {
		return unreadable(a.Name, err)
	}
	a.MediaType, _, _ = strings.Cut(kind.String(), ";")
	if strings.HasPrefix(a.MediaType, "image/") {
		a.Picture, err = writePicture(a.Path, a.MediaType)
	}
	return err
}

// Adopt returns a as one of the chat's own, copying it if it is another chat's.
func (s *Store) Adopt(chat string, a Attachment) (Attachment, error) {
	if s.holds(chat, a) {
		return a, nil
	}
	adopted, err := s.Import(chat, a.Path)
	adopted.Name = a.Name
	return adopted, err
}

// Discard deletes the copy of one of the chat's attachments.
func (s *Store) Discard(chat string, a Attachment) error {
	if !s.holds(chat, a) {
		return nil
	}
	return os.RemoveAll(filepath.Dir(a.Path))
}

// Share gives a fork its origin's attachments, so that they outlive the origin.
// They are linked, and take no more space. It reports whether there were any.
func (s *Store) Share(origin, fork string) (shared bool, err error) {
	from, to := s.Folder(origin), s.Folder(fork)
	err = fs.WalkDir(os.DirFS(from), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(filepath.Join(to, name), 0o700)
		}
		shared = true
		return os.Link(filepath.Join(from, name), filepath.Join(to, name))
	})
	return shared, err
}

// Forget deletes all of a chat's attachments.
func (s *Store) Forget(chat string) error { return os.RemoveAll(s.Folder(chat)) }

// Folder returns where a chat's attachments are.
func (s *Store) Folder(chat string) string { return filepath.Join(s.root, portable(chat)) }

func (s *Store) holds(chat string, a Attachment) bool {
	return filepath.Dir(filepath.Dir(a.Path)) == s.Folder(chat)
}

var unportable = regexp.MustCompile(`[/\\:*?"<>|\x00-\x1f]|^\.|[. ]$|^$`)

// portable makes name fit to be one visible part of a path on any system.
func portable(name string) string { return unportable.ReplaceAllString(name, "_") }

// CheckCount returns [ErrTooMany] if one message cannot have count attachments.
func CheckCount(count int) error {
	if count > MaxPerMessage {
		return ErrTooMany
	}
	return nil
}
