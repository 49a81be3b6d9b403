#include <amc/internal/file.h>

#include "platform/files.h"
#include "platform/process.h"

#include <string.h>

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

static void keep_first_error(amc_file *file, int error) {
    if (!file->error) file->error = error;
}

bool amc_file_create(amc_file *file, const char *path) {
    *file = (amc_file){.owner = amc_process_id(), .is_written = true};
    file->error = amc_descriptor_create(path, &file->descriptor);
    return file->is_open = !file->error;
}

bool amc_file_open(amc_file *file, const char *path, uint64_t *size) {
    *file = (amc_file){.owner = amc_process_id()};
    file->error = amc_descriptor_open(path, &file->descriptor, size);
    return file->is_open = !file->error;
}

bool amc_file_is_inherited(const amc_file *file) {
    return file->owner != amc_process_id();
}

static void write_through(amc_file *file, const void *bytes, size_t size) {
    if (!size || file->error) return;
    file->error = amc_file_is_inherited(file) ? AMC_FILE_INHERITED
                                              : amc_descriptor_write(file->descriptor, bytes, size);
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

static void fill_buffer(amc_file *file, uint64_t offset) {
    file->offset = offset;
    file->error = amc_descriptor_read(file->descriptor, offset, file->buffer, sizeof file->buffer,
                                      &file->buffered);
    if (!file->buffered) keep_first_error(file, AMC_FILE_SHRANK);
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
    keep_first_error(file, amc_descriptor_close(file->descriptor, amc_file_is_inherited(file)));
    file->is_open = false;
    return !file->error;
}
