-- Words the errors for names that do not exist, each with the nearest that does. Every function here raises one.
local native = ...
local mistakes = {}

local TICK_HOOK = "a tick hook belongs to a Control, as in thing:add_control{refresh = function(tick) ... end}"
local ASK_INPUT = "ask amc.input.pressed or amc.input.held in amc.update"

-- These are often tried, some from habits of other engines.
local HINTS = {
    refresh = TICK_HOOK, tick = TICK_HOOK, fixed_update = TICK_HOOK,
    keypressed = ASK_INPUT, keyreleased = ASK_INPUT, mousepressed = ASK_INPUT, keyboard = ASK_INPUT, mouse = ASK_INPUT,
    load = "did you mean `initialize`?", init = "did you mean `initialize`?", cleanup = "did you mean `closing`?",
    quit = "amc.stop() ends the game, and amc.closing runs as it ends",
    graphics = "draw with amc.draw_rect, amc.draw_text and the like",
}

local SYNONYMS = {
    ["return"] = "enter", [" "] = "space", lshift = "left_shift", rshift = "right_shift", lctrl = "left_ctrl",
    rctrl = "right_ctrl", lalt = "left_alt", ralt = "right_alt", rectangle = "box", revolute = "pivot",
}

-- Counts the letters that must be added, dropped, changed or swapped to turn one word into the other.
local function distance(a, b)
    local older, old = {}, {}
    for j = 0, #b do old[j] = j end
    for i = 1, #a do
        local row = {[0] = i}
        for j = 1, #b do
            row[j] = math.min(old[j] + 1, row[j - 1] + 1, old[j - 1] + (a:byte(i) == b:byte(j) and 0 or 1))
            if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
                row[j] = math.min(row[j], older[j - 2] + 1)
            end
        end
        older, old = old, row
    end
    return old[#b]
end

local function nearest(word, words)
    if type(word) ~= "string" or #word > 64 then return nil end
    word = word:lower():gsub("[_ ]", "")
    local best, least = nil, math.max(1, (#word + 1) // 3) + 0.75
    for _, candidate in ipairs(words) do
        local letters = candidate:lower():gsub("_", "")
        local cost = distance(word, letters)
        local is_part = math.min(#word, #letters) > 2 and (letters:find(word, 1, true) or word:find(letters, 1, true))
        if is_part then cost = math.min(cost, 1 + cost / 64) end
        if cost < least then best, least = candidate, cost end
    end
    return best
end

local function keys_of(...)
    local keys = {}
    for _, set in ipairs{...} do
        for key in pairs(set) do keys[#keys + 1] = key end
    end
    return keys
end

local function suggestion(word, words)
    local best = nearest(word, words)
    if best then return ("; did you mean `%s`?"):format(best) end
    return #words > 0 and #words <= 20 and "; there are " .. table.concat(words, ", ") or ""
end

local function shown(key)
    return type(key) == "string" and "`" .. key:sub(1, 64) .. "`" or "[" .. tostring(key) .. "]"
end

function mistakes.unknown_key(path, place, given, type_name, fields, hints)
    for key in next, given do
        if not fields[key] then
            native.raise(("%s: %s has no field %s%s"):format(path, place == "desc" and type_name or place, shown(key),
                hints[key] and "; " .. hints[key] or suggestion(key, keys_of(fields))))
        end
    end
    native.raise(("%s: a finalizer changed %s while it was being read"):format(path, place))
end

function mistakes.unknown_word(path, place, word, words)
    native.raise(("%s: %s cannot be %s%s"):format(path, place, shown(word), suggestion(SYNONYMS[word] or word, words)))
end

function mistakes.no_method(type_name, key, methods, has_data)
    local remedy = suggestion(key, keys_of(methods, {data = has_data or nil}))
    if has_data and not nearest(key, keys_of(methods, {data = true})) then remedy = "; your own values are in its `data`" end
    native.raise(("a %s has no %s%s"):format(type_name, shown(key), remedy))
end

function mistakes.no_field(type_name, key, methods, has_data)
    local setter = type(key) == "string" and rawget(methods, "set_" .. key) and "; call set_" .. key
    native.raise(("%s cannot be set on a %s%s"):format(shown(key), type_name,
        setter or has_data and "; keep your own values in its `data`" or ""))
end

function mistakes.no_member(path, key, holder)
    local hint = path == "amc" and HINTS[key]
    native.raise(("%s has no %s%s"):format(path, shown(key), hint and "; " .. hint or suggestion(key, keys_of(holder))))
end

function mistakes.no_hook(path, key)
    if path ~= "amc" then native.raise(("%s cannot be added to %s"):format(shown(key), path)) end
    native.raise(("amc has no hook %s%s"):format(shown(key),
        HINTS[key] and "; " .. HINTS[key] or suggestion(key, keys_of(native.hook_names))))
end

local paths

-- Each pair is a pattern of amc's errors for C programs, and what a script is told in its place.
local C_TERMS = {
    {"^the handle is stale: it is not an? (.-) of this Application.*", "the %1 has been removed"},
    {"is null, stale or not one", "has been removed, or is not one"},
    {"^([%w_.%[%]]+) is null$", "%1 is missing or empty"},
    {"an amc_button, or come from AMC_AXIS_PLUS or AMC_AXIS_MINUS", "a Button, or one half of an Axis"},
    {"an amc_button", "a Button"},
    {"is not AMC_BODY_MOVER", 'is not "mover"'},
    {"has AMC_MAX_TRIANGLES triangles", "has too many triangles"},
    {"^count is", "the length of points is"},
    {"^([%w_.%[%]]+)_count is", "the length of %1s is"},
    {"^to is %(", "the target is ("},
    {"^to_number is", "to is"}, {"^from_number is", "from is"}, {"^to_angle is", "angle is"},
}

-- The reason begins with the place of the value at fault, in which C counts the items of a list from 0.
local function count_from_one(place)
    return (place:gsub("%[(%d+)%]", function(index) return ("[%d]"):format(index + 1) end))
end

-- Puts one of amc's own error lines in a script's terms.
function mistakes.in_lua_terms(path, line)
    paths = paths or native.paths()
    local name, reason = line:match("^([%w_.:]+): (.*)$")
    if not (name and (name:find("^amc_") or name == path)) then reason = line end
    reason = reason:gsub("^[%w_.%[%]]+", count_from_one)
    for _, term in ipairs(C_TERMS) do reason = reason:gsub(term[1], term[2]) end
    return path .. ": " .. reason:gsub("%f[%w_/.]amc_[%w_]+", paths)
end

function mistakes.refused(path, line)
    native.raise(mistakes.in_lua_terms(path, line))
end

return mistakes
