-- amc's side of the comparison: `amc-lua game.lua --headless --args "SCENE WARM_UP FRAMES [vec2]"`. main.lua is LÖVE's.
-- With `vec2`, each update gets its position as a vector, and not as two numbers.
local name, warm_up, frames = arg[1], tonumber(arg[2]), tonumber(arg[3])

local builders = {}

function builders.particles(particles)
    amc.manager.add{update = function(_, dt) particles.update(dt) end}
end

function builders.pile(pile)
    amc.physics.add{gravity = {0, pile.gravity}}
    -- amc multiplies the frictions of two shapes, where Box2D takes their geometric mean.
    local material = {friction = math.sqrt(pile.friction)}
    local function add(place, kind, shape)
        local thing = amc.world:add{position = {place.x, place.y}}
        return thing, thing:add_body{type = kind, shape = shape, material = material}
    end
    local function track(self)
        local ball = self.data
        pile.track(ball, ball.body:position_xy())
    end
    local function track_vector(self)
        local ball = self.data
        local position = ball.body:position()
        pile.track(ball, position.x, position.y)
    end

    for _, wall in ipairs(pile.walls) do add(wall, "static", amc.box(wall.width, wall.height)) end
    for _, ball in ipairs(pile.balls) do
        local thing, body = add(ball, "dynamic", amc.circle(pile.radius))
        ball.body = body
        thing:add_sprite{round = true, color = "orange"}
        thing:add_control{data = ball, update = arg[4] == "vec2" and track_vector or track}
    end
end

local scene = require(name)
builders[name](scene)
amc.start(function()
    for _ = 1, warm_up do amc.wait() end
    amc.profile.reset()
    local cpu_start = os.clock()
    for _ = 1, frames do amc.wait() end
    print(1 / amc.profile.measure("frame_interval").mean, frames / (os.clock() - cpu_start), scene.describe())
    amc.stop()
end)
