#include "read/objects.h"

#include "read/attributes.h"
#include "read/files.h"
#include "read/gids.h"
#include "read/path.h"
#include "read/properties.h"
#include "read/shapes.h"
#include "read/tilesets.h"

#include <stdlib.h>
#include <string.h>

static const amc_map_object plain_object = {
    .name = "", .class_name = "", .opacity = 1, .is_visible = true};

/* Changes an object in each way that a node states, and leaves the rest as its template has it. */
static void override(const amc_node *node, amc_map_object *object) {
    object->place = amc_node_place(node);
    object->id = amc_node_int(node, "id", 0, INT32_MAX, 0);
    const char *name = amc_node_string(node, "name"), *class_name = amc_node_class(node);
    if (*name) object->name = name;
    if (*class_name) object->class_name = class_name;
    object->position = amc_node_vec2(node, "x", "y", 0);
    /* As in Tiled, only a size with an area replaces that of a template. */
    amc_vec2 size = amc_node_vec2(node, "width", "height", 0);
    if (!*amc_node_raw(node, "template") || (size.x > 0 && size.y > 0)) object->size = size;
    object->rotation = amc_node_number(node, "rotation", -AMC_MAX_COORDINATE, AMC_MAX_COORDINATE,
                                       object->rotation);
    object->opacity = amc_node_number(node, "opacity", 0, 1, object->opacity);
    object->is_visible = amc_node_bool(node, "visible", object->is_visible);
    uint32_t gid = (uint32_t)amc_node_whole(node, "gid", 0, UINT32_MAX, 0);
    if (gid & ~AMC_MAP_FLAGS) object->tile = amc_use_gid(node, gid);
    amc_read_shape(node, object);
    object->properties = amc_merge_properties(node, object->properties, amc_read_properties(node));
}

/* A template takes nothing from its tile yet, since an instance may show another. */
static void *read_template(const amc_node *root) {
    amc_read_tilesets(root);
    const amc_node *node = amc_node_child(root, "object");
    if (!node) {
        (void)amc_node_refuse(root, "the template has no object");
        return NULL;
    }
    if (*amc_node_raw(node, "template")) {
        (void)amc_node_refuse(node, "a template that has a template is not supported");
    }
    amc_map_object *object =
        amc_node_take(node, &node->document->reader->scratch, 1, sizeof *object);
    if (!object) return NULL;
    *object = plain_object;
    override(node, object);
    return object;
}

static amc_vec2 size_of_tile(const amc_map_tileset *tileset, const amc_map_tile *tile) {
    if (*tileset->image.path) return amc_v2(tileset->tile_width, tileset->tile_height);
    if (tile->part.width) return amc_v2(tile->part.width, tile->part.height);
    return amc_v2(tile->image.width, tile->image.height);
}

static void inherit_from_tile(const amc_node *node, amc_map_object *object) {
    object->shape = AMC_MAP_TILE;
    object->points = NULL;
    object->point_count = 0;
    object->text = NULL;
    const amc_map_tile *tile = amc_map_find_tile(object->tile.tileset, object->tile.id);
    amc_vec2 size = size_of_tile(object->tile.tileset, tile);
    if (object->size.x == 0) object->size.x = size.x;
    if (object->size.y == 0) object->size.y = size.y;
    if (!tile) return;
    if (!*object->class_name) object->class_name = tile->class_name;
    object->properties = amc_merge_properties(node, tile->properties, object->properties);
}

static void read_object(const amc_node *node, amc_map_object *object) {
    const char *path = amc_resolve_path(node, amc_node_raw(node, "template"));
    const amc_map_object *base =
        *path ? amc_read_named_file(node, path, "template", read_template) : &plain_object;
    if (!base) return;
    *object = *base;
    override(node, object);
    int *last_id = &node->document->last_object_id;
    if (!object->id && *last_id < INT32_MAX) object->id = ++*last_id;
    if (object->tile.tileset) inherit_from_tile(node, object);
    amc_node_spend(node, AMC_BUDGET_POINTS, object->point_count);
    amc_count_properties(node, object->properties);
}

static int highest_id(const amc_node *node, int highest) {
    for (const amc_node *child = node->first_child; child; child = child->next) {
        if (strcmp(child->name, "object") == 0) {
            int id = amc_node_int(child, "id", 0, INT32_MAX, 0);
            if (highest < id) highest = id;
        } else if (strcmp(child->name, "tileset") != 0) {
            highest = highest_id(child, highest);
        }
    }
    return highest;
}

void amc_reserve_object_ids(const amc_node *scope) {
    int next = amc_node_int(scope, "nextobjectid", 0, INT32_MAX, 0);
    scope->document->last_object_id = highest_id(scope, next ? next - 1 : 0);
}

const amc_map_object *amc_read_objects(const amc_node *group, size_t *count) {
    size_t total = amc_node_count(group, "object");
    amc_node_spend(group, AMC_BUDGET_OBJECTS, total);
    amc_map_object *objects = amc_node_keep(group, total, sizeof *objects);
    const amc_node *node = amc_node_child(group, "object");
    for (size_t i = 0; objects && i < total && !amc_node_failed(group); i++) {
        read_object(node, &objects[i]);
        node = amc_node_next_alike(node);
    }
    *count = amc_node_failed(group) ? 0 : total;
    return objects;
}

typedef struct entry {
    const amc_map_object *object;
    size_t position;
} entry;

static int compare_ids(const void *first, const void *second) {
    const entry *a = first, *b = second;
    if (a->object->id != b->object->id) return a->object->id - b->object->id;
    return (a->position > b->position) - (a->position < b->position);
}

void amc_index_objects(const amc_node *node, amc_map *map) {
    size_t count = 0;
    for (size_t i = 0; i < map->layer_count; i++) count += map->layers[i].object_count;
    entry *entries = amc_node_take(node, &node->document->scratch, count, sizeof *entries);
    const amc_map_object **sorted = amc_node_keep(node, count, sizeof *sorted);
    if (!entries || !sorted) return;
    for (size_t l = 0, position = 0; l < map->layer_count; l++) {
        for (size_t i = 0; i < map->layers[l].object_count; i++, position++) {
            entries[position] = (entry){&map->layers[l].objects[i], position};
        }
    }
    qsort(entries, count, sizeof *entries, compare_ids);
    for (size_t i = 0; i < count; i++) sorted[i] = entries[i].object;
    map->objects_by_id = sorted;
    map->identified_count = count;
}
