/* The textures of one level. A texture's id says what is in it: the path, and a checksum of the
 * pixels and of how they are cut. So levels share what is the same, and an image that has been
 * saved anew is another texture, which leaves the levels that are already loaded alone. */
#ifndef AMC_LEVEL_SCENERY_TEXTURES_H
#define AMC_LEVEL_SCENERY_TEXTURES_H

#include "map/map.h"

#include <amc/texture.h>

typedef struct amc_level_textures {
    char **ids;
    size_t count;
    bool smooth;
} amc_level_textures;

/** Makes room for every image of a map. Returns false when out of memory. */
bool amc_level_textures_init(amc_level_textures *textures, const amc_map *map, bool smooth);

/** Loads an image unless it is already loaded, and returns its id, or null. `cut` gives only its
 *  grid or its frames. */
const char *amc_level_textures_load(const char *function, amc_level_textures *textures,
                                    const amc_map_image *image, amc_texture_desc cut);

/** Sorts the ids, which amc_level_textures_have needs. */
void amc_level_textures_sort(amc_level_textures *textures);

bool amc_level_textures_have(const amc_level_textures *textures, const char *id);

/** Frees the list, and unloads nothing. */
void amc_level_textures_free(amc_level_textures *textures);

#endif
