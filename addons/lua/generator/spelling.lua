-- How the reference and the annotations write types and signatures.
local spelling = {}

-- `name_of` gives the word for a type, so that each output can add links or use aliases.
function spelling.type_of(value, name_of)
    if value.written then
        return (value.written:gsub("%u%w+", function(name) return name_of({name = name}, true) end))
    end
    local name = value.type.shown or name_of(value.type)
    return name .. (value.is_list and "[]" or value.may_be_nil and "?" or "")
end

-- Returns the parameters that a caller writes between the brackets.
function spelling.parameters_of(func)
    return table.move(func.parameters, func.class and 2 or 1, #func.parameters, 1, {})
end

function spelling.map(list, convert)
    local converted = {}
    for index, item in ipairs(list) do converted[index] = convert(item) end
    return converted
end

function spelling.join(list, convert, separator)
    return table.concat(spelling.map(list, convert), separator or ", ")
end

function spelling.threads_of(func)
    return func.in_ticks and (func.on_main and "both" or "tick") or "main"
end

return spelling
