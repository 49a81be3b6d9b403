/* The public calls of <amc/addon.h>, and the add-ons' part in a frame and in closing. */
#include "app/addons.h"

#include "app/time_travel.h"
#include "base/format.h"
#include "platform/signals.h"

#include <amc/internal/whole_file.h>

struct amc_addon_entry {
    amc_addon_entry *older;
    const amc_addon *addon;
    max_align_t data[];
};

static void update_list(amc_addon_entry *entry) {
    for (; entry; entry = entry->older) {
        if (entry->addon->late_update) entry->addon->late_update(entry->data);
    }
}

void amc_addons_late_update(const amc_app *app) {
    update_list(app->game->addons);
    update_list(app->addons);
}

void amc_addons_mute(const amc_app *app, bool is_mute) {
    for (amc_addon_entry *entry = app->addons; entry; entry = entry->older) {
        if (entry->addon->mute) entry->addon->mute(entry->data, is_mute);
    }
}

static void free_newest(amc_addon_entry **list) {
    /* The entry stays listed during its cleanup, which may call the add-on's own functions. */
    amc_addon_entry *entry = *list;
    if (entry->addon->cleanup) entry->addon->cleanup(entry->data);
    while (*list != entry) list = &(*list)->older;
    *list = entry->older;
    amc_free(entry);
}

void amc_addons_free(amc_app *app) {
    while (app->game && (app->game->addons || app->addons))
        free_newest(app->game->addons ? &app->game->addons : &app->addons);
}

bool amc_addon_allows(const char *function, amc_addon_access access) {
    static const amc_access accesses[] = {[AMC_ADDON_READ] = AMC_READ,
                                          [AMC_ADDON_CHANGE] = AMC_CHANGE,
                                          [AMC_ADDON_EXTEND] = AMC_EXTEND};
    return amc_check_given(__func__, "function", function) &&
           amc_check_range(__func__, "access", access, AMC_ADDON_READ, AMC_ADDON_EXTEND) &&
           amc_app_get(function, accesses[access]);
}

void *amc_addon_data(const char *function, const amc_addon *addon) {
    if (!amc_check_given(__func__, "function", function) ||
        !amc_check_given(__func__, "addon", addon) ||
        !amc_check_size(__func__, "size", addon->size, AMC_MAX_DATA_SIZE)) {
        return NULL;
    }
    amc_app *app = amc_app_get(function, AMC_READ);
    if (!app) return NULL;
    amc_addon_entry **list = addon->is_state ? &app->game->addons : &app->addons;
    for (amc_addon_entry *entry = *list; entry; entry = entry->older) {
        if (entry->addon == addon) return entry->data;
    }

    amc_addon_entry *entry =
        amc_allocate(addon->is_state ? &app->heap : AMC_SCRATCH, sizeof *entry + addon->size);
    if (!entry) {
        amc_out_of_memory(function);
        return NULL;
    }
    entry->addon = addon;
    entry->older = *list;
    *list = entry;
    amc_phase outer = amc_enter_hook(&app->context);
    if (addon->initialize) addon->initialize(entry->data, &app->desc.settings);
    if (addon->mute && !addon->is_state && app->travel && app->travel->is_mute)
        addon->mute(entry->data, true);
    app->context.phase = outer;
    return entry->data;
}

bool amc_addon_refuse(const char *function, const char *format, ...) {
    if (!amc_check_given(__func__, "function", function) ||
        !amc_check_given(__func__, "format", format)) {
        return false;
    }
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return amc_refuse(function, "%s", reason);
}

bool amc_addon_check_range(const char *function, const char *field, double value, double low,
                           double high) {
    return amc_check_given(__func__, "function", function) &&
           amc_check_given(__func__, "field", field) &&
           amc_check_range(function, field, value, low, high);
}

void amc_addon_trap_interrupts(bool use) {
    amc_trap_interrupts(use);
}

unsigned amc_addon_interrupts(void) {
    return amc_interrupt_count();
}

bool amc_addon_read_file(const char *function, const char *path, size_t most_bytes,
                         amc_addon_reader *reader, void *user) {
    if (!amc_check_given(__func__, "function", function) ||
        !amc_check_given(function, "path", path)) {
        return false;
    }
    if (!reader) return amc_refuse(__func__, "reader is null");
    amc_whole_file file;
    if (!amc_whole_file_read(function, path, most_bytes, &file)) return false;
    bool worked = reader(file.bytes, file.size, user);
    amc_whole_file_free(&file);
    return worked;
}
