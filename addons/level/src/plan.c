#include "plan.h"

#include "cells.h"
#include "collision/outlines.h"

#include <string.h>

static bool check_place(const amc_shaper *shaper, amc_vec2 position) {
    return (fabs(position.x) <= AMC_MAX_COORDINATE && fabs(position.y) <= AMC_MAX_COORDINATE) ||
           amc_map_refuse(shaper->function, *shaper->place,
                          "this is more than 1e9 units from the origin of the world");
}

/* Lays the chunks of a layer out as one array. That of a finite map is one already. */
static const uint32_t *gather_gids(amc_level *level, amc_shaper *shaper, const amc_map_layer *layer,
                                   amc_layer_place place) {
    size_t columns = (size_t)place.tiling.columns, rows = (size_t)place.tiling.rows;
    const amc_map_chunk *chunk = layer->chunks;
    if (layer->chunk_count == 1 && chunk->area.width == place.tiling.columns &&
        chunk->area.height == place.tiling.rows) {
        return chunk->gids;
    }
    uint32_t *gids = amc_shaper_take(shaper, &level->arena, columns * rows * sizeof *gids);
    for (size_t i = 0; gids && i < layer->chunk_count; i++) {
        amc_map_rect area = chunk[i].area;
        size_t width = (size_t)area.width, left = (size_t)(area.x - place.first.column);
        size_t top = (size_t)(area.y - place.first.row);
        for (size_t row = 0; row < (size_t)area.height; row++)
            memcpy(gids + (top + row) * columns + left, chunk[i].gids + row * width,
                   width * sizeof *gids);
    }
    return gids;
}

/* Most layers of a map have the same rules, and share their kinds. */
static const amc_tile_kinds *kinds_for(amc_level *level, amc_level_plan *plan, size_t index) {
    const amc_part_plan *layers = plan->parts + (level->layers - level->parts);
    for (size_t i = index; i-- > 0;) {
        if (level->cells[i].kinds && amc_rules_equal(layers[i].rules, layers[index].rules))
            return level->cells[i].kinds;
    }
    return amc_tile_kinds_make(&plan->shaper, layers[index].rules, &level->cells[index].tiling,
                               &level->arena);
}

static bool plan_cells(amc_level *level, amc_level_plan *plan, size_t index,
                       amc_layer_place place) {
    const amc_map_layer *layer = &level->map->layers[index];
    amc_level_cells *cells = &level->cells[index];
    cells->tiling = place.tiling;
    cells->gids = gather_gids(level, &plan->shaper, layer, place);
    cells->kinds = cells->gids ? kinds_for(level, plan, index) : NULL;
    bool *has_grid = &plan->parts[&level->layers[index] - level->parts].has_grid;
    plan->shaper.place = &layer->place;
    return cells->kinds && amc_cells_check(plan->shaper.function, level, cells, has_grid) &&
           (!*has_grid || amc_shaper_spend(&plan->shaper, cells->kinds->points, 0));
}

static bool plan_layer(amc_level *level, amc_level_plan *plan, const amc_rules *of_map,
                       size_t index) {
    const amc_map_layer *layer = &level->map->layers[index];
    amc_part_plan *layers = plan->parts + (level->layers - level->parts);
    amc_shaper *shaper = &plan->shaper;
    shaper->place = &layer->place;
    amc_rules *rules = amc_shaper_take(shaper, &shaper->arena, sizeof *rules);
    if (!rules) return false;
    *rules = layer->parent ? *layers[layer->parent - level->map->layers].rules : *of_map;
    rules->is_distant = layer->style.parallax.x != 1 || layer->style.parallax.y != 1;
    layers[index].rules = rules;

    amc_layer_place place = amc_place_layer(&level->placement, layer);
    level->layers[index].position = place.position;
    return check_place(shaper, place.position) &&
           amc_rules_apply(shaper->function, rules, layer->properties, &layer->place) &&
           (layer->kind != AMC_MAP_TILE_LAYER || plan_cells(level, plan, index, place));
}

static bool place_points(amc_level *level, amc_shaper *shaper, amc_level_part *part,
                         amc_affine to_local) {
    size_t count = part->object->point_count;
    if (!count) return true;
    amc_vec2 *points = amc_shaper_spend(shaper, count, 0)
                           ? amc_shaper_take(shaper, &level->arena, count * sizeof *points)
                           : NULL;
    amc_affine to_world = amc_affine_turn(part->angle * (180 / AMC_PI));
    to_world.origin = part->position;
    to_world = amc_affine_then(to_local, to_world);
    for (size_t i = 0; points && i < count; i++)
        points[i] = amc_affine_point(to_world, part->object->points[i]);
    part->points = points;
    return points != NULL;
}

static const amc_level_class *find_class(const amc_level_class *classes, const char *name) {
    for (; classes && classes->name; classes++)
        if (!strcmp(classes->name, name)) return classes;
    return NULL;
}

static bool plan_object(amc_level *level, amc_level_plan *plan, size_t index) {
    amc_level_part *part = &level->parts[index];
    amc_part_plan *planned = &plan->parts[index];
    amc_shaper *shaper = &plan->shaper;
    shaper->place = &part->object->place;
    amc_object_place place = amc_place_object(&level->placement, part->layer, part->object);
    part->position = place.position;
    part->angle = place.angle;
    part->size = place.size;
    if (!check_place(shaper, place.position) || !place_points(level, shaper, part, place.to_local))
        return false;

    planned->class_entry = find_class(plan->desc->classes, part->object->class_name);
    if (planned->class_entry && planned->class_entry->no_body) return true;
    const amc_rules *rules = plan->parts[part->layer_part - level->parts].rules;
    amc_body_desc body;
    if (!amc_describe_body(shaper, *rules, part->object, place.to_local, &body)) return false;
    if (!body.shape_count) return true;
    amc_body_desc *kept = amc_shaper_take(shaper, &shaper->arena, sizeof body);
    if (kept) *kept = body;
    planned->body = kept;
    return kept != NULL;
}

bool amc_level_plan_make(const char *function, amc_level *level, const amc_level_desc *desc,
                         amc_level_plan *plan) {
    *plan = (amc_level_plan){desc, amc_shaper_make(function, &level->placement)};
    plan->parts = amc_shaper_take(&plan->shaper, &plan->shaper.arena,
                                  level->part_count * sizeof *plan->parts);
    amc_rules of_map;
    if (!plan->parts || !amc_rules_of_map(function, level->map, &of_map)) return false;
    for (size_t i = 0; i < level->map->layer_count; i++)
        if (!plan_layer(level, plan, &of_map, i)) return false;
    for (size_t i = 0; level->parts + i < level->layers; i++)
        if (!plan_object(level, plan, i)) return false;
    return true;
}
