package timeline

// NoticeCode says what a notice is about.
type NoticeCode string

// Notices found in transcripts. Values are named beside each.
const (
	NoticeInterrupted   NoticeCode = "interrupted"
	NoticeCompacted     NoticeCode = "compacted" // trigger, before, after; Text is the summary
	NoticeCleared       NoticeCode = "cleared"
	NoticeBranched      NoticeCode = "branched" // a terminal went back to an earlier message and went on from there
	NoticeCommandOutput NoticeCode = "commandOutput"
	NoticeTaskEnded     NoticeCode = "taskEnded" // status; joined, unless the task's end started a turn
	NoticeAPIError      NoticeCode = "apiError"  // category, such as "rate_limit"
	NoticeInfo          NoticeCode = "info"      // level
	NoticeUnknown       NoticeCode = "unknown"   // type: an unfamiliar content block
)

// Notices that only a live engine reports; they are kept as notes.
const (
	NoticeFallback       NoticeCode = "fallback" // from, to, trigger
	NoticeRefusal        NoticeCode = "refusal"  // to, if another model took over
	NoticeRetracted      NoticeCode = "retracted"
	NoticeHook           NoticeCode = "hook" // name, outcome ("running" until it ends)
	NoticeToolSummary    NoticeCode = "toolSummary"
	NoticeRateLimit      NoticeCode = "rateLimit"      // status, resetsAtMs, utilization, errorCode
	NoticeSignIn         NoticeCode = "signIn"         // state: "working", "done" or "failed"
	NoticeFilesPersisted NoticeCode = "filesPersisted" // saved, failed
	NoticeWritesLost     NoticeCode = "writesLost"
	NoticeMemory         NoticeCode = "memory" // count
	NoticeDenied         NoticeCode = "denied" // tool: refused by the engine's own rules
	NoticeLimit          NoticeCode = "limit"  // which: "turns" or "budget"
	NoticeLinks          NoticeCode = "links"  // Links: files from a tool that ended in the background
)

// Notice is something that neither the user nor the model said.
type Notice struct {
	Code   NoticeCode        `json:"code"`
	Values map[string]string `json:"values,omitzero"`
	// Text is the engine's or a program's own wording.
	Text  string `json:"text,omitzero"`
	Links []Link `json:"links,omitzero"`
}
