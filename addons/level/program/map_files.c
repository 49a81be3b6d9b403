#include "map_files.h"

#include "platform/files.h"

typedef void file_visitor(const char *path, void *user);

static void visit_image(const amc_map_image *image, file_visitor *visit, void *user) {
    if (*image->path) visit(image->path, user);
}

static void visit_files(const amc_map *map, file_visitor *visit, void *user) {
    for (size_t i = 0; i < map->file_count; i++) visit(map->files[i], user);
    for (size_t i = 0; i < map->layer_count; i++) visit_image(&map->layers[i].image, visit, user);
    for (size_t i = 0; i < map->tileset_count; i++) {
        const amc_map_tileset *tileset = map->tilesets[i];
        visit_image(&tileset->image, visit, user);
        for (size_t j = 0; j < tileset->described_count; j++)
            visit_image(&tileset->tiles[j].image, visit, user);
    }
}

static void add_stamp(const char *path, void *user) {
    uint64_t *sum = user;
    *sum = *sum * 31 + file_stamp(path);
}

uint64_t stamp_of_map(const amc_map *map) {
    uint64_t sum = 0;
    visit_files(map, add_stamp, &sum);
    return sum;
}

typedef struct search {
    const char *path;
    bool is_found;
} search;

static void compare(const char *path, void *user) {
    search *wanted = user;
    wanted->is_found = wanted->is_found || is_same_file(wanted->path, path);
}

bool is_file_of_map(const amc_map *map, const char *path) {
    search wanted = {path};
    visit_files(map, compare, &wanted);
    return wanted.is_found;
}
