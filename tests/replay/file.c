#include "file.h"

#include "support/check.h"

#include <stdio.h>

void file_load(file *into, const char *path) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    into->size = fread(into->bytes, 1, sizeof into->bytes, stream);
    fclose(stream);
    assert_true(into->size < sizeof into->bytes);
}

void file_save(const char *path, const void *bytes, size_t size) {
    /* Truncating a file that has content makes some file systems flush it. */
    remove(path);
    FILE *stream = fopen(path, "wb");
    assert_non_null(stream);
    assert_int_equal(fwrite(bytes, 1, size, stream), size);
    assert_int_equal(fclose(stream), 0);
}

void assert_same_file(const char *path, const char *other) {
    static file a, b;
    file_load(&a, path);
    file_load(&b, other);
    assert_int_equal(a.size, b.size);
    assert_memory_equal(a.bytes, b.bytes, a.size);
}
