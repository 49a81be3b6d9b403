/* The public calls of <amc/save.h>. */
#include "app/app.h"
#include "harness/orders.h"
#include "save/names.h"

#include <string.h>

/* A replay or a tool overrules the settings, so that neither can reach the player's saves. */
static amc_save_place place_of(const amc_app *app) {
    const amc_settings *settings = &app->context.settings;
    bool asks_for_memory = settings->saves && strcmp(settings->saves, AMC_SAVES_IN_MEMORY) == 0;
    return (amc_save_place){settings->saves, app->desc.name,
                            asks_for_memory || settings->replay || amc_orders_are_offered()};
}

/* Carries out a call, or takes its result from the replay, and records it. */
static bool perform(const char *function, amc_app *app, const char *name, amc_save_call *call) {
    if (!amc_save_name_take(function, name, call->name)) return false;
    amc_replay_session *session = app->session;
    if (session && session->player && amc_player_answer_save(session->player, call)) {
        if (!amc_saves_repeat(&app->saves, call))
            amc_fail("amc: out of memory for a replayed save");
    } else {
        amc_saves_perform(&app->saves, place_of(app), call);
    }
    if (session) amc_replay_session_note_save(session, call);
    return call->outcome != AMC_SAVE_FAILED || amc_refuse(function, "%s", call->reason);
}

amc_save amc_save_read(const char *name) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    amc_save_call call = {AMC_SAVE_READ};
    if (!app || !perform(__func__, app, name, &call)) return (amc_save){.failed = true};
    return (amc_save){call.bytes, call.size};
}

bool amc_save_write(const char *name, const void *bytes, size_t size) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    return app && amc_check_size(__func__, "size", size, AMC_MAX_SAVE_SIZE) &&
           (!size || amc_check_given(__func__, "bytes", bytes)) &&
           perform(__func__, app, name,
                   &(amc_save_call){AMC_SAVE_WRITE, .bytes = bytes, .size = size});
}

bool amc_save_remove(const char *name) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    return app && perform(__func__, app, name, &(amc_save_call){AMC_SAVE_REMOVE});
}
