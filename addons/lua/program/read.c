#include "read.h"

#include "handle.h"
#include "library.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Pushes a place as a script would write it, such as "shapes[2].radius". The fields of a descriptor
 * need no "desc." in front. */
static const char *push_place(lua_State *lua, const script_place *place) {
    luaL_checkstack(lua, 4, NULL);
    const script_place *outer = place->outer;
    if (!outer || (!outer->outer && place->name && strcmp(outer->name, "desc") == 0))
        return lua_pushstring(lua, place->name);
    push_place(lua, outer);
    if (place->name)
        lua_pushfstring(lua, ".%s", place->name);
    else
        lua_pushfstring(lua, "[%I]", place->index);
    lua_concat(lua, 2);
    return lua_tostring(lua, -1);
}

void script_refuse(script_call *call, const script_place *place, const char *format, ...) {
    char reason[512];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    script_raise(call->lua, "%s: %.200s %s", call->path, push_place(call->lua, place), reason);
}

const char *script_describe(lua_State *lua, int index) {
    luaL_checkstack(lua, 4, NULL);
    const script_handle *handle = script_to_handle(lua, index);
    if (handle) return lua_pushfstring(lua, "a %s", handle->type->name);
    switch (lua_type(lua, index)) {
    case LUA_TNIL:
    case LUA_TBOOLEAN:
        return script_push_text(lua, index);
    case LUA_TNUMBER:
        return lua_pushfstring(lua, "the number %s", script_push_text(lua, index));
    case LUA_TSTRING:
        if (lua_rawlen(lua, index) > 40) return "a string";
        return lua_pushfstring(lua, "the string \"%s\"", lua_tostring(lua, index));
    case LUA_TTHREAD:
        return "a coroutine";
    default:
        return lua_pushfstring(lua, "a %s", luaL_typename(lua, index));
    }
}

void script_refuse_type(script_call *call, int index, const script_place *place,
                        const char *wanted) {
    bool is_self = !place->outer && strcmp(place->name, "self") == 0;
    script_refuse(call, place, "must be a %s, and not %s%s", wanted,
                  script_describe(call->lua, index), is_self ? "; call it with a colon" : "");
}

/* Calls a function of lua/mistakes.lua with the call's path, the place, the value at `index`, and
 * the `count` values on top of the stack. */
_Noreturn static void complain(script_call *call, const char *mistake, int index,
                               const script_place *place, int count) {
    lua_State *lua = call->lua;
    script_push_from_module(lua, "mistakes", mistake);
    lua_pushstring(lua, call->path);
    push_place(lua, place);
    lua_pushvalue(lua, index);
    lua_rotate(lua, -4 - count, 4);
    lua_call(lua, 3 + count, 0);
    abort();
}

void script_refuse_word(script_call *call, int index, const script_place *place) {
    complain(call, "unknown_word", index, place, 1);
}

static int compare_choice(const void *name, const void *choice) {
    return strcmp(name, ((const script_choice *)choice)->name);
}

