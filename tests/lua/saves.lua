-- These are the cases of saves_test.sh, which gives the folder of the saves as an argument.
local check = require "check"
local case, equal, same = check.case, check.equal, check.same

local function round_trip(value)
    equal(amc.save.write("slot", value), true)
    local read, problem = amc.save.read("slot")
    equal(problem, nil)
    same(read, value)
    return read
end

local function read_edited(text)
    local file <close> = assert(io.open(arg[1] .. "/slot", "wb"))
    assert(file:write(text)):flush()
    return amc.save.read("slot")
end

case("every_plain_value_comes_back", function()
    local bytes = {}
    for code = 0, 255 do bytes[#bytes + 1] = string.char(code, 49) end
    for _, value in ipairs{false, true, 0, 1.0, 0.1, -1e-7, 1e300, 5e-324, 2 ^ 63, math.maxinteger, math.mininteger, 0 / 0,
        math.huge, -math.huge, "", table.concat(bytes), "\\", amc.vec2(1, 2), {},
        {1, nil, 3, [0] = 0, [1.5] = 1, [true] = 2, ["end"] = 3, ["a b"] = {{}}, vec2 = 4, [math.huge] = 5}} do
        round_trip(value)
    end
    equal(1 / round_trip(-0.0), -math.huge)
    round_trip(nil)
end)

case("random_floats_keep_every_bit", function()
    local numbers = {}
    for index = 1, 500 do numbers[index] = string.unpack("d", string.pack("i8", math.random(0))) end
    round_trip(numbers)
end)

case("long_lists_may_nest_as_deeply_as_any_table", function()
    local nested = {}
    for _ = 1, 89 do
        local outer = {}
        for index = 1, 40 do outer[index] = index end
        outer[41] = nested
        nested = outer
    end
    round_trip(nested)
    check.refuses("more than 90 deep", amc.save.write, "slot", {nested})
end)

case("the_text_is_plain_lua", function()
    amc.save.write("slot", {"a", best = 12, at = amc.vec2(1, 0.5)})
    equal(assert(io.open(arg[1] .. "/slot")):read("a"),
        'return {\n    "a",\n    at = vec2{x = 1.0, y = 0.5},\n    best = 12\n}\n')
end)

case("a_value_that_is_not_plain_leaves_the_save_as_it_was", function()
    local looped = {}
    looped.self = looped
    amc.save.write("slot", 1)
    check.refuses("value.hero[2] is a function", amc.save.write, "slot", {hero = {1, print}})
    check.refuses("value.hero is a Controlee", amc.save.write, "slot", {hero = amc.world:add()})
    check.refuses("value has a metatable", amc.save.write, "slot", setmetatable({}, {}))
    check.refuses("holds itself", amc.save.write, "slot", looped)
    check.refuses("amc.save.write: name", amc.save.write, "../slot", 2)
    check.refuses("amc.save.read: name", amc.save.read, "")
    equal(amc.save.read("slot"), 1)
end)

case("a_missing_save_is_nil_with_no_reason", function()
    amc.save.remove("slot")
    amc.save.remove("slot")
    same({amc.save.read("slot")}, {})
end)

case("an_edited_save_may_have_comments_and_any_literal", function()
    local text = "\xEF\xBB\xBF-- mine\r\nreturn { --[[ a\nnote ]] best = 0x10; 'it\\'s', [==[\n]]]==], [ 'k' ]=-.5e+1 };"
    same(read_edited(text), {best = 16, "it's", "]]", k = -5.0})
end)

case("a_damaged_save_gives_its_line_and_is_never_run", function()
    for text, problem in pairs{
        [""] = "line 1 needs `return`", ["while true do end"] = "needs `return`", ["return"] = "needs a value",
        ["return {\n1,\n2 3}"] = "line 3 needs `,` or `}`", ["return {best = twelve}"] = "has `twelve`",
        ["return function() end"] = "has `function`", ["return ('x'):rep(9)"] = "needs a value",
        ["return 1 + 1"] = "needs to end", ["return {[nil] = 1}"] = "key that is nil", ["return 'a"] = "without an end",
        ["return '\\q'"] = "malformed string", ["\27Lua"] = "needs `return`", ["return " .. ("{"):rep(999)] = "90 deep",
    } do
        local value, reason = read_edited(text)
        equal(value, nil)
        check.contains(reason, 'amc.save.read: the save "slot" is damaged: ')
        check.contains(reason, problem)
    end
end)

case("a_save_that_is_cut_short_anywhere_is_damaged", function()
    local text = 'return {1.5e+30, "a\\"b", at = vec2{x = 1, y = (0/0)}, [false] = {}}'
    for length = 0, #text - 1 do check.contains(select(2, read_edited(text:sub(1, length))), "is damaged") end
    equal(read_edited(text)[2], 'a"b')
end)

case("what_the_disk_refuses_is_a_result_and_not_an_error", function()
    amc.save.remove("slot")
    assert(os.execute(("mkdir -p '%s/slot/in_the_way'"):format(arg[1])))
    for _, results in ipairs{{amc.save.write("slot", 1)}, {amc.save.read("slot")}} do
        equal(results[1], nil)
        check.contains(results[2], "slot")
    end
end)

check.run()
