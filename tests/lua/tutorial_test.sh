# Each step of docs/lua-tutorial.md runs as it is printed, and the steps add up to demos/lua/comets.lua.
. "$(dirname "$0")/common.sh"
page=$AMC_SOURCE/docs/lua-tutorial.md

# The blocks become the files 01.lua, 02.lua and so on. A block of text is the error that the Lua before it gives.
awk '/^```lua$/ { file = sprintf("%02d.lua", ++count); next }
     /^```text$/ { file = sprintf("%02d.error", count); next }
     /^```sh$/ { file = "commands"; next }
     /^```$/ { file = ""; next }
     file { print >file }' "$page"

# The reader holds every key. A headless run draws only for its screenshot, which has the last frame.
run_step() {
    cat "${@:2}" - >comets.lua <<'LUA'
amc.start(function()
    amc.wait(0.05)
    for _, key in ipairs{"space", "up", "left"} do amc.input.inject{type = "press", button = key} end
end)
LUA
    expect "$1" amc-lua comets.lua --headless --frames 75 --screenshot step.png
}

: >kept
for block in [0-9]*.lua; do
    error=${block%.lua}.error
    if [ "$(head -n 1 "$block")" != "-- Try it" ]; then
        cat "$block" - <<<"" >>kept
    elif [ -f "$error" ]; then
        run_step 1 kept "$block"
        has err "$(paste -s -d ' ' "$error")"
    else
        run_step 0 kept "$block"
        [ ! -s err ] || fail "block $block logged: $(cat err)"
    fi
done
sed '$d' kept >comets.lua
diff comets.lua "$AMC_SOURCE/demos/lua/comets.lua" || fail "the tutorial does not add up to the game"

# game_test.sh runs amc-stress.
while read -r program options; do
    # shellcheck disable=SC2086
    expect 0 "$program" $options --headless --frames 30
done < <(grep -v '^amc-stress ' commands)
has out "comets.lua:"

while read -r picture; do
    [ -s "$AMC_SOURCE/docs/$picture" ] || fail "there is no $picture"
done < <(grep -o 'images/[^)]*' "$page")
