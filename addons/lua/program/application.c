#include "application.h"

#include "failure.h"
#include "handle.h"
#include "launch.h"
#include "library.h"
#include "messages.h"
#include "plain.h"
#include "rewind.h"
#include "run.h"

/* Pushes a hook that the script has defined in `amc`, or returns false. */
static bool push_hook(lua_State *lua, const char *name) {
    script_push_slot(lua, SCRIPT_SLOT_AMC);
    lua_pushstring(lua, name);
    return lua_rawget(lua, -2) != LUA_TNIL;
}

static void call_hook(lua_State *lua, void *name) {
    if (push_hook(lua, name)) lua_call(lua, 0, 0);
}

static void start_script(lua_State *lua, void *unused) {
    (void)unused;
    script_open_sharing(lua);
    script_push_from_module(lua, "sources", "start");
    lua_pushstring(lua, launch.file);
    lua_pushstring(lua, launch.args);
    script_push_handle(lua, &script_type_Manager,
                       amc_manager_add(&(amc_manager_desc){.id = "amc.world"}).id);
    lua_call(lua, 3, 0);
    call_hook(lua, "initialize");
}

static void share_tick_hooks(lua_State *lua, void *unused) {
    (void)unused;
    script_push_from_module(lua, "sharing", "end_frame");
    lua_call(lua, 0, 0);
}

static void end_frame(void *data) {
    (void)data;
    if (script.has_tick_hooks && !script_has_failed()) script_run_aside(share_tick_hooks, NULL);
    if (script.main.has_walks) script_run_aside(script_forget_walks, NULL);
    if (script_should_sweep(&script.main)) script_run_aside(script_sweep_handles, NULL);
}

static void initialize(void *user) {
    (void)user;
    static const amc_addon addon = {.size = 1, .late_update = end_frame};
    amc_addon_data("amc-lua", &addon);
    script = (script_game){0};
    amc_snapshot_include(&script, sizeof script);
    script_open_rewind();
    script_open_snapshots();
    if (script_open(&script.main, SCRIPT_MAIN)) script_run(&script.main, start_script, NULL);
    script_need_renderer();
    end_frame(NULL);
}

static void call_update(lua_State *lua, void *dt) {
    if (script_push_restored(lua) && push_hook(lua, "restored")) {
        lua_pushvalue(lua, 1);
        lua_call(lua, 1, 0);
    }
    if (!push_hook(lua, "update")) return;
    lua_pushnumber(lua, *(const double *)dt);
    lua_call(lua, 1, 0);
}

static void update(void *user, double dt) {
    (void)user;
    script_update_rewind(dt);
    if (!script_has_failed()) script_run(&script.main, call_update, &dt);
}

static void draw(void *user) {
    (void)user;
    if (!script_has_failed()) script_run_aside(call_hook, "draw");
    script_draw_rewind();
    script_draw_failure();
}

/* A game that has failed may be half changed, and must not save itself so. */
static void closing(void *user) {
    (void)user;
    script_end_waiting();
    script.is_winding_up = false;
    script_run(&script.main, call_hook, "closing");
    script.is_winding_up = true;
}

static void clean_up(void *user) {
    (void)user;
    script_close(&script.tick);
    script_close(&script.main);
    script_free_encoders();
}

amc_app_desc script_describe_application(void) {
    return (amc_app_desc){.initialize = initialize,
                          .update = update,
                          .draw = draw,
                          .mail = script_take_measure,
                          .closing = closing,
                          .cleanup = clean_up,
                          .rewindable = true};
}
