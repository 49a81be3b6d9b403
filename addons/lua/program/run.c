#include "run.h"

#include "failure.h"
#include "handle.h"
#include "library.h"
#include "log.h"
#include "sampler.h"

/* A state keeps script_add_traceback at the bottom of its stack. */
enum { HANDLER_INDEX = 1 };

static _Thread_local script_state *volatile active;

typedef struct job {
    script_work *work;
    void *data;
} job;

script_state *script_active_state(void) {
    return active;
}

static int do_job(lua_State *lua) {
    const job *given = lua_touserdata(lua, 1);
    lua_settop(lua, 0);
    given->work(lua, given->data);
    return 0;
}

/* A hook that amc calls inside a script's own call runs on the coroutine that made that call, so
 * that Lua counts how deep the two have nested. */
bool script_run_always(script_state *state, script_work *work, void *data) {
    lua_State *lua = state->running;
    if (!lua) return false;
    if (!lua_checkstack(lua, 3)) {
        script_fail("amc-lua: stack overflow");
        return false;
    }
    script_state *outer = active;
    script_capture capture = script_suspend_capture();
    int top = lua_gettop(lua);
    lua_pushcfunction(lua, script_add_traceback);
    lua_pushcfunction(lua, do_job);
    lua_pushlightuserdata(lua, &(job){work, data});
    active = state;
    int status = lua_pcall(lua, 1, 0, top + 1);
    active = outer;
    state->running = lua;
    if (status != LUA_OK) script_fail_with_error(lua);
    lua_settop(lua, top);
    if (!outer) script_end_sample();
    script_resume_capture(capture);
    return status == LUA_OK;
}

bool script_run(script_state *state, script_work *work, void *data) {
    return !script_is_ending() && script_run_always(state, work, data);
}

bool script_run_aside(script_work *work, void *data) {
    bool was_aside = script.main.is_aside;
    script.main.is_aside = true;
    bool has_run = script_run(&script.main, work, data);
    script.main.is_aside = was_aside;
    return has_run;
}

/* amc never updates inside a script's call, so the stack has only the handler. Nothing here
 * allocates, and so nothing can raise an error outside the protected call. */
void script_run_update(int function, int handle, double dt) {
    if (script_has_failed()) return;
    lua_State *lua = script.main.lua;
    lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, handle);
    lua_pushnumber(lua, dt);
    active = &script.main;
    int status = lua_pcall(lua, 2, 0, HANDLER_INDEX);
    active = NULL;
    script_resume_capture((script_capture){0});
    if (status != LUA_OK) {
        script.main.running = lua;
        script_fail_with_error(lua);
        lua_settop(lua, HANDLER_INDEX);
    }
    script_end_sample();
}

static void call_hook(lua_State *lua, void *data) {
    const script_event *event = data;
    if (!script_push_hook(lua, event->type, event->id, event->hook)) return;
    if (event->argument_type)
        event->argument_type->push(lua, event->argument_type, event->argument);
    lua_call(lua, event->argument_type ? 2 : 1, 0);
}

void script_notify(script_event event) {
    script_run(&script.main, call_hook, &event);
}

void script_notify_update(const script_type *type, uint64_t id, const char *hook, double dt) {
    if (!script_has_failed())
        script_notify((script_event){type, id, hook, &script_type_number, &dt});
}

void script_notify_draw(const script_type *type, uint64_t id) {
    if (!script_has_failed()) script_run_aside(call_hook, &(script_event){type, id, "draw"});
}

static void clean_up(lua_State *lua, void *data) {
    const script_event *event = data;
    script_push_handle(lua, event->type, event->id)->awaits_cleanup = false;
    call_hook(lua, data);
}

void script_notify_cleanup(const script_type *type, uint64_t id) {
    script_run(&script.main, clean_up, &(script_event){type, id, "cleanup"});
}
