package sandbox

import (
	"maps"
	"slices"

	"deskhand/backend/fault"
	"deskhand/backend/fspath"
)

// ErrTrustChanged means that a folder's settings changed while the user was reading them.
var ErrTrustChanged = fault.New("sandbox:trustChanged")

// TrustQuestion is a folder whose own settings wait for the user's word.
type TrustQuestion struct {
	Folder   string    `json:"folder"`
	Findings []Finding `json:"findings"`
	// Fingerprint stands for exactly these findings, and goes back with the answer.
	Fingerprint string `json:"fingerprint"`
	// Lapsed means that the folder was trusted before its settings changed.
	Lapsed bool `json:"lapsed,omitzero"`
}

// A decision is the user's answer about the findings that were listed.
type decision struct {
	Trusted bool     `json:"trusted"`
	Digests []string `json:"digests"`
}

// Untrusted looks at each folder afresh, and returns those that need a decision.
func (s *Service) Untrusted(folders []string) []TrustQuestion {
	var questions []TrustQuestion
	for _, folder := range folders {
		found := s.resurvey(folder)
		if s.decided(found, true) || s.decided(found, false) {
			continue
		}
		earlier := s.file.Get().Trust[found.folder]
		findings := slices.Clone(found.findings)
		for i := range findings {
			findings[i].New = earlier.Trusted && !slices.Contains(earlier.Digests, findings[i].digest)
		}
		questions = append(questions, TrustQuestion{
			Folder: folder, Findings: findings, Fingerprint: found.fingerprint(), Lapsed: earlier.Trusted,
		})
	}
	return questions
}

// Trusted reports whether a folder's own settings, as they are now, may take effect.
func (s *Service) Trusted(folder string) bool {
	return s.decided(s.survey(fspath.Resolve(folder)), true)
}

// Decide records the answer to a [TrustQuestion].
func (s *Service) Decide(folder, fingerprint string, trusted bool) error {
	found := s.resurvey(folder)
	if found.fingerprint() != fingerprint {
		s.publish(Changed{})
		return ErrTrustChanged
	}
	return s.update(func(all *stored) { all.Trust[found.folder] = decision{trusted, found.digests()} })
}

// Forget withdraws the decision about a folder, so that it is asked again.
func (s *Service) Forget(folder string) error {
	return s.update(func(all *stored) {
		delete(all.Trust, folder)
		delete(all.Trust, fspath.Resolve(folder))
	})
}

// decided reports whether every finding has had that answer, in the folder or in one above it.
func (s *Service) decided(found survey, trusted bool) bool {
	answered := map[string]bool{}
	decisions := s.file.Get().Trust
	// From the top down, so that the nearest folder's answer stands.
	for _, folder := range slices.Sorted(maps.Keys(decisions)) {
		if fspath.Within(found.folder, folder) {
			for _, digest := range decisions[folder].Digests {
				answered[digest] = decisions[folder].Trusted == trusted
			}
		}
	}
	return !slices.ContainsFunc(found.findings, func(f Finding) bool { return !answered[f.digest] })
}

func (s *Service) resurvey(folder string) survey {
	found := s.survey(fspath.Resolve(folder))
	s.mu.Lock()
	defer s.mu.Unlock()
	s.surveys[folder] = found
	return found
}

// lastSurvey is the folder as Untrusted saw it before the turn, and so as the engine loaded it.
func (s *Service) lastSurvey(folder string) survey {
	s.mu.Lock()
	found, ok := s.surveys[folder]
	s.mu.Unlock()
	if !ok {
		return s.resurvey(folder)
	}
	return found
}

// loading is what an engine may load from a chat's folders.
type loading struct {
	// folders are those whose own settings load. The engine gets no folder's
	// unless one has some, since it would pick up any that appear later.
	folders     []string
	fingerprint string
	sources     []source
	scripts     []string
}

func (s *Service) load(folders []string) loading {
	var loaded loading
	for i, folder := range folders {
		found := s.lastSurvey(folder)
		trusted := s.decided(found, true)
		if i == 0 && !trusted {
			// The engine has one switch for all folders.
			break
		}
		if !trusted || !found.configured {
			continue
		}
		loaded.folders = append(loaded.folders, folder)
		loaded.fingerprint += found.fingerprint()
		loaded.scripts = append(loaded.scripts, found.scripts...)
		if i == 0 {
			loaded.sources = found.sources
		}
	}
	return loaded
}
