#include "collision/kinds.h"

#include "base/index.h"
#include "collision/hull.h"
#include "collision/outlines.h"

#include <stdlib.h>
#include <string.h>

enum { FLAG_SHIFT = 28, FLAG_SETS = 16 };
/* A hash table of this size is never more than half full. */
enum { SLOTS = 2 * (AMC_MAX_CELL_KINDS + 1) };
/* These are a grid's limits on the shapes and links of a kind, and on their reach in cells. */
enum { MOST_PARTS = 4096, MOST_REACH = 256 };

typedef struct amc_tileset_values {
    /* A tile about which its tileset says nothing has this value. */
    uint16_t plain;
    /* Each of the others has one for every set of flags. */
    uint16_t (*described)[FLAG_SETS];
} amc_tileset_values;

typedef struct builder {
    amc_shaper *shaper;
    const amc_tiling *tiling;
    amc_arena **arena;
    AMC_LIST(amc_cell_kind) kinds;
    size_t points;
    bool has_unfit_tile;
    /* This is a hash table of the kinds, with their values or 0. */
    uint16_t *slots;
} builder;

/* This has all that tells one shape from another but its points, with no padding. */
typedef struct shape_key {
    double numbers[16];
} shape_key;

static shape_key key_of(const amc_shape *shape) {
    const amc_material *material = shape->material;
    const amc_filter *filter = shape->filter;
    return (shape_key){{shape->type, shape->radius, shape->from.x + shape->offset.x,
                        shape->from.y + shape->offset.y, shape->to.x, shape->to.y,
                        (double)shape->point_count, shape->sensor, shape->one_way,
                        material->friction, material->elasticity, filter->categories,
                        filter->ignores, filter->group}};
}

/* A kind that fills its cell is compared as one shape of no type. */
static amc_shape shape_of(const amc_cell_kind *kind, size_t index) {
    if (kind->shapes) return kind->shapes[index];
    return (amc_shape){.sensor = kind->sensor,
                       .one_way = kind->one_way,
                       .material = kind->material,
                       .filter = kind->filter};
}

static uint64_t hash_of(const amc_cell_kind *kind) {
    uint64_t hash = AMC_HASH_START;
    for (size_t i = 0; i == 0 || i < kind->shape_count; i++) {
        amc_shape shape = shape_of(kind, i);
        shape_key key = key_of(&shape);
        hash = amc_index_hash(hash, &key, sizeof key);
        hash = amc_index_hash(hash, shape.points, shape.point_count * sizeof *shape.points);
    }
    return hash ^ hash >> 32;
}

static bool are_same_shape(amc_shape a, amc_shape b) {
    shape_key first = key_of(&a), second = key_of(&b);
    for (size_t i = 0; i < sizeof first / sizeof(double); i++)
        if (first.numbers[i] != second.numbers[i]) return false;
    for (size_t i = 0; i < a.point_count; i++)
        if (a.points[i].x != b.points[i].x || a.points[i].y != b.points[i].y) return false;
    return true;
}

static bool are_alike(const amc_cell_kind *a, const amc_cell_kind *b) {
    if (a->shape_count != b->shape_count) return false;
    for (size_t i = 0; i == 0 || i < a->shape_count; i++)
        if (!are_same_shape(shape_of(a, i), shape_of(b, i))) return false;
    return true;
}

