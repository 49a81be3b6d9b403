-- Undoes what a rehearsal does to the game's own tables and variables, as by calling another module, and tells what
-- that was.
local native = ...
local heap, unordered_next = native.import "heap", native.unordered_next
local journal = {}

-- Returns a copy of the fields of each of a set of objects.
function journal.open(objects)
    local copies = {}
    for object in unordered_next, objects do
        local fields = heap.fields_of(object)
        if rawequal(fields, object) then
            fields = {}
            for key, value in unordered_next, object do fields[key] = value end
        end
        copies[object] = fields
    end
    return copies
end

-- Puts every field back. Returns, by object and then by key, each value that was written, in a list of its own.
function journal.undo(copies)
    local writes = {}
    local function compare(object, key, value, before)
        if rawequal(value, before) or value ~= value and before ~= before then return end
        writes[object] = writes[object] or {}
        writes[object][key] = {value}
    end
    for object, copy in unordered_next, copies do
        local fields = heap.fields_of(object)
        for key, value in unordered_next, fields do compare(object, key, value, copy[key]) end
        for key, before in unordered_next, copy do compare(object, key, rawget(fields, key), before) end
        if writes[object] then
            for key in unordered_next, writes[object] do heap.set_field(object, key, copy[key]) end
        end
    end
    return writes
end

-- Returns what merge.lua needs for each object that either of two rehearsals wrote to: the written fields as each
-- left them.
function journal.compare(copies, old_writes, new_writes)
    local triples, by_object = {}, {}
    local function left_by(writes, object, key)
        local written = writes[object] and writes[object][key]
        if written then return written[1] end
        return copies[object][key]
    end
    for _, writes in ipairs{old_writes, new_writes} do
        for object, keys in pairs(writes) do
            local triple = by_object[object] or {old = {}, new = {}, live = object, is_partial = true}
            if not by_object[object] then by_object[object], triples[#triples + 1] = triple, triple end
            for key in unordered_next, keys do
                triple.old[key], triple.new[key] = left_by(old_writes, object, key), left_by(new_writes, object, key)
            end
        end
    end
    return triples
end

return journal
