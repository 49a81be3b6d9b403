-- Tweens, timers, and coroutines that wait.
local check = require "check"
local case, equal, near, same, vector = check.case, check.equal, check.near, check.same, check.vector

local function frames_taken_by(body, ...)
    local before = amc.status().frames
    body(...)
    return amc.status().frames - before
end

case("each_target_is_reached", function()
    local thing, value = amc.world:add{position = {1, 1}}, nil
    local sprite = thing:add_sprite()
    local second = thing:add_sprite()
    thing:add_tween{position = {4, 0}, relative = true, seconds = 0.2, easing = "in_quad"}
    thing:add_tween{scale = {0, 0}, seconds = 0.2}
    thing:add_tween{color = "#00000000", sprite = 1, seconds = 0.2}
    thing:add_tween{from = 10, to = 0, seconds = 0.2, change = function(_, number) value = number end}
    local turn = thing:add_tween{angle = 2, seconds = 0.2}
    equal(turn:owner(), thing)
    check.wait_frames(6)
    vector(thing:position(), 2, 1)
    near(value, 5)
    equal(amc.wait(turn), true)
    same(thing:transform(), {position = amc.vec2(5, 1), angle = 2.0, scale = amc.vec2(0, 0)})
    same({value, sprite:describe().color, second:describe().color, turn:is_alive()}, {0.0, "#ffffffff", "#00000000", false})
end)

case("a_tween_waits_repeats_and_finishes_once", function()
    local thing, finished = amc.world:add(), {}
    local first = thing:add_timer{seconds = 0.1, fire = function() end}
    local second = thing:add_tween{angle = 1, after = first, delay = 0.1, seconds = 0.1, back_and_forth = true, repeats = 1,
        rest = 0.1, data = "mine", finish = function(self) table.insert(finished, self.data) end}
    equal(frames_taken_by(amc.wait, second), 54)
    same({finished, thing:angle()}, {{"mine"}, 0.0})
end)

case("a_removed_tween_stays_where_it_is_and_never_finishes", function()
    local thing = amc.world:add()
    local turn = thing:add_tween{angle = 6, seconds = 1, finish = error}
    local move = thing:add_tween{position = {6, 0}, seconds = 1, finish = error}
    check.wait_frames(10)
    turn:remove()
    equal(move:is_alive(), true)
    thing:remove_tweens("position")
    same({amc.wait(turn), amc.wait(move)}, {false, false})
    near(thing:angle(), 1)
    vector(thing:position(), 1, 0)
end)

case("a_timer_fires_in_each_period", function()
    local few, many = 0, 0
    local thing = amc.world:add()
    local endless = thing:add_timer{seconds = 0.05, repeats = math.huge, fire = function() many = many + 1 end}
    equal(amc.wait(thing:add_timer{seconds = 0.1, repeats = 2, fire = function() few = few + 1 end}), true)
    same({few, many, endless:is_alive()}, {3, 6, true})
end)

case("a_wait_takes_whole_frames", function()
    same({frames_taken_by(amc.wait), frames_taken_by(amc.wait, 0), frames_taken_by(amc.wait, 1)}, {1, 1, 60})
    local asked = 0
    equal(frames_taken_by(amc.wait, function()
        asked = asked + 1
        return asked == 4
    end), 4)
end)

case("coroutines_wake_by_time_and_then_in_the_order_that_they_waited", function()
    local woken, expected = {}, {}
    for number = 1, 40 do
        amc.start(function(tenths)
            amc.wait(tenths / 10)
            table.insert(woken, tenths * 100 + number)
        end, number * 7 % 5)
        expected[number] = number * 7 % 5 * 100 + number
    end
    amc.wait(0.5)
    table.sort(expected)
    same(woken, expected)
end)

case("a_coroutine_ends_with_its_controlee_or_when_closed", function()
    local thing, counts = amc.world:add(), {0, 0}
    local function count(_, index)
        while true do
            counts[index] = counts[index] + 1
            amc.wait()
        end
    end
    thing:start(function(self, index)
        equal(self, thing)
        count(self, index)
    end, 1)
    local routine = amc.start(count, nil, 2)
    check.wait_frames(2)
    thing:remove()
    coroutine.close(routine)
    check.wait_frames(3)
    same(counts, {3, 3})
    check.refuses("Controlee:start: the Controlee has been removed", thing.start, thing, error)
end)

case("a_condition_may_cancel_its_own_coroutine", function()
    local routine
    routine = amc.start(function()
        amc.wait(function() return coroutine.close(routine) end)
        error("it was resumed")
    end)
    check.wait_frames(2)
    equal(coroutine.status(routine), "dead")
end)

check.case("a Controlee's coroutine keeps the time of its Manager", function()
    local menu, herd, steps = amc.manager.add{runs_while_paused = true}, amc.manager.add(), 0
    herd:add():start(function()
        while amc.wait() do steps = steps + 1 end
    end)
    herd:set_paused(true)
    menu:add():start(function()
        amc.set_paused(true)
        amc.wait(0.1)
        amc.set_paused(false)
    end)
    check.wait_frames(3)
    equal(steps, 0)
    herd:set_paused(false)
    check.wait_frames(3)
    check.near(steps, 3, 1)
    menu:remove()
    herd:remove()
end)

check.case("a Controlee's coroutine is closed when it is removed", function()
    local thing, is_closed = amc.world:add(), false
    local routine = thing:start(function()
        local _ <close> = setmetatable({}, {__close = function() is_closed = true end})
        amc.wait(100)
    end)
    thing:remove()
    check.wait_frames(2)
    equal(is_closed and coroutine.status(routine), "dead")
end)

check.run()
