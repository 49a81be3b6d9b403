/* Two paths are compared by the file that they lead to, so links and spellings make no difference.
 * An output that does not exist yet is made for the length of the comparison, which also shows that
 * it can be. */
#include "app/paths.h"

#include "base/error.h"
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const NOUNS[AMC_PATH_USES] = {"replay", "recording", "trace", "report",
                                                 "screenshot"};

/* The lock guards the list and the `claimed` paths of its members. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static amc_list claimants;

/* A path is refused for an error of file.h's, or because a rival has claimed its file. */
typedef struct refusal {
    int error;
    const amc_paths *rival;
    amc_path_use rival_use;
} refusal;

static bool may_share(const struct stat *file, amc_path_use use, amc_path_use rival_use) {
    /* A device such as /dev/null keeps nothing that could be lost. */
    if (S_ISCHR(file->st_mode)) return true;
    /* Reports follow one another down a pipe, each in one piece. */
    if (S_ISFIFO(file->st_mode)) return use == AMC_PATH_REPORT && rival_use == AMC_PATH_REPORT;
    /* A recording only grows, so it can be replayed while it is being made. */
    return use == AMC_PATH_REPLAY && rival_use <= AMC_PATH_RECORDING;
}

static bool leads_to(const char *path, const struct stat *file) {
    struct stat found;
    return path && stat(path, &found) == 0 && found.st_dev == file->st_dev &&
           found.st_ino == file->st_ino;
}

static refusal find_rival(const struct stat *file, amc_path_use use) {
    for (amc_link *link = claimants.first; link; link = link->next) {
        const amc_paths *rival = AMC_MEMBER(link, amc_paths, link);
        for (amc_path_use rival_use = 0; rival_use < AMC_PATH_USES; rival_use++) {
            if (!may_share(file, use, rival_use) && leads_to(rival->claimed[rival_use], file))
                return (refusal){.rival = rival, .rival_use = rival_use};
        }
    }
    return (refusal){0};
}

static refusal try_existing_output(const char *path, const struct stat *file, amc_path_use use) {
    if (S_ISDIR(file->st_mode)) return (refusal){EISDIR};
    if (access(path, W_OK) != 0) return (refusal){errno};
    refusal found = find_rival(file, use);
    if (!found.rival && amc_file_is_in_use(path)) found.error = AMC_FILE_IN_USE;
    return found;
}

static refusal try_new_output(const amc_paths *paths, const char *path, amc_path_use use) {
    int made = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (made < 0) return (refusal){errno};
    close(made);
    struct stat file;
    if (stat(path, &file) != 0) return (refusal){errno};
    refusal found = try_existing_output(path, &file, use);

    /* Another run may have opened the file in the meantime, and then it must stay. If the path is a
     * link, what was made is its target. */
    bool is_anothers = found.error == AMC_FILE_IN_USE || (found.rival && found.rival != paths);
    char target[PATH_MAX];
    if (!is_anothers && realpath(path, target)) unlink(target);
    return found;
}

static refusal try_path(const amc_paths *paths, const char *path, amc_path_use use) {
    struct stat file;
    bool exists = stat(path, &file) == 0;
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
    paths->claimed[use] = strdup(path);
    return (refusal){paths->claimed[use] ? 0 : ENOMEM};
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
    paths->owner = getpid();
    pthread_mutex_lock(&lock);
    amc_list_append(&claimants, &paths->link);
    for (amc_path_use use = 0; use < AMC_PATH_USES; use++) {
        refusal why = wanted[use] ? claim(paths, wanted[use], use) : (refusal){0};
        if (!why.error && !why.rival) continue;
        /* The earlier claims go before the lock does, so that they refuse no other Application. */
        give_up_claims(paths);
        pthread_mutex_unlock(&lock);
        return refuse(paths, wanted[use], use, why);
    }
    pthread_mutex_unlock(&lock);
    return true;
}

void amc_paths_release(amc_paths *paths) {
    if (!paths->owner) return;
    pthread_mutex_lock(&lock);
    give_up_claims(paths);
    pthread_mutex_unlock(&lock);
}

bool amc_paths_may_write(const amc_paths *paths, amc_path_use use) {
    return paths->owner == getpid() || refuse_output(paths->claimed[use], use, AMC_FILE_INHERITED);
}
