-- Bodies, contacts, joints, queries and movers, from the main thread.
local check = require "check"
local case, equal, near, same, vector = check.case, check.equal, check.near, check.same, check.vector

local physics = amc.physics.add{sleep_after = 0.5, sleep_speed = 0.01}

local function add(x, y, desc)
    desc.shape = desc.shape or not desc.shapes and amc.circle(0.5) or nil
    return amc.world:add{position = {x, y}}:add_body(desc)
end

local function add_floor(more)
    return add(0, -0.5, {type = "static", shape = amc.box(40, 1, more), material = {friction = 1, elasticity = 1}})
end

-- A change has reached a tick, and that tick the main thread, after this.
local function settle()
    check.wait_frames(3)
end

case("a_body_has_its_descriptors_motion_and_mass", function()
    equal(amc.manager.find("PhysicsManager"), physics)
    local body = add(1, 2, {shape = amc.box(2, 3), material = {density = 2}, velocity = {6, 0}, angular_velocity = 3})
    same({body:owner():body(), body:type(), body:mass(), body:is_alive()}, {body, "dynamic", 12.0, true})
    vector(body:to_world(1, 0), 2, 2)
    vector(body:to_local(1, 0), 0, -2)
    check.wait_frames(20)
    vector(body:velocity(), 6, 0)
    equal(body:angular_velocity(), 3)
    near(body:position().x, 3, 0.21)
    near(body:angle(), (body:position().x - 1) / 2)
    equal(amc.status().bodies, 1)
    local owner = body:owner()
    body:remove()
    same({body:is_alive(), owner:is_alive(), owner:body()}, {false, true})
end)

case("setters_and_impulses_change_the_motion", function()
    local body = add(0, 0, {mass = 2})
    body:set_velocity(1, 2)
    body:set_velocity_x(3)
    body:apply_impulse(0, 4)
    body:set_angular_velocity(5)
    settle()
    vector(body:velocity(), 3, 4)
    equal(body:angular_velocity(), 5)
    body:set_velocity_y(-1)
    settle()
    vector(body:velocity(), 3, -1)
    local struck = add(0, 9, {mass = 2})
    struck:apply_impulse_at({1, 0}, {0, 8})
    settle()
    vector(struck:velocity(), 0.5, 0)
    near(struck:angular_velocity(), 4)
end)

case("forces_and_drag_act_in_every_tick", function()
    local pushed, dragged = add(0, 0, {mass = 2}), add(0, 9, {velocity = {1, 0}})
    pushed:set_force(4, 0)
    pushed:set_torque(1)
    dragged:set_drag(2)
    amc.wait(0.5)
    vector(pushed:velocity(), 1, 0, 0.07)
    near(pushed:angular_velocity(), 2, 0.14)
    near(dragged:velocity().x, math.exp(-1), 0.03)
end)

case("a_gravity_scale_of_zero_is_not_the_default", function()
    amc.physics.set_gravity(0, -10)
    local usual, floating, double = add(0, 0, {}), add(2, 0, {gravity_scale = 0}), add(4, 0, {})
    double:set_gravity_scale(2)
    check.wait_frames(10)
    assert(usual:velocity().y < -1)
    near(double:velocity().y, 2 * usual:velocity().y)
    vector(floating:position(), 2, 0)
end)

case("a_kinematic_body_moves_to_a_pose", function()
    local body = add(0, 0, {type = "static"})
    body:set_type("kinematic")
    body:move_to({3, 4}, 1, 0.1)
    amc.wait(0.2)
    vector(body:position(), 3, 4)
    near(body:angle(), 1)
    equal(body:type(), "kinematic")
end)

