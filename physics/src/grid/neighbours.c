#include "grid/neighbours.h"

#include <amc/internal/sort.h>

/* Two edges lie along each other if the cosine between them is at least this, and they are within
 * the grid's tolerance. */
static const double PARALLEL_COSINE = 0.99;
/* A corner is convex if the outline turns inwards by an angle whose sine is more than this. */
static const double CONVEX_SINE = 1e-6;

/* This is an edge of the piece. */
typedef struct edge {
    amc_vec2 start, along, normal;
    double length;
} edge;

/* A neighbour may hide a piece only if it stops all that the piece does. */
static bool can_join(const amc_collider *piece, const amc_collider *neighbour) {
    amc_filter a = piece->filter, b = neighbour->filter;
    return (piece->one_way || !neighbour->one_way) && neighbour->point_count > 1 &&
           neighbour->radius == piece->radius && a.categories == b.categories &&
           a.ignores == b.ignores && a.group == b.group;
}

static void gather_cell(amc_neighbourhood *around, const amc_collider *piece, amc_cell cell,
                        amc_bounds box) {
    const amc_grid *grid = around->view->grid;
    const amc_grid_kind *kind = &grid->kinds->all.items[amc_grid_view_value(around->view, cell)];
    if (!kind->part_count) return;
    amc_vec2 center = amc_cell_center(grid->tiling, cell);
    for (uint32_t i = 0; i < kind->part_count; i++) {
        const amc_cell_part *part = &grid->kinds->parts.items[kind->first_part + i];
        amc_bounds bounds = amc_bounds_sum(part->bounds, (amc_bounds){center, center});
        if (part->collider.sensor || !amc_bounds_overlap(bounds, box)) continue;
        bool joins = can_join(piece, &part->collider);
        around->has_open_seam |= !joins || part->collider.point_count == 2;
        if (joins && !amc_array_push(AMC_SCRATCH, &around->near, (amc_neighbour){part, center}))
            around->out_of_memory = true;
    }
}

/* Lists the parts that may join a piece within a box. Those of the piece's own cell are among them,
 * however far they reach. */
static void gather(amc_neighbourhood *around, const amc_collider *piece, amc_cell own,
                   amc_bounds box) {
    const amc_grid *grid = around->view->grid;
    box = amc_bounds_grown(box, grid->tolerance);
    amc_cell_range cells =
        amc_cells_centered_in(&grid->tiling, amc_bounds_widened(box, grid->neighbour_reach));
    around->near.count = 0;
    gather_cell(around, piece, own, box);
    for (int row = cells.first.row; row <= cells.last.row; row++) {
        for (int column = cells.first.column; column <= cells.last.column; column++) {
            if (column != own.column || row != own.row)
                gather_cell(around, piece, (amc_cell){column, row}, box);
        }
    }
}

/* Returns a corner of a neighbour as seen from `origin`, counting on past the last. */
static amc_vec2 corner_of(const amc_neighbour *neighbour, uint32_t index, amc_vec2 origin) {
    const amc_collider *collider = &neighbour->part->collider;
    return amc_vec2_add(amc_vec2_sub(neighbour->center, origin),
                        collider->points[index % collider->point_count]);
}

/* Clips an edge to the inside of a polygon. A side of the polygon that lies along the edge does not
 * clip it if the two face each other, and leaves nothing of it if they face the same way. */
static amc_interval hidden_by(const amc_neighbour *neighbour, const edge *own, double tolerance) {
    amc_interval inside = {0, own->length}, nothing = {0, 0};
    for (uint32_t i = 0; i < neighbour->part->collider.point_count; i++) {
        amc_vec2 from = corner_of(neighbour, i, own->start);
        amc_vec2 to = corner_of(neighbour, i + 1, own->start), side = amc_vec2_sub(to, from);
        double forward = amc_vec2_dot(side, own->along);
        if (fabs(amc_vec2_dot(from, own->normal)) < tolerance &&
            fabs(amc_vec2_dot(to, own->normal)) < tolerance &&
            fabs(forward) > PARALLEL_COSINE * amc_vec2_length(side)) {
            if (forward > 0) return nothing;
            continue;
        }
        /* The point at distance t is inside this side where t × rate >= least. */
        double rate = amc_vec2_cross(side, own->along), least = amc_vec2_cross(side, from);
        if (rate > 0) inside.low = fmax(inside.low, least / rate);
        if (rate < 0) inside.high = fmin(inside.high, least / rate);
        if (rate == 0 && least > 0) return nothing;
    }
    return inside;
}

