-- Reads the text of a save, which is `return` and one literal. A save may come from anyone, so it is parsed and never
-- run. Lua's own compiler would also refuse some tables that can be written, for want of registers.
local native = ...
local literals = {}

local WORDS = {["true"] = true, ["false"] = false}

-- These are the text that is being read, the position of its next byte, and how deep its tables may go.
local text, at, deepest

local function refuse(problem)
    local _, breaks = text:sub(1, at - 1):gsub("\n", "")
    error(("line %d %s"):format(breaks + 1, problem), 0)
end

-- Moves past a long bracket, such as [[...]], and returns whether there was one.
local function skip_long_bracket()
    local level = text:match("^%[(=*)%[", at)
    if not level then return false end
    local _, last = text:find("]" .. level .. "]", at, true)
    at = (last or refuse("has a long bracket without an end")) + 1
    return true
end

local function skip_blanks()
    at = text:match("^%s*()", at)
    while text:find("^%-%-", at) do
        at = at + 2
        if not skip_long_bracket() then at = text:match("^[^\r\n]*()", at) end
        at = text:match("^%s*()", at)
    end
end

-- Moves past a match of an anchored pattern, and returns its capture or true. Returns nil if there is none.
local function take(pattern)
    skip_blanks()
    local _, last, capture = text:find(pattern, at)
    if not last then return nil end
    at = last + 1
    return capture or true
end

local function expect(pattern, what)
    if not take(pattern) then refuse("needs " .. what) end
end

local function skip_quoted(quote)
    local special = "[\\" .. quote .. "]"
    local place = text:find(special, at + 1)
    while place and text:sub(place, place) ~= quote do place = text:find(special, place + 2) end
    at = (place or refuse("has a string without an end")) + 1
end

-- Lua itself undoes the escapes, from a chunk that has nothing but the one string.
local function read_string()
    local first, quote = at, text:match("^[\"']", at)
    if quote then skip_quoted(quote) elseif not skip_long_bracket() then return nil end
    local chunk = load("return " .. text:sub(first, at - 1), "=", "t", {})
    if not chunk then
        at = first
        refuse("has a malformed string")
    end
    return chunk()
end

local read_value

local function read_table(depth)
    if depth == deepest then refuse(("has tables more than %d deep"):format(deepest)) end
    local fields, count = {}, 0
    while not take("^}") do
        local key = take("^([%a_][%w_]*)%s*=")
        if not key and take("^%[%f[^[=]") then
            key = read_value(depth + 1)
            if key == nil or key ~= key then refuse("has a key that is nil or nan") end
            expect("^%]%s*=", "`] =`")
        elseif not key then
            count = count + 1
            key = count
        end
        fields[key] = read_value(depth + 1)
        if not take("^[,;]") then
            expect("^}", "`,` or `}`")
            break
        end
    end
    return fields
end

function read_value(depth)
    local word = take("^(%-?[%w_.]+)")
    if not word then
        if take("^{") then return read_table(depth) end
        if take("^%(0/0%)") then return 0 / 0 end
        return read_string() or refuse("needs a value")
    end
    if word == "nil" or WORDS[word] ~= nil then return WORDS[word] end
    if word == "vec2" and take("^{") then return setmetatable(read_table(depth), native.Vec2) end
    local exponent = word:find("[eEpP]$") and take("^([+-]%d+)")
    return tonumber(word .. (exponent or "")) or refuse(("has `%s`, which is not a plain value"):format(word:sub(1, 40)))
end

local function read_all()
    expect("^return%f[^%w_]", "`return`")
    local value = read_value(0)
    take("^;")
    expect("^$", "to end after the value")
    return value
end

-- Returns the value, or else nil and what is wrong.
function literals.read(given, most_depth)
    text, at, deepest = given, 1, most_depth
    local is_whole, value = pcall(read_all)
    text = nil
    if is_whole then return value end
    return nil, value
end

return literals
