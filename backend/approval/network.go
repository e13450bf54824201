package approval

import (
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
	switch {
	case bounds.RefusesHost(request.Host):
		return refuse("The user's settings do not allow contacting %s.", request.Host)
	case bounds.AllowsHost(request.Host):
		return run(request)
	}
	return ask(request)
}
