# Saves come back as they were written. One that is edited by hand is read if it is plain, and is never run.
. "$(dirname "$0")/common.sh"

mkdir saves
expect 0 amc-lua "$here/saves.lua" --headless --frames 1000 --saves saves --args "$PWD/saves"
has out "cases passed"
cat out
