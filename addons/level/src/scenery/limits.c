/* What amc cannot draw is refused here, where the error can name its place, and alike with a
 * renderer and without one. */
#include "map/names.h"
#include "scenery/scenery_data.h"

#include <amc/camera.h>
#include <amc/draw.h>
#include <amc/text.h>

#include <string.h>

/* This is the limit of amc_camera_set_parallax. */
static const double MOST_PARALLAX = 1e3;
/* This is in units. It leaves room below AMC_MAX_COORDINATE for a flip or a line of text. */
static const double MOST_REACH = 1e8;

static bool check_layer(const char *function, const amc_scenery *scenery, size_t index) {
    const amc_map_layer *layer = &scenery->placement->map->layers[index];
    int draw_layer = amc_scenery_draw_layer(scenery, layer);
    amc_vec2 parallax = layer->style.parallax;
    amc_map_prefix at = amc_map_prefix_of(function, layer->place);
    if (layer->blend != AMC_MAP_NORMAL && layer->blend != AMC_MAP_ADD) {
        return amc_addon_refuse(at.text,
                                "the blend mode \"%s\" is not supported; use normal or add",
                                amc_map_blend_names[layer->blend]);
    }
    return amc_addon_check_range(at.text, "the draw layer", draw_layer, -AMC_MAX_LAYER,
                                 AMC_MAX_LAYER) &&
           amc_addon_check_range(at.text, "parallaxx", parallax.x, -MOST_PARALLAX, MOST_PARALLAX) &&
           amc_addon_check_range(at.text, "parallaxy", parallax.y, -MOST_PARALLAX, MOST_PARALLAX);
}

static bool check_layers(const char *function, const amc_scenery *scenery) {
    const amc_map *map = scenery->placement->map;
    int scrolling = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        if (!check_layer(function, scenery, i)) return false;
        amc_vec2 parallax = map->layers[i].style.parallax;
        if ((parallax.x != 1 || parallax.y != 1) && ++scrolling > AMC_MAX_PARALLAX_LAYERS) {
            return amc_map_refuse(function, map->layers[i].place,
                                  "more than %d layers have a parallax", AMC_MAX_PARALLAX_LAYERS);
        }
    }
    return true;
}

static bool check_reach(const char *function, amc_map_place place, amc_vec2 reach) {
    return fmax(fabs(reach.x), fabs(reach.y)) <= MOST_REACH ||
           amc_map_refuse(function, place, "the picture's size or offset is more than 1e8 units");
}

static bool check_object(const char *function, const amc_placement *placement,
                         const amc_map_layer *layer, const amc_map_object *object) {
    const amc_map_text *text = object->text;
    if (!text && object->shape != AMC_MAP_TILE) return true;
    if (text && strlen(text->text) > AMC_MAX_TEXT_BYTES) {
        return amc_map_refuse(function, object->place, "the text has more than %d bytes",
                              AMC_MAX_TEXT_BYTES);
    }
    amc_vec2 size = amc_place_object(placement, layer, object).size;
    if (text) size.y = fmax(size.y, text->pixel_size / placement->pixels_per_unit);
    return check_reach(function, object->place, size);
}

static bool check_tile_box(const char *function, const amc_placement *placement,
                           const amc_map_tileset *tileset, uint32_t id) {
    amc_bounds box = amc_place_tile_box(placement, (amc_map_tile_ref){tileset, id});
    return check_reach(function, tileset->place, box.min) &&
           check_reach(function, tileset->place, box.max);
}

static bool check_tileset(const char *function, const amc_placement *placement,
                          const amc_map_tileset *tileset) {
    for (size_t i = 0; i < tileset->described_count; i++) {
        const amc_map_tile *tile = &tileset->tiles[i];
        if (tile->frame_count > AMC_MAX_KEYFRAMES) {
            return amc_map_refuse(function, tile->place, "the animation has more than %d frames",
                                  AMC_MAX_KEYFRAMES);
        }
        if (!check_tile_box(function, placement, tileset, tile->id)) return false;
    }
    return !*tileset->image.path || check_tile_box(function, placement, tileset, 0);
}

bool amc_scenery_check(const char *function, const amc_scenery *scenery) {
    const amc_placement *placement = scenery->placement;
    const amc_map *map = placement->map;
    for (size_t i = 0; i < map->tileset_count; i++)
        if (!check_tileset(function, placement, map->tilesets[i])) return false;
    for (size_t i = 0; i < map->layer_count; i++) {
        const amc_map_layer *layer = &map->layers[i];
        for (size_t j = 0; j < layer->object_count; j++)
            if (!check_object(function, placement, layer, &layer->objects[j])) return false;
    }
    return check_layers(function, scenery);
}
