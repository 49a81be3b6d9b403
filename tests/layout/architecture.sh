# architecture.sh TREE: fails if docs/architecture.md names a file, folder or identifier that is gone,
# or leaves out a room.
set -euo pipefail
cd "$1"
page=docs/architecture.md
paths=$(find core physics render addons bench demos tests docs \( -type d -printf '/%p/\n' \) -o -printf '/%p\n')
names=$(grep -rhoE '\b(amc|AMC)_\w+' core physics render addons | sort -u)
faults=0

complain() {
    echo "$page $1" && faults=1
}

for word in $(grep -oE '`[A-Za-z0-9_./-]+`' $page | tr -d '`' | sort -u); do
    case $word in
    */* | *.[ch]) grep -qE "/$word\$" <<<"$paths" || complain "names $word, which is not in the tree" ;;
    amc_* | AMC_*) grep -qxF "$word" <<<"$names" || complain "names $word, which is not in the code" ;;
    esac
done
for room in {core,physics,render,addons/*}/src/*/; do
    grep -qF "\`$(basename "$room")/\`" $page || complain "leaves out $room"
done
exit $faults
