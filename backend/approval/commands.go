package approval

import (
	"deskhand/backend/command"
	"deskhand/backend/fspath"
	"deskhand/backend/sandbox"
)

// escapeFlag is how the model asks to leave the sandbox.
const escapeFlag = "dangerouslyDisableSandbox"

func (p *Policy) judgeCommand(scope Scope, bounds sandbox.Bounds, c call) ruling {
	line, shell := c.field("command").Str, command.Bash
	if c.name == "PowerShell" {
		shell = command.PowerShell
	}
	account := command.Explain(line, shell, c.cwd)
	request := Request{Kind: KindCommand, Subject: line, Folder: c.cwd, Description: c.field("description").Str, Account: &account, Choices: once}

	// The engine only promises to sandbox Bash.
	boxed := scope.Sandboxed && shell == command.Bash
	excluded := boxed && bounds.MayExclude(line)
	escapes := c.field(escapeFlag).Bool()
	writesHidden, losesFiles := p.hiddenWrites(bounds, account, c.cwd)
	switch {
	case bounds.NeverLeave && (escapes || excluded || !boxed):
		return refuse("The user's settings never let a command run outside the sandbox, and this one would.")
	case !boxed && escapes:
		request.Kind = KindEscape
		return ask(request, CautionNoSandbox)
	case !boxed:
		return ask(request, CautionNoSandbox)
	case excluded && (escapes || scope.Mode != ModeWork || scope.AskEachChange):
		request.Kind = KindEscape
		return ask(request, CautionExcluded)
	case escapes:
		request.Kind = KindEscape
		if !losesFiles && (scope.Mode != ModePlan || account.OnlyReads) {
			request.Choices = []Choice{ChoiceAllow, ChoiceSandbox, ChoiceDeny}
		}
		return ask(request)
	case scope.Mode == ModePlan && !account.OnlyReads:
		return refuse("The chat is in Plan only, where a command runs only if it plainly just reads (ls, cat, grep and the like).")
	case !excluded && losesFiles:
		return refuse("This would move files into a folder that the sandbox hides, where they cannot be kept. " +
			"Keep them in the chat's folder, or ask to leave the sandbox.")
	}

	r := run(request)
	if scope.Mode == ModeAsk {
		r = ask(request)
	} else if scope.AskEachChange && !account.OnlyReads {
		r = ask(request, CautionNoUndo)
	}
	if writesHidden && !excluded {
		r.warning = "This command writes into a folder that the sandbox hides. Even if it reports success, nothing is kept there."
	}
	return r
}

// hiddenWrites reports whether a command writes somewhere that the sandbox
// hides, and whether it also takes the originals away. On Linux a hidden folder
// is an empty one that vanishes when the command ends. It is made read-only,
// but that does not bind root, to whom a move there would seem to work.
func (p *Policy) hiddenWrites(bounds sandbox.Bounds, account command.Account, cwd string) (writes, losesFiles bool) {
	var takes bool
	for _, effect := range account.Effects {
		path := fspath.Resolve(fspath.Expand(effect.Target, p.host.Home, cwd))
		hidden := effect.Target != "" && bounds.Access(path).Masked()
		writes = writes || hidden && effect.Kind == command.Changes
		takes = takes || !hidden && (effect.Kind == command.Moves || effect.Kind == command.Deletes)
	}
	return writes, writes && takes
}
