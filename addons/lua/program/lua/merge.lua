-- Brings an edit's changes to a file's variables into the running game. It compares what the old text defines with what
-- the new text does, and only where those differ does it change the live value. So `speed = 5` can be tuned, while
-- `score = 0` leaves the score alone.
local native = ...
local rehearsal = native.import "rehearsal"
local unordered_next = native.unordered_next

local function is_table(value)
    return type(value) == "table" and not rawequal(value, rehearsal.stand_in)
end

local function likeness(old, live)
    local count = 0
    for key, value in unordered_next, old do
        if rawequal(value, rawget(live, key)) then count = count + 1 end
    end
    return count
end

-- Finds the old and the live table for each new one. Two paths to it may lead to different live tables, as after
-- `current = levels[2]`, and the one that is more like the old table is then taken.
local function pair_tables(roots)
    local triples = {}
    for _, triple in ipairs(roots) do
        local old, new, live = table.unpack(triple)
        local known = is_table(old) and is_table(new) and is_table(live) and not rawequal(old, new) and triples[new]
        if known == nil or known and likeness(old, live) > likeness(known[1], known[3]) then
            triples[new] = triple
            for key, value in next, new do
                if is_table(value) then table.insert(roots, {rawget(old, key), value, rawget(live, key)}) end
            end
            table.insert(roots, {debug.getmetatable(old), debug.getmetatable(new), debug.getmetatable(live)})
        end
    end
    return triples
end

-- Each root is {old, new, live}. `is_successor(old, new)` says whether two functions are versions of one. Returns the
-- live table that stands for each new one.
return function(roots, is_successor)
    local function has_changed(old, new)
        if rawequal(old, new) or rawequal(new, rehearsal.stand_in) or old ~= old and new ~= new then return false end
        if type(old) == "function" and type(new) == "function" then return not is_successor(old, new) end
        return not (type(old) == type(new) and (is_table(old) or type(old) == "thread" or type(old) == "userdata"))
    end

    local function is_shared(key)
        return type(key) ~= "table" and type(key) ~= "function"
    end

    local live_for = {}
    for new, triple in unordered_next, pair_tables(roots) do
        local old, live = triple[1], triple[3]
        live_for[new] = live
        for key, value in unordered_next, new do
            if is_shared(key) and has_changed(rawget(old, key), value) then rawset(live, key, value) end
        end
        for key in unordered_next, old do
            if is_shared(key) and rawget(new, key) == nil and not triple.keeps_missing then rawset(live, key, nil) end
        end
    end
    return live_for
end
