package command

import (
	"slices"
	"strings"
)

// refusals lack their first letters, which programs write in either case.
var refusals = []string{"o such file", "ermission denied", "peration not permitted", "ead-only file system", "sandbox_violations"}

// ShowsRefusal reports whether a command's output reads as it would if a sandbox had blocked something.
func ShowsRefusal(output string) bool {
	return slices.ContainsFunc(refusals, func(words string) bool { return strings.Contains(output, words) })
}
