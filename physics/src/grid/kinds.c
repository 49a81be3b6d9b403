#include "grid/kinds.h"

#include "body/outline.h"
#include "body/shared_body.h"

#include <amc/internal/error.h>
#include <amc/internal/tiling.h>

#include <stdio.h>

/* Finding a cell's outline takes time with the square of its parts, and with the area that they
 * reach over. */
enum { MAX_KIND_PARTS = 4096, MAX_REACH_IN_CELLS = 256 };

typedef struct builder {
    /* This names the public function, and the kind that is being added. */
    char function[64];
    const amc_grid_desc *desc;
    const amc_tiling *tiling;
    amc_grid_kinds *kinds;
    const amc_cell_kind *kind;
    /* This is what has been made of `kind` so far. */
    amc_grid_kind made;
} builder;

/* The points may still move, so the part is given them only when all kinds are done. */
static bool add_part(builder *b, const amc_shape *shape, const amc_vec2 *points, size_t count) {
    const amc_cell_kind *kind = b->kind;
    const amc_material *material = shape->material ? shape->material : kind->material;
    const amc_filter *filter = shape->filter ? shape->filter : kind->filter;
    amc_cell_part part = {{.points = points,
                           .point_count = (uint32_t)count,
                           .radius = shape->radius,
                           .shape_number = (uint32_t)b->kinds->all.count,
                           .filter = amc_filter_with_default(filter ? *filter : b->desc->filter),
                           .sensor = shape->sensor,
                           .one_way = shape->one_way},
                          material ? *material : b->desc->material};
    part.bounds = amc_collider_bounds(&part.collider, (amc_pose){.angle = 0});
    amc_vec2 reach = {fmax(-part.bounds.min.x, part.bounds.max.x),
                      fmax(-part.bounds.min.y, part.bounds.max.y)};
    amc_vec2 limit = amc_vec2_scale(b->tiling->cell_size, MAX_REACH_IN_CELLS);
    if (reach.x > limit.x || reach.y > limit.y)
        return amc_refuse(b->function, "a shape reaches more than %d cells from its own",
                          MAX_REACH_IN_CELLS);

    amc_grid_kinds *kinds = b->kinds;
    b->made.reach = amc_further_reach(b->made.reach, reach);
    b->made.categories |= part.collider.filter.categories;
    kinds->reach = amc_further_reach(kinds->reach, reach);
    *(shape->sensor ? &kinds->sensor_categories : &kinds->solid_categories) |=
        part.collider.filter.categories;
    kinds->any_elastic |= part.material.elasticity > 0;
    bool added = amc_array_push(AMC_SCRATCH, &kinds->parts, part);
    for (size_t i = 0; added && i < count; i++)
        added = amc_array_push(AMC_SCRATCH, &kinds->points, points[i]);
    return added || amc_out_of_memory(b->function);
}

static bool add_shape(builder *b, amc_shape shape, ptrdiff_t index) {
    amc_desc_part where = {b->function, index};
    shape.sensor |= b->kind->sensor;
    shape.one_way |= b->kind->one_way;
    if (!amc_shape_check(where, &shape)) return false;
    amc_vec2 *points = malloc(amc_outline_room(&shape) * sizeof *points);
    if (!points) return amc_out_of_memory(b->function);

    size_t count = amc_outline_trace(where, &shape, points);
    bool is_chain = shape.type == AMC_SHAPE_CHAIN, added = count > 0;
    for (size_t i = 0; added && !shape.disabled && i < (is_chain ? count - 1 : 1); i++)
        added = add_part(b, &shape, points + i, is_chain ? 2 : count);
    free(points);
    return added;
}

static bool add_shapes(builder *b) {
    const amc_cell_kind *kind = b->kind;
    bool has_lone_shape = amc_shape_is_given(&kind->shape);
    if (!amc_check_shape_list(b->function, kind->shapes, kind->shape_count) ||
        (kind->material &&
         !amc_material_check((amc_desc_part){b->function, AMC_PART_BODY}, kind->material)))
        return false;
    if (kind->sensor && kind->one_way)
        return amc_refuse(b->function, "one_way is set on a sensor, which holds nothing up");
    if (kind->empty)
        return (!has_lone_shape && !kind->shape_count) ||
               amc_refuse(b->function, "empty is set, but the kind has shapes");

    if (!has_lone_shape && !kind->shape_count) {
        amc_vec2 corners[AMC_MAX_CELL_CORNERS];
        return add_shape(b, amc_polygon(corners, amc_cell_corners(b->tiling, corners)),
                         AMC_PART_LONE_SHAPE);
    }
    bool added = !has_lone_shape || add_shape(b, kind->shape, AMC_PART_LONE_SHAPE);
    for (size_t i = 0; added && i < kind->shape_count; i++)
        added = add_shape(b, kind->shapes[i], (ptrdiff_t)i);
    return added;
}

