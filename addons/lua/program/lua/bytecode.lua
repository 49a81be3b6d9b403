-- Reads Lua 5.4's binary chunks, which are the only record of what a function uses and of the functions inside it.
local bytecode = {}

local HEADER_SIZE = 31
local INTEGER, FLOAT, SHORT_STRING, LONG_STRING = 3, 19, 4, 20
local GETUPVAL, SETUPVAL, GETTABUP, GETFIELD, SETTABUP, SELF, CLOSURE = 9, 10, 11, 14, 15, 20, 79

-- Returns the prototype of a Lua function. Its `body` is all of its bytes but for the name of its source, and so is the
-- same whether it was dumped by itself or inside another.
function bytecode.read(func)
    local bytes, position = string.dump(func), HEADER_SIZE + 2

    local function unpack(format)
        local value
        value, position = string.unpack(format, bytes, position)
        return value
    end

    local function size()
        local value = 0
        repeat
            local byte = unpack("B")
            value = value << 7 | byte & 0x7F
        until byte >= 0x80
        return value
    end

    local function text()
        local length = size() - 1
        if length < 0 then return nil end
        position = position + length
        return bytes:sub(position - length, position - 1)
    end

    local function list(read_item)
        local items = {}
        for index = 1, size() do items[index] = read_item() end
        return items
    end

    local function constant()
        local kind = unpack("B")
        if kind == INTEGER or kind == FLOAT then position = position + 8 end
        return (kind == SHORT_STRING or kind == LONG_STRING) and text()
    end

    local function prototype()
        text()
        local start = position
        local proto = {first_line = size(), last_line = size()}
        proto.prefix = start - 1
        position = position + 3
        proto.code = list(function() return unpack("I4") end)
        proto.constants = list(constant)
        proto.upvalues = list(function() return {is_local = unpack("B") == 1, index = unpack("Bx") + 1} end)
        proto.children = list(prototype)
        proto.line_steps = list(function() return unpack("b") end)
        proto.line_marks = list(function() return {at = size() + 1, line = size()} end)
        proto.locals = list(function() return {name = text(), first = size(), last = size()} end)
        for index = 1, size() do proto.upvalues[index].name = text() end
        proto.body = bytes:sub(start, position - 1)
        return proto
    end

    local proto = prototype()
    proto.header, proto.source = bytes:sub(1, HEADER_SIZE), bytes:sub(HEADER_SIZE + 2, proto.prefix)
    return proto
end

-- Returns a new function, with upvalues of its own, from a prototype that is inside `root`.
function bytecode.instantiate(root, proto)
    return assert(load(root.header .. string.char(#proto.upvalues) .. root.source .. proto.body, nil, "b"))
end

-- Lists the locals of a file's prototype that last to its end, and so have the registers from the first on. Each has a
-- `key`, which is its name unless an earlier one has that.
function bytecode.top_level_locals(root)
    local locals, counts = {}, {}
    for _, variable in ipairs(root.locals) do
        if variable.last == #root.code then
            counts[variable.name] = (counts[variable.name] or 0) + 1
            variable.key = counts[variable.name] == 1 and variable.name or variable.name .. " " .. counts[variable.name]
            table.insert(locals, variable)
        end
    end
    return locals
end

-- Returns the key of the top-level local that is an upvalue of the file's function of that number, if one is. A block's
-- local may have had the same register earlier.
function bytecode.variable_of(root, locals, number, upvalue)
    if not root.made_at then
        root.made_at = {}
        for at, instruction in ipairs(root.code) do
            if instruction & 0x7F == CLOSURE then root.made_at[(instruction >> 15) + 1] = at end
        end
    end
    local variable = locals[upvalue.index]
    return variable and variable.first <= root.made_at[number] and variable.key or nil
end

local function line_of(proto, at)
    local line, from = proto.first_line, 0
    for _, mark in ipairs(proto.line_marks) do
        if mark.at <= at then line, from = mark.line, mark.at end
    end
    for index = from + 1, at do line = line + proto.line_steps[index] end
    return line
end

local function operands(instruction)
    return instruction & 0x7F, instruction >> 7 & 0xFF, (instruction >> 16 & 0xFF) + 1, (instruction >> 24) + 1
end

local function field_of(use, key)
    use.fields = use.fields or {}
    use.fields[key] = use.fields[key] or {}
    return use.fields[key]
end

-- `outer` gives the use of each upvalue of `proto` that is also one of the function which is being asked about.
local function find_uses(proto, outer, found)
    for at, instruction in ipairs(proto.code) do
        local operation, a, b, c = operands(instruction)
        local use = (operation == GETUPVAL or operation == GETTABUP) and outer[b]
        if use then
            if operation == GETTABUP then use = field_of(use, proto.constants[c]) end
            for next_at = at + 1, #proto.code do
                local next_operation, target, holder, key = operands(proto.code[next_at])
                if next_operation ~= GETFIELD or target ~= a or holder ~= a + 1 then break end
                use = field_of(use, proto.constants[key])
            end
            use.is_whole = true
        elseif operation == SELF and instruction & 0x8000 ~= 0 then
            found.methods[proto.constants[c]] = true
        elseif not found.assigned and (operation == SETUPVAL and outer[b] or operation == SETTABUP and outer[a + 1]) then
            local name = operation == SETUPVAL and proto.upvalues[b].name
                or ("%s.%s"):format(proto.upvalues[a + 1].name, proto.constants[b]):gsub("^_ENV%.", "")
            found.assigned = {name = name, line = line_of(proto, at)}
        end
    end
    for _, child in ipairs(proto.children) do
        local inherited = {}
        for index, upvalue in ipairs(child.upvalues) do inherited[index] = not upvalue.is_local and outer[upvalue.index] end
        find_uses(child, inherited, found)
    end
end

-- Returns what a function does with its upvalues, of which the globals are one. Item i is the use of upvalue i: it
-- `is_whole`, or only its `fields` are read, each with a use of its own. `assigned` names any that the function sets,
-- and `methods` is the set of those that it calls on anything.
function bytecode.uses(func)
    local proto, found = bytecode.read(func), {methods = {}}
    for index in ipairs(proto.upvalues) do found[index] = {} end
    find_uses(proto, found, found)
    return found
end

return bytecode
