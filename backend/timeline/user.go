package timeline

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"
)

func (r *Reader) readUser(e *Entry, rec record) {
	content := rec["message"].Get("content")
	if rec["isCompactSummary"].Bool() {
		summary := textOf(content)
		boundary := Item{ID: ItemID(cmp.Or(e.Follows, e.UUID)), Kind: KindNotice, AtMs: e.AtMs, Notice: &Notice{Code: NoticeCompacted}}
		e.Updates = append(e.Updates, Update{Blank: boundary, Apply: func(item *Item) {
			if item.Notice != nil {
				item.Notice.Text = summary
			}
		}})
		return
	}
	var own, results []gjson.Result
	for _, block := range blocksOf(content) {
		if blockType(block) == "tool_result" {
			results = append(results, block)
		} else {
			own = append(own, block)
		}
	}
	// A line has one detailed account, which cannot be that of several results.
	var detailed record
	if len(results) == 1 {
		detailed = rec
	}
	for _, block := range results {
		e.Updates = append(e.Updates, r.readResult(e, block, detailed))
	}
	if !rec["isMeta"].Bool() {
		e.said(ItemID(e.UUID), userText(own), mediaOf(own))
	}
}

// readQueued reads a message that joined a running turn.
func readQueued(e *Entry, rec record) {
	queued := rec["attachment"]
	if queued.Get("isMeta").Bool() {
		return
	}
	blocks := blocksOf(queued.Get("prompt"))
	e.said(ItemID(cmp.Or(queued.Get("source_uuid").Str, e.UUID)), userText(blocks), mediaOf(blocks))
	if len(e.Items) > 0 && e.Items[0].Notice != nil && e.Items[0].Notice.Code == NoticeTaskEnded {
		e.Items[0].Notice.Values["joined"] = "true"
	}
}

// said adds the item for text in the user's role. The engine also speaks in
// that role, and marks what it says with tags.
func (e *Entry) said(id ItemID, text string, media []Media) {
	notice := func(code NoticeCode, text string, values map[string]string) {
		e.add(Item{ID: id, Kind: KindNotice, Notice: &Notice{Code: code, Text: text, Values: values}})
	}
	prompt := func(text string, rank TitleRank) {
		text = plainMentions(text)
		e.add(Item{ID: id, Kind: KindPrompt, Text: text, Media: media})
		if text == "" {
			text = media[0].Name
		}
		e.Title = NewTitle(text, rank)
	}
	switch leadingTag(text) {
	case "command-name", "command-message":
		name := "/" + strings.TrimPrefix(tagged(text, "command-name"), "/")
		switch command := strings.TrimSpace(name + " " + tagged(text, "command-args")); {
		case name == "/clear":
			notice(NoticeCleared, "", nil)
		case command != "/compact": // it is written after the notice of what it did
			prompt(PlainCommand(command), TitleCommand)
		}
	case "bash-input":
		prompt("! "+tagged(text, "bash-input"), TitleCommand)
	case "local-command-stdout", "local-command-stderr", "bash-stdout", "bash-stderr":
		output := joinLines(tagged(text, "local-command-stdout"), tagged(text, "local-command-stderr"),
			tagged(text, "bash-stdout"), tagged(text, "bash-stderr"))
		if output != "" && output != "(no content)" && output != "Compacted" {
			notice(NoticeCommandOutput, output, nil)
		}
	case "task-notification":
		summary := tagged(text, "summary")
		if strings.HasPrefix(summary, "MCP task") { // its result stands nowhere else
			summary = cmp.Or(tagged(text, "result"), summary)
		}
		notice(NoticeTaskEnded, summary, map[string]string{"status": tagged(text, "status")})
	default:
		switch {
		case text == "[Request interrupted by user]" || text == "[Request interrupted by user for tool use]":
			notice(NoticeInterrupted, "", nil)
		case text != "" || len(media) > 0:
			prompt(text, TitlePrompt)
		}
	}
}

// userText leaves out the context that the engine or an editor puts before a message.
func userText(blocks []gjson.Result) string {
	var parts []string
	for _, block := range blocks {
		text := withoutContext(blockText(block))
		if _, attached := attachedPath(text); !attached && strings.TrimSpace(text) != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n\n")
}

func withoutContext(text string) string {
	for {
		tag := leadingTag(text)
		if tag != "system-reminder" && tag != "local-command-caveat" && !strings.HasPrefix(tag, "ide_") {
			return text
		}
		_, rest, closed := strings.Cut(text, "</"+tag+">")
		if !closed {
			return text
		}
		text = strings.TrimLeft(rest, "\n")
	}
}

func leadingTag(text string) string {
	rest, opens := strings.CutPrefix(text, "<")
	tag, _, closes := strings.Cut(head(rest, 32), ">")
	if !opens || !closes {
		return ""
	}
	return tag
}

// tagged returns what stands between <tag> and </tag>.
func tagged(text, tag string) string {
	_, rest, _ := strings.Cut(text, "<"+tag+">")
	inner, _, _ := strings.Cut(rest, "</"+tag+">")
	return strings.TrimSpace(inner)
}

// blocksOf returns a message's content, which is a list of blocks or a bare string.
func blocksOf(content gjson.Result) []gjson.Result {
	return content.Array()
}

func blockType(block gjson.Result) string {
	if block.Type == gjson.String {
		return "text"
	}
	return block.Get("type").Str
}

func blockText(block gjson.Result) string {
	if block.IsObject() {
		return block.Get("text").Str
	}
	return block.Str
}

func textOf(content gjson.Result) string {
	var parts []string
	for _, block := range blocksOf(content) {
		parts = append(parts, blockText(block))
	}
	return joinLines(parts...)
}

func joinLines(parts ...string) string {
	kept := make([]string, 0, len(parts))
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n")
}
