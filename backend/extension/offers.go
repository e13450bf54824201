package extension

import (
	"context"
	"fmt"
	"slices"

	"deskhand/backend/extension/server"
)

// Offer is a server found in another program's configuration. Its variables'
// values never reach the page.
type Offer struct {
	// ID changes with anything in the server, so that what is added is what was shown.
	ID        string           `json:"id"`
	Name      string           `json:"name"`
	Origin    Origin           `json:"origin"`
	Transport server.Transport `json:"transport"`
	Target    string           `json:"target"`
	Variables []string         `json:"variables"`

	config server.Config
}

func (s *Service) listOffers(at scope) []Offer {
	var offers []Offer
	add := func(origin Origin, configs []server.Config) {
		for _, config := range configs {
			config, err := config.Tidy()
			if err != nil ||
				slices.ContainsFunc(at.Servers, func(ours storedServer) bool { return ours.Name == config.Name && at.covers(ours.Origin.Folder) }) ||
				slices.ContainsFunc(offers, func(other Offer) bool { return other.Name == config.Name && other.Target == config.Target() }) {
				continue
			}
			offer := Offer{
				ID: shortHash(fmt.Sprintf("%#v %#v", origin, config)), Name: config.Name, Origin: origin,
				Transport: config.Transport, Target: config.Target(), config: config,
			}
			for _, variable := range config.Variables {
				offer.Variables = append(offer.Variables, variable.Name)
			}
			offers = append(offers, offer)
		}
	}
	if at.trusted() {
		add(Origin{Source: SourceProject, Folder: at.folder}, server.InFolder(at.folder))
	}
	everywhere, here := server.InClaudeCode(s.host, at.folder)
	add(Origin{Source: SourceUser, Folder: at.folder}, here)
	add(Origin{Source: SourceUser}, everywhere)
	add(Origin{Source: SourceClaudeDesktop}, server.InClaudeDesktop(s.host))
	for _, installed := range s.installedPlugins(s.report(at.folder)) {
		for _, config := range installed.Contents.Servers {
			add(installed.partOrigin(), []server.Config{inPlugin(config, installed.dir)})
		}
	}
	return offers
}

// AcceptOffer copies an offered server for folder, under the given name.
func (s *Service) AcceptOffer(ctx context.Context, folder, id, name string) error {
	for _, offer := range s.listOffers(s.scopeOf(folder)) {
		if offer.ID == id {
			offer.Origin.Folder, offer.config.Name = folder, name
			return s.saveServer(ctx, "", offer.config, offer.Origin)
		}
	}
	return ErrGone
}
