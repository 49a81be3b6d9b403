-- Applies saved edits to the running game. Every closure of an edited file is replaced, wherever it is held, by one of
-- the new code that has the same upvalues. merge.lua brings in the changes to the file's variables.
local native = ...
local bytecode, heap, journal = native.import "bytecode", native.import "heap", native.import "journal"
local merge, rehearsal, sources = native.import "merge", native.import "rehearsal", native.import "sources"
local versions = native.import "versions"
local reload = {}

-- The walks stay out of the rehearsal's module, which must keep its stand-in, and out of what it notes as missing.
local OUTSIDE = {[rehearsal] = true, [sources.missing] = true}

-- A cell is a function whose one upvalue is a variable, which other functions can then be joined to.
local function new_cell(value)
    return function() return value end
end

-- Returns the prototype of each of the objects that is a closure of the source. One that an earlier reload could not
-- replace is among the source's `left_behind`, with the body that it should have had.
local function find_closures(source, version, objects)
    local closures = {}
    for object in native.unordered_next, objects do
        if type(object) == "function" and debug.getinfo(object, "S").source == source.name then
            closures[object] = version.by_body[source.left_behind[object] or bytecode.read(object).body]
        end
    end
    return closures
end

-- Adds the cells of the top-level variables that the closures use, and returns the value of each variable. One that is
-- nil, or that no closure uses, has the stand-in.
local function gather_cells(source, version, closures, cells)
    for closure, proto in pairs(closures) do
        for index, upvalue in ipairs(source.left_behind[closure] and {} or proto.upvalues) do
            if upvalue.variable and not cells[upvalue.variable] then
                cells[upvalue.variable] = new_cell()
                debug.upvaluejoin(cells[upvalue.variable], 1, closure, index)
            end
        end
    end
    local values = {}
    for _, variable in ipairs(version.locals) do values[variable.key] = rehearsal.stand_in end
    for key, cell in pairs(cells) do
        if cell() ~= nil then values[key] = cell() end
    end
    return values
end

-- Rehearses one text of a source. The run gets its `writes`, `version`, `closures`, `cells` and `values`.
local function rehearse(source, text, version, live)
    local run = rehearsal.run(source, text)
    run.writes = journal.undo(live.copies)
    local objects = heap.walk(run, live.objects)
    run.version, run.cells = version or versions.read(run.chunk, text), {}
    run.closures = find_closures(source, run.version, objects)
    run.values = gather_cells(source, run.version, run.closures, run.cells)
    return run
end

-- Returns the live object that stands for each of the new rehearsal's.
local function merge_variables(source, old, new, live, successor)
    local roots = {
        {old = old.values, new = new.values, live = live.values, keeps_missing = true},
        {old = old.globals, new = new.globals, live = _G}, {old = old.hooks, new = new.hooks, live = native.amc},
        {old = {old.results[1]}, new = {new.results[1]}, live = {source.results[1]}},
    }
    for _, triple in ipairs(journal.compare(live.copies, old.writes, new.writes)) do table.insert(roots, triple) end
    local function is_successor(old_function, new_function)
        local proto = old.closures[old_function]
        if proto then return successor[proto] == new.closures[new_function] end
        return heap.fields_of(old_function) and heap.fields_of(new_function)
            and string.dump(old_function) == string.dump(new_function)
    end
    local live_for = merge.apply(roots, {is_successor = is_successor, is_live = live.objects, is_cut_short = new.error})
    for key, cell in pairs(new.cells) do source.cells[key] = source.cells[key] or cell end
    for key, cell in pairs(source.cells) do
        if new.values[key] == nil and key ~= "_ENV" then
            source.cells[key] = nil
        else
            debug.setupvalue(cell, 1, live.values[key])
        end
    end
    return live_for
end

