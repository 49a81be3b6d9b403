# These calls of `amc` show only from outside the game: in its log, or in whether it can go back.
. "$(dirname "$0")/common.sh"

cat >log.lua <<'LUA'
amc.log(amc.vec2(1, 2))
amc.log("100%s", "error")
amc.world:add():add_control{attach = function() amc.log("from a tick", "warning") end}
LUA
expect 0 amc-lua log.lua --headless --frames 3
[ "$(cat err)" = $'(1, 2)\n100%s\nfrom a tick' ] || fail "it logged: $(cat err)"

echo 'function amc.closing() amc.start(function() print "before" amc.wait() print "after" end) end' >closing.lua
expect 0 amc-lua closing.lua --headless --frames 2
[ "$(cat out err)" = before ] || fail "a wait in amc.closing gave: $(cat out err)"

cat >forget.lua <<'LUA'
amc.rewind.enable()
function amc.update()
    local frame = amc.status().frames
    if frame == 10 and arg[1] == "forget" then amc.rewind.forget() end
    if frame == 10 then amc.input.inject{type = "press", button = "backspace"} end
    if frame == 11 then os.exit(amc.rewind.is_active() and 3 or 4) end
end
LUA
expect 3 amc-lua forget.lua --headless --frames 20
expect 4 amc-lua forget.lua --headless --frames 20 --args forget
