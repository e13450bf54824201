package rewind

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/approval"
	"deskhand/backend/checkpoint"
	"deskhand/backend/fault"
	"deskhand/backend/history"
)

// ErrNotCovered denies a tool that would change files which undo cannot cover.
var ErrNotCovered = fault.New("undo:notCovered")

// namedGaps is how many uncovered paths a question names.
const namedGaps = 50

// choice is what the user said about a folder's uncovered files.
type choice struct {
	AskEach bool `json:"askEach"`
	// Paths are the gaps that the user has been shown.
	Paths map[string]bool `json:"paths"`
}

// consent is the part of a chat's answers that is not worth keeping on disk.
type consent struct {
	ask approval.Asker
	// troubles holds, by folder, the answer about a full disk or a failed
	// capture. It lasts until the folder is captured without either.
	troubles map[string]approval.Choice
}

// question is a folder's gaps that the user has not been told of.
type question struct {
	folder string
	gaps   []checkpoint.Gap
}

func isTrouble(gap checkpoint.Gap) bool {
	return gap.Reason == checkpoint.Failed || gap.Reason == checkpoint.LowDisk
}

func key(path string) string { return strings.ToValidUTF8(path, "\uFFFD") }

// standing returns the first question still to ask, and whether an earlier
// answer about a gap that is still there was to ask before each change.
func (r *Recorder) standing(c *tracked) (open *question, askEach bool) {
	choices := r.prefs.Get().Folders
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, f := range c.folders {
		if !slices.ContainsFunc(f.gaps, isTrouble) {
			delete(c.consent.troubles, f.path)
		}
		q, chosen, trouble := question{folder: f.path}, choices[key(f.path)], c.consent.troubles[f.path]
		for _, gap := range f.gaps {
			switch {
			case gap.Reason.Harmless() || f.former:
			case isTrouble(gap) && trouble != "":
				askEach = askEach || trouble == approval.ChoiceAskEach
			case !isTrouble(gap) && chosen.Paths[key(gap.Path)]:
				askEach = askEach || chosen.AskEach
			default:
				q.gaps = append(q.gaps, gap)
			}
		}
		if open == nil && len(q.gaps) > 0 {
			open = &q
		}
	}
	return open, askEach
}

// askAboutGaps asks until the user has been told of every known gap.
func (r *Recorder) askAboutGaps(ctx context.Context, c *tracked, ask approval.Asker) (askEach bool, err error) {
	select {
	case c.asking <- struct{}{}:
		defer func() { <-c.asking }()
	case <-ctx.Done():
		return false, ctx.Err()
	}
	for {
		q, askEach := r.standing(c)
		if q == nil {
			return askEach, nil
		}
		answer, err := ask(ctx, q.request())
		if err != nil {
			return false, err
		}
		if answer.Choice != approval.ChoiceAllow && answer.Choice != approval.ChoiceAskEach {
			return false, ErrNotCovered
		}
		if err := r.remember(c, q, answer.Choice); err != nil {
			return false, err
		}
	}
}

func (q *question) request() approval.Request {
	uncovered := &approval.Uncovered{Total: len(q.gaps)}
	for _, gap := range q.gaps[:min(len(q.gaps), namedGaps)] {
		uncovered.Files = append(uncovered.Files, approval.UncoveredFile{Path: key(gap.Path), Reason: string(gap.Reason), Bytes: gap.Bytes})
	}
	return approval.Request{
		Kind: approval.KindUncovered, Choices: []approval.Choice{approval.ChoiceAskEach, approval.ChoiceAllow},
		Subject: filepath.Base(q.folder), Folder: q.folder, Uncovered: uncovered,
	}
}

func (r *Recorder) remember(c *tracked, q *question, answer approval.Choice) error {
	lasting := slices.DeleteFunc(slices.Clone(q.gaps), isTrouble)
	if len(lasting) < len(q.gaps) {
		r.mu.Lock()
		if c.consent.troubles == nil {
			c.consent.troubles = map[string]approval.Choice{}
		}
		c.consent.troubles[q.folder] = answer
		r.mu.Unlock()
	}
	if len(lasting) == 0 {
		return nil
	}
	defer r.publish(SpaceChanged{})
	return r.prefs.Update(func(p *preferences) {
		chosen := p.Folders[key(q.folder)]
		if chosen.Paths == nil {
			chosen.Paths = map[string]bool{}
		}
		for _, gap := range lasting {
			chosen.Paths[key(gap.Path)] = true
		}
		// Going on without undo for new files says nothing about the earlier ones.
		chosen.AskEach = chosen.AskEach || answer == approval.ChoiceAskEach
		if p.Folders == nil {
			p.Folders = map[string]choice{}
		}
		p.Folders[key(q.folder)] = chosen
	})
}

// Cover waits for the turn's checkpoint and asks about what it left out. The
// question comes as soon as the folder is listed, while files are still read.
func (r *Recorder) Cover(ctx context.Context, id history.ChatID, ask approval.Asker) (askEachChange bool, err error) {
	r.mu.Lock()
	c := r.track(id)
	c.consent.ask = ask
	stages := []<-chan struct{}{c.surveyed, c.tail}
	r.mu.Unlock()
	for _, stage := range stages {
		if err := r.await(ctx, stage); err != nil {
			return false, err
		}
		if askEachChange, err = r.askAboutGaps(ctx, c, ask); err != nil {
			return false, err
		}
	}
	return askEachChange, nil
}

// BeforeTool takes the checkpoint that parts a tool's changes from whatever
// came before, such as a hand edit made while an approval waited. If that shows
// new gaps, the tool waits for the user's word on them.
func (r *Recorder) BeforeTool(ctx context.Context, id history.ChatID, toolUseID string) (err error) {
	defer func() {
		if err != nil {
			r.AfterTool(id, toolUseID)
		}
	}()
	r.mu.Lock()
	c := r.track(id)
	ask := c.consent.ask
	r.mu.Unlock()
	_, wasAsking := r.standing(c)
	for {
		if err := r.await(ctx, r.change(id, func(c *tracked) { c.tools[toolUseID] = true })...); err != nil {
			return err
		}
		r.mu.Lock()
		unknown := r.closed || len(c.folders) == 0
		r.mu.Unlock()
		q, _ := r.standing(c)
		if unknown || q != nil && ask == nil {
			return ErrNotCovered
		} else if q == nil {
			return nil
		}
		r.AfterTool(id, toolUseID)
		if askEach, err := r.askAboutGaps(ctx, c, ask); err != nil {
			return err
		} else if askEach && !wasAsking {
			return ErrNotCovered // the policy let this tool through unasked
		}
	}
}
