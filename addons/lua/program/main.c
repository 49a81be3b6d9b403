/* amc-lua runs a game that is written in Lua; see docs/lua.md. This file has the loop, and what
 * happens between its frames: waiting for a fix, reloading, and starting again. */
#include "application.h"
#include "failure.h"
#include "launch.h"
#include "library.h"
#include "log.h"
#include "messages.h"
#include "rewind.h"
#include "run.h"
#include "sampler.h"

/* An error in a window starts a watch too. That goes on after the fix, since a rewind may bring
 * back the code from before it. */
static bool is_watching;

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

/* A quick hand may let Ctrl go again within the frame. */
static bool was_down(amc_button button) {
    return amc_input_held(button) || amc_input_released(button);
}

static bool wants_restart(void) {
    return amc_input_pressed(AMC_KEY_R) &&
           (was_down(AMC_KEY_LEFT_CTRL) || was_down(AMC_KEY_RIGHT_CTRL));
}

/* Undoing the frame that failed leaves nothing half done, and revives a coroutine that died in it.
 */
static void recover(void) {
    script_hold_tick_hooks();
    if (!script_failed_in_pause()) script_undo_failed_frame();
    script_clear_failure();
}

/* Runs the frames of an Application that has just opened, and returns whether to start again. */
static bool play(void) {
    amc_settings settings = amc_app_settings();
    script_settle_failure(!settings.headless && !settings.record && !settings.replay);
    script_wait_for_fix();
    /* A script that fails as it starts has built only part of its world. */
    bool has_started = false;
    while (amc_frame()) {
        bool is_waiting = script_wait_for_fix(), has_edits = false;
        if (is_waiting && amc_input_pressed(AMC_KEY_ESCAPE)) return false;
        has_started = has_started || !script_has_failed();
        is_watching = is_watching || is_waiting;
        if (!is_watching || script_is_rewinding()) continue;
        script_run_aside(find_edits, &has_edits);
        if (wants_restart() || (has_edits && !has_started)) return true;
        if (!has_edits) continue;
        if (is_waiting) recover();
        script_run(&script.main, reload, NULL);
        script_wait_for_fix();
    }
    return false;
}

int main(int argc, char **argv) {
    amc_app_desc desc = script_describe_application();
    int status;
    if (!script_read_command_line(argc, argv, &desc, &status)) return status;
    is_watching = launch.watch;
    script_take_over_log();
    script_start_sampler();
    for (bool again = true; again; status = amc_close()) {
        script_reset_failure();
        again = amc_open(&desc) && play();
        script.is_winding_up = true;
    }
    if (script_has_failed()) return 1;
    return status ? status : script_exit_status();
}
