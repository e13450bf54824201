//go:build linux

package faults

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"deskhand/backend/enginetest"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
	"deskhand/backend/secret/secrettest"
)

// roomy is a disk's usual size, well above what checkpoints leave free. Only what is written takes memory.
const roomy = "size=16g"

// machine is a computer with a keychain and two disks, all of which can be made to fail.
type machine struct {
	host.Host

	t     *testing.T
	model *scripted.Server
	// system holds the home folder, and drive, mounted inside that, the chats' folder.
	system, drive string
	log           journal
}

func newMachine(t *testing.T, disk string) *machine {
	t.Helper()
	m := &machine{t: t, system: disk, model: enginetest.Model(t)}
	stop, err := secrettest.Start()
	m.must(err)
	t.Cleanup(stop)

	m.mount(m.system)
	t.Setenv("TMPDIR", m.system)
	m.Host = enginetest.Host(t, m.model.URL)
	m.drive = filepath.Join(m.Home, "drive")
	m.mount(m.drive)

	// The engine starts through a script, which gives it a false clock once there is one.
	launcher := filepath.Join(m.Home, "engine")
	m.write(launcher, fmt.Sprintf("#!/bin/sh\n[ -e ~/clock ] && . ~/clock\nexec '%s' \"$@\"\n", enginetest.Binary(t)))
	m.Host = enginetest.Setenv(m.Host, "DESKHAND_CLI", launcher)
	m.Host = enginetest.Setenv(m.Host, "ANTHROPIC_API_KEY", "")
	m.Host = enginetest.Setenv(m.Host, "DBUS_SESSION_BUS_ADDRESS", os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	t.Cleanup(func() {
		if log := m.log.String(); t.Failed() {
			t.Log("the end of the app's log:\n", log[max(0, len(log)-4000):])
		}
	})
	return m
}

func (m *machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m *machine) until(what string, holds func() bool) {
	m.t.Helper()
	enginetest.Patience(*patience).Until(m.t, what, holds)
}

func (m *machine) write(path, content string) {
	m.t.Helper()
	m.must(errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o700)))
}

func (m *machine) glob(pattern ...string) []string {
	paths, err := filepath.Glob(filepath.Join(pattern...))
	m.must(err)
	return paths
}

// read returns "" for a file that is not there.
func read(path ...string) string {
	content, _ := os.ReadFile(filepath.Join(path...))
	return string(content)
}

func (m *machine) mount(disk string) {
	m.must(os.MkdirAll(disk, 0o700))
	if err := syscall.Mount("tmpfs", disk, "tmpfs", 0, roomy); err != nil {
		m.t.Fatalf("these tests must be able to mount a tmpfs in a user namespace: %v", err)
	}
	m.t.Cleanup(func() { m.must(syscall.Unmount(disk, syscall.MNT_DETACH)) })
}

// fill shrinks a disk until it has only so many blocks free. The system refuses if more was written meanwhile.
func (m *machine) fill(disk string, free int) {
	m.until("the disk to shrink", func() bool {
		var space syscall.Statfs_t
		m.must(syscall.Statfs(disk, &space))
		return syscall.Mount("", disk, "", syscall.MS_REMOUNT, fmt.Sprint("nr_blocks=", space.Blocks-space.Bfree+uint64(free))) == nil
	})
}

// protect makes a disk read-only, for root too. The system refuses while a file
// is open for writing. Without MS_BIND it would also refuse while one is deleted and
// still open, as an engine's .claude/.cc-writes is once the app has cleared it away.
func (m *machine) protect(disk string) {
	const readOnly = syscall.MS_REMOUNT | syscall.MS_BIND | syscall.MS_RDONLY
	if !eventually(func() bool { return syscall.Mount("", disk, "", readOnly, "") == nil }) {
		m.t.Fatalf("the disk does not turn read-only; in use: %q", m.inUse(disk))
	}
}

// inUse lists what this machine's processes hold on a disk.
func (m *machine) inUse(disk string) (held []string) {
	for _, p := range m.processes() {
		dir := fmt.Sprint("/proc/", p.ID)
		for _, link := range append(m.glob(dir, "fd", "*"), dir+"/cwd") {
			if path, _ := os.Readlink(link); strings.HasPrefix(path, disk) {
				held = append(held, p.Command+": "+path)
			}
		}
	}
	return held
}

// mend undoes fill and protect.
func (m *machine) mend(disk string) { m.must(syscall.Mount("", disk, "", syscall.MS_REMOUNT, roomy)) }

// lockKeychain returns the way to unlock it. Meanwhile nobody answers its prompt.
func (m *machine) lockKeychain() (unlock func()) {
	const login = dbus.ObjectPath("/org/freedesktop/secrets/collection/login")
	bus, err := dbus.SessionBus()
	m.must(err)
	service := bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets")
	m.must(service.Call("org.freedesktop.Secret.Service.Lock", 0, []dbus.ObjectPath{login}).Err)
	return func() {
		password := struct {
			Session           dbus.ObjectPath
			Parameters, Value []byte
			ContentType       string
		}{Value: []byte("test"), ContentType: "text/plain"}
		m.must(service.Call("org.freedesktop.Secret.Service.OpenSession", 0, "plain", dbus.MakeVariant("")).Store(new(dbus.Variant), &password.Session))
		m.must(service.Call("org.gnome.keyring.InternalUnsupportedGuiltRiddenInterface.UnlockWithMasterPassword", 0, login, password).Err)
	}
}

// process is a running program of this machine's.
type process struct {
	ID, Parent int
	Command    string
	// Mark is shared by an engine and all that it starts.
	Mark string
}

// processes lists those that have this machine's home, or work in it.
func (m *machine) processes() (found []process) {
	for _, dir := range m.glob("/proc/[0-9]*") {
		environ := strings.Split(read(dir, "environ"), "\x00")
		if cwd, _ := os.Readlink(dir + "/cwd"); !strings.HasPrefix(cwd, m.Home) && !slices.Contains(environ, "HOME="+m.Home) {
			continue
		}
		p := process{Command: fmt.Sprintf("%.100s", read(dir, "cmdline")), Mark: host.Host{Environ: environ}.Getenv("DESKHAND_ENGINE")}
		p.ID, _ = strconv.Atoi(filepath.Base(dir))
		_, status, _ := strings.Cut(read(dir, "status"), "PPid:")
		if _, err := fmt.Sscan(status, &p.Parent); err == nil { // or it has just ended
			found = append(found, p)
		}
	}
	return found
}

// journal gathers what every run of the app logs, off the disks that fail.
type journal struct {
	mu   sync.Mutex
	text strings.Builder
}

func (j *journal) Write(p []byte) (int, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.Write(p)
}

func (j *journal) String() string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.text.String()
}
