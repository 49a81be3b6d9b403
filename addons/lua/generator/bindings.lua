-- Writes the C that the program's dispatcher reads: a table for each type and each function, and a thunk that makes the
-- typed call. program/types.h declares those tables. The compiler checks every member and call against amc's headers.
local bindings = {}

local function writer()
    local lines = {"/* This file is generated from addons/lua/api/. */"}
    return lines, function(format, ...) lines[#lines + 1] = format:format(...) end
end

local function flags_of(conditions)
    local flags = {}
    for name, holds in pairs(conditions) do
        if holds then flags[#flags + 1] = "SCRIPT_" .. name end
    end
    table.sort(flags)
    return #flags > 0 and table.concat(flags, " | ") or "0"
end

local function is_by_pointer(value)
    return value.type.kind == "record" and not value.type.by_value and not value.is_list
end

-- Returns the member of the C struct that holds a field, if there is one.
local function member_of(record, field)
    return record.c_type and not field.type.is_lua and field.member ~= false and (field.member or field.name)
end

local function field_row(value, struct, member, count_member, if_zero)
    local function offset(name) return name and ("offsetof(%s, %s)"):format(struct, name) or "SCRIPT_NO_MEMBER" end
    local flags = flags_of{
        REQUIRED = value.required or value.is_optional == false, NONZERO = value.nonzero, POINTER = value.is_pointer,
        LIST = value.is_list, MAY_BE_NIL = value.may_be_nil,
    }
    return ('    {"%s", &script_type_%s, %s, %s, %s, %s},'):format(value.name, value.type.name, offset(member),
        offset(count_member), flags, if_zero or "NULL")
end

local function write_enum(write, enum)
    local sorted = table.move(enum.choices, 1, #enum.choices, 1, {})
    table.sort(sorted, function(a, b) return a[1] < b[1] end)
    write('_Static_assert(sizeof(%s) == sizeof(int), "%s");', enum.c_type, enum.name)
    write("static const script_choice choices_%s[] = {", enum.name)
    for _, choice in ipairs(sorted) do write('    {"%s", (int)(%s)},', choice[1], choice[2]) end
    write("};")
    write('const script_type script_type_%s = {"%s", sizeof(int), script_read_enum, script_push_enum,', enum.name,
        enum.name)
    write("    .choices = choices_%s, .count = %d, .is_numbered = %s};", enum.name, #sorted, enum.is_numbered == true)
end

local function write_handle(write, handle, number, model)
    local is_alive = "NULL"
    for _, func in ipairs(model.functions) do
        if func.path == handle.name .. ":is_alive" then
            is_alive = "is_alive_" .. handle.name
            write("static bool %s(uint64_t id) { return %s((%s){id}); }", is_alive, func.c, handle.c_type)
        end
    end
    write('const script_type script_type_%s = {"%s", sizeof(%s), script_read_handle, script_push_handle_value,',
        handle.name, handle.name, handle.c_type)
    write("    .number = %d, .is_alive = %s, .has_data = %s};", number, is_alive, handle.has_data == true)
end

local function check_member(write, record, field, member)
    local c_type = field.type.c_type
    if field.is_list or field.is_pointer then c_type = "const " .. c_type .. " *" end
    write('_Static_assert(_Generic(((%s *)0)->%s, %s: 1, default: 0), "the type of %s.%s");', record.c_type, member,
        c_type, record.name, field.name)
end

local function write_record(write, record)
    local rows, keeps_given = {}, record.keeps_given
    for _, field in ipairs(record.fields) do
        local member = member_of(record, field)
        local if_zero = field.if_zero and ("if_zero_%s_%s"):format(record.name, field.name)
        if member then check_member(write, record, field, member) else keeps_given = true end
        if if_zero then
            write("static void %s(void *record) { ((%s *)record)->%s; }", if_zero, record.c_type, field.if_zero)
        end
        rows[#rows + 1] = field_row(field, record.c_type, member, field.count, if_zero)
    end
    write("static const script_field fields_%s[] = {\n%s\n};", record.name, table.concat(rows, "\n"))

    local hints = {}
    for key, hint in pairs(record.hints or {}) do hints[#hints + 1] = ("%q, %q, "):format(key, hint) end
    table.sort(hints)
    write("static const char *const hints_%s[] = {%sNULL};", record.name, table.concat(hints))
    write('const script_type script_type_%s = {"%s", %s, script_read_record, script_push_record,', record.name,
        record.name, record.c_type and "sizeof(" .. record.c_type .. ")" or "0")
    write("    .fields = fields_%s, .count = %d, .hints = hints_%s, .shorthand = %s, .keeps_given = %s};", record.name,
        #rows, record.name, record.shorthand and ("%q"):format(record.shorthand) or "NULL", keeps_given == true)
end

-- Returns the result that C returns, as opposed to those that glue or Lua leaves on the stack.
local function c_result_of(func)
    return not func.lua and not func.pushes and func.results[1] or nil
end

-- A record that C does not hold reaches glue only as the table of what was given.
local function is_in_c(parameter)
    return parameter.type.c_type ~= nil
end

local function write_thunk(write, name, struct, func, callee, first_argument)
    local arguments, result = {first_argument}, c_result_of(func)
    write("static void %s(script_call *call, void *arguments) {", name)
    write("    %s *a = arguments;\n    (void)call, (void)a;", struct)
    for index, parameter in ipairs(func.parameters) do
        local default = func.defaults and func.defaults[parameter.name]
        if default then write("    if (script_was_omitted(call, %d)) a->%s = %s;", index - 1, parameter.name, default) end
        if is_in_c(parameter) then
            table.insert(arguments, (is_by_pointer(parameter) and "&a->" or "a->") .. parameter.name)
        end
        if parameter.is_list then table.insert(arguments, "a->" .. parameter.name .. "_count") end
    end
    local list = table.concat(arguments, ", ")
    if func.name == "remove" and func.class and func.parameters[1].type.kind == "handle" then
        write("    if (!is_alive_%s(a->self.id)) return;", func.class)
    end
    if result and result.is_list then
        write("    for (size_t room = 8;; room = a->result_count) {")
        write("        a->result = script_allocate(call, room, sizeof *a->result);")
        write("        a->result_count = %s(%s, a->result, room);", callee, list)
        write("        if (a->result_count <= room) return;\n    }")
    else
        write("    %s%s(%s);", result and "a->result = " or "", callee, list)
    end
    write("}")
end

-- Returns the names of the main thread's thunk and the tick's.
local function write_thunks(write, stem, struct, func)
    local main, tick = "NULL", "NULL"
    if func.lua then
        main = "script_call_lua"
    elseif func.on_main then
        main = "call_" .. stem
        write_thunk(write, main, struct, func, func.glue or func.c, func.glue and "call" or nil)
    end
    if func.tick then
        tick = "tick_" .. stem
        write_thunk(write, tick, struct, func, func.glue or func.tick,
            func.glue and "call" or func.class ~= "Tick" and "call->state->tick" or nil)
    end
    return main, func.both and main or tick
end

local function write_function(write, func)
    local stem = func.path:gsub("[.:]", "_")
    local struct, result = "arguments_" .. stem, c_result_of(func)
    local values, members, rows = table.move(func.parameters, 1, #func.parameters, 1, {}), {}, {}
    values[#values + 1] = result
    for index, value in ipairs(values) do
        local count = value.is_list and value.name .. "_count" or nil
        if count then
            table.insert(members, ("%s *%s; size_t %s;"):format(value.type.c_type, value.name, count))
        elseif is_in_c(value) then
            table.insert(members, ("%s %s;"):format(value.type.c_type, value.name))
        end
        rows[index] = field_row(value, struct, is_in_c(value) and value.name, count)
    end
    write("\ntypedef struct { %s } %s;", #members > 0 and table.concat(members, " ") or "char unused;", struct)
    write('_Static_assert(sizeof(%s) <= SCRIPT_MOST_ARGUMENT_BYTES, "%s");', struct, func.path)
    if #rows > 0 then write("static const script_field fields_%s[] = {\n%s\n};", stem, table.concat(rows, "\n")) end

    local main, tick = write_thunks(write, stem, struct, func)
    local flags = {
        HAS_RESULT = result, PUSHES = func.pushes, VARIADIC = func.is_variadic, CHANGES = func.changes,
        IS_OUTPUT = func.is_output, ADDS = func.adds,
    }
    for _, need in ipairs(func.needs) do flags["NEEDS_" .. need:upper()] = true end
    return ('    {"%s", "%s", %s, %d, sizeof(%s), {%s, %s}, %s},'):format(func.path, func.lua or func.c or func.tick or "",
        #rows > 0 and "fields_" .. stem or "NULL", #func.parameters, struct, main, tick, flags_of(flags))
end

local function handles_of(model)
    local handles = {}
    for _, definition in ipairs(model.type_list) do
        if definition.kind == "handle" then handles[#handles + 1] = definition end
    end
    return handles
end

function bindings.source(model)
    local lines, write = writer()
    write('#include "call.h"\n#include "handle.h"\n#include "read.h"\n')
    local handle_types = {}
    for number, handle in ipairs(handles_of(model)) do
        write_handle(write, handle, number - 1, model)
        handle_types[number] = "&script_type_" .. handle.name
    end
    write("const script_type *const script_handle_types[] = {%s};", table.concat(handle_types, ", "))
    for _, definition in ipairs(model.type_list) do
        if definition.kind == "enum" then write_enum(write, definition) end
        if definition.kind == "record" then write_record(write, definition) end
    end

    local rows, hooks = {}, {}
    for index, func in ipairs(model.functions) do rows[index] = write_function(write, func) end
    write("\nconst script_function script_functions[] = {\n%s\n    {0},\n};", table.concat(rows, "\n"))
    for index, hook in ipairs(model.hooks) do hooks[index] = ("%q, "):format(hook.name) end
    write("const char *const script_hook_names[] = {%sNULL};\n", table.concat(hooks))
    return table.concat(lines, "\n")
end

local function glue_prototype(func)
    local parameters, result = {"script_call *call"}, c_result_of(func)
    for _, parameter in ipairs(func.parameters) do
        local form = parameter.is_list and "const %s *%s, size_t count" or is_by_pointer(parameter) and "%s *%s" or "%s %s"
        local name = parameter.is_self and "self" or parameter.name
        if is_in_c(parameter) then table.insert(parameters, form:format(parameter.type.c_type, name)) end
    end
    return ("%s %s(%s);"):format(result and result.type.c_type or "void", func.glue, table.concat(parameters, ", "))
end

function bindings.header(model)
    local lines, write = writer()
    write('#ifndef SCRIPT_API_H\n#define SCRIPT_API_H\n\n#include "types.h"\n')
    write("enum { SCRIPT_HANDLE_TYPES = %d };\n", #handles_of(model))
    for _, definition in ipairs(model.type_list) do write("extern const script_type script_type_%s;", definition.name) end
    write("extern const script_type *const script_handle_types[SCRIPT_HANDLE_TYPES];")
    write("extern const script_function script_functions[];\nextern const char *const script_hook_names[];\n")
    for _, func in ipairs(model.functions) do
        if func.glue then write("%s", glue_prototype(func)) end
    end
    write("\n#endif\n")
    return table.concat(lines, "\n")
end

-- Returns C that holds the given Lua files, as the list that program/state.c loads.
function bindings.modules(paths)
    local lines, write = writer()
    local rows = {}
    write('#include "state.h"\n')
    for index, path in ipairs(paths) do
        local file <close> = assert(io.open(path, "rb"))
        local bytes = file:read("a"):gsub(".", function(byte) return byte:byte() .. (byte == "\n" and ",\n" or ",") end)
        write("static const unsigned char text_%d[] = {\n%s};", index, bytes)
        rows[index] = ('{"%s", text_%d, sizeof text_%d},'):format(path:match("([^/]*)%.lua$"), index, index)
    end
    write("const script_module script_modules[] = {\n%s\n{0}};\n", table.concat(rows, "\n"))
    return table.concat(lines, "\n")
end

return bindings
