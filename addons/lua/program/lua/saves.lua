-- A save is Lua text that returns the value, so a player can read it and it is the same on every machine. Stored saves
-- must open in every later release, so the text may use only what literals.lua reads.
local native = ...
local saves = {}

local DEEPEST, MOST_BYTES = 90, 67108864
local KEYWORDS = {}
for word in ([[and break do else elseif end false for function goto if in local nil not or repeat return then true
        until while]]):gmatch("%a+") do
    KEYWORDS[word] = true
end

local function number_text(number)
    if math.type(number) == "integer" or number ~= number or math.abs(number) == math.huge then
        return ("%q"):format(number)
    end
    for digits = 15, 17 do
        local text = ("%." .. digits .. "g"):format(number)
        if tonumber(text) == number then return text:find("[.e]") and text or text .. ".0" end
    end
end

local function encode(root)
    local parts, size, keys = {}, 0, {}

    local function put(text)
        parts[#parts + 1], size = text, size + #text
        if size > MOST_BYTES then native.raise(("amc.save.write: a save has at most %d bytes"):format(MOST_BYTES)) end
    end

    local function refuse(depth, problem)
        local place = "value"
        for level = 1, depth do
            place = place .. (type(keys[level]) == "string" and ".%s" or "[%s]"):format(keys[level])
        end
        native.raise(("amc.save.write: %s %s"):format(place, problem))
    end

    local write

    local function write_table(value, depth)
        if depth == DEEPEST then refuse(0, ("holds itself, or has tables more than %d deep"):format(DEEPEST)) end
        put("{")
        local position, separator = 1, depth == 0 and "\n    " or ""
        for key, item in pairs(value) do
            put(separator)
            separator = depth == 0 and ",\n    " or ", "
            keys[depth + 1] = key
            if key == position then
                position = position + 1
            elseif type(key) == "string" and key:find("^[%a_][%w_]*$") and not KEYWORDS[key] then
                put(key .. " = ")
            else
                put("[")
                write(key, depth + 1)
                put("] = ")
            end
            write(item, depth + 1)
        end
        put(depth == 0 and "\n}" or "}")
    end

    function write(value, depth)
        local kind, metatable = type(value), debug.getmetatable(value)
        if kind == "number" then
            put(number_text(value))
        elseif kind == "string" or kind == "boolean" or kind == "nil" then
            put((("%q"):format(value):gsub("\n", "n")))
        elseif kind ~= "table" then
            local name = native.handle_type(value) or kind == "thread" and "coroutine" or kind
            refuse(depth, ("is a %s, which cannot be saved"):format(name))
        elseif metatable and metatable ~= native.Vec2 then
            refuse(depth, "has a metatable, which cannot be saved")
        else
            put(metatable and "vec2" or "")
            write_table(value, depth)
        end
    end

    put("return ")
    write(root, 0)
    put("\n")
    return table.concat(parts)
end

-- A bad name is the script's mistake, but what the disk does is not.
local function explain(path, line)
    local reason = native.import "mistakes".in_lua_terms(path, line)
    return nil, (reason:find("^[%w.]+: name") or reason:find(" hook")) and native.raise(reason) or reason
end

saves["amc.save.write"] = function(name, value)
    local refusal = native.write_save(name, encode(value))
    if refusal then return explain("amc.save.write", refusal) end
    return true
end

saves["amc.save.read"] = function(name)
    local text, refusal = native.read_save(name)
    if refusal then return explain("amc.save.read", refusal) end
    if not text then return nil end
    local value, problem = native.import "literals".read(native.import "sources".as_utf8(text), DEEPEST)
    if not problem then return value end
    return nil, ('amc.save.read: the save "%s" is damaged: %s'):format(name, problem)
end

return saves
