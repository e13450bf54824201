package command

// Explain gives the account of line, run by shell in the folder dir.
func Explain(line string, _ Shell, _ string) Account {
	return Account{Command: Reveal(line), Gaps: []Gap{{Reason: Unreadable}}}
}
