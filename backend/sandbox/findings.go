package sandbox

import (
	"bytes"
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// Finding is something in a folder's own settings that acts, or loosens a rule.
type Finding struct {
	Kind FindingKind `json:"kind"`
	// Subject names it, and Detail is what it runs or is set to.
	Subject string `json:"subject"`
	Detail  string `json:"detail,omitzero"`
	// File is relative if it lies in the folder.
	File string `json:"file"`
	// New marks what has changed since the folder was trusted.
	New bool `json:"new,omitzero"`

	digest string
}

// FindingKind says what a Finding would do.
type FindingKind string

// The kinds of finding, each with its Subject.
const (
	FindingHook        FindingKind = "hook"        // the event
	FindingServer      FindingKind = "server"      // the MCP server
	FindingHelper      FindingKind = "helper"      // the setting that names a command
	FindingEnvironment FindingKind = "environment" // the variable
	FindingAllow       FindingKind = "allow"       // the permission rule
	FindingException   FindingKind = "exception"   // an ExceptionKind
	FindingPlugin      FindingKind = "plugin"      // the plugin or its source
	FindingSkill       FindingKind = "skill"       // the skill, agent or command
	FindingReads       FindingKind = "reads"       // a file outside the folder that would be sent to the model
	FindingOther       FindingKind = "other"       // a setting that is not known to be harmless
	FindingUnreadable  FindingKind = "unreadable"  // none: the file is not plain JSON
	FindingUnchecked   FindingKind = "unchecked"   // none: the folder is too large to search
)

// harmless are the settings that neither run anything nor loosen a rule.
// Any other is listed, so that one the engine gains later is too.
var harmless = []string{
	"$schema", "model", "fallbackModel", "effortLevel", "alwaysThinkingEnabled", "outputStyle", "language", "theme",
	"attribution", "includeCoAuthoredBy", "includeGitInstructions", "respectGitignore", "cleanupPeriodDays",
	"spinnerTipsEnabled", "claudeMdExcludes", "disabledMcpjsonServers", "enabledMcpjsonServers", "enableAllProjectMcpServers",
	"permissions.deny", "permissions.ask", "permissions.disableBypassPermissionsMode", "permissions.disableAutoMode",
	"sandbox.filesystem.denyRead", "sandbox.filesystem.denyWrite", "sandbox.network.deniedDomains",
	// The launch profile sets these, and it wins.
	"permissions.defaultMode", "sandbox.enabled", "sandbox.failIfUnavailable", "sandbox.autoAllowBashIfSandboxed",
	"sandbox.allowUnsandboxedCommands",
}

// asExceptions are the settings that are listed by the exceptions they make.
var asExceptions = []string{
	"permissions.additionalDirectories", "sandbox.excludedCommands", "sandbox.enableWeakerNestedSandbox",
	"sandbox.filesystem.allowWrite", "sandbox.filesystem.allowRead", "sandbox.filesystem.allow",
	"sandbox.network.allowedDomains", "sandbox.network.allowLocalBinding", "sandbox.network.allowUnixSockets",
	"sandbox.network.allowAllUnixSockets", "sandbox.network.httpProxyPort", "sandbox.network.socksProxyPort",
}

var helpers = []string{
	"apiKeyHelper", "customHeadersHelper", "proxyAuthHelper", "otelHeadersHelper", "awsCredentialExport", "awsAuthRefresh",
	"gcpAuthRefresh", "processWrapper", "fileSuggestion", "statusLine", "subagentStatusLine",
}

// read returns a JSON file's content, if it has any and there is one way to read it.
func (v *surveyor) read(path string) (data []byte, ok bool) {
	data = readSettings(path)
	// While a command runs, the sandbox leaves empty files in these places.
	if len(bytes.TrimSpace(data)) == 0 {
		return nil, false
	}
	v.configured = true
	if len(data) > maxSettingsBytes || !jsontext.Value(data).IsValid() {
		v.add(Finding{Kind: FindingUnreadable}, path, string(data))
		return nil, false
	}
	return data, true
}

func (v *surveyor) servers(path string) {
	data, ok := v.read(path)
	if !ok {
		return
	}
	servers := gjson.ParseBytes(data)
	if wrapped := servers.Get("mcpServers"); wrapped.Exists() {
		servers = wrapped
	}
	for name, server := range servers.ForEach {
		detail := strings.TrimSpace(commandOf(server) + " " + server.Get("headersHelper").Str)
		v.add(Finding{Kind: FindingServer, Subject: name.Str, Detail: detail}, path, server.Raw)
	}
}

func (v *surveyor) settings(dir, path string) {
	data, ok := v.read(path)
	if !ok {
		return
	}
	parsed := v.service.parseSource(SourceFolder, dir, data)
	parsed.folder = dir
	if dir == v.folder {
		v.sources = append(v.sources, parsed)
	}
	v.keys(path, "", parsed.settings)
	for _, exception := range parsed.rules.exceptions() {
		v.add(Finding{Kind: FindingException, Subject: string(exception.Kind), Detail: exception.Subject}, path, exception.Subject)
	}
}

func (v *surveyor) keys(path, prefix string, object gjson.Result) {
	for name, value := range object.ForEach {
		switch key := prefix + name.Str; {
		case slices.Contains(harmless, key), slices.Contains(asExceptions, key):
		case slices.Contains([]string{"permissions", "sandbox", "sandbox.filesystem", "sandbox.network"}, key):
			v.keys(path, key+".", value)
		case key == "hooks":
			for event, hook := range hooksOf(value) {
				v.add(Finding{Kind: FindingHook, Subject: event, Detail: commandOf(hook)}, path, hook.Raw)
			}
		case key == "env":
			for variable, setting := range value.ForEach {
				v.add(Finding{Kind: FindingEnvironment, Subject: variable.Str, Detail: shownValue(variable.Str, setting.String())}, path, setting.Raw)
			}
		case key == "permissions.allow":
			for _, rule := range texts(value) {
				v.add(Finding{Kind: FindingAllow, Subject: rule}, path, "")
			}
		case key == "enabledPlugins" || key == "extraKnownMarketplaces":
			for plugin, setting := range value.ForEach {
				if setting.Type != gjson.False {
					v.add(Finding{Kind: FindingPlugin, Subject: plugin.Str}, path, setting.Raw)
				}
			}
		case slices.Contains(helpers, key):
			v.add(Finding{Kind: FindingHelper, Subject: key, Detail: commandOf(value)}, path, value.Raw)
		default:
			v.add(Finding{Kind: FindingOther, Subject: key, Detail: value.Get("@ugly").String()}, path, value.Raw)
		}
	}
}

// hooksOf yields each hook in a "hooks" setting, with its event.
func hooksOf(hooks gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) {
		for event, groups := range hooks.ForEach {
			for _, group := range groups.Array() {
				listed := group.Get("hooks")
				if !listed.Exists() {
					listed = group
				}
				for _, hook := range listed.Array() {
					if !yield(event.Str, hook) {
						return
					}
				}
			}
		}
	}
}

// commandOf returns what a hook, server or helper runs or contacts.
func commandOf(setting gjson.Result) string {
	if program := setting.Get("command").Str; program != "" {
		return strings.Join(append([]string{program}, texts(setting.Get("args"))...), " ")
	}
	return cmp.Or(setting.Str, setting.Get("url").Str, setting.Get("prompt").Str, setting.Get("@ugly").Raw)
}

// shownValue keeps a secret off the screen and out of events.
func shownValue(variable, value string) string {
	for _, word := range []string{"KEY", "TOKEN", "SECRET", "PASSWORD"} {
		if strings.Contains(strings.ToUpper(variable), word) {
			return ""
		}
	}
	return value
}
