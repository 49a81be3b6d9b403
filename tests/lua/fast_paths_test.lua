-- The quick ways to a position, to a method and to memory give what the ordinary ones do.
local check = require "check"

local function add_moving_ball()
    local ball = amc.world:add{position = {3, 4}}
    return ball, ball:add_body{shape = amc.circle(0.5), velocity = {5, -6}}
end

check.case("the getters of two numbers agree with those of a vector", function()
    local ball, body = add_moving_ball()
    check.wait_frames(3)
    assert(body:position().x > 3)
    check.equal(amc.vec2(ball:position_xy()), ball:position())
    check.equal(amc.vec2(body:position_xy()), body:position())
    check.equal(amc.vec2(body:velocity_xy()), amc.vec2(5, -6))
    ball:remove()
    check.wait_frames(3)
    check.refuses("Body:position_xy", body.position_xy, body)
end)

check.case("in a tick hook they show a change at once", function()
    local seen
    add_moving_ball():add_control{
        attach = function(tick)
            local body = tick:body()
            body:teleport(7, 8)
            body:set_velocity(1, 2)
            tick:send{{body:position_xy()}, {body:velocity_xy()}}
        end,
        message = function(_, value) seen = value end,
    }
    amc.wait(function() return seen end)
    check.equal(amc.vec2(table.unpack(seen[1])), amc.vec2(7, 8))
    check.equal(amc.vec2(table.unpack(seen[2])), amc.vec2(1, 2))
end)

check.case("a handle without data refuses what it lacks", function()
    local _, body = add_moving_ball()
    check.refuses("did you mean `position`", function() return body.positon end)
    check.refuses("a Body has no `data`", function() return body.data end)
    check.refuses("call set_velocity", function() body.velocity = 1 end)
    check.refuses("`speed` cannot be set on a Body", function() body.speed = 1 end)
end)

check.case("the key `data` may be made at run time", function()
    check.equal(amc.world:add{data = 7}[("DATA"):lower()], 7)
end)

check.case("blocks of every small size keep their contents as others grow and go", function()
    local texts, lists = {}, {}
    for size = 1, 300 do
        texts[size], lists[size] = string.char(size % 256):rep(size), {}
        for index = 1, size % 40 do lists[size][index] = size + index end
        if size % 50 == 0 then collectgarbage() end
    end
    for size = 1, 300 do
        for index = 1, size do check.equal(texts[size]:byte(index), size % 256) end
        for index = 1, size % 40 do check.equal(lists[size][index], size + index) end
    end
end)

check.run()
