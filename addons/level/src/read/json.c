#include "read/json.h"

#include "map/names.h"
#include "read/json_node.h"

#include <string.h>

/* This says how one member of a JSON object becomes children of a node. */
typedef struct rule rule;
typedef void member_adder(amc_span file, amc_node *node, json_t *object, const rule *how);
struct rule {
    const char *parent, *key;
    member_adder *add;
    const char *child;
};

static void fill(amc_span file, amc_node *node, json_t *object);

static amc_node *add_object(amc_span file, amc_node *parent, const char *name, const char *key,
                            int index, json_t *object) {
    amc_node *node = amc_tmj_add(parent, name, key, index, json_object_size(object) + 1);
    if (!node || !amc_tmj_expect_object(node, object)) return NULL;
    fill(file, node, object);
    return node;
}

static void add_array(amc_span file, amc_node *parent, const char *name, const char *key,
                      const json_t *array) {
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (!add_object(file, parent, name, key, (int)i, json_array_get(array, i))) return;
    }
}

static void add_one(amc_span file, amc_node *node, json_t *object, const rule *how) {
    add_object(file, node, how->key, how->key, -1, json_object_get(object, how->key));
}

static void add_each(amc_span file, amc_node *node, json_t *object, const rule *how) {
    const json_t *array = json_object_get(object, how->key);
    if (amc_tmj_expect_array(node, how->key, array))
        add_array(file, node, how->child, how->key, array);
}

/* Adds a child that is named for the key, with a child of its own for each item. */
static void add_list(amc_span file, amc_node *node, json_t *object, const rule *how) {
    const json_t *array = json_object_get(object, how->key);
    if (!amc_tmj_expect_array(node, how->key, array)) return;
    amc_node *list = amc_tmj_add(node, how->key, how->key, -1, 0);
    if (list) add_array(file, list, how->child, NULL, array);
}

static void add_mark(amc_span file, amc_node *node, json_t *object, const rule *how) {
    const char *text = amc_tmj_text(file, node, json_object_get(object, how->key));
    if (strcmp(text, "false") != 0 && strcmp(text, "0") != 0) {
        amc_tmj_add(node, how->key, how->key, -1, 0);
    }
}

static void add_layers(amc_span file, amc_node *node, json_t *object, const rule *how) {
    const json_t *array = json_object_get(object, how->key);
    if (!amc_tmj_expect_array(node, how->key, array)) return;
    for (size_t i = 0; i < json_array_size(array); i++) {
        json_t *layer = json_array_get(array, i);
        const char *type = amc_tmj_text(file, node, json_object_get(layer, "type"));
        int kind = amc_map_find_name(amc_map_layer_types, type);
        const amc_node *child = add_object(
            file, node, kind < 0 ? "layer" : amc_map_layer_elements[kind], how->key, (int)i, layer);
        if (!child) return;
        if (kind < 0) {
            (void)amc_node_refuse(child,
                                  "the type of the layer is \"%.80s\"; it must be tilelayer, "
                                  "objectgroup, imagelayer or group",
                                  type);
        }
    }
}

/* Adds a child whose attributes JSON keeps on the parent. `names` has pairs of TMX's and JSON's. */
static amc_node *split_off(amc_span file, amc_node *node, const json_t *object, const char *name,
                           const amc_attribute *names, size_t count) {
    amc_node *child = amc_tmj_add(node, name, NULL, -1, count);
    for (size_t i = 0; child && i < count; i++) {
        const json_t *value = json_object_get(object, names[i].value);
        amc_tmj_set(child, names[i].name, amc_tmj_text(file, node, value));
    }
    return child;
}

static void add_image(amc_span file, amc_node *node, json_t *object, const rule *how) {
    static const amc_attribute names[] = {{"source", "image"},
                                          {"width", "imagewidth"},
                                          {"height", "imageheight"},
                                          {"trans", "transparentcolor"}};
    split_off(file, node, object, how->key, names, sizeof names / sizeof *names);
}

/* The text of a node is a string, or the numbers between the brackets of a flat array. */
static void set_text(amc_span file, amc_node *node, json_t *object, const rule *how) {
    const json_t *value = json_object_get(object, how->key);
    amc_span source = json_is_integer(value) ? amc_tmj_source(file, value) : (amc_span){"", 0};
    if (*source.start == '[') {
        node->text = source.start + 1;
        node->text_size = source.size - 2;
    } else if (json_is_string(value)) {
        node->text = json_string_value(value);
        node->text_size = json_string_length(value);
    } else if (!json_is_array(value) || json_array_size(value)) {
        (void)amc_node_refuse(node, "\"%s\" must be %s", how->key, how->child);
    }
}

