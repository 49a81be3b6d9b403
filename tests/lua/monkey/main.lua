-- amc-lua tests/lua/monkey --headless --saves :memory: --seed N --args "CHECKOUT FRAMES [verbose]"
-- Calls all of the API at random, from every kind of hook. It prints each function that it ought to reach as "wanted",
-- and each that has accepted a call as "reached". With `verbose` it prints every refusal too.
local calls = require "calls"
local values = require "values"
local options = {checkout = arg[1], is_verbose = arg[3] == "verbose"}
local FRAMES, CALLS_IN_A_FRAME = tonumber(arg[2]), 100

-- A restore takes back all of the script's own values, but not the length of a file.
local tally = io.tmpfile()

calls.open(options)
calls.print_wanted()

local function add_physics()
    calls.note("amc.physics.add", amc.physics.add{
        gravity = {0, -10}, substeps = amc.settings().seed % 3 * 2, sleep_after = math.random(2) == 1 and 0.05 or nil})
end

local function add_things(manager)
    local level = amc.level.load{path = options.checkout .. "/tests/lua/data/room.tmx", position = {-2, 2}}
    local map = {tiling = {columns = 2, rows = 2}, cells = {1, 0, 1, 1}}
    local handles = {manager, level, amc.level.find(level, "walls"), amc.level.find(level, "coin"),
        manager:add():add_grid(map), manager:add():add_tile_layer{tiling = map.tiling, texture = "a"}}
    for index, body_type in ipairs{"static", "kinematic", "mover", "dynamic", "dynamic"} do
        local thing = manager:add{position = {index / 3, 0}}
        local body = thing:add_body{type = body_type, shapes = {amc.box(1, 1), amc.circle(0.6)}}
        table.move({thing, body, thing:add_sprite{texture = "a"}, thing:add_control(calls.every_hook())}, 1, 4,
            #handles + 1, handles)
        if index == 4 then table.insert(handles, amc.joint.add{type = "motor", a = body}) end
        if index == 5 then table.insert(handles, amc.joint.add{type = "spring", a = body, stiffness = 1}) end
    end
    values.pin(handles)
    calls.keep(handles)
end

-- The monkey soon wrecks a world, so it is given a new one now and then. Some of the old handles stay with it.
local function build_world()
    calls.remove_managers()
    amc.rewind.enable(0)
    if not amc.manager.find("PhysicsManager") then add_physics() end
    amc.texture.load{id = "a", pixels = ("\255"):rep(64), width = 4, height = 4, columns = 2}
    amc.sound.load{id = "a", samples = {0, 0.5}}
    amc.music.load{id = "b", samples = {0, 0.5}}
    amc.action.bind("a", {"space"})
    -- The stock stepper refuses snapshots.
    if not amc.snapshot.exists("a") then pcall(amc.snapshot.take, "a") end
    add_things(amc.manager.add())
end

function amc.initialize()
    calls.note("amc.renderer.add", amc.renderer.add{width = 64, height = 48})
    if amc.settings().seed % 4 > 0 then add_physics() end
    calls.allow(CALLS_IN_A_FRAME)
    calls.make(20)
end

function amc.update()
    local frame = tally:write("."):seek()
    math.randomseed(amc.settings().seed * 1000003 + frame)
    if frame >= FRAMES then amc.stop() end
    if math.random(2) == 1 then
        amc.set_paused(false)
        amc.set_time_scale(1)
        amc.input.inject{type = "release", button = "backspace"}
    end
    calls.allow(0)
    if frame % 8 == 1 then build_world() end
    calls.allow(CALLS_IN_A_FRAME)
    calls.make(CALLS_IN_A_FRAME // 2)
    calls.send_handles(options)
end

function amc.draw()
    calls.allow(10 * CALLS_IN_A_FRAME)
    calls.make(8 * CALLS_IN_A_FRAME)
end

function amc.restored()
    calls.make(5)
end

function amc.closing()
    calls.allow(5 * CALLS_IN_A_FRAME)
    calls.make(CALLS_IN_A_FRAME)
    print("closed")
end
