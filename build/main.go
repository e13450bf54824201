// Command build runs the project's tasks: `go run ./build <task>`, from the
// repository's top folder. Each task first installs whatever it needs.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"text/tabwriter"
)

// task is a command, or one step of the test command.
type task struct {
	name, help string
	run        func(ctx context.Context, args []string) error
}

var tasks = []task{
	{"run", "build the app and open it; arguments go to the app", runApp},
	{"build", "write the release binary to build/bin", func(ctx context.Context, _ []string) error { return buildApp(ctx) }},
	{"test", "run every check; `test <step> [arguments]` runs one, `test help` lists them", runChecks},
	{"bench", "measure the speed table; `bench -h` lists its flags", runBench},
	{"screenshot", "retake the pictures in the README and the docs", takeScreenshots},
	{"package", "write this system's installers to build/dist", packaging("package")},
	{"install", "install the app for this user", packaging("install")},
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := start(ctx, os.Args[1:])
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "build:", err)
		os.Exit(1)
	}
}

func start(ctx context.Context, args []string) error {
	if _, err := os.Stat("go.mod"); err != nil {
		return errors.New("run this from the repository's top folder")
	}
	// Compiling with and without this flag would fill the build cache twice.
	if err := os.Setenv("GOFLAGS", os.Getenv("GOFLAGS")+" -trimpath"); err != nil {
		return err
	}
	return dispatch(ctx, tasks, args)
}

// dispatch runs the task that args names first, or lists the choices.
func dispatch(ctx context.Context, choices []task, args []string) error {
	name := "help"
	if len(args) > 0 {
		name = args[0]
	}
	if i := slices.IndexFunc(choices, func(t task) bool { return t.name == name }); i >= 0 {
		return choices[i].run(ctx, args[1:])
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	for _, t := range choices {
		fmt.Fprintf(table, "  %s\t%s\n", t.name, t.help)
	}
	if err := table.Flush(); err != nil || name == "help" {
		return err
	}
	return fmt.Errorf("%q is none of the above", name)
}
