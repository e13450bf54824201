// Package secret keeps values in the operating system's keychain.
//
// A locked keychain blocks until its prompt is answered, so every call here
// has a deadline, and none belongs on the start-up path.
package secret

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/zalando/go-keyring"

	"deskhand/backend/fault"
)

const (
	service = "Deskhand"

	// patience leaves time to type a password into the keychain's own prompt.
	patience = 45 * time.Second
)

// The ways in which the keychain refuses.
var (
	ErrNotFound    = fault.New("extensions:secretNotFound")
	ErrUnavailable = fault.New("extensions:keychainUnavailable")
	ErrLocked      = fault.New("extensions:keychainLocked")
	ErrTooLarge    = fault.New("extensions:secretTooLarge")
)

// Get returns the value saved under name, or ErrNotFound.
func Get(ctx context.Context, name string) (string, error) {
	return await(ctx, func() (string, error) { return keyring.Get(service, name) })
}

// maxBytes is what Windows takes. macOS takes little more, and there the library
// leaves a process behind when it refuses.
const maxBytes = 2560

// Set saves value under name, replacing what was there. Except on Linux, a
// value over maxBytes gives ErrTooLarge.
func Set(ctx context.Context, name, value string) error {
	if len(value) > maxBytes && runtime.GOOS != "linux" {
		return ErrTooLarge
	}
	_, err := await(ctx, func() (string, error) { return "", keyring.Set(service, name, value) })
	return err
}

// Delete removes the value saved under name. An absent value is not an error.
func Delete(ctx context.Context, name string) error {
	_, err := await(ctx, func() (string, error) { return "", keyring.Delete(service, name) })
	if errors.Is(err, ErrNotFound) {
		return nil
	}
	return err
}

// await gives up on call when ctx or our patience ends. The library cannot be
// cancelled, so an abandoned call ends when its prompt does.
func await(ctx context.Context, call func() (string, error)) (string, error) {
	if err := ctx.Err(); err != nil {
		return "", err
	}
	type outcome struct {
		value string
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := call()
		done <- outcome{value, err}
	}()
	select {
	case got := <-done:
		return got.value, classify(got.err)
	case <-time.After(patience):
		return "", ErrLocked
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			return "", ErrLocked.Wrap(ctx.Err())
		}
		return "", ctx.Err()
	}
}

// macRefusals are how macOS's "security" tool exits, with the low byte of
// errSecInteractionNotAllowed, errSecAuthFailed and errSecUserCanceled.
var macRefusals = []int{-25308 & 0xff, -25293 & 0xff, -128 & 0xff}

func classify(err error) error {
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, keyring.ErrNotFound):
		return ErrNotFound
	case errors.Is(err, keyring.ErrSetDataTooBig):
		return ErrTooLarge
	case strings.Contains(err.Error(), "failed to unlock"): // go-keyring 0.2.8 has no name for a dismissed prompt
		return ErrLocked.Wrap(err)
	case exit != nil && slices.Contains(macRefusals, exit.ExitCode()):
		return ErrLocked.Wrap(err)
	default:
		return ErrUnavailable.Wrap(err)
	}
}
