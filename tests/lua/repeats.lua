-- This uses all that plain Lua does differently in each process, and lets it steer bodies. repeats_test.sh runs it.
amc.physics.add{gravity = {0, -10}}
amc.world:add{position = {0, -5}}:add_body{type = "static", shape = amc.box(100, 1)}

local by_name, by_table, by_handle = {}, {}, {}
for number = 1, 40 do
    by_name["name" .. math.random(1000)] = number
    by_table[number % 2 == 0 and {} or function() return number end] = number
end

local function digest(set)
    local sum = 0
    for key, value in pairs(set) do sum = (sum * 31 + value + #tostring(key)) % 1000003 end
    for _, value in next, set do sum = (sum * 31 + value) % 1000003 end
    return sum
end

-- Lua's own sort takes pivots from the clock in a long list whose halves come out uneven.
local function sorted_digest()
    local items, sum = {}, 0
    for index = 1, 600 do items[index] = {rank = index % 300 < 2 and -index or index % 7, index = index} end
    table.sort(items, function(a, b) return a.rank < b.rank end)
    for _, item in ipairs(items) do sum = (sum * 31 + item.index) % 1000003 end
    return sum
end

local function push(tick)
    local forces = {}
    for _, name in ipairs{"left", "right", "up", "down"} do forces[name], forces[{}] = math.random(9), math.random(9) end
    tick.state = digest(forces)
    tick:body():apply_impulse(math.sin(tick.state) / 10, 1.0001 ^ (tick.state % 100) / 10)
end

amc.start(function()
    for round = 1, 8 do
        local ball = amc.world:add{position = {digest(by_name) % 7 + round, digest(by_table) % 5}}
        ball:add_body{shape = amc.circle(0.5)}
        local control = ball:add_control{refresh = push}
        by_handle[ball] = round
        amc.wait(math.random() / 20)
        by_name[next(by_name)] = nil
        print(digest(by_name), digest(by_table), digest(by_handle), control:state(), ball, {}, ball:position())
    end
    print(sorted_digest(), ("%a"):format(math.log(math.random())), amc.status().state_hash)
    amc.stop()
end)

-- A picture is not part of the game, whatever it makes or draws at random.
function amc.draw()
    for _, ball in ipairs(amc.world:controlees()) do
        amc.draw_text(ball.data, {position = ball:position() + {math.random(), 0}})
    end
end
