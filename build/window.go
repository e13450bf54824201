package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os/exec"
	"runtime"
	"strings"

	"deskhand/build/release"
)

// buildForWindow builds the app, and what frontend/e2e/driver needs to drive it.
func buildForWindow(ctx context.Context) error {
	if runtime.GOOS != "linux" {
		return errors.New("the window can be driven on Linux only")
	}
	if err := needDebian(ctx, debianCompile, debianSandbox, debianTests, debianWindow); err != nil {
		return err
	}
	if err := buildApp(ctx); err != nil {
		return err
	}
	if err := program(ctx, "go", "build", "-o", built("scripted"), "./backend/scripted/serve").run(); err != nil {
		return err
	}
	webkit, err := exec.CommandContext(ctx, "pkg-config", "--cflags", "webkit2gtk-4.1").Output()
	if err != nil {
		return fmt.Errorf("find WebKitGTK: %w", err)
	}
	args := []string{"-shared", "-fPIC", "-o", "build/bin/automation.so", "frontend/e2e/driver/automation.c"}
	return program(ctx, "gcc", append(args, strings.Fields(string(webkit))...)...).run()
}

func runBench(ctx context.Context, args []string) error {
	flags := flag.NewFlagSet("bench [flags] [file name filters]", flag.ExitOnError)
	seed := flags.Int("seed", 1, "seed of the generated data")
	size := flags.Float64("size", 1, "amount of data; 1 is 1,000 chats, the longest of 10,000 messages")
	runs := flags.Int("runs", 5, "samples per median")
	all := flags.Bool("all", false, "add the slowest rows: a restore, and checkpoints of 100,000 files and of 2 GB of photos")
	soak := flags.Duration("soak", 0, "how long the 200 turns and 50 chats of long use take; 0 means no pauses")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if err := needDebian(ctx, []string{"sqlite3"}); err != nil {
		return err
	}
	if err := buildForWindow(ctx); err != nil {
		return err
	}
	if err := release.Compile(ctx, release.Host, "./build/emptywindow", built("emptywindow")); err != nil {
		return err
	}
	env := []string{
		fmt.Sprint("BENCH_SEED=", *seed), fmt.Sprint("BENCH_SIZE=", *size),
		fmt.Sprint("BENCH_RUNS=", *runs), fmt.Sprint("BENCH_ALL=", *all), fmt.Sprint("BENCH_SOAK_MS=", soak.Milliseconds()),
	}
	return vitest(ctx, env, "bench", flags.Args())
}

func takeScreenshots(ctx context.Context, filters []string) error {
	if err := buildForWindow(ctx); err != nil {
		return err
	}
	return vitest(ctx, nil, "screenshots", filters)
}
