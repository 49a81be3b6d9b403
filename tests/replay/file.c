#include "file.h"

#include "support/check.h"

void file_load(file *into, const char *path) {
    into->size = load_bytes(path, into->bytes, sizeof into->bytes);
    assert_true(into->size < sizeof into->bytes);
}
