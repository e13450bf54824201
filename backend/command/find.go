package command

import (
	"slices"
	"strings"
)

// The parts of a find expression that only select or print, by how many values follow.
var (
	findWords = strings.Fields(`( ) ! , -a -and -o -or -not -print -print0 -ls -prune -quit -empty -depth -xdev -mount
		-follow -readable -writable -executable -true -false -daystart -nouser -nogroup`)
	findPairs = strings.Fields(`-name -iname -path -ipath -wholename -regex -iregex -regextype -lname -type -xtype -size
		-perm -user -group -links -inum -samefile -maxdepth -mindepth -mtime -mmin -atime -amin -ctime -cmin
		-newer -newermt -printf`)
)

func find(c *call) {
	args := c.operands
	for len(args) > 0 && lists("-HLPE", args[0].text) {
		args = args[1:]
	}
	for _, arg := range args {
		if arg.splits || arg.pattern && arg.loose {
			c.gap(Computed, arg.text)
		}
	}
	var roots []word
	for len(args) > 0 && strings.IndexAny(args[0].text, "-(!") != 0 {
		if args[0].loose {
			c.gap(Computed, args[0].text)
		}
		roots, args = append(roots, args[0]), args[1:]
	}
	c.trees(Reads, roots)
	for len(args) > 0 {
		action := args[0].text
		args = args[1:]
		switch {
		case slices.Contains(findWords, action):
		case slices.Contains(findPairs, action) && len(args) > 0:
			args = args[1:]
		case action == "-delete":
			for _, root := range orHere(roots) {
				c.touch(Deletes, foundIn(root), true)
			}
		case action == "-exec" || action == "-ok":
			args = findExec(c, orHere(roots), args)
		default:
			c.gap(UnknownOption, "find "+action)
		}
	}
}

// foundIn stands for the files that find selects under root.
func foundIn(root word) word { return root.join(word{text: "/**", pattern: true}) }

// findExec follows the command after -exec and returns the rest of the expression.
func findExec(c *call, roots, args []word) []word {
	end := len(args)
	for i, arg := range args {
		if arg.loose {
			c.gap(Computed, arg.text) // It could be the ";" that ends the command.
		}
		if arg.text == ";" || arg.text == "+" && i > 0 && args[i-1].text == "{}" {
			end = i
			break
		}
	}
	for _, root := range roots {
		c.apart(func() { c.run(fill(args[:end], "{}", foundIn(root))) })
	}
	return args[min(end+1, len(args)):]
}

// fill puts value where find or xargs would put each name.
func fill(args []word, placeholder string, value word) []word {
	filled := slices.Clone(args)
	for i, arg := range args {
		if arg.text == placeholder {
			filled[i] = value
		} else if at := strings.Index(arg.text, placeholder); at >= 0 {
			filled[i].computed = true
			filled[i].loose = arg.loose || at == 0 && value.loose
		}
	}
	return filled
}
