#include "plain.h"

#include "handle.h"
#include "library.h"
#include "read.h"

#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 100 };

/* Each value begins with one of these. A table's keys and values follow in turn, and then NIL. */
enum { NIL, NO, YES, INTEGER, NUMBER, STRING, HANDLE, TABLE, VECTOR };

/* Each side has an encoder, which holds nothing from one call to the next. */
typedef struct encoder {
    char *bytes;
    size_t size, capacity;
    script_call *call;
    const char *name;
} encoder;

static encoder encoders[2];

static void put(encoder *out, const void *bytes, size_t size) {
    if (size > AMC_MAX_DATA_SIZE - out->size)
        script_refuse(out->call, &(script_place){.name = out->name},
                      "is too large to copy; the most is %d bytes", AMC_MAX_DATA_SIZE);
    if (size > out->capacity - out->size) {
        size_t capacity = 2 * (out->size + size);
        char *grown = realloc(out->bytes, capacity);
        if (!grown) script_raise(out->call->lua, "not enough memory");
        out->bytes = grown;
        out->capacity = capacity;
    }
    memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static void put_tagged(encoder *out, char tag, const void *bytes, size_t size) {
    put(out, &tag, 1);
    if (size) put(out, bytes, size);
}

static void encode(encoder *out, int index, const script_place *place, int depth);

static char table_tag(encoder *out, int index, const script_place *place) {
    lua_State *lua = out->call->lua;
    if (!lua_getmetatable(lua, index)) return TABLE;
    script_push_slot(lua, SCRIPT_SLOT_VEC2);
    if (!lua_rawequal(lua, -1, -2))
        script_refuse(out->call, place, "has a metatable, and so is not a plain value to copy");
    lua_pop(lua, 2);
    return VECTOR;
}

static void encode_table(encoder *out, int index, const script_place *place, int depth) {
    lua_State *lua = out->call->lua;
    if (depth == DEEPEST)
        script_refuse(out->call, &(script_place){.name = out->name},
                      "holds itself, or has tables more than %d deep", DEEPEST);
    luaL_checkstack(lua, 8, NULL);
    put_tagged(out, table_tag(out, index, place), NULL, 0);
    lua_Integer count = script_push_sorted_keys(lua, index);
    int keys = lua_gettop(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        script_place inner = {place, "(a key)"};
        int type = lua_rawgeti(lua, keys, i);
        encode(out, keys + 1, &inner, depth + 1);
        if (type == LUA_TSTRING) inner.name = lua_tostring(lua, -1);
        if (lua_isinteger(lua, -1)) inner = (script_place){place, NULL, lua_tointeger(lua, -1)};
        lua_pushvalue(lua, -1);
        lua_rawget(lua, index);
        encode(out, keys + 2, &inner, depth + 1);
        lua_pop(lua, 2);
    }
    lua_pop(lua, 1);
    put_tagged(out, NIL, NULL, 0);
}

static void encode(encoder *out, int index, const script_place *place, int depth) {
    lua_State *lua = out->call->lua;
    int type = lua_type(lua, index);
    const script_handle *handle = script_to_handle(lua, index);
    if (handle) {
        put_tagged(out, HANDLE, &handle->type->number, sizeof(int));
        put(out, &handle->id, sizeof handle->id);
    } else if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        put_tagged(out, (char)(type == LUA_TNIL ? NIL : NO + lua_toboolean(lua, index)), NULL, 0);
    } else if (lua_isinteger(lua, index)) {
        put_tagged(out, INTEGER, &(lua_Integer){lua_tointeger(lua, index)}, sizeof(lua_Integer));
    } else if (type == LUA_TNUMBER) {
        put_tagged(out, NUMBER, &(lua_Number){lua_tonumber(lua, index)}, sizeof(lua_Number));
    } else if (type == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(lua, index, &size);
        put_tagged(out, STRING, &size, sizeof size);
        put(out, text, size);
    } else if (type == LUA_TTABLE) {
        encode_table(out, index, place, depth);
    } else {
        script_refuse(out->call, place,
                      "is a %s, but only plain values are copied: nil, booleans, numbers, strings, "
                      "handles and tables of them",
                      lua_typename(lua, type));
    }
}

void script_push_encoded(script_call *call, char tag, int index, const char *name) {
    encoder *out = &encoders[call->state->side];
    *out = (encoder){out->bytes, 0, out->capacity, call, name};
    put(out, &tag, 1);
    encode(out, lua_absindex(call->lua, index), &(script_place){.name = name}, 0);
    lua_pushlstring(call->lua, out->bytes, out->size);
}

static const char *take(const char *bytes, void *value, size_t size) {
    memcpy(value, bytes, size);
    return bytes + size;
}

/* Returns where the next value begins. The bytes are this file's own, and so are not checked. */
static const char *decode(lua_State *lua, const char *bytes) {
    luaL_checkstack(lua, 4, NULL);
    char tag = *bytes++;
    switch (tag) {
    case NIL:
        lua_pushnil(lua);
        return bytes;
    case NO:
    case YES:
        lua_pushboolean(lua, tag == YES);
        return bytes;
    case INTEGER: {
        lua_Integer whole;
        bytes = take(bytes, &whole, sizeof whole);
        lua_pushinteger(lua, whole);
        return bytes;
    }
    case NUMBER: {
        lua_Number number;
        bytes = take(bytes, &number, sizeof number);
        lua_pushnumber(lua, number);
        return bytes;
    }
    case STRING: {
        size_t size;
        bytes = take(bytes, &size, sizeof size);
        lua_pushlstring(lua, bytes, size);
        return bytes + size;
    }
    case HANDLE: {
        int number;
        uint64_t id;
        bytes = take(take(bytes, &number, sizeof number), &id, sizeof id);
        script_push_handle(lua, script_handle_types[number], id);
        return bytes;
    }
    default:
        lua_newtable(lua);
        while (*bytes != NIL) {
            bytes = decode(lua, decode(lua, bytes));
            lua_rawset(lua, -3);
        }
        if (tag == VECTOR) {
            script_push_slot(lua, SCRIPT_SLOT_VEC2);
            lua_setmetatable(lua, -2);
        }
        return bytes + 1;
    }
}

void script_push_decoded(lua_State *lua, const char *encoded) {
    decode(lua, encoded + 1);
}

void script_free_encoders(void) {
    for (int side = SCRIPT_MAIN; side <= SCRIPT_TICK; side++) {
        free(encoders[side].bytes);
        encoders[side] = (encoder){0};
    }
}
