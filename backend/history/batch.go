package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"

	"deskhand/backend/timeline"
)

// TranscriptID names a transcript: a session's main one, or one of its subagents'.
type TranscriptID struct {
	Session string
	Agent   string
}

// File says how much of a transcript's file has been read.
type File struct {
	Path     string
	Consumed int64
	// Seam is the last few bytes read. If they are no longer there, the file was rewritten.
	Seam []byte
	// Stamp describes the file as it was when it was last read to its end.
	Stamp string
}

// Cursor is the end of a transcript's archive, where the next lines go.
type Cursor struct {
	TranscriptID
	File File
	// Size is the number of bytes archived.
	Size int64
	// Deleted means that the user deleted the session, and it is not to be imported.
	Deleted bool

	reader string
}

// progress is where the translation of a transcript stands.
type progress struct {
	Reader timeline.Reader `json:"reader"`
	// Last is the uuid of the conversation's last line, and End is where that line ends.
	Last string `json:"last,omitzero"`
	End  int64  `json:"end,omitzero"`
}

// Batch is a run of a transcript's lines, translated and compressed, so that
// storing it holds the writer for as short a time as can be.
type Batch struct {
	// Next is the cursor once the batch is stored.
	Next Cursor
	// Meta is a subagent's .meta.json, and Parent the tool call that it names.
	Meta   string
	Parent timeline.ItemID

	from      Cursor
	chunk     []byte
	load      Sidecars
	sidecars  map[string][]byte
	drafts    []*draft
	late      []lateUpdate
	agents    map[string]timeline.ItemID
	summaries []timeline.Title
	title     timeline.Title
	folder    string
	// atMs is the time of the last item; it is 0 if there is nothing to list a chat for.
	atMs int64
}

// draft is an item on its way into the database.
type draft struct {
	item      timeline.Item
	thread    timeline.ItemID
	origin    string
	line, cut int64
	follows   string
	// strays marks a prompt that does not continue the line before it.
	strays bool

	body, whole []byte
	words       string
}

// lateUpdate completes an item of an earlier batch.
type lateUpdate struct {
	apply func(*timeline.Item)
	blank draft
}

// Sidecars returns a file that a transcript points to, or nil if it cannot be had.
type Sidecars func(path string) []byte

// NewBatch prepares the whole lines that follow a cursor. File describes their file once they are read.
func NewBatch(from Cursor, lines []byte, file File, load Sidecars) (*Batch, error) {
	b, err := translate(from, lines, load)
	if err != nil {
		return nil, err
	}
	b.Next.File = file
	for path, data := range b.sidecars {
		b.sidecars[path] = compressor.EncodeAll(data, nil)
	}
	if len(lines) > 0 {
		b.chunk = compressor.EncodeAll(lines, nil)
	}
	return b, nil
}

func translate(from Cursor, lines []byte, load Sidecars) (*Batch, error) {
	var at progress
	if err := json.Unmarshal([]byte(cmp.Or(from.reader, "{}")), &at); err != nil {
		return nil, fmt.Errorf("resume translation: %w", err)
	}
	at.Reader.Subagent = from.Agent != ""
	b := &Batch{from: from, Next: from, load: load, sidecars: map[string][]byte{}, agents: map[string]timeline.ItemID{}}
	open := map[timeline.ItemID]*draft{}
	for line := range strings.Lines(string(lines)) {
		e := at.Reader.Read(line)
		b.add(e, draft{thread: e.Thread, line: b.Next.Size, cut: at.End}, at.Last, open)
		b.Next.Size += int64(len(line))
		if e.UUID != "" {
			at.Last, at.End = e.UUID, b.Next.Size
		}
	}
	for _, d := range b.drafts {
		if err := d.encode(); err != nil {
			return nil, err
		}
	}
	reader, err := json.Marshal(at, lenient)
	b.Next.reader = string(reader)
	return b, err
}

func (b *Batch) add(e timeline.Entry, place draft, last string, open map[timeline.ItemID]*draft) {
	b.folder = cmp.Or(b.folder, e.Folder)
	if e.Title.Leaf != "" {
		b.summaries = append(b.summaries, e.Title)
	} else if e.Title.Beats(b.title.Rank) {
		b.title = e.Title
	}
	if e.Listable() {
		b.atMs = max(b.atMs, e.AtMs, 1)
	}
	for n, item := range e.Items {
		d := place
		d.item, d.origin = item, e.UUID
		if n > 0 {
			d.origin += ":" + strconv.Itoa(n)
		}
		if item.Kind == timeline.KindPrompt {
			d.follows = e.Follows
			d.strays = e.Title.Rank == timeline.TitlePrompt && last != "" && e.Follows != last
		}
		b.drafts, open[item.ID] = append(b.drafts, &d), &d
	}
	for _, u := range e.Updates {
		if u.Agent != "" && b.agents[u.Agent] == "" {
			b.agents[u.Agent] = u.Blank.ID
		}
		apply := b.withSidecars(u)
		if d := open[u.Blank.ID]; d != nil {
			apply(&d.item)
			d.line = place.line
			continue
		}
		blank := place
		blank.item, blank.origin = u.Blank, e.UUID+":"+string(u.Blank.ID)
		b.late = append(b.late, lateUpdate{apply, blank})
	}
}

// withSidecars takes an update's files into the batch, and gives its item the whole of its output.
func (b *Batch) withSidecars(u timeline.Update) func(*timeline.Item) {
	for _, path := range append(u.SavedMedia, u.SavedOutput) {
		if path == "" {
			continue
		}
		if data := b.load(path); len(data) > 0 {
			b.sidecars[path] = data
		}
	}
	output := string(b.sidecars[u.SavedOutput])
	return func(item *timeline.Item) {
		if u.Apply(item); item.Tool != nil && output != "" {
			item.Tool.Output = output
		}
	}
}

func (d *draft) pending() bool {
	return d.item.Tool != nil && d.item.Tool.Status == timeline.ToolPending
}
