-- Managers, Controlees, Controls and state machines.
local check = require "check"
local case, equal, same, vector = check.case, check.equal, check.same, check.vector

-- Returns a list, and a function that makes hooks which add their word to it.
local function diary()
    local words = {}
    return words, function(word) return function() words[#words + 1] = word end end
end

case("hooks_run_in_the_order_of_their_owners", function()
    local words, note = diary()
    local manager = amc.manager.add{initialize = note "begin", update = note "update", late_update = note "late",
        cleanup = note "manager gone"}
    manager:add{cleanup = note "thing gone"}:add_control{initialize = note "added", update = note "control",
        cleanup = note "control gone"}
    check.wait_until(function() return #words >= 5 end)
    manager:remove()
    amc.wait()
    same(words, {"begin", "added", "update", "control", "late", "control gone", "thing gone", "manager gone"})
end)

case("a_manager_is_found_and_lists_its_controlees", function()
    local manager = amc.manager.add{id = "herd", data = {size = 3}}
    local a, b, c = manager:add(), manager:add{name = "b"}, manager:add()
    equal(amc.manager.find("herd"), manager)
    same({manager:id(), manager.data.size, b:manager(), b:name(), a:name()}, {"herd", 3, manager, "b", ""})
    equal(amc.controlee.find("b"), b)
    b:remove()
    same({manager:count(), manager:controlees(), b:is_alive()}, {2, {a, c}, false})
    equal(amc.controlee.find("b"), nil)
    manager:remove()
    same({manager:is_alive(), a:is_alive()}, {false, false})
    equal(amc.manager.find("herd"), nil)
end)

case("a_paused_manager_does_not_update", function()
    local words, note = diary()
    local manager = amc.manager.add{update = note "update"}
    manager:set_paused(true)
    check.wait_frames(3)
    same({manager:is_paused(), #words}, {true, 0})
    manager:set_paused(false)
    check.wait_until(function() return #words > 0 end)
    manager:remove()
end)

case("a_child_follows_its_parent", function()
    local parent = amc.world:add{position = {10, 0}, angle = math.pi / 2, scale = {2, 2}}
    local child = amc.world:add{parent = parent, position = {1, 0}}
    equal(child:parent(), parent)
    vector(child:position(), 1, 0)
    vector(child:world_transform().position, 10, 2)
    vector(child:to_world(0, 1), 8, 2)
    child:set_position(3, 4)
    child:set_angle(0.5)
    child:set_scale(-1, 2)
    same(child:transform(), {position = amc.vec2(3, 4), angle = 0.5, scale = amc.vec2(-1, 2)})
    same({child:angle(), child:scale()}, {0.5, amc.vec2(-1, 2)})
    parent:set_visible(false)
    equal(child:is_visible(), false)
    child:set_parent()
    same({child:is_visible(), child:parent()}, {true})
    child:set_parent(parent)
    parent:remove()
    equal(child:is_alive(), false)
    equal(amc.world:add{hidden = true}:is_visible(), false)
end)

case("a_scale_of_zero_is_not_the_default", function()
    vector(amc.world:add{scale = {0, 0}}:scale(), 0, 0)
    vector(amc.world:add{scale = {0, 2}}:scale(), 0, 2)
    vector(amc.world:add():scale(), 1, 1)
end)

case("data_is_any_value_and_outlives_the_scripts_handle", function()
    equal(amc.world:add{data = false}.data, false)
    amc.world:add{name = "kept"}.data.score = 5
    for _ = 1, 600 do amc.world:add():remove() end
    amc.wait(1.5)
    for _ = 1, 1200 do amc.world:add():remove() end
    amc.wait()
    collectgarbage()
    local kept = amc.controlee.find("kept")
    equal(kept.data.score, 5)
    kept.data = "text"
    equal(kept.data, "text")
end)

case("a_control_is_found_by_name_and_stops_when_removed", function()
    local thing = amc.world:add()
    local control = thing:add_control{name = "age", data = {seconds = 0}, update = function(self, dt)
        self.data.seconds = self.data.seconds + dt
    end}
    same({thing:find_control("age"), control:owner(), thing:find_control("other")}, {control, thing})
    check.wait_frames(6)
    control:remove()
    check.wait_frames(3)
    check.near(control.data.seconds, 0.1)
    same({control:is_alive(), thing:find_control("age")}, {false})
end)

case("removing_again_does_nothing", function()
    local manager = amc.manager.add()
    local thing = manager:add()
    local body = thing:add_body{shape = amc.circle(1)}
    local handles = {manager, thing, body, amc.joint.add{a = body}, thing:add_control{}, thing:add_sprite(),
        thing:add_machine{states = {}}, thing:add_timer{seconds = 9, fire = error},
        thing:add_tile_layer{tiling = {columns = 1, rows = 1}}}
    for _ = 1, 4 do
        for _, handle in ipairs(handles) do
            handle:remove()
            equal(handle:is_alive(), false)
        end
        amc.wait()
    end
end)

case("a_machine_exits_one_state_before_it_enters_the_next", function()
    local words, note = diary()
    local thing = amc.world:add{data = {life = 3}}
    local machine = thing:add_machine{state = "idle", states = {
        idle = {enter = note "idle", exit = note "not idle"},
        jump = {enter = function(self)
            self:change("fall")
            words[#words + 1] = self:state()
        end},
        fall = {enter = note "fall", update = note "falling", exit = note "landed"},
    }}
    same({thing:machine(), machine:owner(), machine.data, machine:state(), machine:previous()},
        {machine, thing, thing.data, "idle"})
    machine:change("jump")
    same({machine:state(), machine:previous()}, {"fall", "jump"})
    check.wait_frames(2)
    check.near(machine:seconds(), 2 / 60)
    machine:remove()
    amc.wait()
    same(words, {"idle", "not idle", "jump", "fall", "falling", "falling", "landed"})
    same({machine:is_alive(), thing:machine()}, {false})
end)

case("a_rule_chooses_the_state", function()
    local machine = amc.world:add():add_machine{data = {}, states = {hurt = {}}, rule = function(self)
        return self.data.is_hit and "hurt"
    end}
    check.wait_frames(2)
    equal(machine:state(), nil)
    machine.data.is_hit = true
    amc.wait()
    equal(machine:state(), "hurt")
    machine:change()
    equal(machine:state(), nil)
end)

check.run()
