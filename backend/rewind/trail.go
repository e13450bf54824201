package rewind

import (
	"context"
	"slices"

	"deskhand/backend/checkpoint"
)

// stretch is the time between two of a chat's checkpoints of one folder.
type stretch struct {
	folder        string
	turn          string
	actor         checkpoint.Actor
	before, after checkpoint.Entry
}

// stretches pairs each checkpoint with the next of its folder. It also returns
// the last root of each folder.
func stretches(checkpoints []checkpoint.Checkpoint) (all []stretch, latest map[string]checkpoint.Entry) {
	latest = map[string]checkpoint.Entry{}
	previous := map[string]checkpoint.Checkpoint{}
	for _, next := range checkpoints {
		if last, ok := previous[next.Folder]; ok {
			if last.Chat != next.Chat {
				last.Actor = checkpoint.Other // from a fork's parent to the fork
			}
			all = append(all, stretch{last.Folder, last.Turn, last.Actor, last.Root, next.Root})
		}
		previous[next.Folder], latest[next.Folder] = next, next.Root
	}
	return all, latest
}

// edit is what one stretch did to one path.
type edit struct {
	actor         checkpoint.Actor
	stretch       int
	before, after checkpoint.Entry
}

// trail is everything that happened to one path.
type trail struct {
	path  string
	edits []edit
	// live counts the edits in force. A rewind lowers it and undoing the rewind
	// raises it again, so neither counts as an edit by anybody.
	live int
	// overtaken are the edits that were taken back, and then followed by a new one.
	overtaken []edit
}

// add appends an edit. A restore that leads to no earlier state counts as fallback's.
func (t *trail) add(e edit, fallback checkpoint.Actor) {
	if e.actor == checkpoint.Restore {
		for _, match := range []func(a, b checkpoint.Entry) bool{checkpoint.Entry.Identical, checkpoint.Entry.Same} {
			if t.returnTo(e.after, match) {
				return
			}
		}
		e.actor = fallback
	}
	// Sync clients and office programs touch files that they do not change.
	if e.actor == checkpoint.Own || !e.before.Same(e.after) {
		t.overtaken = append(t.overtaken, t.edits[t.live:]...)
		t.edits = append(t.edits[:t.live], e)
		t.live++
	}
}

func (t *trail) returnTo(state checkpoint.Entry, match func(a, b checkpoint.Entry) bool) bool {
	for i := len(t.edits) - 1; i >= t.live; i-- {
		if match(t.edits[i].after, state) {
			t.live = i + 1
			return true
		}
	}
	for i := range t.live {
		if match(t.edits[i].before, state) {
			t.live = i
			return true
		}
	}
	return false
}

// Standing says whose a change is, and so what a rewind does with it by default.
type Standing string

// Only StandingOwn is taken back by default. The last two cannot be at all.
const (
	StandingOwn       Standing = "own"
	StandingConflict  Standing = "conflict" // the chat changed it, and then somebody else did
	StandingMovedIn   Standing = "movedIn"  // the chat brought it from elsewhere
	StandingUnsure    Standing = "unsure"
	StandingOther     Standing = "other"
	StandingUncovered Standing = "uncovered" // a checkpoint has no copy of it
	StandingBlocked   Standing = "blocked"   // something that stays is in the way
)

func (s Standing) isDefault() bool { return s == StandingOwn }

func (s Standing) isFixed() bool { return s == StandingUncovered || s == StandingBlocked }

func (s Standing) isChats() bool {
	return s == StandingOwn || s == StandingConflict || s == StandingMovedIn
}

// verdict is a trail boiled down. Taking it back turns after into before.
type verdict struct {
	path          string
	standing      Standing
	before, after checkpoint.Entry
	first, last   int // stretches
}

// judge decides whose a path's change is, given what the path holds now.
//
// An edit by hand that came before the chat's first is no conflict: the path
// goes back to how the chat found it, hand edit included.
func (t *trail) judge(now checkpoint.Entry) (v verdict, changed bool) {
	edits := t.edits[:t.live]
	if len(edits) == 0 {
		return verdict{}, false
	}
	by := func(actor checkpoint.Actor) func(edit) bool { return func(e edit) bool { return e.actor == actor } }
	v = verdict{path: t.path, standing: StandingOther, after: now, last: edits[len(edits)-1].stretch}
	if own := slices.IndexFunc(edits, by(checkpoint.Own)); own >= 0 {
		edits, v.standing = edits[own:], StandingOwn
		// The second test catches an edit made while the path was in a gap.
		if slices.ContainsFunc(edits, func(e edit) bool { return e.actor != checkpoint.Own }) || !edits[len(edits)-1].after.Same(now) {
			v.standing = StandingConflict
		}
	} else if unsure := slices.IndexFunc(edits, by(checkpoint.Unsure)); unsure >= 0 {
		edits, v.standing = edits[unsure:], StandingUnsure
	}
	v.before, v.first = edits[0].before, edits[0].stretch
	if v.before.Identical(now) || v.standing != StandingOwn && v.before.Same(now) {
		return verdict{}, false
	}
	if v.before.Kind == checkpoint.Skipped || now.Kind == checkpoint.Skipped {
		changed, v.standing = v.standing != StandingOther, StandingUncovered
		return v, changed
	}
	return v, true
}

// follow replays one folder's stretches into a trail for each path.
func follow(ctx context.Context, store *checkpoint.Store, folder string, all []stretch, fallback checkpoint.Actor) (map[string]*trail, error) {
	trails := map[string]*trail{}
	for i, s := range all {
		if s.folder != folder {
			continue
		}
		changes, err := store.Compare(ctx, s.before, s.after)
		if err != nil {
			return nil, err
		}
		for _, c := range changes {
			if trails[c.Path] == nil {
				trails[c.Path] = &trail{path: c.Path}
			}
			trails[c.Path].add(edit{s.actor, i, c.Before, c.After}, fallback)
		}
	}
	return trails, nil
}
