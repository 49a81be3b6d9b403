#include "tiles/tile_layer.h"

#include "batch/batch.h"

#include <amc/internal/tiling.h>

#include <inttypes.h>

/* Along an axis that repeats, a tile reaches at most this many cells from the middle of its own.
 * Without a limit, one cell could cover the picture millions of times over. */
static const double MOST_REPEATED_REACH = 32;

static void free_parts(amc_tile_layer_data *layer) {
    amc_sparse_free(&layer->cells);
    amc_tileset_release(layer->tileset);
}

static void release(amc_app *app, amc_node *node) {
    (void)app;
    free_parts(node->data);
}

const amc_class amc_tile_layer_class = {.noun = "tile layer", .release = release};

static amc_node *get_node(const char *function, amc_tile_layer layer, amc_access access) {
    return amc_node_get(function, AMC_CONTROL, &amc_tile_layer_class, layer.id, access);
}

static amc_tile_layer_data *get(const char *function, amc_tile_layer layer, amc_access access) {
    const amc_node *node = get_node(function, layer, access);
    return node ? node->data : NULL;
}

/* Only a layer with animated tiles has an update. */
static void update(amc_control self, double dt) {
    amc_tile_layer_data *layer = amc_control_data(self);
    if (layer->first_frame != amc_app_frame(amc_current_app())) layer->time += dt;
}

static bool check_desc(const char *function, const amc_tile_layer_desc *desc, amc_tiling *tiling) {
    if (!amc_check_tiling(function, tiling) ||
        !amc_check_magnitude(function, "layer", desc->layer, AMC_MAX_LAYER))
        return false;
    if ((desc->repeat_x || desc->repeat_y) && tiling->orientation != AMC_ORTHOGONAL)
        return amc_refuse(function, "repeat_x and repeat_y need an orthogonal tiling");
    return !desc->tiles_of.id || !(desc->texture || desc->tiles || desc->tile_count) ||
           amc_refuse(function, "tiles_of is in place of texture and tiles; give neither with it");
}

static amc_tileset *share_tileset(const char *function, amc_tile_layer other) {
    const amc_tile_layer_data *layer = get(function, other, AMC_READ);
    if (!layer) return NULL;
    layer->tileset->references++;
    return layer->tileset;
}

/* Checks a value for a cell, and widens `reach` to hold its tile. */
static bool check_value(const char *function, const amc_tile_layer_data *layer, amc_cell cell,
                        uint32_t value, amc_bounds *reach) {
    uint32_t number = amc_tile_number(value);
    if (!number) return true;
    if (number > layer->tileset->count) {
        return amc_refuse(function,
                          "cell (%d, %d) names tile %" PRIu32 "; there are %" PRIu32
                          ", numbered from 1",
                          cell.column, cell.row, number, layer->tileset->count);
    }
    amc_vec2 points[6] = {reach->min, reach->max};
    amc_tileset_corners(layer->tileset, value, layer->tiling.cell_size, &points[2]);
    *reach = amc_bounds_of(points, AMC_COUNT_OF(points));
    double across = layer->repeat_x ? fmax(reach->max.x, -reach->min.x) : 0;
    double down = layer->repeat_y ? fmax(reach->max.y, -reach->min.y) : 0;
    return fmax(across, down) <= MOST_REPEATED_REACH ||
           amc_refuse(function,
                      "tile %" PRIu32
                      " reaches %g cells along an axis that repeats; the most is %g",
                      number, fmax(across, down), MOST_REPEATED_REACH);
}

/* Checks each of a descriptor's cells, and makes the reach hold their tiles. */
static bool survey(const char *function, amc_tile_layer_data *layer, const uint32_t *values) {
    uint32_t seen[AMC_TILE_CACHE_SIZE] = {0};
    for (int row = 0; values && row < layer->tiling.rows; row++) {
        for (int column = 0; column < layer->tiling.columns; column++) {
            uint32_t value = *values++, *slot = &seen[amc_tile_cache_slot(value)];
            if (*slot == value) continue;
            if (!check_value(function, layer, (amc_cell){column, row}, value, &layer->reach))
                return false;
            *slot = value;
        }
    }
    return true;
}

