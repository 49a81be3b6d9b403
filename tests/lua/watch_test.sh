# --watch applies an edit to the running game, and keeps its world.
. "$(dirname "$0")/common.sh"

cat >enemy.lua <<'LUA'
local Enemy = {POWER = 1, made = 0}
Enemy.__index = Enemy
function Enemy.new() Enemy.made = Enemy.made + 1 return setmetatable({}, Enemy) end
function Enemy:cry() return "grr" .. Enemy.POWER .. "/" .. Enemy.made end
return Enemy
LUA
cat >game.lua <<'LUA'
local Enemy = require "enemy"
local SPEED, seen = 1, {}
local score = 0
lives = 3
local levels = {{name = "first"}, {name = "second"}}
local level = levels[1]
local ground = amc.world:add{name = "ground"}
local log = io.open("log.txt", "w")
local foe, pusher

local function show(text)
    if not seen[text] then print(text) end
    seen[text] = true
end

function amc.initialize()
    score, lives, level, foe = 10, 2, levels[2], Enemy.new()
    log:write("kept"):flush()
    local title = "captured"
    amc.world:add():add_control{update = function() show("control A " .. title) end}
    pusher = amc.world:add():add_control{refresh = function(tick)
        tick.data.first = tick.data.first or tick:number()
        tick.state = "tick A " .. SPEED .. " since " .. tick.data.first
    end}
    amc.start(function() while amc.wait() do show("coroutine " .. SPEED) end end)
end

function amc.update()
    show(("update A %d %d %d %s %s %d"):format(SPEED, score, lives, level.name, levels[1].name, amc.world:count()))
    show(foe:cry())
    show(pusher:state() or "")
end
LUA

amc-lua game.lua --headless --clock real --watch >out 2>&1 &
await out "tick A 1 since 1"
has out "update A 1 10 2 second first 3" "grr1/1"

sed -i 's/ A / B /; s/seen = 1/seen = 2/; s/"first"/"renamed"/; 1i -- Every line has moved.' game.lua
await out "tick B 2 since 1"
has out "Reloaded game.lua" "update B 2 10 2 second renamed 3" "control B captured" "coroutine 2"

sed -i 's/POWER = 1/POWER = 5/; s/grr/roar/' enemy.lua
await out "roar5/1"

# New code may use a new helper, a new hook, and a local that no function had used.
cat >>game.lua <<'LUA'
local function describe(thing) return "new " .. thing:name() .. " " .. score end
function amc.closing() print(describe(ground)) end
function amc.update() score = 11 show "replaced" amc.stop() end
LUA
wait $! || fail "it failed: $(cat out)"
has out "new ground 11"
[ "$(cat log.txt)" = kept ] || fail "a reload opened the script's file again"
