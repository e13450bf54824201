package main

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"deskhand/build/release"
)

func buildApp(ctx context.Context) error {
	if err := needDebian(ctx, debianCompile); err != nil {
		return err
	}
	if err := npmTool(ctx, nil, "vite", "build", "--logLevel=warn"); err != nil {
		return err
	}
	return release.Compile(ctx, release.Host, ".", built("deskhand"))
}

// runApp opens the app on the pinned engine, unless DESKHAND_CLI names another.
func runApp(ctx context.Context, args []string) error {
	if err := needDebian(ctx, debianCompile, debianSandbox); err != nil {
		return err
	}
	if err := buildApp(ctx); err != nil {
		return err
	}
	app := program(ctx, built("deskhand"), args...)
	if engine := pinnedEngine(); engine != "" && os.Getenv("DESKHAND_CLI") == "" {
		app = app.with("DESKHAND_CLI=" + engine)
	}
	return app.run()
}

// pinnedEngine returns the engine that npm chose for this system, or "" if it has none.
func pinnedEngine() string {
	found, _ := filepath.Glob(filepath.Join(nodeModules, "@anthropic-ai", "claude-agent-sdk-*", release.Host.Executable("claude")))
	if len(found) == 0 {
		return ""
	}
	path, _ := filepath.Abs(found[0])
	return path
}

// packaging runs a command of build/packaging on a fresh build. It is a
// program of its own so that the other tasks need not compile its libraries.
func packaging(name string) func(context.Context, []string) error {
	return func(ctx context.Context, args []string) error {
		if name == "package" && (len(args) == 0 || slices.Contains(args, "windows")) {
			if err := needDebian(ctx, []string{"nsis"}); err != nil {
				return err
			}
		}
		if err := buildApp(ctx); err != nil {
			return err
		}
		return program(ctx, "go", append([]string{"run", "./build/packaging", name}, args...)...).run()
	}
}
