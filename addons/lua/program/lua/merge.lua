-- Brings an edit's changes to a file's variables into the running game. It compares what the old text defines with what
-- the new text does, and only where those differ does it change the live value. So `speed = 5` can be tuned, while
-- `score = 0` leaves the score alone.
--
-- A *triple* is the `old`, the `new` and the `live` version of one table or closure. If it `is_partial`, the first two
-- have only some of the fields. If it `keeps_missing`, a field that the new one lacks is not removed.
local native = ...
local heap, rehearsal = native.import "heap", native.import "rehearsal"
local unordered_next = native.unordered_next
local merge = {}

-- A new field comes from this key if it has no old one.
local NO_KEY = {}

local function has_fields(value)
    return heap.fields_of(value) ~= nil and not rawequal(value, rehearsal.stand_in)
end

local function has_changed(old, new, is_successor)
    if rawequal(old, new) or rawequal(new, rehearsal.stand_in) or old ~= old and new ~= new then return false end
    local kind = type(new)
    if kind ~= type(old) or rawequal(old, rehearsal.stand_in) then return true end
    if kind == "function" then return not is_successor(old, new) end
    return kind ~= "table" and kind ~= "thread" and kind ~= "userdata"
end

-- Items that were written alike have the same signature.
local function signature(item)
    if type(item) ~= "table" then return type(item) == "function" and "function" or tostring(item) end
    local parts = {}
    for key, value in next, item do
        local kind = type(value)
        parts[#parts + 1] = ("%s=%s"):format(type(key) == "string" and key or "",
            (kind == "string" or kind == "number" or kind == "boolean") and value or kind)
    end
    return "{" .. table.concat(parts, ",")
end

-- Finds the old index of each item of a list, so that an insertion does not turn each item into its neighbour.
local function align_items(old, new, old_key_of)
    local moved, spare, is_taken, old_rest, new_rest = {}, {}, {}, {}, {}
    for index = math.max(rawlen(old), rawlen(new)), 1, -1 do
        local before, after = signature(rawget(old, index)), signature(rawget(new, index))
        is_taken[index] = before == after
        if before ~= after and index <= rawlen(new) then moved[index] = after end
        if before ~= after and type(rawget(old, index)) == "table" then
            spare[before] = spare[before] or {}
            table.insert(spare[before], index)
        end
    end
    for index, sign in pairs(moved) do
        old_key_of[index] = spare[sign] and table.remove(spare[sign])
        if old_key_of[index] then is_taken[old_key_of[index]] = true else table.insert(new_rest, index) end
    end
    for index = 1, rawlen(old) do
        if not is_taken[index] then table.insert(old_rest, index) end
    end
    for place, index in ipairs(new_rest) do old_key_of[index] = #old_rest == #new_rest and old_rest[place] or NO_KEY end
end

local function only_name_in(fields, others)
    local found
    for key in unordered_next, fields do
        if type(key) == "string" and rawget(others, key) == nil then
            if found then return nil end
            found = key
        end
    end
    return found
end

-- Gives a triple the fields of its versions, and `old_key_of`, for the new keys that were renamed or moved. If the game
-- has itself changed the length of a list, it `skips_items`, since no one can say which is which.
local function align(triple, is_successor)
    local old, new, live = heap.fields_of(triple.old), heap.fields_of(triple.new), heap.fields_of(triple.live)
    triple.old_fields, triple.new_fields, triple.live_fields, triple.old_key_of = old, new, live, {}
    triple.keeps_missing = triple.keeps_missing or type(triple.new) == "function"
    if triple.is_partial or type(triple.new) == "function" then return end
    triple.skips_items = rawlen(live) ~= rawlen(old)
    if not triple.skips_items then align_items(old, new, triple.old_key_of) end
    local gone, come = only_name_in(old, new), only_name_in(new, old)
    local before, after = rawget(old, gone), rawget(new, come)
    if gone and come and not has_changed(before, after, is_successor) and has_fields(before) == has_fields(after)
        and type(before) == type(after) then
        triple.old_key_of[come] = gone
    end
end

-- A key that is an object is the rehearsal's own, and a partial list's new items were appended to a live one.
local function is_merged(triple, key)
    if type(key) ~= "number" then return type(key) == "string" or type(key) == "boolean" end
    return not (triple.skips_items or triple.is_partial and rawget(triple.live_fields, key) == nil)
end

local function likeness(triple)
    local count, live = 0, heap.fields_of(triple.live)
    for key, value in unordered_next, heap.fields_of(triple.old) do
        local other = rawget(live, key)
        local is_same = rawequal(value, other) or type(value) == "function" and type(other) == "function"
            and debug.getinfo(value, "S").linedefined == debug.getinfo(other, "S").linedefined
        count = count + (is_same and 2 or type(value) == type(other) and 1 or 0)
    end
    return count
end

local function is_triple(old, new, live, is_successor)
    if rawequal(old, new) or type(old) ~= type(new) or type(old) ~= type(live) then return false end
    return has_fields(old) and has_fields(new) and has_fields(live)
        and (type(old) == "table" or is_successor(old, new) and string.dump(old) == string.dump(live))
end

-- Returns the triple of each new object that `queue` leads to. Two paths to one may lead to different live objects, as
-- after `current = levels[2]`, and the one that is more like the old object is then taken.
local function find_triples(queue, is_successor)
    local triples = {}
    local function add(old, new, live)
        if is_triple(old, new, live, is_successor) then table.insert(queue, {old = old, new = new, live = live}) end
    end
    for _, triple in ipairs(queue) do
        local known = triples[triple.new]
        if not known or not rawequal(known.live, triple.live) and likeness(triple) > likeness(known) then
            triples[triple.new] = triple
            align(triple, is_successor)
            for key, value in next, triple.new_fields do
                local from = triple.old_key_of[key] or key
                if is_merged(triple, key) then
                    add(rawget(triple.old_fields, from), value, rawget(triple.live_fields, from))
                end
            end
            add(debug.getmetatable(triple.old), debug.getmetatable(triple.new), debug.getmetatable(triple.live))
        end
    end
    return triples
end

local function apply(triple, is_successor)
    local changes = {}
    for key, value in unordered_next, triple.new_fields do
        local from = triple.old_key_of[key] or key
        if from == NO_KEY or has_changed(rawget(triple.old_fields, from), value, is_successor) then
            changes[key] = {value}
        elseif from ~= key then
            changes[key] = {rawget(triple.live_fields, from)}
        end
    end
    for key in unordered_next, triple.old_fields do
        if rawget(triple.new_fields, key) == nil and not triple.keeps_missing then changes[key] = {} end
    end
    for key, change in unordered_next, changes do
        if is_merged(triple, key) then heap.set_field(triple.live, key, change[1]) end
    end
end

-- Merges a list of triples, and all that they lead to. `is_successor(old, new)` says whether two functions are versions
-- of one. If the new text's rehearsal `is_cut_short`, nothing is removed. Returns the live object for each new one.
function merge.apply(roots, is_successor, is_cut_short)
    local live_for = {}
    for new, triple in pairs(find_triples(roots, is_successor)) do
        triple.keeps_missing = triple.keeps_missing or is_cut_short
        apply(triple, is_successor)
        live_for[new] = triple.live
    end
    return live_for
end

return merge
