// Package launcher starts a stdio MCP server in a folder of its own.
//
// The engine (2.1.358) starts every server in the chat's folder, where npx,
// python and Windows itself look for code first, and that folder may be a
// stranger's. It also reports a crash only as "Connection closed".
package launcher

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"deskhand/backend/process"
)

// Flag, as Deskhand's first argument, makes it call [Run] and open no window.
const Flag = "--start-server"

// NoProgram is all the complaints file holds if there was nothing to start.
const NoProgram = "no-such-program"

// script is [Run] for systems with a shell, which leaves no process of ours in between.
const script = `cd "$0" && exec 2>"$1" && shift && command -v "$1" >/dev/null && exec "$@"; printf ` + NoProgram + ` >&2`

// Prefix returns the words that go before a server's command, so that it
// starts in dir and its error output goes to the file complaints.
func Prefix(dir, complaints string) ([]string, error) {
	if runtime.GOOS != "windows" {
		return []string{"/bin/sh", "-c", script, dir, complaints}, nil
	}
	self, err := os.Executable()
	return []string{self, Flag, dir, complaints}, err
}

// Run takes the arguments after [Flag], runs the server on this process's
// input and output, and returns its exit status.
func Run(args []string) int {
	const failed = 1
	if len(args) < 3 || os.Chdir(args[0]) != nil {
		return failed
	}
	complaints, err := os.Create(args[1])
	if err != nil {
		return failed
	}
	defer complaints.Close()
	cmd := process.Command(context.Background(), args[2], args[3:]...)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = os.Stdin, os.Stdout, complaints
	if _, err := exec.LookPath(args[2]); err != nil {
		_, _ = fmt.Fprint(complaints, NoProgram)
		return failed
	}
	if err = adapt(cmd); err == nil {
		err = cmd.Run()
	}
	if cmd.ProcessState == nil {
		_, _ = fmt.Fprint(complaints, err)
		return failed
	}
	return cmd.ProcessState.ExitCode()
}

// batchLine returns the command line that has cmd.exe run path, if that is a
// batch file such as npx.cmd. Its rules differ from every other program's: an
// unquoted "&" starts a second command, and "%" expands even inside quotes.
func batchLine(path string, args []string) (line string, isBatch bool) {
	if extension := strings.ToLower(filepath.Ext(path)); extension != ".cmd" && extension != ".bat" {
		return "", false
	}
	words := append([]string{path}, args...)
	for i, word := range words {
		words[i] = quoteForBatch(word)
	}
	return `cmd.exe /e:ON /v:OFF /d /s /c "` + strings.Join(words, " ") + `"`, true
}

func quoteForBatch(word string) string {
	var quoted strings.Builder
	backslashes := 0
	for _, r := range word + `"` {
		switch r {
		case '"': // the program behind the batch file would take a backslash to escape it
			quoted.WriteString(strings.Repeat(`\`, backslashes) + `""`)
		case '%': // an empty piece of %cd% keeps it from starting a variable's name
			quoted.WriteString(`%%cd:~,%`)
		case '\r', '\n': // either would end the command
			quoted.WriteByte(' ')
		default:
			quoted.WriteRune(r)
		}
		if backslashes++; r != '\\' {
			backslashes = 0
		}
	}
	return `"` + strings.TrimSuffix(quoted.String(), `"`)
}
