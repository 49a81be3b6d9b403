-- Reads the script's files, and remembers each, so that reload.lua can tell what an edit has changed.
local native = ...
-- `list` has every file that has been read, and `in_order` those that have run to their end, each after all that it needs.
local sources = {list = {}, in_order = {}}

-- A module that was not found may yet be saved at one of the `missing` paths.
local by_path, missing = {}, {}
sources.missing = missing

-- Returns a text's lines, without their indentation.
function sources.lines_of(text)
    local lines = {}
    for line in text:gsub("\r\n?", "\n"):gmatch("[^\n]*") do table.insert(lines, line:match("^%s*(.*)")) end
    return lines
end

function sources.as_utf8(text)
    if text:find("^\xFF\xFE") or text:find("^\xFE\xFF") then text = native.from_utf16(text .. "\0\0") or text end
    return (text:gsub("^\xEF\xBB\xBF", ""))
end

-- Returns a file's Lua. A first line such as #!/usr/bin/env amc-lua is left blank, so that the rest keep their numbers.
function sources.read(path)
    local file <close>, reason = io.open(path, "rb")
    if not file then return nil, "cannot open " .. reason end
    local text, failure = file:read("a")
    if not text then return nil, ("cannot read %s: %s"):format(path, failure) end
    return (sources.as_utf8(text):gsub("^#[^\r\n]*", ""))
end

-- Errors name a file from the script's folder, so that they are short and the same on every machine.
local function chunk_name(path)
    local folder = native.folder .. "/"
    return "@" .. (path:sub(1, #folder) == folder and path:sub(#folder + 1) or path)
end

-- Lua shows only the number of a byte that it does not expect, and pasted text often has one that looks harmless.
local function explain(reason)
    if not reason:find("near '<\\%d+>'$") then return reason end
    return reason .. "; only plain ASCII may stand outside strings and comments, so look on this line for a no-break "
        .. "space, a curly quote or an accent"
end

-- A file's top-level locals last only if a function uses them, but an edit may be the first to. So a file is given a last
-- result, its *keeper*, which is a function that uses them all. Returns the chunk, and whether it has that.
function sources.compile(source, text, globals)
    local chunk, reason = load(text, source.name, "t", globals)
    if not chunk then return nil, explain(reason) end
    -- A large file of data seldom has a local, and is then spared two more compilations.
    if not text:find("local", 1, true) then return chunk, false end
    local bytecode, names = native.import "bytecode", {}
    for index, variable in ipairs(bytecode.top_level_locals(bytecode.read(chunk))) do names[index] = variable.name end
    for _, joint in ipairs{"return", source.has_one_result and "," or nil} do
        local kept = load(("%s\n%s function() return %s end"):format(text, joint, table.concat(names, ", ")), source.name,
            "t", globals)
        if kept then return kept, true end
    end
    return chunk, false
end

-- Returns a list of a chunk's own results, which holds any `keeper` too.
function sources.run(chunk, has_keeper, ...)
    local results = table.pack(chunk(...))
    if has_keeper then results.keeper, results[results.n], results.n = results[results.n], nil, results.n - 1 end
    return results
end

-- The file is remembered even if it does not compile, so that its fix is noticed.
local function load_source(path, has_one_result)
    local source = by_path[path] or {path = path, name = chunk_name(path), has_one_result = has_one_result}
    local version = native.version(path, true)
    local text, reason = sources.read(path)
    if not text then return nil, reason end
    if not by_path[path] then
        by_path[path] = source
        table.insert(sources.list, source)
    end
    source.version = version
    local chunk, has_keeper = sources.compile(source, text, _G)
    if not chunk then return nil, has_keeper end
    return function(...)
        local results = sources.run(chunk, has_keeper, ...)
        if not source.results then table.insert(sources.in_order, source) end
        source.text, source.arguments, source.results = text, {...}, results
        return table.unpack(results, 1, results.n)
    end
end

function sources.load_file(path, mode, ...)
    path = native.amc.path(path)
    local text, reason = sources.read(path)
    if not text then return nil, reason end
    if select("#", ...) == 0 then return load(text, chunk_name(path), mode, _G) end
    return load(text, chunk_name(path), mode, ...)
end

function sources.do_file(path)
    local chunk, reason = load_source(native.amc.path(path))
    return (chunk or error(reason, 0))()
end

-- Returns a module's path, or else nil and where it is not. A relative entry of package.path is from the script's folder.
local function find_module(name)
    local tried = {}
    for pattern in _G.package.path:gmatch("[^;]+") do
        local path = native.amc.path((pattern:gsub("^%./", ""):gsub("%?", {["?"] = name:gsub("%.", "/")})))
        if native.version(path, true) then return path end
        table.insert(tried, path)
    end
    return nil, tried
end

function sources.is_missing(name)
    return not find_module(name)
end

function sources.search(name)
    local path, tried = find_module(name)
    if not path then
        for _, absent in ipairs(tried) do missing[absent] = true end
        return "no file '" .. table.concat(tried, "'\n\tno file '") .. "'"
    end
    local chunk, reason = load_source(path, true)
    return chunk or error(reason, 0), chunk_name(path):sub(2)
end

function sources.start(file, args, world)
    rawset(native.amc, "world", world)
    _G.arg = {[0] = file}
    for word in (args or ""):gmatch("%S+") do table.insert(_G.arg, word) end
    local chunk, reason = load_source(native.folder .. "/" .. file, true)
    if not chunk then error(reason, 0) end
    chunk(table.unpack(_G.arg))
end

-- The versions are in snapshots with the code, so an edit is noticed again after a rewind to before it.
function sources.has_edits()
    for _, source in ipairs(sources.list) do
        local version = native.version(source.path)
        if version and version ~= source.version then return true end
    end
    for path in native.unordered_next, missing do
        if native.version(path) then return true end
    end
    return false
end

-- Takes every file as it now is for seen.
function sources.note_versions()
    for _, source in ipairs(sources.list) do source.version = native.version(source.path, true) or source.version end
    for path in pairs(missing) do missing[path] = not native.version(path, true) or nil end
end

return sources
