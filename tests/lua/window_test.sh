# In a window an error is shown, and the game waits for a fix.
. "$(dirname "$0")/common.sh"

Xvfb -displayfd 3 -screen 0 960x600x24 -nolisten tcp 3>display 2>/dev/null &
await display ""
DISPLAY=:$(cat display)
export DISPLAY SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0

cat >game.lua <<'LUA'
local frames = 0
print "started"
local counter = amc.world:add():add_control{state = 0, refresh = function(tick)
    tick.state = tick.state + (tick.state == 20 and error "in a tick" or STEP)
end}
STEP = 1
function amc.update()
    frames = frames + 1
    if frames == 5 then UPDATE_MISTAKE() end
    if frames == 6 then print "went on" end
    if counter:state() > 30 and not done then done = print "ticked on" or true end
end
START_MISTAKE()
LUA
amc-lua game.lua --screenshot failed.png >out 2>&1 &
game=$!
await out "game.lua:13: attempt to call a nil value (global 'START_MISTAKE')"

sed -i '/START_MISTAKE/d' game.lua
await out "game.lua:9: attempt to call a nil value (global 'UPDATE_MISTAKE')"
sed -i 's/UPDATE_MISTAKE()/print(/' game.lua
await out "game.lua:9: unexpected symbol near 'end'"
sed -i 's/print( end/end/' game.lua
await out "game.lua:4: in a tick"
sed -i 's/error "in a tick"/1/' game.lua
await out "ticked on"
[ "$(grep -c started out) $(grep -c 'went on' out)" = "2 1" ] || fail "a fix did not keep the world: $(cat out)"

sed -i 's/"started"/"begun again"/' game.lua
# A key is lost if it comes as the window opens, so each is pressed until it acts.
xdotool mousemove 400 300
until grep -q "begun again" out; do
    xdotool keydown ctrl sleep 0.05 key r sleep 0.05 keyup ctrl sleep 0.2
done

sed -i '1i require "later"' game.lua
await out "game.lua:1: module 'later' not found"
echo 'print "made later"' >later.lua
await out "made later"

sed -i 's/frames = frames + 1/error "the last"/' game.lua
await out "the last"
while kill -0 $game 2>/dev/null; do xdotool key Escape sleep 0.1; done
status=0
wait $game || status=$?
[ $status = 1 ] || fail "it ended with $status: $(cat out)"
! grep amc_ out || fail "showing the errors logged others"

# Under --watch the failed frame is undone, so a coroutine lives on, and an edit outlasts a rewind.
cat >game.lua <<'LUA'
local function step(count) if count == 9 then error "at nine" end end
amc.start(function()
    for count = 1, math.huge do
        amc.wait()
        step(count)
        if count == 12 then print "twelve" end
    end
end)
function amc.update() if amc.rewind.is_active() and amc.status().frames < 5 then print "far back" end end
LUA
amc-lua game.lua --watch >out 2>&1 &
await out "at nine"
sed -i 's/error "at nine"/print "fixed"/' game.lua
await out twelve
sed -i 's/function step(count)/& if count == 10 and not amc.rewind.is_active() then print "edited" end/' game.lua
until [ "$(grep -c Reloaded out)" = 2 ]; do sleep 0.02; done
xdotool keydown BackSpace
await out "far back"
xdotool keyup BackSpace
await out edited
kill $!

# The same empty world without an error gives a picture with much less in it.
: >empty.lua
expect 0 amc-lua empty.lua --frames 2 --screenshot empty.png
[ "$(stat -c %s failed.png)" -gt $(($(stat -c %s empty.png) + 5000)) ] || fail "the window shows no error"
