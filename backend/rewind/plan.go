package rewind

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"deskhand/backend/checkpoint"
	"deskhand/backend/fault"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// ErrNoTarget means that the message or rewind is no longer part of the chat.
var ErrNoTarget = fault.New("undo:noTarget")

// Target is where a rewind leads: to just before a message, or before a rewind.
type Target struct {
	Prompt timeline.ItemID `json:"prompt,omitzero"`
	Rewind string          `json:"rewind,omitzero"`
	// Only narrows it to the change with that Path.
	Only string `json:"only,omitzero"`
}

// Coverage says what a rewind knows of the files at its target.
type Coverage string

// The kinds of coverage.
const (
	CoverageFull  Coverage = "full"
	CoverageLater Coverage = "later" // checkpoints begin at a later message
	CoverageGone  Coverage = "gone"  // they were dropped to save space
	CoverageNone  Coverage = "none"  // there never were any
)

// Preview is what a rewind would do.
type Preview struct {
	// Token stands for what is taken back by default. Apply checks it.
	Token    string   `json:"token"`
	Coverage Coverage `json:"coverage"`
	// Problem is why the files cannot be rewound just now.
	Problem *fault.Error `json:"problem,omitzero"`
	Groups  []Group      `json:"groups"`
	// Engine is what the engine's own backups add, in an imported chat.
	Engine *EngineRewind `json:"engine,omitzero"`
	// SkippedLinks counts the changes left alone because a link is on the way.
	SkippedLinks int `json:"skippedLinks"`
	// Conversation says whether there is any to rewind.
	Conversation bool `json:"conversation"`
	// Messages counts the user's messages that the conversation would lose.
	Messages int `json:"messages"`
	// Plain means that there is nothing to decide or to be told, so it need not be shown.
	Plain bool `json:"plain"`
	// Text is the message at the target or, if that is long, its beginning.
	Text string `json:"text"`
}

// plan is a Preview before it is dressed for the page.
type plan struct {
	Preview
	view    view
	undoes  *record
	folders []*folderPlan
}

func (p *plan) rows() (rows []*row) {
	for _, f := range p.folders {
		rows = append(rows, f.rows...)
	}
	return rows
}

// Preview looks at the chat's folders and says what a rewind would do. It
// changes nothing, and leaves a running chat running.
func (s *Service) Preview(ctx context.Context, id history.ChatID, target Target) (Preview, error) {
	p, err := s.plan(ctx, id, target)
	if err != nil {
		return Preview{}, err
	}
	p.Groups = s.group(ctx, p.view.folder, p.rows())
	p.Plain = p.Problem == nil && p.Coverage == CoverageFull && p.Messages == 0 &&
		!slices.ContainsFunc(p.Groups, func(g Group) bool { return g.Standing != StandingOwn && g.Standing != StandingOther })
	return p.Preview, nil
}

func (s *Service) plan(ctx context.Context, id history.ChatID, target Target) (*plan, error) {
	if err := s.drained(ctx, id); err != nil {
		return nil, err
	}
	v, err := s.view(ctx, id, whole)
	if err != nil {
		return nil, err
	}
	p := &plan{view: v}
	start, err := p.aim(target)
	if err != nil {
		return nil, err
	}
	if start != nil {
		if err := s.planFiles(ctx, p, target, start.First); err != nil {
			p.Problem, p.folders = fault.From(err), nil
		}
	}
	if v.chat.Imported && p.undoes == nil && target.Only == "" && (p.Coverage == CoverageNone || p.Coverage == CoverageLater) {
		p.Engine = s.askEngine(ctx, v, target.Prompt)
	}
	token := sha256.New()
	for _, r := range p.rows() {
		if r.standing == StandingOwn {
			token.Write([]byte(r.id()))
		} else if r.reason == reasonLink {
			p.SkippedLinks++
		}
	}
	p.Token = hex.EncodeToString(token.Sum(nil))
	return p, ctx.Err()
}

