/* The two Lua states. Both live on the Application's heap, so a snapshot holds all of a script. */
#ifndef SCRIPT_STATE_H
#define SCRIPT_STATE_H

#include "api.h"
#include "pool.h"

#include <stdatomic.h>

typedef enum script_side { SCRIPT_MAIN, SCRIPT_TICK } script_side;

/* Only the hooks of its own side touch a state. */
typedef struct script_state {
    _Alignas(64) lua_State *lua;
    /* This coroutine is running, or `lua` if none is. A signal handler reads it. */
    lua_State *volatile running;
    script_side side;
    /* The running tick hook was given this. */
    amc_tick *tick;
    /* The main thread reads this of both states. */
    atomic_size_t bytes;
    script_pool pool;

    /* Objects are numbered in the order made, since their addresses differ from run to run. Work
     * that is not in every run, such as drawing, is *aside*: it has its own numbers and its own
     * random stream, so that it cannot disturb the game's. */
    uint64_t serial, aside_serial;
    amc_rng aside_random;
    bool is_aside;
    /* A reload is running a file's lines, to see what they define; see lua/rehearsal.lua. */
    bool is_rehearsing;
    /* `next` has kept a list of keys since script_forget_walks. */
    bool has_walks;

    /* The state keeps so many handles, and looks for dead ones when it has `handles_to_sweep`. */
    size_t handle_count, handles_to_sweep;
    /* This is the address of the string "data". */
    const void *data_key;
} script_state;

/* This is all of the program's C data that snapshots hold. */
typedef struct script_game {
    /* The tick state is opened by the first Control that needs it. */
    script_state main, tick;
    bool has_physics, has_renderer, has_tick_hooks;
    /* The Application is closing, and is in any hook but `amc.closing`. */
    bool is_winding_up;
    /* The tick state was last tended in this tick. It belongs to the physics thread. */
    _Alignas(64) uint64_t last_tick;
} script_game;

extern script_game script;

/* Each state keeps these values in its registry. The last three have one for each handle type. */
typedef enum script_slot {
    SCRIPT_SLOT_AMC,
    SCRIPT_SLOT_NATIVE,
    SCRIPT_SLOT_MODULES,
    SCRIPT_SLOT_MODULE_GLOBALS,
    SCRIPT_SLOT_VEC2,
    SCRIPT_SLOT_TICK,
    SCRIPT_SLOT_WALKS,
    SCRIPT_SLOT_ASIDE_WALKS,
    SCRIPT_SLOT_TRACEBACK,
    SCRIPT_SLOT_FILES,
    SCRIPT_SLOT_PACKETS,
    /* These are the keys of a vector, which are quicker to fetch than to make. */
    SCRIPT_SLOT_X,
    SCRIPT_SLOT_Y,
    SCRIPT_SLOT_METATABLES,
    SCRIPT_SLOT_HANDLES = SCRIPT_SLOT_METATABLES + SCRIPT_HANDLE_TYPES,
    SCRIPT_SLOT_DEAD_HANDLES = SCRIPT_SLOT_HANDLES + SCRIPT_HANDLE_TYPES,
    SCRIPT_SLOTS = SCRIPT_SLOT_DEAD_HANDLES + SCRIPT_HANDLE_TYPES
} script_slot;

/* The generator lists the files of program/lua/ here, and ends with a null name. */
typedef struct script_module {
    const char *name;
    const unsigned char *text;
    size_t size;
} script_module;

extern const script_module script_modules[];

/* Opens a state with its library and `amc`. Returns false after reporting a failure. */
bool script_open(script_state *state, script_side side);
void script_close(script_state *state);

static inline script_state *script_state_of(lua_State *lua) {
    return *(script_state **)lua_getextraspace(lua);
}

/* The slots follow Lua's own keys and that of luaL_ref's free list. No slot is ever nil, so
 * luaL_ref gives out only the keys after them. */
enum { SCRIPT_FIRST_SLOT_KEY = LUA_RIDX_LAST + 2 };

static inline void script_push_slot(lua_State *lua, int slot) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPT_FIRST_SLOT_KEY + slot);
}

/* Pops a value into a slot. */
void script_set_slot(lua_State *lua, int slot);
/* Pushes a new table, whose `mode` is "k" for weak keys or "v" for weak values. */
void script_push_weak_table(lua_State *lua, const char *mode);
/* Pushes a field of one of the program's own Lua modules, which is loaded on first use. */
void script_push_from_module(lua_State *lua, const char *module, const char *name);
/* Adds C functions to the table `native`, which every such module is given. */
void script_add_natives(lua_State *lua, const luaL_Reg *functions);

uint64_t script_next_serial(script_state *state);
/* Returns where the number of a table, a closure or a coroutine is kept, or else null. */
uint64_t *script_serial_of(lua_State *lua, int index);

#endif
