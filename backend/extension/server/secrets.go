package server

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A secret in a command line or an address is cut out, and kept as a variable
// whose name has this prefix. "${secret.name}" stands in its place.
const cutPrefix = "secret."

const secretName = `[\w.-]*(?:key|token|secret|pass(?:word|wd|phrase)?|pwd|auth(?:orization)?|credentials?|sig(?:nature)?|bearer|cookie|jwt|\bpat|_pat)`

var (
	cutReference = regexp.MustCompile(`\$\{(secret\.[\w.-]+)\}`)
	secretFlag   = regexp.MustCompile(`(?i)^--?(` + secretName + `)$`)
	// In each of these the first group names the secret, and the second is its value.
	secretsWithin = []*regexp.Regexp{
		regexp.MustCompile(`(?i)^(?:--?|--env=)?(` + secretName + `)=([^;&]+)$`),                         // --api-key=X, API_KEY=X
		regexp.MustCompile(`(?i)^(?:--header=)?(` + secretName + `): ?(?:Bearer |Basic |Token )?(\S+)$`), // a header
		regexp.MustCompile(`(?i)(?:^|[?&#; ])-{0,2}(` + secretName + `)=([^&#;\s"']+)`),                  // a query or a connection string
		regexp.MustCompile(`(?i)"(` + secretName + `)"\s*:\s*"([^"]+)"`),                                 // JSON
		regexp.MustCompile(`()://[^/\s:@]*:([^/\s]+)@`),                                                  // user:password@
	}
	// unnamed finds whole words, and parts of an address, that may be keys.
	unnamed = regexp.MustCompile(`[\w%+-]{20,}={0,2}`)
	random  = regexp.MustCompile(`[A-Za-z0-9]{16}|^[0-9a-f]{8}(-[0-9a-f]{4}){3}-`)
)

// cutSecrets moves what looks like a secret out of the arguments and the address.
func (c *Config) cutSecrets() error {
	var used []string
	for _, match := range cutReference.FindAllStringSubmatch(c.Target(), -1) {
		if used = append(used, match[1]); !c.hasVariable(match[1]) {
			return ErrBadVariable.With("name", match[1])
		}
	}
	c.Variables = slices.DeleteFunc(c.Variables, func(v Variable) bool {
		return strings.HasPrefix(v.Name, cutPrefix) && !slices.Contains(used, v.Name)
	})
	c.Args = slices.Clone(c.Args)
	for i, arg := range c.Args {
		if flag := secretFlag.FindStringSubmatch(c.Args[max(i-1, 0)]); flag != nil && !strings.HasPrefix(arg, "-") && !strings.HasPrefix(flag[1], "no-") {
			arg = c.cut(flag[1], arg)
		}
		c.Args[i] = c.cutWithin(arg)
	}
	c.URL = c.cutWithin(c.URL)
	return nil
}

func (c *Config) cutWithin(text string) string {
	for _, pattern := range secretsWithin {
		for _, at := range slices.Backward(pattern.FindAllStringSubmatchIndex(text, maxCuts)) {
			text = text[:at[4]] + c.cut(text[at[2]:at[3]], text[at[4]:at[5]]) + text[at[5]:]
		}
	}
	inAddress := webAddress.MatchString(text)
	for _, at := range slices.Backward(unnamed.FindAllStringIndex(text, maxCuts)) {
		before, word, after := text[:at[0]], text[at[0]:at[1]], text[at[1]:]
		isPart := inAddress && strings.LastIndexAny(before, "/=") == len(before)-1 && strings.IndexAny(after+"/", "/?&#@") == 0
		if (word == text || isPart) && word[0] != '-' && random.MatchString(word) && strings.ContainsAny(word, "0123456789") {
			text = before + c.cut("key", word) + after
		}
	}
	return text
}

// maxCuts is far above the secrets that one word or address holds.
const maxCuts = 32

// cut returns what stands in for value. A path or a reference only leads to a secret, and stays.
func (c *Config) cut(label, value string) string {
	isPath := strings.HasPrefix(value, "~/") || strings.HasPrefix(value, "./") || strings.HasPrefix(value, "/") && strings.Contains(value, ".")
	if value == "" || isPath || strings.Contains(value, "${") {
		return value
	}
	label = cutPrefix + cmp.Or(strings.TrimLeft(label, "-"), "password")
	name := label
	if c.hasVariable(name) {
		name = label + "-" + strconv.Itoa(len(c.Variables)+1)
	}
	c.Variables = append(c.Variables, Variable{Name: name, Value: value, Secret: true})
	return "${" + name + "}"
}

func (c *Config) hasVariable(name string) bool {
	return slices.ContainsFunc(c.Variables, func(v Variable) bool { return v.Name == name })
}

// Whole puts the secrets that Tidy cut out back in their places.
func (c Config) Whole() Config {
	var pairs []string
	c.Variables = slices.DeleteFunc(slices.Clone(c.Variables), func(v Variable) bool {
		wasCut := strings.HasPrefix(v.Name, cutPrefix)
		if wasCut {
			pairs = append(pairs, "${"+v.Name+"}", v.Value)
		}
		return wasCut
	})
	restore := strings.NewReplacer(pairs...)
	c.URL, c.Args = restore.Replace(c.URL), slices.Clone(c.Args)
	for i, arg := range c.Args {
		c.Args[i] = restore.Replace(arg)
	}
	return c
}
