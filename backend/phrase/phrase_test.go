package phrase

import (
	"errors"
	"os"
	"strings"
	"testing"

	"deskhand/backend/fault"
	"deskhand/backend/host"
	"deskhand/backend/window"
)

var locales = os.DirFS("../../frontend/src")

func TestLanguageFollowsTheChoiceAndThenTheSystem(t *testing.T) {
	t.Parallel()
	for _, c := range [][3]string{{"system", "zh_CN.UTF-8", "文件"}, {"en", "zh_CN.UTF-8", "File"}, {"system", "de_DE", "File"}, {"zh", "", "文件"}} {
		if got := Open(locales, host.Host{Environ: []string{"LANG=" + c[1]}}, c[0]).Text("desktop:menu.file"); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestEveryMenuItemHasItsText(t *testing.T) {
	t.Parallel()
	book := Open(locales, host.Host{}, "en")
	for _, menu := range window.Menus("linux") {
		for _, item := range append(menu.Items, window.MenuItem{Name: menu.Name}) {
			if item.Name != "" && book.Text("desktop:menu."+item.Name) == "" {
				t.Errorf("%s has none", item.Name)
			}
		}
	}
}

func TestErrorsReadAsOnThePage(t *testing.T) {
	t.Parallel()
	book := Open(locales, host.Host{}, "en")
	named := fault.New("account:nameTaken").With("name", "Work").Wrap(errors.New("cause"))
	if got := book.Error(named); got != "Another key is already called “Work”.\n\ncause" {
		t.Errorf("got %q", got)
	}
	if got := book.Error(fault.New("chat:folderDenied").With("folder", "Documents")); !strings.Contains(got, "Privacy & Security › Files and Folders") {
		t.Errorf("a denied folder does not name the setting: %q", got)
	}
}