static bool is_near(double a, double b) {
    return fabs(a - b) < 1e-9;
}

/* The kind's one part is the last that was added. */
static void find_merges(const builder *b, amc_grid_kind *kind) {
    const amc_cell_part *part = &b->kinds->parts.items[kind->first_part];
    if (part->collider.point_count != 4 || part->collider.radius > 0) return;
    const amc_vec2 *corners = b->kinds->points.items + b->kinds->points.count - 4;
    for (size_t i = 0; i < 4; i++) {
        amc_vec2 edge = amc_vec2_sub(corners[(i + 1) % 4], corners[i]);
        if (!is_near(edge.x, 0) && !is_near(edge.y, 0)) return;
    }
    amc_vec2 size = amc_vec2_sub(part->bounds.max, part->bounds.min);
    kind->merges_across = is_near(size.x, b->tiling->cell_size.x);
    kind->merges_down = is_near(size.y, b->tiling->cell_size.y);
}

static bool add_kind(builder *b) {
    amc_grid_kinds *kinds = b->kinds;
    b->made = (amc_grid_kind){(uint32_t)kinds->parts.count};
    if (!add_shapes(b)) return false;
    amc_grid_kind kind = b->made;
    size_t count = kinds->parts.count - kind.first_part;
    if (!amc_check_size(b->function, "the number of shapes and links", count, MAX_KIND_PARTS) ||
        !amc_check_size(b->function, "the number of shapes and links in all kinds so far",
                        kinds->parts.count, AMC_MAX_BODY_SHAPES))
        return false;
    kind.part_count = (uint32_t)count;
    if (count == 1 && b->tiling->orientation == AMC_ORTHOGONAL) find_merges(b, &kind);
    return amc_array_push(AMC_SCRATCH, &kinds->all, kind) || amc_out_of_memory(b->function);
}

static bool add_kinds(const char *function, const amc_grid_desc *desc, const amc_tiling *tiling,
                      amc_grid_kinds *kinds) {
    static const amc_cell_kind SOLID;
    if (!amc_check_size(function, "kind_count", desc->kind_count, AMC_MAX_CELL_KINDS) ||
        (desc->kind_count && !amc_check_given(function, "kinds", desc->kinds)) ||
        !amc_material_check((amc_desc_part){function, AMC_PART_BODY}, &desc->material))
        return false;
    if (desc->kinds && !desc->kind_count)
        return amc_refuse(function, "kinds is given, but kind_count is 0");
    if (!amc_array_push(AMC_SCRATCH, &kinds->all, (amc_grid_kind){0}))
        return amc_out_of_memory(function);

    builder b = {.desc = desc, .tiling = tiling, .kinds = kinds};
    for (size_t i = 0; i < (desc->kinds ? desc->kind_count : 1); i++) {
        snprintf(b.function, sizeof b.function, "%s: kinds[%zu]", function, i);
        b.kind = desc->kinds ? &desc->kinds[i] : &SOLID;
        if (!add_kind(&b)) return false;
    }
    for (size_t i = 0, first = 0; i < kinds->parts.count; i++) {
        kinds->parts.items[i].collider.points = kinds->points.items + first;
        first += kinds->parts.items[i].collider.point_count;
    }
    return true;
}

static void release(void *block) {
    amc_grid_kinds *kinds = block;
    amc_array_free(&kinds->all);
    amc_array_free(&kinds->parts);
    amc_array_free(&kinds->points);
}

amc_grid_kinds *amc_grid_kinds_new(const char *function, amc_heap *heap, const amc_grid_desc *desc,
                                   const amc_tiling *tiling) {
    amc_grid_kinds *kinds = amc_allocate_resource(heap, sizeof *kinds, release);
    if (kinds ? add_kinds(function, desc, tiling, kinds) : amc_out_of_memory(function))
        return kinds;
    amc_free(kinds);
    return NULL;
}
