package command

// file records an effect on one path, where "-" is standard input or output.
func (c *call) file(kind Kind, file word) {
	if file.text != "-" {
		c.touch(kind, file, false)
	}
}

// files records an effect on paths, and on all they hold if a flag says so.
func (c *call) files(kind Kind, files []word) {
	for _, file := range files {
		if file.text != "-" || kind != Reads {
			c.touch(kind, file, c.has(c.program.deep))
		}
	}
}

// trees records an effect on paths and all they hold, or on the current folder if there are none.
func (c *call) trees(kind Kind, files []word) {
	for _, file := range orHere(files) {
		c.touch(kind, file, true)
	}
}

func orHere(files []word) []word {
	if len(files) == 0 {
		return []word{literal(".")}
	}
	return files
}

// each describes a program that does the same to every operand.
func each(kind Kind) func(*call) {
	return func(c *call) { c.files(kind, c.operands) }
}

// eachTree is like each for a program that descends into folders.
func eachTree(kind Kind) func(*call) {
	return func(c *call) { c.trees(kind, c.operands) }
}

// eachName is like each for operands that are not paths.
func eachName(kind Kind) func(*call) {
	return func(c *call) {
		if len(c.operands) == 0 {
			c.add(Effect{Kind: kind})
		}
		for _, name := range c.operands {
			c.named(kind, name)
		}
	}
}

// always describes a program with one effect that has no target.
func always(kind Kind) func(*call) {
	return func(c *call) { c.add(Effect{Kind: kind}) }
}

// all describes a program that does several things.
func all(things ...func(*call)) func(*call) {
	return func(c *call) {
		for _, thing := range things {
			thing(c)
		}
	}
}
