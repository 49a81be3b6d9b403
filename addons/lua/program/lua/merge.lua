-- Brings an edit's changes to a file's variables into the running game. It compares what the old text defines with what
-- the new text does, and only where those differ does it change the live value. So `speed = 5` can be tuned, while
-- `score = 0` leaves the score alone.
--
-- A *triple* is the `old`, the `new` and the `live` version of one table or closure. If it `is_partial`, the first two
-- have only some of the fields. If it `keeps_missing`, a field that the new one lacks is not removed. All but the
-- roots are `is_found`.
local native = ...
local heap, rehearsal = native.import "heap", native.import "rehearsal"
local unordered_next = native.unordered_next
local merge = {}

-- A new field comes from this key if it has no old one.
local NO_KEY = {}
local MOST_RIVALS = 8

local function line_of(func)
    return debug.getinfo(func, "S").linedefined
end

local function has_fields(value)
    return heap.fields_of(value) ~= nil and not rawequal(value, rehearsal.stand_in)
end

-- A table has changed if it is now another one, as from `scene = title` to `scene = play`, and not if its fields have.
local function has_changed(old, new, edit)
    if rawequal(old, new) or rawequal(new, rehearsal.stand_in) or old ~= old and new ~= new then return false end
    local kind = type(new)
    if kind ~= type(old) or rawequal(old, rehearsal.stand_in) then return true end
    if edit.is_live[old] or edit.is_live[new] then return true end
    if kind == "function" then return not edit.is_successor(old, new) end
    if kind == "table" then return edit.triple_of[old] ~= edit.triple_of[new] end
    return kind ~= "thread" and kind ~= "userdata"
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
local function align(triple, edit)
    local old, new, live = heap.fields_of(triple.old), heap.fields_of(triple.new), heap.fields_of(triple.live)
    triple.old_fields, triple.new_fields, triple.live_fields, triple.old_key_of = old, new, live, {}
    triple.keeps_missing = triple.keeps_missing or type(triple.new) == "function"
    if triple.is_partial or type(triple.new) == "function" then return end
    triple.skips_items = rawlen(live) ~= rawlen(old)
    if not triple.skips_items then align_items(old, new, triple.old_key_of) end
    local gone, come = only_name_in(old, new), only_name_in(new, old)
    local before, after = rawget(old, gone), rawget(new, come)
    if gone and come and not has_changed(before, after, edit) and has_fields(before) == has_fields(after)
        and type(before) == type(after) then
        triple.old_key_of[come] = gone
    end
end

-- A key that is an object is the rehearsal's own, and a partial list's new items were appended to a live one.
local function is_merged(triple, key)
    if type(key) ~= "number" then return type(key) == "string" or type(key) == "boolean" end
    return not (triple.skips_items or triple.is_partial and rawget(triple.live_fields, key) == nil)
end

local function likeness(triple, edit)
    local count = 0
    for key, value in unordered_next, triple.old_fields do
        local new, live = rawget(triple.new_fields, key), rawget(triple.live_fields, key)
        if type(value) == "function" then
            count = count + (type(new) == "function" and (value == new or edit.is_successor(value, new)) and 2 or 0)
                + (type(live) == "function" and line_of(value) == line_of(live) and 2 or 0)
        else
            count = count + (rawequal(value, new) and 2 or type(value) == type(new) and 1 or 0)
                + (rawequal(value, live) and 2 or type(value) == type(live) and 1 or 0)
        end
    end
    return count
end

local function may_be_triple(old, new, live, edit)
    if edit.is_live[old] or edit.is_live[new] or type(old) ~= type(new) or type(old) ~= type(live) then return false end
    return has_fields(old) and has_fields(new) and has_fields(live)
        and (type(old) == "table" or edit.is_successor(old, new) and string.dump(old) == string.dump(live))
end

-- Adds to the roots all the triples that they lead to. Returns those that each old or new object is in.
local function find_candidates(candidates, edit)
    local rivals = {}
    local function add(old, new, live)
        if not may_be_triple(old, new, live, edit) then return end
        rivals[old], rivals[new] = rivals[old] or {}, rivals[new] or {}
        for _, rival in ipairs(rivals[new]) do
            if rawequal(rival.old, old) and rawequal(rival.live, live) then return end
        end
        if #rivals[new] == MOST_RIVALS then return end
        local triple = {old = old, new = new, live = live, is_found = true}
        for _, list in ipairs{candidates, rivals[old], rivals[new]} do table.insert(list, triple) end
    end
    for _, triple in ipairs(candidates) do
        align(triple, edit)
        for key, value in next, triple.new_fields do
            local from = triple.old_key_of[key] or key
            if is_merged(triple, key) then add(rawget(triple.old_fields, from), value, rawget(triple.live_fields, from)) end
        end
        add(debug.getmetatable(triple.old), debug.getmetatable(triple.new), debug.getmetatable(triple.live))
    end
    return rivals
end

-- Two paths to an object may disagree, as when the game or the edit has done `current = levels[2]`. The triple whose
-- versions are most alike is then taken, and among equals the one with the fewest rivals.
local function choose_triples(candidates, edit)
    local rivals, chosen = find_candidates(candidates, edit), {}
    for _, triple in ipairs(candidates) do
        local rival_count = triple.is_found and #rivals[triple.old] + #rivals[triple.new]
        triple.rank = rival_count and likeness(triple, edit) + 1 / rival_count or math.huge
    end
    table.sort(candidates, function(a, b) return a.rank > b.rank end)
    for _, triple in ipairs(candidates) do
        if not (edit.triple_of[triple.old] or edit.triple_of[triple.new]) then
            edit.triple_of[triple.old], edit.triple_of[triple.new], chosen[#chosen + 1] = triple, triple, triple
        end
    end
    return chosen
end

local function apply(triple, edit)
    local changes = {}
    for key, value in unordered_next, triple.new_fields do
        local from = triple.old_key_of[key] or key
        if from == NO_KEY or has_changed(rawget(triple.old_fields, from), value, edit) then
            changes[key] = {value}
        elseif from ~= key then
            changes[key] = {rawget(triple.live_fields, from)}
        end
    end
    for key in unordered_next, (triple.keeps_missing or edit.is_cut_short) and {} or triple.old_fields do
        if rawget(triple.new_fields, key) == nil then changes[key] = {} end
    end
    for key, change in unordered_next, changes do
        if is_merged(triple, key) then heap.set_field(triple.live, key, change[1]) end
    end
    local metatable = debug.getmetatable(triple.new)
    if triple.is_found and not edit.is_cut_short and has_changed(debug.getmetatable(triple.old), metatable, edit) then
        debug.setmetatable(triple.live, metatable)
    end
end

-- Merges a list of triples, and all that they lead to, and returns the live object for each new one. Of the `edit`,
-- `is_successor(old, new)` says whether two functions are versions of one, and `is_live` is the set of the game's own
-- objects. If the new text's rehearsal `is_cut_short`, nothing is removed.
function merge.apply(roots, edit)
    local live_for = {}
    edit.triple_of = {}
    for _, triple in ipairs(choose_triples(roots, edit)) do
        apply(triple, edit)
        live_for[triple.new] = triple.live
    end
    return live_for
end

return merge
