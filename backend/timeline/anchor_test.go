package timeline

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
)

func TestManyScatteredChangesAreCountedExactly(t *testing.T) {
	var before, after strings.Builder
	for n := range 20_000 {
		fmt.Fprintf(&before, "entry %d is %d\n", n, n%2)
		fmt.Fprintf(&after, "entry %d is 0\n", n)
	}
	if got := Compare(before.String(), after.String()); got.Added != 10_000 || got.Removed != 10_000 {
		t.Errorf("+%d -%d, want 10000 of each", got.Added, got.Removed)
	}
}

func TestLineEditsTurnOneTextIntoTheOther(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() string {
		lines := make([]string, random.IntN(20))
		for i := range lines {
			lines[i] = strings.Repeat("x", random.IntN(25))
		}
		return strings.Join(lines, "\n")
	}
	for range 2000 {
		before, after := text(), text()
		if got, err := udiff.Apply(before, lineEdits(before, after)); err != nil || got != after {
			t.Fatalf("%q became %q (%v), want %q", before, got, err, after)
		}
	}
}
