-- Copies tick hooks to the tick state, with all that they use. copies.lua is the other end.
--
-- Each function, and each table that is used as a whole, is a *node*. It is sent once, and kept for as long as a live
-- Control's hooks lead to it. Of a table that is only read by name, as in `config.speed`, a function gets a *view* with
-- just those fields, so the rest may change. Whatever was copied is watched, and a change to it is an error.
local native = ...
local bytecode, watch = native.import "bytecode", native.import "watch"
local sharing = {}

local HOOKS = {"attach", "detach", "refresh", "receive", "pre_solve", "post_solve", "separate"}
local FEWEST_NODES_TO_RELEASE, MOST_INHERITANCE = 64, 100

local library_name = {}
for name, value in pairs(native.library) do library_name[value] = library_name[value] or name end

local pending, released = {}, {}
-- A node's `witness` is one Control that leads to it, which shows at once that it is in use.
local nodes, node_of, count = {}, {}, 0
local nodes_to_release = FEWEST_NODES_TO_RELEASE
local uses_by_code = setmetatable({}, {__mode = "v"})

local function position_of(func, line)
    local info = debug.getinfo(func, "S")
    return ("%s:%d"):format(info.short_src, line or info.linedefined)
end

local function has_live_control(node)
    for control in native.unordered_next, node.controls do
        if control:is_alive() then return true end
        node.controls[control] = nil
    end
    return false
end

