package checkpoint

import (
	"encoding/binary"
	"io/fs"
	"slices"
	"strings"
)

// Kind is what a path holds.
type Kind uint8

// The kinds of entry. The numbers are stored.
const (
	Absent Kind = iota
	File
	Dir
	Link
	Skipped // something is there, but the checkpoint has no copy of it
)

// Reason is why a checkpoint has no copy of something.
type Reason string

// The reasons for a gap.
const (
	Regenerable    Reason = "regenerable"    // a marker shows that a tool can make it again
	Special        Reason = "special"        // a socket or device, or a folder the caller excepted
	FileTooLarge   Reason = "fileTooLarge"   // past Limits.FileBytes
	FolderTooLarge Reason = "folderTooLarge" // past Limits.FolderBytes
	TooManyFiles   Reason = "tooManyFiles"   // past Limits.Files
	LowDisk        Reason = "lowDisk"        // past Limits.ReserveBytes
	Unreadable     Reason = "unreadable"
	InCloud        Reason = "inCloud"  // a stand-in, which reading would download
	Changing       Reason = "changing" // it was being written each time it was read
	HomeFolder     Reason = "homeFolder"
	Failed         Reason = "failed" // the capture as a whole went wrong
)

// Harmless reports whether nothing of the user's is at risk in such a gap.
func (r Reason) Harmless() bool { return r == Regenerable || r == Special }

// Gap is a path that a checkpoint does not cover.
type Gap struct {
	Path   string // slash-separated; "." is the folder itself
	Reason Reason
	Bytes  int64
	IsDir  bool
}

// Content names a run of bytes: the SHA-256 of each of its chunks, joined.
type Content string

// Entry is the state of one path. The zero Entry is an absent path.
type Entry struct {
	Name    string
	Kind    Kind
	Reason  Reason
	Mode    fs.FileMode
	Size    int64
	ModNs   int64
	BornNs  int64   // when a file was made, which a rename keeps; zero if unknown
	Content Content // a file's bytes, or a folder's listing
	Target  string  // where a link points

	// stamp mixes the inode and the status-change time, which no program can
	// put back. Zero means that the file must be read again.
	stamp uint64
	// children are sorted by name, and held only by the tree of a capture.
	children []Entry
}

// Same reports whether two entries hold the same thing, whenever it was
// written. Folders are compared without what is in them.
func (e Entry) Same(other Entry) bool {
	if e.Kind != other.Kind {
		return false
	}
	switch e.Kind {
	case File:
		return e.Content == other.Content && e.Mode == other.Mode
	case Dir:
		return e.Mode == other.Mode
	case Link:
		return e.Target == other.Target
	case Skipped:
		return e.Mode.IsDir() && other.Mode.IsDir() || e.Size == other.Size && e.ModNs == other.ModNs
	default:
		return true
	}
}

// Identical is Same, and for files also compares the modification time.
func (e Entry) Identical(other Entry) bool {
	return e.Same(other) && (e.Kind != File || e.ModNs == other.ModNs)
}

// unchangedSince reports whether a file just listed still has old's bytes.
func (e *Entry) unchangedSince(old *Entry) bool {
	return old.Kind == File && e.stamp != 0 && e.stamp == old.stamp && e.Size == old.Size && e.ModNs == old.ModNs
}

func (e *Entry) skip(why Reason) {
	e.Kind, e.Reason, e.Content, e.children = Skipped, why, "", nil
}

// find returns the entry of that name in a sorted listing, or an absent one.
func find(listing []Entry, name string) *Entry {
	i, ok := slices.BinarySearchFunc(listing, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !ok {
		return &Entry{}
	}
	return &listing[i]
}

// sameRecord reports whether two entries encode to the same bytes.
func sameRecord(a, b Entry) bool {
	return a.Name == b.Name && a.Kind == b.Kind && a.Reason == b.Reason && a.Mode == b.Mode && a.Size == b.Size &&
		a.ModNs == b.ModNs && a.BornNs == b.BornNs && a.Content == b.Content && a.Target == b.Target && a.stamp == b.stamp
}

// A record is a fixed header, then four strings that each follow their length.
// Names are kept as raw bytes, since a file system need not use UTF-8.
const headerBytes = 1 + 4 + 4*8

func encodeListing(listing []Entry) []byte {
	le := binary.LittleEndian
	data := make([]byte, 0, len(listing)*96)
	for _, e := range listing {
		data = append(data, byte(e.Kind))
		data = le.AppendUint32(data, uint32(e.Mode))
		data = le.AppendUint64(data, uint64(e.Size))
		data = le.AppendUint64(data, uint64(e.ModNs))
		data = le.AppendUint64(data, e.stamp)
		data = le.AppendUint64(data, uint64(e.BornNs))
		for _, text := range [...]string{e.Name, string(e.Reason), string(e.Content), e.Target} {
			data = append(binary.AppendUvarint(data, uint64(len(text))), text...)
		}
	}
	return data
}

func decodeListing(data []byte) ([]Entry, error) {
	le := binary.LittleEndian
	var listing []Entry
	for len(data) > 0 {
		if len(data) < headerBytes {
			return nil, ErrDamaged
		}
		e := Entry{
			Kind: Kind(data[0]), Mode: fs.FileMode(le.Uint32(data[1:])),
			Size: int64(le.Uint64(data[5:])), ModNs: int64(le.Uint64(data[13:])), stamp: le.Uint64(data[21:]),
			BornNs: int64(le.Uint64(data[29:])),
		}
		data = data[headerBytes:]
		for _, text := range [...]*string{&e.Name, (*string)(&e.Reason), (*string)(&e.Content), &e.Target} {
			length, n := binary.Uvarint(data)
			if n <= 0 || length > uint64(len(data)-n) {
				return nil, ErrDamaged
			}
			*text, data = string(data[n:][:length]), data[n:][length:]
		}
		listing = append(listing, e)
	}
	return listing, nil
}
