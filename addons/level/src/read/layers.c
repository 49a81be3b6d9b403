#include "read/layers.h"

#include "map/names.h"
#include "read/attributes.h"
#include "read/cells.h"
#include "read/objects.h"
#include "read/properties.h"

/* Returns the kind of layer that a node is, or -1. */
static int kind_of(const amc_node *node) {
    return amc_map_find_name(amc_map_layer_elements, node->name);
}

static size_t count_layers(const amc_node *group) {
    size_t count = 0;
    for (const amc_node *node = group->first_child; node; node = node->next) {
        count += kind_of(node) >= 0;
        if (kind_of(node) == AMC_MAP_GROUP) count += count_layers(node);
    }
    return count;
}

static amc_map_style read_style(const amc_node *node) {
    /* Before Tiled 0.15, an image layer had a position in place of an offset. */
    bool has_position = kind_of(node) == AMC_MAP_IMAGE_LAYER && !*amc_node_raw(node, "offsetx") &&
                        !*amc_node_raw(node, "offsety");
    amc_map_style style;
    style.offset = has_position ? amc_node_vec2(node, "x", "y", 0)
                                : amc_node_vec2(node, "offsetx", "offsety", 0);
    style.parallax = amc_node_vec2(node, "parallaxx", "parallaxy", 1);
    style.opacity = amc_node_number(node, "opacity", 0, 1, 1);
    style.tint = amc_node_color(node, "tintcolor", AMC_RGB(0xFFFFFF));
    style.is_visible = amc_node_bool(node, "visible", true);
    return style;
}

static amc_color multiply_colors(amc_color a, amc_color b) {
    amc_color product = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        product |= ((a >> shift & 0xFF) * (b >> shift & 0xFF) + 127) / 255 << shift;
    }
    return product;
}

static bool is_in_range(amc_vec2 v) {
    return fabs(v.x) <= AMC_MAX_COORDINATE && fabs(v.y) <= AMC_MAX_COORDINATE;
}

static amc_map_style inherit_style(const amc_node *node, amc_map_style outer, amc_map_style own) {
    amc_map_style style = {
        .offset = amc_vec2_add(outer.offset, own.offset),
        .parallax = {outer.parallax.x * own.parallax.x, outer.parallax.y * own.parallax.y},
        .opacity = outer.opacity * own.opacity,
        .tint = multiply_colors(outer.tint, own.tint),
        .is_visible = outer.is_visible && own.is_visible,
    };
    if (!is_in_range(style.offset) || !is_in_range(style.parallax)) {
        (void)amc_node_refuse(
            node, "with those of its groups, the layer's offset or parallax is over 1e9");
    }
    return style;
}

static void read_content(const amc_node *node, const amc_map *map, amc_map_layer *layer) {
    static const char *const orders[] = {"topdown", "index", NULL};
    layer->image = (amc_map_image){.path = "", .place = layer->place};
    if (layer->kind == AMC_MAP_TILE_LAYER) {
        amc_read_cells(node, map, layer);
    } else if (layer->kind == AMC_MAP_OBJECT_LAYER) {
        layer->is_drawn_top_down = amc_node_choice(node, "draworder", orders) == 0;
        layer->color = amc_node_color(node, "color", 0);
        layer->objects = amc_read_objects(node, &layer->object_count);
    } else if (layer->kind == AMC_MAP_IMAGE_LAYER) {
        layer->image = amc_node_image(node);
        layer->repeats_x = amc_node_bool(node, "repeatx", false);
        layer->repeats_y = amc_node_bool(node, "repeaty", false);
    }
}

static void read_layer(const amc_node *node, const amc_map *map, amc_map_layer *layer) {
    layer->kind = (amc_map_layer_kind)kind_of(node);
    layer->place = amc_node_place(node);
    layer->id = amc_node_int(node, "id", 0, INT32_MAX, 0);
    layer->name = amc_node_string(node, "name");
    layer->class_name = amc_node_string(node, "class");
    layer->properties = amc_read_properties(node);
    amc_count_properties(node, layer->properties);
    layer->blend = (amc_map_blend)amc_node_choice(node, "mode", amc_map_blend_names);
    layer->style = layer->own_style = read_style(node);
    if (layer->parent) layer->style = inherit_style(node, layer->parent->style, layer->own_style);
    read_content(node, map, layer);
}

static void read_group(const amc_node *group, const amc_map_layer *parent, amc_map *map,
                       amc_map_layer *layers) {
    for (const amc_node *node = group->first_child; node && !amc_node_failed(node);
         node = node->next) {
        if (kind_of(node) < 0) continue;
        amc_map_layer *layer = &layers[map->layer_count++];
        layer->parent = parent;
        read_layer(node, map, layer);
        if (layer->kind == AMC_MAP_GROUP) read_group(node, layer, map, layers);
    }
}

void amc_read_layers(const amc_node *root, amc_map *map) {
    size_t count = count_layers(root);
    amc_node_spend(root, AMC_BUDGET_LAYERS, count);
    amc_map_layer *layers = amc_node_keep(root, count, sizeof *layers);
    map->layers = layers;
    if (layers) read_group(root, NULL, map, layers);
}
