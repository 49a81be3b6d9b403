-- The functions that make shapes. The dispatcher has checked their arguments, and checks `more` where a shape is used.
local native = ...
local shapes = {}

local function with(more, shape)
    for key, value in next, more or {} do
        if shape[key] ~= nil then native.raise(("amc.%s: `more` cannot replace `%s`"):format(shape.type, key)) end
        shape[key] = value
    end
    return shape
end

shapes["amc.circle"] = function(radius, more)
    return with(more, {type = "circle", radius = radius})
end

shapes["amc.box"] = function(size, more)
    return with(more, {type = "box", size = size})
end

shapes["amc.polygon"] = function(points, more)
    return with(more, {type = "polygon", points = points})
end

shapes["amc.segment"] = function(from, to, radius, more)
    return with(more, {type = "segment", from = from, to = to, radius = radius})
end

shapes["amc.chain"] = function(points, radius, more)
    return with(more, {type = "chain", points = points, radius = radius})
end

return shapes
