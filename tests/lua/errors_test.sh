# An error says where it is and ends a headless run with status 1, on either thread.
. "$(dirname "$0")/common.sh"

# fails_with TEXT... <SCRIPT
fails_with() {
    cat >game.lua
    for threads in "" --single-thread; do
        expect 1 amc-lua game.lua --headless --frames 200 $threads
        has err "$@"
        ! grep -F '[amc]' err || fail "the error shows amc-lua's own lines"
    done
}

fails_with "game.lua:2: 'end' expected" <<<'function amc.update()'
fails_with "game.lua:1: attempt to index a nil value" "game.lua:1: in function 'inner'" "game.lua:3: in " <<'LUA'
local function inner(thing) return thing.size end
function amc.update()
    print(inner())
end
function amc.closing() print "closed" end
LUA
[ ! -s out ] || fail "a hook ran after the error"
fails_with "game.lua:2: boom" "on the physics thread" "game.lua:2: in function <game.lua:1>" <<'LUA'
amc.world:add():add_control{refresh = function(tick)
    if tick:number() == 5 then error "boom" end
end}
LUA
fails_with "game.lua:3: late" "game.lua:3: in function" <<'LUA'
amc.start(function()
    amc.wait(0.1)
    error "late"
end)
LUA
fails_with "game.lua:1: " "a no-break space" <<<$'local\xc2\xa0pasted = 1'
fails_with "game.lua:1: no fuel" <<<'error{message = "no fuel"}'
fails_with "game.lua:1: in function 'inner'" "game.lua:3: in main chunk" <<'LUA'
local function inner() error "deep" end
local step = coroutine.wrap(function() inner() end)
step()
LUA
fails_with "game.lua:1: table: 0x" <<<'error{}'
fails_with "game.lua:1: attempt to compare" <<<'table.sort{1, "a"}'
fails_with "stack overflow" <<<'local function dive() return 1 + dive() end dive()'
fails_with "stack overflow" <<<'local function add() amc.world:add():add_control{initialize = add} end add()'
fails_with "not enough memory" <<<'local text = ("x"):rep((1 << 31) - 1)'
echo 'local x = = 1' >broken.lua
fails_with "broken.lua:1: unexpected symbol" "game.lua:1: in main chunk" <<<'require "broken"'
fails_with "game.lua:1: module 'absent' not found" <<<'require "absent"'

# These are the mistakes of sharing a variable between the threads.
fails_with 'game.lua:2: a tick hook reads `speed`, which the main thread has changed' "Control:set_input" <<'LUA'
speed = 0
amc.world:add():add_control{refresh = function() print(speed) end}
function amc.update() speed = speed + 1 end
LUA
fails_with 'reads `jump`' <<'LUA'
amc.world:add():add_control{refresh = function() return jump end}
function amc.update() if amc.status().frames == 50 then jump = true end end
LUA
fails_with 'game.lua:2: a tick hook reads `game.player.speed`' <<'LUA'
local game = {player = {speed = 1}}
local function speed() return game.player.speed end
amc.world:add():add_control{refresh = function() return speed() end}
function amc.update() game.player.speed = 2 end
LUA
fails_with 'uses the whole table `keys`, and the main thread has changed `keys[5000]`' <<'LUA'
local keys = {}
for index = 1, 5000 do keys[index] = false end
amc.world:add():add_control{refresh = function(tick) return keys[tick:number()] end}
function amc.update() keys[5000] = amc.status().frames > 9 end
LUA
fails_with 'reads `is_open`' <<'LUA'
local cells, is_open = {}, false
for index = 1, 50000 do cells[index] = 0 end
amc.world:add():add_control{refresh = function(tick) return is_open and cells[tick:number()] end}
function amc.update() is_open = amc.status().frames == 20 end
LUA
fails_with 'game.lua:3: this runs in a tick hook, so it cannot set `ticks`' "tick.state" <<'LUA'
local ticks = 0
amc.world:add():add_control{refresh = function()
    ticks = ticks + 1
end}
LUA
fails_with 'cannot set `score`' <<<'amc.world:add():add_control{refresh = function() score = 1 end}'
fails_with 'a tick hook changed `hits[1]`, but has only a copy' <<'LUA'
local hits = {}
amc.world:add():add_control{refresh = function() table.insert(hits, 1) end}
LUA
fails_with 'a tick hook uses `steps`, but a coroutine' <<'LUA'
local steps = coroutine.create(print)
amc.world:add():add_control{refresh = function() coroutine.resume(steps) end}
LUA

echo 'function amc.update() pcall(os.exit, 3) print "on" end function amc.closing() print "closed" end' >game.lua
expect 3 amc-lua game.lua --headless
[ "$(cat out err)" = closed ] || fail "os.exit printed: $(cat out err)"
cat >game.lua <<'LUA'
local function spawn() pcall(amc.world.add, amc.world) print "went on" end
for _ = 1, 2 do
    local ball = amc.world:add{cleanup = spawn}
    ball:add_body{shape = amc.circle(1)}
    ball:add_control{contact_begin = spawn, cleanup = function() print "cleaned" end}
end
LUA
expect 0 amc-lua game.lua --headless --frames 1
[ "$(cat out err | xargs)" = "cleaned cleaned" ] || fail "spawning as the game closed printed: $(cat out err)"
echo 'amc.fail "no map"' >game.lua
expect 1 amc-lua game.lua --headless
has err "no map"

# The script logs once the reader of its stderr has gone, and must still end as usual.
mkfifo pipe
cat >game.lua <<'LUA'
repeat until io.open "reader_gone"
amc.log "unheard"
function amc.closing() print "closed" end
LUA
env --default-signal=PIPE amc-lua game.lua --headless --frames 1 >out 2>pipe &
: <pipe
touch reader_gone
wait $! || fail "with its stderr closed, the script ended with $?"
has out closed
