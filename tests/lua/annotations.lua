-- amc-lua annotations.lua --args FILE
-- Checks the annotations for editors: they run as Lua, declare every type that they name, and have what `amc` has.
local check = require "check"
local text = assert(io.open(arg[1])):read("a")

local globals = {}
assert(load(text, "=annotations", "t", globals))()
check.equal(next(globals, next(globals)), nil)

local function functions_of(holder)
    local found = {}
    for name, value in next, holder do
        found[name] = type(value) == "table" and functions_of(value) or type(value) == "function" or nil
    end
    return found
end
check.same(functions_of(globals.amc), functions_of(amc))

local is_declared = {}
for name in ("any boolean fun function integer number string table thread"):gmatch("%S+") do is_declared[name] = true end
for tag, name in text:gmatch("\n%-%-%-@(%a+) ([%w_.]+)") do
    if tag == "class" or tag == "alias" then
        assert(not is_declared[name], name .. " is declared twice")
        is_declared[name] = true
    end
end

local HAS_NAME = {alias = true, field = true, param = true, operator = true}
for tag, rest in text:gmatch("\n%-%-%-@(%a+) ([^\n#]+)") do
    local types = (HAS_NAME[tag] and rest:gsub("^[%w_.]+", "") or rest):gsub('%b""', ""):gsub("[%w_]+%??:", "")
    for name in types:gmatch("[%w_.]+") do assert(is_declared[name], name .. " is not declared, in: " .. rest) end
end

local count = 0
for block, parameters in text:gmatch("\n\n(%-%-%-[^\n]+\n[^=]-)function [%w_.:]+%(([^)]*)%) end") do
    local names = {}
    for name in block:gmatch("@param ([%w_]+)") do names[#names + 1] = name end
    check.equal(table.concat(names, ", "), (parameters:gsub(", %.%.%.$", "")))
    count = count + 1
end
assert(count > 200)
print("annotations agree")
