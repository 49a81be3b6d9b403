-- LÖVE's side of the comparison: `love FOLDER SCENE WARM_UP FRAMES`. game.lua is amc's.
-- luacheck: globals love, read globals jit
local DT = 1 / 60

local builders = {}

function builders.particles(particles)
    return particles.update
end

-- LÖVE has no sprite object, and a game that does not draw only has to keep what it would draw.
function builders.pile(pile)
    love.physics.setMeter(1)
    local world = love.physics.newWorld(0, pile.gravity, false)
    local function add(place, kind, shape)
        local body = love.physics.newBody(world, place.x, place.y, kind)
        love.physics.newFixture(body, shape, 1):setFriction(pile.friction)
        return body
    end
    local function track(ball)
        pile.track(ball, ball.body:getPosition())
    end

    for _, wall in ipairs(pile.walls) do add(wall, "static", love.physics.newRectangleShape(wall.width, wall.height)) end
    local balls = pile.balls
    for _, ball in ipairs(balls) do
        ball.body = add(ball, "dynamic", love.physics.newCircleShape(pile.radius))
        ball.sprite, ball.update = {round = true, color = {1, 0.5, 0}}, track
    end
    return function(dt)
        world:update(dt)
        for i = 1, #balls do balls[i]:update(dt) end
    end
end

-- This replaces LÖVE's own loop, which sleeps for a millisecond in every frame.
function love.run()
    local name, warm_up, frames = arg[2], tonumber(arg[3]), tonumber(arg[4])
    local scene = require(name)
    local update = builders[name](scene)
    assert(jit.status(), "LuaJIT's compiler is off")
    for _ = 1, warm_up do update(DT) end
    local start, cpu_start = love.timer.getTime(), os.clock()
    for _ = 1, frames do update(DT) end
    print(frames / (love.timer.getTime() - start), frames / (os.clock() - cpu_start), scene.describe())
    return function() return 0 end
end

function love.errorhandler(message)
    io.stderr:write(debug.traceback(message), "\n")
    return function() return 1 end
end
