package rewind

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"
	"slices"
	"strings"

	"deskhand/backend/checkpoint"
)

// Kind is what happened to a path, told forwards: a rewind does the opposite.
type Kind string

// The kinds of change.
const (
	KindCreated       Kind = "created"
	KindDeleted       Kind = "deleted"
	KindEdited        Kind = "edited"
	KindMoved         Kind = "moved"
	KindFolderCreated Kind = "folderCreated"
	KindFolderDeleted Kind = "folderDeleted"
	KindDetails       Kind = "details" // only its permissions or its date
	KindHistory       Kind = "history" // anything inside a .git folder
)

// row is one line of a list of changes: what a person would call one change.
type row struct {
	folder     string
	kind       Kind
	standing   Standing
	path, from string
	parts      []verdict
	reason     Reason
	undone     bool
}

// Reason says why a change cannot be taken back in full. Beside these it may
// be any checkpoint.Reason.
type Reason = checkpoint.Reason

const (
	reasonLink        Reason = "link"        // a link has taken the place of a folder on the way
	reasonInTheWay    Reason = "inTheWay"    // a file that stays has its place, or its folder's
	reasonMissingOnly Reason = "missingOnly" // somebody else has used the repository since
)

// id changes whenever taking the row back would do something else.
func (r *row) id() string {
	sum := sha256.New()
	for _, v := range r.parts {
		for _, e := range []checkpoint.Entry{v.before, v.after} {
			_, _ = fmt.Fprintf(sum, "%q %q %d %d %x %q\n", r.folder, v.path, e.Kind, e.Mode, fileContent(e), e.Target)
		}
	}
	return hex.EncodeToString(sum.Sum([]byte(r.standing[:3]))[:15])
}

func fileContent(e checkpoint.Entry) checkpoint.Content {
	if e.Kind != checkpoint.File {
		return ""
	}
	return e.Content
}

func (v verdict) kind() Kind {
	switch {
	case v.before.Kind == checkpoint.Absent && v.after.Kind == checkpoint.Dir:
		return KindFolderCreated
	case v.after.Kind == checkpoint.Absent && v.before.Kind == checkpoint.Dir:
		return KindFolderDeleted
	case v.before.Kind == checkpoint.Absent:
		return KindCreated
	case v.after.Kind == checkpoint.Absent:
		return KindDeleted
	case v.before.Kind == v.after.Kind && v.before.Kind != checkpoint.Skipped &&
		fileContent(v.before) == fileContent(v.after) && v.before.Target == v.after.Target:
		return KindDetails
	default:
		return KindEdited
	}
}

// comesAndGoes reports whether the verdict is on a folder that was made or removed.
func (v verdict) comesAndGoes() bool {
	return v.kind() == KindFolderCreated || v.kind() == KindFolderDeleted
}

// arrange turns one folder's verdicts into rows. A folder that came or went
// with its contents gets no row: it is returned in implied, and follows them.
func arrange(folder string, verdicts []verdict) (rows []*row, implied map[string]verdict) {
	slices.SortFunc(verdicts, func(a, b verdict) int { return strings.Compare(a.path, b.path) })
	repositories := map[string][]verdict{}
	type holder struct {
		path  string
		chats bool
	}
	holders := map[holder]bool{}
	var plain []verdict
	for _, v := range verdicts {
		for dir := path.Dir(v.path); dir != "."; dir = path.Dir(dir) {
			holders[holder{dir, v.standing.isChats() || v.standing == StandingUncovered}] = true
		}
		if repository := repositoryOf(v); repository != "" {
			repositories[repository] = append(repositories[repository], v)
		} else {
			plain = append(plain, v)
		}
	}
	implied = map[string]verdict{}
	for _, v := range plain {
		if v.comesAndGoes() && holders[holder{v.path, v.standing.isChats()}] {
			implied[v.path] = v
			continue
		}
		rows = append(rows, &row{
			folder: folder, kind: v.kind(), standing: v.standing, path: v.path, parts: []verdict{v},
			reason: cmp.Or(v.before.Reason, v.after.Reason),
		})
	}
	rows = pairMoves(rows)
	for repository, parts := range repositories {
		if r := repositoryRow(folder, repository, parts); r != nil {
			rows = append(rows, r)
		}
	}
	slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(cmp.Compare(a.path, b.path), cmp.Compare(a.kind, b.kind)) })
	return rows, implied
}

