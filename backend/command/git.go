package command

import (
	"path"
	"strings"
)

// Git is described as it comes: the hooks and helpers that a repository
// configures are not read.
var gitTools = map[string]program{
	"git": {flags: "-P --no-pager --no-optional-locks", texts: "-C", does: gitFolder, sub: map[string]program{
		"status log diff show blame shortlog describe rev-parse rev-list ls-files ls-tree cat-file merge-base show-ref check-ignore count-objects": {
			flags: anyFlag, risky: "--output --ext-diff --textconv --filters --no-index --show-signature --contents --help", does: gitReads,
		},
		"grep":   {flags: "-nilwEFcvh", texts: "-eABC", does: gitReads},
		"branch": {flags: "-arvdDmMf --all --list --show-current --merged --no-merged", does: gitListsOrChanges},
		"tag":    {flags: "-adfn --list", texts: "-m", does: gitListsOrChanges},
		"remote": {flags: "-v", does: gitListsOrChanges},
		"reflog": {flags: "-0123456789 --oneline", does: gitListsOrChanges},
		"config": {flags: "-l --list --get --get-all --global --local --show-origin", does: gitConfig},

		"add init": {flags: "-Aufvq --all --force", texts: "-b", does: gitRecords},
		"commit":   {flags: "-aqsnv --all --amend --allow-empty --no-edit --no-verify", texts: "-m --message --author", reads: "-F", does: gitRecords},
		"rm":       {flags: "-fq --cached --force", deep: "-r", does: gitRemove},
		"mv":       {flags: "-fv", does: all(transfer(Moves), gitRecords)},
		"clean":    {flags: "-dfxXq --force", does: func(c *call) { c.touch(Deletes, foundIn(literal(".")), true) }},
		"stash":    {flags: "-uq --include-untracked", texts: "-m", does: gitStash},

		"checkout switch restore reset merge rebase cherry-pick revert": {
			flags: "-fq --force --hard --soft --mixed --staged --no-ff --ff-only --no-edit --squash --abort --continue --ours --theirs",
			texts: "-bBcm --source",
			does:  gitRewrites,
		},

		"submodule": {sub: map[string]program{
			"status":     {flags: "--recursive", does: gitReads},
			"add update": {flags: "-f --init --recursive --remote", texts: "-b", does: all(gitRemote(Contacts), gitRewrites)},
			"deinit":     {flags: "-f --force", does: all(eachTree(Deletes), gitRecords)},
		}},
		"clone": {flags: "-q --quiet --single-branch", texts: "-b --branch --depth", does: gitClone},
		"fetch": {flags: "-pq --all --prune --tags", texts: "--depth", does: all(gitRemote(Contacts), gitRecords)},
		"pull":  {flags: "-q --rebase --ff-only --no-edit", does: all(gitRemote(Contacts), gitRewrites)},
		"push":  {flags: "-ufq --set-upstream --force --force-with-lease --tags --delete", does: gitRemote(Uploads)},
	}},
}

func gitFolder(c *call) {
	for _, folder := range c.values("-C") {
		c.enter(folder)
	}
}

func gitReads(c *call)   { c.trees(Reads, nil) }
func gitRecords(c *call) { c.touch(ChangesHistory, literal("."), false) }

func gitRewrites(c *call) {
	c.trees(Changes, nil)
	gitRecords(c)
}

func gitListsOrChanges(c *call) {
	if len(c.operands) == 0 || c.has("--list") {
		gitReads(c)
	} else {
		gitRecords(c)
	}
}

func gitConfig(c *call) {
	file := literal(".git/config")
	if c.has("--global") {
		file = word{text: "~/.gitconfig", home: true}
	}
	if c.has("-l --list --get --get-all") || len(c.operands) == 1 && c.operands[0].fixed() && strings.Contains(c.operands[0].text, ".") {
		c.file(Reads, file)
	} else {
		c.file(Changes, file)
	}
}

func gitRemove(c *call) {
	if !c.has("--cached") {
		c.files(Deletes, c.operands)
	}
	gitRecords(c)
}

func gitStash(c *call) {
	if action := c.operand(0).text; len(c.options) == 0 && len(c.operands) == 1 && (action == "list" || action == "show") {
		gitReads(c)
	} else {
		gitRewrites(c)
	}
}

func gitClone(c *call) {
	origin := c.operand(0)
	if host, ok := remoteHost(origin); ok {
		c.named(Contacts, host)
	} else {
		c.touch(Reads, origin, true)
	}
	folders := c.after(1)
	if len(folders) == 0 {
		folders = []word{origin.with(strings.TrimSuffix(path.Base(origin.text), ".git"))}
	}
	c.trees(Changes, folders)
}

// gitRemote describes talking to a remote, whose host is usually in the repository's settings.
func gitRemote(kind Kind) func(*call) {
	return func(c *call) {
		host, ok := remoteHost(c.operand(0))
		if !ok {
			host = unnamed(strings.TrimSpace(c.name + " " + c.operand(0).text))
		}
		c.named(kind, host)
	}
}