void script_read_enum(script_call *call, const script_type *type, int index,
                      const script_place *place, void *value) {
    lua_State *lua = call->lua;
    if (type->is_numbered && lua_type(lua, index) == LUA_TNUMBER) {
        script_type_integer.read(call, &script_type_integer, index, place, value);
        if (*(const int *)value == 0) script_refuse_type(call, index, place, type->name);
        return;
    }
    const char *name;
    script_type_string.read(call, &script_type_string, index, place, &name);
    const script_choice *choice =
        bsearch(name, type->choices, type->count, sizeof *choice, compare_choice);
    if (choice) {
        memcpy(value, &choice->value, sizeof(int));
        return;
    }
    lua_newtable(lua);
    for (size_t i = 0; i < type->count; i++) {
        lua_pushstring(lua, type->choices[i].name);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    script_refuse_word(call, index, place);
}

void script_push_enum(lua_State *lua, const script_type *type, const void *value) {
    int number;
    memcpy(&number, value, sizeof number);
    for (size_t i = 0; i < type->count; i++) {
        if (type->choices[i].value != number) continue;
        lua_pushstring(lua, type->choices[i].name);
        return;
    }
    lua_pushinteger(lua, number);
}

/* Pops the value that was just read from `index`, unless C may point into it or above it. */
static void drop_if_unneeded(lua_State *lua, int index) {
    if (lua_gettop(lua) == index && lua_type(lua, index) != LUA_TSTRING)
        lua_pop(lua, 1);
    else
        luaL_checkstack(lua, LUA_MINSTACK, "too many strings or lists in one call");
}

static void *read_list(script_call *call, const script_type *type, int index,
                       const script_place *place) {
    lua_State *lua = call->lua;
    if (!lua_istable(lua, index)) script_refuse_type(call, index, place, "list");
    size_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) count++;
    char *items = count ? script_allocate(call, count, type->size) : NULL;
    for (size_t i = 0; i < count; i++) {
        lua_Integer number = (lua_Integer)i + 1;
        if (lua_rawgeti(lua, index, number) == LUA_TNIL)
            script_refuse(call, place, "must be a list without gaps or names, but has no item %lld",
                          number);
        int item = lua_gettop(lua);
        type->read(call, type, item, &(script_place){place, NULL, number}, items + i * type->size);
        drop_if_unneeded(lua, item);
    }
    return items;
}

/* C takes zero for a default, whether it is a number, a part of a vector or a list's length. */
static void refuse_zero(script_call *call, const script_field *field, int index,
                        const script_place *place, const void *value) {
    const char *problem = NULL;
    if (field->flags & SCRIPT_LIST) {
        if (!lua_rawlen(call->lua, index)) problem = "be empty";
    } else if (field->type == &script_type_Vec2) {
        const amc_vec2 *vector = value;
        if (vector->x == 0 || vector->y == 0) problem = "have a part that is 0";
    } else if (lua_tonumber(call->lua, index) == 0) {
        problem = "be 0";
    }
    if (problem) script_refuse(call, place, "cannot %s; leave it out for the default", problem);
}

void script_read_field(script_call *call, const script_field *field, int index,
                       const script_place *place, void *record) {
    lua_State *lua = call->lua;
    const script_type *type = field->type;
    amc_vec2 discarded = {0};
    void *value =
        field->offset == SCRIPT_NO_MEMBER ? (void *)&discarded : (char *)record + field->offset;
    size_t count;
    if (field->flags & (SCRIPT_LIST | SCRIPT_POINTER)) {
        void *items = field->flags & SCRIPT_LIST ? read_list(call, type, index, place)
                                                 : script_allocate(call, 1, type->size);
        if (field->flags & SCRIPT_POINTER) type->read(call, type, index, place, items);
        memcpy(value, &items, sizeof items);
        count = script_count_of(items);
    } else {
        type->read(call, type, index, place, value);
        count = type == &script_type_bytes ? (size_t)lua_rawlen(lua, index) : 0;
    }
    if (field->count_offset != SCRIPT_NO_MEMBER)
        memcpy((char *)record + field->count_offset, &count, sizeof count);

    if (field->flags & SCRIPT_NONZERO) refuse_zero(call, field, index, place, value);
    if (field->if_zero && lua_tonumber(lua, index) == 0) field->if_zero(record);
}

static void push_given(script_call *call) {
    lua_newtable(call->lua);
    call->given = lua_gettop(call->lua);
}

void script_read_omitted(script_call *call, const script_field *field, int nil, void *record) {
    if (field->type->keeps_given) push_given(call);
    if (field->type == &script_type_any) memcpy((char *)record + field->offset, &nil, sizeof nil);
}

