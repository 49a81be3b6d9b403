/* A layer is drawn in *lines* of cells whose middles are level, which is from back to front in any
 * orientation. Positions here are in widths and heights of a cell, with y up. The corners of
 * rectangular cells are then whole numbers, so that neighbours get the very same pixels.
 *
 * Far out, a *coarse* map is drawn instead. Each of its cells stands for `stride` by `stride` of
 * the layer's, and shows the first of them. */
#include "tiles/tile_drawing.h"

#include "tiles/tile_quad.h"

#include <amc/draw.h>
#include <amc/internal/tiling.h>

#include <limits.h>
#include <string.h>

/* The map is made coarser while it has more than MANY_CELLS in view that are smaller than
 * SMALL_CELL pixels, or more than a picture could hold at any size. */
static const double MANY_CELLS = 512 * 512, SMALL_CELL = 4,
                    TOO_MANY_CELLS = AMC_MAX_TRIANGLES / 2.0;

/* A repeating map has this many columns or rows, which amc_cell_at can count up to. */
enum { ENDLESS = 1000000000 };

/* A quad is worked out once for each value, and not for each cell. */
typedef struct quad_cache {
    uint32_t values[AMC_TILE_CACHE_SIZE];
    amc_tile_quad quads[AMC_TILE_CACHE_SIZE];
} quad_cache;

typedef struct drawing {
    amc_batch *batch;
    const amc_tile_layer_data *layer;
    /* This is the view if corners snap to its pixels, and otherwise null. */
    const amc_view *snapping;
    SDL_Color color;
    /* The position (x, y) is at the pixel origin + x × right + y × up. */
    amc_vec2 origin, right, up;
    /* The box round one of the layer's own cells has this size in pixels. */
    amc_vec2 cell_pixels;
    /* This is the tiling that is drawn, whose cells are 1 by 1, and the part of it in view. */
    amc_tiling tiling;
    amc_cell_range range;
    int stride;
    /* That tiling's origin is at this position, which is not zero only if the map repeats. */
    amc_vec2 start;
    /* The layer's own cells are drawn, once each, so that empty leaves can be skipped. */
    bool direct;
    quad_cache *cache;
} drawing;

typedef struct line {
    amc_cell first, step;
    int count;
} line;

static amc_vec2 offset_of(const drawing *d, amc_vec2 position) {
    return amc_vec2_add(amc_vec2_scale(d->right, position.x), amc_vec2_scale(d->up, position.y));
}

static void draw_cell(drawing *d, amc_vec2 middle, uint32_t value) {
    size_t slot = amc_tile_cache_slot(value);
    amc_tile_quad *quad = &d->cache->quads[slot];
    if (d->cache->values[slot] != value) {
        *quad = amc_tile_quad_of(d->batch, d->layer, value, d->cell_pixels, d->stride);
        d->cache->values[slot] = value;
    }
    if (!quad->shown) return;
    amc_vec2 corners[4], origin = {d->origin.x + quad->nudge, d->origin.y + quad->nudge};
    for (int i = 0; i < 4; i++) {
        amc_vec2 offset = offset_of(d, amc_vec2_add(middle, quad->corners[i]));
        if (d->snapping) offset = amc_view_snap(d->snapping, offset);
        corners[i] = amc_vec2_add(origin, offset);
    }
    amc_batch_quad(d->batch, quad->page, corners, quad->uv, d->color);
}

static amc_cell cell_on(line cells, int index) {
    return (amc_cell){cells.first.column + index * cells.step.column,
                      cells.first.row + index * cells.step.row};
}

/* Returns how many steps along one axis it takes to leave a run of `side` cells. */
static int steps_out(int position, int step, int side) {
    if (!step) return ENDLESS;
    return (step > 0 ? side - 1 - position % side : position % side) / abs(step) + 1;
}

/* Returns how many steps on from an empty cell the next one is that may not be empty. */
static int steps_past_empty(const drawing *d, amc_cell cell, amc_cell step) {
    int side = d->direct ? amc_cells_empty_side(&d->layer->cells, cell) : 1;
    if (side == 1) return 1;
    int across = steps_out(cell.column, step.column, side);
    int down = steps_out(cell.row, step.row, side);
    return SDL_min(across, down);
}

