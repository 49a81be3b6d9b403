#include "sampler.h"

#include "call.h"
#include "launch.h"
#include "library.h"
#include "platform/system.h"
#include "run.h"

#include <stdio.h>

/* After Ctrl-C a hook has this long to end by itself, so that a healthy game stops cleanly. */
#define GRACE_SECONDS 0.5

/* Under --watch a hook that runs for this long is taken for an endless loop, and can be fixed. */
#define LONGEST_WATCHED_HOOK_SECONDS 10

_Thread_local bool script_is_sampled;

static _Thread_local struct {
    double first_sample_at;
    /* A zone is open in the name of the function that the last sample found. */
    bool has_zone;
    /* The script has so many zones of its own open. */
    int script_zones;
} thread;

static void end_zone(void) {
    if (thread.has_zone) amc_zone_end();
    thread.has_zone = false;
}

/* The time up to the next sample, or to the end of the hook, is charged to the running function. */
static void begin_zone(lua_State *lua) {
    lua_Debug frame;
    if (thread.script_zones >= AMC_MAX_ZONE_DEPTH || !script_find_frame(lua, &frame)) return;
    char name[200];
    snprintf(name, sizeof name, "%.100s (%s:%d)", frame.name ? frame.name : "function",
             frame.short_src, frame.linedefined);
    thread.has_zone = amc_zone_begin(name);
}

/* The hook stays set while it raises errors, so that a loop around a pcall ends too. */
static void take_sample(lua_State *lua, lua_Debug *event) {
    (void)event;
    if (!script_is_sampled) thread.first_sample_at = script_now();
    script_is_sampled = true;
    double seconds = script_now() - thread.first_sample_at;
    if (amc_addon_interrupts() && seconds > GRACE_SECONDS) script_raise(lua, "interrupted");
    if (launch.watch && seconds > LONGEST_WATCHED_HOOK_SECONDS)
        script_raise(lua, "this has run for %d seconds, and may be an endless loop",
                     LONGEST_WATCHED_HOOK_SECONDS);
    lua_sethook(lua, NULL, 0, 0);
    end_zone();
    begin_zone(lua);
}

/* Lua allows lua_sethook in a signal handler, on the thread that is running the state. */
static void ask_for_sample(void) {
    script_state *state = script_active_state();
    if (state && !lua_gethook(state->running))
        lua_sethook(state->running, take_sample, LUA_MASKCOUNT, 1);
}

void script_start_sampler(void) {
    script_start_timer(ask_for_sample);
}

void script_forget_sample(void) {
    end_zone();
    script_is_sampled = false;
}

/* Zones nest, so a sample's zone ends before any of the script's own begins or ends. */
void script_zone_begin(script_call *call, const char *name) {
    (void)call;
    end_zone();
    thread.script_zones += amc_zone_begin(name);
}

void script_zone_end(script_call *call) {
    (void)call;
    end_zone();
    thread.script_zones -= amc_zone_end();
}
