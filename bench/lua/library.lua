-- Measures what amc-lua's repeatable library costs beside Lua's own: `lua5.4 library.lua PATH_OF_AMC_LUA`.
-- It runs itself under the two programs in turn, and prints amc-lua's CPU time over lua5.4's.
local ROUNDS = 5

local function filled(count, key_of)
    local set = {}
    for i = 1, count do set[key_of(i)] = i end
    return set
end

local function walk(set, times)
    local sum = 0
    for _ = 1, times do
        for _, value in pairs(set) do sum = sum + value end
    end
end

local cases = {
    {"pairs, a list of 1,000", function() walk(filled(1000, function(i) return i end), 5000) end},
    {"pairs, 10 string keys", function() walk(filled(10, function(i) return "key" .. i end), 300000) end},
    {"pairs, 1,000 table keys", function() walk(filled(1000, function() return {} end), 3000) end},
    {"table.sort, 200,000 numbers", function()
        local list = {}
        for i = 1, 200000 do list[i] = i * 7919 % 100003 end
        table.sort(list)
    end},
    {"making a small table", function() for i = 1, 2000000 do local _ = {x = i, y = i} end end},
    {"math.random", function() for _ = 1, 3000000 do math.random(10) end end},
    {"math.sin", function() for i = 1, 3000000 do math.sin(i / 1000) end end},
}

local function time_cases()
    -- This is amc-lua's mode, and not that of lua5.4.
    collectgarbage("incremental")
    for _, case in ipairs(cases) do
        local start = os.clock()
        case[2]()
        print(os.clock() - start)
    end
end

local function run(command)
    local pipe, seconds = assert(io.popen(command)), {}
    for line in pipe:lines() do table.insert(seconds, tonumber(line)) end
    assert(pipe:close() and #seconds == #cases, "this failed: " .. command)
    return seconds
end

local function compare(amc_lua)
    local rounds = {}
    for round = 1, ROUNDS do
        rounds[round] = {plain = run(("%q %q --time"):format(arg[-1], arg[0])),
            amc = run(("%q %q --headless"):format(amc_lua, arg[0]))}
    end
    for index, case in ipairs(cases) do
        local ratios = {}
        for round, times in ipairs(rounds) do ratios[round] = times.amc[index] / times.plain[index] end
        table.sort(ratios)
        print(("%-28s %.1f (%.1f to %.1f)"):format(case[1], ratios[(ROUNDS + 1) // 2], ratios[1], ratios[ROUNDS]))
    end
end

if amc then
    time_cases()
    amc.stop()
elseif arg[1] == "--time" then
    time_cases()
else
    compare(arg[1] or error("name the program amc-lua", 0))
end
