package story

import (
	"archive/zip"
	"math"
	"os"
	"strings"
	"testing"

	"deskhand/backend/aside"
	"deskhand/backend/history"
	"deskhand/backend/host"
	"deskhand/backend/scripted"
	"deskhand/backend/timeline"
)

// The fixture is a data folder in the first format, with no transcript beside
// it. It is never made again: a later format adds its own.
func TestTheFirstFormatOpensWhole(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	app := Launch(t, func(h host.Host) host.Host {
		fixture, err := zip.OpenReader("testdata/format-1.zip")
		if err == nil {
			defer fixture.Close()
			err = os.CopyFS(h.DataDir, fixture)
		}
		if err != nil {
			t.Fatal(err)
		}
		return h
	})
	if damaged := aside.Unseen(app.Host.DataDir); len(damaged) > 0 {
		t.Fatalf("set aside: %v", damaged)
	}
	chats, err := app.History.Chats(ctx, history.Query{})
	if err != nil || len(chats) != 1 || chats[0].Title != "Tax receipts" || !chats[0].Pinned {
		t.Fatalf("chats = %s, %v", dump(chats), err)
	}
	letter, err := app.Drafts.Load(ctx, "new", "/tmp/first-format/Letters")
	app.Must(err)
	found, err := app.History.Search(ctx, history.Search{Text: "发送"}, 0)
	app.Must(err)
	spent, err := app.History.Spending(ctx, 0, math.MaxInt64)
	app.Must(err)
	month, err := app.Meter.Month(ctx)
	app.Must(err)
	for _, kept := range []struct {
		value any
		holds string
	}{
		{app.Sandbox.Overview(), `"hidden":["~/Private"]`},
		{app.Window.Preferences(), `"theme":"dark","language":"zh","zoomPercent":110`},
		{app.Window.Size(), `"width":900`},
		{month, `"limit":true,"limitUsd":75`},
		{app.Network.Get(), `"http://127.0.0.1:1"`},
		{app.Account.Overview(), `"name":"Work"`},
		{app.Chats.Preferences(), `"instructions":"Be brief."`},
		{app.Extensions.List("").Servers, `notes-server`},
		{string(app.Router.Call(ctx, "Library.GetView", []byte("[]"))), "folder"},
		{letter, "Dear bank"},
		{found, "Tax receipts"},
		{spent, "Receipts"},
	} {
		if got := dump(kept.value); !strings.Contains(got, kept.holds) {
			t.Errorf("%s lacks %s", got, kept.holds)
		}
	}

	// The key is in a keychain, and the folder on a disk, that this machine does not have.
	app.Must(app.Account.RemoveAll(ctx))
	folder := app.Folder("Receipts", "total.txt", "42\n")
	app.Must(app.Library.Relocate(ctx, chats[0].ID, folder))
	c := app.OpenChat(chats[0].ID)
	wantTexts(t, c.Texts(timeline.KindPrompt, timeline.KindAnswer), "Add up the receipts", "The total is 42.", "Mail it", "Not sent. 没有发送。")
	if len(c.Notes(timeline.NoteTurn)) != 2 || len(c.Notes(timeline.NoteDecision)) != 1 || c.draft().Text != "And April?" || c.State().Setup.Model != "haiku" {
		t.Errorf("state: %s\nitems: %s", dump(c.State()), dump(c.Items()))
	}
	c.rewindTo(c.before("Add up the receipts"), false)
	if got := app.ReadFile(folder, "march.txt") + ", " + app.ReadFile(folder, "total.txt"); got != "train 42, 0" {
		t.Errorf("a rewind gave %q", got)
	}
	if c.Send("Go on", scripted.Say("Going on.")).AwaitIdle(); !app.ModelSaw("The total is 42.") {
		t.Error("the chat did not resume")
	}
}
