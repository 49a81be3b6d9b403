-- A Control without a `name` is known by a line of the script.
local check = require "check"

local function name_of_line(line) return "control_names_test.lua:" .. line end
local function this_line() return debug.getinfo(2, "l").currentline end
local function rest() end
local function doze() end

check.case("a Control with one hook is named after that", function()
    local thing = amc.world:add()
    local control = thing:add_control{update = rest, data = doze}
    check.equal(thing:find_control(name_of_line(debug.getinfo(rest, "S").linedefined)), control)
end)

check.case("a Control with several hooks is named after the line that adds it", function()
    local thing = amc.world:add()
    local control, line = thing:add_control{update = rest, draw = doze}, this_line()
    check.equal(thing:find_control(name_of_line(line)), control)
end)

check.case("so is one whose hook has no line", function()
    local thing = amc.world:add()
    local control, line = thing:add_control{update = type}, this_line()
    check.equal(thing:find_control(name_of_line(line)), control)
end)

check.run()
