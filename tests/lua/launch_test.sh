# The command line, and scripts as people save them.
. "$(dirname "$0")/common.sh"

expect 2 amc-lua
has err "name a script"
expect 2 amc-lua absent.lua
has err "cannot open absent.lua"
expect 0 amc-lua --help
has out --watch --headless --replay
: >empty.lua
expect 0 amc-lua --headless --frames 2 empty.lua
expect 2 amc-lua empty.lua --watch --record run.amcr

# Modules and assets are found beside the script, whatever the folder is called and wherever it is run from.
game='my game; why?'
mkdir -p "$game/lib/tools"
cp "$AMC_SOURCE/docs/images/coin.png" "$game"
echo 'return "module"' >"$game/lib/words.lua"
echo 'return "package"' >"$game/lib/tools/init.lua"
echo 'return "chunk"' >"$game/level.lua"
cat >"$game/main.lua" <<'LUA'
print((require "lib.words"), (require "lib.tools"), dofile "level.lua", amc.texture.load "coin.png")
print(io.type(io.open(amc.path "level.lua")), require "amc" == amc, arg[0])
assert(amc.save.write("slot", 1))
package.path = "lib/?.lua;" .. package.path
assert(require "words" == "module" and loadfile "level.lua"() == "chunk")
LUA
expect 0 amc-lua "$game" --headless --frames 1
has out $'module\tpackage\tchunk\tcoin.png' $'file\ttrue\tmain.lua'
[ -n "$(find data -path '*my game*' -name 'slot*')" ] || fail "the save is not under the game's name: $(find data)"

printf '#!/usr/bin/env amc-lua\nprint "caf\xc3\xa9"\nerror "here"\n' >plain.lua
chmod +x plain.lua
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' plain.lua; } >windows.lua
iconv -f UTF-8 -t UTF-16 plain.lua >wide.lua
tr '\n' '\r' <plain.lua >old.lua
for command in ./plain.lua "amc-lua "{windows,wide,old}.lua; do
    # shellcheck disable=SC2086
    expect 1 $command --headless
    has out café
    has err ".lua:3: here"
done

# A script may take any of the library's names for its own.
echo 'next, type, pairs, string, table, error = 1, 2, 3, 4, 5, 6
    amc.start(function() amc.wait() print(select(2, pcall(amc.world.add, amc.world, {nam = 1}))) end)
    amc.world:add():add_control{attach = function() print(type) end}' >names.lua
expect 0 amc-lua names.lua --headless --frames 3
has out 'did you mean `name`' 2
