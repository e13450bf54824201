package history

import (
	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/zstd"

	"deskhand/backend/database"
	"deskhand/backend/timeline"
)

// Neither can fail with these options.
var (
	compressor, _   = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(3))
	decompressor, _ = zstd.NewReader(nil, zstd.WithDecoderConcurrency(2))
)

// An item's JSON is compressed from the first size on, and stored apart from
// its clipped form from the second.
const (
	compressFromBytes = 1 << 10
	apartFromBytes    = 64 << 10
)

func (d *draft) encode() (err error) {
	d.words, d.whole = indexed(d.item.Words()), nil
	var size int
	if d.body, size, err = encodeItem(d.item); err != nil || size < apartFromBytes {
		return err
	}
	if clipped := d.item.Clipped(); clipped.Truncated {
		d.whole = d.body
		d.body, _, err = encodeItem(clipped)
	}
	return err
}

func encodeItem(item timeline.Item) (body []byte, size int, err error) {
	body, err = json.Marshal(item, lenient)
	if size = len(body); size >= compressFromBytes {
		body = compressor.EncodeAll(body, nil)
	}
	return body, size, err
}

func (t *tx) decodeItem(body []byte) (item timeline.Item) {
	if len(body) > 0 && body[0] != '{' {
		body = t.decompress(body)
	}
	if err := json.Unmarshal(body, &item); err != nil {
		t.ok(database.ErrDamaged.Wrap(err))
	}
	return item
}

func (t *tx) decompress(data []byte) []byte {
	lines, err := decompressor.DecodeAll(data, nil)
	if err != nil {
		t.ok(database.ErrDamaged.Wrap(err))
	}
	return lines
}
