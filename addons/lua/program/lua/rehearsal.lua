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

local function note_line()
    for level = 2, math.huge do
        local frame = debug.getinfo(level, "fl")
        if not frame then return end
        if frame.func == run.chunk then run.skipped_lines[frame.currentline] = true end
    end
end

local function holds_stand_in(value, depth)
    if type(value) ~= "table" or rawequal(value, stand_in) then return rawequal(value, stand_in) end
    for _, item in native.unordered_next, depth > 0 and value or {} do
        if holds_stand_in(item, depth - 1) then return true end
    end
    return false
end

-- The dispatcher asks this before each call.
function rehearsal.skip(changes, ...)
    if changes then note_line() end
    return (changes or holds_stand_in({...}, 3)) and absorb(...) or nil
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
    return _G.require(name)
end

-- Returns what a version of a source defines, as `globals`, `hooks` and `result`. The run also has its `chunk`, the set
-- of `skipped_lines`, and any `new_module` or `error`, which perhaps `blames_stand_in`.
function rehearsal.run(source, text)
    local hooks = over(native.amc, {})
    local globals = over(over(_G, {
        amc = hooks, require = require_loaded,
        io = over(stand_in, {open = open_to_read, lines = _G.io.lines, type = io.type}),
        os = over(_G.os, {execute = absorb, remove = absorb, rename = absorb, exit = absorb}),
    }), {})
    local chunk, reason = native.import "sources".compile(source, text, globals)
    if not chunk then error(reason, 0) end
    run = {chunk = chunk, globals = globals, hooks = hooks, skipped = {}, skipped_lines = {}}
    native.rehearse(true)
    local succeeded, result = pcall(chunk, table.unpack(source.arguments))
    native.rehearse(false)
    local ended = run
    ended[succeeded and "result" or "error"], run = result, nil
    ended.blames_stand_in = not succeeded and tostring(result):find(NAME, 1, true)
    return ended
end

return rehearsal