case("a_contact_begins_and_ends_and_a_body_at_rest_sleeps", function()
    local floor, ball, began, ended = add_floor(), add(3, 1, {mass = 1}), nil, nil
    ball:owner():add_control{contact_begin = function(_, contact) began = contact end,
        contact_end = function(_, contact) ended = contact end}
    check.wait_until(function() return ball:is_sleeping() end)
    same({began.other, began.shape, began.other_shape, began.sensor, ended}, {floor:owner(), 0, 0, false})
    vector(began.normal, 0, -1)
    vector(began.point, 3, 0, 0.1)
    assert(began.impulse > 0)
    floor:remove()
    check.wait_until(function() return ended end)
    assert(ended.other == began.other and ended.tick > began.tick)
end)

case("filters_sensors_and_switches_decide_what_collides", function()
    local floor = add_floor{filter = {categories = 2}}
    local solid, ghost = add(0, 0.5, {}), add(2, 0.5, {filter = {ignores = 2}})
    local changed, one_changed, switched = add(4, 0.5, {}), add(6, 0.5, {}), add(8, 0.5, {})
    local sensor, grown, sensed = add(10, 0.5, {shape = amc.circle(0.5, {sensor = true})}), add(12, 2, {}), nil
    sensor:owner():add_control{contact_begin = function(_, contact) sensed = contact.sensor and contact.other end}
    changed:set_filter{ignores = 2}
    one_changed:set_shape_filter(0, {ignores = 2})
    switched:set_shape_enabled(0, false)
    grown:set_shape(0, amc.box(1, 4))
    amc.wait(0.7)
    near(solid:position().y, 0.5, 0.02)
    near(grown:position().y, 2, 0.02)
    for _, body in ipairs{ghost, changed, one_changed, switched, sensor} do assert(body:position().y < -1) end
    equal(sensed, floor:owner())
end)

case("a_mover_stands_stops_at_a_wall_and_drops_through", function()
    local floor, wall = add_floor{one_way = true}, add(2, 2, {type = "static", shape = amc.box(1, 4)})
    local hero = add(0, 0.6, {type = "mover", mover = {step_height = 0.1}})
    check.wait_until(function()
        hero:set_velocity_x(5)
        return hero:mover().on_wall and hero:mover().on_ground
    end)
    local state = hero:mover()
    same({state.ground.body, state.wall.controlee, state.on_ceiling, state.ceiling.body}, {floor, wall:owner(), false})
    vector(state.wall.normal, -1, 0)
    near(hero:position().x, 1, 0.03)
    hero:drop_through()
    check.wait_until(function() return hero:position().y < -1 end)
end)

case("a_heavy_load_breaks_its_joint", function()
    local broken
    local joint = amc.joint.add{b = add(0, 0, {mass = 10}), break_force = 50, broken = function(self) broken = self end}
    local kept = amc.joint.add{b = add(3, 0, {mass = 1}), anchor_a = {3, 0}, break_force = 50, broken = error}
    check.wait_frames(10)
    same({broken, joint:is_alive(), kept:is_alive()}, {joint, false, true})
    kept:remove()
    equal(kept:is_alive(), false)
    amc.physics.set_gravity(0, 0)
end)

case("joints_are_steered", function()
    local wheel, rod, dragged = add(0, 9, {}), add(2, 0, {}), add(0, -9, {})
    local motor = amc.joint.add{type = "motor", b = wheel, rate = 1}
    motor:set_rate(3)
    amc.joint.add{type = "pin", b = rod}:set_target(4)
    amc.joint.add{b = dragged, anchor_a = {0, -9}}:set_anchors({1, -9}, {0, 0})
    amc.wait(1)
    near(wheel:angular_velocity(), 3, 1e-6)
    vector(rod:position(), 4, 0, 0.02)
    vector(dragged:position(), 1, -9, 0.02)
    motor:set_max_force(0)
    motor:set_rate(-3)
    settle()
    near(wheel:angular_velocity(), 3, 1e-6)
end)

