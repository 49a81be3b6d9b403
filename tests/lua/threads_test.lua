-- Tick hooks, and all that crosses between the two states. errors_test.sh has what ends the run.
local check = require "check"

local function add_ball(position)
    local ball = amc.world:add{position = position}
    ball:add_body{shape = amc.circle(0.5)}
    return ball
end

-- Runs a function once in a tick hook, and returns the plain value that it gives.
local function in_tick(body, input)
    local result, is_done
    add_ball{100, 100}:add_control{
        input = input,
        attach = function(tick) tick:send{body(tick)} end,
        message = function(self, value)
            result, is_done = value[1], true
            self:owner():remove()
        end,
    }
    amc.wait(function() return is_done end)
    return result
end

check.case("hooks run in order, and each message arrives once", function()
    local heard = {}
    local control = add_ball():add_control{
        attach = function(tick) tick:send "attach" end,
        receive = function(tick, value) tick:send(value) end,
        refresh = function(tick)
            if not tick.data.has_refreshed then tick:send "refresh" end
            tick.data.has_refreshed = true
        end,
        message = function(_, value) table.insert(heard, value) end,
    }
    for number = 1, 3 do control:send(number) end
    check.wait_frames(3)
    control:send(4)
    check.wait_frames(3)
    check.equal(table.concat(heard, " "), "attach 1 2 3 refresh 4")
end)

check.case("input and state are copies", function()
    local given = {step = 1}
    local control = add_ball():add_control{input = given, state = {sum = 0}, refresh = function(tick)
        tick.state.sum = tick.state.sum + tick.input.step
    end}
    given.step = 100
    check.equal(control:state().sum, 0)
    check.wait_frames(5)
    local sum = control:state().sum
    control:state().sum = -1
    check.wait_frames(1)
    check.equal(control:state().sum, sum + 1)
    control:set_input{step = 0}
    check.wait_frames(3)
    sum = control:state().sum
    check.wait_frames(3)
    check.equal(control:state().sum, sum)
end)

check.case("every kind of plain value crosses and comes back", function()
    local ball = add_ball()
    local long = ("0123456789"):rep(20000)
    local back = in_tick(function(tick) return tick.input end,
        {1, 2.5, "a\0b", true, false, {{}}, at = amc.vec2(1, 2), [ball] = ball:body(), long = long, [0.5] = math.huge})
    check.equal(math.type(back[1]), "integer")
    check.equal(table.concat(back, " ", 1, 3), "1 2.5 a\0b")
    check.equal(back[4] == true and back[5], false)
    check.equal(next(back[6][1]), nil)
    check.equal(back.at:length(), math.sqrt(5))
    check.equal(back[ball], ball:body())
    check.equal(back.long, long)
    check.equal(back[0.5], math.huge)
end)

check.case("what is not plain is refused by its place", function()
    local control, loop = add_ball():add_control{receive = function() end}, {}
    loop[1] = loop
    check.refuses("value.list[2] is a function", control.send, control, {list = {1, print}})
    check.refuses("value.a has a metatable", control.set_input, control, {a = setmetatable({}, {})})
    check.refuses("holds itself", control.send, control, loop)
    check.refuses("too large to copy", control.send, control, ("x"):rep(1 << 24))
    local quiet = add_ball():add_control{update = function() end}
    check.refuses("has no tick hook", quiet.set_input, quiet, 1)
end)

local settings = {speed = 3, limits = {top = 7}, score = 0}
local Counter = {}
Counter.__index = Counter
function Counter.new(start) return setmetatable({count = start}, Counter) end
function Counter:add(amount)
    self.count = self.count + amount
    return self
end
local function factorial(n) return n < 2 and 1 or n * factorial(n - 1) end

