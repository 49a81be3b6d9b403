/* The pictures of tile objects and text objects. */
#include "scenery/scenery_data.h"

#include <amc/control.h>
#include <amc/controlee.h>
#include <amc/draw.h>
#include <amc/text.h>

#include <stdlib.h>

/* Tiled gives the size of a font's em, and amc that of a line, which is about this many ems. */
static const double LINE_HEIGHT = 1.17;

/* This is the data of a text's Control. The position in `desc` is in the Controlee's coordinates,
 * and the words are the map's. */
typedef struct label {
    amc_text_desc desc;
    const char *words;
    int draw_layer;
} label;

/* Objects at the same height keep the order of the file. */
static int compare_heights(const void *a, const void *b) {
    const amc_map_object *first = *(const amc_map_object *const *)a;
    const amc_map_object *second = *(const amc_map_object *const *)b;
    if (first->position.y != second->position.y)
        return first->position.y < second->position.y ? -1 : 1;
    return (first > second) - (first < second);
}

void amc_scenery_order_objects(const amc_map_layer *layer, const amc_map_object **order) {
    for (size_t i = 0; i < layer->object_count; i++) order[i] = &layer->objects[i];
    if (layer->is_drawn_top_down && layer->object_count)
        qsort((void *)order, layer->object_count, sizeof(const amc_map_object *), compare_heights);
}

static bool play(amc_sprite sprite, const amc_tile *tile) {
    return !tile->keyframe_count ||
           amc_sprite_play(sprite, &(amc_animation_desc){tile->keyframes, tile->keyframe_count});
}

static bool add_tile(const amc_scenery *scenery, const amc_map_layer *layer,
                     const amc_map_object *object, amc_controlee owner) {
    const amc_tile *tile = amc_tile_catalog_find(&scenery->catalog, object->tile);
    if (!tile || tile->empty) return true;
    amc_map_tile_ref unflipped = {object->tile.tileset, object->tile.id};
    amc_sprite_desc desc = {
        .texture = tile->texture,
        .frame = tile->frame,
        .size = amc_place_picture(scenery->placement, object, unflipped).size,
        .color = amc_scenery_fade(layer->style.tint, layer->style.opacity * object->opacity),
        .layer = amc_scenery_draw_layer(scenery, layer),
        .additive = layer->blend == AMC_MAP_ADD};
    amc_sprite sprite = amc_sprite_add(owner, &desc);
    return sprite.id && play(sprite, tile);
}

static double share_of(double part, double whole) {
    return whole != 0 ? part / whole : 0;
}

bool amc_scenery_show_tile(const char *function, const amc_scenery *scenery,
                           const amc_map_object *object, amc_controlee owner,
                           amc_map_tile_ref tile) {
    amc_sprite sprite = scenery->is_drawn ? amc_sprite_of(owner) : (amc_sprite){0};
    if (!sprite.id) return true;
    const amc_tile *shown = amc_tile_catalog_get(function, &scenery->catalog, tile);
    amc_picture_place place = amc_place_picture(scenery->placement, object, tile);
    amc_vec2 pivot = {share_of(-place.middle.x, place.size.x),
                      share_of(-place.middle.y, place.size.y)};
    /* The first play takes any memory that the second needs, before anything has changed. */
    return shown && play(sprite, shown) &&
           amc_sprite_set_texture(sprite, shown->texture, shown->frame) &&
           amc_sprite_set_size(sprite, place.size) && amc_sprite_set_pivot(sprite, pivot) &&
           play(sprite, shown);
}

static void draw_label(amc_control self) {
    const label *own = amc_control_data(self);
    amc_transform transform = amc_controlee_world_transform(amc_control_owner(self));
    amc_text_desc desc = own->desc;
    desc.position = amc_transform_point(transform, desc.position);
    desc.angle = transform.angle;
    amc_draw_in_world(own->draw_layer);
    amc_draw_text(&desc, "%s", own->words);
}

static double anchor_of(amc_map_text_alignment alignment) {
    return alignment == AMC_MAP_TEXT_CENTER ? 0.5 : alignment == AMC_MAP_TEXT_END ? 1 : 0;
}

static bool add_text(const amc_scenery *scenery, const amc_map_layer *layer,
                     const amc_map_object *object, amc_controlee owner) {
    const amc_map_text *text = object->text;
    if (!*text->text || text->pixel_size < 1) return true;
    amc_vec2 box = amc_place_object(scenery->placement, layer, object).size;
    amc_vec2 anchor = {anchor_of(text->horizontal), anchor_of(text->vertical)};
    label made = {
        .desc = {.position = {(anchor.x - 0.5) * box.x, (0.5 - anchor.y) * box.y},
                 .anchor = anchor,
                 .size = LINE_HEIGHT * text->pixel_size / scenery->placement->pixels_per_unit,
                 .color = amc_scenery_fade(text->color, layer->style.opacity * object->opacity),
                 .wrap_width = text->wraps ? box.x : 0},
        .words = text->text,
        .draw_layer = amc_scenery_draw_layer(scenery, layer)};
    amc_control_desc desc = {.name = "text", .data = AMC_COPY_OF(made), .draw = draw_label};
    return amc_control_add(owner, &desc).id != 0;
}

bool amc_scenery_add_object(const amc_scenery *scenery, const amc_map_layer *layer,
                            const amc_map_object *object, amc_controlee owner) {
    if (!scenery->is_drawn) return true;
    if (object->shape == AMC_MAP_TILE) return add_tile(scenery, layer, object, owner);
    return object->shape != AMC_MAP_TEXT || add_text(scenery, layer, object, owner);
}
