package command

import "strings"

var systemTools = map[string]program{
	"whoami id groups uname uptime nproc df free which whereis pgrep netstat sw_vers lscpu locale": {flags: anyFlag, does: always(Inspects)},

	"ps":       {flags: anyFlag, does: always(Inspects)},
	"lsof":     {flags: "-nPt", texts: "-ipcs", does: always(Inspects)},
	"date":     {flags: "-uRI --utc --iso-8601", texts: "-drv --date", does: setsIfGiven("+")},
	"hostname": {flags: "-fisI", does: setsIfGiven("-")},

	"kill pkill killall": {raw: true, does: kill},
	"open xdg-open":      {flags: "-Rgn", texts: "-a", does: open},

	"systemctl service launchctl crontab defaults shutdown reboot mount umount diskutil mkfs fdisk passwd useradd userdel usermod sysctl iptables ufw networksetup": {
		raw: true, does: func(c *call) {
			c.named(ChangesSystem, literal(c.name))
			c.gap(UnknownOption, strings.TrimSpace(c.name+" "+c.operand(0).text))
		},
	},
}

// setsIfGiven describes a program that prints a setting, or changes it when
// given an operand without the prefix.
func setsIfGiven(prefix string) func(*call) {
	return func(c *call) {
		kind, target := Inspects, ""
		for _, operand := range c.operands {
			if !strings.HasPrefix(operand.text, prefix) {
				kind, target = ChangesSystem, c.name
			}
		}
		c.add(Effect{Kind: kind, Target: target})
	}
}

func kill(c *call) {
	var targets []word
	for i, operand := range c.operands {
		// Past the first argument, "-1" names programs and not a signal.
		if !strings.HasPrefix(operand.text, "-") || i > 0 && c.name == "kill" && operand.text != "--" {
			targets = append(targets, operand)
		}
	}
	c.operands = targets
	eachName(Stops)(c)
}

func open(c *call) {
	for _, app := range c.values("-a") {
		c.named(Opens, app)
	}
	for _, target := range c.operands {
		if strings.Contains(target.text, "://") {
			c.named(Opens, target)
		} else {
			c.touch(Opens, target, false)
		}
	}
}