check.case("a hook has copies of the constants, functions and classes that it uses", function()
    local primes, floor = {2, 3, 5}, math.floor
    check.equal(in_tick(function()
        return Counter.new(settings.speed):add(settings.limits.top):add(factorial(#primes)):add(floor(1.5)).count
    end), 17)
end)

check.case("a hook finds inherited fields, and methods that were added to strings", function()
    local walker = setmetatable({steps = 0}, {__index = {speed = 4}})
    rawset(string, "twice", function(text) return text .. text end)
    local control = add_ball():add_control{refresh = function(tick) tick.state = ("ab"):twice() .. walker.speed end}
    for _ = 1, 3 do
        walker.steps = walker.steps + 1
        amc.wait()
    end
    check.equal(control:state(), "abab4")
end)

check.case("a field that no hook reads may change", function()
    local control = add_ball():add_control{refresh = function(tick) tick.state = settings.speed end}
    for _ = 1, 5 do
        settings.score = settings.score + 1
        amc.wait()
    end
    check.equal(control:state(), 3)
end)

check.case("a hook may use what is defined later in the frame", function()
    local later
    local control = add_ball():add_control{refresh = function(tick) tick.state = later() end}
    later = function() return "found" end
    check.wait_frames(3)
    check.equal(control:state(), "found")
end)

check.case("a variable may change once its Controls are gone, and new ones see that", function()
    local level = 1
    local function show(tick) tick.state = level end
    for _ = 1, 3 do
        local control = add_ball():add_control{refresh = show}
        check.wait_frames(3)
        check.equal(control:state(), level)
        control:owner():remove()
        level = level + 1
    end
    check.wait_frames(3)
end)

check.case("each side refuses the other's functions, and says where they belong", function()
    local ball = add_ball()
    check.refuses("belongs in a tick hook", ball:body().apply_force, ball:body(), 1, 0)
    check.contains(in_tick(function() return select(2, pcall(ball.position, ball)) end), "belongs to the main thread")
    check.contains(in_tick(function() return select(2, pcall(function() return ball.data end)) end), "Control:set_input")
    check.contains(in_tick(function(tick) return select(2, pcall(function() tick.hp = 1 end)) end), "its `data`")
end)

check.case("a tick moves bodies, and queries at once", function()
    local other = add_ball{5, 0}
    local body = other:body()
    amc.wait()
    check.equal(in_tick(function()
        body:teleport(20, 0)
        body:set_velocity(0, 2)
        return amc.query.ray(10, 0, 30, 0).controlee
    end), other)
    check.near(body:position().x, 20)
    check.near(body:velocity().y, 2)
end)

check.case("a tick spawns and removes bodies", function()
    local spawned
    local spawner = add_ball():add_control{
        attach = function(tick) tick:spawn{position = {9, 9}, body = {shape = amc.circle(1)}, data = {kind = "egg"}} end,
        receive = function(tick, body) tick:remove(body) end,
        adopt = function(_, controlee) spawned = controlee end,
    }
    amc.wait(function() return spawned end)
    check.equal(spawned.data.kind, "egg")
    check.near(spawned:position().x, 9)
    spawner:send(spawned:body())
    check.wait_frames(3)
    check.equal(spawned:is_alive(), false)
end)

check.case("pre_solve lets a body through what it chooses", function()
    local ghost, wall, ball = add_ball{2, 0}, add_ball{6, 0}, add_ball()
    ghost:body():set_type "static"
    wall:body():set_type "static"
    ball:body():set_velocity(20, 0)
    local control = ball:add_control{
        state = {},
        pre_solve = function(_, touch) return touch.other ~= ghost end,
        post_solve = function(tick, touch) tick.state.solved, tick.state.normal = touch.other, touch.normal end,
        separate = function(tick, touch) tick.state.left = tick.state.left or touch.other end,
    }
    check.wait_frames(40)
    check.near(ball:position().x, 5, 0.05)
    check.equal(control:state().solved, wall)
    check.equal(control:state().left, ghost)
    check.near(control:state().normal.x, 1)
end)

check.case("a handle stays one key in a tick while thousands come and go", function()
    local kept = add_ball()
    local control = kept:add_control{receive = function(tick, handles)
        tick.data[handles[1]] = (tick.data[handles[1]] or 0) + 1
        tick.state = tick.data[handles[1]]
    end}
    for _ = 1, 10 do
        local handles = {kept}
        for index = 2, 200 do handles[index] = amc.world:add() end
        control:send(handles)
        amc.wait()
    end
    check.wait_frames(2)
    check.equal(control:state(), 10)
end)

check.case("Controls that come and go leave nothing behind in either state", function()
    local function heap_size()
        collectgarbage()
        collectgarbage()
        return collectgarbage "count"
    end
    local function churn()
        for _ = 1, 150 do
            for _ = 1, 5 do
                local cargo, ball = {("x"):rep(100)}, amc.world:add()
                ball:add_control{refresh = function(tick) tick.state = #cargo end}
                ball:add_timer{seconds = 0.05, fire = function() ball:remove() end}
            end
            amc.wait()
        end
        return heap_size(), in_tick(heap_size)
    end
    churn()
    local main, tick = churn()
    churn()
    local later_main, later_tick = churn()
    check.equal(later_main < 1.5 * main and later_tick < 1.5 * tick, true)
end)

check.run()
