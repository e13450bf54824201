package window

// Menu is one of the application's menus. Its label, and its items', are the
// texts under "desktop:menu".
type Menu struct {
	Name  string
	Items []MenuItem
}

// MenuItem runs one of the page's actions. The zero value is a separator.
type MenuItem struct {
	Name   string
	Action string
	// Key goes with Command on a Mac, and with Ctrl elsewhere.
	Key string
}

// Menus lists the menus of a system. On a Mac the system's own App, Edit and
// Window menus stand around them, and Quit is in the first.
func Menus(goos string) []Menu {
	file := []MenuItem{
		{"newChat", "chat.new", "n"},
		{"openFolder", "chat.newInFolder", "o"},
		{},
		{"settings", "screen.settings", ","},
	}
	if goos != "darwin" {
		file = append(file, MenuItem{}, MenuItem{"quit", "app.quit", "q"})
	}
	return []Menu{
		{"file", file},
		{"view", []MenuItem{
			{"palette", "palette.open", ""},
			{"sidebar", "sidebar.toggle", "b"},
			{"usage", "screen.usage", ""},
			{"extensions", "screen.extensions", ""},
			{},
			{"zoomIn", "zoom.in", "="},
			{"zoomOut", "zoom.out", "-"},
			{"zoomReset", "zoom.reset", "0"},
		}},
		{"help", []MenuItem{
			{"shortcuts", "help.shortcuts", "/"},
			{"check", "help.check", ""},
		}},
	}
}
