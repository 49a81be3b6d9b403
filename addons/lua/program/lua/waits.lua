-- Coroutines that wait. Those of a Controlee are in an *agenda* that a Control of it updates, and the rest are in one
-- that a Manager does. So they pause as their updates do, and where nothing waits there is nothing to update.
local native = ...
local amc = native.amc
local waits = {}

-- Sums of dt are not exact, and a wait of one second must not take a frame more for that.
local TOLERANCE = 1e-9

local count = 0
-- These are by owner, which is a Controlee or false.
local agendas = setmetatable({}, {__mode = "k"})
local wait_of, owner_of = setmetatable({}, {__mode = "k"}), setmetatable({}, {__mode = "k"})

local function is_earlier(a, b)
    return a.due < b.due or a.due == b.due and a.number < b.number
end

local function push_timed(timed, wait)
    local place = #timed + 1
    while place > 1 and is_earlier(wait, timed[place // 2]) do
        timed[place], place = timed[place // 2], place // 2
    end
    timed[place] = wait
end

local function pop_timed(timed)
    local first, last, place = timed[1], table.remove(timed), 1
    while #timed > 0 do
        local child = 2 * place
        if timed[child + 1] and is_earlier(timed[child + 1], timed[child]) then child = child + 1 end
        if not (timed[child] and is_earlier(timed[child], last)) then
            timed[place] = last
            break
        end
        timed[place], place = timed[child], child
    end
    return first
end

local function close(routine)
    local succeeded, reason = coroutine.close(routine)
    if not succeeded then native.fail(routine, reason) end
end

-- Something else may have resumed or closed the coroutine since.
local function is_pending(wait)
    return wait_of[wait.routine] == wait and coroutine.status(wait.routine) == "suspended"
end

local function close_all(updater)
    for _, list in ipairs{updater.data.timed, updater.data.asked, updater.data.fresh} do
        for _, wait in ipairs(list) do
            if is_pending(wait) then close(wait.routine) end
        end
    end
end

local update

-- A wait is `fresh` in the frame that makes it. Then it moves to the binary heap `timed`, or to the list that is `asked`
-- in every frame. A game that is closing can have no new updater, and needs none, since no wait could end.
local function add_agenda(owner)
    local agenda = {owner = owner, clock = 0, fresh = {}, timed = {}, asked = {}}
    local is_added, result
    if owner then
        local desc = {name = "amc.wait", update = update, cleanup = close_all, data = agenda}
        is_added, result = pcall(owner.add_control, owner, desc)
    else
        is_added, result = pcall(amc.manager.add, {id = "amc.wait", update = update, data = agenda})
    end
    if is_added then agenda.updater, agendas[owner] = result, agenda end
    if type(result) == "string" and not result:find("is closing$") then
        native.raise((result:gsub("^.-: %S+:", "amc.wait:")))
    end
    return agenda
end

local function add_wait(routine, condition)
    local owner = owner_of[routine] or false
    count = count + 1
    wait_of[routine] = {routine = routine, condition = condition, number = count, frame = native.frames()}
    if owner and not owner:is_alive() then return end
    local agenda = agendas[owner]
    if not (agenda and agenda.updater:is_alive()) then agenda = add_agenda(owner) end
    table.insert(agenda.fresh, wait_of[routine])
end

-- A plain coroutine.yield in a started coroutine waits for one frame.
local function resume(routine, ...)
    wait_of[routine] = nil
    local succeeded, reason = coroutine.resume(routine, ...)
    if not succeeded then
        native.fail(routine, reason)
    elseif owner_of[routine] and not owner_of[routine]:is_alive() then
        close(routine)
    elseif coroutine.status(routine) == "suspended" and not wait_of[routine] and owner_of[routine] ~= nil then
        add_wait(routine)
    end
end

local function is_wanted(wait)
    local owner = owner_of[wait.routine]
    return is_pending(wait) and (not owner or owner:is_alive())
end

local function admit_fresh(agenda)
    local fresh, frame, kept = agenda.fresh, native.frames(), 0
    for index = 1, #fresh do
        local wait = fresh[index]
        fresh[index] = nil
        if wait.frame == frame then
            kept = kept + 1
            fresh[kept] = wait
        elseif type(wait.condition) == "number" then
            wait.due = agenda.clock + wait.condition - TOLERANCE
            push_timed(agenda.timed, wait)
        else
            table.insert(agenda.asked, wait)
        end
    end
end

-- Returns what amc.wait should, or nil while the wait goes on.
local function outcome_of(condition)
    if condition == nil then return true end
    if type(condition) == "function" then return condition() and true or nil end
    if not condition:is_alive() then return native.hooks(condition).has_ended == true end
end

-- An error in a condition leaves the list whole, so that the game can go on after a fix.
local function ask_all(asked)
    for _, wait in ipairs(asked) do
        if is_wanted(wait) then
            local outcome = outcome_of(wait.condition)
            if outcome ~= nil and is_wanted(wait) then resume(wait.routine, outcome) end
        end
    end
    local kept = 0
    for index = 1, #asked do
        local wait = asked[index]
        asked[index] = nil
        if is_wanted(wait) then
            kept = kept + 1
            asked[kept] = wait
        end
    end
end

function update(updater, dt)
    local agenda = updater.data
    local timed = agenda.timed
    admit_fresh(agenda)
    agenda.clock = agenda.clock + dt
    while timed[1] and timed[1].due <= agenda.clock do
        local wait = pop_timed(timed)
        if is_wanted(wait) then resume(wait.routine, true) end
    end
    ask_all(agenda.asked)
    -- The Manager stays, so that it keeps its place among the others.
    if agenda.owner and not (agenda.fresh[1] or timed[1] or agenda.asked[1]) then updater:remove() end
end

local function start(path, owner, body, ...)
    native.check_change(path)
    local routine = coroutine.create(body)
    owner_of[routine] = owner
    resume(routine, ...)
    return routine
end

waits["amc.start"] = function(body, ...)
    return start("amc.start", false, body, ...)
end

waits["Controlee:start"] = function(owner, body, ...)
    if not owner:is_alive() then native.raise("Controlee:start: the Controlee has been removed") end
    return start("Controlee:start", owner, body, owner, ...)
end

waits["amc.wait"] = function(condition)
    local kind = native.handle_type(condition) or type(condition)
    if kind ~= "nil" and kind ~= "number" and kind ~= "function" and kind ~= "Tween" or condition ~= condition then
        native.raise(("amc.wait: it takes seconds, a Tween, a function or nothing, and not %s"):format(
            kind == "number" and "nan" or "a " .. kind))
    end
    if not coroutine.isyieldable() then
        native.raise("amc.wait: only a coroutine can wait; run this function with amc.start")
    end
    native.check_change("amc.wait")
    add_wait(coroutine.running(), condition)
    return coroutine.yield()
end

return waits
