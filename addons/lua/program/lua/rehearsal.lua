-- Runs a file's top-level lines only to see what they define. Its globals go to a table of their own, and whatever
-- would change the game or a file is skipped, and returns the *stand-in*.
local native = ...
local rehearsal = {}

local stand_in, skipped = {}, {}
rehearsal.stand_in = stand_in

local function absorb()
    return stand_in
end

local behaviour = {
    __index = function(_, key) return type(key) == "string" and stand_in or nil end,
    __newindex = function(_, _, value) skipped[#skipped + 1] = value end,
    __len = function() return 0 end,
    __lt = function() return false end,
    __le = function() return false end,
    -- A `for` calls its iterator with two nils, and must come to an end.
    __call = function(_, ...)
        skipped[#skipped + 1] = {...}
        if select("#", ...) ~= 2 or next{...} then return stand_in end
    end,
}
for event in ("add sub mul div mod pow unm idiv band bor bxor shl shr bnot concat close"):gmatch("%a+") do
    behaviour["__" .. event] = absorb
end
setmetatable(stand_in, behaviour)

-- The dispatcher asks this before each call. The arguments are kept, since the hooks among them use the file's locals.
function rehearsal.skip(changes, ...)
    for index = 1, select("#", ...) do changes = changes or rawequal(select(index, ...), stand_in) end
    if not changes then return nil end
    skipped[#skipped + 1] = {...}
    return stand_in
end

local function over(base, fields)
    return setmetatable(fields, {__index = base})
end

-- Returns what a version of a source defines, as `globals`, `hooks` and `result`, with its `chunk` and any `error`.
function rehearsal.run(source, text)
    local hooks = over(native.amc, {})
    local globals = over(over(_G, {
        amc = hooks, io = stand_in,
        os = over(_G.os, {execute = absorb, remove = absorb, rename = absorb, exit = absorb}),
    }), {})
    local chunk, reason = native.import "sources".compile(source, text, globals)
    if not chunk then error(reason, 0) end
    skipped = {}
    local run = {chunk = chunk, globals = globals, hooks = hooks, skipped = skipped}
    native.rehearse(true)
    local succeeded, result = pcall(chunk, table.unpack(source.arguments))
    native.rehearse(false)
    skipped = {}
    run[succeeded and "result" or "error"] = result
    return run
end

return rehearsal
