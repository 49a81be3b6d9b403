-- Runs a script's cases in order, in one coroutine, so that each may wait for frames. The first to fail ends the run.
local check = {}

local cases = {}

function check.case(name, body)
    table.insert(cases, {name = name, body = body})
end

function check.equal(actual, expected)
    if actual ~= expected then error(("expected %s, but got %s"):format(expected, actual), 2) end
end

function check.near(actual, expected, tolerance)
    if math.abs(actual - expected) <= (tolerance or 1e-9) then return end
    error(("expected about %s, but got %s"):format(expected, actual), 2)
end

function check.vector(actual, x, y, tolerance)
    if math.abs(actual.x - x) <= (tolerance or 1e-9) and math.abs(actual.y - y) <= (tolerance or 1e-9) then return end
    error(("expected about (%s, %s), but got (%s, %s)"):format(x, y, actual.x, actual.y), 2)
end

local function is_same(a, b)
    if a ~= a then return b ~= b end
    if type(a) ~= "table" or type(b) ~= "table" then return a == b and math.type(a) == math.type(b) end
    for key, value in next, a do
        if not is_same(value, b[key]) then return false end
    end
    for key in next, b do
        if a[key] == nil then return false end
    end
    return getmetatable(a) == getmetatable(b)
end

local function shown(value)
    if type(value) ~= "table" then return tostring(value) end
    local items = {}
    for key, item in next, value do items[#items + 1] = ("%s = %s"):format(key, shown(item)) end
    return "{" .. table.concat(items, ", ") .. "}"
end

-- Tables are compared by what they hold, and an integer differs from a float.
function check.same(actual, expected)
    if not is_same(actual, expected) then error(("expected %s, but got %s"):format(shown(expected), shown(actual)), 2) end
end

function check.contains(text, part)
    if not tostring(text):find(part, 1, true) then error(("expected `%s` in: %s"):format(part, text), 2) end
end

-- The function raises an error that has `part`.
function check.refuses(part, body, ...)
    local succeeded, message = pcall(body, ...)
    if succeeded then error(("expected an error with `%s`, but there was none"):format(part), 2) end
    if not message:find(part, 1, true) then error(("expected `%s` in: %s"):format(part, message), 2) end
end

function check.wait_frames(count)
    for _ = 1, count do amc.wait() end
end

-- Waits until a function returns true, which it must within ten seconds of the game.
function check.wait_until(condition)
    for _ = 1, 600 do
        if condition() then return end
        amc.wait()
    end
    error("it never came true", 2)
end

-- Each case starts with an empty amc.world.
function check.run()
    assert(#cases > 0, "there are no cases")
    amc.start(function()
        for _, case in ipairs(cases) do
            amc.wait()
            print(case.name)
            case.body()
            for _, controlee in ipairs(amc.world:controlees()) do controlee:remove() end
        end
        print(#cases .. " cases passed")
        amc.stop()
    end)
end

return check
