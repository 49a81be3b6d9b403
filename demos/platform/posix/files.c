#include "platform/system.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *system_create_file(const char *path) {
    return fopen(path, "wb");
}

FILE *system_append_to_file(const char *path) {
    return fopen(path, "ab");
}

static bool write_to_disk(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    bool written =
        fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    return fclose(file) == 0 && written;
}

/* This makes a new name outlast a power cut, where the file system can. It changes `path`. */
static void sync_folder_of(char *path) {
    int folder = open(dirname(path), O_RDONLY);
    if (folder < 0) return;
    fsync(folder);
    close(folder);
}

bool system_replace_file(const char *path, const void *bytes, size_t size) {
    /* A rename would replace a link and not its target, and would ignore a read-only file. */
    char target[PATH_MAX], temporary[PATH_MAX + 32];
    if (realpath(path, target)) path = target;
    if (access(path, W_OK) != 0 && errno != ENOENT) return false;

    snprintf(temporary, sizeof temporary, "%s.%ld.tmp", path, (long)getpid());
    if (!write_to_disk(temporary, bytes, size) || rename(temporary, path) != 0) {
        int cause = errno;
        unlink(temporary);
        errno = cause;
        return false;
    }
    sync_folder_of(temporary);
    return true;
}

void system_remove_file(const char *path) {
    char target[PATH_MAX];
    if (realpath(path, target)) unlink(target);
}

bool system_file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

bool system_is_same_file(const char *path, const char *other) {
    struct stat a, b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
