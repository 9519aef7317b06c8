# Ends a server and all that it started, once the host closes this script's stdin or dies.
# $1 is the name of a variable that only those processes have. The first line of stdin is their process group.
trap '' HUP INT TERM
read -r group
read -r _

# On SIGTERM codex ends its own commands, so it gets a second to do that.
if [ -n "$group" ] && kill -s TERM -- "-$group"; then
    for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
        kill -s 0 -- "-$group" || break
        sleep 0.05
    done
    kill -s KILL -- "-$group"
fi

# Each command has a session of its own, so it outlives a codex that crashed or had to be killed.
marked() {
    if [ -e /proc/self/environ ]; then
        grep -lF "$1=" /proc/[0-9]*/environ | cut -d / -f 3
    else
        ps -axEww -o pid= -o command= | awk -v name="$1" 'index($0, name "=") { print $1 }'
    fi
}

# A process may fork between the search and the signal.
for _ in 1 2 3 4 5; do
    left=$(marked "$1")
    [ -n "$left" ] || break
    for pid in $left; do kill -s KILL "$pid"; done
done
