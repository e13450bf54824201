package api

import (
	"context"

	"deskhand/backend/window"
)

// Window is the app's behaviour as a window.
type Window struct {
	Window *window.Service
}

// GetPreferences returns the theme, language, zoom and pane widths.
func (s *Window) GetPreferences(context.Context) (window.Preferences, error) {
	return s.Window.Preferences(), nil
}

// SetPreferences returns them as they were saved.
func (s *Window) SetPreferences(_ context.Context, preferences window.Preferences) (window.Preferences, error) {
	return s.Window.SetPreferences(preferences)
}

// SetMenuLanguage gives the menus and practice mode the language that the page has settled on.
func (s *Window) SetMenuLanguage(_ context.Context, language string) error {
	s.Window.SetLanguage(language)
	return nil
}

// SetFrameTheme gives the title and menu bars the page's theme.
func (s *Window) SetFrameTheme(_ context.Context, theme window.Theme) error {
	s.Window.Frame().SetTheme(theme)
	return nil
}

// TakeRequests returns what the window has been asked to open, once.
func (s *Window) TakeRequests(context.Context) ([]window.Request, error) {
	return s.Window.TakeRequests(), nil
}

// Drop takes the paths that were dropped on the window.
func (s *Window) Drop(_ context.Context, paths []string) error {
	s.Window.Drop(paths)
	return nil
}

// SetFocused says whether the window has the keyboard, which Wails does not tell.
func (s *Window) SetFocused(_ context.Context, focused bool) error {
	s.Window.SetFocused(focused)
	return nil
}

// AskToQuit does what the window's close button does.
func (s *Window) AskToQuit(context.Context) error {
	s.Window.Frame().Quit()
	return nil
}

// NoteQuestionShown answers the event "window.quitAsked".
func (s *Window) NoteQuestionShown(context.Context) error {
	s.Window.QuestionShown()
	return nil
}

// Quit quits, whatever is at work.
func (s *Window) Quit(context.Context) error {
	s.Window.Quit()
	return nil
}
