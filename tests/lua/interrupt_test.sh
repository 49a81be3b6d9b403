# Ctrl-C ends an endless loop wherever it is, and amc-profile names a slow function. Both need the sampler.
. "$(dirname "$0")/common.sh"

# ThreadSanitizer holds signals back until the next call of the C library, which these loops never make.
[ "$AMC_SANITIZE" != thread ] || exit 77

cat >loop.lua <<'LUA'
local function spin()
    print "spinning"
    while true do pcall(function() while true do end end) end
end
local place = ...
if place == "start" then spin() end
if place == "update" then amc.update = spin end
if place == "coroutine" then amc.start(function() amc.wait() coroutine.wrap(spin)() end) end
if place == "tick" then amc.world:add():add_control{refresh = spin} end
if place == "nowhere" then print "spinning" end
LUA
# Without job control, a shell's background jobs ignore SIGINT.
set -m
declare -A pids
for place in start update coroutine tick nowhere; do
    amc-lua loop.lua --headless --args $place >$place.txt 2>&1 &
    pids[$place]=$!
    await $place.txt spinning
    kill -INT $!
done
for place in start update coroutine tick; do
    status=0
    wait "${pids[$place]}" || status=$?
    [ $status = 1 ] || fail "the loop in $place ended with $status: $(cat $place.txt)"
    has $place.txt "loop.lua:3: interrupted"
done
wait "${pids[nowhere]}" || fail "a healthy game did not stop cleanly: $(cat nowhere.txt)"

cat >slow.lua <<'LUA'
local function find_path()
    local sum = 0
    for step = 1, 4000000 do sum = sum + step % 7 end
    return sum
end
local function think() find_path() end
function amc.update() think() end
amc.world:add():add_control{refresh = function() end}
LUA
amc-profile --seconds 0.7 -- amc-lua slow.lua >profile.txt 2>&1 || true
has profile.txt "find_path (slow.lua:1)"
