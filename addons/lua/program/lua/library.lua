-- The changes to Lua's library that are easier in Lua. library.h lists those in C.
local native = ...
local library = {}

local function less_than(a, b)
    return a < b
end

-- Lua's own error would name a line of this file.
local function checked_less_than(a, b)
    local succeeded, result = pcall(less_than, a, b)
    if succeeded then return result end
    local reason = type(result) == "string" and result:match("^%[amc%].-: (.*)")
    return reason and native.raise(reason) or error(result, 0)
end

local function default_order(items, count)
    local kind = type(items[1])
    for index = 2, count do
        if type(items[index]) ~= kind then return checked_less_than end
    end
    return (kind == "number" or kind == "string") and less_than or checked_less_than
end

local function merge_sort(items, spare, low, high, comes_first)
    if high - low < 8 then
        for last = low + 1, high do
            local item, place = items[last], last
            while place > low and comes_first(item, items[place - 1]) do
                items[place], place = items[place - 1], place - 1
            end
            items[place] = item
        end
        return
    end
    local middle = (low + high) // 2
    merge_sort(items, spare, low, middle, comes_first)
    merge_sort(items, spare, middle + 1, high, comes_first)
    table.move(items, low, middle, low, spare)
    local left, right, place = low, middle + 1, low
    while left <= middle do
        if right <= high and comes_first(items[right], spare[left]) then
            items[place], right = items[right], right + 1
        else
            items[place], left = spare[left], left + 1
        end
        place = place + 1
    end
end

-- Lua's own sort may choose pivots by the clock. This one keeps equal items in their order.
local function sort(list, comes_first)
    if type(list) ~= "table" then native.raise("bad argument #1 to 'sort' (table expected, got " .. type(list) .. ")") end
    local count = #list
    local items = table.move(list, 1, count, 1, {})
    merge_sort(items, {}, 1, count, comes_first or default_order(items, count))
    table.move(items, 1, count, 1, list)
end

-- This goes through coroutine.resume, which the program keeps track of.
local function wrap(body)
    local routine = coroutine.create(body)
    local function pass_on(succeeded, ...)
        if succeeded then return ... end
        if coroutine.status(routine) == "dead" then
            native.keep_traceback(routine, ...)
            coroutine.close(routine)
        end
        error((...), 0)
    end
    return function(...) return pass_on(coroutine.resume(routine, ...)) end
end

local function open_or_raise(path, mode)
    local file, reason = io.open(path, mode)
    return file or native.raise(reason)
end

-- Every file must come from io.open, which makes it safe for a snapshot to hold.
local function replace_file_functions()
    local lines = io.lines
    function _G.io.lines(path, ...)
        if path == nil then return lines(nil, ...) end
        local file = open_or_raise(path, "r")
        local read_line = file:lines(...)
        local function close_at_end(first, ...)
            if first == nil then file:close() end
            return first, ...
        end
        return function() return close_at_end(read_line()) end, nil, nil, file
    end
    for name, mode in pairs{input = "r", output = "w"} do
        local choose = io[name]
        _G.io[name] = function(file)
            return choose((type(file) == "string" or type(file) == "number") and open_or_raise(file, mode) or file)
        end
    end
    function _G.io.popen()
        native.raise("amc-lua has no io.popen, since a snapshot cannot hold a process")
    end
end

local function replace_loaders()
    local package = _G.package
    package.path = "?.lua;?/init.lua;" .. package.path:gsub(";?%./[^;]*", "")
    package.cpath, package.loadlib = "", nil
    package.searchers = {package.searchers[1], function(name) return native.import "sources".search(name) end}
    function _G.loadfile(path, mode, ...) return native.import "sources".load_file(path, mode, ...) end
    function _G.dofile(path) return native.import "sources".do_file(path) end
end

function library.install()
    local time, date = os.time, os.date
    function _G.os.time(fields) return fields == nil and native.time() or time(fields) end
    function _G.os.date(format, moment) return date(format, moment or native.time()) end
    _G.table.sort, _G.coroutine.wrap = sort, wrap
    replace_file_functions()
    replace_loaders()
end

return library
