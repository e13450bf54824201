package history

import (
	"slices"

	"deskhand/backend/timeline"
)

// itemKey is an item's row id. From its high bits down, it holds the transcript
// that had the item first, a count within that transcript, and the item's kind.
// So a search can group and filter the index's answers without reading a table.
type itemKey int64

const (
	kindBits  = 2
	countBits = 26
)

// keyedKinds are those that a search can be limited to. The rest share code 0.
var keyedKinds = []timeline.Kind{timeline.KindPrompt, timeline.KindAnswer, timeline.KindTool}

func kindCode(kind timeline.Kind) itemKey { return itemKey(slices.Index(keyedKinds, kind) + 1) }

// firstKey is below every key of a transcript, and above those of the one before.
func firstKey(transcript int64) itemKey { return itemKey(transcript << (countBits + kindBits)) }

func (k itemKey) next(kind timeline.Kind) itemKey { return (k>>kindBits+1)<<kindBits | kindCode(kind) }

func (k itemKey) transcript() int64 { return int64(k) >> (countBits + kindBits) }

func (k itemKey) is(kind timeline.Kind) bool { return k&(1<<kindBits-1) == kindCode(kind) }
