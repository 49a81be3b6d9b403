-- Vectors, boxes, colours, and the functions of `amc` itself.
local check = require "check"
local case, equal, near, vector = check.case, check.equal, check.near, check.vector

case("vectors_have_operators_and_methods", function()
    local v = amc.vec2(3, 4)
    equal(v + {1, 2} - amc.vec2(0, 1), amc.vec2(4, 5))
    equal(-(2 * v * 2) / 4, amc.vec2(-3, -4))
    equal(tostring(v), "(3, 4)")
    equal(v:length(), 5)
    near(amc.vec2(-1, 1):angle(), 0.75 * math.pi)
    vector(v:normalize(), 0.6, 0.8)
    vector(amc.vec2(0, 0):normalize(), 0, 0)
    equal(v:cross(1, 0), -4)
    vector(v:lerp({5, 8}, 0.25), 3.5, 5)
    vector(v:rotate(math.pi / 2), -4, 3)
    vector(v, 3, 4)
end)

case("a_vector_may_be_written_in_four_ways", function()
    local v = amc.vec2(3, 4)
    check.same({v:dot(1, 2), v:dot{1, 2}, v:dot{x = 1, y = 2}, v:dot(amc.vec2(1, 2))}, {11.0, 11.0, 11.0, 11.0})
    vector(v:lerp(5, 8, 0.5), 4, 6)
end)

case("a_transform_scales_then_turns_then_moves", function()
    vector(amc.transform_point({position = {10, 0}, angle = math.pi / 2, scale = {2, 3}}, 1, 1), 7, 2)
    check.same(amc.rect(1, 2, 3, 4), {min = amc.vec2(1, 2), max = amc.vec2(4, 6)})
end)

case("a_colour_may_be_written_in_five_ways", function()
    for given, expected in pairs{["#1a2b3c"] = "#1a2b3cff", ["#1A2B3C4D"] = "#1a2b3c4d", ["#1a2"] = "#11aa22ff",
        black = "#000000ff", [{1, 0.2, 0}] = "#ff3300ff", [{0, 0, 0, 0}] = "#00000000", [{1.1, -0.1, 0, 1}] = "#ff0000ff"} do
        equal(amc.color.fade(given, 1), expected)
    end
    equal(amc.color.fade("white", 0.2), "#ffffff33")
    equal(amc.color.mix("#000", "#f0f", 0.2), "#330033ff")
end)

case("easings_run_from_0_to_1", function()
    equal(amc.ease("in_quad", 0.5), 0.25)
    equal(amc.ease("out_quad", 0.5), 0.75)
    equal(amc.ease("in_out_bounce", 7), 1)
end)

case("random_numbers_fill_their_range_and_follow_the_seed", function()
    math.randomseed(7)
    local first, low, high = amc.random(2, 3), 3, 2
    for _ = 1, 500 do
        local number = amc.random(2, 3)
        low, high = math.min(low, number), math.max(high, number)
    end
    assert(low >= 2 and low < 2.05 and high > 2.95 and high < 3)
    math.randomseed(7)
    equal(amc.random(2, 3), first)
end)

case("a_tick_has_the_same_helpers", function()
    local function results()
        local v, tiling, points = amc.vec2(3, 4), {columns = 2, rows = 2}, {{0, 0}, {1, 0}, {0, 1}}
        amc.zone_begin("helpers")
        amc.zone_end()
        return {v:length(), v:angle(), v:normalize(), v:dot(1, 2), v:cross(1, 2), v:lerp(0, 0, 0.5), v:rotate(1),
            amc.transform_point({angle = 1, scale = v}, v), amc.rect(1, 2, 3, 4), amc.color.fade("red", 0.5),
            amc.color.mix("red", "blue", 0.5), amc.ease("in_sine", 0.5), amc.path("a"), amc.random(5, 6) // 1,
            amc.cell.at(tiling, v), amc.cell.center(tiling, 1, 1), amc.polygon(points), amc.chain(points, 1),
            amc.segment(0, 0, 1, 1)}
    end
    local control = amc.world:add():add_control{attach = function(tick) tick.state = results() end}
    check.wait_until(function() return control:state() end)
    check.same(control:state(), results())
end)

case("the_status_counts_frames_and_seconds", function()
    local settings, before = amc.settings(), amc.status()
    check.same({settings.headless, settings.clock, settings.hz}, {true, "lockstep", 60.0})
    check.wait_frames(3)
    equal(amc.status().frames, before.frames + 3)
    near(amc.status().seconds, before.seconds + 0.05)
    assert(amc.version:find("^%d+%.%d+%.%d+$"))
end)

case("a_path_is_relative_to_the_script", function()
    check.contains(assert(io.open(amc.path("check.lua"))):read("a"), "check.case")
    equal(amc.path("/a/b"), "/a/b")
end)

case("a_pause_stops_managers_and_a_step_runs_them_once", function()
    local updates, paused_frames = 0, 0
    local counter = amc.manager.add{update = function() updates = updates + 1 end}
    local menu = amc.manager.add{runs_while_paused = true, update = function()
        paused_frames = paused_frames + 1
        if paused_frames == 3 then amc.single_step() end
        if paused_frames == 8 then amc.set_paused(false) end
    end}
    amc.set_paused(true)
    equal(amc.is_paused(), true)
    check.wait_until(function() return paused_frames > 8 end)
    equal(amc.is_paused(), false)
    -- One update is the step's, and the other is in the first frame after the pause.
    equal(updates, 2)
    counter:remove()
    menu:remove()
end)

case("the_time_scale_is_kept_within_its_range", function()
    amc.set_time_scale(0.5)
    check.refuses("between 0.01 and 100", amc.set_time_scale, 0)
    equal(amc.time_scale(), 0.5)
    amc.set_time_scale(1)
end)

case("the_profile_counts_frames_until_it_is_reset", function()
    amc.profile.reset()
    check.wait_frames(10)
    local timing = amc.profile.measure("update")
    near(timing.count, 10, 1)
    equal(amc.profile.percentile("update", 0.5), timing.p50)
    assert(amc.profile.memory() > 100000)
    amc.profile.show(false)
    check.refuses("anchor", amc.profile.place, 2, 0)
    amc.zone_begin("work")
    amc.zone_end()
    check.refuses("no zone has begun", amc.zone_end)
end)

check.run()
