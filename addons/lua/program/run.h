/* Running Lua from amc's hooks. Every error ends here, as the script's failure. */
#ifndef SCRIPT_RUN_H
#define SCRIPT_RUN_H

#include "state.h"

/* Work may raise errors, and has a stack of its own that starts empty. */
typedef void script_work(lua_State *lua, void *data);

/* Runs work, unless a failure is ending the run. Returns whether it came to its end. */
bool script_run(script_state *state, script_work *work, void *data);
/* Does the same after any failure. */
bool script_run_always(script_state *state, script_work *work, void *data);
/* Does as script_run on the main thread, but aside; see script_state. */
bool script_run_aside(script_work *work, void *data);

/* Calls function(handle, dt), of which the first two are references in the registry. It is apart
 * from the others because thousands of Controls use it in every frame. */
void script_run_update(int function, int handle, double dt);

/* An event calls hook(handle, argument), if the handle was given such a hook. */
typedef struct script_event {
    const script_type *type;
    uint64_t id;
    const char *hook;
    /* These may be null. */
    const script_type *argument_type;
    const void *argument;
} script_event;

void script_notify(script_event event);
/* These two are for hooks that would only fail again, and so do nothing after a failure. */
void script_notify_update(const script_type *type, uint64_t id, const char *hook, double dt);
void script_notify_draw(const script_type *type, uint64_t id);
/* Runs the hook `cleanup`, after which the handle need not be kept. */
void script_notify_cleanup(const script_type *type, uint64_t id);

/* Returns the state whose code this thread is running, if any. A signal handler may call it. */
script_state *script_active_state(void);

#endif
