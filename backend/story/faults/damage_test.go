//go:build linux

package faults

import (
	"path/filepath"
	"slices"
	"strings"

	"deskhand/backend/aside"
	"deskhand/backend/history"
	"deskhand/backend/importer"
)

const sectorBytes = 4096

// damageDatabase expects the damaged file to be set aside as it is, and every chat to be found again.
func (o *ordeal) damageDatabase() {
	o.quit()
	path := filepath.Join(o.DataDir, pick(o, "history.db", "history.db", "checkpoints.db"))
	content := read(path)
	at, harm := sectorBytes*(1+o.random.IntN(len(content)/sectorBytes-1)), pick(o, "header", "end", "sector")
	o.t.Logf("%s loses its %s (%d of %d)", filepath.Base(path), harm, at, len(content))
	switch garbage := strings.Repeat("\xa5", sectorBytes); harm {
	case "header":
		content = garbage + content[sectorBytes:]
	case "end":
		content = content[:at]
	case "sector":
		content = content[:at] + garbage + content[at+sectorBytes:]
	}
	o.write(path, content)
	if harm != "header" {
		// Such damage can lie unmet for long. This is the note that the app leaves when a read meets it.
		o.write(path+".damaged", "")
	}

	o.expectNoProcess()
	o.app = o.launch()
	o.until("the import", func() bool {
		status := ask[importer.Status](o, "History.GetImportStatus")
		return !status.Listing && status.Total == 0
	})
	if !slices.ContainsFunc(aside.Unseen(o.DataDir), func(f aside.File) bool { return read(f.Path) == content }) {
		o.t.Fatalf("the damaged file is not among %q", aside.Unseen(o.DataDir))
	}
	listed := o.listed()
	for _, l := range o.chats {
		// Its last message is in no other chat.
		i := slices.IndexFunc(listed, func(id history.ChatID) bool {
			return slices.Contains(joined(o.prompts(id)), l.accepted[len(l.accepted)-1])
		})
		if i < 0 {
			o.t.Fatalf("no chat has the last of %q", l.accepted)
		}
		l.id = listed[i]
	}
	o.strays = len(listed) - len(o.chats)
	o.show(o.chat)
}
