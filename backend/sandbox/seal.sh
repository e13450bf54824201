# Runs inside the Linux sandbox, ahead of each command.
#
# The engine hides a folder by mounting an empty tmpfs on it, which takes writes
# and vanishes with the command. A move there would seem to work, and lose the
# file. This makes such writes fail, as they do on macOS.

# covers prints each folder that exists only in such a tmpfs. A real tmpfs is
# told apart by also showing under the read-only copy of "/".
covers() {
	awk '
		{ parent[$1] = $2; device[$1] = $3; point[$1] = $5; on[$2, $5] = $1 }
		$6 ~ /^ro/ { real[$3] = 1 }
		/ - tmpfs / { memory[$3] = 1 }
		END {
			for (id in point) if (point[id] == "/" && !(parent[id] in parent)) root = id
			if (!(device[root] in real)) exit
			for (id in point) {
				mount = root; path = ""
				depth = split(point[id], names, "/")
				for (i = 2; i <= depth && names[2] != "dev"; i++) {
					path = path "/" names[i]
					while ((mount, path) in on) mount = on[mount, path]
					# Below its top, a cover holds only the ways to what is mounted in it.
					ours = path == point[mount] || parent[id] == mount
					if (ours && device[mount] in memory && !(device[mount] in real) && !seen[path]++) print path
				}
			}
		}' /proc/self/mountinfo
}

set -f
IFS='
'
set --
for folder in $(covers); do
	# The kernel writes a space as \040.
	case $folder in *\\*) folder=$(printf %b "$(printf %s "$folder" | sed 's/\\/\\0/g')") ;; esac
	set -- "$@" "$folder"
	[ "$folder" = "$HOME" ] || continue
	[ -e "$HOME/.config" ] || set -- "$@" "$HOME/.config"
	# Programs refuse to start without these, and keep nothing of the user's in them.
	mkdir -p "$HOME/.cache" "$HOME/.npm" "$HOME/.config/libreoffice" 2>/dev/null
done
[ $# = 0 ] || chmod a-w "$@"
