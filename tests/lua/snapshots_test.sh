# Snapshots and the rewind button hold both Lua states, with closures, coroutines and open files.
. "$(dirname "$0")/common.sh"

cat >world.lua <<'LUA'
amc.physics.add{gravity = {0, -10}}
amc.world:add{position = {0, -3}}:add_body{type = "static", shape = amc.box(50, 1)}
local total, words = 0, {}
local next_square = coroutine.wrap(function() for n = 1, math.huge do coroutine.yield(n * n) end end)
local counter = amc.world:add():add_control{state = 0, refresh = function(tick)
    tick.data.steps = tick.data.steps or coroutine.wrap(function() while true do coroutine.yield(math.random(9)) end end)
    tick.state = tick.state + tick.data.steps()
end}
amc.start(function()
    while amc.wait(0.05) do
        local box = amc.world:add{position = {math.random() * 4, 0}, data = {size = next_square()}}
        box:add_body{shape = amc.box(1, 1)}
        box:add_control{contact_begin = function(self) total = total + self:owner().data.size end}
        box:add_timer{seconds = 0.7, fire = function() box:remove() end}
        words[box] = ("w"):rep(math.random(50))
    end
end)
return function()
    local letters, status = 0, amc.status()
    for _, word in pairs(words) do letters = letters * 3 % 1000003 + #word end
    collectgarbage "step"
    return ("%d %d %d %d %x %s"):format(status.frames, total, letters, counter:state(), status.state_hash, {})
end
LUA

cat >restore.lua <<'LUA'
local summary, round = require "world", 1
local log = assert(io.open("log.txt", "w"))
function amc.restored(value) round = value.round end
function amc.update()
    local frame = amc.status().frames
    if frame == 50 then amc.snapshot.take "middle" end
    if frame < 120 then return end
    log:write(summary():match "(.*) table", "\n"):close()
    if round == 3 then amc.stop() else amc.snapshot.restore("middle", {round = round + 1}) end
end
LUA
for options in "--record run.amcr" "--replay run.amcr --single-thread"; do
    # shellcheck disable=SC2086
    expect 0 amc-lua restore.lua --headless $options
    [ "$(wc -l <log.txt) $(sort -u log.txt | wc -l)" = "3 1" ] || fail "the rounds differ: $(cat log.txt)"
done
grep -qE '^120 [1-9][0-9]* [1-9][0-9]* [1-9]' log.txt || fail "the world did nothing: $(cat log.txt)"

# An injected key would go back with the game, so the file's size counts the frames that really ran.
cat >rewind.lua <<'LUA'
local summary = require "world"
local counter = assert(io.open("frames", "w"))
amc.action.bind("rewind", {"backspace"})
function amc.update()
    if not amc.rewind.is_active() then print(summary()) end
    local real = counter:write "." :seek()
    if amc.rewind.is_active() then amc.save.write("undone", true) end
    if real >= 100 and real < 140 then amc.input.inject{type = "press", button = "backspace"} end
end
function amc.closing() assert(not amc.save.read "undone") end
LUA
expect 0 amc-lua rewind.lua --headless --rewind --frames 200
[ "$(cut -d' ' -f1 out | sort | uniq -d | wc -l)" -gt 0 ] || fail "no frame ran twice"
[ "$(sort -u out | cut -d' ' -f1 | uniq -d | wc -l)" = 0 ] || fail "a frame differed when it ran again"

cat >names.lua <<'LUA'
assert(select(2, pcall(amc.snapshot.restore, "none")):find 'name is "none"')
amc.snapshot.take "a"
assert(amc.snapshot.exists "a")
amc.snapshot.free "a"
assert(not amc.snapshot.exists "a")
assert(select(2, pcall(amc.rewind.enable, 61)):find "between 0 and 60")
LUA
expect 0 amc-lua names.lua --headless --frames 2

# A large script gets fewer snapshots, in the same frames of a replay.
sed -i '1i BALLAST = ("x"):rep(20 << 20)' rewind.lua
expect 0 amc-lua rewind.lua --headless --rewind --frames 150 --record large.amcr
mv out recorded
[ "$(cut -d' ' -f1 recorded | awk '$1 <= last && !shown++ { print $1 } { last = $1 }')" -lt 90 ] ||
    fail "it went back in steps as fine as a small script's"
expect 0 amc-lua rewind.lua --headless --replay large.amcr
diff recorded out || fail "the replay rewound differently"
