#include "grid/pieces.h"

#include "grid/neighbours.h"

#include <amc/internal/sort.h>

#include <string.h>

typedef struct builder {
    amc_neighbourhood around;
    /* This is the chunk's first cell. */
    amc_cell origin;
    /* This is a copy of the chunk's cells, from which each is cleared as it is merged. */
    uint16_t left[AMC_CHUNK_SIDE][AMC_CHUNK_SIDE];
    amc_piece *first, **last;
} builder;

/* A link has one more point at each end, for its neighbours. */
static size_t margin_of(const amc_collider *collider) {
    return collider->is_link;
}

static bool keep(builder *b, amc_piece piece) {
    const amc_collider *collider = &piece.collider;
    size_t margin = margin_of(collider), point_count = collider->point_count + 2 * margin;
    size_t face_count = b->around.faces.count;
    amc_piece *kept =
        amc_allocate(b->around.view->grid->heap,
                     sizeof piece + point_count * sizeof(amc_vec2) + face_count * sizeof(amc_face));
    if (!kept) return false;

    amc_vec2 *points = memcpy(kept + 1, collider->points - margin, point_count * sizeof *points);
    amc_face *faces = (amc_face *)(points + point_count);
    for (size_t i = 0; i < face_count; i++) faces[i] = b->around.faces.items[i];
    *kept = piece;
    kept->collider.points = points + margin;
    kept->faces = (amc_face_list){faces, (uint32_t)face_count, collider->one_way};
    *b->last = kept;
    b->last = &kept->next;
    return !b->around.out_of_memory;
}

/* The piece is a part, stretched over the cells from `first` to `last`. */
static bool add_piece(builder *b, const amc_cell_part *part, amc_cell first, amc_cell last) {
    const amc_tiling *tiling = &b->around.view->grid->tiling;
    amc_vec2 top_left = amc_cell_center(*tiling, first);
    amc_vec2 bottom_right = amc_cell_center(*tiling, last);
    amc_vec2 middle = amc_vec2_lerp(part->bounds.min, part->bounds.max, 0.5);
    amc_vec2 storage[1 + AMC_MAX_POLYGON_POINTS] = {0}, *points = storage + 1;
    for (uint32_t i = 0; i < part->collider.point_count; i++) {
        amc_vec2 point = part->collider.points[i];
        points[i] = amc_v2(point.x + (point.x > middle.x ? bottom_right : top_left).x,
                           point.y + (point.y < middle.y ? bottom_right : top_left).y);
    }

    amc_piece piece = {part->collider, part, first,
                       amc_bounds_sum(part->bounds, amc_bounds_between(top_left, bottom_right))};
    amc_collider *collider = &piece.collider;
    collider->points = points;
    collider->is_link = !collider->sensor && collider->point_count == 2;
    collider->is_faced = !collider->sensor && collider->point_count > 2 && collider->radius == 0;
    b->around.faces.count = 0;
    b->around.has_open_seam = false;
    if (collider->is_faced) {
        amc_find_faces(&b->around, collider, first);
        collider->has_open_seam = b->around.has_open_seam;
        if (part->material.elasticity > 0 && b->around.view->grid->longest_run > 0)
            amc_find_runs(&b->around, collider, first);
    } else if (collider->is_link) {
        points[-1] = amc_vec2_add(points[0], amc_find_onward(&b->around, collider, first, 0));
        points[2] = amc_vec2_add(points[1], amc_find_onward(&b->around, collider, first, 1));
    }
    return keep(b, piece);
}

static bool row_is(const builder *b, int row, int from, int to, uint16_t value) {
    for (int column = from; column <= to; column++) {
        if (b->left[row][column] != value) return false;
    }
    return true;
}

/* Takes the longest run of like cells from one, and then as many like runs below it as there are.
 * Returns the last of them. */
