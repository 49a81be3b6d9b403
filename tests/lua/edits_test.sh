# Each kind of edit under --watch changes what it should, and nothing else.
. "$(dirname "$0")/common.sh"

cat >registry.lua <<'LUA'
local registry = {all = {}, kinds = {}}
function registry.add(name) table.insert(registry.all, name) end
function registry.switch(scene) registry.scene = scene end
return registry
LUA
echo 'return amc.world:add{name = "panel"}' >hud.lua

# edit [SED_SCRIPT EXPECTED]... <SCRIPT: the script's global function `show` gives each expected text after its edit.
edit() {
    cat >game.lua
    echo 'local shown function amc.update() if show() ~= shown then shown = show() print("<" .. shown .. ">") end end' \
        >>game.lua
    : >out
    amc-lua game.lua --headless --clock real --watch >>out 2>&1 &
    await out "<"
    while [ $# -gt 0 ]; do
        sed -i "$1" game.lua
        await out "$2"
        shift 2
    done
    kill $!
    wait $! || fail "it failed: $(cat out)"
}

# Top-level lines that call other modules, or write to tables that are there already, are not run twice.
edit 's/v1/v2/; s/power = 1/power = 2/' '<v2 1 play 50 2>' <<'LUA'
local registry = require "registry"
registry.add "boss"
registry.switch "menu"
registry.kinds.sword = {power = 1}
Game = Game or {}
Game.score = 0
function amc.initialize() registry.switch "play" Game.score = 50 end
function show() return table.concat({"v1", #registry.all, registry.scene, Game.score, registry.kinds.sword.power}, " ") end
LUA

# A value can be tuned in a closure, in a block, and under a name that is used twice.
edit 's/5/6/g' '<6 6 6 70>' <<'LUA'
local function weapon(damage) return function() return damage end end
local sword, score = weapon(5), 0
do local reach = 5 function get_reach() return reach end end
for speed = 1, 2 do score = speed end
local speed = 5
function amc.initialize() score = 70 end
function show() return table.concat({sword(), get_reach(), speed, score}, " ") end
LUA

# A variable keeps its value when it is renamed, and an item when its list grows.
edit 's/player/hero/g; s/v1/v2/' '<v2 p sword 7 1>' '1a {name = "potion", count = 0},' '<v2 p sword 7 2>' <<'LUA'
local items = {
    {name = "sword", count = 0},
}
local player, held
function amc.initialize() player, held = amc.world:add{name = "p"}, items[1] held.count = 7 end
function show() return table.concat({"v1", player:name(), held.name, held.count, #items}, " ") end
LUA

# A hook keeps to its own code when one like it is added, when it moves, and after an edit that it could not take.
edit '2i amc.world:add():add_control{update = function(self)\n said = "foe"\n end}
        s/hero 1/hero 2/' '<hero 2>' \
    's/"hero 2"/& .. name/' 'this function now needs `name`' \
    's/"hero 2" .. name/"hero 3"/' '<hero 3>' \
    's/^function amc.initialize()/local function spawn()/; s/hero 3/hero 4/; $i amc.initialize = spawn' '<hero 4>' <<'LUA'
function amc.initialize() local name = "x"
    amc.world:add():add_control{update = function(self)
        said = self:owner():name() .. "hero 1"
    end}
end
function show() return said or "" end
LUA

# A new module really runs, and a new line that would change the game is pointed out.
edit '1s/.*/local hud = require "hud"\namc.world:add()/; s/"v1"/hud:name() .. amc.world:count()/' '<panel1>' <<'LUA'
-- There is nothing here yet.
function show() return "v1" end
LUA
has out "game.lua:2: this line changes the game"

# A line that needs a skipped call's result ends the rehearsal, which is no mistake, and loses nothing below it.
edit '1s/.*/local x = math.abs(amc.random(1, 2)) + math.abs(amc.world:add():position().x)/; s/v1/v2/' '<v2 kept>' <<'LUA'
-- There is nothing here yet.
word = "kept"
function show() return "v1 " .. word end
LUA
has out "game.lua:1: bad argument" "keep their values until Ctrl+R"

# A variable can be pointed at another table, and a table given a metatable, without harm to any.
edit 's/held = sword/held = bow/; s/local own = {}/local own = setmetatable({}, {__index = bow})/' '<2 1 2 2>' <<'LUA'
local sword, bow = {power = 1}, {power = 2}
local held = sword
local own = {}
function show() return table.concat({held.power, sword.power, bow.power, own.power or 0}, " ") end
LUA

# Of two hooks that are copies, the edited one changes. A new random number changes no other.
edit '3s/1/2/; 1i local hue = math.random(360)' '<2 1 -1>' <<'LUA'
local said, hero = {}, {x = math.random(1000)}
amc.world:add():add_control{data = 1, update = function(self)
    said[self.data] = 1
end}
amc.world:add():add_control{data = 2, update = function(self)
    said[self.data] = 1
end}
function amc.initialize() hero.x = -1 end
function show() return ("%s %s %d"):format(said[1], said[2], hero.x) end
LUA
! grep "waits for" out || fail "an edit of a hook was taken for a new call"

# A new texture is really loaded. A module that is saved with its user comes first, and still has its locals.
printf 'local badge = amc.world:add{name = "badge"}\nlocal settings = {}\nreturn settings\n' >settings.lua
edit '1a local image = amc.texture.load{id = "t", pixels = "rgba", width = 1, height = 1}
        s/"v1"/amc.texture.size(image).x .. image/' '<1.0t>' \
    "1e sed -i 's/= {}/= {name = function() return badge:name() end}/' settings.lua
        s/^function show.*/local name = settings.name function show() return name() end/" '<badge>' <<'LUA'
local settings = require "settings"
function show() return "v1" end
LUA
