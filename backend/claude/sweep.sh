# Waits for its input to close, then ends every process whose DESKHAND_ENGINE
# variable starts with $1. Commands each get a process group of their own and
# can outlive their parent, so an inherited variable is what they have in common.
# Their descendants go too: a command can drop its environment, and macOS hides
# that of the system's own programs.
if [ -e /proc/self/environ ]; then
	marked() { grep -lsF "DESKHAND_ENGINE=$1" /proc/[0-9]*/environ | cut -d/ -f3; }
	parents() { grep -s '^PPid:' /proc/[0-9]*/status | awk -F '[/\t]' '{ print $3, $NF }'; }
else
	marked() { ps -axwwE -o pid= -o command= | awk "/[D]ESKHAND_ENGINE=$1/ { print \$1 }"; }
	parents() { ps -ax -o pid= -o ppid=; }
fi

descendants() {
	parents | awk -v roots="$*" '
		function visit(pid,    child) {
			for (child in parent) if (parent[child] == pid && !seen[child]++) { print child; visit(child) }
		}
		{ parent[$1] = $2 }
		END { for (i = split(roots, root); i > 0; i--) visit(root[i]) }'
}

trap '' HUP INT TERM
read -r _
# An engine that gets TERM ends its own commands and saves its transcript.
signal=TERM
for round in 1 2 3 4 5 6 7 8; do
	pids=$(marked "$1")
	[ -z "$pids" ] && exit
	[ "$round" -gt 4 ] && signal=KILL
	if [ "$round" = 1 ] || [ "$signal" = KILL ]; then
		kill -s "$signal" $pids $(descendants $pids) 2>/dev/null
	fi
	sleep 0.2
done
