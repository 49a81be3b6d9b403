-- The parts of Lua's library that amc-lua replaces still do what Lua's manual says.
local check = require "check"

local function keys_by(iterator, ...)
    local keys = {}
    for key in iterator, ... do keys[#keys + 1] = tostring(key) end
    return table.concat(keys, " ")
end

check.case("pairs and next give lists, other numbers, strings and booleans in order", function()
    local mixed = {"a", "b", [10] = 1, [0] = 1, [-3] = 1, [0.5] = 1, b = 1, a = 1, ab = 1, [""] = 1, [true] = 1, [false] = 1}
    check.equal(keys_by(pairs(mixed)), "1 2 10 -3 0 0.5  a ab b false true")
    check.equal(keys_by(next, mixed), keys_by(pairs(mixed)))
end)

check.case("objects are keys in the order made", function()
    local set, made = {}, {}
    for index = 1, 60 do
        local kind = index % 4
        made[index] = kind == 0 and {} or kind == 1 and function() return index end or kind == 2 and amc.world:add()
            or coroutine.create(print)
    end
    for index = 60, 1, -1 do set[made[index]] = index end
    local count = 0
    for _, index in pairs(set) do
        count = count + 1
        check.equal(index, count)
    end
    check.equal(count, 60)
end)

check.case("a walk sees each key once while others are cleared or changed", function()
    math.randomseed(5)
    for round = 1, 200 do
        local items, seen, size = {}, {}, math.random(0, 40)
        for index = 1, size do
            items[(round % 3 == 0 or math.random(2) == 1) and index or "k" .. index] = index
        end
        local iterator, state = next, items
        if round % 2 == 0 then iterator, state = pairs(items) end
        for key, value in iterator, state do
            check.equal(seen[key], nil)
            check.equal(value, items[key])
            seen[key] = true
            items["k" .. math.random(40)], items[math.random(40)] = nil, nil
            if next(items) and math.random(3) == 1 then items[key] = nil end
        end
        for key in pairs(items) do check.equal(seen[key], true) end
    end
end)

check.case("next sees a key that was added in an earlier frame, or before the walk", function()
    local units = {a = 1, c = 1, e = 1}
    check.equal(next(units, "a"), "c")
    units.d = 1
    amc.wait()
    check.equal(next(units, "c"), "d")
    units.b = 1
    check.equal(keys_by(next, units), "a b c d e")
end)

check.case("the iterator of pairs can be used again, and on another table", function()
    for _, first in ipairs{{x = 1, y = 2}, {1, 2}} do
        local iterator, state = pairs(first)
        check.equal(keys_by(iterator, state), keys_by(iterator, state))
        check.equal(keys_by(iterator, {k = 1}), "k")
    end
end)

check.case("pairs honours __pairs, and refuses what is no table", function()
    check.equal(keys_by(pairs(setmetatable({}, {__pairs = function() return ipairs{5, 6} end}))), "1 2")
    check.refuses("table expected, got nil", pairs, nil)
    check.equal(select("#", next{}), 1)
end)

check.case("sort orders any list, and keeps equal items in their order", function()
    math.randomseed(6)
    for size = 0, 100 do
        local items = {}
        for index = 1, size do items[index] = {rank = math.random(10), index = index} end
        table.sort(items, function(a, b) return a.rank < b.rank end)
        check.equal(#items, size)
        for index = 2, size do
            local a, b = items[index - 1], items[index]
            check.equal(a.rank < b.rank or a.rank == b.rank and a.index < b.index, true)
        end
    end
    local words = {"pear", 3, "fig"}
    check.refuses("library_test.lua:", function() table.sort(words) end)
    check.equal(table.concat(words, " "), "pear 3 fig")
end)

check.case("tostring and format honour __tostring and __name", function()
    local named = setmetatable({}, {__name = "Thing"})
    check.contains(tostring(named), "Thing: 0x")
    check.equal(("%s"):format(named), tostring(named))
    check.equal(("%5s|%d|%q"):format(setmetatable({}, {__tostring = function() return "me" end}), 3, "a"), '   me|3|"a"')
    check.equal(tostring(0 / 0), tostring(-(0 / 0)))
    check.equal(tostring{} ~= tostring{}, true)
    check.refuses("got table", string.format, "%d", {})
end)

check.case("math gives the known values", function()
    local older = setmetatable({}, {__index = math})
    check.equal(older.atan2, math.atan)
    for _, pair in ipairs{
        {math.log(2), 0.6931471805599453}, {math.log(10), 2.302585092994046}, {math.log(1e-310), -713.8013788281542},
        {math.log(1 + 2 ^ -30), 9.313225741817976e-10}, {math.log(5, 3), 1.4649735207179271},
        {math.tan(1), 1.5574077246549023}, {math.asin(0.5), math.pi / 6}, {math.acos(-1), math.pi},
        {math.atan(1), math.pi / 4}, {math.atan(1, -1), 3 * math.pi / 4}, {math.exp(1), 2.718281828459045},
        {older.sinh(0.5), 0.5210953054937474}, {older.sinh(1e-9), 1e-9}, {older.sinh(-2), -3.626860407847019},
        {older.cosh(2), 3.7621956910836314}, {older.tanh(0.5), 0.46211715726000974}, {older.tanh(-900), -1},
        {older.log10(2), 0.3010299956639812}, {older.pow(2, 0.5), math.sqrt(2)},
    } do
        check.near(pair[1], pair[2], math.abs(pair[2]) * 4e-16)
    end
    for power = -20, 20 do
        check.equal(math.log(2 ^ power, 2), power)
        check.equal(math.log(10 ^ power, 10), power)
    end
    check.equal(math.log(1), 0)
    check.equal(math.log(0), -math.huge)
    check.equal(tostring(math.log(-1)), "nan")
end)

-- The sign of this NaN is set by the C library on x86-64, and never by amc_pow.
check.case("^ is amc's", function()
    local base = -1
    check.equal(string.pack(">d", base ^ 0.5), "\x7F\xF8\0\0\0\0\0\0")
end)

check.case("random keeps to its range, and a seed repeats it", function()
    local counts = {}
    for _ = 1, 3000 do
        local roll, fraction = math.random(-1, 1), math.random()
        counts[roll] = (counts[roll] or 0) + 1
        check.equal(fraction >= 0 and fraction < 1, true)
    end
    check.equal(keys_by(pairs(counts)), "1 -1 0")
    for _, count in pairs(counts) do check.near(count, 1000, 120) end
    math.randomseed(42)
    local first = math.random(0)
    math.randomseed(42.0)
    check.equal(math.random(math.mininteger, math.maxinteger), first)
    check.refuses("interval is empty", math.random, 2, 1)
end)

check.case("coroutines pass values and errors on, and close", function()
    local double = coroutine.wrap(function(value) error{coroutine.yield(2 * value)} end)
    check.equal(double(4), 8)
    check.equal(select(2, pcall(double, "why"))[1], "why")
    check.refuses("dead coroutine", double)
    local is_closed
    local routine = coroutine.create(function()
        local _ <close> = setmetatable({}, {__close = function() is_closed = true end})
        coroutine.yield()
    end)
    coroutine.resume(routine)
    check.equal(coroutine.close(routine) and is_closed, true)
    check.refuses("running coroutine", coroutine.close, coroutine.running())
end)

check.case("files are written, read by lines and closed", function()
    io.output "lines.txt"
    io.write("one\n", "two\n")
    io.close()
    io.output(io.stdout)
    check.equal(keys_by(io.lines "lines.txt"), "one two")
    local file = assert(io.open "lines.txt")
    check.equal(file:close(), true)
    check.equal(io.type(file), "closed file")
    check.contains(select(2, io.open "absent.txt"), "No such file")
    check.refuses("absent.txt", io.lines, "absent.txt")
end)

check.case("the time of day follows the game's clock", function()
    local start = os.time()
    amc.wait(5)
    check.near(os.time() - start, 5, 1)
    check.equal(os.date("!%Y", 0), "1970")
end)

check.case("a finalizer cannot call amc", function()
    local message
    setmetatable({}, {__gc = function() message = select(2, pcall(amc.stop)) end})
    collectgarbage()
    check.contains(message, "a finalizer cannot call amc")
end)

check.run()
