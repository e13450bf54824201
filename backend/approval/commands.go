package approval

import (
	"slices"

	"deskhand/backend/command"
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
		if scope.Mode != ModePlan || account.OnlyReads {
			request.Choices = []Choice{ChoiceAllow, ChoiceSandbox, ChoiceDeny}
		}
		if p.losesFiles(bounds, account, c.cwd) {
			request.Choices = once
		}
		return ask(request)
	case scope.Mode == ModePlan && !account.OnlyReads:
		return refuse("The chat is in Plan only, where a command runs only if it plainly just reads (ls, cat, grep and the like).")
	case !excluded && p.losesFiles(bounds, account, c.cwd):
		return refuse("This would move files into a folder that the sandbox hides, where they are thrown away. " +
			"Keep them in the chat's folder, or ask to leave the sandbox.")
	case scope.Mode == ModeAsk:
		return ask(request)
	case scope.AskEachChange && !account.OnlyReads:
		return ask(request, CautionNoUndo)
	}
	return run(request)
}

// losesFiles reports whether a command takes files away and puts them somewhere
// hidden. On Linux a hidden folder is an empty one that accepts writes and
// vanishes when the command ends, so the move would seem to work.
func (p *Policy) losesFiles(bounds sandbox.Bounds, account command.Account, cwd string) bool {
	masked := func(e command.Effect) bool {
		return e.Target != "" && bounds.Access(sandbox.Resolve(sandbox.Expand(e.Target, p.host.Home, cwd))).Masked()
	}
	takes := slices.ContainsFunc(account.Effects, func(e command.Effect) bool {
		return (e.Kind == command.Moves || e.Kind == command.Deletes) && !masked(e)
	})
	return takes && slices.ContainsFunc(account.Effects, func(e command.Effect) bool {
		return e.Kind == command.Changes && masked(e)
	})
}
