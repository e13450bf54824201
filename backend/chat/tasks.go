package chat

import (
	"cmp"
	"context"
	"slices"

	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/serial"
	"deskhand/backend/timeline"
)

// ErrNoEngine means that the engine that ran a task is gone.
var ErrNoEngine = fault.New("chat:noEngine")

const (
	// maxEndedTasks is how many tasks stay listed after their end.
	maxEndedTasks = 30
	// maxSummaryRunes keeps a subagent's whole report out of every state event.
	maxSummaryRunes = 300
)

// tasks follows an engine's commands, monitors and subagents.
type tasks struct {
	list []Task
	// background holds the ids in the engine's latest set of background tasks.
	background []string
}

func (t *tasks) find(id string) *Task {
	if i := slices.IndexFunc(t.list, func(task Task) bool { return task.ID == id }); i >= 0 {
		return &t.list[i]
	}
	return nil
}

// update merges news of a task, which can come before the news of its start.
func (t *tasks) update(news claude.Task) Task {
	task := t.find(news.ID)
	if task == nil {
		t.trim()
		t.list = append(t.list, Task{ID: news.ID, Kind: TaskOther, Status: TaskRunning, StartedAtMs: nowMs()})
		task = &t.list[len(t.list)-1]
	}
	switch news.Type {
	case "local_bash":
		task.Kind = TaskCommand
	case "local_agent", "remote_agent":
		task.Kind = TaskAgent
	}
	switch news.Status {
	case "pending", "running":
		task.Status, task.EndedAtMs = TaskRunning, 0
	case "completed":
		task.end(TaskCompleted)
	case "failed":
		task.end(TaskFailed)
	case "killed", "stopped":
		task.end(TaskStopped)
	}
	task.Item = cmp.Or(task.Item, timeline.ItemID(news.ToolUseID))
	// A resumed engine reports the last one's tasks with only a summary.
	task.Description = cmp.Or(shorten(news.Description), task.Description, shorten(news.Summary))
	task.AgentType = cmp.Or(news.AgentType, task.AgentType)
	task.Summary = cmp.Or(shorten(news.Summary), task.Summary)
	task.Error = cmp.Or(shorten(news.Error), task.Error)
	task.Tokens = cmp.Or(news.Usage.Tokens, task.Tokens)
	task.ToolUses = cmp.Or(news.Usage.ToolUses, task.ToolUses)
	task.Background = *cmp.Or(news.Background, &task.Background)
	task.Ambient = *cmp.Or(news.Ambient, &task.Ambient)
	return *task
}

func shorten(text string) string {
	if runes := []rune(text); len(runes) > maxSummaryRunes {
		return string(runes[:maxSummaryRunes]) + "…"
	}
	return text
}

func (task *Task) end(status TaskStatus) {
	task.Status, task.EndedAtMs = status, cmp.Or(task.EndedAtMs, nowMs())
}

// replaceBackground takes in the whole set. A task that has left it is over,
// even if that was never reported; news of how it ended can still follow.
func (t *tasks) replaceBackground(set []claude.Task) {
	previous := t.background
	t.background = nil
	for _, news := range set {
		news.Background, news.Ambient = new(true), cmp.Or(news.Ambient, new(false))
		t.update(news)
		t.background = append(t.background, news.ID)
	}
	for _, id := range previous {
		if task := t.find(id); task != nil && task.Status == TaskRunning && !slices.Contains(t.background, id) {
			task.end(TaskCompleted)
		}
	}
}

// trim drops the oldest tasks that have ended.
func (t *tasks) trim() {
	kept := 0
	for i, task := range slices.Backward(t.list) {
		if task.Status == TaskRunning {
			continue
		}
		if kept++; kept >= maxEndedTasks {
			t.list = slices.Delete(t.list, i, i+1)
		}
	}
}

func (t *tasks) anyRunning(match func(Task) bool) bool {
	return slices.ContainsFunc(t.list, func(task Task) bool { return task.Status == TaskRunning && match(task) })
}

func (t *tasks) busy() bool { return t.anyRunning(func(task Task) bool { return !task.Ambient }) }

func (c *Chat) task(news claude.Task) {
	task := c.tasks.update(news)
	if task.Status != TaskRunning && task.Item != "" {
		c.clearRetry(string(task.Item))
	}
	if len(news.Links) > 0 {
		notice := timeline.Notice{Code: timeline.NoticeLinks, Text: news.Summary}
		for _, link := range news.Links {
			notice.Links = append(notice.Links, timeline.Link{Title: link.Name, URL: link.URI})
		}
		c.notice(task.Item, notice)
	}
	c.tasksChanged()
}

func (c *Chat) tasksChanged() {
	c.m.deps.Checkpoints.SetBackground(c.id, c.tasks.anyRunning(func(task Task) bool { return task.Background }))
	if c.idle() {
		c.settle()
	}
}

// idle reports whether ending the engine would interrupt nothing.
func (c *Chat) idle() bool {
	return !c.running() && !c.tasks.anyRunning(func(Task) bool { return true })
}

// StopTask ends one task.
func (c *Chat) StopTask(ctx context.Context, id string) error {
	engine, err := c.liveEngine(ctx)
	if err != nil {
		return err
	}
	return engine.StopTask(ctx, id)
}

// Background lets the turn go on without waiting for a tool call, or for any if item is "".
func (c *Chat) Background(ctx context.Context, item timeline.ItemID) error {
	engine, err := c.liveEngine(ctx)
	if err != nil {
		return err
	}
	return engine.Background(ctx, string(item))
}

// TaskOutput returns what a task has printed.
func (c *Chat) TaskOutput(ctx context.Context, id string) (claude.TaskOutput, error) {
	engine, err := c.liveEngine(ctx)
	if err != nil {
		return claude.TaskOutput{}, err
	}
	return engine.TaskOutput(ctx, id)
}

func (c *Chat) liveEngine(ctx context.Context) (*claude.Engine, error) {
	return serial.Call(ctx, &c.own, func() (*claude.Engine, error) {
		if c.link == nil || c.link.engine == nil {
			return nil, ErrNoEngine
		}
		return c.link.engine, nil
	})
}
