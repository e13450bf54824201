package main

import (
	"slices"
	"testing"

	"github.com/go-json-experiment/json"
)

func TestMissingPackages(t *testing.T) {
	listing := "installed gcc c-compiler\nconfig-files socat \ninstalled pkgconf pkg-config (= 1.8), other\n"
	got := missingPackages([]string{"gcc", "socat", "pkg-config", "xvfb"}, listing)
	if want := []string{"socat", "xvfb"}; !slices.Equal(got, want) {
		t.Errorf("missing = %v, want %v", got, want)
	}
}

func TestNodeModulesAreKeptOnlyWhileTheyMatchTheLock(t *testing.T) {
	parse := func(packages string) npmLock {
		var lock npmLock
		if err := json.Unmarshal([]byte(`{"packages":{`+packages+`}}`), &lock); err != nil {
			t.Fatal(err)
		}
		return lock
	}
	locked := parse(`"":{},"a":{"version":"1"},"mac":{"version":"2","optional":true}`)
	for installed, want := range map[string]bool{
		`"a":{"version":"1"}`:                       true,
		`"a":{"version":"0"}`:                       false,
		`"mac":{"version":"2"}`:                     false,
		`"a":{"version":"1"},"mac":{"version":"1"}`: false,
	} {
		if got := locked.metBy(parse(installed)); got != want {
			t.Errorf("with %s: met = %v, want %v", installed, got, want)
		}
	}
}
