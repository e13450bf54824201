package timeline

import (
	"cmp"
	"strconv"
	"strings"
)

func (r *Reader) readAssistant(e *Entry, rec record) {
	message := rec["message"]
	content := message.Get("content")
	if rec["isApiErrorMessage"].Bool() {
		e.notice(NoticeAPIError, textOf(content), map[string]string{"category": cmp.Or(rec["error"].Str, "unknown")})
		return
	}
	synthetic := message.Get("model").Str == "<synthetic>"
	for n, block := range blocksOf(content) {
		id := ItemID(e.UUID)
		if n > 0 {
			id += ItemID(":" + strconv.Itoa(n))
		}
		switch kind := blockType(block); kind {
		case "text":
			text := blockText(block)
			// The engine adds this filler when it resumes a turn that was cut short.
			filler := text == "No response requested." && synthetic
			if strings.TrimSpace(text) != "" && !filler {
				e.add(Item{ID: id, Kind: KindAnswer, Text: text, Aborted: rec["isAbortedMidStream"].Bool()})
			}
		case "thinking", "redacted_thinking":
			e.add(Item{ID: id, Kind: KindThinking, Text: block.Get("thinking").Str})
		case "tool_use", "server_tool_use", "mcp_tool_use":
			id = cmp.Or(ItemID(block.Get("id").Str), id)
			e.add(Item{ID: id, Kind: KindTool, Tool: r.readCall(id, block.Get("name").Str, block.Get("input"))})
		default:
			if block.Get("tool_use_id").Str != "" {
				e.Updates = append(e.Updates, r.readResult(e, block, nil))
				continue
			}
			e.add(Item{ID: id, Kind: KindNotice, Notice: &Notice{Code: NoticeUnknown, Values: map[string]string{"type": kind}}})
		}
	}
}
