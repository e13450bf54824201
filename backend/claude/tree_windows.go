package claude

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// appJob holds every engine. Its handle closes when this process ends, however
// it ends, and Windows then ends all that is in the job.
var appJob = sync.OnceValues(func() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	return job, err
})

// tree is an engine's process and everything that it starts: a job inside appJob.
type tree struct {
	process *os.Process

	mu  sync.Mutex
	job windows.Handle
}

// startTree hands over the key in a variable, as Go passes no extra pipes on
// Windows. The engine keeps it out of its commands' environments.
func startTree(cmd *exec.Cmd, apiKey string) (*tree, error) {
	if apiKey != "" {
		cmd.Env = append(cmd.Env, "ANTHROPIC_API_KEY="+apiKey)
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	t := &tree{process: cmd.Process}
	if err := t.confine(); err != nil {
		t.release()
		return nil, errors.Join(fmt.Errorf("put the engine in a job: %w", err), cmd.Process.Kill(), cmd.Wait())
	}
	return t, nil
}

func (t *tree) confine() error {
	outer, err := appJob()
	if err != nil {
		return err
	}
	if t.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return err
	}
	var assigned error
	err = t.process.WithHandle(func(handle uintptr) {
		process := windows.Handle(handle)
		assigned = errors.Join(windows.AssignProcessToJobObject(outer, process), windows.AssignProcessToJobObject(t.job, process))
	})
	return errors.Join(err, assigned)
}

// terminate asks the engine to end its commands and exit.
func (*tree) terminate(stdin io.Closer) { _ = stdin.Close() }

func (t *tree) kill() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.job != 0 {
		_ = windows.TerminateJobObject(t.job, 1)
	}
}

func (t *tree) release() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.job != 0 {
		_ = windows.CloseHandle(t.job)
		t.job = 0
	}
}
