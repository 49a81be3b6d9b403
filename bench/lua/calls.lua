-- `amc-bench lua` runs this with --args "CASE COUNT FRAMES". It prints the nanoseconds of CPU time that one call adds to
-- a frame. It times the frames of a bare world, then adds the case and times as many again, so all of amc's work counts.
local case, count, frames = arg[1], tonumber(arg[2]), tonumber(arg[3])
local WARM_UP = 5

local things = {}

local function do_nothing(_, _) end

local function add_controls(desc)
    for i = 1, count do things[i]:add_control(desc) end
end

local function call_in_each_frame(update)
    amc.world:add():add_control{update = update}
end

local cases = {}

function cases.update() add_controls{update = do_nothing} end

function cases.refresh() add_controls{refresh = do_nothing} end

function cases.position()
    call_in_each_frame(function()
        for i = 1, count do things[i]:position() end
    end)
end

function cases.position_xy()
    call_in_each_frame(function()
        for i = 1, count do things[i]:position_xy() end
    end)
end

function cases.set_position()
    call_in_each_frame(function(_, dt)
        for i = 1, count do things[i]:set_position(dt, dt) end
    end)
end

local function time_frames()
    for _ = 1, WARM_UP do amc.wait() end
    local start = os.clock()
    for _ = 1, frames do amc.wait() end
    return os.clock() - start
end

amc.physics.add()
amc.start(function()
    local bare = time_frames()
    for i = 1, count do things[i] = amc.world:add() end
    cases[case]()
    print((time_frames() - bare) * 1e9 / (frames * count))
    amc.stop()
end)
