// Package secrettest gives a test binary a keychain of its own: a private
// session bus with an unlocked gnome-keyring on it.
package secrettest

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// busConfig names no service directory, so the bus starts nothing by itself.
const busConfig = `<busconfig>
  <type>session</type>
  <listen>unix:dir=%s</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>`

// Start points this process at a new, empty keychain. Call it once, from
// TestMain: the bus connection is shared by the whole process.
func Start() (stop func(), err error) {
	home, err := os.MkdirTemp("", "keychain")
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(context.Background())
	var started []*exec.Cmd
	end := func() {
		cancel()
		for _, cmd := range started {
			_ = cmd.Wait() // killed by cancel
		}
		_ = os.RemoveAll(home)
	}
	defer func() {
		if err != nil {
			end()
		}
	}()
	env := []string{"HOME=" + home, "XDG_RUNTIME_DIR=" + home}

	config := filepath.Join(home, "bus.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, busConfig, home), 0o600); err != nil {
		return nil, err
	}
	bus := exec.CommandContext(ctx, "dbus-daemon", "--nofork", "--print-address", "--config-file", config)
	bus.Env = env
	out, err := bus.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := bus.Start(); err != nil {
		return nil, fmt.Errorf("start the session bus: %w", err)
	}
	started = append(started, bus)
	line, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("read the bus address: %w", err)
	}
	address := strings.TrimSpace(line)

	daemon := exec.CommandContext(ctx, "gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets")
	daemon.Env = append([]string{"DBUS_SESSION_BUS_ADDRESS=" + address}, env...)
	daemon.Stdin = strings.NewReader("test")
	if err := daemon.Start(); err != nil {
		return nil, fmt.Errorf("start gnome-keyring: %w", err)
	}
	started = append(started, daemon)
	if err := awaitSecretService(address); err != nil {
		return nil, err
	}
	return end, os.Setenv("DBUS_SESSION_BUS_ADDRESS", address)
}

func awaitSecretService(address string) error {
	conn, err := dbus.Connect(address)
	if err != nil {
		return fmt.Errorf("join the session bus: %w", err)
	}
	defer func() { _ = conn.Close() }()
	login := conn.Object("org.freedesktop.secrets", "/org/freedesktop/secrets/collection/login")
	deadline := time.Now().Add(time.Minute)
	for {
		_, err := login.GetProperty("org.freedesktop.Secret.Collection.Locked")
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("wait for gnome-keyring: %w", err)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
