package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"deskhand/backend/fault"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
	"deskhand/backend/timeline"
)

// ErrInTerminal refuses to write to a chat that another program has open.
var ErrInTerminal = fault.New("history:inTerminal")

// Prepare returns the file from which an engine can resume a chat, written from
// the archive if it is not on disk whole. The path is empty if nothing has been
// said in the current session. A chat that another program has open gives ErrInTerminal.
func (im *Importer) Prepare(ctx context.Context, id history.ChatID) (path string, err error) {
	chat, err := im.store.Chat(ctx, id)
	if err != nil {
		return "", err
	}
	if _, open := im.openElsewhere()[chat.Session]; open {
		return "", ErrInTerminal
	}
	im.hold(chat.Session)
	if path, err = im.restore(ctx, chat); err != nil || path == "" {
		return "", err
	}
	if _, err := mend(path, (*timeline.Gaps).Bridges); err != nil {
		return "", err
	}
	return path, nil
}

// Complete adds to a session's transcript those last lines that its engine
// reported and did not write, and stores them. It reports whether there were any.
func (im *Importer) Complete(ctx context.Context, session, folder string, reported []timeline.Reported) (added bool, err error) {
	path := im.findMain(session)
	if path == "" {
		return false, nil
	}
	if added, err = mend(path, func(gaps *timeline.Gaps) []byte { return gaps.Ending(session, folder, reported) }); err != nil {
		return added, err
	}
	return added, im.sync(ctx, path)
}

// mend adds to a transcript the lines that it is found to lack.
func mend(path string, lacking func(*timeline.Gaps) []byte) (added bool, err error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return false, err
	}
	var gaps timeline.Gaps
	lines := scanLines(file)
	for lines.Scan() {
		gaps.Add(lines.Text())
	}
	if err = lines.Err(); err == nil {
		if more := lacking(&gaps); len(more) > 0 {
			added = true
			_, err = file.Write(slices.Concat(newline, more)) // the last line may be unended
		}
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return added, fmt.Errorf("mend %s: %w", path, err)
	}
	return added, nil
}

func (im *Importer) restore(ctx context.Context, chat history.Chat) (string, error) {
	im.restoring.Lock()
	defer im.restoring.Unlock()
	path, err := im.syncCurrent(ctx, chat)
	if err != nil {
		return "", err
	}
	resumable, err := im.store.Resumable(ctx, chat.Session)
	if err != nil {
		return "", err
	}
	if !resumable {
		// An engine will neither resume a file of mere bookkeeping, nor start a session that has one.
		return "", os.RemoveAll(path)
	}
	transcripts, err := im.store.Transcripts(ctx, chat.Session)
	if err != nil {
		return "", err
	}
	for _, t := range transcripts {
		target := path
		if t.Agent != "" {
			target = agentPath(sessionDir(path), t.Agent)
		}
		if t.Size > 0 && (t.File.Consumed < t.Size || !fspath.Exists(t.File.Path)) {
			if err := im.writeBack(ctx, t, target); err != nil {
				return "", fmt.Errorf("restore %s: %w", target, err)
			}
		}
	}
	return path, nil
}

// mainPath returns where a chat's current transcript is, or else where it belongs.
func (im *Importer) mainPath(chat history.Chat, known string) string {
	if fspath.Exists(known) {
		return known
	}
	return cmp.Or(im.findMain(chat.Session),
		filepath.Join(im.projects(), cmp.Or(projectName(chat.Folder), "-"), filepath.Base(chat.Session+extension)))
}

// findMain looks for a session's main transcript in every project's folder.
func (im *Importer) findMain(session string) string {
	projects, _ := os.ReadDir(im.projects())
	for _, project := range projects {
		if path := filepath.Join(im.projects(), project.Name(), filepath.Base(session+extension)); fspath.Exists(path) {
			return path
		}
	}
	return ""
}

func (im *Importer) writeBack(ctx context.Context, t history.Transcript, path string) error {
	if err := im.copyOut(ctx, t, path); err != nil {
		return err
	}
	return im.sync(ctx, path)
}

// copyOut writes an archived transcript to path, whole or not at all.
func (im *Importer) copyOut(ctx context.Context, t history.Transcript, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if t.Meta != "" {
		if err := atomic.WriteFile(metaPath(path), strings.NewReader(t.Meta)); err != nil {
			return err
		}
	}
	return writeFile(path, func(w io.Writer) error { return im.store.WriteTranscript(ctx, t.TranscriptID, w) })
}

func writeFile(path string, write func(io.Writer) error) error {
	r := piped(write)
	defer r.Close()
	return atomic.WriteFile(path, r)
}
