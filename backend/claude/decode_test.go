package claude

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/tidwall/gjson"
)

// The lines are trimmed from CLI 2.1.358, but for the kinds that it cannot be
// made to send, which follow the SDK's types.
var frameCases = map[string]struct {
	line string
	want Frame
}{
	"text delta": {
		`{"type":"stream_event","parent_tool_use_id":null,"event":{"type":"content_block_delta","delta":{"type":"text_delta","text":"Hi"}}}`,
		BlockDelta{"Hi"},
	},
	"tool input delta": {
		`{"type":"stream_event","event":{"type":"content_block_delta","delta":{"type":"input_json_delta","partial_json":"{"}}}`, nil,
	},
	"tool call": {
		`{"type":"assistant","uuid":"u","parent_tool_use_id":"A","message":{"content":[{"type":"tool_use","id":"T"}],
		"usage":{"input_tokens":1,"cache_read_input_tokens":20,"cache_creation_input_tokens":null,"output_tokens":500}}}`,
		Assistant{UUID: "u", Parent: "A", Block: "tool_use", ToolUseID: "T", ContextTokens: 21},
	},
	"content as a string": {`{"type":"user","uuid":"u","message":{"content":"hello"}}`, User{UUID: "u"}},
	"parallel results": {
		`{"type":"user","parent_tool_use_id":"P","message":{"content":[{"type":"tool_result","tool_use_id":"A"},{"type":"tool_result","tool_use_id":"B"}]}}`,
		User{Parent: "P", Results: []string{"A", "B"}},
	},
	"joined message written": {
		`{"type":"transcript_mirror","filePath":"/s.jsonl","entries":[{"type":"mode"},{"uuid":"a","attachment":{"source_uuid":"m"}}]}`,
		Written{Path: "/s.jsonl", UUIDs: []string{"a", "m"}},
	},
	"subagent retry": {
		`{"type":"tool_progress","tool_use_id":"shared","parent_tool_use_id":"A",
		"subagent_retry":{"attempt":12,"max_retries":10,"retry_delay_ms":533.7,"error_status":null,"error_category":"overloaded"}}`,
		Retry{Parent: "A", Attempt: 12, MaxRetries: 10, DelayMs: 533, Category: "overloaded"},
	},
	"heartbeat":      {`{"type":"tool_progress","parent_tool_use_id":"A","heartbeat":true}`, nil},
	"plain progress": {`{"type":"tool_progress","parent_tool_use_id":"A"}`, Progress{"A"}},
	"main retry": {
		`{"type":"system","subtype":"api_retry","attempt":1,"max_retries":10,"retry_delay_ms":573,"error":"rate_limit"}`,
		Retry{Attempt: 1, MaxRetries: 10, DelayMs: 573, Category: "rate_limit"},
	},
	"task patch": {
		`{"type":"system","subtype":"task_updated","task_id":"t","patch":{"status":"killed","is_backgrounded":true}}`,
		Task{ID: "t", Status: "killed", Background: new(true)},
	},
	"refusal": {
		`{"type":"system","subtype":"model_refusal_fallback","fallback_model":"m","content":"No.","retracted_message_uuids":["a"]}`,
		Refusal{To: "m", Text: "No.", Retracted: []string{"a"}},
	},
	"lone surrogate":  {`{"type":"prompt_suggestion","suggestion":"a\ud83d"}`, Suggestion{"a\ufffd"}},
	"unknown field":   {`{"type":"conversation_reset","shiny":{"new":true}}`, Reset{}},
	"unknown type":    {`{"type":"hologram"}`, nil},
	"unknown subtype": {`{"type":"system","subtype":"hologram"}`, nil},
	"not JSON":        {`Warning: something`, nil},
}

func TestDecodeFrame(t *testing.T) {
	for name, c := range frameCases {
		t.Run(name, func(t *testing.T) {
			got, err := decodeFrame(gjson.Get(c.line, "type").Str, []byte(c.line))
			if diff := cmp.Diff(c.want, got); diff != "" || err != nil {
				t.Errorf("error %v, frame (-want +got):\n%s", err, diff)
			}
		})
	}
}

func FuzzDecodeFrame(f *testing.F) {
	for _, c := range frameCases {
		f.Add([]byte(c.line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		kind := gjson.GetBytes(line, "type").Str
		if frame, _ := decodeFrame(kind, line); frame != nil && kind != "system" && decoders[kind] == nil {
			t.Errorf("unknown type %q gave %#v", kind, frame)
		}
	})
}
