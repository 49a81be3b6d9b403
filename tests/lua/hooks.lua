-- amc-lua hooks.lua --screenshot FILE --args HOOK
-- Makes every hook of the API run, and raises an error in the one that is named, such as ControlDesc.refresh.
local function fail() error "planted" end

local function with_hooks(record, names, desc)
    for name in names:gmatch("%S+") do
        local usual = desc[name] or function() end
        desc[name] = arg[1] == record .. "." .. name and fail or usual
    end
    return desc
end

amc.renderer.add{width = 8, height = 8}
amc.physics.add{gravity = {0, -10}}
amc.texture.load{id = "dot", pixels = "rgba", width = 1, height = 1}

local function add_thing(manager)
    local thing = manager:add(with_hooks("ControleeDesc", "cleanup", {position = {0, 0.9}}))
    thing:add_body{shape = amc.circle(1), velocity = {0, 1}}
    thing:add_control(with_hooks("ControlDesc", [[
        initialize update draw cleanup contact_begin contact_end message adopt attach detach refresh receive pre_solve
        post_solve separate]], {
        receive = function(tick)
            tick:send(1)
            tick:spawn{}
        end,
    })):send(1)
    thing:add_machine(with_hooks("MachineDesc", "rule", {
        state = "only", states = {only = with_hooks("StateDesc", "enter update exit", {})}}))
    thing:add_tween(with_hooks("TweenDesc", "change finish", {to = 1}))
    thing:add_timer(with_hooks("TimerDesc", "fire", {}))
    thing:add_sprite{texture = "dot"}:play(with_hooks("AnimationDesc", "finish", {keyframes = {{seconds = 0.01}}}))
    return thing
end

local manager = amc.manager.add(with_hooks("ManagerDesc", "initialize update late_update draw cleanup", {}))
manager:add():add_body{type = "static", shape = amc.box(9, 0.1)}
local doomed = add_thing(manager)
add_thing(manager)
amc.joint.add(with_hooks("JointDesc", "broken", {a = manager:add{position = {50, 0}}:add_body{}, break_force = 1}))

-- A level and a snapshot take most of a run's time, so each is left out of the runs that have no use for it.
if arg[1] == "LevelClass.hook" then amc.level.load{path = "data/room.tmx", classes = {gem = fail}} end
local must_restore = arg[1] == "amc.restored"

local hooks = with_hooks("amc", "initialize update draw restored closing", {
    update = function()
        local frame = amc.status().frames
        if frame == 5 then doomed:remove() end
        if frame == 8 and must_restore then amc.snapshot.take "early" end
        if frame == 10 and must_restore then amc.snapshot.restore "early" end
        if frame == 12 then amc.stop() end
    end,
})
for name, hook in pairs(hooks) do amc[name] = hook end
