package rewind

import (
	"time"

	"deskhand/backend/checkpoint"
)

// fileClockLagNs is how far a file system's clock may trail the real one.
const fileClockLagNs = 20e6

// serverClockLead is how far a file server's clock may run ahead of it.
const serverClockLead = 10 * time.Minute

// setArrivalsApart keeps a rewind from removing a file that looks new only
// because it was moved in from where no checkpoint reaches: a gap, or another
// folder altogether. Nothing would put it back there, and it may be the only copy.
func setArrivalsApart(rows []*row, sinceNs int64) {
	// A time in the future is from before the clock was put back.
	futureNs := time.Now().Add(serverClockLead).UnixNano()
	earlier := func(ns int64) bool { return ns < sinceNs-fileClockLagNs || ns > futureNs }
	restored, vanished, folderVanished := map[checkpoint.Content]bool{}, map[[2]int64]bool{}, false
	for _, r := range rows {
		was := r.parts[0].before
		restored[fileContent(was)] = true
		if r.kind == KindDeleted && was.Kind == checkpoint.Skipped && !was.Reason.Harmless() {
			vanished[[2]int64{was.Size, was.ModNs}], folderVanished = true, folderVanished || was.Mode.IsDir()
		}
	}
	for _, r := range rows {
		is := r.parts[0].after
		if r.standing != StandingOwn || r.kind != KindCreated && r.kind != KindEdited || is.Kind != checkpoint.File || restored[is.Content] {
			continue
		}
		// Unpacking an archive backdates a file too, but not its birth.
		backdated := earlier(is.ModNs)
		bornBefore := is.BornNs != 0 && earlier(is.BornNs) && is.BornNs != r.parts[0].before.BornNs
		if backdated && (bornBefore || folderVanished) || vanished[[2]int64{is.Size, is.ModNs}] {
			r.standing = StandingMovedIn
		}
	}
}
