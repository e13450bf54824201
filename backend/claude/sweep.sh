# Waits for its input to close, then ends every process whose DESKHAND_ENGINE
# variable starts with $1. Commands each get a process group of their own and
# can outlive their parent, so an inherited variable is what they have in common.
marked() {
	if [ -e /proc/self/environ ]; then
		grep -lsF "DESKHAND_ENGINE=$1" /proc/[0-9]*/environ | cut -d/ -f3
	else
		ps -axwwE -o pid=,command= | awk "/[D]ESKHAND_ENGINE=$1/ { print \$1 }"
	fi
}

trap '' HUP INT TERM
read -r _
# An engine that gets TERM ends its own commands and saves its transcript.
signal=TERM
for round in 1 2 3 4 5 6 7 8; do
	pids=$(marked "$1")
	[ -z "$pids" ] && exit
	[ "$round" -gt 4 ] && signal=KILL
	[ "$round" = 1 ] || [ "$signal" = KILL ] && kill -s "$signal" $pids 2>/dev/null
	sleep 0.2
done
