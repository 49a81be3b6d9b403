# demos/lua/comets.lua can be played from its title to its end, taken back, recorded and replayed.
. "$(dirname "$0")/common.sh"
game=$AMC_SOURCE/demos/lua/comets.lua

[ "$(wc -l <"$game")" -lt 300 ] || fail "the game has 300 lines or more"
! grep -n '.\{121\}' "$game" || fail "the game has lines of more than 120 columns"

# The player comes after the game's own lines, and so sees its locals. It shoots until the second wave, and then rams
# comets. It takes back its first crash with a snapshot, since an injected key cannot work the rewind.
cat "$game" - >played.lua <<'LUA'
local function hold(button, is_wanted)
    if amc.input.held(button) == is_wanted then return end
    amc.input.inject{type = is_wanted and "press" or "release", button = button}
end

local function turn_to_nearest_comet(ship)
    local nearest
    for _, comet in ipairs(comets:controlees()) do
        local way = comet:position() - ship:position()
        way = way + comet:body():velocity() * way:length() / SHOT_SPEED
        if not nearest or way:length() < nearest:length() then nearest = way end
    end
    local side = nearest and heading(ship:angle()):cross(nearest:normalize()) or 0
    amc.input.inject{type = "axis", axis = "pad_left_x", value = {math.max(-1, math.min(-3 * side, 1)), 0}}
end

local FIRST_WAVE = 3 * (POINTS[3] + 2 * POINTS[2] + 4 * POINTS[1])
local lives_before, seconds_dead, has_gone_back = 0, 0, false
print("best at the start: " .. best)

function amc.closing()
    print(("score: %d, saved: %s"):format(score, amc.save.read("best")))
end

function amc.restored()
    has_gone_back = true
end

function amc.update(dt)
    local ship = amc.controlee.find("ship")
    if ship then turn_to_nearest_comet(ship) end
    hold("space", score < FIRST_WAVE and amc.status().frames % 10 < 5)
    hold("up", score >= FIRST_WAVE)

    if lives ~= lives_before then print("lives: " .. lives) end
    lives_before = lives
    if ship and not amc.snapshot.exists("alive") and score == FIRST_WAVE then amc.snapshot.take("alive") end
    if lives == LIVES - 1 and not has_gone_back then amc.snapshot.restore("alive") end

    if lives == 0 and score > 0 then seconds_dead = seconds_dead + dt end
    if seconds_dead > 2 then amc.stop() end
end
LUA

expect 0 amc-lua played.lua --headless --hz 30 --frames 5000 --record run.amcr --screenshot end.png
mv out played
[ ! -s err ] || fail "the game logged: $(cat err)"
has played "best at the start: 0" "score: 1560, saved: 1560"
[ "$(sed -n 's/^lives: //p' played | paste -s -d ' ')" = "3 2 2 1 0" ] || fail "the lives went wrong: $(cat played)"

expect 0 amc-lua played.lua --headless --replay run.amcr --single-thread
diff played out || fail "the replay is another game"

expect 0 amc-lua played.lua --headless --frames 1
has out "best at the start: 1560"

# Random play takes amc-stress ten seconds at the least, so it judges the first shots and splits in place of that. The
# heap grows for as long as the rewind's five seconds are filling, which is no leak.
expect 0 amc-lua played.lua --headless --hz 15 --frames 60 --saves :memory: --record short.amcr
grep -q "^score: [1-9]" out || fail "the short run hit nothing"
expect 0 amc-stress --quick --replay short.amcr -- amc-lua played.lua
has out "Passed" "ran the same after"
