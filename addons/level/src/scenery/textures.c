#include "scenery/textures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct request {
    const char *function, *path;
    amc_level_textures *textures;
    amc_texture_desc desc;
} request;

bool amc_level_textures_init(amc_level_textures *textures, const amc_map *map, bool smooth) {
    size_t most = map->layer_count + map->tileset_count;
    for (size_t i = 0; i < map->tileset_count; i++) most += map->tilesets[i]->described_count;
    *textures = (amc_level_textures){(char **)calloc(most + 1, sizeof(char *)), 0, smooth};
    return textures->ids != NULL;
}

static unsigned long checksum_of_cut(const amc_texture_desc *desc) {
    const int64_t fields[] = {desc->width,   desc->frame_width, desc->frame_height, desc->margin,
                              desc->spacing, desc->nearest,     desc->color_key};
    unsigned long sum = crc32(0, (const Bytef *)fields, sizeof fields);
    if (!desc->frames) return sum;
    return crc32(sum, (const Bytef *)desc->frames,
                 (uInt)(desc->frame_count * sizeof *desc->frames));
}

static char *make_id(const char *path, const amc_texture_desc *desc) {
    size_t size = strlen(path) + sizeof "#0123456701234567";
    char *id = malloc(size);
    if (!id) return NULL;
    unsigned long pixels = crc32(0, desc->pixels, 4u * (uInt)desc->width * (uInt)desc->height);
    snprintf(id, size, "%s#%08lx%08lx", path, pixels, checksum_of_cut(desc));
    return id;
}

static bool store(const void *pixels, int width, int height, void *user) {
    request *asked = user;
    asked->desc.pixels = pixels;
    asked->desc.width = width;
    asked->desc.height = height;
    char *id = make_id(asked->path, &asked->desc);
    if (!id) return amc_addon_refuse(asked->function, "out of memory");
    asked->desc.id = asked->textures->ids[asked->textures->count++] = id;
    return amc_texture_is_loaded(id) || amc_texture_load(&asked->desc);
}

const char *amc_level_textures_load(const char *function, amc_level_textures *textures,
                                    const amc_map_image *image, amc_texture_desc cut) {
    amc_map_prefix prefix = amc_map_prefix_of(function, image->place);
    request asked = {prefix.text, image->path, textures, cut};
    asked.desc.nearest = !textures->smooth;
    asked.desc.color_key = image->transparent;
    bool loaded = amc_addon_read_image(prefix.text, image->path, store, &asked).x > 0;
    return loaded ? asked.desc.id : NULL;
}

static int compare_ids(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void amc_level_textures_sort(amc_level_textures *textures) {
    qsort((void *)textures->ids, textures->count, sizeof *textures->ids, compare_ids);
}

bool amc_level_textures_have(const amc_level_textures *textures, const char *id) {
    return bsearch((const void *)&id, (const void *)textures->ids, textures->count,
                   sizeof *textures->ids, compare_ids) != NULL;
}

void amc_level_textures_free(amc_level_textures *textures) {
    for (size_t i = 0; i < textures->count; i++) free(textures->ids[i]);
    free((void *)textures->ids);
}
