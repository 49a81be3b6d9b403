-- Writes docs/lua-reference.md.
local spelling = require "spelling"
local join = spelling.join

local WIDTH = 120

local INTRODUCTION = [[
# Lua reference

<!-- This page is generated from addons/lua/api/, by the build's target lua-reference. -->

This page lists all that `amc` has. [Lua](lua.md) gives the rules, and the [tutorial](lua-tutorial.md) builds a game.
A `?` marks what may be left out or nil. Any field of a descriptor may be left out, unless it is **bold**. *Thread* says
whether a function is for the main thread's hooks, for tick hooks, or for both. Limits are those of the C function of
the same name, and an error states them.

`Body:mass()` is a method of a *handle*, and is called as `body:mass()`. Handles can be compared and used as keys. Once
an object has been removed, `is_alive` returns false and `remove` does nothing. After its cleanup, any other call is an
error. A *plain value* is nil, a boolean, a number, a string, a handle, a Vec2, or a table of those without a metatable.

A field that is left out is 0, false or nothing, unless its row gives a default. A 0 never stands for that default: it
means 0, or else is an error.
]]

local function plain_name(definition)
    return definition.name
end

local function code(text)
    return "`" .. text .. "`"
end

local function wrapped(text)
    local lines = {}
    for word in text:gmatch("%S+") do
        local line = lines[#lines]
        -- A line that began with a mark or a number could be taken for the item of a list.
        if line and (utf8.len(line .. word) < WIDTH or word:find("^[%d.*+-]+$")) then
            lines[#lines] = line .. " " .. word
        else
            lines[#lines + 1] = word
        end
    end
    return table.concat(lines, "\n")
end

local function link(text, section)
    return ("[%s](#%s)"):format(text, (section.title:lower():gsub(" ", "-")))
end

local function type_text(value)
    return spelling.type_of(value, plain_name)
end

local function signature(func)
    local parameters = spelling.map(spelling.parameters_of(func), function(parameter)
        return parameter.name .. (parameter.is_optional and "?: " or ": ") .. type_text(parameter)
    end)
    if func.is_variadic then table.insert(parameters, "...") end
    local text = ("%s%s(%s)"):format(func.is_hook and "function " or "", func.path, table.concat(parameters, ", "))
    return code(#func.results > 0 and text .. " → " .. join(func.results, type_text) or text)
end

local function write_fields(write, record)
    write("\n| %s | Type | Meaning |\n|---|---|---|", record.name)
    for _, fields in ipairs(record.rows) do
        local names = join(fields, function(field) return (field.required and "**`%s`**" or "`%s`"):format(field.name) end)
        write("| %s | %s | %s |", names, code(type_text(fields[1])), fields[1].doc or "")
    end
end

local function write_type(write, definition)
    local doc = definition.doc
    if definition.kind == "enum" and not doc then
        doc = "It is one of " .. join(definition.choices, function(choice) return code(choice[1]) end) .. "."
    end
    if definition.has_data then doc = "It is a handle, and its field `data` is the script's own." end
    if doc then write("\n%s", wrapped(("**%s.** %s"):format(definition.name, doc))) end
    if definition.rows then write_fields(write, definition) end
end

local function write_section(write, section, model)
    write("\n## %s\n\n%s\n\n| Call | Thread | Meaning |\n|---|---|---|", section.title, wrapped(section.doc))
    for _, func in ipairs(section.functions) do
        write("| %s | %s | %s |", signature(func), spelling.threads_of(func), func.doc)
    end
    for _, constant in ipairs(model.constants) do
        if constant.section == section then
            write("| `amc.%s: %s` | main | %s |", constant.name, type_text(constant), constant.doc)
        end
    end
    for _, definition in ipairs(section.types) do write_type(write, definition) end
end

local function write_contents(write, model)
    write("| Section | Its types |\n|---|---|")
    for _, section in ipairs(model.sections) do
        local names = {}
        for _, definition in ipairs(section.types) do
            if definition.name:find("^%u") then table.insert(names, definition.name) end
        end
        write("| %s | %s |", link(section.title, section), table.concat(names, ", "))
    end
end

return function(model)
    local lines = {INTRODUCTION}
    local function write(format, ...) lines[#lines + 1] = format:format(...) end
    write_contents(write, model)
    for _, section in ipairs(model.sections) do write_section(write, section, model) end
    write("\n## Left out\n\nA script has no counterpart of these parts of the C API.\n\n| In C | Why |\n|---|---|")
    for _, omission in ipairs(model.omissions) do write("| %s | %s |", join(omission.names, code), omission.reason) end
    return table.concat(lines, "\n") .. "\n"
end