/* Of the edges that leave a point, this keeps the one that is most nearly straight ahead. */
typedef struct corner_search {
    amc_vec2 point, ahead, normal, straightest;
    /* An edge leaves the point on the side of `normal`, or straight ahead. */
    bool turns_outwards;
} corner_search;

static void try_direction(corner_search *search, amc_vec2 direction) {
    double forward = amc_vec2_dot(direction, search->ahead);
    search->turns_outwards |=
        forward > -PARALLEL_COSINE && amc_vec2_dot(direction, search->normal) > -CONVEX_SINE;
    if (forward > amc_vec2_dot(search->straightest, search->ahead)) search->straightest = direction;
}

static corner_search search_corner(const amc_neighbourhood *around, amc_vec2 point, amc_vec2 ahead,
                                   amc_vec2 normal) {
    double tolerance = around->view->grid->tolerance;
    amc_bounds near = amc_bounds_grown((amc_bounds){point, point}, tolerance);
    corner_search search = {point, ahead, normal, amc_vec2_scale(ahead, -1)};
    for (size_t n = 0; n < around->near.count; n++) {
        const amc_neighbour *neighbour = &around->near.items[n];
        amc_bounds center = {neighbour->center, neighbour->center};
        if (!amc_bounds_overlap(amc_bounds_sum(neighbour->part->bounds, center), near)) continue;
        for (uint32_t i = 0; i < neighbour->part->collider.point_count; i++) {
            amc_vec2 from = corner_of(neighbour, i, point), to = corner_of(neighbour, i + 1, point);
            amc_vec2 along = amc_vec2_normalize(amc_vec2_sub(to, from));
            double behind = amc_vec2_dot(from, along), beyond = amc_vec2_dot(to, along);
            if (fabs(amc_vec2_cross(along, from)) > tolerance || behind > tolerance ||
                beyond < -tolerance)
                continue;
            if (beyond > tolerance) try_direction(&search, along);
            if (behind < -tolerance) try_direction(&search, amc_vec2_scale(along, -1));
        }
    }
    return search;
}

/* `next` is how the piece's own outline would leave the corner, for when nothing else does. */
static amc_vec2 onward_from(const amc_neighbourhood *around, amc_vec2 corner, amc_vec2 ahead,
                            amc_vec2 normal, amc_vec2 next) {
    corner_search search = search_corner(around, corner, ahead, normal);
    try_direction(&search, next);
    return search.turns_outwards ? amc_v2(0, 0) : search.straightest;
}

static edge edge_of(const amc_collider *polygon, uint32_t index) {
    amc_vec2 start = polygon->points[index % polygon->point_count];
    amc_vec2 way = amc_vec2_sub(polygon->points[(index + 1) % polygon->point_count], start);
    amc_vec2 along = amc_vec2_normalize(way);
    return (edge){start, along, {along.y, -along.x}, amc_vec2_length(way)};
}

static void add_face(amc_neighbourhood *around, const amc_collider *polygon, uint32_t index,
                     amc_interval bare) {
    edge own = edge_of(polygon, index);
    bool from_start = bare.low == 0, to_end = bare.high == own.length;
    if (bare.high - bare.low < around->view->grid->tolerance && !(from_start && to_end)) return;

    amc_vec2 back = amc_vec2_scale(own.along, -1);
    amc_vec2 before = amc_vec2_scale(edge_of(polygon, index + polygon->point_count - 1).along, -1);
    amc_face face = {{amc_vec2_moved(own.start, own.along, bare.low),
                      amc_vec2_moved(own.start, own.along, bare.high)},
                     own.normal};
    face.onward[0] =
        onward_from(around, face.ends[0], back, own.normal, from_start ? before : back);
    face.onward[1] = onward_from(around, face.ends[1], own.along, own.normal,
                                 to_end ? edge_of(polygon, index + 1).along : own.along);
    if (!amc_array_push(AMC_SCRATCH, &around->faces, face)) around->out_of_memory = true;
}

