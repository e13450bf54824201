package checkpoint

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// placeholders are the names that the engine's sandbox protects by mounting an
// empty file or folder over them while a command runs.
var placeholders = []string{
	".bash_profile", ".bashrc", ".claude", ".gitconfig", ".gitmodules", ".idea",
	".mcp.json", ".profile", ".ripgreprc", ".vscode", ".zprofile", ".zshrc",
}

// ignorable reports whether an entry says nothing about anybody's work.
func ignorable(name string, e Entry) bool {
	if e.Kind == Absent || e.Reason == Special || IsLitter(e.Name, e.Size) && e.Kind == File {
		return true
	}
	empty := e.Kind == File && e.Size == 0 || e.Kind == Dir
	return empty && (slices.Contains(placeholders, e.Name) || path.Base(path.Dir(name)) == ".claude")
}

// IsLitter reports whether a file is one that file managers and office
// programs leave about for their own use.
func IsLitter(name string, size int64) bool {
	const lockFileBytes = 1024 // Office's are 162 or 165
	if strings.HasPrefix(name, "~$") || strings.HasPrefix(name, ".~lock.") {
		return size <= lockFileBytes
	}
	return name == ".DS_Store" || name == "Thumbs.db"
}

// IsClutter reports whether a file is litter, or an empty placeholder.
func IsClutter(info fs.FileInfo) bool {
	return info.Mode().IsRegular() && (IsLitter(info.Name(), info.Size()) || info.Size() == 0 && slices.Contains(placeholders, info.Name()))
}
