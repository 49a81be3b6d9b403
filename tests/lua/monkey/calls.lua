-- Makes the monkey's calls, and checks what comes back. Each of the two Lua states loads this for itself.
local values = require "values"
local calls = {}

local DEEPEST = 6
-- These end the run, and so are left to other tests.
local ENDS_THE_RUN = {["amc.stop"] = true, ["amc.fail"] = true}
-- These undo so much that the monkey would get nowhere if it made them as often as the rest.
local IS_DRASTIC = {["amc.physics.reset"] = true, ["Manager:remove"] = true, ["amc.snapshot.restore"] = true,
    ["amc.rewind.enable"] = true, ["amc.snapshot.take"] = true, ["amc.single_step"] = true, ["amc.set_paused"] = true}

local side, is_verbose
local functions, own_functions, is_reached, managers = {}, {}, {}, {}
local allowed, depth, last_tick = 0, 0, nil

local function belongs_to(func, thread)
    return thread == "tick" and func.in_ticks or thread == "main" and func.on_main
end

function calls.open(options, thread)
    local model = dofile(options.checkout .. "/addons/lua/generator/model.lua")(options.checkout .. "/addons/lua/api")
    side, is_verbose = thread or "main", options.is_verbose
    values.open(model, options.checkout, calls)
    for _, func in ipairs(model.functions) do
        if not ENDS_THE_RUN[func.path] then
            table.insert(functions, func)
            if belongs_to(func, side) then table.insert(own_functions, func) end
        end
    end
end

function calls.print_wanted()
    for _, func in ipairs(functions) do
        for _, thread in ipairs{"main", "tick"} do
            if belongs_to(func, thread) then io.write(("wanted %s %s\n"):format(thread, func.path)) end
        end
    end
end

function calls.keep(list)
    for _, value in ipairs(list) do
        values.keep(value)
        if getmetatable(value) == "Manager" then managers[value] = true end
    end
end

function calls.note(path, ...)
    if not is_reached[path] then io.write(("reached %s %s\n"):format(side, path)) end
    is_reached[path] = true
    calls.keep{...}
end

function calls.remove_managers()
    for manager in pairs(managers) do
        local is_amcs = manager:is_alive() and (manager:id() == "PhysicsManager" or manager:id() == "Renderer")
        if manager:is_alive() and not is_amcs then manager:remove() end
    end
    managers = {}
end

local function check_refusal(func, message)
    if is_verbose then io.write(("refused %s\n"):format(message)) end
    assert(type(message) == "string" and message:find("^[%w_/.]+%.lua:%d+: "), message)
    assert(message:find(func.path, 1, true), message)
    assert(not (message:find("AMC_") or message:find("%f[%w_/]amc_") or message:find("%f[%w]null%f[%W]")), message)
end

local function judge(func, succeeded, ...)
    if not succeeded then return check_refusal(func, (...)) end
    assert(belongs_to(func, side), func.path .. " ran on the wrong thread")
    for index, result in ipairs(func.results) do values.check(result, (select(index, ...)), func.path) end
    calls.note(func.path, ...)
end

local function find(func)
    if func.class then
        local instance = values.instance_of(func.class)
        return instance and instance[func.name]
    end
    local found = amc
    for name in func.path:gmatch("%.([%w_]+)") do found = found[name] end
    return found
end

-- It favours what has not yet accepted a call.
local function choose()
    local list = math.random(10) == 1 and functions or own_functions
    local func
    for _ = 1, math.random(2) == 1 and 1 or 100 do
        func = list[math.random(#list)]
        if not is_reached[func.path] then break end
    end
    return not (IS_DRASTIC[func.path] and is_reached[func.path] and math.random(8) > 1) and func
end

local function disturb_collector()
    local choice = math.random(400)
    if choice == 1 then collectgarbage() end
    if choice == 2 then collectgarbage("generational") end
    if choice > 2 and choice < 8 then collectgarbage("incremental") end
    if choice > 380 then collectgarbage("step") end
end

local function call(func)
    local callee = find(func)
    if not callee then return end
    local arguments = values.arguments_for(func)
    local function run() judge(func, pcall(callee, table.unpack(arguments, 1, arguments.n))) end
    if func.path == "amc.wait" or math.random(20) == 1 then
        local succeeded, reason = coroutine.resume(coroutine.create(run))
        assert(succeeded, reason)
    else
        run()
    end
end

function calls.allow(count)
    allowed, depth = count, 0
end

function calls.make(count)
    if depth >= DEEPEST then return end
    depth = depth + 1
    for _ = 1, count do
        if allowed <= 0 then break end
        allowed = allowed - 1
        disturb_collector()
        local func = choose()
        if func then call(func) end
    end
    depth = depth - 1
end

-- Every hook of the main thread is this. Now and then it removes the very object that it runs for.
function calls.hook(self, other)
    calls.keep{self, other}
    if allowed > 0 and type(self) == "userdata" and getmetatable(self) ~= nil and math.random(30) == 1 then
        pcall(function() self:remove() end)
    end
    calls.make(math.random(0, 2))
end

function calls.in_tick(tick, value)
    if not side then
        if type(value) ~= "table" or not value.options then return end
        calls.open(value.options, "tick")
    end
    if last_tick ~= tick:number() then
        last_tick = tick:number()
        calls.allow(60)
    end
    calls.keep{tick, tick:controlee(), value}
    tick.state = math.random(4) == 1 and values.plain() or nil
    calls.make(math.random(0, 6))
    return math.random(4) > 1
end

-- Every tick hook is this. It has no upvalues to copy, and finds the tick state's own monkey.
function calls.tick_hook(tick, value)
    return require "calls".in_tick(tick, value)
end

local listeners = {}

function calls.every_hook()
    local desc = {name = "a", initialize = function(self) listeners[#listeners % 5 + 1] = self end}
    for name in ("update draw cleanup contact_begin contact_end message adopt"):gmatch("%S+") do desc[name] = calls.hook end
    for name in pairs(values.IS_TICK_HOOK) do desc[name] = calls.tick_hook end
    if #listeners == 5 then listeners = {} end
    return desc
end

function calls.send_handles(options)
    for _, control in ipairs(listeners) do
        if control:is_alive() then
            control:send{options = options, table.unpack(values.some_handles())}
            return
        end
    end
end

return calls
