package rewind

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// scramble makes random changes under top. It draws from so few names that
// files, folders and links keep taking each other's places.
func (d *desk) scramble(random *rand.Rand, top string, count int) {
	pick := func() string {
		name := top
		for range 1 + random.IntN(3) {
			if info, err := os.Lstat(d.in(name)); err == nil && !info.IsDir() {
				break
			}
			name = path.Join(name, []string{"a", "b", "c.txt", "照片"}[random.IntN(4)])
		}
		return d.in(name)
	}
	for range count {
		name := pick()
		info, err := os.Lstat(name)
		isLink := err == nil && info.Mode()&fs.ModeSymlink != 0
		_ = os.MkdirAll(filepath.Dir(name), 0o750)
		// Many of these fail, which changes nothing and is as good a case as any.
		switch action := random.IntN(10); {
		case action < 2 || isLink && action < 8:
			_ = os.RemoveAll(name)
		case action < 5:
			_ = os.WriteFile(name, []byte(strings.Repeat("\x00text\n", random.IntN(4))), 0o600)
		case action == 5:
			_ = os.Mkdir(name, 0o750)
		case action == 6:
			_ = os.Chmod(name, 0o700|fs.FileMode(random.IntN(0o100)))
		case action == 7:
			_ = os.Chtimes(name, time.Time{}, time.Unix(random.Int64N(2e9), 0))
		case action == 8:
			_ = os.Symlink([]string{"a", "..", "missing"}[random.IntN(3)], name)
		default:
			_ = os.Rename(name, pick())
		}
	}
}

func forSeeds(t *testing.T, count uint64, property func(*desk, *rand.Rand)) {
	t.Helper()
	for seed := range count {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			d, random := newDesk(t, nil), rand.New(rand.NewPCG(seed, 1))
			d.scramble(random, ".", 30)
			property(d, random)
		})
	}
}

func TestARewindGivesBackTheSameTreeAndSoDoesUndoingIt(t *testing.T) {
	t.Parallel()
	forSeeds(t, 20, func(d *desk, random *rand.Rand) {
		var targets []Target
		var trees []map[string]string
		for range 4 {
			trees = append(trees, d.snapshot())
			targets = append(targets, d.turn("a", func() {
				d.scramble(random, ".", 10)
				d.scramble(random, ".git", 3)
				d.write(files{".git/HEAD": fmt.Sprint(d.turnCount)})
			}))
		}
		last, late := d.snapshot(), 1+random.IntN(3)
		undoLate := d.rewind(targets[late])
		d.expectFolder(trees[late])
		undoFirst := d.rewind(targets[0])
		d.expectFolder(trees[0])
		d.rewind(undoFirst)
		d.expectFolder(trees[late])
		d.rewind(undoLate)
		d.expectFolder(last)
		d.rewind(targets[0])
		d.expectFolder(trees[0])
	})
}

func TestARewindKeepsEveryFileWrittenByHand(t *testing.T) {
	t.Parallel()
	forSeeds(t, 20, func(d *desk, random *rand.Rand) {
		target := d.turn("a", func() { d.scramble(random, ".", 15) })
		chats := d.snapshot()
		d.scramble(random, ".", 8)
		last := d.snapshot()
		undo, err := d.tryRewind(target, false)
		if errors.Is(err, ErrNothingChosen) {
			return
		}
		must(d.t, err)
		rewound := d.snapshot()
		untimed := func(description string) string {
			mode, rest, _ := strings.Cut(description, " ")
			return mode + strings.TrimLeft(rest, "0123456789")
		}
		for name := range maps.Keys(last) {
			if byHand := untimed(last[name]) != untimed(chats[name]); byHand && last[name][0] != 'd' && rewound[name] != last[name] {
				d.t.Fatalf("%s was %s and is %s", name, last[name], rewound[name])
			}
		}
		d.rewind(undo)
		d.expectFolder(last)
	})
}
