// Package desktop says what the backend may ask of the window system.
package desktop

// Shell is the window system. Pickers block until the user answers, and return
// nothing if they cancel. Titles come from the page, already translated.
type Shell interface {
	PickFolder(title string) (string, error)
	// PickFiles offers files that match patterns such as "*.zip", or all files.
	PickFiles(title string, patterns ...string) ([]string, error)
	PickSavePath(title, suggestedName string) (string, error)
	// OpenURL hands a URL to the system's browser, unchecked; see [SafeURL].
	OpenURL(url string) error
	// OpenPath opens a file or folder in the system's own program for it.
	OpenPath(path string) error
	// Reveal shows a file in its folder without opening it.
	Reveal(path string) error
	Copy(text string) error
}
