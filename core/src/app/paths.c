/* Two paths are compared by the file that they lead to, so links and spellings make no difference.
 * An output that does not exist yet is made for the length of the comparison, which also shows that
 * it can be. */
#include "app/paths.h"

#include "platform/files.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <amc/internal/error.h>
#include <amc/internal/file.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char *const NOUNS[AMC_PATH_USES] = {"replay", "recording", "trace", "report",
                                                 "screenshot"};

/* The lock guards the list and the `claimed` paths of its members. */
static amc_mutex lock = AMC_MUTEX_INITIALIZER;
static amc_list claimants;

/* A path is refused for an error of file.h's, or because a rival has claimed its file. */
typedef struct refusal {
    int error;
    const amc_paths *rival;
    amc_path_use rival_use;
} refusal;

static bool may_share(const amc_path_target *file, amc_path_use use, amc_path_use rival_use) {
    /* A device such as /dev/null keeps nothing that could be lost. */
    if (file->type == AMC_PATH_DEVICE) return true;
    /* Reports follow one another down a pipe, each in one piece. */
    if (file->type == AMC_PATH_PIPE) return use == AMC_PATH_REPORT && rival_use == AMC_PATH_REPORT;
    /* A recording only grows, so it can be replayed while it is being made. */
    return use == AMC_PATH_REPLAY && rival_use <= AMC_PATH_RECORDING;
}

static bool leads_to(const char *path, const amc_path_target *file) {
    amc_path_target found;
    return path && amc_path_inspect(path, &found) == 0 && found.volume == file->volume &&
           found.number == file->number;
}

static refusal find_rival(const amc_path_target *file, amc_path_use use) {
    for (amc_link *link = claimants.first; link; link = link->next) {
        const amc_paths *rival = AMC_MEMBER(link, amc_paths, link);
        for (amc_path_use rival_use = 0; rival_use < AMC_PATH_USES; rival_use++) {
            if (!may_share(file, use, rival_use) && leads_to(rival->claimed[rival_use], file))
                return (refusal){.rival = rival, .rival_use = rival_use};
        }
    }
    return (refusal){0};
}

static refusal try_existing_output(const char *path, const amc_path_target *file,
                                   amc_path_use use) {
    if (file->type == AMC_PATH_FOLDER) return (refusal){EISDIR};
    int error = amc_path_check_writable(path);
    if (error) return (refusal){error};
    refusal found = find_rival(file, use);
    if (!found.rival && amc_path_is_in_use(path)) found.error = AMC_FILE_IN_USE;
    return found;
}

static refusal try_new_output(const amc_paths *paths, const char *path, amc_path_use use) {
    amc_path_target file;
    int error = amc_path_make_file(path);
    if (!error) error = amc_path_inspect(path, &file);
    if (error) return (refusal){error};

    refusal found = try_existing_output(path, &file, use);

    /* Another run may have opened the file in the meantime, and then it must stay. If the path is a
     * link, what was made is its target. */
    bool is_anothers = found.error == AMC_FILE_IN_USE || (found.rival && found.rival != paths);
    if (!is_anothers) amc_path_remove_target(path);
    return found;
}

static refusal try_path(const amc_paths *paths, const char *path, amc_path_use use) {
    amc_path_target file;
    bool exists = amc_path_inspect(path, &file) == 0;
    /* The reader says what else is wrong with a replay. */
    if (use == AMC_PATH_REPLAY) return exists ? find_rival(&file, use) : (refusal){0};
    return exists ? try_existing_output(path, &file, use) : try_new_output(paths, path, use);
}

static bool refuse_output(const char *path, amc_path_use use, int error) {
    return amc_refuse("amc", "cannot write the %s to %s: %s", NOUNS[use], path,
                      amc_file_error_text(error));
}

static bool refuse(const amc_paths *paths, const char *path, amc_path_use use, refusal why) {
    if (why.error == ENOMEM) return amc_out_of_memory("amc_open");
    if (why.error) return refuse_output(path, use, why.error);
    if (use == AMC_PATH_REPLAY) {
        return amc_refuse("amc", "cannot replay %s: another Application writes its %s there", path,
                          NOUNS[why.rival_use]);
    }
    if (why.rival_use == AMC_PATH_REPLAY)
        return amc_refuse("amc", "cannot write the %s to %s: it is being replayed", NOUNS[use],
                          path);
    return amc_refuse("amc", "cannot write the %s to %s: %s %s goes to the same file", NOUNS[use],
                      path, why.rival == paths ? "the" : "another Application's",
                      NOUNS[why.rival_use]);
}

static refusal claim(amc_paths *paths, const char *path, amc_path_use use) {
    refusal why = try_path(paths, path, use);
    if (why.error || why.rival) return why;
    size_t size = strlen(path) + 1;
    paths->claimed[use] = malloc(size);
    if (!paths->claimed[use]) return (refusal){ENOMEM};
    memcpy(paths->claimed[use], path, size);
    return (refusal){0};
}

/* The caller holds the lock. */
static void give_up_claims(amc_paths *paths) {
    amc_list_unlink(&claimants, &paths->link);
    for (amc_path_use use = 0; use < AMC_PATH_USES; use++) free(paths->claimed[use]);
    *paths = (amc_paths){0};
}

bool amc_paths_claim(amc_paths *paths, const amc_settings *settings) {
    const char *const wanted[AMC_PATH_USES] = {settings->replay, settings->record, settings->trace,
                                               settings->report, settings->screenshot};
    paths->owner = amc_process_id();
    amc_mutex_lock(&lock);
    amc_list_append(&claimants, &paths->link);
    for (amc_path_use use = 0; use < AMC_PATH_USES; use++) {
        refusal why = wanted[use] ? claim(paths, wanted[use], use) : (refusal){0};
        if (!why.error && !why.rival) continue;
        /* The earlier claims go before the lock does, so that they refuse no other Application. */
        give_up_claims(paths);
        amc_mutex_unlock(&lock);
        return refuse(paths, wanted[use], use, why);
    }
    amc_mutex_unlock(&lock);
    return true;
}

void amc_paths_release(amc_paths *paths) {
    if (!paths->owner) return;
    amc_mutex_lock(&lock);
    give_up_claims(paths);
    amc_mutex_unlock(&lock);
}

bool amc_paths_may_write(const amc_paths *paths, amc_path_use use) {
    return paths->owner == amc_process_id() ||
           refuse_output(paths->claimed[use], use, AMC_FILE_INHERITED);
}
