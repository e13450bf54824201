package checkpoint

import (
	"bytes"
	"context"
	"crypto/sha256"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"iter"
	"sync"

	"github.com/klauspost/compress/s2"

	"deskhand/backend/database"
	"deskhand/backend/fault"
)

const (
	chunkBytes = 1 << 20
	batchBytes = 4 << 20 // per transaction; it bounds a capture's memory
)

var (
	// ErrGone reports content that was dropped to save space.
	ErrGone = fault.New("undo:gone")
	// ErrDamaged reports stored content that fails its checksum.
	ErrDamaged = fault.New("undo:damaged")
)

type hash = [sha256.Size]byte

func (c Content) hashes() iter.Seq[hash] {
	return func(yield func(hash) bool) {
		for ; len(c) >= sha256.Size; c = c[sha256.Size:] {
			if !yield(hash([]byte(c[:sha256.Size]))) {
				return
			}
		}
	}
}

var buffers = sync.Pool{New: func() any { return new([chunkBytes]byte) }}

// digest cuts r into chunks, shows each to keep, and names the whole.
// A failure of r is returned as a readError.
func digest(r io.Reader, keep func(hash, []byte) error) (Content, error) {
	buffer := buffers.Get().(*[chunkBytes]byte)
	defer buffers.Put(buffer)
	var content []byte
	for {
		n, err := io.ReadFull(r, buffer[:])
		if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
			return "", readError{err}
		}
		if n > 0 {
			sum := sha256.Sum256(buffer[:n])
			content = append(content, sum[:]...)
			if err := keep(sum, buffer[:n]); err != nil {
				return "", err
			}
		}
		if n < chunkBytes {
			return Content(content), nil
		}
	}
}

// readError sets one file's trouble apart from the store's.
type readError struct{ error }

// batch gathers compressed chunks and writes them a few megabytes at a time.
// Each goroutine has its own.
type batch struct {
	store  *Store
	added  func(bytes int)
	chunks []packedChunk
	arena  []byte
}

type packedChunk struct {
	hash hash
	data []byte
}

func (b *batch) add(ctx context.Context, r io.Reader) (Content, error) {
	return digest(r, func(sum hash, data []byte) error {
		// S2 gives up quickly on photos and archives, and stores them as they are.
		need := s2.MaxEncodedLen(len(data))
		if cap(b.arena)-len(b.arena) < need {
			if cap(b.arena) >= batchBytes {
				if err := b.flush(ctx); err != nil {
					return err
				}
			} else {
				b.arena = make([]byte, 0, min(batchBytes, 8*max(need, cap(b.arena))))
			}
		}
		packed := s2.Encode(b.arena[len(b.arena):cap(b.arena)], data)
		b.arena = b.arena[:len(b.arena)+len(packed)]
		b.chunks = append(b.chunks, packedChunk{sum, packed})
		b.added(len(data))
		return ctx.Err()
	})
}

func (b *batch) flush(ctx context.Context) error {
	if len(b.chunks) == 0 {
		return nil
	}
	err := b.store.write(ctx, lazily, func(tx *sql.Tx) error {
		// A context that can end would cost the driver a goroutine for each row.
		ctx := context.WithoutCancel(ctx)
		insert, err := tx.PrepareContext(ctx, `INSERT OR IGNORE INTO chunks (hash, data) VALUES (?, ?)`)
		if err != nil {
			return err
		}
		defer insert.Close()
		for i := range b.chunks {
			if _, err := insert.ExecContext(ctx, b.chunks[i].hash[:], b.chunks[i].data); err != nil {
				return err
			}
		}
		return nil
	})
	b.chunks, b.arena = b.chunks[:0], b.arena[:0]
	return err
}

// Copy writes stored content to w, checking each chunk against its name.
func (s *Store) Copy(ctx context.Context, w io.Writer, content Content) error {
	buffer := buffers.Get().(*[chunkBytes]byte)
	defer buffers.Put(buffer)
	for sum := range content.hashes() {
		var packed []byte
		err := s.readers.QueryRowContext(ctx, `SELECT data FROM chunks WHERE hash = ?`, sum[:]).Scan(&packed)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrGone
		} else if err != nil {
			return fmt.Errorf("read checkpoint: %w", s.readers.Explain(err))
		}
		data, ok := unpack(buffer, packed, sum[:])
		if !ok {
			return ErrDamaged.Wrap(s.readers.Explain(database.ErrDamaged))
		}
		if _, err := w.Write(data); err != nil {
			return err
		}
	}
	return nil
}

// unpack decodes a chunk into buffer, and reports whether it has the hash sum.
func unpack(buffer *[chunkBytes]byte, packed, sum []byte) ([]byte, bool) {
	if n, err := s2.DecodedLen(packed); err != nil || n > chunkBytes {
		return nil, false
	}
	data, err := s2.Decode(buffer[:], packed)
	actual := sha256.Sum256(data)
	return data, err == nil && bytes.Equal(actual[:], sum)
}

// Read returns stored content whole. Check the entry's size first.
func (s *Store) Read(ctx context.Context, content Content) ([]byte, error) {
	var data bytes.Buffer
	err := s.Copy(ctx, &data, content)
	return data.Bytes(), err
}

func (s *Store) listing(ctx context.Context, content Content) ([]Entry, error) {
	data, err := s.Read(ctx, content)
	if err != nil {
		return nil, err
	}
	return decodeListing(data)
}
