package window

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// Usage describes the command line.
const Usage = `Usage: deskhand [folder]   open a new chat in the folder
       deskhand --practice open a practice chat, with no key and no cost
       deskhand --version  print the version`

// ErrHelp means that the user asked for [Usage].
var ErrHelp = errors.New("help requested")

// Arguments is a parsed command line.
type Arguments struct {
	Request Request
	Version bool
}

// ParseArguments takes flags before or after the folder. The folder is made
// absolute, since the Deskhand that opens it may run somewhere else.
func ParseArguments(args []string) (Arguments, error) {
	var parsed Arguments
	for _, arg := range args {
		var err error
		switch {
		case arg == "--version":
			parsed.Version = true
		case arg == "--practice":
			parsed.Request.Practice = true
		case arg == "--help", arg == "-h":
			err = ErrHelp
		case arg == "-Embedding", arg == "%1", strings.HasPrefix(arg, "-psn_"):
			// Windows adds the first two when a notification starts the app, and the Finder the last.
		case strings.HasPrefix(arg, "-"):
			err = fmt.Errorf("unknown option %s", arg)
		case parsed.Request.Folder != "":
			err = errors.New("only one folder can be opened")
		default:
			parsed.Request.Folder, err = filepath.Abs(arg)
		}
		if err != nil {
			return Arguments{}, err
		}
	}
	return parsed, nil
}
