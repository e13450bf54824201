//go:build linux

package faults

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"

	"deskhand/backend/enginetest"
)

var (
	firstSeed = flag.Int("faults.from", 1, "the first seed of TestNothingIsLostUnderFaults")
	seeds     = flag.Int("faults.seeds", 2, "how many seeds to run")
	perSeed   = flag.Int("faults.each", 6, "how many faults a seed has")
	patience  = flag.Duration("faults.patience", time.Minute, "how long to wait for any one thing; a seed gets ten times that")
)

// The test binary plays three parts. These variables pick the two that `go test` does not start.
const (
	appVariable  = "FAULTS_APP"
	diskVariable = "FAULTS_DISK"
)

func TestMain(m *testing.M) {
	if os.Getenv(appVariable) != "" {
		os.Exit(serve())
	}
	m.Run()
}

// TestNothingIsLostUnderFaults pairs random work with random faults. A seed fixes the choices, though not the timing.
func TestNothingIsLostUnderFaults(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			isolate(t, seed, func(o *ordeal) {
				for range *perSeed {
					o.randomRound()
				}
			})
		})
	}
}

// isolate runs the test again in a process with private mounts, where story is given a fresh machine.
func isolate(t *testing.T, seed int, story func(*ordeal)) {
	t.Helper()
	if disk := os.Getenv(diskVariable); disk != "" {
		o := newOrdeal(newMachine(t, disk), seed)
		story(o)
		o.finish()
		return
	}
	t.Parallel()
	disk, err := os.MkdirTemp("", "f") // short, for the sandbox's sockets
	if err != nil {
		t.Fatal(err)
	}
	defer os.Remove(disk)

	only := "^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	cmd := exec.CommandContext(t.Context(), "/proc/self/exe", "-test.v", "-test.run", only, fmt.Sprint("-test.timeout=", 10**patience),
		fmt.Sprint("-faults.from=", seed), fmt.Sprint("-faults.each=", *perSeed), fmt.Sprint("-faults.patience=", *patience))
	cmd.Env = append(os.Environ(), diskVariable+"="+disk)
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Setpgid:     true,
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	var output strings.Builder
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatalf("these tests need user and mount namespaces, as the engine's sandbox does: %v", err)
	}
	err = cmd.Wait()
	// The nested report is marked, so that `go test` does not take it for its own.
	t.Log("\n| " + strings.ReplaceAll(output.String(), "\n", "\n| "))
	if err != nil || !strings.Contains(output.String(), "--- PASS: "+t.Name()) {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // what a seed that ran out of time left in its group
		t.Fatal(errors.Join(errors.New("the test failed in its namespace"), err))
	}
}

func eventually(holds func() bool) bool { return enginetest.Patience(*patience).Eventually(holds) }

func dump(value any) string {
	text, _ := json.Marshal(value, json.Deterministic(true))
	return string(text)
}
