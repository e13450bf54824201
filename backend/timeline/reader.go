// Package timeline translates the engine's transcripts into items. It is pure,
// and the only package that knows what a transcript's records mean.
package timeline

import (
	"bytes"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Entry is what one line of a transcript means. A damaged or unfamiliar line means nothing.
type Entry struct {
	// UUID is set on every line that is part of the conversation, shown or not.
	UUID string
	// Follows is the UUID of the line that this one continues.
	Follows string
	Session string
	Folder  string
	AtMs    int64
	// Thread is the tool call whose subagent wrote the line. Only engines
	// before 2.0 put such lines in the main transcript.
	Thread  ItemID
	Items   []Item
	Updates []Update
	Title   Title
}

// Update completes an item from an earlier line.
type Update struct {
	// Blank has the item's ID, and stands in for it if its line was lost.
	Blank Item
	Apply func(*Item)
	// Agent is the subagent that the item, a tool call, turned out to run.
	Agent string
	// SavedOutput is the file in which the engine put an output that was too
	// long for the transcript, and SavedMedia are those in which it put sounds.
	SavedOutput string
	SavedMedia  []string
}

// TitleRank orders the sources of a chat's title; the highest wins.
type TitleRank int

// The sources of a title. The values are stored.
const (
	TitleNone TitleRank = iota
	TitleCommand
	TitlePrompt
	TitleSummary
	TitleGenerated
	TitleChosen
)

// Title is a name that a line offers for its chat.
type Title struct {
	Text string
	Rank TitleRank
	// Leaf is set on a summary, which names the chat that holds the line with
	// this UUID. That is usually another transcript.
	Leaf string
}

// Beats reports whether t replaces a title of the given rank. The first of a
// chat's prompts names it; of other titles, the last.
func (t Title) Beats(rank TitleRank) bool {
	return t.Text != "" && (t.Rank > rank || t.Rank == rank && rank > TitlePrompt)
}

// Reader translates the lines of one transcript, in order. Saved as JSON, it
// goes on where it left off. The zero value reads a main transcript.
type Reader struct {
	// Subagent says that the transcript is a subagent's own.
	Subagent bool `json:"subagent,omitzero"`
	// Tasks is the to-do list that the task tools change a step at a time.
	Tasks []task `json:"tasks,omitzero"`
	// Briefs holds the prompts of unfinished subagent calls.
	Briefs map[ItemID]string `json:"briefs,omitzero"`
	// Tips holds the last line of each subagent that writes to the main transcript.
	Tips map[ItemID]string `json:"tips,omitzero"`
}

// record is a line's top-level fields.
type record map[string]gjson.Result

// Read translates a line. The entry's strings may share the line's memory.
func (r *Reader) Read(line string) Entry {
	rec := parse(line)
	if rec["subtype"].Str == bridgeSubtype {
		return Entry{}
	}
	e := Entry{
		UUID: rec["uuid"].Str, Follows: rec["parentUuid"].Str,
		Session: rec["sessionId"].Str, Folder: rec["cwd"].Str,
	}
	if at, err := time.Parse(time.RFC3339, rec["timestamp"].Str); err == nil {
		e.AtMs = at.UnixMilli()
	}
	read := r.translator(rec)
	if read != nil && !isWhole(line) {
		return Entry{}
	}
	inline := rec["isSidechain"].Bool() && !r.Subagent
	if inline {
		if e.Thread = r.thread(e, rec); e.Thread == "" {
			return Entry{}
		}
	}
	if read != nil {
		read(&e, rec)
	}
	if inline {
		e.Title = Title{}
	}
	return e
}

func (r *Reader) translator(rec record) func(*Entry, record) {
	kind := rec["type"].Str
	switch {
	case kind == "custom-title" || kind == "ai-title" || kind == "summary":
		return readTitle
	case rec["uuid"].Str == "":
		return nil
	case kind == "user":
		return r.readUser
	case kind == "assistant":
		return r.readAssistant
	case kind == "system":
		return readSystem
	case kind == "attachment" && rec["attachment"].Get("type").Str == "queued_command":
		return readQueued
	default:
		return nil
	}
}

func parse(line string) record {
	rec := record{}
	if object := gjson.Parse(strings.TrimPrefix(line, "\ufeff")); object.IsObject() {
		object.ForEach(func(key, value gjson.Result) bool {
			switch key.Str {
			case "type", "subtype", "uuid", "parentUuid", "sessionId", "cwd", "timestamp", "isSidechain",
				"message", "toolUseResult", "mcpMeta", "attachment", "content", "level", "toolUseID", "compactMetadata", "error",
				"isMeta", "isCompactSummary", "isApiErrorMessage", "isAbortedMidStream", "modelRestriction",
				"customTitle", "aiTitle", "summary", "leafUuid":
				rec[key.Str] = value
			}
			return true
		})
	}
	return rec
}

// isWhole tells a record from a damaged line, which gjson would read in part.
func isWhole(line string) bool {
	return jsontext.Value(strings.TrimPrefix(line, "\ufeff")).
		IsValid(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
}

// thread finds the call that an inline subagent's line belongs to: its first
// line repeats the call's prompt, and each later one follows the one before.
func (r *Reader) thread(e Entry, rec record) ItemID {
	for call, tip := range r.Tips {
		if tip == e.Follows {
			r.Tips[call] = e.UUID
			return call
		}
	}
	brief := textOf(rec["message"].Get("content"))
	var first ItemID
	for call, prompt := range r.Briefs {
		if _, started := r.Tips[call]; !started && prompt == brief && (first == "" || call < first) {
			first = call
		}
	}
	if first != "" {
		if r.Tips == nil {
			r.Tips = map[ItemID]string{}
		}
		r.Tips[first] = e.UUID
	}
	return first
}

func readTitle(e *Entry, rec record) {
	switch rec["type"].Str {
	case "custom-title":
		e.Title = NewTitle(rec["customTitle"].Str, TitleChosen)
	case "ai-title":
		e.Title = NewTitle(rec["aiTitle"].Str, TitleGenerated)
	default:
		e.Title = NewTitle(rec["summary"].Str, TitleSummary)
		e.Title.Leaf = rec["leafUuid"].Str
	}
}

const maxTitleBytes = 200

// NewTitle makes one short line of text.
func NewTitle(text string, rank TitleRank) Title {
	line := strings.Join(strings.Fields(head(text, 4*maxTitleBytes)), " ")
	return Title{Text: strings.Clone(strings.ToValidUTF8(head(line, maxTitleBytes), "")), Rank: rank}
}

func readSystem(e *Entry, rec record) {
	text := rec["content"].Str
	switch rec["subtype"].Str {
	case "compact_boundary":
		meta := rec["compactMetadata"]
		e.notice(NoticeCompacted, "", map[string]string{
			"trigger": meta.Get("trigger").Str, "before": meta.Get("preTokens").Raw, "after": meta.Get("postTokens").Raw,
		})
	case "local_command":
		e.said(ItemID(e.UUID), text, nil)
	case "api_error", "model_fallback", "model_refusal_fallback", "model_refusal_no_fallback":
		// A live chat shows these in its own words, and they change nothing that is said later.
	default:
		hookChatter := rec["toolUseID"].Exists() && rec["level"].Str == "info"
		if swap := rec["modelRestriction"]; swap.Get("requestedModel").Str != "" && swap.Get("effectiveModel").Str != "" {
			e.notice(NoticeFallback, "", map[string]string{"from": swap.Get("requestedModel").Str, "to": swap.Get("effectiveModel").Str})
		} else if text != "" && !hookChatter && !rec["isMeta"].Bool() {
			e.notice(NoticeInfo, text, map[string]string{"level": rec["level"].Str})
		}
	}
}

func (e *Entry) notice(code NoticeCode, text string, values map[string]string) {
	e.add(Item{ID: ItemID(e.UUID), Kind: KindNotice, Notice: &Notice{Code: code, Text: text, Values: values}})
}

func (e *Entry) add(item Item) {
	item.AtMs = e.AtMs
	e.Items = append(e.Items, item)
}

// Listable reports whether the line makes its session worth listing as a chat.
// The /clear that opens a session does not.
func (e *Entry) Listable() bool {
	return len(e.Items) > 0 && (e.Items[0].Notice == nil || e.Items[0].Notice.Code != NoticeCleared)
}

// UpToPause shortens a run of whole lines so that it is unlikely to end between
// a tool call and its result, which would have the call stored twice.
func UpToPause(lines []byte) []byte {
	half := len(lines) / 2
	at := bytes.LastIndex(lines[half:], []byte(`"type":"tool_result"`))
	if at < 0 {
		return lines
	}
	at += half
	return lines[:at+bytes.IndexByte(lines[at:], '\n')+1]
}
