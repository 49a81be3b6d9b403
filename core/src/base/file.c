#include "base/file.h"

#include "base/write_guard.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

const char *amc_file_error_text(int error) {
    switch (error) {
    case AMC_FILE_IN_USE:
        return "another run is using it";
    case AMC_FILE_INHERITED:
        return "it belongs to the process from which this one was forked";
    case AMC_FILE_NOT_REGULAR:
        return "it is not a regular file";
    case AMC_FILE_SHRANK:
        return "it shrank while in use";
    default:
        return strerror(error);
    }
}

static bool fail(amc_file *file, int error) {
    if (!file->error) file->error = error;
    return false;
}

static bool open_descriptor(amc_file *file, const char *path, int flags) {
    *file = (amc_file){.owner = getpid(), .is_written = flags & O_WRONLY};
    int opened = open(path, flags | O_CLOEXEC, 0666);
    if (opened < 0) return fail(file, errno);
    file->descriptor = opened;
    if (opened <= STDERR_FILENO) {
        file->descriptor = fcntl(opened, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        if (file->descriptor < 0) fail(file, errno);
        close(opened);
    }
    return file->is_open = !file->error;
}

/* A file system that has no locks does not stop a run. */
static bool lock(const amc_file *file, int type) {
    return flock(file->descriptor, type | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

bool amc_file_create(amc_file *file, const char *path) {
    if (!open_descriptor(file, path, O_WRONLY | O_CREAT)) return false;
    struct stat status;
    if (fstat(file->descriptor, &status) != 0) {
        fail(file, errno);
    } else if (S_ISREG(status.st_mode)) {
        if (!lock(file, LOCK_EX)) fail(file, AMC_FILE_IN_USE);
        if (!file->error && ftruncate(file->descriptor, 0) != 0) fail(file, errno);
    }
    return !file->error || amc_file_close(file);
}

bool amc_file_is_inherited(const amc_file *file) {
    return file->owner != getpid();
}

static void write_through(amc_file *file, const unsigned char *bytes, size_t size) {
    if (!size || file->error) return;
    if (amc_file_is_inherited(file)) fail(file, AMC_FILE_INHERITED);
    amc_write_guard guard;
    amc_write_guard_begin(&guard);
    for (size_t done = 0; done < size && !file->error;) {
        ssize_t count = write(file->descriptor, bytes + done, size - done);
        if (count > 0) {
            done += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            fail(file, count ? errno : ENOSPC);
        }
    }
    amc_write_guard_end(&guard, file->error != 0);
}

bool amc_file_flush(amc_file *file) {
    write_through(file, file->buffer, file->buffered);
    file->buffered = 0;
    return !file->error;
}

void amc_file_write(amc_file *file, const void *bytes, size_t size) {
    if (size > sizeof file->buffer - file->buffered) amc_file_flush(file);
    if (size > sizeof file->buffer) {
        write_through(file, bytes, size);
    } else {
        memcpy(file->buffer + file->buffered, bytes, size);
        file->buffered += size;
    }
}

void amc_file_write_text(amc_file *file, const char *text) {
    amc_file_write(file, text, strlen(text));
}

bool amc_file_open(amc_file *file, const char *path, uint64_t *size) {
    *file = (amc_file){0};
    /* This comes first, since merely opening a pipe or a device can block or have effects. */
    struct stat status;
    if (stat(path, &status) != 0) return fail(file, errno);
    if (!S_ISREG(status.st_mode)) return fail(file, AMC_FILE_NOT_REGULAR);
    *size = (uint64_t)status.st_size;
    if (!open_descriptor(file, path, O_RDONLY)) return false;
    /* A recording can be read while it is still being written, and then its writer has the lock. */
    lock(file, LOCK_SH);
    return true;
}

/* pread leaves the descriptor's own position alone, which a forked child shares. */
static void fill_buffer(amc_file *file, uint64_t offset) {
    ssize_t count = pread(file->descriptor, file->buffer, sizeof file->buffer, (off_t)offset);
    if (count == 0) fail(file, AMC_FILE_SHRANK);
    if (count < 0 && errno != EINTR) fail(file, errno);
    file->offset = offset;
    file->buffered = count > 0 ? (size_t)count : 0;
}

bool amc_file_read(amc_file *file, uint64_t offset, void *bytes, size_t size) {
    for (size_t done = 0; done < size && !file->error;) {
        uint64_t next = offset + done;
        if (next < file->offset || next >= file->offset + file->buffered) fill_buffer(file, next);
        size_t start = (size_t)(next - file->offset), count = file->buffered - start;
        if (count > size - done) count = size - done;
        memcpy((unsigned char *)bytes + done, file->buffer + start, count);
        done += count;
    }
    return !file->error;
}

bool amc_file_close(amc_file *file) {
    if (!file->is_open) return !file->error;
    if (file->is_written) amc_file_flush(file);
    /* Closing would leave the lock with any forked child, which shares it. */
    if (!amc_file_is_inherited(file)) flock(file->descriptor, LOCK_UN);
    /* A network file system may report a full disk only now. */
    if (close(file->descriptor) != 0) fail(file, errno);
    file->is_open = false;
    return !file->error;
}

bool amc_file_is_in_use(const char *path) {
    amc_file file;
    uint64_t size;
    bool in_use = amc_file_open(&file, path, &size) && !lock(&file, LOCK_EX);
    amc_file_close(&file);
    return in_use;
}
