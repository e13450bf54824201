package checkpoint

import (
	"io/fs"
	"strings"
	"time"
)

// status is what only the operating system's own calls can tell about a path.
type status struct {
	mode      fs.FileMode
	inode     uint64
	changedNs int64
	inCloud   bool
}

const keptModeBits = fs.ModeType | fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky

// describe turns a directory entry into an Entry without content. The moment
// now must be from before info was read.
func describe(dir string, info fs.FileInfo, now time.Time) Entry {
	return statusOf(dir, info).describe(info, now)
}

func (s status) describe(info fs.FileInfo, now time.Time) Entry {
	e := Entry{Name: info.Name(), Mode: s.mode & keptModeBits, ModNs: info.ModTime().UnixNano()}
	switch s.mode.Type() {
	case 0:
		e.Kind, e.Size = File, info.Size()
		if settled(s.changedNs, now) {
			e.stamp = uint64(s.changedNs) ^ s.inode*0x9e3779b97f4a7c15
		}
	case fs.ModeDir:
		e.Kind, e.stamp = Dir, s.inode
	case fs.ModeSymlink:
		e.Kind = Link
	default:
		e.skip(Special)
	}
	// Before macOS 14, iCloud left ".name.icloud" in the place of a file.
	if s.inCloud || e.Kind == File && e.Name[0] == '.' && strings.HasSuffix(e.Name, ".icloud") {
		e.skip(InCloud)
	}
	return e
}

// settled reports whether a further write is sure to get a later time than
// changedNs. File clocks tick coarsely: FAT's every two seconds, most others
// within 16 ms. A time in whole hundredths of a second betrays the first sort.
func settled(changedNs int64, now time.Time) bool {
	tick := 50 * time.Millisecond
	if changedNs%int64(10*time.Millisecond) == 0 {
		tick = 2500 * time.Millisecond
	}
	return changedNs != 0 && now.UnixNano()-changedNs > int64(tick)
}
