-- Reads the description in api/ into one model, from which everything else is generated.
--
-- The description is Lua that calls the functions of `notation` below. Its types are written so:
--
--   Vec2       a primitive, enum, handle or record, by name    Hit?      it may be nil
--   Vec2[]     a list, which is a pointer and a count in C     *Material a pointer in C
--   any, table, function, fun(...), table<string, Record>      a Lua value, which C never holds
local model = {sections = {}, types = {}, type_list = {}, functions = {}, hooks = {}, constants = {},
    stand_ins = {}, omissions = {}}

local FILES = {"values", "application", "objects", "physics", "drawing", "tiles", "input", "audio", "left_out"}

local section, needs

local function words_of(text)
    local words = {}
    for word in text:gmatch("[^%s,]+") do words[#words + 1] = word end
    return words
end

local function one_line(text)
    return text and (text:gsub("%s+", " "):match("^ ?(.-) ?$"))
end

-- Splits at the commas that are outside any brackets.
local function split_list(text)
    local items, depth, start = {}, 0, 1
    for position, mark in (text .. ","):gmatch("()([(<>),])") do
        depth = depth + (mark:find("[(<]") and 1 or mark:find("[)>]") and -1 or 0)
        if mark == "," and depth == 0 then
            items[#items + 1] = text:sub(start, position - 1):match("^%s*(.+)")
            start = position + 1
        end
    end
    return items
end

local function with(options, fields)
    for key, value in pairs(options or {}) do
        if fields[key] == nil then fields[key] = value end
    end
    return fields
end

-- Fills in what the text of a type says. `type_name` is looked up once every file has been read.
local function typed(value, text)
    local map_item = text:match("^table<string, (%w+)>$")
    if text:find("^fun%(") or map_item then
        value.type_name, value.written, value.map_item = map_item and "table" or "function", text, map_item
        return value
    end
    local pointer, name, suffix = text:match("^(%*?)(%w+)(.*)$")
    assert(name and (suffix == "" or suffix == "?" or suffix == "[]"), "not a type: " .. text)
    value.type_name, value.is_pointer = name, pointer == "*"
    value.may_be_nil, value.is_list = suffix == "?", suffix == "[]"
    return value
end

local function define(definition)
    assert(not model.types[definition.name], definition.name .. " is defined twice")
    definition.doc = one_line(definition.doc)
    model.types[definition.name] = definition
    table.insert(model.type_list, definition)
    if section then table.insert(section.types, definition) end
end

-- A row may name several fields of one type. `rows` keeps them together, for the reference.
local function define_record(definition, rows)
    definition.fields, definition.rows = {}, {}
    for _, row in ipairs(rows) do
        local names, text = row[1]:match("^(.-): (.*)$")
        local fields = {}
        for _, name in ipairs(words_of(names)) do
            table.insert(fields, typed(with(row, {name = name, doc = one_line(row[2])}), text))
            table.insert(definition.fields, fields[#fields])
        end
        table.insert(definition.rows, fields)
    end
    define(definition)
end

local function parse_signature(signature)
    local path, list, results = signature:match("^([%w_.:]+)%((.*)%)%s*%-?>?%s*(.*)$")
    local parsed = {path = assert(path, signature), parameters = {}, results = {}}
    for _, item in ipairs(split_list(list)) do
        local name, optional, text = item:match("^([%w_]+)(%??): (.*)$")
        if item == "..." then
            parsed.is_variadic = true
        else
            table.insert(parsed.parameters, typed({name = name, is_optional = optional == "?"}, assert(text, item)))
        end
    end
    for index, item in ipairs(split_list(results)) do parsed.results[index] = typed({name = "result"}, item) end
    return parsed
end

local notation = {}

-- What follows belongs to one part of the reference.
function notation.section(title, doc)
    section, needs = {title = title, doc = one_line(doc), types = {}, functions = {}}, {}
    table.insert(model.sections, section)
end

-- The rest of the section's functions add "physics" or the "renderer" first, if the script has not.
function notation.needs(...)
    needs = {...}
end

-- The program defines script_type_NAME by hand. `spread` names the numbers that may stand for it among arguments.
function notation.primitive(name, c_type, options)
    define(with(options, {kind = "primitive", name = name, c_type = c_type}))
end

-- The choices are words whose constants are the prefix and the word in capitals, or else pairs of both.
function notation.enum(name, c_type, prefix, choices, options)
    if prefix then
        choices = words_of(choices)
        for index, word in ipairs(choices) do choices[index] = {word, prefix .. word:upper()} end
    end
    define(with(options, {kind = "enum", name = name, c_type = c_type, choices = choices}))
end

function notation.handle(name, c_type, options)
    define(with(options, {kind = "handle", name = name, c_type = c_type, is_class = true}))
end

-- A table with methods that is no handle. The program defines its type by hand, as it does a primitive's.
function notation.class(name, c_type, rows)
    define_record({kind = "class", name = name, c_type = c_type, is_class = true}, rows)
end

-- A table that a script gives, and the C struct that it fills. A row is {"names: type", doc}, with any of:
--   member    the struct's name for it, or false for none     count     the member that holds a list's length
--   required  it cannot be left out                           nonzero   C takes 0 or {} for the default, so they are refused
--   if_zero   an assignment by which C is told of a real 0
-- The options are `by_value`; `shorthand`, the field that a value alone stands for; `hints` for keys that are often
-- tried; and `keeps_given`, which gives glue the table even though C holds all of it.
function notation.record(name, c_type, doc, rows, options)
    define_record(with(options, {kind = "record", name = name, c_type = c_type, doc = doc}), rows)
end

-- A table that a script is given.
function notation.result(name, c_type, doc, rows)
    notation.record(name, c_type, doc, rows, {is_result = true})
end

-- amc.a.b calls amc_a_b, and Type:b calls the function b of the C type. A handle's `remove` is skipped if the object has
-- gone already. The options are:
--   c         another C function, or false for none           both      ticks call the same function
--   tick      the function that ticks call; true puts amc_tick_ in place of amc_ or amc_body_
--   glue      hand-written C, maybe so named, is between       pushes    that pushes the results itself
--   lua       this module of program/lua/ has the function    defaults  C values for arguments that are left out
--   changes   a reload skips it, as it does all that return nothing, add, load, start or play
--   is_output it acts outside the game, so frames that a rewind undoes skip it
function notation.func(signature, doc, options)
    local func = with(options, parse_signature(signature))
    func.doc, func.needs = one_line(doc), needs
    func.class, func.name = func.path:match("^(%w+):(.*)$")
    func.name = func.name or func.path:match("[^.]+$")
    local stem = func.class == "Tick" and "amc_tick_" .. func.name
        or func.class and not func.lua and model.types[func.class].c_type .. "_" .. func.name
        or func.path:gsub("%.", "_")
    if func.class == "Tick" then func.c, func.tick = false, func.tick or stem end
    local self = {name = "self", is_self = true, is_optional = false}
    if func.class then table.insert(func.parameters, 1, typed(self, func.class)) end
    if func.c == nil then func.c = not func.lua and stem end
    if func.tick == true then func.tick = "amc_tick_" .. (func.c or stem):gsub("^amc_body_", "amc_"):sub(5) end
    func.on_main = func.c or not func.tick
    func.in_ticks = func.tick or func.both
    func.adds = func.name:find("^add") or func.name == "load" or func.name == "start"
    func.changes = func.changes or #func.results == 0 or func.adds or func.name == "play"
    if func.glue == true then
        func.glue = "script_" .. (func.c or func.tick or func.path:lower():gsub("[.:]", "_")):gsub("^amc_", "")
    end
    table.insert(model.functions, func)
    table.insert(section.functions, func)
end

-- A function that a script may define in `amc`.
function notation.hook(signature, doc)
    local hook = parse_signature(signature)
    hook.name, hook.path, hook.doc, hook.is_hook = hook.path, "amc." .. hook.path, one_line(doc), true
    table.insert(model.hooks, hook)
    table.insert(section.functions, hook)
end

function notation.constant(text, doc)
    local name, type_text = text:match("^(.-): (.*)$")
    table.insert(model.constants, typed({name = name, doc = doc, section = section}, type_text))
end

-- Scripts reach these C functions in another form.
function notation.stands_for(what, names)
    table.insert(model.stand_ins, {what = what, names = words_of(names)})
end

-- A name may end in * to cover all that begin so. A struct's member is named as in amc_joint_desc.user, here and above.
function notation.left_out(reason, names)
    table.insert(model.omissions, {reason = reason, names = words_of(names)})
end

local function resolve(values)
    for _, value in ipairs(values or {}) do
        value.type = assert(model.types[value.type_name], "there is no type " .. value.type_name)
    end
end

return function(folder)
    -- Glue is given a Lua value as its index on the stack.
    for _, name in ipairs{"any", "table", "function", "thread"} do
        notation.primitive(name, "int", {is_lua = true})
    end
    for _, name in ipairs(FILES) do
        assert(loadfile(folder .. "/" .. name .. ".lua", "t", setmetatable({}, {
            __index = function(_, key) return notation[key] or _G[key] end})))()
    end
    for _, definition in ipairs(model.type_list) do resolve(definition.fields) end
    for _, list in ipairs{model.functions, model.hooks} do
        for _, func in ipairs(list) do
            resolve(func.parameters)
            resolve(func.results)
        end
    end
    resolve(model.constants)
    return model
end
