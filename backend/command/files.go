package command

import (
	"strings"
)

var fileTools = map[string]program{
	"ls":                {flags: anyFlag, texts: "-I --ignore", deep: "-R --recursive", does: func(c *call) { c.files(Reads, orHere(c.operands)) }},
	"du":                {flags: anyFlag, texts: "-dBt --max-depth --exclude", does: eachTree(Reads)},
	"tree":              {flags: "-adfihsCDFpug --dirsfirst --noreport --gitignore --du --prune", texts: "-LIP --filelimit", does: eachTree(Reads)},
	"stat":              {flags: anyFlag, texts: "-cf --format --printf", does: each(Reads)},
	"file":              {flags: "-bhiILkz --brief --mime --mime-type --mime-encoding", does: each(Reads)},
	"realpath readlink": {flags: anyFlag, does: each(Reads)},
	"find":              {raw: true, does: find},
	"fd fdfind":         {flags: "-HIisgFaLpul01 --hidden --no-ignore --glob", texts: "-etdE --extension --type --max-depth --exclude", does: func(c *call) { c.trees(Reads, c.after(1)) }},

	"mkdir":        {flags: anyFlag, texts: "-m --mode", does: each(Changes)},
	"touch":        {flags: anyFlag, texts: "-dt --date", reads: "-r --reference", does: each(Changes)},
	"truncate":     {flags: anyFlag, texts: "-s --size", reads: "-r --reference", does: each(Changes)},
	"tee":          {flags: anyFlag, does: each(Changes)},
	"mktemp":       {flags: anyFlag, does: func(c *call) { c.touch(Changes, unnamed(c.name), false) }},
	"rm":           {tame: true, flags: "-dfiIv --force --verbose --dir", deep: "-rR --recursive", does: each(Deletes)},
	"rmdir unlink": {tame: true, flags: "-v", does: each(Deletes)},
	"shred":        {tame: true, flags: "-fuvz", texts: "-n", does: each(Deletes)},
	"trash":        {tame: true, flags: "-v", does: eachTree(Deletes)},
	"cp":           {tame: true, flags: "-fiLnpPuv --force --preserve --no-clobber --update --verbose --parents", deep: "-arR --archive --recursive", saves: "-t --target-directory", does: transfer(Reads)},
	"mv":           {tame: true, flags: "-finuvT --force --no-clobber --verbose", saves: "-t --target-directory", does: transfer(Moves)},
	"ln":           {tame: true, flags: "-fnrsvT --symbolic --force", saves: "-t --target-directory", does: transfer(Reads)},
	"chmod":        {tame: true, flags: "-fv", deep: "-R --recursive", does: permissions},
	"chown chgrp":  {tame: true, flags: "-fhv", deep: "-R --recursive", does: permissions},
	"dd":           {raw: true, does: dd},

	"tar":   {flags: "-ctxruvzjJakpO --create --extract --list --gzip --verbose", texts: "-fC --file --directory --exclude --strip-components", does: tar},
	"zip":   {flags: "-jqyX0123456789", deep: "-r", does: func(c *call) { c.files(Reads, c.after(1)); c.file(Changes, c.operand(0)) }},
	"unzip": {flags: "-jlnopqtv", texts: "-d", does: unzip},

	"gzip gunzip bzip2 bunzip2 xz unxz": {flags: "-cdfkqv123456789", does: compress},
}

// transfer describes cp, mv and ln, whose last operand is where the others go.
func transfer(fromSource Kind) func(*call) {
	return func(c *call) {
		sources := c.operands
		if c.has(c.program.saves) {
			c.files(fromSource, sources)
			return
		}
		target := literal(".")
		if last := len(sources) - 1; last > 0 {
			sources, target = sources[:last], sources[last]
		}
		c.files(fromSource, sources)
		c.files(Changes, []word{target})
	}
}

func permissions(c *call) { c.files(Permissions, c.after(1)) }

func dd(c *call) {
	c.gapUnlessFixed(c.operands)
	for _, operand := range c.operands {
		key, value, _ := strings.Cut(operand.text, "=")
		file := operand.with(value)
		file.home = strings.HasPrefix(value, "~")
		switch key {
		case "if":
			c.file(Reads, file)
		case "of":
			c.file(Changes, file)
		}
	}
}

func (w *walker) gapUnlessFixed(args []word) {
	for _, arg := range args {
		if !arg.fixed() {
			w.gap(Computed, arg.text)
		}
	}
}

func tar(c *call) {
	if first := c.operand(0); first.text != "" && !c.has("-ctxru --create --extract --list") {
		// The old form, "tar xzf a.tgz", leaves out the dash.
		rest := c.after(1)
		c.operands = nil
		c.parse(append([]word{first.with("-" + first.text)}, rest...))
	}
	archives, folders := c.values("-f --file"), c.values("-C --directory")
	for _, archive := range archives {
		if strings.Contains(archive.text, ":") {
			c.gap(UnknownOption, "tar -f "+archive.text) // It names another computer.
		}
	}
	if !c.has("-cru --create") {
		c.files(Reads, archives)
		if c.has("-x --extract") {
			c.trees(Changes, folders)
		}
		return
	}
	c.apart(func() {
		for _, folder := range folders {
			c.enter(folder)
		}
		c.trees(Reads, c.operands)
	})
	c.files(Changes, archives)
}

func unzip(c *call) {
	c.file(Reads, c.operand(0))
	if !c.has("-lptv") {
		c.trees(Changes, c.values("-d"))
	}
}

func compress(c *call) {
	if c.has("-c") {
		c.files(Reads, c.operands)
	} else {
		c.files(Changes, c.operands)
	}
}