static bool make_parts(const char *function, amc_tile_layer_data *layer,
                       const amc_textures *textures, const amc_tile_layer_desc *desc) {
    layer->tileset = desc->tiles_of.id ? share_tileset(function, desc->tiles_of)
                                       : amc_tileset_create(function, textures, desc);
    return layer->tileset && survey(function, layer, desc->cells) &&
           (amc_cells_init(&layer->cells, textures->heap, &layer->tiling, desc->cells) ||
            amc_out_of_memory(function));
}

amc_tile_layer amc_tile_layer_create(const char *function, const amc_textures *textures,
                                     amc_controlee owner, const amc_tile_layer_desc *desc) {
    amc_tile_layer_data layer = {.tiling = desc->tiling,
                                 .time = AMC_ANIMATION_START,
                                 .first_frame = amc_app_frame(amc_current_app()),
                                 .color = desc->color ? desc->color : AMC_WHITE,
                                 .layer = desc->layer,
                                 .additive = desc->additive,
                                 .right_to_left = desc->right_to_left,
                                 .bottom_to_top = desc->bottom_to_top,
                                 .repeat_x = desc->repeat_x,
                                 .repeat_y = desc->repeat_y};
    if (check_desc(function, desc, &layer.tiling) && make_parts(function, &layer, textures, desc)) {
        amc_control_desc as_control = {.name = "tile layer",
                                       .data = {&layer, sizeof layer},
                                       .update = layer.tileset->animated ? update : NULL};
        const amc_control_node *control =
            amc_control_create(function, owner, &as_control, &amc_tile_layer_class);
        if (control) return (amc_tile_layer){control->node.id};
    }
    free_parts(&layer);
    return (amc_tile_layer){0};
}

bool amc_tile_layer_remove(amc_tile_layer layer) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_tile_layer_class, layer.id);
}

amc_tile_layer amc_tile_layer_of(amc_controlee controlee) {
    const amc_controlee_node *owner =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    if (!owner) return (amc_tile_layer){0};
    AMC_EACH_LIVE (amc_control_node, control, owner->controls) {
        if (control->node.class == &amc_tile_layer_class) return (amc_tile_layer){control->node.id};
    }
    return (amc_tile_layer){0};
}

amc_controlee amc_tile_layer_owner(amc_tile_layer layer) {
    const amc_node *node = get_node(__func__, layer, AMC_READ);
    return (amc_controlee){node ? node->owner->id : 0};
}

bool amc_tile_layer_is_alive(amc_tile_layer layer) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_tile_layer_class, layer.id);
}

amc_tiling amc_tile_layer_tiling(amc_tile_layer layer) {
    const amc_tile_layer_data *data = get(__func__, layer, AMC_READ);
    return data ? data->tiling : (amc_tiling){0};
}

bool amc_tile_layer_set_cell(amc_tile_layer layer, amc_cell cell, uint32_t value) {
    amc_tile_layer_data *data = get(__func__, layer, AMC_CHANGE);
    if (!data || !amc_check_cell(__func__, &data->tiling, cell)) return false;
    amc_bounds reach = data->reach;
    if (!check_value(__func__, data, cell, value, &reach)) return false;
    if (!amc_cells_set(&data->cells, cell, value)) return amc_out_of_memory(__func__);
    data->reach = reach;
    return true;
}

uint32_t amc_tile_layer_cell(amc_tile_layer layer, amc_cell cell) {
    const amc_tile_layer_data *data = get(__func__, layer, AMC_READ);
    return data && amc_tiling_has(&data->tiling, cell) ? amc_cells_get(&data->cells, cell) : 0;
}

bool amc_tile_layer_set_color(amc_tile_layer layer, amc_color color) {
    amc_tile_layer_data *data = get(__func__, layer, AMC_CHANGE);
    if (data) data->color = color;
    return data != NULL;
}
