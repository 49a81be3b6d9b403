/* The functions of `amc` itself, and of its input, that need more than a checked call. */
#include "library.h"
#include "log.h"
#include "read.h"

#include <string.h>

enum { MOST_FIELD_BYTES = 65536 };

/* An error that the script logs is no refusal of its call. */
void script_log(script_call *call, const char *message, amc_log_level level) {
    (void)call;
    script_suspend_capture();
    amc_log(level, "%s", message);
}

void script_fail_run(script_call *call, const char *message) {
    (void)call;
    script_suspend_capture();
    amc_fail("%s", message);
}

const char *script_path(script_call *call, const char *path) {
    (void)call;
    return path;
}

const char *script_input_edit(script_call *call, const char *text, size_t most_bytes) {
    if (most_bytes > MOST_FIELD_BYTES)
        script_refuse(call, &(script_place){.name = "most_bytes"}, "cannot be more than %d",
                      MOST_FIELD_BYTES);
    /* A text that is too long already can still be erased from. */
    size_t length = strlen(text), size = (length > most_bytes ? length : most_bytes) + 1;
    char *field = memcpy(script_allocate(call, size, 1), text, length + 1);
    amc_input_edit(field, size);
    return field;
}

void script_input_inject(script_call *call, amc_input_event *event) {
    if ((event->type == AMC_INPUT_PRESS || event->type == AMC_INPUT_RELEASE) && !event->button)
        script_refuse(call, &(script_place){.name = "event.button"}, "is missing");
    amc_input_inject(event);
}

void script_action_bind(script_call *call, const char *name, const amc_input_source *sources,
                        size_t count, double dead_zone) {
    amc_action_desc desc = {.dead_zone = dead_zone};
    size_t room = sizeof desc.sources / sizeof *desc.sources;
    if (count > room)
        script_refuse(call, &(script_place){.name = "sources"},
                      "has %zu items, and the most is %zu", count, room);
    for (size_t i = 0; i < count; i++) desc.sources[i] = sources[i];
    amc_action_bind(name, &desc);
}

void script_action_binding(script_call *call, const char *name) {
    amc_action_desc desc = amc_action_binding(name);
    lua_newtable(call->lua);
    lua_Integer count = 0;
    for (size_t i = 0; i < sizeof desc.sources / sizeof *desc.sources; i++) {
        if (!desc.sources[i]) continue;
        script_push_enum(call->lua, &script_type_Source, &desc.sources[i]);
        lua_rawseti(call->lua, -2, ++count);
    }
    lua_pushnumber(call->lua, desc.dead_zone);
}
