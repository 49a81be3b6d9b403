/* Snapshots by name. */
#include "plain.h"
#include "read.h"
#include "rewind.h"

#include <string.h>

enum { MOST_SNAPSHOTS = 1024, NAME_SIZE = 64 };

typedef struct named {
    char name[NAME_SIZE];
    amc_snapshot snapshot;
} named;

static struct {
    named list[MOST_SNAPSHOTS];
    size_t count;
    /* A restore has been asked for with this value, which `amc.restored` has not yet been given. */
    bool has_restored;
    char value[AMC_MAX_MESSAGE_SIZE];
} snapshots;

void script_open_snapshots(void) {
    snapshots.count = 0;
    snapshots.has_restored = false;
    amc_time_travel_include(&snapshots, sizeof snapshots);
}

static named *find(const char *name) {
    for (size_t i = 0; i < snapshots.count; i++) {
        if (strcmp(snapshots.list[i].name, name) == 0) return &snapshots.list[i];
    }
    return NULL;
}

static named *require(script_call *call, const char *name) {
    named *found = find(name);
    if (!found)
        script_refuse(call, &(script_place){.name = "name"}, "is \"%s\", and no snapshot has that",
                      name);
    return found;
}

void script_snapshot_take(script_call *call, const char *name) {
    script_place place = {.name = "name"};
    named *entry = find(name);
    if (strlen(name) >= NAME_SIZE)
        script_refuse(call, &place, "has more than %d bytes", NAME_SIZE - 1);
    if (!entry && snapshots.count == MOST_SNAPSHOTS)
        script_refuse(call, &place, "is new, and there are %d snapshots already", MOST_SNAPSHOTS);
    amc_snapshot snapshot = amc_snapshot_take();
    if (!snapshot.id) return;
    if (entry) {
        amc_snapshot_free(entry->snapshot);
    } else {
        entry = &snapshots.list[snapshots.count++];
        memcpy(entry->name, name, strlen(name) + 1);
    }
    entry->snapshot = snapshot;
}

void script_snapshot_restore(script_call *call, const char *name, int value) {
    const named *entry = require(call, name);
    script_push_encoded(call, 0, value, "value");
    size_t size;
    const char *encoded = lua_tolstring(call->lua, -1, &size);
    if (size > sizeof snapshots.value)
        script_refuse(call, &(script_place){.name = "value"}, "takes more than %zu bytes",
                      sizeof snapshots.value);
    if (!amc_snapshot_restore(entry->snapshot)) return;
    memcpy(snapshots.value, encoded, size);
    snapshots.has_restored = true;
}

void script_snapshot_free(script_call *call, const char *name) {
    named *entry = require(call, name);
    if (amc_snapshot_free(entry->snapshot)) *entry = snapshots.list[--snapshots.count];
}

bool script_snapshot_exists(script_call *call, const char *name) {
    (void)call;
    return find(name) != NULL;
}

bool script_push_restored(lua_State *lua) {
    if (!snapshots.has_restored) return false;
    snapshots.has_restored = false;
    script_push_decoded(lua, snapshots.value);
    return true;
}