local function keep_only(reached)
    local kept = 0
    for index = 1, #nodes do
        local node = nodes[index]
        nodes[index] = nil
        if reached[node] then
            kept = kept + 1
            nodes[kept] = node
        else
            node_of[node.value], released[#released + 1] = nil, node.id
        end
    end
end

local function release_unused()
    local reached, queue = {}, {}
    for _, node in ipairs(nodes) do
        if node.witness:is_alive() or node.controls and has_live_control(node) then
            reached[node], queue[#queue + 1] = true, node
        end
    end
    for _, node in ipairs(queue) do
        for _, used in ipairs(node.uses) do
            if not reached[used] then reached[used], queue[#queue + 1] = true, used end
        end
    end
    keep_only(reached)
    nodes_to_release = 2 * #nodes + FEWEST_NODES_TO_RELEASE
end

local function has_changed_below(top)
    local reached, queue = {[top] = true}, {top}
    for _, node in ipairs(queue) do
        if watch.failed_check(node) then return true end
        for _, used in ipairs(node.uses) do
            if not (reached[used] or used.witness:is_alive()) then reached[used], queue[#queue + 1] = true, used end
        end
    end
    return false
end

-- Returns the node that a value already has, unless it has changed since its last Control went.
local function reusable_node(value, control)
    local node = node_of[value]
    if not node or node.witness:is_alive() then return node end
    if has_changed_below(node) then release_unused() end
    node.witness = control
    return node_of[value]
end

-- Returns how the other side finds a value, and notes any new node in `parcel`. `user` is the node that holds it.
local function refer_to(value, name, user, parcel)
    local kind = type(value)
    if library_name[value] then return {library = library_name[value]} end
    if kind ~= "table" and kind ~= "function" and kind ~= "thread" and kind ~= "userdata" or native.handle_type(value) then
        return value
    end
    if kind ~= "table" and (kind ~= "function" or debug.getinfo(value, "S").what == "C") then
        error(("%s: a tick hook uses `%s`, but a %s of this kind cannot be copied to the physics thread"):format(
            user.position, name, kind == "thread" and "coroutine" or io.type(value) and "file" or kind), 0)
    end
    local node = reusable_node(value, parcel.control)
    if not node then
        count = count + 1
        node = {id = count, value = value, name = name, uses = {}, checks = {}, witness = parcel.control}
        node.position = kind == "function" and position_of(value) or user.position
        node_of[value], nodes[#nodes + 1], parcel.new[#parcel.new + 1] = node, node, node
    end
    table.insert(user.uses, node)
    return {node = node.id}
end

-- Returns the table that has a field, or would have it, through any `__index` tables, or nil if a function decides.
local function holder_of(value, key)
    for _ = 1, MOST_INHERITANCE do
        local metatable = value ~= _G and rawget(value, key) == nil and debug.getmetatable(value)
        local parent = metatable and rawget(metatable, "__index")
        if not parent then return value end
        if type(parent) ~= "table" then return nil end
        value = parent
    end
end

local function can_view(value, use)
    if use.is_whole or type(value) ~= "table" then return false end
    for key in pairs(use.fields or {}) do
        if not holder_of(value, key) then return false end
    end
    return true
end

local function refer_to_part(value, use, name, user, parcel)
    if not can_view(value, use) then return refer_to(value, name, user, parcel) end
    local view = {}
    for key, field_use in pairs(use.fields or {}) do
        local holder, field_name = holder_of(value, key), watch.field_name(name, key)
        local field = rawget(holder, key)
        table.insert(user.checks, watch.variable(holder, key, field, field_name))
        if not rawequal(holder, value) then table.insert(user.checks, watch.variable(value, key, nil, field_name)) end
        view[key] = refer_to_part(field, field_use, field_name, user, parcel)
    end
    return {view = view}
end

local function pack_function(node, parcel)
    local code, upvalues = string.dump(node.value), {}
    local uses = uses_by_code[code] or bytecode.uses(node.value)
    -- The node keeps the entry alive, for other closures of the same code.
    uses_by_code[code], node.found = uses, uses
    if uses.assigned then
        error(("%s: this runs in a tick hook, so it cannot set `%s`, which belongs to the main thread. %s"):format(
            position_of(node.value, uses.assigned.line), uses.assigned.name, watch.TICK_REMEDY), 0)
    end
    for index, use in ipairs(uses) do
        local name, value = debug.getupvalue(node.value, index)
        table.insert(node.checks, watch.variable(node.value, index, value, name))
        upvalues[index] = refer_to_part(value, use, name, node, parcel)
    end
    -- A method that the script has added to strings is found through no variable.
    for name in pairs(uses.methods) do
        local method = rawget(native.library.string, name)
        if not library_name[method] then parcel.string_methods[name] = refer_to(method, "string." .. name, node, parcel) end
    end
    return {id = node.id, code = code, upvalues = upvalues}
end

local function pack_table(node, parcel)
    local packed = {id = node.id, name = node.name, position = node.position, keys = {}, values = {}}
    for key, value in next, node.value do
        local name = watch.field_name(node.name, key)
        table.insert(packed.keys, refer_to(key, name, node, parcel))
        table.insert(packed.values, refer_to(value, name, node, parcel))
    end
    packed.metatable = refer_to(debug.getmetatable(node.value), "the metatable of " .. node.name, node, parcel)
    node.checks[1] = watch.table(node.value, node.name)
    return packed
end

local function send(control)
    local hooks, root = native.hooks(control), {uses = {}, position = "Controlee:add_control"}
    local parcel = {
        new = {}, hooks = {}, string_methods = {}, released = released,
        control = control, has_message = hooks.message ~= nil,
    }
    for _, name in ipairs(HOOKS) do parcel.hooks[name] = refer_to(hooks[name], name, root, parcel) end
    -- Packing a node may add more to the list.
    for index, node in ipairs(parcel.new) do
        parcel.new[index] = (type(node.value) == "table" and pack_table or pack_function)(node, parcel)
    end
    native.share(control, parcel)
    released = {}
    for _, node in ipairs(root.uses) do
        node.controls = node.controls or setmetatable({}, {__mode = "k"})
        node.controls[control] = true
    end
end

-- Every Control that has tick hooks is here, until its handle is freed.
local controls = setmetatable({}, {__mode = "k"})

function sharing.add(control)
    controls[control], pending[#pending + 1] = true, control
end

-- Has every live Control's hooks copied anew, as a reload needs.
function sharing.start_again()
    keep_only{}
    pending = {}
    for control in pairs(controls) do pending[#pending + 1] = control end
end

function sharing.end_frame()
    if #pending > 0 then
        if #nodes > nodes_to_release then release_unused() end
        local list = pending
        pending = {}
        for _, control in ipairs(list) do
            if control:is_alive() then send(control) end
        end
    end
    local node, check = watch.find_change(nodes)
    if not node then return end
    release_unused()
    if not node_of[node.value] then return end
    local problem = ("reads `%s`, which the main thread has changed"):format(check.name)
    if check.fields then
        local field = watch.name_of(check)
        problem = ("uses the whole table `%s`, and the main thread has changed `%s`"):format(check.name, field)
    end
    error(("%s: a tick hook %s. Tick hooks run on the physics thread, and have only the copies made when their Control was "
        .. "added. Pass what changes with Control:set_input, and read it from tick.input"):format(node.position, problem), 0)
end

return sharing
