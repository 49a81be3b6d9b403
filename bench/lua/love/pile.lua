-- The scene that both engines run, and the one measure of its quality. LuaJIT and Lua 5.4 both read this file.
local COLUMNS, ROWS, SPACING, JITTER, WALL = 200, 25, 1.1, 0.04, 4
local WIDTH, HEIGHT = COLUMNS * SPACING, (ROWS + 5) * SPACING

local pile = {gravity = -10, radius = 0.5, friction = 0.5, balls = {}}

pile.walls = {
    {x = WIDTH / 2, y = -WALL / 2, width = WIDTH + 2 * WALL, height = WALL},
    {x = -WALL / 2, y = HEIGHT / 2, width = WALL, height = HEIGHT},
    {x = WIDTH + WALL / 2, y = HEIGHT / 2, width = WALL, height = HEIGHT},
}

-- These random numbers are exact in both doubles and integers, so both engines get the same.
local stream = 1
for row = 1, ROWS do
    for column = 1, COLUMNS do
        stream = stream * 16807 % 2147483647
        local jitter = (2 * stream / 2147483647 - 1) * JITTER
        table.insert(pile.balls, {x = (column - 0.5) * SPACING + jitter, y = (row - 0.5) * SPACING})
    end
end

-- This is each ball's scripted update. It keeps where the ball is, and how far it has gone.
function pile.track(ball, x, y)
    local dx, dy = x - ball.x, y - ball.y
    ball.x, ball.y, ball.distance = x, y, (ball.distance or 0) + math.sqrt(dx * dx + dy * dy)
end

local function overlaps()
    local balls, sum, count, deepest = pile.balls, 0, 0, 0
    table.sort(balls, function(a, b) return a.x < b.x end)
    for i, a in ipairs(balls) do
        for j = i + 1, #balls do
            local dx, dy = balls[j].x - a.x, balls[j].y - a.y
            if dx >= 2 * pile.radius then break end
            local depth = 2 * pile.radius - math.sqrt(dx * dx + dy * dy)
            if depth > 0 then sum, count, deepest = sum + depth, count + 1, math.max(deepest, depth) end
        end
    end
    return sum / count, deepest
end

-- Describes the pile from what the updates kept, which also shows that they ran.
function pile.describe()
    local height, distance, escaped = 0, 0, 0
    for _, ball in ipairs(pile.balls) do
        height, distance = height + ball.y / #pile.balls, distance + ball.distance / #pile.balls
        if ball.x < 0 or ball.x > WIDTH or ball.y < 0 then escaped = escaped + 1 end
    end
    return ("mean height %.2f, mean path %.2f, escaped %d, overlap mean %.4f, deepest %.4f"):format(
        height, distance, escaped, overlaps())
end

return pile
