-- Makes the monkey's arguments from the description of the API. Most are right, so that calls get deep, and some are not.
local values = {}

values.IS_TICK_HOOK = {attach = true, detach = true, refresh = true, receive = true, pre_solve = true,
    post_solve = true, separate = true}

local MOST_KEPT = 10
local NUMBERS = {0.05, 0.1, 0.25, 0.5, 1, 1, 2}
local ODD_NUMBERS = {0, -0.0, -1, 0 / 0, math.huge, -math.huge, 1e308, -1e308, 5e-324, 1e-30, 1e-9, 0.001, 255, 1e4, 1e6,
    -1e6, 1e9, -1e9, 1e12, 8192, 65536, 2147483647, -2147483648, 2147483648, 4294967295, math.maxinteger, math.mininteger}
local ODD_STRINGS = {"", "%s%n%d", "a\0b", "\xFF\xFE", "é\n\t€", ("long "):rep(2000), "#", "#12", ".", "PhysicsManager",
    "Renderer", "amc.wait", "amc.world", "machine", "sprite", "rewind", "backspace"}

local types, checkout, calls
-- These have lists of handles by their type: those that calls have lately returned, and those of the newest world.
local kept, pinned, handle_names = {}, {}, {}
-- This is the chance that any one value of the present call is odd.
local oddness = 0

