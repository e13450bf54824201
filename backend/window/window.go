// Package window owns how the app behaves as a window: its looks and size, what
// it is asked to open, and when it may close. It knows nothing of Wails.
package window

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"sync"
	"time"

	"deskhand/backend/event"
	"deskhand/backend/host"
	"deskhand/backend/settings"
)

// The window's smallest and first sizes, and the bounds of its zoom.
const (
	MinWidth      = 800
	MinHeight     = 600
	defaultWidth  = 1200
	defaultHeight = 800
	minZoom       = 70
	maxZoom       = 200
)

// hungAfter is how long the page may take to show the question before quitting.
const hungAfter = 3 * time.Second

// Frame is the native window.
type Frame interface {
	// Quit closes the window, if [Service.MayClose] agrees.
	Quit()
	// SetLanguage relabels the menus.
	SetLanguage(language string)
	// SetTheme colours what the system draws around the page.
	SetTheme(theme Theme)
	// Notify shows a system notification. It does not wait.
	Notify(n Notification)
	// Restart closes the backend, runs step while no file is in use, and opens the
	// backend again. The page must then reload itself.
	Restart(step func() error) error
}

// Theme is the choice of colours.
type Theme string

// The themes.
const (
	ThemeSystem Theme = "system"
	ThemeLight  Theme = "light"
	ThemeDark   Theme = "dark"
)

// Preferences are the user's choices for the window.
type Preferences struct {
	Theme Theme `json:"theme"`
	// Language is a tag such as "zh", or "system".
	Language    string `json:"language"`
	ZoomPercent int    `json:"zoomPercent"`
	Notify      bool   `json:"notify"`
	// Panes holds the widths of the sidebar and the side panel.
	Panes map[string]float64 `json:"panes"`
}

// Size is the window's size when it is not maximised.
type Size struct {
	Width     int  `json:"width"`
	Height    int  `json:"height"`
	Maximised bool `json:"maximised"`
}

// Request is something to open, from a launch, a drop or a notification.
type Request struct {
	Folder   string `json:"folder,omitzero"`
	Practice bool   `json:"practice,omitzero"`
	Chat     string `json:"chat,omitzero"`
}

// Service is safe for concurrent use.
type Service struct {
	publish     event.Publisher
	busy        func() int
	preferences *settings.File[Preferences]
	size        *settings.File[Size]

	mu       sync.Mutex
	frame    Frame
	language string
	focused  bool
	requests []Request
	// askedAt is when the page was told to ask about quitting, until it has.
	askedAt  time.Time
	quitting bool
}

// Open reads the preferences. Busy counts the chats that quitting would cut off.
func Open(h host.Host, publish event.Publisher, busy func() int) (*Service, error) {
	preferences, err := settings.Open(h.DataDir, "appearance", Preferences{Theme: ThemeSystem, Language: "system", ZoomPercent: 100, Notify: true})
	size, sizeErr := settings.Open(h.DataDir, "window", Size{Width: defaultWidth, Height: defaultHeight})
	return &Service{publish: publish, busy: busy, preferences: preferences, size: size}, errors.Join(err, sizeErr)
}

// Attach gives the service its window, before the page's first call.
func (s *Service) Attach(frame Frame) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frame = frame
}

// Frame returns what was attached.
func (s *Service) Frame() Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frame
}

// SetLanguage takes the language that the page has settled on, and relabels the menus.
func (s *Service) SetLanguage(language string) {
	s.mu.Lock()
	s.language = language
	frame := s.frame
	s.mu.Unlock()
	frame.SetLanguage(language)
}

// Language returns the tag of the language that the window speaks, or "system" until the page has settled that.
func (s *Service) Language() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return cmp.Or(s.language, s.preferences.Get().Language)
}

// Preferences returns the current preferences.
func (s *Service) Preferences() Preferences { return s.preferences.Get() }

// PreferencesChanged carries the preferences as they were saved.
type PreferencesChanged struct {
	Preferences Preferences `json:"preferences"`
}

// EventName implements event.Event.
func (PreferencesChanged) EventName() string { return "appearance.changed" }

// SetPreferences saves next, with its zoom held within bounds, and announces and returns what was saved.
func (s *Service) SetPreferences(next Preferences) (Preferences, error) {
	next.ZoomPercent = min(max(next.ZoomPercent, minZoom), maxZoom)
	if err := s.preferences.Update(func(saved *Preferences) { *saved = next }); err != nil {
		return next, err
	}
	s.publish(PreferencesChanged{next})
	return next, nil
}

// Size returns the size to open with.
func (s *Service) Size() Size { return s.size.Get() }

// RememberSize keeps the size for the next launch.
func (s *Service) RememberSize(now Size) error {
	if now.Maximised {
		now.Width, now.Height = s.Size().Width, s.Size().Height
	}
	now.Width, now.Height = max(now.Width, MinWidth), max(now.Height, MinHeight)
	if now == s.Size() {
		return nil
	}
	return s.size.Update(func(saved *Size) { *saved = now })
}

// Request queues something for the page to open; it may not have loaded yet.
func (s *Service) Request(request Request) {
	if request == (Request{}) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, request)
	s.publish(Requested{})
}

// TakeRequests empties the queue.
func (s *Service) TakeRequests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	requests := s.requests
	s.requests = nil
	return requests
}

// Drop opens a chat in a folder that was dropped on the window by itself.
// Anything else is for the composer to attach.
func (s *Service) Drop(paths []string) {
	paths = slices.DeleteFunc(paths, func(path string) bool { return path == "" })
	if len(paths) == 1 {
		if info, err := os.Stat(paths[0]); err == nil && info.IsDir() {
			s.Request(Request{Folder: paths[0]})
			return
		}
	}
	if len(paths) > 0 {
		s.publish(FilesDropped{Paths: paths})
	}
}

// MayClose reports whether the window may close now. While chats are at work it
// has the page ask instead, unless the page hangs and so could never answer.
func (s *Service) MayClose() bool {
	busy := s.busy()
	s.mu.Lock()
	defer s.mu.Unlock()
	if busy == 0 || s.quitting {
		return true
	}
	if s.askedAt.IsZero() {
		s.askedAt = time.Now()
	}
	s.publish(QuitAsked{Chats: busy})
	return time.Since(s.askedAt) > hungAfter
}

// QuestionShown is the page's word that it has asked.
func (s *Service) QuestionShown() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.askedAt = time.Time{}
}

// Quit closes the window without a question.
func (s *Service) Quit() {
	s.mu.Lock()
	s.quitting = true
	s.mu.Unlock()
	s.Frame().Quit()
}
