-- Notices when something that was copied to the tick state changes, on either side. A frame or a tick checks only so
-- much, and the next goes on from there, so a large table costs no more for each than a small one.
local native = ...
local unordered_next = native.unordered_next
local watch = {}

local CHECKS_PER_TURN = 200

-- This ends each error about a tick hook that changes a copy.
watch.TICK_REMEDY = "Keep the value in tick.data, or in tick.state for Control:state to show, "
    .. "or pass it on with Tick:send"

local function is_same(a, b)
    return rawequal(a, b) or a ~= a and b ~= b
end

-- Returns a check that an upvalue of a function, or a field of a table, keeps its value.
function watch.variable(holder, key, value, name)
    return {holder = holder, key = key, value = value, name = name}
end

-- Returns a check that a table keeps all of its fields.
function watch.table(holder, name)
    local check = {holder = holder, fields = {}, name = name, size = 0}
    for key, value in unordered_next, holder do check.fields[key], check.size = value, check.size + 1 end
    return check
end

local function holds(check)
    local holder, fields = check.holder, check.fields
    if type(holder) == "function" then return is_same(select(2, debug.getupvalue(holder, check.key)), check.value) end
    if not fields then return is_same(rawget(holder, check.key), check.value) end
    local size = 0
    for key, value in unordered_next, holder do
        if not is_same(value, fields[key]) then return false end
        size = size + 1
    end
    return size == check.size
end

-- Returns the name of a field as a script would write it.
function watch.field_name(name, key)
    if name == "_ENV" then return key end
    if #name > 100 then return name end
    return type(key) == "string" and name .. "." .. key or ("%s[%s]"):format(name, key)
end

-- Returns the name of what a failed check found changed.
function watch.name_of(check)
    for _, pair in ipairs{{check.holder, check.fields}, {check.fields, check.holder}} do
        for key, value in next, check.fields and pair[1] or {} do
            if not is_same(value, rawget(pair[2], key)) then return watch.field_name(check.name, key) end
        end
    end
    return check.name
end

-- Returns the first of an item's `checks` that fails.
function watch.failed_check(item)
    for _, check in ipairs(item.checks) do
        if not holds(check) then return check end
    end
end

local function take_turn(list, round, wants_large)
    local credit, place = math.min(round.credit + CHECKS_PER_TURN, CHECKS_PER_TURN), round.place
    for _ = 1, #list do
        if credit <= 0 then break end
        place = place % #list + 1
        local item = list[place]
        local size = item.checks[1] and item.checks[1].size or #item.checks
        if size > CHECKS_PER_TURN == wants_large then
            local check = watch.failed_check(item)
            if check then return item, check end
            credit = credit - size
        end
        credit = credit - 1
    end
    round.credit, round.place = credit, place
end

-- Large items have a round of their own, so that they do not hold up the rest.
local small_round, large_round = {credit = 0, place = 0}, {credit = 0, place = 0}

-- Takes one turn through the state's list of items, and returns the first that has changed and its check.
function watch.find_change(list)
    local item, check = take_turn(list, small_round, false)
    if item then return item, check end
    return take_turn(list, large_round, true)
end

return watch
