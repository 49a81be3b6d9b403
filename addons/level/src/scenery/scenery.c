/* Loading and unloading. Levels overlap in time, since a game loads the next before the last has
 * been cleaned up, so each scenery looks at the others before it takes anything away. */
#include "scenery/scenery_data.h"

#include <amc/camera.h>
#include <amc/draw.h>
#include <amc/manager.h>
#include <amc/snapshot.h>

#include <stdlib.h>

/* Each layer of the map takes this many draw layers: its own, and one that is left free. */
enum { DRAW_LAYER_STEP = 2 };

static const amc_addon SCENERIES = {.size = sizeof(amc_scenery_link *), .is_state = true};

static int draw_layer_at(const amc_scenery *scenery, size_t index) {
    return scenery->draw_layer + DRAW_LAYER_STEP * (int)index;
}

int amc_scenery_draw_layer(const amc_scenery *scenery, const amc_map_layer *layer) {
    return draw_layer_at(scenery, (size_t)(layer - scenery->placement->map->layers));
}

amc_color amc_scenery_fade(amc_color color, double opacity) {
    amc_color faded = amc_color_fade(color, opacity);
    return faded ? faded : AMC_TRANSPARENT;
}

static bool load_layer(const char *function, amc_scenery *scenery, size_t index) {
    const amc_map_layer *layer = &scenery->placement->map->layers[index];
    if (layer->kind == AMC_MAP_IMAGE_LAYER && *layer->image.path) {
        scenery->layer_textures[index] = amc_level_textures_load(
            function, &scenery->textures, &layer->image, (amc_texture_desc){0});
        if (!scenery->layer_textures[index]) return false;
    }
    scenery->link->parallax_before[index] = amc_camera_parallax(draw_layer_at(scenery, index));
    if (!amc_camera_set_parallax(draw_layer_at(scenery, index), layer->style.parallax))
        return false;
    scenery->parallax_count++;
    return true;
}

static bool join_list(const char *function, amc_scenery *scenery) {
    scenery->list = (amc_scenery_link **)amc_addon_data(function, &SCENERIES);
    if (!scenery->list) return false;
    size_t layers = scenery->placement->map->layer_count;
    scenery->link = amc_memory_allocate(sizeof *scenery->link + layers * sizeof(amc_vec2));
    if (!scenery->link) return false;
    scenery->link->scenery = scenery;
    amc_scenery_link **end = scenery->list;
    while (*end) end = &(*end)->newer;
    *end = scenery->link;
    return true;
}

static bool load_pictures(const char *function, amc_scenery *scenery, bool smooth) {
    const amc_map *map = scenery->placement->map;
    if (!join_list(function, scenery)) return false;
    scenery->layer_textures = (const char **)calloc(map->layer_count + 1, sizeof(char *));
    if (!scenery->layer_textures || !amc_level_textures_init(&scenery->textures, map, smooth))
        return amc_addon_refuse(function, "out of memory");
    bool loaded =
        amc_tile_catalog_load(function, &scenery->catalog, scenery->placement, &scenery->textures);
    for (size_t i = 0; loaded && i < map->layer_count; i++)
        loaded = load_layer(function, scenery, i);
    amc_level_textures_sort(&scenery->textures);
    return loaded;
}

static void release(void *block) {
    amc_scenery *scenery = block;
    amc_level_textures_free(&scenery->textures);
    amc_tile_catalog_free(&scenery->catalog);
    free((void *)scenery->layer_textures);
}

amc_scenery *amc_scenery_load(const char *function, const amc_placement *placement, int draw_layer,
                              bool smooth) {
    amc_scenery *scenery = amc_memory_allocate_resource(sizeof *scenery, release);
    if (!scenery) return NULL;
    *scenery = (amc_scenery){placement, draw_layer, amc_manager_find("Renderer").id != 0};
    if (amc_scenery_check(function, scenery) &&
        (!scenery->is_drawn || load_pictures(function, scenery, smooth))) {
        return scenery;
    }
    amc_scenery_free(scenery);
    return NULL;
}

/* If a newer level has since taken the draw layer, it is left to that one to put it back. */
static void put_back_parallax(const amc_scenery *scenery, size_t index) {
    int draw_layer = draw_layer_at(scenery, index);
    amc_vec2 before = scenery->link->parallax_before[index];
    for (amc_scenery_link *newer = scenery->link->newer; newer; newer = newer->newer) {
        int above = draw_layer - newer->scenery->draw_layer;
        if (above >= 0 && above % DRAW_LAYER_STEP == 0 &&
            (size_t)above / DRAW_LAYER_STEP < newer->scenery->parallax_count) {
            newer->parallax_before[above / DRAW_LAYER_STEP] = before;
            return;
        }
    }
    amc_camera_set_parallax(draw_layer, before);
}

static void unload_unless_shared(const amc_scenery_link *others, const char *id) {
    for (; others; others = others->newer) {
        if (amc_level_textures_have(&others->scenery->textures, id)) return;
    }
    if (amc_texture_is_loaded(id)) amc_texture_unload(id);
}

void amc_scenery_free(amc_scenery *scenery) {
    if (!scenery) return;
    if (scenery->link) {
        amc_scenery_link **link = scenery->list;
        while (*link != scenery->link) link = &(*link)->newer;
        *link = scenery->link->newer;
        for (size_t i = scenery->parallax_count; i > 0; i--) put_back_parallax(scenery, i - 1);
        for (size_t i = 0; i < scenery->textures.count; i++)
            unload_unless_shared(*scenery->list, scenery->textures.ids[i]);
    }
    amc_memory_free(scenery->link);
    amc_memory_free(scenery);
}
