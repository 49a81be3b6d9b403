-- Tells which function of a file's old text became which of its new text.
local native = ...
local bytecode = native.import "bytecode"
local versions = {}

local function index_prototypes(version, proto, is_top_level)
    version.by_body[proto.body] = proto
    for _, child in ipairs(proto.children) do
        local inherited = {}
        for index, upvalue in ipairs(child.upvalues) do
            upvalue.is_top_level = upvalue.is_local and proto == version.root and version.locals[upvalue.name]
                or not upvalue.is_local and is_top_level[upvalue.index]
            inherited[index] = upvalue.is_top_level
        end
        index_prototypes(version, child, inherited)
    end
end

-- Returns a version of a file: its `root` prototype, and the rest `by_body`. An upvalue `is_top_level` if it is the
-- file's globals or one of its top-level locals, of which there is only ever one.
function versions.read(chunk, text)
    local version = {root = bytecode.read(chunk), locals = bytecode.top_level_locals(chunk), by_body = {}, lines = {}}
    for line in text:gsub("\r\n?", "\n"):gmatch("[^\n]*") do table.insert(version.lines, line:match("^%s*(.*)")) end
    index_prototypes(version, version.root, {true})
    return version
end

local function whole_text(version, proto)
    return table.concat(version.lines, "\n", math.min(proto.first_line, #version.lines + 1),
        math.min(proto.last_line, #version.lines))
end

local function first_line(version, proto)
    return version.lines[proto.first_line] or ""
end

local function name(version, proto)
    local line = first_line(version, proto)
    return line:match("function%s+([%w_.:]+)") or line:match("([%w_.]+)%s*=%s*function") or proto
end

-- A function whose name changed, or that has none, is known by its place if none was added or removed beside it.
local function match_by_place(old_list, new_list, successor)
    if #old_list ~= #new_list then return end
    for index, proto in ipairs(old_list) do successor[proto] = new_list[index] end
end

local function match_children(old, new, old_parent, new_parent, successor)
    local old_list, new_list = old_parent.children, new_parent.children
    for _, key_of in ipairs{whole_text, first_line, name} do
        local waiting, taken, old_rest, new_rest = {}, {}, {}, {}
        for _, proto in ipairs(new_list) do
            local key = key_of(new, proto)
            waiting[key] = waiting[key] or {next = 1}
            table.insert(waiting[key], proto)
        end
        for _, proto in ipairs(old_list) do
            local queue = waiting[key_of(old, proto)]
            local match = queue and queue[queue.next]
            if match then
                successor[proto], taken[match], queue.next = match, true, queue.next + 1
            else
                table.insert(old_rest, proto)
            end
        end
        for _, proto in ipairs(new_list) do
            if not taken[proto] then table.insert(new_rest, proto) end
        end
        old_list, new_list = old_rest, new_rest
    end
    match_by_place(old_list, new_list, successor)
    for _, proto in ipairs(old_parent.children) do
        if successor[proto] then match_children(old, new, proto, successor[proto], successor) end
    end
end

-- Returns the new prototype for each old one that has one.
function versions.match(old, new)
    local successor = {}
    match_children(old, new, old.root, new.root, successor)
    return successor
end

return versions
