-- Tells which function of a file's old text became which of its new text.
local native = ...
local bytecode, sources = native.import "bytecode", native.import "sources"
local versions = {}

-- Two functions are versions of one if the share of words that they have in common, with these added, is enough.
local SAME_NAME, SAME_PARENT, ENOUGH = 0.5, 0.25, 0.7
-- Among equals, the one that has moved by the fewest places is taken.
local EACH_PLACE = 1e-6

local function add_children(version, proto, variables)
    for number, child in ipairs(proto.children) do
        local inherited = {}
        for index, upvalue in ipairs(child.upvalues) do
            if not upvalue.is_local then
                upvalue.variable = variables[upvalue.index]
            elseif proto == version.root then
                upvalue.variable = bytecode.variable_of(proto, version.locals, number, upvalue)
            end
            inherited[index] = upvalue.variable
        end
        local line = version.lines[child.first_line] or ""
        child.name = line:match("function%s+([%w_.:]+)") or line:match("([%w_.]+)%s*=%s*function")
        child.text = table.concat(version.lines, "\n", child.first_line, math.min(child.last_line, #version.lines))
        child.parent, version.by_body[child.body] = proto, child
        table.insert(version.list, child)
        child.number = #version.list
        add_children(version, child, inherited)
    end
end

-- Returns a version of a file: its `lines`, top-level `locals` and `root` prototype, and the other prototypes in a
-- `list` and `by_body`. An upvalue has a `variable` if it is the globals or a top-level local, of which there is only
-- ever one.
function versions.read(chunk, text)
    local version = {root = bytecode.read(chunk), list = {}, by_body = {}, lines = sources.lines_of(text)}
    version.root.name, version.locals = "", bytecode.top_level_locals(version.root)
    add_children(version, version.root, {"_ENV"})
    return version
end

local function words_of(proto)
    if not proto.words then
        proto.words, proto.word_count = {}, 0
        for word in proto.text:gmatch("[%w_]+") do
            proto.words[word], proto.word_count = (proto.words[word] or 0) + 1, proto.word_count + 1
        end
    end
    return proto.words
end

local function resemblance(old, new)
    local common, new_words = 0, words_of(new)
    for word, count in native.unordered_next, words_of(old) do common = common + math.min(count, new_words[word] or 0) end
    return 2 * common / math.max(old.word_count + new.word_count, 1) + (old.name and old.name == new.name and SAME_NAME or 0)
        + (old.parent.name == new.parent.name and SAME_PARENT or 0) - math.abs(old.number - new.number) * EACH_PLACE
end

local function group_by_text(list)
    local groups = {}
    for _, proto in ipairs(list) do
        groups[proto.text] = groups[proto.text] or {}
        table.insert(groups[proto.text], proto)
    end
    return groups
end

-- Returns the new prototype for each old one that has one.
function versions.match(old, new)
    local successor, is_taken = {[old.root] = new.root}, {}

    local function join(old_proto, new_proto)
        if successor[old_proto] or not new_proto or is_taken[new_proto] then return end
        successor[old_proto], is_taken[new_proto] = new_proto, true
    end

    local function unmatched(list)
        local rest = {}
        for _, proto in ipairs(list) do
            if not (successor[proto] or is_taken[proto]) then table.insert(rest, proto) end
        end
        return rest
    end

    -- If one of several copies has been edited, the text alone does not say which.
    local new_groups = group_by_text(new.list)
    for text, group in pairs(group_by_text(old.list)) do
        for index, proto in ipairs(#group == #(new_groups[text] or {}) and group or {}) do
            join(proto, new_groups[text][index])
        end
    end

    local candidates, new_rest = {}, unmatched(new.list)
    for _, old_proto in ipairs(unmatched(old.list)) do
        for _, new_proto in ipairs(new_rest) do
            local score = resemblance(old_proto, new_proto)
            if score >= ENOUGH then table.insert(candidates, {old_proto, new_proto, score = score}) end
        end
    end
    table.sort(candidates, function(a, b) return a.score > b.score end)
    for _, candidate in ipairs(candidates) do join(candidate[1], candidate[2]) end

    -- One that was rewritten is known by its place, if none was added or removed beside it.
    for _, proto in ipairs(unmatched(old.list)) do
        local siblings = unmatched(successor[proto.parent] and successor[proto.parent].children or {})
        if #siblings == #unmatched(proto.parent.children) then join(proto, siblings[1]) end
    end
    return successor
end

return versions
