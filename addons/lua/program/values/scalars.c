/* The primitive types that are one Lua value: numbers, strings, and values that C does not hold. */
#include "launch.h"
#include "library.h"
#include "read.h"

#include <limits.h>
#include <string.h>

/* C is given a Lua value as its index on the stack. */
static void read_lua_value(script_call *call, const script_type *type, int index,
                           const script_place *place, void *value) {
    if (type != &script_type_any && strcmp(luaL_typename(call->lua, index), type->name) != 0)
        script_refuse_type(call, index, place, type->name);
    memcpy(value, &index, sizeof index);
}

static void push_lua_value(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    lua_pushvalue(lua, *(const int *)value);
}

const script_type script_type_any = {"any", sizeof(int), read_lua_value, push_lua_value};
const script_type script_type_table = {"table", sizeof(int), read_lua_value, push_lua_value};
const script_type script_type_function = {"function", sizeof(int), read_lua_value, push_lua_value};

static void read_boolean(script_call *call, const script_type *type, int index,
                         const script_place *place, void *value) {
    if (!lua_isboolean(call->lua, index)) script_refuse_type(call, index, place, type->name);
    *(bool *)value = lua_toboolean(call->lua, index);
}

static void push_boolean(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    lua_pushboolean(lua, *(const bool *)value);
}

const script_type script_type_boolean = {"boolean", sizeof(bool), read_boolean, push_boolean};

static void read_number(script_call *call, const script_type *type, int index,
                        const script_place *place, void *value) {
    if (lua_type(call->lua, index) != LUA_TNUMBER) script_refuse_type(call, index, place, "number");
    double number = lua_tonumber(call->lua, index);
    if (type == &script_type_float)
        *(float *)value = (float)number;
    else
        *(double *)value = number;
}

static void push_number(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    lua_pushnumber(lua, *(const double *)value);
}

const script_type script_type_number = {"number", sizeof(double), read_number, push_number};
const script_type script_type_float = {"float", sizeof(float), read_number};

static lua_Integer check_whole(script_call *call, int index, const script_place *place,
                               lua_Integer low, lua_Integer high) {
    int is_whole = false;
    lua_Integer whole = 0;
    if (lua_type(call->lua, index) == LUA_TNUMBER)
        whole = lua_tointegerx(call->lua, index, &is_whole);
    if (!is_whole) script_refuse_type(call, index, place, "whole number");
    if (whole < low || whole > high)
        script_refuse(call, place, "is %lld, but must be from %lld to %lld", whole, low, high);
    return whole;
}

static void read_whole(script_call *call, const script_type *type, int index,
                       const script_place *place, void *value) {
    if (type == &script_type_integer)
        *(int *)value = (int)check_whole(call, index, place, INT_MIN, INT_MAX);
    else if (type == &script_type_u32)
        *(uint32_t *)value = (uint32_t)check_whole(call, index, place, 0, UINT32_MAX);
    else if (type == &script_type_size)
        *(size_t *)value = (size_t)check_whole(call, index, place, 0, INT_MAX);
    else if (lua_tonumber(call->lua, index) == HUGE_VAL)
        *(int *)value = AMC_FOREVER;
    else
        *(int *)value = (int)check_whole(call, index, place, 0, INT_MAX);
}

static void push_whole(lua_State *lua, const script_type *type, const void *value) {
    if (type == &script_type_integer)
        lua_pushinteger(lua, *(const int *)value);
    else if (type == &script_type_u32)
        lua_pushinteger(lua, *(const uint32_t *)value);
    else if (type == &script_type_size)
        lua_pushinteger(lua, (lua_Integer)(*(const size_t *)value));
    else
        lua_pushinteger(lua, (lua_Integer)(*(const uint64_t *)value));
}

const script_type script_type_integer = {"integer", sizeof(int), read_whole, push_whole};
const script_type script_type_u32 = {"u32", sizeof(uint32_t), read_whole, push_whole};
const script_type script_type_size = {"size", sizeof(size_t), read_whole, push_whole};
const script_type script_type_repeats = {"repeats", sizeof(int), read_whole};
const script_type script_type_u64 = {"u64", sizeof(uint64_t), NULL, push_whole};

const char *script_resolve_path(lua_State *lua, const char *path) {
    return *path == '/' ? path : lua_pushfstring(lua, "%s/%s", launch.folder, path);
}

static void read_string(script_call *call, const script_type *type, int index,
                        const script_place *place, void *value) {
    lua_State *lua = call->lua;
    if (lua_type(lua, index) != LUA_TSTRING) script_refuse_type(call, index, place, "string");
    size_t length;
    const char *text = lua_tolstring(lua, index, &length);
    if (type != &script_type_bytes && strlen(text) != length)
        script_refuse(call, place, "cannot have a zero byte");
    if (type == &script_type_Path) text = script_resolve_path(lua, text);
    memcpy(value, &text, sizeof text);
}

static void read_text(script_call *call, const script_type *type, int index,
                      const script_place *place, void *value) {
    (void)type, (void)place;
    *(const char **)value = script_push_text(call->lua, index);
}

static void push_string(lua_State *lua, const script_type *type, const void *value) {
    (void)type;
    lua_pushstring(lua, *(const char *const *)value);
}

const script_type script_type_string = {"string", sizeof(char *), read_string, push_string};
const script_type script_type_Path = {"Path", sizeof(char *), read_string, push_string};
const script_type script_type_bytes = {"bytes", sizeof(char *), read_string};
const script_type script_type_text = {"text", sizeof(char *), read_text};
