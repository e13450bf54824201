package window

import "strings"

// lookalikes stand in for what a notification would not show as text: Linux
// reads markup in it, and Windows passes it through XML and PowerShell.
var lookalikes = strings.NewReplacer("<", "‹", ">", "›", "&", "＆", "$", "＄", "`", "ˋ")

// PlainText makes a chat's title, which a model may have written, safe for a notification.
func PlainText(text string) string {
	return lookalikes.Replace(strings.Join(strings.Fields(text), " "))
}
