-- Applies saved edits to the running game. Every closure of an edited file is replaced, wherever it is held, by one of
-- the new code that has the same upvalues. merge.lua brings in the changes to the file's variables.
local native = ...
local bytecode, heap, merge = native.import "bytecode", native.import "heap", native.import "merge"
local rehearsal, sources, versions = native.import "rehearsal", native.import "sources", native.import "versions"
local amc = native.amc
local reload = {}

-- A cell is a function whose one upvalue is a variable, which other functions can then be joined to.
local function new_cell(value)
    return function() return value end
end

local function cell_of(func, index)
    local cell = new_cell()
    debug.upvaluejoin(cell, 1, func, index)
    return cell
end

-- Returns the prototype of each function of a version that can be reached, and is not among `known`.
local function find_closures(source, version, roots, known)
    local closures = {}
    for object in native.unordered_next, heap.walk(roots) do
        if type(object) == "function" and not known[object] and debug.getinfo(object, "S").source == source.name then
            known[object], closures[object] = true, version.by_body[bytecode.read(object).body]
        end
    end
    return closures
end

-- Adds the cells of the file's top-level variables that these closures use, and returns the values of all.
local function gather_cells(closures, cells)
    for closure, proto in pairs(closures) do
        for index, upvalue in ipairs(proto.upvalues) do
            if upvalue.is_top_level then cells[upvalue.name] = cells[upvalue.name] or cell_of(closure, index) end
        end
    end
    local values = {}
    for name, cell in pairs(cells) do values[name] = cell() end
    return values
end

-- Returns a closure of `proto` with the upvalues of an old one, or nil if it needs one that the old one never had.
local function rebuild(closure, old_proto, version, proto, cells)
    local rebuilt, old_index = bytecode.instantiate(version.root, proto), {}
    for index, upvalue in ipairs(old_proto.upvalues) do old_index[upvalue.name] = index end
    for index, upvalue in ipairs(proto.upvalues) do
        if upvalue.is_top_level and cells[upvalue.name] then
            debug.upvaluejoin(rebuilt, index, cells[upvalue.name], 1)
        elseif old_index[upvalue.name] then
            debug.upvaluejoin(rebuilt, index, closure, old_index[upvalue.name])
        else
            amc.log(("%s:%d: this function keeps its old code where it is in use, since it now needs `%s`"):format(
                debug.getinfo(closure, "S").short_src, proto.first_line, upvalue.name))
            return nil
        end
    end
    return rebuilt
end

-- Rehearses one version of a file, and returns the run with its `version`, `closures`, `cells` and `values`.
local function rehearse(source, text, version, known)
    local run = rehearsal.run(source, text)
    run.version, run.cells = version or versions.read(run.chunk, text), {}
    run.closures = find_closures(source, run.version, run, known)
    run.values = gather_cells(run.closures, run.cells)
    return run
end

local function merge_variables(source, old, new, values, successor)
    local live_for = merge({
        {old.globals, new.globals, _G}, {old.hooks, new.hooks, native.amc},
        {old.result, new.result, source.result}, {old.values, new.values, values, keeps_missing = true},
    }, function(old_function, new_function)
        local proto = old.closures[old_function]
        return proto == nil and new.closures[new_function] == nil or successor[proto] == new.closures[new_function]
    end)
    for name, cell in pairs(new.cells) do source.cells[name] = source.cells[name] or cell end
    for name, cell in pairs(source.cells) do debug.setupvalue(cell, 1, values[name]) end
    return live_for
end

local function reload_source(source, text)
    local known, version = {}, versions.read(assert(sources.compile(source, source.text)), source.text)
    source.cells._ENV = source.cells._ENV or new_cell(_G)
    local live = find_closures(source, version, nil, known)
    local values = gather_cells(live, source.cells)
    local old = rehearse(source, source.text, version, known)
    local new = rehearse(source, text, nil, known)
    -- If the old lines cannot be rehearsed either, the stand-in is to blame, and not the edit.
    if new.error and not old.error then error(new.error, 0) end

    local successor = versions.match(version, new.version)
    local replacement = merge_variables(source, old, new, values, successor)
    for closure, proto in pairs(new.closures) do
        for index, upvalue in ipairs(proto.upvalues) do
            if upvalue.is_top_level then debug.upvaluejoin(closure, index, source.cells[upvalue.name], 1) end
        end
    end
    for _, closures in ipairs{live, old.closures} do
        for closure, proto in pairs(closures) do
            local rebuilt = successor[proto] and rebuild(closure, proto, new.version, successor[proto], source.cells)
            replacement[closure], successor[proto] = rebuilt, rebuilt and successor[proto]
        end
    end
    heap.walk(nil, function(value)
        return replacement[value] ~= nil or rawequal(value, rehearsal.stand_in), replacement[value]
    end)
    source.text = text
end

function reload.apply_edits()
    local texts = {}
    for index, source in ipairs(sources.list) do
        source.version = native.version(source.path, true) or source.version
        texts[index] = sources.read(source.path)
    end
    native.import "sharing".start_again()
    for index, source in ipairs(sources.list) do
        -- An empty file is more likely to be half saved than meant.
        local text = texts[index] ~= "" and texts[index]
        if text and source.arguments and text ~= source.text then
            reload_source(source, text)
            amc.log(("Reloaded %s. Ctrl+R starts the game again."):format(source.name:sub(2)))
        end
    end
end

return reload
