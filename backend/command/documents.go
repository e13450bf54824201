package command

import (
	"path"
	"strings"
)

var documentTools = map[string]program{
	"pdfinfo":   {does: each(Reads)},
	"pdftotext": {raw: true, does: pdftotext},
	"pdfunite":  {tame: true, does: transfer(Reads)},
	"iconv":     {flags: "-cs", texts: "-ft", saves: "-o", does: each(Reads)},
	"pandoc":    {flags: "-s --standalone --toc", texts: "--wrap", saves: "-o --output", does: each(Reads)},

	"soffice libreoffice": {flags: "--headless", texts: "--convert-to --outdir", tame: true, does: office},
}

func pdftotext(c *call) {
	var files []word
	for _, arg := range c.operands {
		switch {
		case arg.text == "-layout" || arg.text == "-raw" || arg.text == "-q":
		case !arg.fixed():
			c.gap(Computed, arg.text)
			files = append(files, arg)
		case len(arg.text) > 1 && arg.text[0] == '-':
			c.gap(UnknownOption, c.name+" "+arg.text)
		default:
			files = append(files, arg)
		}
	}
	if len(files) == 1 {
		source := files[0]
		files = append(files, source.with(strings.TrimSuffix(source.text, path.Ext(source.text))+".txt"))
	}
	c.operands = files
	inputThenOutput(c)
}

func office(c *call) {
	if !c.has("--convert-to") {
		c.files(Opens, c.operands)
		return
	}
	c.files(Reads, c.operands)
	for _, folder := range orHere(c.values("--outdir")) {
		c.file(Changes, foundIn(folder))
	}
}
