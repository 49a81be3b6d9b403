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
