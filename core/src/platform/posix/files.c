#include "platform/files.h"

#include "platform/posix/write_guard.h"

#include <amc/internal/file.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* The descriptor is never that of a closed stdin, stdout or stderr. */
static int open_descriptor(const char *path, int flags, intptr_t *descriptor) {
    int opened = open(path, flags | O_CLOEXEC, 0666);
    if (opened < 0) return errno;
    *descriptor = opened;
    if (opened > STDERR_FILENO) return 0;
    *descriptor = fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    int error = *descriptor < 0 ? errno : 0;
    close(opened);
    return error;
}

/* A file system that has no locks does not stop a run. */
static bool lock(intptr_t descriptor, int type) {
    return flock((int)descriptor, type | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

static int lock_and_empty(int descriptor) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return errno;
#ifdef __APPLE__
    /* macOS sends SIGPIPE to the whole process, where one thread's mask cannot hold it back. */
    fcntl(descriptor, F_SETNOSIGPIPE, 1);
#endif
    if (!S_ISREG(status.st_mode)) return 0;
    if (!lock(descriptor, LOCK_EX)) return AMC_FILE_IN_USE;
    return ftruncate(descriptor, 0) == 0 ? 0 : errno;
}

int amc_descriptor_create(const char *path, intptr_t *descriptor) {
    int error = open_descriptor(path, O_WRONLY | O_CREAT, descriptor);
    if (error) return error;
    error = lock_and_empty((int)*descriptor);
    if (error) amc_descriptor_close(*descriptor, false);
    return error;
}

int amc_descriptor_open(const char *path, intptr_t *descriptor, uint64_t *size) {
    /* This comes first, since merely opening a pipe or a device can block or have effects. */
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    if (!S_ISREG(status.st_mode)) return AMC_FILE_NOT_REGULAR;
    int error = open_descriptor(path, O_RDONLY, descriptor);
    if (error) return error;
    /* Another file may have been renamed to this path in the meantime, so the size is asked anew.
     */
    if (fstat((int)*descriptor, &status) != 0) {
        error = errno;
        close((int)*descriptor);
        return error;
    }
    *size = (uint64_t)status.st_size;
    /* The lock is refused while the file is still being written, and then its writer has one. */
    lock(*descriptor, LOCK_SH);
    return 0;
}

int amc_descriptor_write(intptr_t descriptor, const void *bytes, size_t size) {
    amc_write_guard guard;
    amc_write_guard_begin(&guard);
    int error = 0;
    for (size_t done = 0; done < size && !error;) {
        ssize_t count = write((int)descriptor, (const char *)bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            error = count ? errno : ENOSPC;
        }
    }
    amc_write_guard_end(&guard, error != 0);
    return error;
}

/* pread leaves the descriptor's own position alone, which a forked child shares. */
int amc_descriptor_read(intptr_t descriptor, uint64_t offset, void *bytes, size_t capacity,
                        size_t *count) {
    ssize_t got;
    do {
        got = pread((int)descriptor, bytes, capacity, (off_t)offset);
    } while (got < 0 && errno == EINTR);
    *count = got > 0 ? (size_t)got : 0;
    return got < 0 ? errno : 0;
}

/* EINVAL means that the file system has no such thing. */
int amc_descriptor_sync(intptr_t descriptor) {
    while (fsync((int)descriptor) != 0) {
        if (errno != EINTR) return errno == EINVAL ? 0 : errno;
    }
    return 0;
}

int amc_descriptor_close(intptr_t descriptor, bool inherited) {
    /* Closing alone would leave the lock with any forked child. */
    if (!inherited) flock((int)descriptor, LOCK_UN);
    /* A network file system may report a full disk only now. */
    return close((int)descriptor) == 0 ? 0 : errno;
}

int amc_path_inspect(const char *path, amc_path_target *target) {
    struct stat status;
    if (stat(path, &status) != 0) return errno;
    amc_path_type type = S_ISDIR(status.st_mode)    ? AMC_PATH_FOLDER
                         : S_ISCHR(status.st_mode)  ? AMC_PATH_DEVICE
                         : S_ISFIFO(status.st_mode) ? AMC_PATH_PIPE
                                                    : AMC_PATH_FILE;
    *target = (amc_path_target){type, (uint64_t)status.st_dev, (uint64_t)status.st_ino};
    return 0;
}

int amc_path_check_writable(const char *path) {
    return access(path, W_OK) == 0 ? 0 : errno;
}

bool amc_path_is_in_use(const char *path) {
    intptr_t descriptor = -1;
    uint64_t size;
    if (amc_descriptor_open(path, &descriptor, &size) != 0) return false;
    bool in_use = !lock(descriptor, LOCK_EX);
    amc_descriptor_close(descriptor, false);
    return in_use;
}

int amc_path_make_file(const char *path) {
    int made = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (made < 0) return errno;
    close(made);
    return 0;
}

void amc_path_remove_target(const char *path) {
    char target[PATH_MAX];
    if (realpath(path, target)) unlink(target);
}

int amc_path_remove(const char *path) {
    return unlink(path) == 0 ? 0 : errno;
}

int amc_path_replace(const char *from, const char *to) {
    return rename(from, to) == 0 ? 0 : errno;
}

char *amc_path_last_separator(char *path) {
    return strrchr(path, '/');
}

int amc_folder_make(const char *path) {
    if (mkdir(path, 0700) != 0) return errno == EEXIST ? 0 : errno;
    char parent[PATH_MAX];
    if ((size_t)snprintf(parent, sizeof parent, "%s/..", path) < sizeof parent)
        amc_folder_sync(parent);
    return 0;
}

void amc_folder_sync(const char *path) {
    intptr_t descriptor = -1;
    if (open_descriptor(path, O_RDONLY | O_DIRECTORY, &descriptor) != 0) return;
    amc_descriptor_sync(descriptor);
    close((int)descriptor);
}