// pairMoves joins a deleted and a created file that have the same bytes. Among
// equals it prefers the same time and name, which a move keeps.
func pairMoves(rows []*row) []*row {
	type identity struct {
		standing Standing
		content  checkpoint.Content
		modNs    int64
		name     string
	}
	paired := map[*row]bool{}
	for _, match := range []struct{ time, name bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		identify := func(r *row, e checkpoint.Entry) (id identity, ok bool) {
			id = identity{standing: r.standing, content: e.Content}
			if match.time {
				id.modNs = e.ModNs
			}
			if match.name {
				id.name = e.Name
			}
			return id, e.Kind == checkpoint.File && !paired[r] && (e.Size > 0 || match.time)
		}
		deleted := map[identity][]*row{}
		for _, r := range rows {
			if id, ok := identify(r, r.parts[0].before); ok && r.kind == KindDeleted {
				deleted[id] = append(deleted[id], r)
			}
		}
		for _, r := range rows {
			if id, ok := identify(r, r.parts[0].after); ok && r.kind == KindCreated && len(deleted[id]) > 0 {
				source := deleted[id][0]
				deleted[id], paired[source] = deleted[id][1:], true
				r.kind, r.from, r.parts = KindMoved, source.path, []verdict{source.parts[0], r.parts[0]}
			}
		}
	}
	return slices.DeleteFunc(rows, func(r *row) bool { return paired[r] })
}

// repositoryOf returns the .git folder that a verdict is about, if any.
func repositoryOf(v verdict) string {
	if v.standing == StandingUncovered {
		return ""
	}
	if above, _, found := strings.Cut("/"+v.path, "/.git/"); found {
		return path.Join(".", above, ".git")
	}
	if path.Base(v.path) == ".git" && v.comesAndGoes() {
		return v.path
	}
	return ""
}

// isEmptyAddition is true of all that the sandbox of CLI 2.1.358 leaves in a
// repository, whatever the command: a dozen empty files and folders to mount over.
func (v verdict) isEmptyAddition() bool {
	return v.before.Kind == checkpoint.Absent && v.after.Kind != checkpoint.Link && v.after.Size == 0
}

// repositoryRow treats a repository as one thing, since half of one state and
// half of another is neither. If anybody else has used it since the chat first
// did, their commits may build on the chat's, and only what is missing goes back.
func repositoryRow(folder, repository string, all []verdict) *row {
	r := &row{folder: folder, kind: KindHistory, standing: StandingOwn, path: repository}
	r.parts = slices.DeleteFunc(slices.Clone(all), func(v verdict) bool { return !v.standing.isChats() })
	if len(r.parts) == 0 {
		r.standing = StandingUnsure
		r.parts = slices.DeleteFunc(slices.Clone(all), func(v verdict) bool { return v.standing != StandingUnsure })
	}
	// Merely looking at a repository rewrites its index.
	if !slices.ContainsFunc(r.parts, func(v verdict) bool {
		return !v.isEmptyAddition() && (v.path != repository+"/index" || v.after.Kind == checkpoint.Absent)
	}) {
		return nil
	}
	first := slices.MinFunc(r.parts, func(a, b verdict) int { return a.first - b.first }).first
	if !slices.ContainsFunc(all, func(v verdict) bool { return v.standing != StandingOwn && v.last >= first && !v.isEmptyAddition() }) {
		return r
	}
	r.reason = reasonMissingOnly
	missing := slices.DeleteFunc(slices.Clone(r.parts), func(v verdict) bool {
		return v.after.Kind != checkpoint.Absent || v.standing == StandingConflict || strings.HasSuffix(v.path, ".lock")
	})
	if len(missing) == 0 {
		r.standing = StandingBlocked
	} else {
		r.parts = missing
	}
	return r
}
