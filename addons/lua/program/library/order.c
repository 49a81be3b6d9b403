/* Lua walks a table in an order that follows from addresses and from a seed. These replacements for
 * `pairs` and `next` go by the keys' values and the objects' numbers instead. */
#include "handle.h"
#include "library.h"

#include <stdlib.h>
#include <string.h>

/* Keys are walked in this order, and then by value. Only the last rank does not repeat. */
typedef enum rank { POSITIVE, INTEGER, FRACTION, STRING, BOOLEAN, NUMBERED, ADDRESSED } rank;

typedef struct key {
    rank rank;
    /* A string has `whole` bytes, and is kept alive by its table. */
    const char *text;
    lua_Integer whole;
    double fraction;
    /* This is its index in the list of keys, before that is sorted. */
    lua_Integer index;
} key;

const uint64_t *script_number_of(lua_State *lua, int index) {
    const script_handle *handle = script_to_handle(lua, index);
    return handle ? &handle->serial : script_serial_of(lua, index);
}

static key key_at(lua_State *lua, int index) {
    switch (lua_type(lua, index)) {
    case LUA_TNUMBER: {
        if (!lua_isinteger(lua, index))
            return (key){FRACTION, .fraction = lua_tonumber(lua, index)};
        lua_Integer whole = lua_tointeger(lua, index);
        return (key){whole > 0 ? POSITIVE : INTEGER, .whole = whole};
    }
    case LUA_TSTRING:
        return (key){STRING, lua_tostring(lua, index), (lua_Integer)lua_rawlen(lua, index)};
    case LUA_TBOOLEAN:
        return (key){BOOLEAN, .whole = lua_toboolean(lua, index)};
    default: {
        const uint64_t *serial = script_number_of(lua, index);
        if (serial) return (key){NUMBERED, .whole = (lua_Integer)*serial};
        return (key){ADDRESSED, .whole = (lua_Integer)(uintptr_t)lua_topointer(lua, index)};
    }
    }
}

static int compare_keys(const void *first, const void *second) {
    const key *a = first, *b = second;
    if (a->rank != b->rank) return a->rank < b->rank ? -1 : 1;
    if (a->rank == FRACTION) return (a->fraction > b->fraction) - (a->fraction < b->fraction);
    if (a->rank == STRING) {
        int order = memcmp(a->text, b->text, (size_t)(a->whole < b->whole ? a->whole : b->whole));
        if (order) return order;
    }
    return (a->whole > b->whole) - (a->whole < b->whole);
}

/* Moves each key of the list on top to its sorted place, one cycle of the permutation at a time. */
static void permute(lua_State *lua, key *sorted, lua_Integer count) {
    for (lua_Integer start = 1; start <= count; start++) {
        if (sorted[start - 1].index == start) continue;
        lua_rawgeti(lua, -1, start);
        lua_Integer to = start;
        for (lua_Integer from; (from = sorted[to - 1].index) != start; to = from) {
            lua_rawgeti(lua, -2, from);
            lua_rawseti(lua, -3, to);
            sorted[to - 1].index = to;
        }
        lua_rawseti(lua, -2, to);
        sorted[to - 1].index = to;
    }
}

lua_Integer script_push_sorted_keys(lua_State *lua, int table) {
    luaL_checkstack(lua, 6, NULL);
    table = lua_absindex(lua, table);
    int size = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) size++;

    key few[16];
    key *keys = size <= 16 ? few : lua_newuserdatauv(lua, (size_t)size * sizeof *keys, 0);
    lua_createtable(lua, size, 0);
    /* A finalizer may have changed the table while that was allocated. */
    lua_Integer count = 0;
    bool is_sorted = true;
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_pop(lua, 1);
        if (count == size) continue;
        keys[count] = key_at(lua, -1);
        keys[count].index = count + 1;
        is_sorted = is_sorted && (!count || compare_keys(&keys[count - 1], &keys[count]) < 0);
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, -3, ++count);
    }
    if (!is_sorted) {
        qsort(keys, (size_t)count, sizeof *keys, compare_keys);
        permute(lua, keys, count);
    }
    if (keys != few) lua_remove(lua, -2);
    return count;
}

/* Pushes the first key of a list after `*position` that the table still has, and its value. */
static int push_next_pair(lua_State *lua, int table, int keys, lua_Integer *position) {
    while (lua_rawgeti(lua, keys, ++*position) != LUA_TNIL) {
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, table) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    return 1;
}

/* This makes no list, since `next(t)` is mostly asked to see whether a table is empty. */
static int push_first_pair(lua_State *lua) {
    lua_pushinteger(lua, 1);
    if (lua_rawgeti(lua, 1, 1) != LUA_TNIL) return 2;
    lua_pushnil(lua);
    int first = lua_gettop(lua);
    key least = {0};
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        key found = key_at(lua, -2);
        if (!lua_isnil(lua, first) && compare_keys(&found, &least) >= 0) continue;
        least = found;
        lua_copy(lua, -2, first);
    }
    if (lua_isnil(lua, first)) return 1;
    lua_pushvalue(lua, first);
    lua_rawget(lua, 1);
    return 2;
}

