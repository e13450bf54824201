package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"deskhand/build/release"
)

// checks run quickest first.
var checks = []task{
	{"biome", "lint the frontend and check its format", checkBiome},
	{"types", "type-check the frontend's source", checkTypes},
	{"unit", "run the frontend's tests; arguments filter by file name", checkUnit},
	{"bindings", "check that the generated TypeScript matches the Go types", checkBindings},
	{"go", "run Go's tests under the race detector; arguments go to `go test`", checkGo},
	{"stories", "drive the release binary in its window; arguments filter by file name", checkStories},
	{"lint", "run golangci-lint; arguments name packages", checkLint},
	{"windows", "cross-compile for Windows", checkWindows},
	{"darwin", "vet the backend for macOS", checkDarwin},
}

// runChecks runs the step that args names, or else all, even after one fails.
func runChecks(ctx context.Context, args []string) error {
	if len(args) > 0 {
		return dispatch(ctx, checks, args)
	}
	if err := errors.Join(needDebian(ctx, debianCompile, debianSandbox, debianTests, debianWindow), needNodeModules(ctx)); err != nil {
		return err
	}
	var summary strings.Builder
	var failures []error
	for _, check := range checks {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		fmt.Printf("\n== %s\n", check.name)
		began, outcome := time.Now(), "ok"
		if err := check.run(ctx, nil); err != nil {
			outcome = "FAILED"
			failures = append(failures, fmt.Errorf("`go run ./build test %s` failed: %w", check.name, err))
		}
		fmt.Fprintf(&summary, "%-9s %-6s %4.0f s\n", check.name, outcome, time.Since(began).Seconds())
	}
	fmt.Print("\n", summary.String())
	return errors.Join(failures...)
}

func checkBiome(ctx context.Context, args []string) error {
	return npmTool(ctx, nil, "biome", append([]string{"check", "--error-on-warnings"}, args...)...)
}

func checkTypes(ctx context.Context, _ []string) error {
	return npmTool(ctx, nil, "tsc", "--noEmit")
}

func checkUnit(ctx context.Context, args []string) error {
	return vitest(ctx, nil, "unit", args)
}

func checkBindings(ctx context.Context, _ []string) error {
	return program(ctx, "go", "run", "./build/bindings", "-check").run()
}

func checkGo(ctx context.Context, args []string) error {
	if err := errors.Join(needDebian(ctx, debianCompile, debianSandbox, debianTests), needNodeModules(ctx)); err != nil {
		return err
	}
	if len(args) == 0 {
		args = []string{"./backend/...", "./build/..."}
	}
	flags := []string{"test", "-race", "-vet=off"} // The lint step vets.
	return program(ctx, "go", append(flags, args...)...).run()
}

func checkStories(ctx context.Context, args []string) error {
	if err := buildForWindow(ctx); err != nil {
		return err
	}
	return vitest(ctx, nil, "stories", args)
}

func checkLint(ctx context.Context, args []string) error {
	if err := needDebian(ctx, debianCompile); err != nil {
		return err
	}
	path, err := needLinter(ctx)
	if err != nil {
		return err
	}
	return program(ctx, path, append([]string{"run"}, args...)...).run()
}

// unoptimised spares code that is never run most of its compiling.
const unoptimised = "-gcflags=all=-N -l -dwarf=false"

func checkWindows(ctx context.Context, _ []string) error {
	build := program(ctx, "go", "build", unoptimised, "-tags", release.Tags, "-o", os.DevNull, ".")
	return build.with("GOOS=windows", "GOARCH=amd64", "CGO_ENABLED=0").run()
}

// checkDarwin covers what builds without cgo; the rest takes a Mac.
func checkDarwin(ctx context.Context, _ []string) error {
	return program(ctx, "go", "vet", unoptimised, "./backend/...").with("GOOS=darwin", "GOARCH=arm64", "CGO_ENABLED=0").run()
}

func vitest(ctx context.Context, env []string, project string, args []string) error {
	return npmTool(ctx, env, "vitest", append([]string{"run", "--project", project}, args...)...)
}
