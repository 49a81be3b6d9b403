-- Builds the tick state's copies of what sharing.lua sends, and sees that no tick hook changes them.
local native = ...
local watch = native.import "watch"
local copies = {}

local by_id, tables = {}, {}

local function resolve(reference)
    if type(reference) ~= "table" then return reference end
    if reference.node then return by_id[reference.node] end
    if reference.library then return native.library[reference.library] end
    local view = {}
    for key, field in pairs(reference.view) do view[key] = resolve(field) end
    return view
end

local function fill(packed, copy)
    if packed.code then
        for index = 1, debug.getinfo(copy, "u").nups do debug.setupvalue(copy, index, resolve(packed.upvalues[index])) end
        return
    end
    for index, key in ipairs(packed.keys) do copy[resolve(key)] = resolve(packed.values[index]) end
    table.insert(tables, {id = packed.id, position = packed.position, checks = {watch.table(copy, packed.name)}})
end

local function release(ids)
    if #ids == 0 then return end
    for _, id in ipairs(ids) do by_id[id] = nil end
    local kept = {}
    for _, watched in ipairs(tables) do
        if by_id[watched.id] then kept[#kept + 1] = watched end
    end
    tables = kept
end

-- Returns a Control's hooks by name, with its handle as `control`, and `has_message`.
function copies.unpack(parcel)
    release(parcel.released)
    for _, packed in ipairs(parcel.new) do by_id[packed.id] = packed.code and assert(load(packed.code, nil, "b")) or {} end
    for _, packed in ipairs(parcel.new) do fill(packed, by_id[packed.id]) end
    for _, packed in ipairs(parcel.new) do
        if packed.metatable then debug.setmetatable(by_id[packed.id], resolve(packed.metatable)) end
    end
    for name, reference in pairs(parcel.string_methods) do native.library.string[name] = resolve(reference) end
    local hooks = {control = parcel.control, has_message = parcel.has_message}
    for name, reference in pairs(parcel.hooks) do hooks[name] = resolve(reference) end
    return hooks
end

-- glue/tick.c keeps one of these for each Control.
function copies.new_record()
    return {tick = setmetatable({data = {}}, native.Tick), hooks = {}}
end

function copies.check()
    local watched, check = watch.find_change(tables)
    if not watched then return end
    error(("%s: a tick hook changed `%s`, but has only a copy, which the main thread will never see. %s"):format(
        watched.position, watch.name_of(check), watch.TICK_REMEDY), 0)
end

-- A hook reaches the state's own globals only through `_G`, or from a chunk that it loads.
function copies.guard_globals()
    setmetatable(_G, {
        __index = function(_, name)
            native.raise(("a tick hook has only the globals that it names directly, and `%s` is not one"):format(name))
        end,
        __newindex = function(_, name)
            native.raise(("a tick hook cannot set the global `%s`. %s"):format(name, watch.TICK_REMEDY))
        end,
    })
end

return copies
