package chat

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"deskhand/backend/claude"
	"deskhand/backend/timeline"
)

// maxNoticeBytes bounds the output of a hook that is kept with a chat.
const maxNoticeBytes = 4000

type values = map[string]string

// remark turns the frames that are only there to be read into notes. None of them is in the transcript.
func (c *Chat) remark(frame claude.Frame) {
	say := func(code timeline.NoticeCode, text string, v values) {
		c.notice("", timeline.Notice{Code: code, Text: text, Values: v})
	}
	switch frame := frame.(type) {
	case claude.Hook:
		c.ongoingNotice(frame.ID, timeline.Notice{
			Code: timeline.NoticeHook, Text: strings.ToValidUTF8(frame.Output[max(0, len(frame.Output)-maxNoticeBytes):], ""),
			Values: values{"name": frame.Name, "outcome": cmp.Or(frame.Outcome, "running")},
		})
	case claude.AuthStatus:
		c.ongoingNotice(string(c.anchor)+":signIn", signInNotice(frame))
	case claude.RateLimit:
		c.rateLimit(frame)
	case claude.Fallback:
		say(timeline.NoticeFallback, "", values{"from": frame.From, "to": frame.To, "trigger": frame.Trigger})
	case claude.Refusal:
		c.retract(frame.Retracted)
		say(timeline.NoticeRefusal, frame.Text, values{"to": frame.To})
	case claude.ToolSummary:
		var last timeline.ItemID
		if n := len(frame.ToolUseIDs); n > 0 {
			last = timeline.ItemID(frame.ToolUseIDs[n-1])
		}
		c.notice(last, timeline.Notice{Code: timeline.NoticeToolSummary, Text: frame.Text})
	case claude.Denied:
		c.notice(timeline.ItemID(frame.ToolUseID), timeline.Notice{Code: timeline.NoticeDenied, Values: values{"tool": frame.Tool}})
	case claude.FilesPersisted:
		say(timeline.NoticeFilesPersisted, "", values{"saved": strconv.Itoa(len(frame.Saved)), "failed": strconv.Itoa(len(frame.Failed))})
	case claude.MemoryRecall:
		say(timeline.NoticeMemory, "", values{"count": strconv.Itoa(len(frame.Memories))})
	case claude.Remark:
		say(timeline.NoticeInfo, frame.Text, values{"level": frame.Level})
	case claude.CommandOutput:
		say(timeline.NoticeCommandOutput, frame.Text, nil)
	case claude.WritesLost:
		// Not stored: the disk is full.
		c.state.Notices = append(c.state.Notices, timeline.Note{
			ID: string(newItemID()), Kind: timeline.NoteNotice, AtMs: nowMs(), Notice: &timeline.Notice{Code: timeline.NoticeWritesLost},
		})
	}
}

func signInNotice(frame claude.AuthStatus) timeline.Notice {
	state := "done"
	if frame.Error != "" {
		state = "failed"
	} else if frame.Working {
		state = "working"
	}
	return timeline.Notice{Code: timeline.NoticeSignIn, Text: cmp.Or(frame.Error, strings.Join(frame.Output, "\n")), Values: values{"state": state}}
}

func (c *Chat) rateLimit(frame claude.RateLimit) {
	info := frame.Info
	c.m.deps.Publish(LimitReported{Kind: info.Kind, Status: info.Status, Utilization: info.Utilization, ResetsAtMs: info.ResetsAtSeconds * 1000})
	if info.Status == "allowed" {
		return
	}
	v := values{"status": info.Status, "errorCode": info.ErrorCode}
	if info.ResetsAtSeconds > 0 {
		v["resetsAtMs"] = strconv.FormatInt(info.ResetsAtSeconds*1000, 10)
	}
	if info.Utilization != nil {
		v["utilization"] = strconv.FormatFloat(*info.Utilization, 'f', -1, 64)
	}
	c.ongoingNotice(string(c.anchor)+":rateLimit", timeline.Notice{Code: timeline.NoticeRateLimit, Values: v})
}

// retract marks blocks that the engine has taken back.
func (c *Chat) retract(uuids []string) {
	for _, uuid := range uuids {
		id := timeline.ItemID(uuid)
		c.streams.drop(func(s *stream) bool { return s.Item == id })
		c.unwritten.lines = slices.DeleteFunc(c.unwritten.lines, func(line timeline.Reported) bool { return line.UUID == uuid })
		c.addNote(timeline.Note{ID: uuid + ":retracted", Anchor: id, Kind: timeline.NoteNotice, Notice: &timeline.Notice{Code: timeline.NoticeRetracted}})
	}
}

// notice adds a notice after an item, or after the latest if anchor is "".
func (c *Chat) notice(anchor timeline.ItemID, notice timeline.Notice) {
	c.addNote(timeline.Note{ID: string(newItemID()), Anchor: anchor, Kind: timeline.NoteNotice, Notice: &notice})
}

// ongoingNotice adds a notice, or replaces the one with the same id.
func (c *Chat) ongoingNotice(id string, notice timeline.Notice) {
	c.addNote(timeline.Note{ID: id, Kind: timeline.NoteNotice, Notice: &notice})
}
