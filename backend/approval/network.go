package approval

import (
	"net/netip"
	"slices"
	"strings"

	"deskhand/backend/sandbox"
)

func judgeFetch(bounds sandbox.Bounds, address, description string) ruling {
	name, ok := sandbox.HostOf(address)
	if !ok {
		return refuse("That is not a valid address.")
	}
	return judgeSite(bounds, Request{
		Kind: KindFetch, Subject: address, Host: name, Description: description,
		Choices: []Choice{ChoiceAllow, ChoiceAllowChat, ChoiceAllowFolder, ChoiceDeny},
	})
}

// judgeHost offers no "once": the engine remembers a host that was allowed.
func judgeHost(bounds sandbox.Bounds, asked string) ruling {
	if strings.Count(asked, ":") > 1 {
		asked = "[" + strings.Trim(asked, "[]") + "]"
	}
	name, ok := sandbox.HostOf("https://" + asked)
	if !ok {
		return refuse("That is not a valid host.")
	}
	return judgeSite(bounds, Request{
		Kind: KindHost, Subject: name, Host: name, Choices: []Choice{ChoiceAllowChat, ChoiceAllowFolder, ChoiceDeny},
	})
}

func judgeSite(bounds sandbox.Bounds, request Request) ruling {
	request.HostKind = kindOfHost(request.Host)
	switch {
	case bounds.RefusesHost(request.Host):
		return refuse("The user's settings do not allow contacting %s.", request.Host)
	case bounds.AllowsHost(request.Host):
		return run(request)
	}
	return ask(request)
}

// HostKind says what a host is, for someone who cannot tell from its name.
type HostKind string

// The kinds of host.
const (
	HostComputer HostKind = "computer" // this one
	HostNetwork  HostKind = "network"  // a device on the user's own network
	HostAddress  HostKind = "address"  // any other that is known only by its number
	HostPackages HostKind = "packages" // a public library of software
	HostSite     HostKind = "site"
)

var packageHosts = []string{"registry.npmjs.org", "pypi.org", "files.pythonhosted.org", "rubygems.org", "index.crates.io", "static.crates.io"}

// kindOfHost goes by the name alone, as [sandbox.HostOf] spells it.
func kindOfHost(name string) HostKind {
	ip, _ := netip.ParseAddr(name) // most hosts have a name
	switch ip = ip.Unmap(); {
	case ip.IsLoopback(), ip.IsUnspecified(), strings.HasSuffix("."+name, ".localhost"):
		return HostComputer
	case ip.IsPrivate(), ip.IsLinkLocalUnicast(), strings.HasSuffix(name, ".local"):
		return HostNetwork
	case ip.IsValid(), strings.Trim(name, "0123456789.") == "":
		return HostAddress
	case slices.Contains(packageHosts, name):
		return HostPackages
	default:
		return HostSite
	}
}
