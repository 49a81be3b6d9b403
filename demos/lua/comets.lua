-- Comets: shoot them to pieces before they hit you. docs/lua-tutorial.md builds this game step by step.
local WIDTH, HEIGHT = 32, 20
local ICE, SHADE, GOLD, FLAME = "#d8f6ff", "#27407f", "#ffd166", "#ff7a45"

amc.renderer.add{title = "Comets", virtual_width = 960, virtual_height = 600, background = "#090b1e"}
amc.camera.fit(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT)

-- The only image is a white spot that fades towards its edge.
local pixels = {}
for index = 0, 64 * 64 - 1 do
    local distance = amc.vec2(index % 64 - 31.5, index // 64 - 31.5):length() / 32
    table.insert(pixels, string.char(255, 255, 255, math.floor(255 * math.max(1 - distance, 0) ^ 2)))
end
amc.texture.load{id = "glow", pixels = table.concat(pixels), width = 64, height = 64}

local function glow(width, height, color, layer)
    return {texture = "glow", size = {width, height}, color = color, layer = layer, additive = true}
end

amc.world:add{position = {-9, 4}, angle = 0.5}:add_sprite(glow(46, 28, "#6a2fb880", -2))
amc.world:add{position = {11, -6}, angle = 0.3}:add_sprite(glow(40, 24, "#12809c70", -2))
for _ = 1, 140 do
    local star = amc.world:add{position = {WIDTH * amc.random(-0.5, 0.5), HEIGHT * amc.random(-0.5, 0.5)}}
    local size = 0.15 + 0.35 * math.random() ^ 4
    star:add_sprite(glow(size, size, ICE, -2))
end

-- Comets --------------------------------------------------------------------------------------------------------------
local RADII, TINTS = {0.55, 1.05, 1.8}, {"#3f9dff", "#2fe0b0", "#e070ff"}
local LIGHT = amc.vec2(-0.6, 0.8)
local comets = amc.manager.add{id = "comets"}

local function heading(angle)
    return amc.vec2(1, 0):rotate(angle)
end

-- This tick hook brings a body that is `tick.input` beyond one edge back in at the other.
local function wrap(tick)
    local body, right, top = tick:body(), WIDTH / 2 + tick.input, HEIGHT / 2 + tick.input
    local at = body:position()
    if math.abs(at.x) > right or math.abs(at.y) > top then
        body:teleport((at.x + right) % (2 * right) - right, (at.y + top) % (2 * top) - top)
    end
end

-- A tail is a row of ever smaller glows. It dims near the edges, where its comet may jump.
local function draw_tail(at, velocity, radius, tint)
    local room = math.min(WIDTH / 2 - math.abs(at.x), HEIGHT / 2 - math.abs(at.y)) + radius
    for step = 0, 11 do
        local size, opacity = radius * (4.4 - step / 3.5), (0.42 - step / 30) * math.min(math.abs(room) / 3, 1)
        amc.draw_sprite(glow(size, size, amc.color.fade(tint, opacity), -1), at - velocity * radius * step / 9)
    end
end

-- Each facet of a comet is as bright as it is turned towards the light.
local function draw_comet(self)
    local comet = self:owner()
    local at, angle = comet:position(), comet:angle()
    local radius, corners, tint = RADII[comet.data.size], comet.data.corners, comet.data.tint
    draw_tail(at, comet:body():velocity(), radius, tint)
    local top, bright = {}, amc.color.mix(ICE, tint, 0.2)
    for index, corner in ipairs(corners) do
        local a, b = corner:rotate(angle), corners[index % #corners + 1]:rotate(angle)
        amc.draw_polygon({at, at + a, at + b}, amc.color.mix(SHADE, bright, (1 + (a + b):normalize():dot(LIGHT)) / 2))
        top[index] = at + a * 0.55 + LIGHT * radius * 0.12
    end
    amc.draw_polygon(top, amc.color.mix(SHADE, bright, 0.7))
end

local function add_comet(size, tint, position, velocity)
    local corners, count = {}, 5 + size
    for index = 1, count do
        corners[index] = heading((index + amc.random(-0.3, 0.3)) * 2 * math.pi / count) * RADII[size]
    end
    local comet = comets:add{position = position, data = {size = size, tint = tint, corners = corners}}
    comet:add_body{shape = amc.polygon(corners), material = {elasticity = 1},
                   velocity = velocity, angular_velocity = amc.random(-1, 1)}
    comet:add_control{name = "comet", refresh = wrap, input = RADII[size], draw = draw_comet}
end

-- New comets come in from the edges, and head roughly for the middle.
local function add_comets(count, speed)
    local first = amc.random(0, 2 * math.pi)
    for index = 1, count do
        local way = heading(first + index * 2 * math.pi / count)
        local distance = math.min((WIDTH / 2 + 1.7) / math.abs(way.x), (HEIGHT / 2 + 1.7) / math.abs(way.y))
        add_comet(#RADII, TINTS[index % #TINTS + 1], way * distance, -way:rotate(amc.random(-0.7, 0.7)) * speed)
    end
end

-- The ship ------------------------------------------------------------------------------------------------------------
local THRUST, TURN_RATE = 20, 4.2
local NOSE, LEFT_WING, RIGHT_WING, TAIL = {0.85, 0}, {-0.6, 0.58}, {-0.6, -0.58}, {-0.3, 0}

amc.action.bind("left", {"left", "a", "pad_left", "pad_left_x-"})
amc.action.bind("right", {"right", "d", "pad_right", "pad_left_x+"})
amc.action.bind("thrust", {"up", "w", "pad_b", "pad_right_trigger+"})
amc.action.bind("fire", {"space", "pad_a"})

-- This tick hook flies the ship, and leaves the throttle in `tick.state` for the main thread to draw.
local function steer(tick)
    local body, throttle = tick:body(), amc.action.value("thrust")
    body:set_angular_velocity(TURN_RATE * (amc.action.value("left") - amc.action.value("right")))
    body:apply_force(heading(body:angle()) * THRUST * throttle)
    tick.state = throttle
end

local function draw_ship(self)
    local ship, flame = self:owner(), self:state() * (1 + math.random() / 2)
    local function at(point) return ship:to_world(point) end
    amc.draw_sprite(glow(3 + flame, 3, amc.color.fade(FLAME, 0.4 + flame / 3), -1), at{-flame, 0}, ship:angle())
    amc.draw_polygon({at{-0.3, 0.24}, at{-0.3, -0.24}, at{-0.31 - flame, 0}}, GOLD)
    amc.draw_polygon({at(NOSE), at(LEFT_WING), at(TAIL)}, "#fff4e6")
    amc.draw_polygon({at(NOSE), at(RIGHT_WING), at(TAIL)}, FLAME)
    amc.draw_circle(at{0.1, 0}, 0.14, SHADE)
end

local function add_ship()
    local ship = amc.world:add{name = "ship", angle = math.pi / 2}
    ship:add_body{shape = amc.polygon{NOSE, LEFT_WING, RIGHT_WING}, mass = 1, drag = 1.2,
                  material = {elasticity = 0.8}, filter = {group = 1}}
    ship:add_control{name = "steering", refresh = steer, state = 0, draw = draw_ship}
    ship:add_control{name = "wrap", refresh = wrap, input = 0.5}
    return ship
end

-- Sparks and sounds ---------------------------------------------------------------------------------------------------
local function remove_owner(self)
    self:owner():remove()
end

local function add_spark(position, way, sprite)
    local spark = amc.world:add{position = position, angle = way:angle()}
    local seconds = amc.random(0.4, 0.9)
    spark:add_sprite(sprite)
    spark:add_tween{position = position + way, seconds = seconds, easing = "out_cubic"}
    spark:add_tween{scale = {0, 0}, seconds = seconds, easing = "in_quad", finish = remove_owner}
end

local function explode(position, power, color)
    add_spark(position, amc.vec2(0, 0), glow(3 * power, 3 * power, color, 1))
    for _ = 1, 12 * power do
        local way = heading(amc.random(0, 2 * math.pi)) * amc.random(0.5, 2.2)
        add_spark(position, way * power, glow(1.4, 0.45, color, 1))
    end
    amc.camera.shake(0.08 * power, 0.35)
    amc.sound.play("boom", {volume = 0.1 + 0.12 * power, pan = math.sin(position.x / WIDTH * 2)})
end

-- A sound is a tone that slides from one pitch to another as it dies away, mixed with a rumble.
local function load_sound(id, seconds, from, to, noise)
    local samples, count, phase, rumble = {}, math.floor(seconds * 22050), 0, 0
    for index = 1, count do
        local gone = index / count
        phase = phase + 2 * math.pi * (from + (to - from) * gone) / 22050
        if index % 16 == 0 then rumble = amc.random(-1, 1) end
        samples[index] = (noise * rumble + (1 - noise) * math.sin(phase)) * (1 - gone) ^ 2
    end
    amc.sound.load{id = id, samples = samples, rate = 22050}
end

load_sound("shot", 0.14, 1100, 250, 0.1)
load_sound("boom", 0.6, 90, 30, 0.6)
load_sound("wave", 0.7, 260, 780, 0)

-- Shooting ------------------------------------------------------------------------------------------------------------
local SHOT_SPEED, RELOAD_SECONDS, POINTS = 24, 0.2, {100, 50, 20}
local score = 0

local function split(comet, across)
    local size, tint, at, velocity = comet.data.size, comet.data.tint, comet:position(), comet:body():velocity()
    comet:remove()
    explode(at, size, amc.color.mix(tint, ICE, 0.3))
    score = score + POINTS[size]
    if size == 1 then return end
    for _, way in ipairs{across, -across} do
        add_comet(size - 1, tint, at + way * RADII[size - 1], velocity + way * amc.random(1, 2.5))
    end
end

local function hit(self, contact)
    self:owner():remove()
    if contact.other:is_alive() then split(contact.other, contact.normal:rotate(math.pi / 2)) end
end

local function fire(ship)
    local shot = amc.world:add{position = ship:to_world(NOSE), angle = ship:angle()}
    shot:add_body{shape = amc.circle(0.15), bullet = true, filter = {group = 1},
                  velocity = heading(ship:angle()) * SHOT_SPEED}
    shot:add_sprite(glow(2.4, 1, FLAME))
    shot:add_sprite{size = {0.6, 0.16}, round = true, color = GOLD}
    shot:add_control{name = "shot", contact_begin = hit, refresh = wrap, input = 0.5}
    shot:add_timer{seconds = 0.7, fire = remove_owner}
    amc.sound.play("shot", {volume = 0.25})
end

local function add_gun(ship)
    local seconds_left = 0
    ship:add_control{name = "gun", update = function(_, dt)
        seconds_left = seconds_left - dt
        if amc.action.pressed("fire") or amc.action.held("fire") and seconds_left <= 0 then
            fire(ship)
            seconds_left = RELOAD_SECONDS
        end
    end}
end

-- Waves and lives -----------------------------------------------------------------------------------------------------
local LIVES, SHIELD_SECONDS = 3, 3
local lives = 0

local function write(text, x, y, size, color, align)
    amc.draw_text(text, {position = {x, y}, anchor = {align or 0.5, 0.5}, size = size, color = color,
                         outline = size / 14, outline_color = "#090b1e"})
end

-- A banner springs up in the middle of the window, and stays until it or its parent is removed.
local function add_banner(parent, title, text)
    local banner = amc.world:add{parent = parent, scale = {0.1, 0.1}}
    banner:add_tween{scale = {1, 1}, seconds = 0.5, easing = "out_back"}
    banner:add_control{name = "banner", draw = function()
        amc.draw_on_screen()
        write(title, 480, 200, 96 * banner:scale().y, GOLD)
        write(text, 480, 370, 26, ICE)
    end}
    return banner
end

local function send_waves(game)
    for wave = 1, math.huge do
        add_banner(game, "Wave " .. wave, ""):add_timer{seconds = 1.5, fire = remove_owner}
        amc.sound.play("wave", {volume = 0.4})
        amc.wait(1)
        add_comets(math.min(2 + wave, 9), 1.8 + 0.3 * wave)
        amc.wait(function() return comets:count() == 0 end)
    end
end

-- Comets bounce off a new ship until its shield has faded.
local function live_one_life()
    local ship, has_crashed = add_ship(), false
    add_gun(ship)
    ship:add_sprite{size = {2.4, 2.4}, round = true, color = "#7dffc860", layer = -1}
    amc.wait(ship:add_tween{color = "#7dffc800", seconds = SHIELD_SECONDS, easing = "in_cubic"})
    ship:add_control{contact_begin = function() has_crashed = true end}
    amc.wait(function() return has_crashed end)
    explode(ship:position(), 4, FLAME)
    ship:remove()
    lives = lives - 1
    amc.wait(1.5)
end

-- Screens -------------------------------------------------------------------------------------------------------------
-- A player can edit a save, so anything but a whole number counts as none.
local function read_best()
    return math.tointeger((amc.save.read("best"))) or 0
end

local best = read_best()

local function show_screen(title, text)
    local banner = add_banner(nil, title, text .. "\n\nPress Space")
    amc.wait(0.7)
    amc.wait(function() return amc.action.pressed("fire") end)
    banner:remove()
end

local function play()
    for _, comet in ipairs(comets:controlees()) do comet:remove() end
    score, lives = 0, LIVES
    local game = amc.world:add()
    game:start(send_waves)
    while lives > 0 do live_one_life() end
    game:remove()
end

local function run()
    add_comets(5, 2)
    show_screen("COMETS", "The arrows fly, Space fires, and Backspace turns back time.")
    while true do
        play()
        -- A rewind can take `best` back to an older record, but not the save.
        if score > read_best() then amc.save.write("best", score) end
        best = read_best()
        show_screen("Game over", score < best and "You scored " .. score .. "." or "That is your best score!")
    end
end

function amc.draw()
    amc.draw_on_screen()
    write(score, 24, 34, 40, GOLD, 0)
    write("Best " .. math.max(best, score), 936, 34, 24, ICE, 1)
    for x = 34, 10 + 24 * lives, 24 do
        amc.draw_polygon({{x, 62}, {x + 9, 84}, {x, 79}, {x - 9, 84}}, FLAME)
    end
end

amc.rewind.enable(5)
amc.start(run)
