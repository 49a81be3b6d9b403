-- Runs a file's top-level lines only to see what they define. Its globals go to a table of their own, and whatever
-- would change the game or a file is skipped, and returns the *stand-in*.
local native = ...
local rehearsal = {}

-- Lua's errors call the stand-in by this.
local NAME = "the result of a skipped call"

local stand_in, run = {}, nil
rehearsal.stand_in = stand_in

-- What a skipped call is given is kept, since the hooks among it use the file's locals.
local function absorb(...)
    table.insert(run.skipped, {...})
    return stand_in
end

local behaviour = {
    __name = NAME,
    __index = function(_, key) return type(key) == "string" and stand_in or nil end,
    __newindex = absorb,
    __len = function() return 0 end,
    __lt = function() return false end,
    __le = function() return false end,
    -- A `for` calls its iterator with two nils, and must come to an end.
    __call = function(_, ...) return (select("#", ...) ~= 2 or next{...}) and absorb(...) or nil end,
}
for event in ("add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat close"):gmatch("%a+") do
    behaviour["__" .. event] = absorb
end
setmetatable(stand_in, behaviour)

-- Returns the top-level line that is running.
local function current_line()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "fl")
        if not frame then return 0 end
        if frame.func == run.chunk then return frame.currentline end
    end
end

-- A line is the same call whatever the body of a function on it.
local function call_on(line)
    return line and (line:match("^(.-)function") or line) or ""
end

-- Each line has random numbers of its own, so that an edit changes no other line's.
function rehearsal.next_seed()
    local line = run.lines[current_line()] or ""
    if not run.seeds[line] then
        run.seeds[line] = 0
        for index = 1, #line do run.seeds[line] = run.seeds[line] * 1000003 + line:byte(index) end
    end
    run.seeds[line] = run.seeds[line] + 1
    return run.seeds[line]
end

local function holds_stand_in(value, depth)
    if type(value) ~= "table" or rawequal(value, stand_in) then return rawequal(value, stand_in) end
    for _, item in native.unordered_next, depth > 0 and value or {} do
        if holds_stand_in(item, depth - 1) then return true end
    end
    return false
end

-- These can be done twice without harm, so a new or changed line really does them.
local function is_repeatable(path)
    return path:find("^amc%.%a+%.set_") or path == "amc.texture.load" or path == "amc.sound.load"
        or path == "amc.music.load" or path == "amc.action.bind"
end

-- The dispatcher asks this before each call.
function rehearsal.skip(path, changes, ...)
    local line = changes and run.old_calls and current_line()
    local is_new = line and not run.old_calls[call_on(run.lines[line])]
    if holds_stand_in({...}, 3) or changes and not (is_new and is_repeatable(path)) then
        if is_new then run.waiting_lines[line] = true end
        return absorb(...)
    end
end

local function over(base, fields)
    return setmetatable(fields, {__index = base})
end

local function open_to_read(path, mode)
    if mode and mode:find("[wa+]") then return stand_in end
    return io.open(path, mode)
end

-- A module that has never run must really run, and so ends the rehearsal.
local function require_loaded(name)
    if _G.package.loaded[name] == nil and not native.import "sources".is_missing(name) then
        run.new_module = name
        error(name, 0)
    end
    local is_loaded, module = pcall(_G.require, name)
    if not is_loaded then native.raise(module) end
    return module
end

local function calls_of(text)
    local calls = {}
    for _, line in ipairs(native.import "sources".lines_of(text)) do calls[call_on(line)] = true end
    return calls
end

-- Returns what a text of a source defines, as `globals`, `hooks` and `results`. The run also has its `chunk`, the set of
-- new `waiting_lines` whose calls were skipped, and any `new_module` or `error`, which perhaps `blames_stand_in`.
function rehearsal.run(source, text)
    local sources, hooks = native.import "sources", over(native.amc, {})
    local globals = over(over(_G, {
        amc = hooks, require = require_loaded,
        io = over(stand_in, {open = open_to_read, lines = _G.io.lines, type = io.type}),
        os = over(_G.os, {execute = absorb, remove = absorb, rename = absorb, exit = absorb, clock = absorb}),
    }), {})
    local chunk, has_keeper = sources.compile(source, text, globals)
    if not chunk then error(has_keeper, 0) end
    local ended = {
        chunk = chunk, globals = globals, hooks = hooks, results = {}, skipped = {}, waiting_lines = {}, seeds = {},
        lines = sources.lines_of(text), old_calls = text ~= source.text and calls_of(source.text),
    }
    run = ended
    native.rehearse(true)
    local succeeded, result = pcall(sources.run, chunk, has_keeper, table.unpack(source.arguments))
    native.rehearse(false)
    ended[succeeded and "results" or "error"], run = result, nil
    ended.blames_stand_in = not succeeded and tostring(result):find(NAME, 1, true)
    return ended
end

return rehearsal