static uint32_t value_at(const drawing *d, amc_cell cell) {
    if (!d->direct) {
        cell = (amc_cell){(int)((int64_t)cell.column * d->stride % d->layer->tiling.columns),
                          (int)((int64_t)cell.row * d->stride % d->layer->tiling.rows)};
    }
    return amc_cells_get(&d->layer->cells, cell);
}

static void draw_line(drawing *d, line cells) {
    if (d->layer->right_to_left) {
        cells = (line){
            cell_on(cells, cells.count - 1), {-cells.step.column, -cells.step.row}, cells.count};
    }
    amc_vec2 first = amc_cell_center(d->tiling, cells.first);
    double spacing = amc_cell_center(d->tiling, cell_on(cells, 1)).x - first.x;
    first = amc_vec2_add(first, d->start);
    for (int i = 0; i < cells.count;) {
        amc_cell cell = cell_on(cells, i);
        uint32_t value = value_at(d, cell);
        if (value) draw_cell(d, amc_v2(first.x + i * spacing, first.y), value);
        i += value ? 1 : steps_past_empty(d, cell, cells.step);
    }
}

static amc_cell size_of(amc_cell_range range) {
    return (amc_cell){range.last.column - range.first.column + 1,
                      range.last.row - range.first.row + 1};
}

static int line_count(const drawing *d) {
    amc_cell size = size_of(d->range);
    if (size.column < 1 || size.row < 1) return 0;
    if (d->tiling.orientation == AMC_ISOMETRIC) return size.column + size.row - 1;
    return d->tiling.orientation == AMC_STAGGERED_COLUMNS ? 2 * size.row : size.row;
}

/* Returns a line of the range, counting from the top. */
static line line_at(const drawing *d, int index) {
    amc_cell first = d->range.first, size = size_of(d->range);
    if (d->tiling.orientation == AMC_ISOMETRIC) {
        int down = SDL_min(index, size.row - 1), across = index - down;
        return (line){{first.column + across, first.row + down},
                      {1, -1},
                      SDL_min(down + 1, size.column - across)};
    }
    if (d->tiling.orientation == AMC_STAGGERED_COLUMNS) {
        /* Each row is two lines: its higher cells, and then its lower ones. */
        int across = (first.column + index + d->tiling.stagger_even) % 2;
        return (line){
            {first.column + across, first.row + index / 2}, {2, 0}, (size.column - across + 1) / 2};
    }
    return (line){{first.column, first.row + index}, {1, 0}, size.column};
}

/* Returns the box of positions that holds the middle of each cell whose tile may be shown. */
static amc_bounds find_shown(const drawing *d, const amc_view *view) {
    double margin = 2 + view->cell;
    amc_bounds shown = d->batch->shown;
    amc_vec2 points[4];
    for (int i = 0; i < 4; i++) {
        amc_vec2 pixel = {i % 2 ? shown.max.x + margin : shown.min.x - margin,
                          i / 2 ? shown.max.y + margin : shown.min.y - margin};
        amc_vec2 offset = amc_vec2_sub(pixel, d->origin);
        points[i] = amc_v2(amc_vec2_dot(offset, d->right) / amc_vec2_dot(d->right, d->right),
                           amc_vec2_dot(offset, d->up) / amc_vec2_dot(d->up, d->up));
    }
    amc_bounds box = amc_bounds_of(points, 4), reach = d->layer->reach;
    if (d->tiling.orientation != AMC_ORTHOGONAL) {
        amc_vec2 size = amc_vec2_sub(reach.max, reach.min);
        reach = amc_box_about(amc_vec2_lerp(reach.min, reach.max, 0.5),
                              amc_vec2_scale(size, 1 + 2 * AMC_MOST_OVERLAP));
    }
    return (amc_bounds){amc_vec2_sub(box.min, reach.max), amc_vec2_sub(box.max, reach.min)};
}

/* Returns the top left corner of the first repeat of the map that a box reaches. */
static amc_vec2 first_repeat(const amc_tile_layer_data *layer, amc_bounds box) {
    double columns = layer->tiling.columns, rows = layer->tiling.rows;
    return amc_v2(layer->repeat_x ? floor(box.min.x / columns) * columns : 0,
                  layer->repeat_y ? ceil(box.max.y / rows) * rows : 0);
}

