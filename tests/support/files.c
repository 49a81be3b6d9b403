#include "files.h"

#include "check.h"

#include <string.h>

const char *scratch_path(const char *name) {
    static char paths[8][PATH_CAPACITY];
    static size_t given;
    char *path = paths[given++ % 8];
    snprintf(path, PATH_CAPACITY, "%s/%s", scratch_folder(), name);
    return path;
}

static FILE *must_open(const char *path, const char *mode) {
    FILE *file = open_utf8(path, mode);
    if (!file) fail_msg("cannot open %s", path);
    return file;
}

static size_t load(const char *path, const char *mode, void *bytes, size_t capacity) {
    FILE *file = must_open(path, mode);
    size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    return size;
}

size_t load_bytes(const char *path, void *bytes, size_t capacity) {
    return load(path, "rb", bytes, capacity);
}

void save_bytes(const char *path, const void *bytes, size_t size) {
    /* Truncating a file that has content makes some file systems flush it. */
    remove(path);
    FILE *file = must_open(path, "wb");
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

const char *load_text(const char *path) {
    static char text[16384];
    text[load(path, "r", text, sizeof text - 1)] = '\0';
    return text;
}

void save_text(const char *path, const char *text) {
    save_bytes(path, text, strlen(text));
}

int64_t file_size(const char *path) {
    FILE *file = open_utf8(path, "rb");
    if (!file) return -1;
    assert_int_equal(fseek(file, 0, SEEK_END), 0);
    int64_t size = ftell(file);
    fclose(file);
    return size;
}

bool file_exists(const char *path) {
    return file_size(path) >= 0;
}

void assert_same_file(const char *path, const char *other) {
    FILE *a = must_open(path, "rb"), *b = must_open(other, "rb");
    size_t offset = 0;
    int byte, other_byte;
    while ((byte = getc(a)) == (other_byte = getc(b)) && byte != EOF) offset++;
    fclose(a);
    fclose(b);
    if (byte != other_byte) fail_msg("%s and %s differ at byte %u", path, other, (unsigned)offset);
}
