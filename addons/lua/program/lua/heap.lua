-- Finds, and replaces, the objects that a state can reach.
local native = ...
local unordered_next = native.unordered_next
local heap = {}

local HANDLE_VALUES = 2

-- Calls `visit` with each value that an object holds. If that returns true and a value, it takes the old one's place.
local function visit_contents(object, visit)
    local kind = type(object)
    if kind == "table" then
        local moved = {}
        for key, value in unordered_next, object do
            local is_replaced, new = visit(value)
            if is_replaced then rawset(object, key, new) end
            is_replaced, new = visit(key)
            if is_replaced and new ~= nil then moved[key] = new end
        end
        for key, new in unordered_next, moved do
            rawset(object, new, rawget(object, key))
            rawset(object, key, nil)
        end
        local is_replaced, new = visit(debug.getmetatable(object))
        if is_replaced then debug.setmetatable(object, new) end
    elseif kind == "function" then
        for index = 1, debug.getinfo(object, "u").nups do
            local is_replaced, new = visit((select(2, debug.getupvalue(object, index))))
            if is_replaced then debug.setupvalue(object, index, new) end
        end
    elseif kind == "userdata" then
        for index = 1, HANDLE_VALUES do
            local is_replaced, new = visit((debug.getuservalue(object, index)))
            if is_replaced then debug.setuservalue(object, new, index) end
        end
    elseif object ~= coroutine.running() then
        local level = 0
        while debug.getinfo(object, level, "f") do
            visit(debug.getinfo(object, level, "f").func)
            for index = 1, math.huge do
                local name, value = debug.getlocal(object, level, index)
                if not name then break end
                local is_replaced, new = visit(value)
                if is_replaced and name:sub(1, 1) ~= "(" then debug.setlocal(object, level, index, new) end
            end
            level = level + 1
        end
    end
end

local IS_OBJECT = {table = true, ["function"] = true, userdata = true, thread = true}

-- Returns the set of objects that the registry and `roots` lead to, but for the running coroutine's variables and the
-- rehearsal's own. `replace` is as `visit` above.
function heap.walk(roots, replace)
    local reached, stack = {[native.import "rehearsal"] = true}, {}
    local function visit(value)
        if not IS_OBJECT[type(value)] then return false end
        local is_replaced, new = false, value
        if replace then is_replaced, new = replace(value) end
        if not is_replaced then new = value end
        if IS_OBJECT[type(new)] and not reached[new] then reached[new], stack[#stack + 1] = true, new end
        return is_replaced, new
    end
    visit(debug.getregistry())
    visit(roots)
    while #stack > 0 do visit_contents(table.remove(stack), visit) end
    return reached
end

return heap
