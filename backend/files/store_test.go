package files

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"deskhand/backend/timeline"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func noise(width, height int) image.Image {
	picture := image.NewGray(image.Rect(0, 0, width, height))
	must(rand.NewChaCha8([32]byte{}).Read(picture.Pix))
	return picture
}

func asPNG(picture image.Image) []byte {
	var data bytes.Buffer
	must(0, png.Encode(&data, picture))
	return data.Bytes()
}

func asJPEG(picture image.Image) []byte {
	var data bytes.Buffer
	must(0, jpeg.Encode(&data, picture, nil))
	return data.Bytes()
}

// sideways adds the EXIF tag with which a camera says that it was held upright.
func sideways(photo []byte) []byte {
	const exif = "\xff\xe1\x00\x22Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x00"
	return append([]byte("\xff\xd8"+exif), photo[2:]...)
}

func TestPicturesReachTheModelWithinTheAPIsLimits(t *testing.T) {
	for name, c := range map[string]struct {
		data      []byte
		mediaType string
		size      image.Point
	}{
		"panorama.jpg":   {asJPEG(noise(9000, 450)), "image/jpeg", image.Pt(2000, 100)},
		"thread.png":     {asPNG(noise(1, 9000)), "image/png", image.Pt(1, 2000)},
		"really-png.jpg": {asPNG(noise(40, 30)), "image/png", image.Pt(40, 30)},
		"heavy.png":      {asPNG(noise(1100, 1000)), "image/jpeg", image.Pt(1100, 1000)},
		"portrait.jpg":   {sideways(asJPEG(noise(40, 30))), "image/jpeg", image.Pt(30, 40)},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			a := must(NewStore(t.TempDir()).Add("chat", name, bytes.NewReader(c.data)))
			sent := must(Content(a))[0].Source
			size := must(imaging.Decode(bytes.NewReader(sent.Data))).Bounds().Size()
			if sent.MediaType != c.mediaType || size != c.size || len(sent.Data) > maxPictureBytes {
				t.Errorf("sent %s of %v in %d bytes", sent.MediaType, size, len(sent.Data))
			}
			if !bytes.Equal(must(os.ReadFile(a.Path)), c.data) {
				t.Error("the original was changed")
			}
			if !strings.HasPrefix(must(Thumbnail(a)), "data:image/png;base64,") {
				t.Error("no thumbnail")
			}
		})
	}
}

func TestWhatIsNoUsablePictureGoesAsAFile(t *testing.T) {
	for name, c := range map[string]struct{ data, mediaType string }{
		"scan.png":   {"%PDF-1.7\n%%EOF\n", "application/pdf"},
		"phone.heic": {"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic", "image/heic"},
		"cut.png":    {string(asPNG(noise(200, 200))[:900]), "image/png"},
		"bomb.gif":   {"GIF89a\xff\xff\xff\xff\x00\x00\x00", "image/gif"},
		"notes.txt":  {"hello", "text/plain"},
	} {
		a := must(NewStore(t.TempDir()).Add("chat", name, strings.NewReader(c.data)))
		blocks := must(Content(a))
		if len(blocks) != 1 || blocks[0].Text != timeline.AttachmentText(a.Path) || a.MediaType != c.mediaType {
			t.Errorf("%s is %s and became %+v", name, a.MediaType, blocks)
		}
	}
}

func TestRefusalsNameTheirCauseAndLeaveNothing(t *testing.T) {
	dir, store := t.TempDir(), NewStore(t.TempDir())
	must(0, os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600))
	must(0, os.WriteFile(filepath.Join(dir, "huge"), nil, 0o600))
	must(0, os.Truncate(filepath.Join(dir, "huge"), MaxBytes+1))
	for name, want := range map[string]error{"empty": ErrEmpty, "huge": ErrTooLarge, "gone": ErrMissing, ".": ErrFolder} {
		if _, err := store.Import("chat", filepath.Join(dir, name)); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if left, _ := os.ReadDir(store.Folder("chat")); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAnAdoptedAttachmentOutlivesItsFirstChat(t *testing.T) {
	store := NewStore(t.TempDir())
	first := must(store.Add("first", "a.txt", strings.NewReader("hello")))
	second := must(store.Adopt("second", first))
	must(0, store.Discard("first", second))
	must(0, store.Forget("first"))
	if _, err := Content(first); !errors.Is(err, ErrMissing) {
		t.Errorf("the first copy: %v", err)
	}
	if _, err := Content(second); err != nil {
		t.Errorf("the second copy: %v", err)
	}
}

func TestNoNameLeavesTheChatsFolder(t *testing.T) {
	store := NewStore(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.StringMatching(`(\.|/|\\|a|照| |picture){0,6}`).Draw(t, "name")
		a := must(store.Add("chat", name, strings.NewReader("x")))
		if !store.holds("chat", a) || a.Path == picturePath(a.Path) {
			t.Fatalf("%q is stored at %s", name, a.Path)
		}
	})
}
