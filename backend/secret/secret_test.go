package secret_test

import (
	"errors"
	"log"
	"testing"

	"deskhand/backend/secret"
	"deskhand/backend/secret/secrettest"
)

func TestMain(m *testing.M) {
	stop, err := secrettest.Start()
	if err != nil {
		log.Fatal(err)
	}
	defer stop()
	m.Run()
}

func TestValueIsKeptReplacedAndDeleted(t *testing.T) {
	ctx := t.Context()
	for _, value := range []string{"first", "第二 \"quoted\"\n"} {
		if err := secret.Set(ctx, "token", value); err != nil {
			t.Fatal(err)
		}
		if got, err := secret.Get(ctx, "token"); err != nil || got != value {
			t.Fatalf("Get = %q, %v; want %q", got, err, value)
		}
	}
	for range 2 {
		if err := secret.Delete(ctx, "token"); err != nil {
			t.Fatal(err)
		}
	}
	if _, err := secret.Get(ctx, "token"); !errors.Is(err, secret.ErrNotFound) {
		t.Fatalf("Get after Delete: %v; want ErrNotFound", err)
	}
}
