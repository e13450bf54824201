package launcher

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// TestMain stands in for Deskhand's own program.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == Flag {
		os.Exit(Run(os.Args[2:]))
	}
	m.Run()
}

func TestBothLaunchersStartAServerOutsideTheChatsFolder(t *testing.T) {
	dir, chats := t.TempDir(), t.TempDir()
	complaints := filepath.Join(dir, "stderr.txt")
	shell, err := Prefix(dir, complaints)
	self, selfErr := os.Executable()
	if err != nil || selfErr != nil || os.WriteFile(filepath.Join(dir, "own"), nil, 0o600) != nil {
		t.Fatal(err, selfErr)
	}
	for _, prefix := range [][]string{shell, {self, Flag, dir, complaints}} {
		run := func(command ...string) (output, said string, status int) {
			cmd := exec.CommandContext(t.Context(), prefix[0], slices.Concat(prefix[1:], command)...)
			cmd.Dir, cmd.Stdin = chats, strings.NewReader("request\n")
			out, _ := cmd.Output()
			text, _ := os.ReadFile(complaints)
			return string(out), string(text), cmd.ProcessState.ExitCode()
		}
		output, said, status := run("sh", "-c", `cat; ls own; echo "$0" >&2; exit 3`, "a & b")
		if output != "request\nown\n" || said != "a & b\n" || status != 3 {
			t.Errorf("%s: wrote %q, complained %q, ended with %d", prefix[0], output, said, status)
		}
		if _, said, _ := run("not-installed"); said != NoProgram {
			t.Errorf("%s: a missing program gives %q", prefix[0], said)
		}
	}
}

func TestArgumentsOfABatchFileStayText(t *testing.T) {
	line, _ := batchLine(`C:\Program Files\npx.CMD`, []string{"", "a&b", `say "hi"`, `C:\dir\`, "%PATH%", "a\nb"})
	const want = `cmd.exe /e:ON /v:OFF /d /s /c ""C:\Program Files\npx.CMD" "" "a&b" "say ""hi""" "C:\dir\\" "%%cd:~,%PATH%%cd:~,%" "a b""`
	if line != want {
		t.Errorf("got  %s\nwant %s", line, want)
	}
	if _, isBatch := batchLine(`C:\node.exe`, nil); isBatch {
		t.Error("a program was taken for a batch file")
	}
}
