package process

import (
	"errors"
	"syscall"
	"testing"
)

func TestChildHoldsNoPipeOfTheWindowOpen(t *testing.T) {
	var pipe [2]int
	if err := syscall.Pipe2(pipe[:], syscall.O_NONBLOCK); err != nil { // as in Wails, without O_CLOEXEC
		t.Fatal(err)
	}
	defer syscall.Close(pipe[0])

	child := Command(t.Context(), "sleep", "600")
	if err := errors.Join(child.Start(), syscall.Close(pipe[1])); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = child.Wait() }) // killed with the test's context

	if n, err := syscall.Read(pipe[0], make([]byte, 1)); n != 0 || err != nil {
		t.Errorf("reading gave %d, %v; want the pipe's end", n, err)
	}
}
