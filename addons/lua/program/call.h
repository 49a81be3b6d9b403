/* The dispatcher. Every function of `amc` is this one C function, with its description as an
 * upvalue. It checks the arguments, makes the call, and turns a refusal into a Lua error. */
#ifndef SCRIPT_CALL_H
#define SCRIPT_CALL_H

#include "state.h"

struct script_call {
    lua_State *lua;
    script_state *state;
    /* Errors name the function so. */
    const char *path;
    /* This has a bit for each parameter that was left out. */
    unsigned omitted;
    /* This is the stack index of a copy of the last descriptor that has fields which C does not
     * hold, such as hooks. Glue may keep or change the copy. */
    int given;
};

/* Fills `amc` and the tables of methods. */
void script_open_functions(lua_State *lua);

/* A function has this thunk if one of the program's own Lua modules has it. It is never called. */
script_thunk script_call_lua;

static inline bool script_was_omitted(const script_call *call, int parameter) {
    return call->omitted >> parameter & 1;
}

bool script_was_given(const script_call *call, const char *field);
/* Returns 0 for a field that was left out. */
double script_given_number(const script_call *call, const char *field);
void script_forget_given(const script_call *call, const char *field);

/* Returns a zeroed list that lasts for the call, and whose length script_count_of gives. */
void *script_allocate(script_call *call, size_t count, size_t size);
size_t script_count_of(const void *list);

/* Raises the error that amc has just logged, in the script's terms. */
_Noreturn void script_raise_refusal(script_call *call);

/* These add the PhysicsManager or the renderer with its defaults, unless the script has. */
void script_need_physics(void);
void script_need_renderer(void);

#endif