-- Returns a closure of `proto` with the upvalues of an old one, or else nil and the name of one that it never had.
local function rebuild(closure, version, proto, cells)
    local rebuilt, old_index = bytecode.instantiate(version.root, proto), {}
    for index = 1, debug.getinfo(closure, "u").nups do old_index[debug.getupvalue(closure, index)] = index end
    for index, upvalue in ipairs(proto.upvalues) do
        if cells[upvalue.variable] then
            debug.upvaluejoin(rebuilt, index, cells[upvalue.variable], 1)
        elseif old_index[upvalue.name] then
            debug.upvaluejoin(rebuilt, index, closure, old_index[upvalue.name])
        else
            return nil, upvalue.name
        end
    end
    return rebuilt
end

-- Adds the new version of each closure to `replacement`. Returns a line and a reason for each that has none.
local function rebuild_all(source, closures, version, successor, replacement)
    local problems = {}
    for closure, old_proto in pairs(closures) do
        local proto, missing = successor[old_proto], nil
        if proto then replacement[closure], missing = rebuild(closure, version, proto, source.cells) end
        source.left_behind[closure] = missing and proto.body
        if missing then
            problems[closure] = {proto.first_line, ("this function now needs `%s`, and so waits for Ctrl+R"):format(missing)}
        elseif not proto then
            problems[closure] = {old_proto.first_line, "a function that was here is gone, but runs on until Ctrl+R"}
        end
    end
    return problems
end

local function report(source, new, problems, in_use)
    local notes = {}
    for closure, problem in pairs(problems) do
        if in_use[closure] and closure ~= source.results.keeper then notes[problem[1]] = problem[2] end
    end
    for line in pairs(new.waiting_lines) do notes[line] = "this line changes the game, and so waits for Ctrl+R" end
    for line, text in pairs(notes) do native.amc.log(("%s:%d: %s"):format(source.name:sub(2), line, text)) end
    if new.error then
        native.amc.log(("%s; variables from there on keep their values until Ctrl+R"):format(new.error))
    end
end

local function reload_source(source, text)
    local version = versions.read((sources.compile(source, source.text)), source.text)
    source.cells = source.cells or {_ENV = new_cell(_G)}
    source.left_behind = source.left_behind or setmetatable({}, {__mode = "k"})
    local live = {objects = heap.walk(debug.getregistry(), OUTSIDE)}
    live.closures = find_closures(source, version, live.objects)
    live.values = gather_cells(source, version, live.closures, source.cells)
    live.copies = journal.open(live.objects)
    live.objects[rehearsal], live.objects[rehearsal.stand_in] = true, true

    local new = rehearse(source, text, nil, live)
    if new.new_module then
        _G.require(new.new_module)
        return reload_source(source, text)
    end
    local old = rehearse(source, source.text, version, live)
    -- If the old lines cannot be rehearsed either, the stand-in is to blame, and not the edit.
    if new.error and not (old.error or new.blames_stand_in) then error(new.error, 0) end

    local successor = versions.match(version, new.version)
    local replacement = merge_variables(source, old, new, live, successor)
    for closure, proto in pairs(new.closures) do
        for index, upvalue in ipairs(proto.upvalues) do
            if upvalue.variable then debug.upvaluejoin(closure, index, source.cells[upvalue.variable], 1) end
        end
    end
    local problems = rebuild_all(source, live.closures, new.version, successor, replacement)
    local in_use = heap.walk(debug.getregistry(), OUTSIDE, function(value)
        local live_value = replacement[value]
        return live_value ~= nil or rawequal(value, rehearsal.stand_in), replacement[live_value] or live_value
    end)
    source.text = text
    report(source, new, problems, in_use)
end

-- A mistake in one file does not hold back the others, which may be what it needs.
function reload.apply_edits()
    sources.note_versions()
    native.import "sharing".start_again()
    local mistake
    for _, source in ipairs(sources.in_order) do
        local text = sources.read(source.path)
        -- An empty file is more likely to be half saved than meant.
        if text and text ~= "" and text ~= source.text then
            local succeeded, reason = pcall(reload_source, source, text)
            if succeeded then native.amc.log(("Reloaded %s. Ctrl+R starts the game again."):format(source.name:sub(2))) end
            mistake = mistake or not succeeded and reason
        end
    end
    if mistake then error(mistake, 0) end
end

return reload
