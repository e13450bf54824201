package sandbox

import (
	"fmt"
	"maps"
	"slices"

	"deskhand/backend/fspath"
)

// Scope is what a profile is made for.
type Scope struct {
	// Folders are the chat's own; the first is the working folder.
	Folders []string
	// Readable are other paths that the chat may read: attachments, skills and plugins.
	Readable []string
	// Available is false once the engine has reported that it cannot sandbox.
	Available bool
	// SkillCommandsAsk is true if the engine calls back before a skill's inline commands.
	SkillCommandsAsk bool
}

// Profile is the part of an engine's launch that keeps it inside its bounds.
type Profile struct {
	// Args, Env and SystemPrompt are fixed when the engine starts.
	Args         []string
	Env          []string
	SystemPrompt string
	// Loaded are the folders whose own settings and instructions the engine reads.
	Loaded []string
	// Settings holds top-level keys of --settings, such as "sandbox" and
	// "permissions". They can be replaced in a running engine.
	Settings map[string]any
}

// disallowedTools move the working folder, start turns when nobody is looking,
// or talk to other sessions, which have bounds of their own.
var disallowedTools = []string{
	"EnterWorktree", "ExitWorktree", "CronCreate", "CronDelete", "CronList", "ScheduleWakeup",
	"Workflow", "RemoteTrigger", "SendMessage", "ListAgents",
}

// bareMode turns off every hook, Deskhand's callbacks too, and a settings file can set it.
const bareMode = "CLAUDE_CODE_SIMPLE"

// escapeRule matches a command that asks to leave the sandbox.
const escapeRule = "Bash(dangerouslyDisableSandbox:true)"

type object = map[string]any

// Profile returns how to launch a chat's engine. It takes the folders as
// [Service.Untrusted] last saw them, so call that first.
func (s *Service) Profile(scope Scope) (Profile, error) {
	env, err := s.sealEnv()
	if err != nil {
		return Profile{}, fmt.Errorf("write the sandbox's scripts: %w", err)
	}
	env[bareMode] = "0"
	loaded := s.load(scope.Folders)
	bounds := s.bounds(scope.Folders, scope.Readable, loaded)
	denied := disallowedTools
	if s.hooksCanEscape(scope.Folders, scope.Readable, loaded) {
		denied = append(slices.Clip(denied), escapeRule) // no hook can answer this
	}
	p := Profile{
		Args:         []string{"--setting-sources=user"},
		Env:          []string{bareMode + "=0", "CLAUDE_CODE_DISABLE_CRON=1", "DESKHAND_TOOLS=" + s.places.tools},
		SystemPrompt: s.systemPrompt(scope, loaded),
		Loaded:       loaded.folders,
		Settings: object{
			"sandbox": object{"enabled": false},
			"permissions": object{
				// The gate asks first. This rule catches a hook that sets the flag afterwards.
				"ask":                          []string{escapeRule},
				"deny":                         denied,
				"additionalDirectories":        union(scope.Folders[1:]),
				"disableBypassPermissionsMode": "disable",
				"disableAutoMode":              "disable",
			},
			"env":                        env,
			"useAutoModeDuringPlan":      false,
			"crossSessionInbound":        "refuse",
			"disableSkillShellExecution": !scope.Available || !scope.SkillCommandsAsk,
		},
	}
	if scope.Available {
		p.Settings["sandbox"] = bounds.settings()
		// An engine keeps the proxies it started with, so other ports need another.
		p.Env = append(p.Env, fmt.Sprintf("DESKHAND_PROXIES=%d,%d", bounds.HTTPProxyPort, bounds.SocksProxyPort))
	}
	if len(loaded.folders) > 0 {
		p.Args = []string{"--setting-sources=user,project,local"}
		// An engine keeps the settings it started with, so newly trusted ones need another.
		p.Env = append(p.Env, "DESKHAND_TRUST="+digest(loaded.fingerprint))
	}
	for _, folder := range loaded.folders {
		if folder != scope.Folders[0] {
			p.Args = append(p.Args, "--add-dir="+folder)
		}
	}
	return p, nil
}

// settings returns the engine's "sandbox" setting.
func (b Bounds) settings() object {
	sandbox := object{
		"enabled":                  true,
		"failIfUnavailable":        true,
		"limits":                   "all", // "network" in the user's settings would open every file on macOS
		"autoAllowBashIfSandboxed": true,
		"allowUnsandboxedCommands": !b.NeverLeave,
		"filesystem":               b.filesystem(),
		"network": withoutZeros(object{
			"allowedDomains":      b.AllowedDomains,
			"deniedDomains":       b.DeniedDomains,
			"strictAllowlist":     b.Strict,
			"allowLocalBinding":   b.LocalBinding,
			"allowUnixSockets":    b.UnixSockets,
			"allowAllUnixSockets": b.AllUnixSockets,
			"httpProxyPort":       b.HTTPProxyPort,
			"socksProxyPort":      b.SocksProxyPort,
		}),
	}
	if !b.NeverLeave {
		sandbox["excludedCommands"] = b.Excluded
	}
	if b.WeakerNested {
		sandbox["enableWeakerNestedSandbox"] = true
	}
	if len(b.IgnoredViolations) > 0 {
		sandbox["ignoreViolations"] = object{"*": b.IgnoredViolations}
	}
	if b.Ripgrep != "" {
		sandbox["ripgrep"] = object{"command": b.Ripgrep}
	}
	return sandbox
}

func (b Bounds) filesystem() object {
	var denyRead, allowRead, allowWrite []string
	denyWrite := slices.Clone(b.scripts)
	for _, z := range b.zones {
		if b.Access(z.path) != z.access {
			continue // a stronger rule names the same path
		}
		if z.access.Masked() {
			denyRead = append(denyRead, z.path)
			continue
		}
		allowRead = append(allowRead, z.path)
		if z.access == Writable {
			allowWrite = append(allowWrite, z.path)
		} else if b.wouldBeWritable(z) {
			denyWrite = append(denyWrite, z.path)
		}
	}
	return object{
		"disabled": false, "denyRead": union(denyRead), "allowRead": union(allowRead),
		"allowWrite": union(allowWrite), "denyWrite": union(denyWrite),
	}
}

// wouldBeWritable reports whether a zone lies in a writable one. Only then is
// it denied, since to the engine a denial also beats the writable paths under it.
func (b Bounds) wouldBeWritable(inner zone) bool {
	return slices.ContainsFunc(b.zones, func(z zone) bool {
		return z.access == Writable && fspath.Within(inner.path, z.path)
	})
}

// withoutZeros leaves unset what Deskhand has no opinion on.
func withoutZeros(o object) object {
	maps.DeleteFunc(o, func(_ string, value any) bool { return value == false || value == 0 })
	return o
}
