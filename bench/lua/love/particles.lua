-- Work that is all script: 5,000 particles in tables are pulled to the origin, with no call to either engine.
local particles = {}

local all = {}
for i = 1, 5000 do all[i] = {x = 1 + i % 100 / 2, y = i / 100, vx = 0.5, vy = -0.5} end

function particles.update(dt)
    for i = 1, #all do
        local p = all[i]
        local pull = dt / math.sqrt(p.x * p.x + p.y * p.y + 1)
        p.vx, p.vy = p.vx - p.x * pull, p.vy - p.y * pull
        p.x, p.y = p.x + p.vx * dt, p.y + p.vy * dt
    end
end

function particles.describe()
    local sum = 0
    for _, p in ipairs(all) do sum = sum + p.x end
    return ("mean x %.6f"):format(sum / #all)
end

return particles
