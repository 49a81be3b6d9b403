-- Finds, and replaces, the objects that a state can reach.
local native = ...
local unordered_next = native.unordered_next
local heap = {}

local HANDLE_VALUES = 2
local IS_OBJECT = {table = true, ["function"] = true, userdata = true, thread = true}

local function visit_table(object, visit)
    local moved
    for key, value in unordered_next, object do
        local is_replaced, new = visit(value)
        if is_replaced then rawset(object, key, new) end
        is_replaced, new = visit(key)
        if is_replaced and new ~= nil then
            moved = moved or {}
            moved[key] = new
        end
    end
    for key, new in unordered_next, moved or {} do
        rawset(object, new, rawget(object, key))
        rawset(object, key, nil)
    end
    local is_replaced, new = visit(debug.getmetatable(object))
    if is_replaced then debug.setmetatable(object, new) end
end

local function visit_coroutine(routine, visit)
    for level = 0, math.huge do
        if not debug.getinfo(routine, level, "l") then return end
        for index = 1, math.huge do
            local name, value = debug.getlocal(routine, level, index)
            if not name then break end
            local is_replaced, new = visit(value)
            if is_replaced and name:sub(1, 1) ~= "(" then debug.setlocal(routine, level, index, new) end
        end
        -- A running function cannot be replaced, but its upvalues can.
        visit(debug.getinfo(routine, level, "f").func, true)
    end
end

local function visit_contents(object, visit)
    local kind = type(object)
    if kind == "table" then
        visit_table(object, visit)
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
        visit_coroutine(object, visit)
    end
end

-- Returns the set of objects that `root` leads to, without going through any in `known` or through the running
-- coroutine. If `replace(object)` returns true and a value, that value takes the object's place wherever it is held.
function heap.walk(root, known, replace)
    local reached, stack = {}, {}
    local function visit(value, must_stay)
        if not IS_OBJECT[type(value)] then return false end
        local is_replaced, new = false, nil
        if replace and not must_stay then is_replaced, new = replace(value) end
        if is_replaced then value = new end
        if IS_OBJECT[type(value)] and not reached[value] and not known[value] then
            reached[value], stack[#stack + 1] = true, value
        end
        return is_replaced, new
    end
    visit(root)
    while #stack > 0 do visit_contents(table.remove(stack), visit) end
    return reached
end

-- Returns the fields of a table, or the upvalues of a Lua function by name. For anything else it returns nil.
function heap.fields_of(object)
    if type(object) == "table" then return object end
    if type(object) ~= "function" or debug.getinfo(object, "S").what == "C" then return nil end
    local fields = {}
    for index = 1, debug.getinfo(object, "u").nups do
        local name, value = debug.getupvalue(object, index)
        fields[name] = value
    end
    return fields
end

function heap.set_field(object, key, value)
    if type(object) == "table" then return rawset(object, key, value) end
    for index = 1, debug.getinfo(object, "u").nups do
        if debug.getupvalue(object, index) == key then debug.setupvalue(object, index, value) end
    end
end

return heap