/* Sets the tiling and the range for the stride. The box is in the layer's own cells. */
static void find_range(drawing *d, amc_bounds box) {
    const amc_tile_layer_data *layer = d->layer;
    d->tiling.columns = layer->repeat_x ? ENDLESS : (layer->tiling.columns - 1) / d->stride + 1;
    d->tiling.rows = layer->repeat_y ? ENDLESS : (layer->tiling.rows - 1) / d->stride + 1;
    d->direct = d->stride == 1 && !layer->repeat_x && !layer->repeat_y;
    /* A coarse tile reaches further, by its middle, by its size and by its overlap. */
    double margin = d->stride > 1 ? 3 * AMC_COARSE_REACH : 0, scale = 1.0 / d->stride;
    d->range = amc_cells_centered_in(
        &d->tiling, (amc_bounds){{box.min.x * scale - margin, box.min.y * scale - margin},
                                 {box.max.x * scale + margin, box.max.y * scale + margin}});
}

static bool is_too_fine(const drawing *d) {
    if (!line_count(d)) return false;
    amc_cell size = size_of(d->range);
    double count = (double)size.column * size.row;
    if (d->direct) count = fmin(count, (double)d->layer->cells.leaf_count * AMC_LEAF_ITEMS);
    bool small = fmin(d->cell_pixels.x, d->cell_pixels.y) * d->stride < SMALL_CELL;
    return count > (small ? MANY_CELLS : TOO_MANY_CELLS);
}

/* Chooses the cells to draw. Returns false if the layer is scaled too far to be drawn at all. */
static bool choose_cells(drawing *d, const amc_view *view) {
    amc_bounds box = find_shown(d, view);
    if (!isfinite(box.min.x + box.min.y + box.max.x + box.max.y)) return false;
    amc_vec2 start = first_repeat(d->layer, box);
    box = (amc_bounds){amc_vec2_sub(box.min, start), amc_vec2_sub(box.max, start)};
    for (find_range(d, box); is_too_fine(d); find_range(d, box)) {
        if (d->stride > INT_MAX / 2) return false;
        d->stride *= 2;
    }
    d->start = amc_vec2_scale(start, 1.0 / d->stride);
    d->right = amc_vec2_scale(d->right, d->stride);
    d->up = amc_vec2_scale(d->up, d->stride);
    return true;
}

static amc_tiling with_unit_cells(amc_tiling tiling) {
    bool columns = tiling.orientation == AMC_STAGGERED_COLUMNS;
    tiling.hexagon_side /= columns ? tiling.cell_size.x : tiling.cell_size.y;
    tiling.cell_size = amc_v2(1, 1);
    return tiling;
}

void amc_tile_layer_draw(amc_batch *batch, const amc_view *view, const amc_tile_layer_data *layer,
                         amc_vec2 origin, double angle, amc_vec2 scale) {
    if (!layer->cells.leaf_count || !(layer->color & 255)) return;
    amc_turn turn = amc_turn_of(angle);
    amc_vec2 cell = {layer->tiling.cell_size.x * scale.x, layer->tiling.cell_size.y * scale.y};
    quad_cache cache;
    memset(cache.values, 0, sizeof cache.values);
    drawing d = {.batch = batch,
                 .layer = layer,
                 .cache = &cache,
                 .color = amc_premultiply(layer->color),
                 .origin = origin,
                 .right = amc_view_offset(view, amc_turn_vector(turn, amc_v2(cell.x, 0))),
                 .up = amc_view_offset(view, amc_turn_vector(turn, amc_v2(0, cell.y))),
                 .cell_pixels = {fabs(cell.x * view->scale.x), fabs(cell.y * view->scale.x)},
                 .tiling = with_unit_cells(layer->tiling),
                 .stride = 1};
    if (layer->additive) d.color.a = 0;
    /* Other tiles interlock, and would not if each snapped by itself. Their origin alone snaps. */
    if (view->cell > 0 && d.right.x * d.right.y == 0 && d.tiling.orientation == AMC_ORTHOGONAL)
        d.snapping = view;
    if (!choose_cells(&d, view)) return;
    int count = line_count(&d);
    for (int i = 0; i < count; i++)
        draw_line(&d, line_at(&d, layer->bottom_to_top ? count - 1 - i : i));
}