_Noreturn static void refuse_keys(script_call *call, const script_type *type, int index,
                                  const script_place *place) {
    lua_State *lua = call->lua;
    lua_pushstring(lua, type->name);
    lua_newtable(lua);
    for (size_t i = 0; i < type->count; i++) {
        lua_pushboolean(lua, true);
        lua_setfield(lua, -2, type->fields[i].name);
    }
    lua_newtable(lua);
    for (const char *const *hint = type->hints; *hint; hint += 2) {
        lua_pushstring(lua, hint[1]);
        lua_setfield(lua, -2, hint[0]);
    }
    complain(call, "unknown_key", index, place, 3);
}

/* Returns a bit for each field that the table has, and refuses any other key. */
static uint64_t find_fields(script_call *call, const script_type *type, int index,
                            const script_place *place) {
    lua_State *lua = call->lua;
    uint64_t found = 0;
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        size_t length = 0, i = 0;
        const char *key = lua_type(lua, -2) == LUA_TSTRING ? lua_tolstring(lua, -2, &length) : "";
        while (i < type->count && strcmp(type->fields[i].name, key) != 0) i++;
        if (i == type->count || strlen(key) != length) refuse_keys(call, type, index, place);
        found |= (uint64_t)1 << i;
    }
    return found;
}

void script_read_record(script_call *call, const script_type *type, int index,
                        const script_place *place, void *value) {
    lua_State *lua = call->lua;
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    if (type->shorthand && !lua_istable(lua, index) && !lua_isnil(lua, index)) {
        lua_createtable(lua, 0, 1);
        lua_pushvalue(lua, index);
        lua_setfield(lua, -2, type->shorthand);
        index = lua_gettop(lua);
    }
    if (!lua_istable(lua, index)) script_refuse_type(call, index, place, "table");
    uint64_t found = find_fields(call, type, index, place);
    if (type->keeps_given) push_given(call);
    int given = call->given;

    for (size_t i = 0; i < type->count; i++) {
        const script_field *field = &type->fields[i];
        script_place inner = {place, field->name};
        if (!(found >> i & 1)) {
            if (field->flags & SCRIPT_REQUIRED) script_refuse(call, &inner, "is missing");
            continue;
        }
        lua_pushstring(lua, field->name);
        lua_rawget(lua, index);
        int item = lua_gettop(lua);
        script_read_field(call, field, item, &inner, value);
        if (type->keeps_given) {
            lua_pushvalue(lua, item);
            lua_setfield(lua, given, field->name);
        }
        drop_if_unneeded(lua, item);
    }
}

/* A record is absent if the handle that it begins with is null. */
static bool is_absent(const script_type *type, const void *value) {
    if (type == &script_type_string) {
        const char *text = *(const char *const *)value;
        return !text || !*text;
    }
    if (type == &script_type_Color) return *(const amc_color *)value == 0;
    if (type == &script_type_Tiling) return ((const amc_tiling *)value)->columns == 0;
    if (type->choices) return *(const int *)value == 0;
    return type->fields && *(const uint64_t *)((const char *)value + type->fields->offset) == 0;
}

void script_push_field(lua_State *lua, const script_field *field, const void *record) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    const script_type *type = field->type;
    const void *value = (const char *)record + field->offset;
    if (field->flags & SCRIPT_LIST) {
        const char *items = *(const char *const *)value;
        size_t count = *(const size_t *)((const char *)record + field->count_offset);
        lua_createtable(lua, count < INT_MAX ? (int)count : 0, 0);
        for (size_t i = 0; i < count; i++) {
            type->push(lua, type, items + i * type->size);
            lua_rawseti(lua, -2, (lua_Integer)i + 1);
        }
    } else if (field->flags & SCRIPT_MAY_BE_NIL && is_absent(type, value)) {
        lua_pushnil(lua);
    } else {
        type->push(lua, type, value);
    }
}

void script_push_record(lua_State *lua, const script_type *type, const void *value) {
    lua_createtable(lua, 0, (int)type->count);
    for (size_t i = 0; i < type->count; i++) {
        if (type->fields[i].offset == SCRIPT_NO_MEMBER) continue;
        script_push_field(lua, &type->fields[i], value);
        lua_setfield(lua, -2, type->fields[i].name);
    }
}
