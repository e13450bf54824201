package process

import (
	"os"
	"testing"

	"golang.org/x/sys/windows"
)

func TestChildHasNoConsoleWindow(t *testing.T) {
	const isChild = "DESKHAND_TEST_CHILD"
	if os.Getenv(isChild) != "" {
		if window, _, _ := windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleWindow").Call(); window != 0 {
			t.Fatal("the child has a console window")
		}
		return
	}
	child := Command(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), isChild+"=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}
