package history

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"deskhand/backend/timeline"
)

// Labels are the words of an exported chat, in the user's language.
type Labels struct {
	User      string `json:"user"`
	Assistant string `json:"assistant"`
	Thinking  string `json:"thinking"`
	// Notices names notices by their code.
	Notices map[string]string `json:"notices"`
}

// WriteMarkdown writes a whole chat, subagents included, as Markdown.
func (s *Store) WriteMarkdown(ctx context.Context, id ChatID, labels Labels, w io.Writer) error {
	return s.read(ctx, func(t *tx) {
		chat := t.chat(id)
		doc := document{tx: t, view: t.view(id), labels: labels, out: bufio.NewWriter(w)}
		doc.block("# " + plain(chat.Title))
		doc.block(plain(chat.Folder))
		doc.thread("")
		t.ok(doc.out.Flush())
	})
}

type document struct {
	*tx
	view   view
	labels Labels
	out    *bufio.Writer
	// calls lists the subagents being written, outermost first; each adds a level of quotation.
	calls []timeline.ItemID
}

func (d *document) thread(parent timeline.ItemID) {
	speaker := ""
	for _, p := range d.view.parts {
		if p.parent != parent {
			continue
		}
		for seq := range p.length {
			item := d.itemAt(place{p, seq}, wholeItems)
			now := d.labels.Assistant
			if item.Kind == timeline.KindPrompt {
				now = d.labels.User
			}
			if parent == "" && item.Kind != timeline.KindNotice && now != speaker {
				speaker = now
				d.block("## " + speaker)
			}
			d.item(item)
		}
	}
}

func (d *document) item(item timeline.Item) {
	switch {
	case item.Tool != nil:
		d.block("**" + plain(cmp.Or(item.Tool.Description, item.Tool.Name, "…")) + "**")
		d.block(fenced("json", item.Tool.Input))
		if !slices.Contains(d.calls, item.ID) {
			d.calls = append(d.calls, item.ID)
			d.thread(item.ID)
			d.calls = d.calls[:len(d.calls)-1]
		}
		d.block(fenced("", item.Tool.Output))
	case item.Notice != nil:
		if label := d.labels.Notices[string(item.Notice.Code)]; label != "" {
			d.block("*" + label + "*")
		}
		d.block(fenced("", item.Notice.Text))
	case item.Kind == timeline.KindThinking && item.Text != "":
		d.block(quoted("*"+d.labels.Thinking+"*\n\n"+item.Text, 1))
	case item.Kind == timeline.KindPrompt:
		// In a quotation, a code fence that the user left open ends with the message.
		d.block(quoted(item.Text, 1))
	default:
		d.block(item.Text)
	}
	for _, media := range item.Media {
		d.block("- " + plain(cmp.Or(media.Name, media.MediaType)))
	}
}

func (d *document) block(text string) {
	if text != "" {
		_, err := fmt.Fprintf(d.out, "%s\n%s\n", quoted(text, len(d.calls)), strings.Repeat(">", len(d.calls)))
		d.ok(err)
	}
}

func quoted(text string, depth int) string {
	if text == "" || depth == 0 {
		return text
	}
	marks := strings.Repeat(">", depth) + " "
	return marks + strings.ReplaceAll(text, "\n", "\n"+marks)
}

var (
	backticks = regexp.MustCompile("`{3,}")
	markup    = regexp.MustCompile("[\\\\`*_\\[\\]<>&#!|~]")
)

// fenced returns a code block that nothing in text can close.
func fenced(language, text string) string {
	if text == "" {
		return ""
	}
	length := 3
	for _, run := range backticks.FindAllString(text, -1) {
		length = max(length, len(run)+1)
	}
	fence := strings.Repeat("`", length)
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// plain returns one line of Markdown that shows text as it is.
func plain(text string) string {
	return markup.ReplaceAllString(strings.TrimSpace(oneLine(text)), `\$0`)
}
