-- amc-creature in Lua: a creature with three Controls walks until it starves.
-- As there, its rates are per update and per tick. A game should scale its rates by dt, as comets.lua does.
local FULL, HUNGER_RATE, HEALTH_RATE, STEP = 20, 0.1, 1.5, 0.1
local INK = "#22324a"

local function grow_hungry(self)
    local life = self:owner().data
    life.hunger = life.hunger - HUNGER_RATE
end

local function starve(self)
    local life = self:owner().data
    if life.hunger < 0 then life.health = life.health - HEALTH_RATE end
    if life.health <= 0 then amc.stop() end
end

-- This is a refresh hook, so it runs on the physics thread in every tick.
local function walk(tick, dt)
    tick:body():set_velocity(tick.input / dt, 0)
end

local function print_status(creature)
    print(("update %d: hunger %.1f, health %.1f, position %.1f"):format(
        amc.status().frames, creature.data.hunger, creature.data.health, creature:position().x))
end

local function print_each_second(herd, dt)
    local now = amc.status().seconds + 1e-9
    if now // 1 > (now - dt) // 1 then print_status(herd:controlees()[1]) end
end

local function draw_land()
    local view = amc.camera.view()
    amc.draw_gradient({min = {view.min.x, -1}, max = view.max}, "#fff0d2", "#8ccbf5")
    amc.draw_rect({min = {view.min.x, -1.3}, max = {view.max.x, -0.95}}, "#56b05c")
    for x = math.floor(view.min.x), view.max.x + 1 do
        amc.draw_circle(x, -1.25, 0.3, "#56b05c")
        if x % 5 == 0 then amc.draw_text(x, {position = {x, -1.7}, anchor = {0.5, 0}, size = 0.4, color = "#f3dfc1"}) end
    end
end

local function draw_bar(label, y, value, color)
    amc.draw_text(label, {position = {24, y + 11}, anchor = {0, 0.5}, color = INK})
    amc.draw_rounded_rect(110, y, 240, 22, 11, amc.color.fade(INK, 0.25))
    if value > 0 then amc.draw_rounded_rect(110, y, 240 * value / FULL, 22, 11, color) end
end

local function draw_creature(self)
    local life, at = self:owner().data, self:owner():position()
    local fur = amc.color.mix("#a9a4a0", "#f58a3c", life.health / FULL)
    for leg = 0, 3 do
        local hip = at + {leg % 2 - 0.5, -0.1}
        amc.draw_line(hip, hip + amc.vec2(0, -0.85):rotate(math.sin(2.5 * at.x + leg // 2 * math.pi) / 2), 0.28, fur)
    end
    amc.draw_rounded_rect(at.x - 0.95, at.y - 0.4, 1.9, 1.05, 0.52, fur)
    amc.draw_circle(at + {0.95, 0.7}, 0.55, fur)
    amc.draw_circle(at + {1.15, 0.85}, 0.1, INK)

    amc.draw_on_screen()
    draw_bar("hunger", 24, life.hunger, "orange")
    draw_bar("health", 58, life.health, "red")
end

function amc.initialize()
    amc.renderer.add{title = "Creature", background = "#94683f"}
    local herd = amc.manager.add{id = "CreatureManager", late_update = print_each_second, draw = draw_land}
    local creature = herd:add{data = {hunger = FULL, health = FULL}, cleanup = print_status}
    creature:add_body{shape = amc.circle(1)}
    creature:add_control{name = "hunger", update = grow_hungry}
    creature:add_control{name = "health", update = starve, draw = draw_creature}
    creature:add_control{name = "walk", refresh = walk, input = STEP}
    amc.camera.set_zoom(80)
    amc.camera.follow(creature)
end
