# The reference page is what the generator writes, and the annotations for editors agree with the program.
. "$(dirname "$0")/common.sh"

expect 0 lua5.4 "$AMC_SOURCE/addons/lua/generator/generate.lua" .
diff "$AMC_SOURCE/docs/lua-reference.md" lua-reference.md || fail "the page is out of date; build the target lua-reference"
expect 0 amc-lua "$here/annotations.lua" --headless --frames 1 --args "$PWD/amc.lua"
has out "annotations agree"
