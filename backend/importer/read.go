package importer

import (
	"bufio"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"

	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

const (
	// batchBytes is small enough that a live chat never waits long for the writer.
	batchBytes      = 256 << 10
	maxLineBytes    = 256 << 20
	maxSidecarBytes = 64 << 20
	seamBytes       = 256
)

// ErrLineTooLong stops the import of one transcript; its file stays as it is.
var ErrLineTooLong = fault.New("history:lineTooLong")

// read hands over, batch by batch, the lines of a file that the archive lacks.
func (im *Importer) read(ctx context.Context, path string, store func(*history.Batch) error) error {
	id, ok := identify(path)
	if !ok {
		return nil
	}
	// The cursor comes first: a file seen before it could seem to have shrunk.
	cursor, err := im.store.Cursor(ctx, id)
	if err != nil || cursor.Deleted {
		return err
	}
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	stamp := describe(path, info).stamp
	if cursor.File.Path == path && cursor.File.Stamp == stamp {
		return nil
	}

	src := source{file: f, sidecars: im.sidecar, size: info.Size(), stamp: stamp, at: cursor.File}
	src.at.Path, src.at.Stamp = path, ""
	if cursor.Size > 0 && !continues(f, src.at) {
		// The file was cut, rewritten or put back. The archive keeps all it has, and takes what is new.
		src.unended = len(src.at.Seam) > 0 && !bytes.HasSuffix(src.at.Seam, newline)
		src.at = history.File{Path: path}
		if src.archived, err = im.archivedLines(ctx, id); err != nil {
			return err
		}
	}
	meta := readMeta(id, path)
	for src.at.Stamp == "" && ctx.Err() == nil {
		batch, err := src.next(cursor)
		if err != nil {
			return err
		}
		batch.Meta, batch.Parent = meta, timeline.ItemID(gjson.Get(meta, "toolUseId").Str)
		if err := store(batch); err != nil {
			return err
		}
		cursor = batch.Next
	}
	return ctx.Err()
}

var newline = []byte("\n")

// source is a file on its way into the archive.
type source struct {
	file     io.ReaderAt
	sidecars history.Sidecars
	size     int64
	stamp    string
	// at gets its stamp once the end is reached.
	at history.File

	// archived holds the lines to pass over, when a file is read again from its start.
	archived lineSet
	// unended means that the archive's last line has no line break.
	unended bool
}

func (s *source) next(cursor history.Cursor) (*history.Batch, error) {
	lines, last, err := readLines(s.file, s.at.Consumed, s.size)
	if err != nil {
		return nil, err
	}
	if len(lines) > 0 {
		s.at.Consumed += int64(len(lines))
		s.at.Seam = bytes.Clone(lines[max(0, len(lines)-seamBytes):])
	}
	if last {
		s.at.Stamp = s.stamp
	}
	if s.archived == nil {
		return history.NewBatch(cursor, lines, s.at, s.sidecars)
	}
	if lines = s.archived.without(lines); s.unended && len(lines) > 0 {
		lines, s.unended = slices.Concat(newline, lines), false
	}
	if !last { // a comparison that is interrupted starts again
		return history.NewBatch(cursor, lines, history.File{Path: s.at.Path}, s.sidecars)
	}
	return history.NewBatch(cursor, lines, s.at, s.sidecars)
}

// sidecar reads a file that a transcript points to. The path stands in a
// tool's own text, so it is believed only inside the engine's folders of results.
func (im *Importer) sidecar(path string) []byte {
	within, err := filepath.Rel(im.projects(), path)
	if err != nil || filepath.Base(filepath.Dir(within)) != resultsDir {
		return nil
	}
	root, err := os.OpenRoot(im.projects())
	if err != nil {
		return nil
	}
	defer root.Close()
	if info, err := root.Stat(within); err != nil || !info.Mode().IsRegular() || info.Size() > maxSidecarBytes {
		return nil
	}
	data, _ := root.ReadFile(within) // the transcript has a preview
	return data
}

func readMeta(id history.TranscriptID, path string) string {
	if id.Agent == "" {
		return ""
	}
	meta, _ := os.ReadFile(metaPath(path)) // older engines write none
	return string(meta)
}

// continues reports whether the file still holds what was last read from it.
func continues(f io.ReaderAt, at history.File) bool {
	seam := make([]byte, len(at.Seam))
	_, err := f.ReadAt(seam, at.Consumed-int64(len(seam)))
	return at.Consumed > 0 && err == nil && bytes.Equal(seam, at.Seam)
}

// readLines returns about batchBytes of whole lines. It leaves a half-written last line for later.
func readLines(f io.ReaderAt, from, size int64) (lines []byte, last bool, err error) {
	for want := int64(batchBytes); ; {
		data := make([]byte, max(0, min(want, size-from)))
		n, err := f.ReadAt(data, from)
		if err != nil && !errors.Is(err, io.EOF) {
			return nil, false, err
		}
		last, data = n < len(data) || from+int64(n) >= size, data[:n]
		end := bytes.LastIndexByte(data, '\n') + 1
		if rest := jsontext.Value(data[end:]); last && rest.Kind() == '{' && rest.IsValid() {
			end = n // complete, but saved without its line break
		}
		if last {
			return data[:end], true, nil
		}
		if end > 0 {
			return timeline.UpToPause(data[:end]), false, nil
		}
		if want, err = measureLine(io.NewSectionReader(f, from, size-from), data); err != nil {
			return nil, false, err
		}
	}
}

// measureLine returns how much to read to have the first line whole. It holds
// no more than buffer, so a line that is too long costs no memory.
func measureLine(r io.Reader, buffer []byte) (length int64, err error) {
	for length < maxLineBytes {
		n, err := r.Read(buffer)
		length += int64(n)
		if errors.Is(err, io.EOF) || bytes.Contains(buffer[:n], newline) {
			return length + 1, nil // one more, to meet the end of a file that has shrunk
		} else if err != nil {
			return 0, err
		}
	}
	return 0, ErrLineTooLong
}

// lineSet counts lines by their hash.
type lineSet map[[sha256.Size]byte]int

func hashLine(line []byte) [sha256.Size]byte { return sha256.Sum256(bytes.TrimSpace(line)) }

func (im *Importer) archivedLines(ctx context.Context, id history.TranscriptID) (lineSet, error) {
	r, w := io.Pipe()
	defer r.Close()
	go func() { w.CloseWithError(im.store.WriteTranscript(ctx, id, w)) }()
	set := lineSet{}
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	for lines.Scan() {
		set[hashLine(lines.Bytes())]++
	}
	return set, lines.Err()
}

// without returns the lines that are not in the set, and takes the others out of it.
func (set lineSet) without(lines []byte) []byte {
	var rest []byte
	for line := range bytes.Lines(lines) {
		if hash := hashLine(line); set[hash] > 0 {
			set[hash]--
		} else {
			rest = append(rest, line...)
		}
	}
	return rest
}