// aim fills in the conversation's part, and finds the turn where the files' starts.
func (p *plan) aim(target Target) (start *checkpoint.Turn, err error) {
	v, since := p.view, []string{target.Rewind}
	if target.Rewind != "" {
		i := slices.IndexFunc(v.rewinds, func(r record) bool { return r.ID == target.Rewind })
		if i < 0 {
			return nil, ErrNoTarget
		}
		p.undoes = &v.rewinds[i]
		p.Conversation, p.Text = p.undoes.Conversation && p.undoes.Session != v.chat.Session, p.undoes.Text
		if p.Conversation {
			p.Messages = max(len(v.prompts)-p.undoes.PromptsLeft, 0)
		}
	} else if i := slices.Index(v.promptIDs, string(target.Prompt)); i >= 0 {
		since = v.promptIDs[i:]
		p.Conversation, p.Messages, p.Text = true, len(since), v.prompts[i].Text
	} else {
		// A turn that a task began has no message, and one that was rewound has
		// none any more. Their files can still go back.
		since = []string{string(target.Prompt)}
		if !slices.ContainsFunc(v.turns, func(turn checkpoint.Turn) bool { return turn.ID == since[0] }) {
			return nil, ErrNoTarget
		}
	}
	p.Conversation = p.Conversation && target.Only == ""

	first := slices.IndexFunc(v.turns, func(turn checkpoint.Turn) bool { return slices.Contains(since, turn.ID) })
	switch {
	case first < 0 && p.undoes != nil && !p.undoes.Files:
		p.Coverage = CoverageFull
	case first < 0:
		p.Coverage = CoverageNone
	case v.turns[first].Gone:
		p.Coverage = CoverageGone
	case v.turns[first].ID != since[0]:
		p.Coverage, start = CoverageLater, &v.turns[first]
	default:
		p.Coverage, start = CoverageFull, &v.turns[first]
	}
	return start, nil
}

func (s *Service) planFiles(ctx context.Context, p *plan, target Target, since int64) error {
	id, home := p.view.chat.ID, p.view.folder
	checkpoints, err := s.store.Checkpoints(ctx, string(id), p.view.promptIDs, since)
	if err != nil {
		return err
	}
	paths := map[string]bool{}
	for _, c := range checkpoints {
		if c.Chat == string(id) || c.Folder == home {
			paths[c.Folder] = true
		}
	}
	folders := slices.Sorted(maps.Keys(paths))
	failures, err := s.look(ctx, id, folders, func(*tracked) {})
	if err != nil {
		return err
	}
	if checkpoints, err = s.store.Checkpoints(ctx, string(id), p.view.promptIDs, since); err != nil {
		return err
	} else if len(checkpoints) == 0 || checkpoints[0].ID != since {
		return checkpoint.ErrGone
	}
	all, latest := stretches(checkpoints)
	fallback := checkpoint.Own
	if p.undoes != nil {
		// Only the rewind is to be taken back. To it, later turns are somebody else.
		fallback = checkpoint.Other
		for i := range all {
			if all[i].actor == checkpoint.Restore && all[i].turn == p.undoes.ID {
				all[i].actor = checkpoint.Own
			} else if all[i].actor == checkpoint.Own {
				all[i].actor = checkpoint.Other
			}
		}
	}
	for _, folder := range folders {
		switch err := failures[folder]; {
		case errors.Is(err, fs.ErrNotExist) && folder != home:
			continue
		case errors.Is(err, fs.ErrNotExist):
			return checkpoint.ErrNoFolder.With("folder", folder)
		case err != nil:
			return err
		}
		f := &folderPlan{folder: folder, now: s.store.Tree(latest[folder])}
		trails, err := follow(ctx, s.store, folder, all, fallback)
		if err != nil {
			return err
		}
		if err := f.fill(ctx, trails); err != nil {
			return err
		}
		p.folders = append(p.folders, f)
	}
	if p.undoes == nil {
		setArrivalsApart(p.rows(), checkpoints[0].AtNs)
	}
	for _, f := range p.folders {
		f.rows = slices.DeleteFunc(f.rows, func(r *row) bool { return target.Only != "" && target.Only != shownPath(home, f.folder, r.path) })
		if err := f.setBlockedApart(ctx); err != nil {
			return err
		}
	}
	return nil
}

// fill judges the trails against the folder as it is.
func (p *folderPlan) fill(ctx context.Context, trails map[string]*trail) error {
	var verdicts []verdict
	for _, t := range trails {
		now, err := p.now.Lookup(ctx, t.path)
		if err != nil {
			return err
		}
		if v, changed := t.judge(now); changed {
			verdicts = append(verdicts, v)
		}
	}
	p.rows, p.implied = arrange(p.folder, verdicts)
	return nil
}
