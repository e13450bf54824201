package sandbox

import (
	"maps"
	"runtime"
	"slices"
)

// Overview is everything that Settings shows about the sandbox.
type Overview struct {
	// System is "darwin", "linux" or "windows"; some rules work on only one.
	System  string        `json:"system"`
	Rules   Rules         `json:"rules"`
	Folders []FolderRules `json:"folders"`
	// Locked names the fields of Rules that Managed decides.
	Locked     []string      `json:"locked"`
	Managed    Rules         `json:"managed"`
	Exceptions []Exception   `json:"exceptions"`
	Trust      []FolderTrust `json:"trust"`
}

// FolderRules hold for chats in a folder or under it, on top of the general ones.
type FolderRules struct {
	Folder string `json:"folder"`
	Rules  Rules  `json:"rules"`
}

// FolderTrust is the user's answer to "Trust this folder?".
type FolderTrust struct {
	Folder  string `json:"folder"`
	Trusted bool   `json:"trusted"`
}

// Overview gathers the rules and exceptions of every source.
func (s *Service) Overview() Overview {
	all := s.file.Get()
	o := Overview{System: runtime.GOOS, Rules: all.Rules}
	sources := s.sources(nil, loading{})
	managed := s.managedSources()
	for _, each := range managed {
		o.Managed = o.Managed.plus(each.rules)
	}
	for _, locked := range lockedRules(managed) {
		o.Locked = append(o.Locked, locked.field)
	}
	if o.Managed.Strict && !slices.Contains(o.Locked, "strict") { // as a policy that allows only its own sites implies
		o.Locked = append(o.Locked, "strict")
	}
	for _, folder := range slices.Sorted(maps.Keys(all.Folders)) {
		o.Folders = append(o.Folders, FolderRules{folder, all.Folders[folder]})
		sources = append(sources, source{kind: SourceApp, folder: folder, rules: all.Folders[folder]})
	}
	var commands []Exception
	for _, folder := range slices.Sorted(maps.Keys(all.Trust)) {
		o.Trust = append(o.Trust, FolderTrust{folder, all.Trust[folder].Trusted})
		if found := s.lastSurvey(folder); s.decided(found, true) {
			sources = append(sources, found.sources...)
			commands = append(commands, found.helpers()...)
		}
	}
	o.Exceptions = append(s.exceptions(sources), commands...)
	return o
}

// Summary is what the sandbox permits in one chat.
type Summary struct {
	Rules      Rules       `json:"rules"`
	Exceptions []Exception `json:"exceptions"`
	// Declined are the folders that were opened without their settings.
	Declined []string `json:"declined"`
}

// Summary describes a chat with these folders.
func (s *Service) Summary(folders []string) Summary {
	loaded := s.load(folders)
	summary := Summary{Rules: s.bounds(folders, nil, loaded).Rules, Exceptions: s.exceptions(s.sources(folders, loaded))}
	for _, folder := range folders {
		if found := s.lastSurvey(folder); s.decided(found, true) {
			summary.Exceptions = append(summary.Exceptions, found.helpers()...)
		} else {
			summary.Declined = append(summary.Declined, folder)
		}
	}
	return summary
}
