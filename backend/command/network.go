package command

import (
	"net/url"
	"path"
	"regexp"
	"strings"
)

const (
	curlData   = "-dF --data --data-raw --data-binary --data-urlencode --json --form"
	curlUpload = "-T --upload-file"
)

var networkTools = map[string]program{
	"curl": {
		flags: "-fsSLiIkvOGNg46# --fail --silent --show-error --location --head --include --insecure --verbose --remote-name --compressed --get --create-dirs",
		texts: curlData + " -XHAeumw --request --header --user-agent --user --max-time --connect-timeout --retry --write-out --url --proto",
		reads: curlUpload,
		saves: "-oDc --output --dump-header --cookie-jar",
		does:  curl,
	},
	"wget":  {flags: "-qcvS --quiet --continue --spider --show-progress", texts: "-tTU --tries --timeout --header", saves: "-OP --output-document --directory-prefix", does: wget},
	"ssh":   {flags: "-qtTvn", texts: "-pl", reads: "-i", leading: true, does: ssh},
	"scp":   {flags: "-pqvC", deep: "-r", texts: "-P", reads: "-i", does: remoteCopy},
	"rsync": {flags: "-vzhPlptu --progress --delete", deep: "-ar --archive --recursive", texts: "--exclude --include", does: remoteCopy},

	"ping ping6":                {flags: "-46nq", texts: "-ciWt", does: eachName(Contacts)},
	"dig nslookup host whois":   {does: func(c *call) { c.named(Contacts, c.operand(0)) }},
	"nc ncat netcat telnet ftp": {flags: "-vzun", texts: "-w", does: func(c *call) { c.named(Uploads, c.operand(0)) }},
	"gh": {flags: anyFlag, does: func(c *call) {
		c.named(Contacts, literal("github.com"))
		c.gap(UnknownOption, strings.TrimSpace("gh "+c.operand(0).text))
	}},
}

// hostOf returns the host of an address, with or without its scheme.
func hostOf(address word) word {
	text := address.text
	if !strings.Contains(text, "://") {
		text = "//" + text
	}
	parsed, err := url.Parse(text)
	if err != nil || address.computed || parsed.Hostname() == "" {
		return unnamed(address.text)
	}
	return literal(parsed.Hostname())
}

// download records a request to an address, and the files that its answer is saved to.
func (c *call) download(kind Kind, address word, files []word) {
	host := hostOf(address)
	c.named(kind, host)
	c.fetched = &host
	c.files(Changes, files)
	for _, file := range files {
		c.saved[c.resolve(file)] = host.text
	}
}

func lastSegment(address word) []word {
	text, _, _ := strings.Cut(address.text, "?")
	return []word{address.with(path.Base(text))}
}

var dataFile = regexp.MustCompile(`^(?:[^=@]*=)?[@<]([^;]+)`)

func curl(c *call) {
	for _, data := range c.values(curlData + " -H --header") {
		if file := dataFile.FindStringSubmatch(data.text); file != nil {
			c.file(Reads, data.with(file[1]))
		}
	}
	kind := Contacts
	if c.has(curlData + " " + curlUpload) {
		kind = Uploads
	}
	for _, address := range append(c.values("--url"), c.operands...) {
		files := named(c.values("-o --output"))
		if c.has("-O --remote-name") {
			files = append(files, lastSegment(address)...)
		}
		c.download(kind, address, files)
	}
}

func wget(c *call) {
	for _, address := range c.operands {
		files := named(c.values(c.program.saves))
		if !c.has(c.program.saves + " --spider") {
			files = lastSegment(address)
		}
		c.download(Contacts, address, files)
	}
}

// named leaves out "-", which is standard output.
func named(files []word) []word {
	var kept []word
	for _, file := range files {
		if file.text != "-" {
			kept = append(kept, file)
		}
	}
	return kept
}

func ssh(c *call) {
	c.named(Contacts, hostOf(c.operand(0)))
	c.gap(RunsCode, c.name)
}

var remotePath = regexp.MustCompile(`^(?:[^/@:]+@)?([^/:]{2,}):`)

// remoteHost returns the host of "user@host:path" or of a URL.
func remoteHost(location word) (host word, ok bool) {
	if strings.Contains(location.text, "://") {
		return hostOf(location), true
	}
	if match := remotePath.FindStringSubmatch(location.text); match != nil {
		return location.with(match[1]), true
	}
	return word{}, false
}

func remoteCopy(c *call) {
	for i, location := range c.operands {
		local, remote := Reads, Contacts
		if i == len(c.operands)-1 {
			local, remote = Changes, Uploads
		}
		if host, ok := remoteHost(location); ok {
			c.named(remote, host)
			continue
		}
		c.files(local, []word{location})
		if local == Changes && c.has("--delete") {
			c.touch(Deletes, foundIn(location), true)
		}
	}
}