case("a_joints_length_or_force_of_zero_is_not_the_default", function()
    local wheel, sprung, pinned = add(0, 9, {}), add(2, 0, {mass = 1}), add(22, 0, {})
    amc.joint.add{type = "motor", b = wheel, rate = 1, max_force = 0}
    amc.joint.add{type = "spring", b = sprung, length = 0, stiffness = 100, damping = 20}
    amc.joint.add{type = "pin", b = pinned, anchor_a = {20, 0}, length = 0}
    amc.wait(1)
    equal(wheel:angular_velocity(), 0)
    vector(sprung:position(), 0, 0, 0.05)
    vector(pinned:position(), 20, 0, 0.05)
end)

case("queries_find_what_is_where", function()
    local ball = add(0, 0, {type = "static", shapes = {amc.segment({0, 5}, {1, 5}, 0.1), amc.circle(1)}})
    local wedge = add(5, 0, {type = "static", shape = amc.polygon{{-1, -1}, {1, -1}, {-1, 1}}, filter = {categories = 2}})
    local fence = add(9, 0, {type = "static", shape = amc.chain({{0, -1}, {0, 1}, {1, 2}}, 0.5)})
    local hit = amc.query.ray({-3, 0}, {20, 0})
    same({hit.body, hit.controlee, hit.shape, hit.distance}, {ball, ball:owner(), 1, 2.0})
    vector(hit.normal, -1, 0)
    local hits = amc.query.ray_all(-3, 0, 20, 0, {skip_body = ball})
    same({#hits, hits[1].body, hits[2].body}, {2, wedge, fence})
    vector(hits[1].local_point, -1, 0)
    vector(hits[2].point, 8.5, 0)
    equal(amc.query.ray({-3, 0}, {20, 0}, {categories = 2}).body, wedge)
    equal(amc.query.ray({-3, 9}, {20, 9}), nil)
    same({amc.query.point(0.5, 0)[1].body, amc.query.point(2, 0)}, {ball, {}})
    same({#amc.query.box(0, -1, 4.5, 2), #amc.query.box{min = {3, -1}, max = {4.5, 1}}}, {2, 1})
    near(amc.query.cast(amc.box(2, 1), math.pi / 2, {-4, 0}, {0, 0}).distance, 2.5, 0.02)
    near(amc.query.nearest({2, 0}, math.huge).distance, 1)
    same({amc.query.pick(3.5, 0, 1).body, amc.query.pick(2.5, 0, 1), amc.query.nearest(2.5, 0, 1)}, {wedge})
end)

case("a_query_lists_any_number_of_hits", function()
    for index = 1, 30 do add(index, 0, {type = "static", shape = amc.circle(0.25)}) end
    local hits = amc.query.ray_all(0, 0, 40, 0)
    equal(#hits, 30)
    near(hits[30].distance, 29.75)
end)

case("a_reset_removes_what_has_a_body", function()
    local body, bare = add(0, 0, {}), amc.world:add()
    amc.physics.reset()
    same({body:is_alive(), amc.world:controlees()}, {false, {bare}})
end)

-- Runs `act(tick, input)` in each of so many ticks of a body's Control, and returns its last result.
local function in_ticks(body, count, input, act)
    local control = body:owner():add_control{input = input, refresh = function(tick)
        tick.data.count = (tick.data.count or 0) + 1
        if tick.data.count <= count then tick.state = {result = act(tick, tick.input), count = tick.data.count} end
    end}
    check.wait_until(function() return (control:state() or {}).count == count end)
    amc.wait()
    return control:state().result
end

case("a_tick_changes_a_body_at_once", function()
    local body = add(0, 0, {mass = 2})
    same(in_ticks(body, 1, nil, function(tick)
        local own = tick:body()
        own:teleport({1, 2}, 0.5)
        own:teleport(3, 4)
        own:set_velocity(1, 0)
        own:apply_impulse(2, 0)
        own:set_angular_velocity(1)
        own:apply_impulse_at({0, 2}, {4, 4})
        return {own, tick:controlee(), tick:has_body(), own:is_alive(), own:mass(), own:position(), own:angle(),
            own:velocity(), own:angular_velocity(), tick:dt()}
    end), {body, body:owner(), true, true, 2.0, amc.vec2(3, 4), 0.5, amc.vec2(2, 1), 9.0, 1 / 60})
end)

case("a_ticks_force_lasts_for_one_step", function()
    local body = add(0, 0, {mass = 2})
    local number = in_ticks(body, 1, nil, function(tick)
        tick:body():apply_force(120, 0)
        tick:body():apply_torque(15)
        return tick:number()
    end)
    near(number, amc.status().ticks, 2)
    settle()
    vector(body:velocity(), 1, 0)
    near(body:angular_velocity(), 1)
end)

case("a_tick_steers_joints", function()
    local wheel, rod = add(0, 9, {}), add(2, 0, {mass = 1})
    local joints = {amc.joint.add{type = "motor", b = wheel, rate = 1}, amc.joint.add{type = "pin", b = rod}}
    local result = in_ticks(wheel, 60, joints, function(_, given)
        given[1]:set_rate(1000)
        given[1]:set_max_force(0.5)
        given[2]:set_target(3)
        return {given[1]:is_alive(), given[1]:force()}
    end)
    equal(result[1], true)
    near(result[2], 0.5, 1e-6)
    vector(rod:position(), 3, 0, 0.02)
end)

case("a_tick_changes_shapes_and_asks_queries", function()
    local body = add(0, 0, {type = "static", shapes = {amc.circle(1), amc.circle(1), amc.circle(1)}})
    local grid = amc.world:add{position = {0, 20}}:add_grid{tiling = {columns = 2, rows = 1}, cells = {0, 1}}
    same(in_ticks(body, 1, grid, function(tick, cells)
        local own, query = tick:body(), amc.query
        own:set_shape_enabled(0, false)
        own:set_shape_filter(1, {categories = 4})
        own:set_shape(2, amc.box(6, 6))
        return {#query.point(0, 0), query.box({-1, -1, 2, 2}, {categories = 4})[1].shape, query.ray(-5, 0, 0, 0).distance,
            #query.ray_all(-5, 0, 5, 0), query.nearest(7, 0, 9).distance, cells:cell(1, 0),
            query.cast(amc.circle(1), 0, {-9, 0}, {0, 0}).shape}
    end), {2, 1, 2.0, 2, 4.0, 1, 2})
end)

case("a_tick_steers_a_mover_and_its_gravity", function()
    amc.physics.set_gravity(0, -10)
    local floor, hero, leaf = add_floor{one_way = true}, add(0, 0.5, {type = "mover"}), add(0, 9, {velocity = {1, 0}})
    in_ticks(leaf, 1, nil, function(tick)
        tick:body():set_gravity_scale(0)
        tick:body():set_drag(500)
    end)
    equal(in_ticks(hero, 10, nil, function(tick)
        if tick.data.count == 10 then tick:body():drop_through() end
        return tick:body():mover().ground.body
    end), floor)
    check.wait_until(function() return hero:position().y < -1 end)
    vector(leaf:position(), 0, 9, 0.05)
end)

case("a_tick_spawns_and_removes_bodies", function()
    local gun, spawned, told = add(0, 0, {type = "static"}), nil, nil
    local control = gun:owner():add_control{
        attach = function(tick) tick:spawn{position = {5, 5}, body = {type = "static"}, data = {power = 3}} end,
        adopt = function(_, controlee) spawned = controlee end,
        receive = function(tick, body)
            tick:remove(body)
            tick:send(tick.input)
        end,
        message = function(_, value) told = value end,
    }
    check.wait_until(function() return spawned end)
    same({spawned.data, spawned:body():position()}, {{power = 3}, amc.vec2(5, 5)})
    control:set_input("done")
    control:send(spawned:body())
    check.wait_until(function() return not spawned:is_alive() end)
    equal(told, "done")
end)

check.run()
