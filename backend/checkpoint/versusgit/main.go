// Command versusgit times checkpoints beside "git add -A && git write-tree" on
// one kind of folder, and prints the medians as JSON. Run it once for each
// kind, so that the peak memory it reports is that kind's.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"

	"deskhand/backend/checkpoint"
)

func main() {
	kind := flag.String("folder", "go", "go (a copy of Go's own tree), small (100,000 files) or photos (2 GB)")
	size := flag.Float64("size", 1, "scales the two generated folders")
	runs := flag.Int("runs", 3, "first captures to time; each is followed by five later ones")
	flag.Parse()
	if err := run(context.Background(), *kind, *size, *runs); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, kind string, size float64, runs int) error {
	scratch, err := os.MkdirTemp("", "versusgit")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	folder := filepath.Join(scratch, "folder")
	if err := fill(ctx, folder, kind, size); err != nil {
		return err
	}
	// Neither side should pay for writing the folder itself to disk.
	_ = exec.CommandContext(ctx, "sync").Run()
	times := map[string][]float64{}
	for range runs {
		if err := race(ctx, folder, filepath.Join(scratch, "stores"), times); err != nil {
			return err
		}
	}
	results := map[string]float64{"peakMiB": peakMiB()}
	for name, all := range times {
		results[name] = slices.Sorted(slices.Values(all))[len(all)/2]
	}
	return json.MarshalWrite(os.Stdout, results, json.Deterministic(true))
}

// race has both sides take a first checkpoint, then later ones after a few edits.
func race(ctx context.Context, folder, stores string, times map[string][]float64) error {
	defer os.RemoveAll(stores)
	git := func(args ...string) error {
		command := exec.CommandContext(ctx, "git", args...)
		command.Dir = folder
		command.Env = []string{"GIT_CONFIG_NOSYSTEM=1", "GIT_DIR=" + filepath.Join(stores, "git"), "GIT_WORK_TREE=" + folder}
		return command.Run()
	}
	if err := errors.Join(os.Mkdir(stores, 0o700), git("init")); err != nil {
		return err
	}
	store, err := checkpoint.Open(ctx, filepath.Join(stores, "checkpoints.db"), checkpoint.DefaultLimits)
	if err != nil {
		return err
	}
	defer store.Close()
	timed := func(name string, work func() error) error {
		_ = exec.CommandContext(ctx, "sync").Run()
		start := time.Now()
		err := work()
		times[name] = append(times[name], time.Since(start).Seconds()*1000)
		return err
	}
	for _, stage := range []string{"first", "later", "later", "later", "later", "later"} {
		for i := range 3 {
			if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("edited%d.txt", i)), []byte(time.Now().String()), 0o600); err != nil {
				return err
			}
		}
		err := errors.Join(
			timed(stage+"Ms", func() error {
				gaps, err := store.Capture(ctx, checkpoint.Request{Folder: folder, Chat: "chat", Turn: "turn", Busy: true})
				if slices.ContainsFunc(gaps, func(gap checkpoint.Gap) bool { return !gap.Reason.Harmless() }) {
					return fmt.Errorf("the capture left out %d paths", len(gaps))
				}
				return err
			}),
			timed(stage+"GitMs", func() error { return errors.Join(git("add", "-A"), git("write-tree")) }),
		)
		if err != nil {
			return err
		}
	}
	return nil
}

func fill(ctx context.Context, folder, kind string, size float64) error {
	noise := rand.NewChaCha8([32]byte{})
	switch kind {
	case "go":
		root, err := exec.CommandContext(ctx, "go", "env", "GOROOT").Output()
		if err != nil {
			return err
		}
		return os.CopyFS(folder, os.DirFS(strings.TrimSpace(string(root))))
	case "small":
		return generate(folder, int(100_000*size), "txt", func(i int) io.Reader {
			return strings.NewReader(strings.Repeat(fmt.Sprintf("receipt %d, total %d\n", i, noise.Uint64()), 1+i%40))
		})
	case "photos":
		return generate(folder, int(500*size), "jpg", func(int) io.Reader { return io.LimitReader(noise, 4e6) })
	default:
		return fmt.Errorf("folder %q: %w", kind, fs.ErrInvalid)
	}
}

func generate(folder string, count int, extension string, content func(int) io.Reader) error {
	for i := range max(count, 1) {
		dir := filepath.Join(folder, strconv.Itoa(i/100))
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
		file, err := os.Create(filepath.Join(dir, fmt.Sprintf("%d.%s", i, extension)))
		if err != nil {
			return err
		}
		if _, err := io.Copy(file, content(i)); errors.Join(err, file.Close()) != nil {
			return fmt.Errorf("write %s: %w", file.Name(), err)
		}
	}
	return nil
}

// peakMiB is the process's largest resident size so far, or 0 off Linux.
func peakMiB() float64 {
	status, _ := os.ReadFile("/proc/self/status")
	match := regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)
	if match == nil {
		return 0
	}
	kib, _ := strconv.ParseFloat(string(match[1]), 64)
	return kib / 1024
}
