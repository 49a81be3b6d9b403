/* A write goes to a draft, which is synced to the disk and then renamed over the save. A reader
 * therefore finds the old file or the new one, whenever the writer dies.
 *
 * Writers take turns, by a lock that the system drops if its holder dies. So one draft serves the
 * whole folder, and each write clears away whatever a killed one left. */
#include "save/folder.h"

#include "platform/clock.h"
#include "platform/files.h"

#include <amc/internal/file.h>
#include <amc/internal/heap.h>
#include <amc/save.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* No save's name begins with a dot. */
static const char LOCK_NAME[] = ".lock", DRAFT_NAME[] = ".draft";

/* A writer waits no longer for its turn, since the other may be stopped in a debugger. */
static const amc_time LONGEST_WAIT = 10 * AMC_SECOND;

typedef struct path {
    char text[AMC_SAVE_PATH_SIZE];
} path;

static bool join(path *joined, const char *folder, const char *name) {
    return (size_t)snprintf(joined->text, sizeof joined->text, "%s/%s", folder, name) <
           sizeof joined->text;
}

amc_save_bytes *amc_save_bytes_new(size_t size) {
    amc_save_bytes *made = amc_allocate(AMC_SCRATCH, sizeof *made + size + 1);
    if (made) made->size = size;
    return made;
}

static int read_whole(amc_file *file, uint64_t size, amc_save_bytes **found) {
    if (size > AMC_MAX_SAVE_SIZE) return EFBIG;
    amc_save_bytes *read = amc_save_bytes_new((size_t)size);
    if (!read) return ENOMEM;
    if (amc_file_read(file, 0, read->bytes, read->size)) {
        *found = read;
    } else {
        amc_free(read);
    }
    return file->error;
}

int amc_save_folder_read(const char *folder, const char *name, amc_save_bytes **found) {
    path save;
    if (!join(&save, folder, name)) return ENAMETOOLONG;
    amc_file file;
    uint64_t size;
    if (!amc_file_open(&file, save.text, &size)) return file.error;
    int error = read_whole(&file, size, found);
    amc_file_close(&file);
    return error;
}

int amc_save_folder_remove(const char *folder, const char *name) {
    path save;
    int error = join(&save, folder, name) ? amc_path_remove(save.text) : ENAMETOOLONG;
    if (!error) amc_folder_sync(folder);
    return error;
}

/* Makes a folder, and any that are missing above it. The path is changed, and then put back. */
static int make_folders(char *folder) {
    int error = amc_folder_make(folder);
    char *separator = amc_path_last_separator(folder);
    if (error != ENOENT || !separator || separator == folder) return error;
    char kept = *separator;
    *separator = '\0';
    error = make_folders(folder);
    *separator = kept;
    return error ? error : amc_folder_make(folder);
}

static int await_turn(const char *lock, intptr_t *descriptor) {
    amc_time give_up_at = amc_clock_now() + LONGEST_WAIT;
    for (;;) {
        int error = amc_descriptor_create(lock, descriptor);
        if (error != AMC_FILE_IN_USE || amc_clock_now() > give_up_at) return error;
        amc_clock_sleep(AMC_SECOND / 1000);
    }
}

static int write_draft(const char *draft, const void *bytes, size_t size) {
    /* A reader, such as a backup, may still have a lock on an old draft. */
    amc_path_remove(draft);
    intptr_t descriptor;
    int error = amc_descriptor_create(draft, &descriptor);
    if (error) return error;
    error = amc_descriptor_write(descriptor, bytes, size);
    if (!error) error = amc_descriptor_sync(descriptor);
    int closing_error = amc_descriptor_close(descriptor, false);
    return error ? error : closing_error;
}

int amc_save_folder_write(const char *folder, const char *name, const void *bytes, size_t size) {
    path save, draft, lock, made;
    if (!join(&save, folder, name) || !join(&draft, folder, DRAFT_NAME) ||
        !join(&lock, folder, LOCK_NAME))
        return ENAMETOOLONG;
    memcpy(made.text, folder, strlen(folder) + 1);
    intptr_t turn;
    int error = await_turn(lock.text, &turn);
    if (error == ENOENT) {
        error = make_folders(made.text);
        if (!error) error = await_turn(lock.text, &turn);
    }
    if (error) return error;

    error = write_draft(draft.text, bytes, size);
    if (!error) error = amc_path_replace(draft.text, save.text);
    if (error) amc_path_remove(draft.text);
    amc_descriptor_close(turn, false);
    if (!error) amc_folder_sync(folder);
    return error;
}