/* Returns how many of the list's keys come no later than the key at `index`. */
static lua_Integer position_of(lua_State *lua, int keys, int index) {
    key sought = key_at(lua, index);
    lua_Integer low = 0, high = (lua_Integer)lua_rawlen(lua, keys);
    while (low < high) {
        lua_Integer middle = (low + high + 1) / 2;
        lua_rawgeti(lua, keys, middle);
        key found = key_at(lua, -1);
        lua_pop(lua, 1);
        if (compare_keys(&found, &sought) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* A walk keeps its list of keys until the frame or tick ends. A new walk, which must see new keys,
 * is known by its second step: that is from the key which next(t) last gave, kept at index 0. */
static int ordered_next(lua_State *lua) {
    enum { TABLE = 1, KEY, WALKS, KEYS };
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    lua_settop(lua, KEY);
    script_state *state = script_state_of(lua);
    script_push_slot(lua, state->is_aside ? SCRIPT_SLOT_ASIDE_WALKS : SCRIPT_SLOT_WALKS);
    lua_pushvalue(lua, TABLE);
    bool has_keys = lua_rawget(lua, WALKS) != LUA_TNIL;
    if (lua_isnil(lua, KEY)) {
        int results = push_first_pair(lua);
        if (has_keys) {
            lua_pushvalue(lua, -results);
            lua_rawseti(lua, KEYS, 0);
        }
        return results;
    }
    if (!has_keys || (lua_rawgeti(lua, KEYS, 0) != LUA_TNIL && lua_rawequal(lua, KEY, -1))) {
        script_push_sorted_keys(lua, TABLE);
        lua_replace(lua, KEYS);
        lua_pushvalue(lua, TABLE);
        lua_pushvalue(lua, KEYS);
        lua_rawset(lua, WALKS);
        state->has_walks = true;
    }
    lua_Integer position = position_of(lua, KEYS, KEY);
    return push_next_pair(lua, TABLE, KEYS, &position);
}

void script_forget_walks(lua_State *lua, void *unused) {
    (void)unused;
    for (int slot = SCRIPT_SLOT_WALKS; slot <= SCRIPT_SLOT_ASIDE_WALKS; slot++) {
        script_push_weak_table(lua, "k");
        script_set_slot(lua, slot);
    }
    script_state_of(lua)->has_walks = false;
}

/* The upvalues are the table, its keys and the position. Asked for any other step, it is `next`. */
static int iterate(lua_State *lua) {
    lua_Integer position = lua_tointeger(lua, lua_upvalueindex(3));
    lua_settop(lua, 2);
    lua_rawgeti(lua, lua_upvalueindex(2), position);
    if (position < 0 || !lua_rawequal(lua, 1, lua_upvalueindex(1)) || !lua_rawequal(lua, 2, 3))
        return ordered_next(lua);
    int results = push_next_pair(lua, lua_upvalueindex(1), lua_upvalueindex(2), &position);
    lua_pushinteger(lua, results == 2 ? position : -1);
    lua_replace(lua, lua_upvalueindex(3));
    return results;
}

/* This needs no list of keys, since the loop gives back the last index. Its upvalues are the table
 * and its length. */
static int iterate_list(lua_State *lua) {
    if (!lua_rawequal(lua, 1, lua_upvalueindex(1))) return ordered_next(lua);
    lua_Integer index = lua_tointeger(lua, 2), count = lua_tointeger(lua, lua_upvalueindex(2));
    while (index < count) {
        lua_pushinteger(lua, ++index);
        if (lua_rawgeti(lua, 1, index) != LUA_TNIL) return 2;
        lua_pop(lua, 2);
    }
    lua_pushnil(lua);
    return 1;
}

/* Returns n if the keys of the table at index 1 are just 1 to n, and else -1. */
static lua_Integer length_as_list(lua_State *lua) {
    lua_Integer count = 0, greatest = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1), count++) {
        lua_Integer index = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
        if (index < 1) return -1;
        if (index > greatest) greatest = index;
    }
    return count == greatest ? count : -1;
}

static int ordered_pairs(lua_State *lua) {
    if (lua_gettop(lua) && luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL)
        return script_call_replaced(lua);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_Integer length = length_as_list(lua);
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    if (length >= 0) {
        lua_pushinteger(lua, length);
        lua_pushcclosure(lua, iterate_list, 2);
    } else {
        script_push_sorted_keys(lua, 1);
        lua_pushinteger(lua, 0);
        lua_pushcclosure(lua, iterate, 3);
    }
    lua_insert(lua, 1);
    lua_pushnil(lua);
    return 3;
}

void script_open_order(lua_State *lua) {
    script_forget_walks(lua, NULL);
    script_push_slot(lua, SCRIPT_SLOT_NATIVE);
    lua_getglobal(lua, "next");
    lua_setfield(lua, -2, "unordered_next");
    lua_pop(lua, 1);
    script_replace(lua, "_G", "pairs", ordered_pairs);
    script_replace(lua, "_G", "next", ordered_next);
}
