package importer

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"

	"deskhand/backend/timeline"
)

var newline = []byte("\n")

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

func scanLines(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(nil, maxLineBytes)
	return lines
}

// piped reads what write writes. Closing it early makes write fail.
func piped(write func(io.Writer) error) io.ReadCloser {
	r, w := io.Pipe()
	go func() { w.CloseWithError(write(w)) }()
	return r
}
