-- lua coverage.lua FOLDER HEADER...
-- Holds the description of the API in FOLDER/api against amc's public headers, and prints each difference.
local model = dofile(arg[1] .. "/generator/model.lua")(arg[1] .. "/api")

local function code_of(path)
    local file <close> = assert(io.open(path, "rb"))
    return (("\n" .. file:read("a")):gsub("/%*.-%*/", " "):gsub("\\\n", " "):gsub("\n#[^\n]*", ""):gsub("AMC_%u+_DECLS", ""))
end

-- This has each function, and each member of a struct that a record describes, such as amc_joint_desc.user.
local declared, is_described = {}, {}
for _, definition in ipairs(model.type_list) do
    if definition.kind == "record" and definition.c_type then is_described[definition.c_type] = true end
end

local function add_members(struct, body)
    for declaration in body:gmatch("[^;]+") do
        local names = declaration:match("%(%*([%w_]+)%)") or declaration:gsub("%b[]", "")
        for name in (names .. ","):gmatch("([%w_]+)%s*,") do declared[struct .. "." .. name] = true end
    end
end

for index = 2, #arg do
    local code = code_of(arg[index])
    for struct, body in code:gmatch("struct%s+([%w_]+)%s*(%b{})") do
        if is_described[struct] then add_members(struct, body) end
    end
    for statement in code:gsub("%b{}", ";"):gmatch("[^;]+") do
        local name = not statement:find("^%s*typedef") and statement:match("([%w_]+)%s*%(")
        if name then declared[name] = true end
    end
end

local is_bound, differences = {}, {}

local function bind(name)
    if not name then return end
    is_bound[name] = true
    if not declared[name] then table.insert(differences, name .. " is bound, but no header has it") end
end

for _, func in ipairs(model.functions) do
    bind(func.c)
    bind(func.tick)
end

-- A field that C does not hold, such as a hook, still covers the member of its name.
for _, record in ipairs(model.type_list) do
    for _, field in ipairs(record.kind == "record" and record.c_type and record.fields or {}) do
        for _, member in pairs{field.member or field.name, field.count, field.if_zero and field.if_zero:match("[%w_]+")} do
            is_bound[record.c_type .. "." .. member] = true
        end
    end
end

local is_listed = {}

local function list(listed)
    local pattern, is_needed = "^" .. listed:gsub("%.", "%%."):gsub("%*", "[%%w_]*") .. "$", false
    for name in pairs(declared) do
        if name:find(pattern) and not is_bound[name] then is_listed[name], is_needed = true, true end
    end
    if is_needed then return end
    table.insert(differences, listed .. " is listed, but " .. (is_bound[listed] and "is bound" or "no header has it"))
end

for _, group in ipairs{model.stand_ins, model.omissions} do
    for _, entry in ipairs(group) do
        for _, name in ipairs(entry.names) do list(name) end
    end
end

local count = 0
for name in pairs(declared) do
    count = count + 1
    if not (is_bound[name] or is_listed[name]) then table.insert(differences, name .. " is neither bound nor listed") end
end
table.sort(differences)
for _, difference in ipairs(differences) do print(difference) end
print(("%d functions and members, %d differences"):format(count, #differences))
os.exit(#differences == 0)
