/* Handles in Lua. A state has one userdata for each object, so handles can be compared and used as
 * keys. That also holds the script's `data` and the object's hooks. */
#ifndef SCRIPT_HANDLE_H
#define SCRIPT_HANDLE_H

#include "state.h"

/* These are the user values of a handle. */
enum { SCRIPT_HANDLE_DATA = 1, SCRIPT_HANDLE_HOOKS };

typedef struct script_handle {
    /* This tells a handle from any other userdata. */
    const void *mark;
    const script_type *type;
    uint64_t id;
    /* This is zero until the game itself, and not just a draw hook, has seen the handle. */
    uint64_t serial;
    /* A sweep first found the object dead at this time of the game, if `is_dead` is set. */
    double dead_at;
    bool is_dead, awaits_cleanup;
} script_handle;

void script_open_handles(lua_State *lua);

/* Pushes a handle, and returns it. For the null handle it pushes nil, and returns null. */
script_handle *script_push_handle(lua_State *lua, const script_type *type, uint64_t id);

/* Returns the handle at an index, or null for any other value. */
script_handle *script_to_handle(lua_State *lua, int index);

script_reader script_read_handle;
script_pusher script_push_handle_value;

/* Gives a new object the hooks and the `data` of the descriptor that the call last read, and leaves
 * its handle on the stack. */
script_handle *script_adopt(script_call *call, const script_type *type, uint64_t id);

/* Pushes a handle and then its table of hooks, or nil if it has none. Returns the latter's index.
 */
int script_push_hooks(lua_State *lua, const script_type *type, uint64_t id);

/* Pushes a handle's hook and then the handle, or returns false if it has no such hook. */
bool script_push_hook(lua_State *lua, const script_type *type, uint64_t id, const char *name);

static inline bool script_should_sweep(const script_state *state) {
    return state->handle_count > state->handles_to_sweep;
}

/* Lets go of the handles that amc can no longer give to the script, so that they can be freed. */
void script_sweep_handles(lua_State *lua, void *unused);

#endif
