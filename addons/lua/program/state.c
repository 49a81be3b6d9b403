#include "state.h"

#include "call.h"
#include "failure.h"
#include "handle.h"
#include "library.h"
#include "run.h"

#include <lualib.h>

#include <string.h>

/* A script that runs away gets Lua's memory error here, before it can exhaust the machine. */
#define MOST_BYTES ((size_t)2 << 30)

/* This bit marks the numbers of objects that were made aside. */
#define ASIDE_BIT ((uint64_t)1 << 63)

script_game script;

uint64_t script_next_serial(script_state *state) {
    return state->is_aside ? ASIDE_BIT | ++state->aside_serial : ++state->serial;
}

/* Each block has its number in front of it. For a new block, Lua passes its type as `old_size`. */
static void *allocate(void *user, void *block, size_t old_size, size_t size) {
    script_state *state = user;
    if (!block && !size) return NULL;
    uint64_t *start = block ? (uint64_t *)block - 1 : NULL;
    size_t others =
        atomic_load_explicit(&state->bytes, memory_order_relaxed) - (block ? old_size : 0);
    if (!size) {
        script_pool_free(&state->pool, start, sizeof *start + old_size);
        atomic_store_explicit(&state->bytes, others, memory_order_relaxed);
        return NULL;
    }
    if (size > MOST_BYTES - others) return NULL;
    start = script_pool_resize(&state->pool, start, sizeof *start + old_size, sizeof *start + size);
    if (!start) return NULL;
    if (!block && (old_size == LUA_TTABLE || old_size == LUA_TFUNCTION || old_size == LUA_TTHREAD))
        *start = script_next_serial(state);
    atomic_store_explicit(&state->bytes, others + size, memory_order_relaxed);
    return start + 1;
}

uint64_t *script_serial_of(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    if (type == LUA_TTHREAD) return (uint64_t *)lua_getextraspace(lua_tothread(lua, index)) - 1;
    if (type != LUA_TTABLE && type != LUA_TFUNCTION) return NULL;
    /* A C function without upvalues is only a pointer, and has no block. */
    if (lua_iscfunction(lua, index)) {
        if (!lua_getupvalue(lua, index, 1)) return NULL;
        lua_pop(lua, 1);
    }
    union {
        const void *object;
        uint64_t *words;
    } block = {lua_topointer(lua, index)};
    return block.words - 1;
}

void script_set_slot(lua_State *lua, int slot) {
    lua_rawseti(lua, LUA_REGISTRYINDEX, SCRIPT_FIRST_SLOT_KEY + slot);
}

void script_push_weak_table(lua_State *lua, const char *mode) {
    lua_newtable(lua);
    lua_createtable(lua, 0, 1);
    lua_pushstring(lua, mode);
    lua_setfield(lua, -2, "__mode");
    lua_setmetatable(lua, -2);
}

void script_add_natives(lua_State *lua, const luaL_Reg *functions) {
    script_push_slot(lua, SCRIPT_SLOT_NATIVE);
    luaL_setfuncs(lua, functions, 0);
    lua_pop(lua, 1);
}

/* A module has globals of its own, so a script that replaces `next` or `type` cannot break it. */
static int load_module(lua_State *lua) {
    const char *name = lua_tostring(lua, 1);
    const script_module *module = script_modules;
    while (module->name && strcmp(module->name, name) != 0) module++;
    const char *chunk_name = lua_pushfstring(lua, "=" SCRIPT_OWN_SOURCE " %s", name);
    if (luaL_loadbuffer(lua, (const char *)module->text, module->size, chunk_name)) lua_error(lua);
    script_push_slot(lua, SCRIPT_SLOT_MODULE_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    script_push_slot(lua, SCRIPT_SLOT_NATIVE);
    lua_call(lua, 1, 1);
    return 1;
}

/* Loading is aside, because a draw hook may be the first to need a module. */
static void push_module(lua_State *lua, const char *name) {
    script_push_slot(lua, SCRIPT_SLOT_MODULES);
    if (lua_getfield(lua, -1, name) == LUA_TNIL) {
        script_state *state = script_state_of(lua);
        bool was_aside = state->is_aside;
        lua_pop(lua, 1);
        lua_pushcfunction(lua, load_module);
        lua_pushstring(lua, name);
        state->is_aside = true;
        int status = lua_pcall(lua, 1, 1, 0);
        state->is_aside = was_aside;
        if (status != LUA_OK) lua_error(lua);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, -3, name);
    }
    lua_remove(lua, -2);
}

static int import(lua_State *lua) {
    push_module(lua, luaL_checkstring(lua, 1));
    return 1;
}

void script_push_from_module(lua_State *lua, const char *module, const char *name) {
    luaL_checkstack(lua, LUA_MINSTACK, NULL);
    push_module(lua, module);
    lua_getfield(lua, -1, name);
    lua_remove(lua, -2);
}

static void furnish(lua_State *lua, void *unused) {
    (void)unused;
    luaL_openlibs(lua);
    for (int slot = 0; slot < SCRIPT_SLOTS; slot++) {
        lua_newtable(lua);
        script_set_slot(lua, slot);
    }
    lua_pushliteral(lua, "x");
    script_set_slot(lua, SCRIPT_SLOT_X);
    lua_pushliteral(lua, "y");
    script_set_slot(lua, SCRIPT_SLOT_Y);
    script_add_natives(lua, (const luaL_Reg[]){{"import", import}, {NULL, NULL}});
    script_open_order(lua);
    script_open_text(lua);
    script_open_files(lua);
    script_open_maths(lua);
    script_open_system(lua);
    script_open_errors(lua);
    script_open_coroutines(lua);
    script_open_handles(lua);
    script_open_functions(lua);

    /* The module `boot` starts with the script's globals, and fills in those of the others. */
    script_push_slot(lua, SCRIPT_SLOT_MODULE_GLOBALS);
    lua_pushglobaltable(lua);
    lua_setfield(lua, -2, "_G");
    script_push_from_module(lua, "boot", "finish");
    lua_pushboolean(lua, script_state_of(lua)->side == SCRIPT_TICK);
    lua_call(lua, 1, 0);
}

bool script_open(script_state *state, script_side side) {
    state->side = side;
    lua_State *lua = lua_newstate(allocate, state);
    if (!lua) {
        script_fail("amc-lua: there is not enough memory for a Lua state");
        return false;
    }
    *(script_state **)lua_getextraspace(lua) = state;
    state->running = state->lua = lua;
    lua_pushcfunction(lua, script_add_traceback);
    return script_run_always(state, furnish, NULL);
}

void script_close(script_state *state) {
    if (state->lua) lua_close(state->lua);
    script_pool_close(&state->pool);
    *state = (script_state){0};
}
