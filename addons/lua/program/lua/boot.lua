-- Finishes a new state. Each module here is given `native`, the table of the program's own C functions, and has
-- for its globals a copy of the library as it is before any script runs.
local native = ...
local boot = {}

local function copy_globals()
    for name, value in native.unordered_next, _G do
        if name ~= "_G" and _G.type(value) == "table" then
            _ENV[name] = {}
            for key, member in native.unordered_next, value do _ENV[name][key] = member end
        else
            _ENV[name] = value
        end
    end
end

local function finish_vectors()
    local Vec2, vec2 = native.Vec2, native.amc.vec2

    local function parts(value)
        local x, y
        if type(value) == "table" then x, y = value.x or value[1], value.y or value[2] end
        if not (x and y) then native.raise("attempt to add or subtract a Vec2 and a " .. type(value)) end
        return x, y
    end

    function Vec2.__add(a, b)
        local ax, ay = parts(a)
        local bx, by = parts(b)
        return setmetatable({x = ax + bx, y = ay + by}, Vec2)
    end
    function Vec2.__sub(a, b)
        local ax, ay = parts(a)
        local bx, by = parts(b)
        return setmetatable({x = ax - bx, y = ay - by}, Vec2)
    end
    function Vec2.__mul(a, b)
        if type(a) == "number" then a, b = b, a end
        if type(b) ~= "number" then native.raise("a Vec2 can be multiplied only by a number; see Vec2:dot") end
        return setmetatable({x = a.x * b, y = a.y * b}, Vec2)
    end
    function Vec2.__div(a, b)
        if type(b) ~= "number" then native.raise("a Vec2 can be divided only by a number") end
        return vec2(a.x / b, a.y / b)
    end
    function Vec2.__unm(a) return vec2(-a.x, -a.y) end
    function Vec2.__eq(a, b) return getmetatable(a) == getmetatable(b) and a.x == b.x and a.y == b.y end
    function Vec2.__tostring(a) return string.format("(%.14g, %.14g)", a.x, a.y) end
    Vec2.__index, Vec2.__name = Vec2.methods, "Vec2"
end

local function finish_ticks()
    local Tick, fields = native.Tick, {input = true, state = true, data = true}
    Tick.__name, Tick.__metatable = "Tick", "Tick"
    function Tick.__index(_, key)
        return Tick.methods[key] or not fields[key] and native.import "mistakes".no_method("Tick", key, Tick.methods)
            or nil
    end
    function Tick.__newindex(tick, key, value)
        if not fields[key] then native.import "mistakes".no_field("Tick", key, Tick.methods, true) end
        rawset(tick, key, value)
    end
end

-- A name that `amc` lacks is an error at once, since a misspelt hook would otherwise just never run.
local function guard(path, holder)
    local hooks = path == "amc" and native.hook_names or {}
    setmetatable(holder, {
        __index = function(_, key)
            if not hooks[key] then native.import "mistakes".no_member(path, key, holder) end
        end,
        __newindex = function(_, key, value)
            if not hooks[key] then native.import "mistakes".no_hook(path, key) end
            rawset(holder, key, value)
        end,
    })
end

-- A tick hook's copy reaches the other state's library by these names; see sharing.lua.
local function list_library(path, holder, depth)
    for key, value in pairs(holder) do
        if type(value) ~= "string" and type(value) ~= "number" then
            native.library[path .. key] = value
            if type(value) == "table" and depth > 0 and value ~= _G then
                list_library(path .. key .. ".", value, key == "package" and 0 or depth - 1)
            end
        end
    end
end

function boot.finish(is_tick_state)
    copy_globals()
    native.import "library".install()
    copy_globals()
    finish_vectors()
    finish_ticks()

    local amc = native.amc
    for name, group in pairs(amc) do
        if type(group) == "table" then guard("amc." .. name, group) end
    end
    amc.version, _G.amc, _G.package.loaded.amc = native.amc_version, amc, amc
    guard("amc", amc)
    native.library = {Vec2 = native.Vec2}
    list_library("", _G, 2)
    if is_tick_state then native.import "copies".guard_globals() end
end

return boot
