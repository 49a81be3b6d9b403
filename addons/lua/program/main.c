/* amc-lua runs a game that is written in Lua; see docs/lua.md. This file has the loop, and what
 * happens between its frames: waiting for a fix, reloading, and starting again. */
#include "application.h"
#include "failure.h"
#include "launch.h"
#include "library.h"
#include "log.h"
#include "rewind.h"
#include "run.h"
#include "sampler.h"

static void find_edits(lua_State *lua, void *has_edits) {
    script_push_from_module(lua, "sources", "has_edits");
    lua_call(lua, 0, 1);
    *(bool *)has_edits = lua_toboolean(lua, -1);
}

static void reload(lua_State *lua, void *unused) {
    (void)unused;
    script_push_from_module(lua, "reload", "apply_edits");
    lua_call(lua, 0, 0);
}

static bool wants_restart(void) {
    return amc_input_pressed(AMC_KEY_R) &&
           (amc_input_held(AMC_KEY_LEFT_CTRL) || amc_input_held(AMC_KEY_RIGHT_CTRL));
}

/* Runs the frames of an open Application, and returns whether it should then start again. */
static bool play(void) {
    amc_settings settings = amc_app_settings();
    bool is_recorded = settings.record || settings.replay;
    script_settle_failure(!settings.headless && !is_recorded);
    /* A script that failed as it started has built only part of its world. */
    bool has_started = !script_has_failed(), is_watching = launch.watch;
    script_wait_for_fix();
    while (amc_frame()) {
        if (script_wait_for_fix()) {
            /* A rewind may bring back the code from before the fix, so the watch goes on. */
            is_watching = true;
            if (amc_input_pressed(AMC_KEY_ESCAPE)) return false;
        }
        if (!is_watching || script_is_rewinding()) continue;
        bool has_edits = false;
        script_run_aside(find_edits, &has_edits);
        if (wants_restart() || (has_edits && !has_started)) return true;
        if (!has_edits) continue;
        script_clear_failure();
        script_run_aside(reload, NULL);
        script.main.is_rehearsing = false;
        script_wait_for_fix();
    }
    return false;
}

int main(int argc, char **argv) {
    amc_app_desc desc = script_describe_application();
    int status;
    if (!script_read_command_line(argc, argv, &desc, &status)) return status;
    script_take_over_log();
    script_start_sampler();
    for (bool again = true; again; status = amc_close()) {
        script_reset_failure();
        again = amc_open(&desc) && play();
    }
    if (script_has_failed()) return 1;
    return status ? status : script_exit_status();
}