#define CELLS "an array of tile ids, or a string of base64"

static void add_cells(amc_span file, amc_node *node, json_t *object, const rule *how) {
    static const amc_attribute names[] = {{"encoding", "encoding"}, {"compression", "compression"}};
    amc_node *data = split_off(file, node, object, "data", names, sizeof names / sizeof *names);
    if (data) (strcmp(how->key, "data") == 0 ? set_text : add_each)(file, data, object, how);
}

/* Before Tiled 1.2, tiles were keyed by id, and their properties were in two objects apart. */
static void add_old_tile(amc_span file, amc_node *node, const json_t *tileset, const char *id) {
    json_t *tile = json_object_get(json_object_get(tileset, "tiles"), id);
    amc_node *child = tile ? add_object(file, node, "tile", "tiles", -1, tile)
                           : amc_tmj_add(node, "tile", "tileproperties", -1, 1);
    if (!child) return;
    amc_tmj_set(child, "id", id);
    amc_tmj_add_properties(file, child,
                           json_object_get(json_object_get(tileset, "tileproperties"), id),
                           json_object_get(json_object_get(tileset, "tilepropertytypes"), id));
}

static void add_tiles(amc_span file, amc_node *node, json_t *object, const rule *how) {
    json_t *members = json_object_get(object, how->key);
    const json_t *tiles = json_object_get(object, "tiles");
    if (!json_is_object(members)) add_each(file, node, object, how);
    for (void *at = json_object_iter(members); at; at = json_object_iter_next(members, at)) {
        const char *id = json_object_iter_key(at);
        if (members == tiles || !json_object_get(tiles, id)) add_old_tile(file, node, object, id);
    }
}

static const rule rules[] = {
    {"map", "tilesets", add_each, "tileset"},  {"map", "layers", add_layers, NULL},
    {"group", "layers", add_layers, NULL},     {"layer", "data", add_cells, CELLS},
    {"layer", "chunks", add_cells, "chunk"},   {"chunk", "data", set_text, CELLS},
    {"imagelayer", "image", add_image, NULL},  {"objectgroup", "objects", add_each, "object"},
    {"object", "ellipse", add_mark, NULL},     {"object", "capsule", add_mark, NULL},
    {"object", "point", add_mark, NULL},       {"object", "polygon", add_list, "point"},
    {"object", "polyline", add_list, "point"}, {"object", "text", add_one, NULL},
    {"text", "text", set_text, "a string"},    {"template", "tileset", add_one, NULL},
    {"template", "object", add_one, NULL},     {"tileset", "image", add_image, NULL},
    {"tileset", "tileoffset", add_one, NULL},  {"tileset", "grid", add_one, NULL},
    {"tileset", "tiles", add_tiles, "tile"},   {"tileset", "tileproperties", add_tiles, "tile"},
    {"tile", "image", add_image, NULL},        {"tile", "objectgroup", add_one, NULL},
    {"tile", "animation", add_list, "frame"},
};

/* Every member becomes an attribute, and those that have a rule become children too. */
static void fill(amc_span file, amc_node *node, json_t *object) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *text = amc_tmj_text(file, node, json_object_iter_value(at));
        amc_tmj_set(node, json_object_iter_key(at), text);
    }
    for (const rule *how = rules; how < rules + sizeof rules / sizeof *rules; how++) {
        if (strcmp(how->parent, node->name) != 0) continue;
        const json_t *value = json_object_get(object, how->key);
        if (value && !json_is_null(value)) how->add(file, node, object, how);
    }
    amc_tmj_add_properties(file, node, json_object_get(object, "properties"),
                           json_object_get(object, "propertytypes"));
}

void *amc_read_json(amc_document *document, const char *bytes, size_t size, const char *kind,
                    amc_root_reader *read) {
    amc_span file = {bytes, size};
    json_t *object = amc_tmj_parse(document, file);
    if (!object) return NULL;
    const char *type = json_string_value(json_object_get(object, "type"));
    amc_node *root = amc_node_add(document, NULL, type ? type : kind, json_object_size(object));
    if (root && amc_tmj_expect_object(root, object)) fill(file, root, object);
    void *result = document->reader->has_failed ? NULL : read(root);
    json_decref(object);
    return result;
}