/* Returns a copy that outlasts the shaper, or null after an error. */
static void *keep(builder *b, const void *bytes, size_t size) {
    void *copy = amc_shaper_take(b->shaper, b->arena, size);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static bool keep_surface(builder *b, const amc_material **material, const amc_filter **filter) {
    *material = keep(b, *material, sizeof **material);
    *filter = *material ? keep(b, *filter, sizeof **filter) : NULL;
    return *filter != NULL;
}

static bool keep_kind(builder *b, amc_cell_kind *kind) {
    b->points++;
    if (!kind->shapes) return keep_surface(b, &kind->material, &kind->filter);
    amc_shape *shapes = keep(b, kind->shapes, kind->shape_count * sizeof *shapes);
    if (!shapes) return false;
    kind->shapes = shapes;
    for (amc_shape *shape = shapes; shape < shapes + kind->shape_count; shape++) {
        b->points += shape->point_count + 1;
        if (!keep_surface(b, &shape->material, &shape->filter)) return false;
        if (!shape->points) continue;
        shape->points = keep(b, shape->points, shape->point_count * sizeof *shape->points);
        if (!shape->points) return false;
    }
    return true;
}

/* Gives the value of the kind that is like this one, which is added if there is none. */
static bool share(builder *b, amc_cell_kind kind, uint16_t *value) {
    const amc_shaper *shaper = b->shaper;
    size_t slot = hash_of(&kind) % SLOTS;
    for (; (*value = b->slots[slot]) != 0; slot = (slot + 1) % SLOTS)
        if (are_alike(&b->kinds.items[*value - 1], &kind)) return true;
    if (!keep_kind(b, &kind)) return false;
    if (b->kinds.count + 1 == AMC_UNFIT_TILE || b->points > AMC_MAX_BODY_SHAPES) {
        return amc_map_refuse(shaper->function, *shaper->place,
                              "with their flips, the tiles collide in more than %d ways, or have "
                              "more than %d points",
                              AMC_UNFIT_TILE - 1, AMC_MAX_BODY_SHAPES);
    }
    if (!AMC_LIST_PUSH(&b->kinds, kind))
        return amc_map_refuse(shaper->function, *shaper->place, "out of memory");
    *value = b->slots[slot] = (uint16_t)b->kinds.count;
    return true;
}

static bool share_full_cell(builder *b, const amc_material *material, const amc_filter *filter,
                            bool sensor, bool one_way, uint16_t *value) {
    amc_cell_kind kind = {
        .sensor = sensor, .one_way = one_way, .material = material, .filter = filter};
    return share(b, kind, value);
}

static bool value_without_shapes(builder *b, const amc_rules *rules, uint16_t *value) {
    amc_surface s;
    return !amc_rules_take_outline(rules) ||
           (amc_rules_surface(b->shaper->function, rules, &s) &&
            share_full_cell(b, &s.material, &s.filter, s.sensor, s.one_way, value));
}

static double cell_area(const amc_tiling *tiling) {
    amc_vec2 size = tiling->cell_size;
    if (tiling->orientation == AMC_ORTHOGONAL) return size.x * size.y;
    double across = tiling->orientation == AMC_STAGGERED_COLUMNS ? size.y : size.x;
    return (size.x * size.y + tiling->hexagon_side * across) / 2;
}

/* A polygon is its cell if it is as large, and within it. */
static bool fills_cell(const amc_shape *shape, const amc_tiling *tiling) {
    const double nearly = 1 - 1e-9;
    if (shape->type != AMC_SHAPE_POLYGON ||
        amc_signed_area(shape->points, shape->point_count) < nearly * cell_area(tiling)) {
        return false;
    }
    amc_vec2 center = amc_cell_center(*tiling, (amc_cell){0, 0});
    for (size_t i = 0; i < shape->point_count; i++) {
        amc_vec2 inside = amc_vec2_add(center, amc_vec2_scale(shape->points[i], nearly));
        amc_cell cell = amc_cell_at(*tiling, inside);
        if (cell.column != 0 || cell.row != 0) return false;
    }
    return true;
}

static bool fits_in_grid(const builder *b) {
    amc_vec2 reach = b->shaper->reach, limit = amc_vec2_scale(b->tiling->cell_size, MOST_REACH);
    return reach.x < limit.x && reach.y < limit.y &&
           amc_shaper_count_parts(b->shaper) <= MOST_PARTS;
}

static bool value_with_shapes(builder *b, const amc_rules *rules, amc_map_tile_ref tile,
                              uint16_t *value) {
    amc_shaper *shaper = b->shaper;
    amc_shaper_start_cell(shaper, b->tiling);
    if (!amc_add_tile_shapes(shaper, rules, tile, amc_place_tile(shaper->placement, tile)))
        return false;
    if (!fits_in_grid(b)) {
        b->has_unfit_tile = true;
        *value = AMC_UNFIT_TILE;
        return true;
    }
    const amc_shape *shapes = shaper->shapes.items;
    size_t count = shaper->shapes.count;
    if (count == 1 && fills_cell(shapes, b->tiling)) {
        return share_full_cell(b, shapes->material, shapes->filter, shapes->sensor, shapes->one_way,
                               value);
    }
    return !count || share(b, (amc_cell_kind){.shapes = shapes, .shape_count = count}, value);
}

static bool value_tile(builder *b, amc_rules rules, const amc_map_tileset *tileset,
                       const amc_map_tile *tile, uint16_t values[FLAG_SETS]) {
    amc_shaper *shaper = b->shaper;
    shaper->place = &tile->place;
    if (!amc_shaper_spend(shaper, 2, FLAG_SETS * (1 + tile->shape_count)) ||
        !amc_apply_tile_rules(shaper->function, &rules, tileset, tile)) {
        return false;
    }
    bool has_shapes = amc_tile_has_shapes(tile);
    if (!has_shapes && !value_without_shapes(b, &rules, &values[0])) return false;
    /* Only a hexagonal map heeds the lowest flag. */
    bool turns = shaper->placement->map->orientation == AMC_MAP_HEXAGONAL;
    for (uint32_t flags = 0; flags < FLAG_SETS; flags++) {
        amc_map_tile_ref ref = {tileset, tile->id, flags << FLAG_SHIFT};
        if (!has_shapes || (flags % 2 && !turns)) {
            values[flags] = values[flags ? flags - 1 : 0];
        } else if (!value_with_shapes(b, &rules, ref, &values[flags])) {
            return false;
        }
    }
    return true;
}

static bool value_tileset(builder *b, const amc_rules *rules, const amc_map_tileset *tileset,
                          amc_tileset_values *values) {
    amc_rules plain = *rules;
    b->shaper->place = &tileset->place;
    if (!amc_shaper_spend(b->shaper, 1, 0) ||
        !amc_apply_tile_rules(b->shaper->function, &plain, tileset, NULL) ||
        !value_without_shapes(b, &plain, &values->plain)) {
        return false;
    }
    values->described =
        amc_shaper_take(b->shaper, b->arena, tileset->described_count * sizeof *values->described);
    if (!values->described) return false;
    for (size_t i = 0; i < tileset->described_count; i++) {
        const amc_map_tile *tile = &tileset->tiles[i];
        if (amc_map_has_tile(tileset, tile->id) &&
            !value_tile(b, *rules, tileset, tile, values->described[i])) {
            return false;
        }
    }
    return true;
}

static const amc_tile_kinds *build(builder *b, const amc_rules *rules) {
    const amc_map *map = b->shaper->placement->map;
    amc_tileset_values *values =
        amc_shaper_take(b->shaper, b->arena, map->tileset_count * sizeof *values);
    if (!values) return NULL;
    for (size_t i = 0; i < map->tileset_count; i++)
        if (!value_tileset(b, rules, map->tilesets[i], &values[i])) return NULL;
    amc_tile_kinds made = {NULL, b->kinds.count, b->points, b->has_unfit_tile, values};
    if (made.count) made.kinds = keep(b, b->kinds.items, made.count * sizeof *made.kinds);
    return made.kinds || !made.count ? keep(b, &made, sizeof made) : NULL;
}

const amc_tile_kinds *amc_tile_kinds_make(amc_shaper *shaper, const amc_rules *rules,
                                          const amc_tiling *tiling, amc_arena **arena) {
    builder b = {shaper, tiling, arena, .slots = calloc(SLOTS, sizeof *b.slots)};
    if (!b.slots) amc_map_refuse(shaper->function, *shaper->place, "out of memory");
    const amc_tile_kinds *kinds = b.slots ? build(&b, rules) : NULL;
    free(b.slots);
    free(b.kinds.items);
    return kinds;
}

uint32_t amc_tile_kinds_value(const amc_tile_kinds *kinds, amc_map_tile_ref ref) {
    if (!ref.tileset) return 0;
    const amc_tileset_values *values = &kinds->values[ref.tileset->index];
    const amc_map_tile *tile = amc_map_find_tile(ref.tileset, ref.id);
    if (!tile) return values->plain;
    return values->described[tile - ref.tileset->tiles][ref.flags >> FLAG_SHIFT];
}
