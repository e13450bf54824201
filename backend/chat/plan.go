package chat

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/account"
	"deskhand/backend/claude"
	"deskhand/backend/fault"
	"deskhand/backend/fspath"
	"deskhand/backend/history"
	"deskhand/backend/install"
	"deskhand/backend/sandbox"
)

// Ways in which a chat's folder cannot be used.
var (
	ErrFolderMissing = fault.New("chat:folderMissing")
	ErrFolderDenied  = fault.New("chat:folderDenied")
)

// ErrChatLimit means that a chat has cost as much as the preferences allow.
var ErrChatLimit = fault.New("chat:chatLimit")

const systemPrompt = `You are running inside Deskhand, a desktop app. The user may not be a programmer and has no terminal open.
Speak plainly. Do the work yourself instead of listing commands for them to type.
The window links each file that you name in backticks, and shows a picture from the working folder that you include as a Markdown image.
Before you ask to run a command outside the sandbox, say in a sentence why it is needed, and put that reason in the command's description.`

type planRequest struct {
	record history.Chat
	// stored means that the record is to be read again: a rewind or a move may have changed it.
	stored bool
	setup  Setup
	// noSandbox is set once the engine has said that it cannot sandbox.
	noSandbox *sandbox.State
	// spend means that a message is waiting, so the limits on spending apply.
	spend    bool
	spentUSD float64
	// inspect is for an engine that gets no message, and so needs no key.
	inspect bool
}

// plan is the engine that a chat should have, given the settings of the moment.
type plan struct {
	record    history.Chat
	stored    bool
	noSandbox *sandbox.State
	trust     []sandbox.TrustQuestion
	scope     sandbox.Scope
	// An engine whose bounds differ gets no further message. One whose options
	// differ is replaced once it is idle. The rest can be changed live.
	bounds   bounds
	options  claude.Options
	settings map[string]any
	live     liveSettings
}

type bounds struct {
	folder     string
	credential account.Credential
	args, env  []string
	// loaded are the folders whose own settings the engine reads.
	loaded []string
}

// plan may wait for the disk, the keychain or the login shell.
func (m *Manager) plan(ctx context.Context, request planRequest) (p plan, err error) {
	p.record, p.stored, p.noSandbox = request.record, request.stored, request.noSandbox
	if request.stored {
		if p.record, err = m.deps.History.Chat(ctx, request.record.ID); err != nil {
			return p, err
		}
	}
	extensions, readable, err := m.deps.Extensions.Launch(p.record.Folder)
	if err != nil {
		return p, err
	}
	if p.scope, err = m.scope(p.record, request); err != nil {
		return p, err
	}
	engine, err := m.deps.Install.Engine(ctx)
	if err != nil {
		return p, err
	}
	p.scope.SkillCommandsAsk = engine.AtLeast(claude.SkillCommandsSince)
	p.scope.Readable = slices.Concat(p.scope.Readable, readable, m.deps.Sandbox.Programs(engine.Environ))
	p.trust = m.deps.Sandbox.Untrusted(p.scope.Folders)
	profile, err := m.deps.Sandbox.Profile(p.scope)
	if err != nil {
		return p, err
	}
	credential, err := m.credential(ctx, request)
	if err != nil {
		return p, err
	}
	if p.options, err = m.options(engine, profile, credential); err != nil {
		return p, err
	}
	p.options.Dir, p.options.Extensions = p.scope.Folders[0], extensions
	p.bounds = bounds{folder: p.options.Dir, credential: credential, args: profile.Args, env: profile.Env, loaded: profile.Loaded}
	p.settings, p.live = profile.Settings, request.setup.live(profile.Settings)
	return p, nil
}

func (m *Manager) scope(record history.Chat, request planRequest) (sandbox.Scope, error) {
	folder := record.Folder
	if request.inspect && folder == "" {
		folder = filepath.Join(m.deps.Host.DataDir, "nowhere")
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return sandbox.Scope{}, err
		}
	}
	if _, err := checkFolder(folder); err != nil {
		return sandbox.Scope{}, err
	}
	scope := sandbox.Scope{Folders: append([]string{folder}, request.setup.Folders...), Available: !request.inspect && request.noSandbox == nil}
	if !request.inspect {
		scope.Readable = []string{m.deps.Attachments.Folder(string(record.ID))}
	}
	return scope, nil
}

func (m *Manager) credential(ctx context.Context, request planRequest) (account.Credential, error) {
	if request.record.Practice {
		return m.deps.Practice()
	}
	if request.spend {
		if limit := m.Preferences().MaxBudgetUSD; limit > 0 && request.spentUSD >= limit {
			return account.Credential{}, ErrChatLimit
		}
		if err := m.deps.MaySpend(ctx); err != nil {
			return account.Credential{}, err
		}
	}
	credential, err := m.deps.Account.Credential(ctx)
	if err != nil && request.inspect {
		return account.Credential{}, nil
	}
	return credential, err
}

func (m *Manager) options(engine install.Engine, profile sandbox.Profile, credential account.Credential) (claude.Options, error) {
	preferences := m.Preferences()
	launcher, extraArgs, err := preferences.commandLines()
	if err != nil {
		return claude.Options{}, err
	}
	environ := slices.Concat(engine.Environ, profile.Env)
	if credential.BaseURL != "" {
		environ = append(environ, "ANTHROPIC_BASE_URL="+credential.BaseURL)
	}
	if credential.Source == account.SourcePractice {
		environ = append(environ, "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	}
	return claude.Options{
		Command: append(launcher, engine.Path), Environ: environ, APIKey: credential.Key,
		Args:         slices.Concat(extraArgs, profile.Args),
		SystemPrompt: strings.TrimSpace(strings.Join([]string{systemPrompt, profile.SystemPrompt, preferences.Instructions}, "\n\n")),

		FallbackModels: preferences.FallbackModels, MaxTurns: preferences.MaxTurns, MaxBudgetUSD: preferences.MaxBudgetUSD,
		Suggestions: preferences.Suggestions, Debug: preferences.DebugLog,
	}, nil
}

// live adds effort and speed to a profile's settings. They are applied only to
// a running engine, as the --settings flag does not take every effort level.
func (s Setup) live(profile map[string]any) liveSettings {
	settings := map[string]any{}
	maps.Copy(settings, profile)
	if s.Effort != "" {
		settings["effortLevel"] = s.Effort
	}
	if s.Fast {
		settings["fastMode"] = true
	}
	return liveSettings{mode: s.Mode, model: s.Model, thinking: s.Thinking, settings: settings}
}

// checkFolder returns a readable folder's real path, which is the one that the engine works with.
func checkFolder(folder string) (string, error) {
	resolved, err := filepath.Abs(folder)
	var root *os.Root
	if err == nil {
		resolved = fspath.Resolve(resolved)
		root, err = os.OpenRoot(resolved)
	}
	switch {
	case err == nil && folder != "":
		return resolved, root.Close()
	case errors.Is(err, fs.ErrPermission):
		return "", ErrFolderDenied.With("folder", folder).Wrap(err)
	default:
		return "", ErrFolderMissing.With("folder", folder).Wrap(err)
	}
}
