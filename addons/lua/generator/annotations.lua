-- Writes the annotations from which the Lua Language Server completes and checks a script.
local spelling = require "spelling"
local join = spelling.join

local HEAD = [[
---@meta
-- This file describes amc-lua to an editor. It is generated, and is never run.

amc = {}
]]

local VEC2 = [[
---@field x number
---@field y number
---@operator add(amc.Vec2Like): amc.Vec2
---@operator sub(amc.Vec2Like): amc.Vec2
---@operator mul(number): amc.Vec2
---@operator div(number): amc.Vec2
---@operator unm: amc.Vec2]]

local function given_name(definition)
    if definition.kind == "primitive" and not definition.alias then return definition.name end
    return "amc." .. definition.name
end

-- A script may give a plain table for a class that has an alias.
local function taken_name(definition, is_in_hook)
    return given_name(definition) .. (not is_in_hook and definition.is_class and definition.alias and "Like" or "")
end

local function given(value)
    return spelling.type_of(value, given_name)
end

local function taken(value)
    local text, shorthand = spelling.type_of(value, taken_name), value.type.shorthand
    if value.map_item == "LevelClass" then text = text:gsub(">$", "|fun(object: amc.LevelObject)>") end
    return shorthand and text .. "|string" or text
end

local function write_type(write, definition)
    local name = "amc." .. definition.name
    if definition.kind == "primitive" and not definition.alias then return end
    write(definition.doc and "\n---%s" or "", definition.doc)
    if definition.alias then
        write("---@alias %s %s", taken_name(definition), (definition.alias:gsub("Vec2", "amc.Vec2")
            :gsub("(: amc%.Vec2)", "%1Like")))
    elseif definition.kind == "enum" then
        write("---@alias %s %s%s", name, join(definition.choices, function(choice) return ("%q"):format(choice[1]) end, "|"),
            definition.is_numbered and "|integer" or "")
    end
    if definition.is_class or definition.fields then write("---@class %s", name) end
    if definition.name == "Vec2" then write("%s", VEC2) end
    if definition.has_data then write("---@field data any") end
    for _, field in ipairs(definition.fields or {}) do
        local is_given = definition.is_result or definition.is_class
        write("---@field %s%s %s%s", field.name, (is_given or field.required) and "" or "?",
            (is_given and given or taken)(field), field.doc and " # " .. field.doc or "")
    end
    if definition.is_class then write("local %s = {}", definition.name) end
end

-- Returns the form of a function in which numbers stand for its vectors, boxes and cells, if it has any.
local function overload_of(func)
    local has_spread = false
    local parameters = join(func.parameters, function(parameter)
        local spread = not parameter.is_self and not parameter.is_list and parameter.type.spread
        if not spread then return parameter.name .. (parameter.is_optional and "?: " or ": ") .. taken(parameter) end
        has_spread = true
        return join(spread, function(part) return ("%s_%s: number"):format(parameter.name, part) end)
    end)
    return has_spread and ("fun(%s)%s%s"):format(parameters, #func.results > 0 and ": " or "", join(func.results, given))
end

local function write_function(write, func)
    local threads = ({tick = " It is only for tick hooks.", both = " It works in tick hooks too."})
    write("\n---%s%s", func.doc, threads[spelling.threads_of(func)] or "")
    local names = spelling.map(spelling.parameters_of(func), function(parameter)
        write("---@param %s%s %s", parameter.name, parameter.is_optional and "?" or "", taken(parameter))
        return parameter.name
    end)
    if func.is_variadic then table.insert(names, "...") end
    for _, result in ipairs(func.results) do write("---@return %s", given(result)) end
    local overload = overload_of(func)
    if overload then write("---@overload %s", overload) end
    write("function %s(%s) end", func.path, table.concat(names, ", "))
end

return function(model)
    local lines, has_table = {HEAD}, {amc = true}
    local function write(format, ...) lines[#lines + 1] = format:format(...) end
    for _, definition in ipairs(model.type_list) do write_type(write, definition) end
    for _, constant in ipairs(model.constants) do
        write("\n---%s\n---@type %s\namc.%s = nil", constant.doc, given(constant), constant.name)
    end
    for _, hook in ipairs(model.hooks) do
        write("\n---%s\n---@type fun(%s)?\n%s = nil", hook.doc,
            join(hook.parameters, function(parameter) return parameter.name .. ": " .. given(parameter) end), hook.path)
    end
    for _, func in ipairs(model.functions) do
        local owner = not func.class and func.path:match("^(.*)%.")
        if owner and not has_table[owner] then
            has_table[owner] = true
            write("\n%s = {}", owner)
        end
        write_function(write, func)
    end
    return table.concat(lines, "\n") .. "\n"
end
