package window

import (
	"cmp"
	"strings"
)

// News is what a notification tells of a chat. Its text is under "desktop:notify".
type News string

// The kinds of news.
const (
	NewsApproval News = "approval"
	NewsDone     News = "done"
	NewsFailed   News = "failed"
)

// Notification tells of a chat, and opens it when it is clicked.
type Notification struct {
	Chat, Title string
	News        News
}

// SetFocused notes whether the window has the keyboard.
func (s *Service) SetFocused(focused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.focused = focused
}

// Notify shows n, unless the user wants no notifications or is looking at its chat.
func (s *Service) Notify(n Notification, onScreen bool) {
	s.mu.Lock()
	frame, inSight := s.frame, onScreen && s.focused
	s.mu.Unlock()
	if frame != nil && !inSight && s.Preferences().Notify {
		n.Title = plainText(cmp.Or(n.Title, "Deskhand"))
		frame.Notify(n)
	}
}

// lookalikes stand in for what a notification would not show as text: Linux
// reads markup in it, and Windows passes it through XML and PowerShell.
var lookalikes = strings.NewReplacer("<", "‹", ">", "›", "&", "＆", "$", "＄", "`", "ˋ")

// plainText makes a chat's title, which a model may have written, safe for a notification.
func plainText(text string) string {
	return lookalikes.Replace(strings.Join(strings.Fields(text), " "))
}
