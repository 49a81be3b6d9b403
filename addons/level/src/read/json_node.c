#include "read/json_node.h"

#include "read/number.h"

#include <string.h>

amc_node *amc_tmj_add(amc_node *parent, const char *name, const char *key, int index, size_t room) {
    amc_node *node = amc_node_add(parent->document, parent, name, room);
    if (!node) return NULL;
    node->key = key;
    node->index = index;
    return node;
}

const char *amc_tmj_text(amc_span file, const amc_node *node, const json_t *value) {
    if (json_is_string(value)) return json_string_value(value);
    if (json_is_boolean(value)) return json_is_true(value) ? "true" : "false";
    if (json_is_object(value)) return "{...}";
    if (json_is_array(value)) return "[...]";
    if (!json_is_integer(value)) return "";
    amc_span source = amc_tmj_source(file, value);
    if (*source.start == '[') return "[...]";
    char *text = amc_node_take(node, &node->document->scratch, source.size + 1, 1);
    return text ? memcpy(text, source.start, source.size) : "";
}

void amc_tmj_set(amc_node *node, const char *name, const char *value) {
    node->attributes[node->attribute_count++] = (amc_attribute){name, value};
}

bool amc_tmj_expect_object(const amc_node *node, const json_t *value) {
    return json_is_object(value) ||
           amc_node_refuse(node, "the %s must be a JSON object", node->name);
}

bool amc_tmj_expect_array(const amc_node *node, const char *key, const json_t *value) {
    return json_is_array(value) || amc_node_refuse(node, "\"%s\" must be an array", key);
}

/* Returns the type that a value has by its look. */
static const char *guess_type(const json_t *value, const char *text) {
    if (json_is_object(value)) return "class";
    if (json_is_array(value)) return "list";
    if (json_is_boolean(value)) return "bool";
    if (!json_is_integer(value)) return "string";
    double number;
    bool is_int = !strpbrk(text, ".eE") && amc_scan_number(text, &number) && number >= INT32_MIN &&
                  number <= INT32_MAX;
    return is_int ? "int" : "float";
}

static void add_typed(amc_span file, amc_node *parent, const char *name, const char *key, int index,
                      json_t *entry);

/* The node needs room for two more attributes. */
static void set_value(amc_span file, amc_node *node, const json_t *type, json_t *value) {
    const char *text = amc_tmj_text(file, node, value);
    const char *type_name = amc_tmj_text(file, node, type);
    node->is_untyped = !*type_name;
    if (node->is_untyped) type_name = guess_type(value, text);
    amc_tmj_set(node, "type", type_name);
    amc_tmj_set(node, "value", text);

    bool is_class = strcmp(type_name, "class") == 0, is_list = strcmp(type_name, "list") == 0;
    if (json_is_object(value) != is_class || json_is_array(value) != is_list) {
        if (*text)
            (void)amc_node_refuse(node, "the value is %.80s, which is no %.80s", text, type_name);
    } else if (is_class) {
        amc_tmj_add_properties(file, node, value, NULL);
        if (node->last_child) node->last_child->key = "value";
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        add_typed(file, node, "item", "value", (int)i, json_array_get(value, i));
    }
}

/* An entry is an object with a type and a value. A list that was typed by hand has bare values. */
static void add_typed(amc_span file, amc_node *parent, const char *name, const char *key, int index,
                      json_t *entry) {
    amc_node *node = amc_tmj_add(parent, name, key, index, 4);
    if (!node) return;
    if (key && !json_object_get(entry, "value") && !json_object_get(entry, "type")) {
        set_value(file, node, NULL, entry);
    } else if (amc_tmj_expect_object(node, entry)) {
        amc_tmj_set(node, "name", amc_tmj_text(file, node, json_object_get(entry, "name")));
        amc_tmj_set(node, "propertytype",
                    amc_tmj_text(file, node, json_object_get(entry, "propertytype")));
        set_value(file, node, json_object_get(entry, "type"), json_object_get(entry, "value"));
    }
}

void amc_tmj_add_properties(amc_span file, amc_node *owner, json_t *properties, json_t *types) {
    if (!properties || json_is_null(properties)) return;
    if (!json_is_object(properties) && !amc_tmj_expect_array(owner, "properties", properties)) {
        return;
    }
    amc_node *list = amc_tmj_add(owner, "properties", "properties", -1, 0);
    if (!list) return;
    for (size_t i = 0; i < json_array_size(properties); i++) {
        add_typed(file, list, "property", NULL, (int)i, json_array_get(properties, i));
    }
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        amc_node *node = amc_tmj_add(list, "property", name, -1, 3);
        if (!node) return;
        amc_tmj_set(node, "name", name);
        set_value(file, node, json_object_get(types, name), value);
    }
}
