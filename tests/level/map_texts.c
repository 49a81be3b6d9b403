#include "map_texts.h"

#include <stdlib.h>
#include <string.h>

void save_map_text(const char *path, const char *text) {
    size_t size = strlen(text);
    char *quoted = malloc(size + 1);
    assert_non_null(quoted);
    memcpy(quoted, text, size + 1);
    for (char *c = quoted; c < quoted + size; c++) {
        if (*c == '\'') *c = '"';
    }
    save_bytes(path, quoted, size);
    free(quoted);
}

const amc_map *read_map_file(const char *path) {
    static amc_map *latest;
    amc_map_free(latest);
    latest = amc_map_read("read", path);
    return latest;
}

const amc_map *read_map_text(const char *text) {
    save_map_text("m", text);
    return read_map_file("m");
}

static char *texts[2];

void free_repeated(void) {
    free(texts[0]);
    free(texts[1]);
    texts[0] = texts[1] = NULL;
}

const char *repeated(const char *before, const char *piece, size_t count, const char *after) {
    static int turn;
    turn = !turn;
    free(texts[turn]);
    const char *mark = strchr(piece, '#');
    size_t size = strlen(piece);
    char *end = texts[turn] =
        malloc(strlen(before) + (size + (mark ? 20 : 0)) * count + strlen(after) + 1);
    assert_non_null(end);
    end += sprintf(end, "%s", before);
    for (size_t i = 1; i <= count; i++) {
        if (mark) {
            end += sprintf(end, "%.*s%zu%s", (int)(mark - piece), piece, i, mark + 1);
        } else {
            for (size_t j = 0; j < size; j++) *end++ = piece[j];
        }
    }
    sprintf(end, "%s", after);
    return texts[turn];
}