local function pick(list)
    return list[math.random(#list)]
end

local function one_in(count)
    return math.random(count) == 1
end

function values.open(model, folder, caller)
    types, checkout, calls = model.types, folder, caller
    for _, definition in ipairs(model.type_list) do
        if definition.kind == "handle" then table.insert(handle_names, definition.name) end
        if definition.kind == "handle" or definition.kind == "class" then kept[definition.name] = {} end
    end
end

-- Keeps the handles in a value. The newest come last, and an old one may stay for long after it is stale.
function values.keep(value, depth)
    local list = kept[getmetatable(value)]
    if list then
        for _, known in ipairs(list) do
            if known == value then return end
        end
        if #list == MOST_KEPT then table.remove(list, math.random(MOST_KEPT // 2)) end
        table.insert(list, value)
    elseif type(value) == "table" and (depth or 0) < 2 then
        for _, item in next, value do values.keep(item, (depth or 0) + 1) end
    end
end

function values.pin(handles)
    pinned = {}
    for _, handle in ipairs(handles) do
        local name = getmetatable(handle)
        pinned[name] = pinned[name] or {}
        table.insert(pinned[name], handle)
    end
end

function values.instance_of(class)
    if class == "Vec2" then return amc.vec2(1, 2) end
    local list = one_in(2) and pinned[class] or kept[class]
    return #list > 0 and pick(list) or nil
end

function values.some_handles()
    local list = {}
    for _, name in ipairs(handle_names) do
        for _ = 1, (name == "Body" or name == "Joint") and 8 or 1 do list[#list + 1] = values.instance_of(name) end
    end
    return list
end

function values.plain()
    return pick{1, "text", false, {1, {x = 2}}, amc.vec2(1, 2), {values.instance_of(pick(handle_names))}, pick(ODD_NUMBERS)}
end

local function nothing() end

local function odd_table()
    local looped, deep = {}, {}
    looped[1], looped.x = looped, looped
    for _ = 1, 120 do deep = {deep} end
    local trap = setmetatable({}, {__index = error, __len = error, __pairs = error, __newindex = error})
    local talker = setmetatable({}, {__tostring = function()
        calls.make(2)
        return "text"
    end})
    return pick{{}, {{}}, {1, nil, 3}, {[0] = 1}, {[true] = 1}, {x = 1}, {1, 2, 3}, {"a", "b"}, looped, deep, trap, talker}
end

local function odd_value()
    local kind = math.random(8)
    if kind == 1 then return pick(ODD_NUMBERS) end
    if kind == 2 then return pick(ODD_STRINGS) end
    if kind == 3 then return odd_table() end
    if kind == 4 then return values.instance_of(pick(handle_names)) end
    if kind == 5 then return pick{true, false, nothing, coroutine.create(nothing), io.stdin} end
    if kind == 6 then return values.instance_of("Tick") end
    if kind == 7 then return values.plain() end
end

local function is_odd()
    return math.random() < oddness
end

local function number()
    return is_odd() and pick(ODD_NUMBERS) or pick(NUMBERS)
end

local function whole()
    return is_odd() and pick(ODD_NUMBERS) or pick{0, 0, 1, 1, 2}
end

local function path()
    return checkout .. pick{"/tests/lua/data/room.tmx", "/tests/lua/data/room.tmx", "/tests/render/images/rgb.png",
        "/tests/audio/tones/mono.ogg", "/tests/level/maps/sample/map.tmx", "/tests/missing", "/tests"}
end

local function list_of(count, make)
    local list = {}
    for index = 1, count do list[index] = make(index) end
    return list
end

local function vector()
    local x, y = number() * pick{1, 1, -1}, number() * pick{1, 1, -1}
    return pick{{x, y}, {x = x, y = y}, amc.vec2(x, y)}
end

local primitives = {
    number = number, float = number, integer = whole, u32 = whole, size = whole, repeats = whole, Vec2 = vector,
    boolean = function() return one_in(2) end,
    string = function() return is_odd() and pick(ODD_STRINGS) or pick{"a", "a", "b"} end,
    text = function() return one_in(2) and "some text" or odd_value() end,
    bytes = function() return ("\200"):rep(pick{0, 4, 16, 64}) end,
    Path = function() return one_in(4) and "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf" or path() end,
    Color = function() return pick{"red", "#123", "#00000000", {number(), number(), number(), number()}} end,
    Bounds = function() return pick{{number(), number(), number(), number()}, {min = vector(), max = vector()}} end,
    Cell = function() return {whole(), whole()} end,
    any = function() return one_in(8) and odd_value() or values.plain() end,
    table = function() return pick{{}, {sensor = true}, {offset = vector()}} end,
}

local make

-- Each of these gives fields that suit each other, which fields that are chosen one by one seldom do.
local starts = {}

function starts.Shape()
    local points = {{0, 0}, {number(), 0}, {number(), number()}}
    return pick{{type = "circle", radius = number()}, {type = "box", size = {number(), number()}},
        {type = "polygon", points = points}, {type = "chain", points = points}, {type = "segment", to = vector()}}
end

function starts.BodyDesc()
    return {shape = make{type = types.Shape}}
end

function starts.JointDesc()
    local desc = pick{{}, {type = "pin", length = number()}, {type = "slide", max = number()},
        {type = "groove", groove_end = vector()}, {type = "spring", stiffness = number()},
        {type = "rotary_spring", stiffness = number()}, {type = "rotary_limit", max = number()},
        {type = "ratchet", ratchet = number()}, {type = "gear", ratio = number()}, {type = "motor", rate = number()}}
    desc.a, desc.b = values.instance_of("Body"), one_in(2) and values.instance_of("Body") or nil
    if one_in(3) then desc.break_force, desc.broken = number(), calls.hook end
    return desc
end

function starts.TweenDesc()
    local desc = pick{{position = vector()}, {scale = vector()}, {angle = number()}, {color = "red"},
        {to = number(), change = calls.hook}}
    desc.seconds, desc.finish = number() / 10, calls.hook
    return desc
end

function starts.TimerDesc()
    return {seconds = number() / 10, fire = calls.hook}
end

function starts.ControlDesc()
    return one_in(3) and calls.every_hook() or {}
end

-- Returns the side that suits a list of cells or pixels, or sometimes one that would have C read far past its end.
local function side(suitable)
    return is_odd() and whole() or one_in(5) and 50 or suitable
end

function starts.TextureDesc()
    return pick{{id = "a", pixels = ("\200"):rep(64), width = side(4), height = 4}, {id = "b", path = path()}}
end

function starts.AudioDesc()
    return pick{{id = pick{"a", "b"}, samples = list_of(4, number)}, {id = "b", path = path()}}
end

function starts.Tiling()
    return {columns = side(2), rows = side(2)}
end

function starts.GridDesc()
    return {cells = list_of(4, whole)}
end

function starts.TileLayerDesc()
    return {texture = "a", cells = list_of(4, whole)}
end

function starts.Keyframe()
    return {seconds = number() / 10}
end

function starts.AnimationDesc()
    return {finish = calls.hook}
end

function starts.InputEvent()
    return pick{{type = "press", button = pick{"space", "backspace"}}, {type = "release", button = "space"},
        {type = "text", character = 97}, {type = "axis", axis = "pad_left_x", value = vector()}, {}}
end

-- A finalizer may run in the middle of the call, and empties the table that is being read.
local function empty_later(given)
    setmetatable({}, {__gc = function()
        pcall(amc.status)
        for key in next, given do given[key] = nil end
    end})
end

local function record(definition)
    local given = starts[definition.name] and starts[definition.name]() or {}
    local chance = pick{0, 0.1, starts[definition.name] and 0.1 or 0.5}
    for _, field in ipairs(definition.fields) do
        if field.required and given[field.name] == nil or math.random() < chance then given[field.name] = make(field) end
    end
    if is_odd() then given[pick{"colour", "x", 1, true, "a\0", given}] = 1 end
    if is_odd() then empty_later(given) end
    return definition.shorthand and one_in(4) and given[definition.shorthand] or given
end

local function started()
    for _ = 1, math.random(3) do
        calls.make(1)
        if pcall(amc.wait, pick{0.02, calls.hook, function() return true end, values.instance_of("Tween")}) then
            calls.note("amc.wait")
        end
    end
end

local function hook_for(name)
    if name == "body" then return started end
    return values.IS_TICK_HOOK[name] and calls.tick_hook or calls.hook
end

function make(value)
    local definition = value.type
    if is_odd() and one_in(2) then return odd_value() end
    if value.is_list then return list_of(pick{0, 1, 2, 3, 3, 4}, function() return make{type = definition} end) end
    if value.map_item then
        local item = {type = types[value.map_item]}
        return {a = make(item), b = make(item), [is_odd() and 1 or "gem"] = make(item)}
    end
    if definition.name == "function" then return hook_for(value.name) end
    if definition.kind == "record" then return record(definition) end
    if definition.kind == "enum" then return is_odd() and whole() or pick(definition.choices)[1] end
    if kept[definition.name] then return values.instance_of(definition.name) end
    return primitives[definition.name]()
end

function values.arguments_for(func)
    oddness = pick{0, 0, 0, 0.05, 0.3}
    local arguments = {n = 0}
    local function add(value)
        arguments.n = arguments.n + 1
        arguments[arguments.n] = value
    end
    for _, parameter in ipairs(func.parameters) do
        if parameter.is_optional and one_in(3) then
            add(nil)
        elseif parameter.type.spread and not parameter.is_list and one_in(3) then
            for _ in ipairs(parameter.type.spread) do add(parameter.type.name == "Cell" and whole() or number()) end
        else
            add(make(parameter))
        end
    end
    if is_odd() then arguments.n = math.random(0, arguments.n) end
    if is_odd() then add(odd_value()) end
    return arguments
end

local LUA_TYPES = {boolean = "boolean", number = "number", integer = "number", u32 = "number", u64 = "number",
    size = "number", string = "string", Color = "string", thread = "thread"}

-- Raises an error unless a result is what the description says that it is.
function values.check(value, result, name)
    local definition = value.type
    if definition.name == "any" or result == nil and value.may_be_nil then return end
    if value.is_list then
        for _, item in ipairs(result) do values.check({type = definition}, item, name) end
    elseif definition.kind == "handle" then
        assert(getmetatable(result) == definition.name, name .. " is not a " .. definition.name)
    elseif definition.kind == "enum" then
        assert(type(result) == "string" or definition.is_numbered and math.type(result), name .. " is no choice")
    else
        assert(type(result) == (LUA_TYPES[definition.name] or "table"), name .. " is a " .. type(result))
        for _, field in ipairs(definition.is_result and definition.fields or {}) do
            values.check(field, result[field.name], name .. "." .. field.name)
        end
    end
end

return values
