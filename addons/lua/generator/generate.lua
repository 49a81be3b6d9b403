-- lua generate.lua FOLDER [MODULE.lua...]
-- Writes all that follows from the description of the API into a folder, with C that holds the given modules.
local here = arg[0]:match("^(.*)/") or "."
package.path = here .. "/?.lua"

local model = require "model"(here .. "/../api")
local bindings = require "bindings"

for name, text in pairs{
    ["api.h"] = bindings.header(model),
    ["api.c"] = bindings.source(model),
    ["modules.c"] = bindings.modules{table.unpack(arg, 2)},
    ["lua-reference.md"] = require "reference"(model),
    ["amc.lua"] = require "annotations"(model),
} do
    local file = assert(io.open(arg[1] .. "/" .. name, "wb"))
    assert(file:write(text))
    assert(file:close())
end
