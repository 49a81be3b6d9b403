#include "describe.h"

#include "map/names.h"
#include "read/read.h"

#include <amc/random.h>

#include <jansson.h>

#include <inttypes.h>

/* Each function here returns null if memory runs out. Jansson's functions refuse a null, and free
 * what they were given with it, so the failure reaches the top. */

static json_t *with(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0) return object;
    json_decref(object);
    return NULL;
}

static json_t *appended(json_t *array, json_t *value) {
    if (json_array_append_new(array, value) == 0) return array;
    json_decref(array);
    return NULL;
}

static json_t *number(double value) {
    bool is_whole = value == floor(value) && fabs(value) < 1e15;
    return is_whole ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *pair(amc_vec2 v) {
    return json_pack("[o, o]", number(v.x), number(v.y));
}

static json_t *color(amc_color rgba) {
    return json_sprintf("#%02" PRIx32 "%06" PRIx32, rgba & 0xFF, rgba >> 8);
}

/* A path begins with the folder that was typed, which need not be UTF-8 as JSON must. */
static json_t *describe_path(const char *path) {
    json_t *text = json_string(path);
    if (text) return text;
    char ascii[4096];
    snprintf(ascii, sizeof ascii, "%s", path);
    for (char *c = ascii; *c; c++) {
        if (*c & 0x80) *c = '?';
    }
    return json_string(ascii);
}

static json_t *describe_property(const amc_map_property *property);

/* JSON does not save the types of a class's members, so a member is only its value as written. */
static json_t *describe_value(const amc_map_property *property, bool is_member) {
    amc_map_properties members = property->members;
    json_t *all;
    switch (property->type) {
    case AMC_MAP_STRING:
        return json_string(property->text);
    case AMC_MAP_BOOL:
        return json_boolean(property->number != 0);
    case AMC_MAP_COLOR:
        return is_member ? json_string(property->text) : color(property->color);
    case AMC_MAP_FILE:
        return is_member ? json_string(property->text) : describe_path(property->path);
    case AMC_MAP_CLASS:
        all = json_object();
        for (size_t i = 0; i < members.count; i++) {
            all = with(all, members.items[i].name, describe_value(&members.items[i], true));
        }
        return all;
    case AMC_MAP_LIST:
        all = json_array();
        for (size_t i = 0; i < members.count; i++) {
            all = appended(all, describe_property(&members.items[i]));
        }
        return all;
    default:
        return number(property->number);
    }
}

static json_t *describe_property(const amc_map_property *property) {
    json_t *all = json_pack("{s:s}", "type", amc_map_type_names[property->type]);
    if (*property->custom_type) all = with(all, "propertytype", json_string(property->custom_type));
    return with(all, "value", describe_value(property, false));
}

static json_t *with_properties(json_t *owner, amc_map_properties properties) {
    json_t *all = json_object();
    for (size_t i = 0; i < properties.count; i++) {
        all = with(all, properties.items[i].name, describe_property(&properties.items[i]));
    }
    return with(owner, "properties", all);
}

static json_t *describe_text(const amc_map_text *text) {
    return json_pack("{s:s, s:s, s:i, s:o, s:b, s:b, s:b, s:b, s:b, s:b, s:s, s:s}", "text",
                     text->text, "fontfamily", text->font_family, "pixelsize", text->pixel_size,
                     "color", color(text->color), "wrap", text->wraps, "bold", text->is_bold,
                     "italic", text->is_italic, "underline", text->is_underlined, "strikeout",
                     text->is_struck_out, "kerning", text->has_kerning, "halign",
                     amc_map_horizontal_names[text->horizontal], "valign",
                     amc_map_vertical_names[text->vertical]);
}

static json_t *describe_object(const amc_map_object *object) {
    json_t *all = json_pack("{s:i, s:s, s:s, s:s, s:o, s:o, s:o, s:o, s:o, s:o, s:b}", "id",
                            object->id, "name", object->name, "class", object->class_name, "shape",
                            amc_map_shape_names[object->shape], "x", number(object->position.x),
                            "y", number(object->position.y), "width", number(object->size.x),
                            "height", number(object->size.y), "rotation", number(object->rotation),
                            "opacity", number(object->opacity), "visible", object->is_visible);
    if (object->shape == AMC_MAP_POLYGON || object->shape == AMC_MAP_POLYLINE) {
        json_t *points = json_array();
        for (size_t i = 0; i < object->point_count; i++)
            points = appended(points, pair(object->points[i]));
        all = with(all, "points", points);
    }
    if (object->text) all = with(all, "text", describe_text(object->text));
    amc_map_tile_ref tile = object->tile;
    if (tile.tileset) {
        all = with(all, "tile",
                   json_pack("{s:s, s:i, s:i}", "tileset", tile.tileset->name, "id", (int)tile.id,
                             "flags", (int)(tile.flags >> 28)));
    }
    return with_properties(all, object->properties);
}

static json_t *describe_objects(const amc_map_object *objects, size_t count) {
    json_t *all = json_array();
    for (size_t i = 0; i < count; i++) all = appended(all, describe_object(&objects[i]));
    return all;
}

/* Each bit that goes in changes about half of those that come out. */
static uint64_t mix(uint64_t bits) {
    return amc_rng_bits(&(amc_rng){bits});
}

/* The hash is a sum over the cells that have a tile, so it does not depend on the chunks. It takes
 * tiles by tileset and id, since Tiled numbers the gids afresh whenever it saves. */
static json_t *describe_cells(const amc_map *map, const amc_map_layer *layer) {
    uint64_t hash = 0;
    json_int_t count = 0;
    for (size_t i = 0; i < layer->chunk_count; i++) {
        amc_map_rect area = layer->chunks[i].area;
        const uint32_t *gid = layer->chunks[i].gids;
        for (int y = area.y; y < area.y + area.height; y++) {
            for (int x = area.x; x < area.x + area.width; x++, gid++) {
                if (!*gid) continue;
                amc_map_tile_ref tile = amc_map_resolve_gid(map, *gid);
                uint64_t where = (uint64_t)(uint32_t)y << 32 | (uint32_t)x;
                uint64_t what = (uint64_t)(tile.tileset->index + 1) << 32 | tile.flags | tile.id;
                hash += mix(mix(where) + what);
                count++;
            }
        }
    }
    return json_pack(
        "{s:I, s:o}", "count", count, "hash",
        json_sprintf("%08" PRIx32 "%08" PRIx32, (uint32_t)(hash >> 32), (uint32_t)hash));
}

static json_t *describe_layers(const amc_map *map, const amc_map_layer *group);

static json_t *with_content(json_t *all, const amc_map *map, const amc_map_layer *layer) {
    if (layer->kind == AMC_MAP_GROUP) return with(all, "layers", describe_layers(map, layer));
    if (layer->kind == AMC_MAP_TILE_LAYER) return with(all, "cells", describe_cells(map, layer));
    if (layer->kind == AMC_MAP_IMAGE_LAYER) {
        all = with(all, "image", describe_path(layer->image.path));
        return with(all, "repeat", json_pack("[b, b]", layer->repeats_x, layer->repeats_y));
    }
    all = with(all, "draworder", json_string(layer->is_drawn_top_down ? "topdown" : "index"));
    return with(all, "objects", describe_objects(layer->objects, layer->object_count));
}

static json_t *describe_layer(const amc_map *map, const amc_map_layer *layer) {
    amc_map_style style = layer->style;
    json_t *all = json_pack(
        "{s:s, s:s, s:s, s:b, s:o, s:o, s:o, s:o, s:s}", "type", amc_map_layer_types[layer->kind],
        "name", layer->name, "class", layer->class_name, "visible", style.is_visible, "opacity",
        number(style.opacity), "tint", color(style.tint), "offset", pair(style.offset), "parallax",
        pair(style.parallax), "mode", amc_map_blend_names[layer->blend]);
    return with_content(with_properties(all, layer->properties), map, layer);
}

/* The layers within a group follow it, and each has that group or a later one as its parent. */
static json_t *describe_layers(const amc_map *map, const amc_map_layer *group) {
    json_t *all = json_array();
    const amc_map_layer *layer = group ? group + 1 : map->layers;
    for (; layer < map->layers + map->layer_count; layer++) {
        if (group && (!layer->parent || layer->parent < group)) break;
        if (layer->parent == group) all = appended(all, describe_layer(map, layer));
    }
    return all;
}

static json_t *describe_tile(const amc_map_tile *tile) {
    json_t *frames = json_array();
    for (size_t i = 0; i < tile->frame_count; i++) {
        amc_map_frame frame = tile->frames[i];
        frames = appended(frames, json_pack("[i, i]", (int)frame.tile, frame.milliseconds));
    }
    json_t *all = json_pack("{s:i, s:s, s:o, s:o, s:o}", "id", (int)tile->id, "class",
                            tile->class_name, "image", describe_path(tile->image.path), "animation",
                            frames, "shapes", describe_objects(tile->shapes, tile->shape_count));
    return with_properties(all, tile->properties);
}

static json_t *describe_tileset(const amc_map_tileset *tileset) {
    json_t *tiles = json_array();
    for (size_t i = 0; i < tileset->described_count; i++) {
        const amc_map_tile *tile = &tileset->tiles[i];
        /* A file may list a tile only for the editor's sake, as for its terrain. */
        bool is_plain = !*tile->class_name && !*tile->image.path && !tile->frame_count &&
                        !tile->shape_count && !tile->properties.count;
        if (!is_plain) tiles = appended(tiles, describe_tile(tile));
    }
    json_t *all =
        json_pack("{s:s, s:s, s:o, s:o}", "name", tileset->name, "class", tileset->class_name,
                  "image", describe_path(tileset->image.path), "offset", pair(tileset->offset));
    if (*tileset->image.path) {
        all = with(all, "tilewidth", json_integer(tileset->tile_width));
        all = with(all, "tileheight", json_integer(tileset->tile_height));
        all = with(all, "margin", json_integer(tileset->margin));
        all = with(all, "spacing", json_integer(tileset->spacing));
    }
    return with(with_properties(all, tileset->properties), "tiles", tiles);
}

static json_t *describe(const amc_map *map) {
    json_t *all =
        json_pack("{s:s, s:s, s:s, s:b, s:i, s:i, s:i, s:i, s:o, s:o}", "class", map->class_name,
                  "orientation", amc_map_orientation_names[map->orientation], "renderorder",
                  amc_map_render_order_names[map->render_order], "infinite", map->is_infinite,
                  "width", map->width, "height", map->height, "tilewidth", map->tile_width,
                  "tileheight", map->tile_height, "backgroundcolor", color(map->background),
                  "parallaxorigin", pair(map->parallax_origin));
    if (map->orientation == AMC_MAP_STAGGERED || map->orientation == AMC_MAP_HEXAGONAL) {
        all = with(all, "staggeraxis", json_string(map->staggers_x ? "x" : "y"));
        all = with(all, "staggerindex", json_string(map->staggers_even ? "even" : "odd"));
        all = with(all, "hexsidelength", json_integer(map->hexagon_side));
    }
    json_t *tilesets = json_array();
    for (size_t i = 0; i < map->tileset_count; i++)
        tilesets = appended(tilesets, describe_tileset(map->tilesets[i]));
    all = with(with_properties(all, map->properties), "tilesets", tilesets);
    return with(all, "layers", describe_layers(map, NULL));
}

bool describe_map(const char *path, FILE *out) {
    static const char function[] = "--describe";
    amc_map *map = amc_map_read(function, path);
    if (!map) return false;
    json_t *description = describe(map);
    amc_map_free(map);
    if (!description) return amc_addon_refuse(function, "out of memory");
    bool worked = json_dumpf(description, out, JSON_INDENT(2) | JSON_REAL_PRECISION(15)) == 0 &&
                  fputc('\n', out) != EOF && fflush(out) == 0;
    json_decref(description);
    return worked || amc_addon_refuse(function, "cannot write the description");
}
