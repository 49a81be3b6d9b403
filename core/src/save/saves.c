#include "save/saves.h"

#include "platform/process.h"

#include <amc/internal/file.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static const amc_save_place MEMORY = {"", .in_memory = true};

const char *amc_save_verb(amc_save_operation operation) {
    return operation == AMC_SAVE_READ ? "read" : operation == AMC_SAVE_WRITE ? "write" : "remove";
}

static amc_save_bytes *copy_of(const void *bytes, size_t size) {
    amc_save_bytes *copy = amc_save_bytes_new(size);
    if (copy && size) memcpy(copy->bytes, bytes, size);
    return copy;
}

static int write_in_memory(amc_table *table, const amc_save_call *call) {
    amc_save_bytes *copy = copy_of(call->bytes, call->size);
    amc_table_entry *entry =
        copy ? amc_table_insert(AMC_SCRATCH, table, call->name, strlen(call->name)) : NULL;
    amc_free(entry ? entry->value : copy);
    if (entry) entry->value = copy;
    return entry ? 0 : ENOMEM;
}

static int remove_from_memory(amc_table *table, const char *name) {
    amc_table_entry *entry = amc_table_find(table, name, strlen(name));
    if (!entry) return ENOENT;
    amc_free(entry->value);
    amc_table_remove(table, entry);
    return 0;
}

/* These two give zero or an error, as the functions of folder.h do. */

static int perform_in_memory(amc_table *table, const amc_save_call *call, amc_save_bytes **found) {
    if (call->operation == AMC_SAVE_WRITE) return write_in_memory(table, call);
    if (call->operation == AMC_SAVE_REMOVE) return remove_from_memory(table, call->name);
    const amc_table_entry *entry = amc_table_find(table, call->name, strlen(call->name));
    if (!entry) return ENOENT;
    const amc_save_bytes *kept = entry->value;
    *found = copy_of(kept->bytes, kept->size);
    return *found ? 0 : ENOMEM;
}

static int perform_on_disk(const char *folder, const amc_save_call *call, amc_save_bytes **found) {
    if (call->operation == AMC_SAVE_READ) return amc_save_folder_read(folder, call->name, found);
    if (call->operation == AMC_SAVE_REMOVE) return amc_save_folder_remove(folder, call->name);
    return amc_save_folder_write(folder, call->name, call->bytes, call->size);
}

/* Gives the folder of a place that names none, or the call's reason for failing. The program's name
 * is checked for saves in memory too, so that amc-stress finds what a player would. */
static bool find_folder(amc_save_place place, char folder[AMC_SAVE_PATH_SIZE],
                        amc_save_call *call) {
    const char *problem = amc_folder_name_problem(place.program);
    if (problem) {
        snprintf(call->reason, sizeof call->reason,
                 "the Application's name, \"%.255s\", must name the folder of its saves, and %s",
                 place.program, problem);
        return false;
    }
    if (place.in_memory) return true;
    size_t name_size = strlen(place.program) + 2;
    if (!amc_find_data_folder(folder, AMC_SAVE_PATH_SIZE - name_size)) {
        snprintf(call->reason, sizeof call->reason,
                 "the environment names no data folder for this user; give --saves");
        return false;
    }
    snprintf(folder + strlen(folder), name_size, "/%s", place.program);
    return true;
}

static void conclude(amc_save_call *call, const char *where, int error) {
    if (!error) {
        call->outcome = AMC_SAVE_DONE;
    } else if (error == ENOENT && call->operation != AMC_SAVE_WRITE) {
        call->outcome = AMC_SAVE_MISSING;
    } else {
        call->outcome = AMC_SAVE_FAILED;
        snprintf(call->reason, sizeof call->reason, "cannot %s \"%s\" in %.700s: %s",
                 amc_save_verb(call->operation), call->name, where, amc_file_error_text(error));
    }
}

void amc_saves_perform(amc_saves *saves, amc_save_place place, amc_save_call *call) {
    char usual_folder[AMC_SAVE_PATH_SIZE];
    const char *folder = place.folder ? place.folder : usual_folder;
    amc_save_bytes *found = NULL;
    if (!place.folder && !find_folder(place, usual_folder, call)) {
        call->outcome = AMC_SAVE_FAILED;
    } else if (place.in_memory) {
        conclude(call, "memory", perform_in_memory(&saves->in_memory, call, &found));
    } else {
        conclude(call, folder, perform_on_disk(folder, call, &found));
    }
    if (call->operation != AMC_SAVE_READ) return;
    amc_free(saves->last_read);
    saves->last_read = found;
    call->bytes = found ? found->bytes : NULL;
    call->size = found ? found->size : 0;
}

bool amc_saves_repeat(amc_saves *saves, amc_save_call *call) {
    if (call->outcome == AMC_SAVE_FAILED) return true;
    if (call->outcome == AMC_SAVE_MISSING || call->operation == AMC_SAVE_REMOVE) {
        remove_from_memory(&saves->in_memory, call->name);
        return true;
    }
    conclude(call, "memory", write_in_memory(&saves->in_memory, call));
    if (call->operation == AMC_SAVE_READ && call->outcome == AMC_SAVE_DONE)
        amc_saves_perform(saves, MEMORY, call);
    return call->outcome == AMC_SAVE_DONE;
}

void amc_saves_free(amc_saves *saves) {
    amc_table_free(&saves->in_memory, amc_free);
    amc_free(saves->last_read);
}