static amc_cell take_rectangle(builder *b, amc_cell first, const amc_grid_kind *kind) {
    uint16_t value = b->left[first.row][first.column];
    amc_cell last = first;
    while (kind->merges_across && last.column + 1 < AMC_CHUNK_SIDE &&
           b->left[first.row][last.column + 1] == value)
        last.column++;
    while (kind->merges_down && last.row + 1 < AMC_CHUNK_SIDE &&
           row_is(b, last.row + 1, first.column, last.column, value))
        last.row++;
    for (int row = first.row; row <= last.row; row++) {
        for (int column = first.column; column <= last.column; column++) b->left[row][column] = 0;
    }
    return last;
}

static amc_cell in_grid(const builder *b, amc_cell in_chunk) {
    return (amc_cell){b->origin.column + in_chunk.column, b->origin.row + in_chunk.row};
}

static bool add_pieces(builder *b) {
    const amc_grid_kinds *kinds = b->around.view->grid->kinds;
    for (int i = 0; i < AMC_CHUNK_SIDE * AMC_CHUNK_SIDE; i++) {
        amc_cell first = {i % AMC_CHUNK_SIDE, i / AMC_CHUNK_SIDE};
        const amc_grid_kind *kind = &kinds->all.items[b->left[first.row][first.column]];
        if (!kind->part_count) continue;
        amc_cell last = take_rectangle(b, first, kind);
        for (uint32_t part = 0; part < kind->part_count; part++) {
            if (!add_piece(b, &kinds->parts.items[kind->first_part + part], in_grid(b, first),
                           in_grid(b, last)))
                return false;
        }
    }
    return true;
}

static int compare_places(const amc_piece *a, const amc_piece *b) {
    if (a->cell.row != b->cell.row) return AMC_ORDER(a->cell.row, b->cell.row);
    return a->cell.column != b->cell.column ? AMC_ORDER(a->cell.column, b->cell.column)
                                            : AMC_ORDER(a->part, b->part);
}

/* The pieces are of one part. What follows each in its block is all doubles, with no padding. */
static bool are_alike(const amc_piece *a, const amc_piece *b) {
    size_t size = (size_t)((const char *)(a->faces.items + a->faces.count) - (const char *)(a + 1));
    return a->faces.count == b->faces.count &&
           a->collider.has_open_seam == b->collider.has_open_seam && !memcmp(a + 1, b + 1, size);
}

/* Puts each old piece that is like a new one in that one's place, and gets rid of the others. */
static void reuse_pieces(amc_grid_view *view, amc_piece *old, amc_piece **link) {
    for (amc_piece *piece; (piece = old);) {
        old = piece->next;
        while (*link && compare_places(*link, piece) < 0) link = &(*link)->next;
        if (*link && !compare_places(*link, piece) && are_alike(*link, piece)) {
            piece->next = (*link)->next;
            amc_free(*link);
            *link = piece;
        } else if (piece->collider.shape) {
            piece->next = view->replaced;
            view->replaced = piece;
        } else {
            amc_free(piece);
        }
    }
}

static bool remake_pieces(amc_grid_view *view, amc_cell chunk, const uint16_t *cells) {
    amc_chunk *kept = amc_chunk_to_change(view, chunk);
    if (!kept) return false;
    builder b = {{view}, amc_first_cell_of(chunk)};
    b.last = &b.first;
    memcpy(b.left, cells, view->cells.leaf_bytes);
    kept->is_current = add_pieces(&b);
    amc_neighbourhood_free(&b.around);
    if (!kept->is_current) {
        amc_pieces_free(b.first);
        return false;
    }
    reuse_pieces(view, kept->pieces, &b.first);
    kept->pieces = b.first;
    return true;
}

bool amc_chunk_bring_up_to_date(amc_grid_view *view, amc_cell chunk) {
    if (amc_chunk_at(view, chunk)->is_current) return true;
    const uint16_t *cells = amc_sparse_read(&view->cells, amc_first_cell_of(chunk));
    return !cells || remake_pieces(view, chunk, cells);
}

bool amc_is_on_outline(const amc_collider *collider, amc_surface surface) {
    const amc_face_list *faces = &((const amc_piece *)collider)->faces;
    for (uint32_t i = 0; i < faces->count; i++) {
        if (amc_vec2_dot(faces->items[i].normal, surface.normal) > 1 - 1e-9 &&
            amc_face_touches(&faces->items[i], surface.point, surface.point))
            return true;
    }
    return false;
}
