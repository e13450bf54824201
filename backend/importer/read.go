package importer

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"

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

func (im *Importer) archivedLines(ctx context.Context, id history.TranscriptID) (lineSet, error) {
	r := piped(func(w io.Writer) error { return im.store.WriteTranscript(ctx, id, w) })
	defer r.Close()
	set := lineSet{}
	lines := scanLines(r)
	for lines.Scan() {
		set[hashLine(lines.Bytes())]++
	}
	return set, lines.Err()
}
