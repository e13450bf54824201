package command

import (
	"maps"
	"slices"
	"strings"
)

// call is one use of a program, with its arguments sorted out.
type call struct {
	*walker
	program  program
	name     string
	options  map[string][]word
	operands []word
}

func (c *call) parse(args []word) {
	p := c.program
	if p.raw {
		c.operands = args
		return
	}
	harmless := p.flags == anyFlag && p.risky == "" && p.saves == ""
	for len(args) > 0 {
		arg := args[0]
		if arg.text == "--" {
			c.operands = append(c.operands, args[1:]...)
			return
		}
		isOption := len(arg.text) > 1 && arg.text[0] == '-'
		if !harmless && (arg.loose && (arg.computed || !p.tame) || arg.splits || isOption && !arg.fixed() && !strings.Contains(arg.text, "=")) {
			c.gap(Computed, arg.text)
		}
		switch {
		case isOption:
			rest := c.option(arg, args[1:])
			if taken := len(rest) < len(args)-1; taken && !harmless && args[1].splits {
				c.gap(Computed, args[1].text)
			}
			args = rest
		case p.leading || len(p.sub) > 0:
			c.operands = args
			return
		default:
			c.operands, args = append(c.operands, arg), args[1:]
		}
	}
}

// option takes in one option or a run of short ones, and returns the arguments left.
func (c *call) option(arg word, rest []word) []word {
	if strings.HasPrefix(arg.text, "--") {
		name, value, attached := strings.Cut(arg.text, "=")
		switch {
		case attached:
			c.set(name, arg.with(value))
		case c.takesValue(name) && len(rest) > 0:
			c.set(name, rest[0])
			return rest[1:]
		default:
			c.set(name, word{})
		}
		return rest
	}
	for at, letter := range arg.text[1:] {
		name := "-" + string(letter)
		if !c.takesValue(name) {
			c.set(name, word{})
			continue
		}
		if value := arg.text[at+2:]; value != "" || len(rest) == 0 {
			c.set(name, arg.with(value))
			return rest
		}
		c.set(name, rest[0])
		return rest[1:]
	}
	return rest
}

func (c *call) takesValue(option string) bool {
	return lists(c.program.texts, option) || lists(c.program.reads, option) || lists(c.program.saves, option)
}

func (c *call) set(option string, value word) {
	c.options[option] = append(c.options[option], value)
	switch p := c.program; {
	case lists(p.reads, option):
		c.file(Reads, value)
	case lists(p.saves, option):
		c.file(Changes, value)
	case lists(p.texts, option), lists(p.flags, option), lists(p.deep, option), option == "--version":
	case p.flags != anyFlag, abbreviates(p.risky+" "+p.saves, option):
		c.gap(UnknownOption, c.name+" "+option)
	}
}

// lists reports whether a table's list of options has the given one.
func lists(list, option string) bool {
	for entry := range strings.FieldsSeq(list) {
		short := len(option) == 2 && option[0] == '-' && len(entry) > 1 && entry[1] != '-'
		if entry == option || short && strings.Contains(entry[1:], option[1:]) {
			return true
		}
	}
	return false
}

// abbreviates is like lists, but knows that programs accept --out for --output.
func abbreviates(list, option string) bool {
	return lists(list, option) || strings.HasPrefix(option, "--") && strings.Contains(" "+list, " "+option)
}

// values returns what was given for any of the listed options, in a stable order.
func (c *call) values(list string) []word {
	var all []word
	for _, option := range slices.Sorted(maps.Keys(c.options)) {
		if lists(list, option) {
			all = append(all, c.options[option]...)
		}
	}
	return all
}

func (c *call) has(list string) bool { return len(c.values(list)) > 0 }

func (c *call) asksAboutItself() bool {
	return len(c.operands) == 0 && len(c.options) == 1 && c.has("--version")
}

// operand returns the empty word past the last operand.
func (c *call) operand(index int) word {
	if index < len(c.operands) {
		return c.operands[index]
	}
	return word{}
}

// after returns the operands that follow the first count.
func (c *call) after(count int) []word { return c.operands[min(count, len(c.operands)):] }