static int compare_intervals(const void *a, const void *b) {
    return AMC_ORDER(((const amc_interval *)a)->low, ((const amc_interval *)b)->low);
}

static void find_hidden(amc_neighbourhood *around, const edge *own) {
    double tolerance = around->view->grid->tolerance;
    around->hidden.count = 0;
    for (size_t i = 0; i < around->near.count; i++) {
        const amc_neighbour *neighbour = &around->near.items[i];
        if (neighbour->part->collider.point_count < 3) continue;
        amc_interval hidden = hidden_by(neighbour, own, tolerance);
        if (hidden.high - hidden.low > fmin(tolerance, own->length / 2) &&
            !amc_array_push(AMC_SCRATCH, &around->hidden, hidden))
            around->out_of_memory = true;
    }
    amc_sort(around->hidden.items, around->hidden.count, sizeof(amc_interval), compare_intervals);
}

void amc_find_faces(amc_neighbourhood *around, const amc_collider *polygon, amc_cell cell) {
    for (uint32_t i = 0; i < polygon->point_count; i++) {
        edge own = edge_of(polygon, i);
        gather(around, polygon, cell,
               amc_bounds_between(own.start, polygon->points[(i + 1) % polygon->point_count]));
        find_hidden(around, &own);
        double done = 0;
        for (size_t h = 0; h < around->hidden.count; h++) {
            add_face(around, polygon, i, (amc_interval){done, around->hidden.items[h].low});
            done = fmax(done, around->hidden.items[h].high);
        }
        add_face(around, polygon, i, (amc_interval){done, own.length});
    }
}

/* Returns how far from a point the neighbours' edges go on in line with a face, without a gap. */
static double run_from(const amc_neighbourhood *around, amc_vec2 point, amc_vec2 ahead,
                       amc_vec2 normal) {
    double reached = 0, before;
    do {
        before = reached;
        for (size_t n = 0; n < around->near.count; n++) {
            const amc_neighbour *neighbour = &around->near.items[n];
            for (uint32_t i = 0; i < neighbour->part->collider.point_count; i++) {
                amc_vec2 from = corner_of(neighbour, i, point),
                         to = corner_of(neighbour, i + 1, point);
                double a = amc_vec2_dot(from, ahead), b = amc_vec2_dot(to, ahead);
                if (fabs(amc_vec2_dot(from, normal)) + fabs(amc_vec2_dot(to, normal)) <
                        AMC_ON_FACE_TOLERANCE &&
                    fmin(a, b) < reached + around->view->grid->tolerance)
                    reached = fmax(reached, fmax(a, b));
            }
        }
    } while (reached > before);
    return reached;
}

void amc_find_runs(amc_neighbourhood *around, const amc_collider *polygon, amc_cell cell) {
    double longest = around->view->grid->longest_run;
    for (size_t i = 0; i < 2 * around->faces.count; i++) {
        amc_face *face = &around->faces.items[i / 2];
        amc_vec2 end = face->ends[i % 2];
        amc_vec2 ahead = amc_vec2_scale(amc_v2(-face->normal.y, face->normal.x), i % 2 ? 1 : -1);
        gather(around, polygon, cell, amc_bounds_between(end, amc_vec2_moved(end, ahead, longest)));
        face->runs_on[i % 2] = fmin(run_from(around, end, ahead, face->normal), longest);
    }
}

amc_vec2 amc_find_onward(amc_neighbourhood *around, const amc_collider *segment, amc_cell cell,
                         size_t end) {
    amc_vec2 point = segment->points[end];
    amc_vec2 ahead = amc_vec2_normalize(amc_vec2_sub(point, segment->points[!end]));
    gather(around, segment, cell, (amc_bounds){point, point});
    amc_vec2 onward = search_corner(around, point, ahead, amc_v2(0, 0)).straightest;
    return amc_vec2_dot(onward, ahead) > -PARALLEL_COSINE ? onward : amc_v2(0, 0);
}

void amc_neighbourhood_free(amc_neighbourhood *around) {
    amc_array_free(&around->near);
    amc_array_free(&around->hidden);
    amc_array_free(&around->faces);
}
