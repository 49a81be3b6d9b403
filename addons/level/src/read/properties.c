#include "read/properties.h"

#include "read/attributes.h"
#include "read/number.h"
#include "read/path.h"
#include "read/sort.h"

#include <float.h>
#include <string.h>

static void read_property(const amc_node *node, amc_map_property *property);

static amc_map_properties read_items(const amc_node *list) {
    size_t count = amc_node_count(list, "item");
    amc_map_property *items = amc_node_keep(list, count, sizeof *items);
    if (!items) return (amc_map_properties){0};
    const amc_node *item = amc_node_child(list, "item");
    for (size_t i = 0; i < count; i++, item = amc_node_next_alike(item)) {
        read_property(item, &items[i]);
        items[i].name = "";
    }
    return (amc_map_properties){items, count};
}

/* TMX has a string of several lines as the text of its element. */
static const char *read_text(const amc_node *node) {
    if (*amc_node_raw(node, "value") || amc_node_is_blank(node))
        return amc_node_string(node, "value");
    return amc_node_keep_text(node, node->text, node->text_size);
}

static void read_value(const amc_node *node, amc_map_property *property) {
    switch (property->type) {
    case AMC_MAP_STRING:
        property->text = read_text(node);
        if (!property->is_untyped) break;
        property->path = amc_resolve_path(node, property->text);
        if (*property->text == '#') amc_scan_color(property->text, &property->color);
        break;
    case AMC_MAP_INT:
        property->number = amc_node_int(node, "value", INT32_MIN, INT32_MAX, 0);
        break;
    case AMC_MAP_FLOAT:
        property->number = amc_node_number(node, "value", -DBL_MAX, DBL_MAX, 0);
        break;
    case AMC_MAP_BOOL:
        property->number = amc_node_bool(node, "value", false);
        break;
    case AMC_MAP_COLOR:
        property->text = amc_node_string(node, "value");
        property->color = amc_node_color(node, "value", 0);
        break;
    case AMC_MAP_FILE:
        property->text = read_text(node);
        property->path = amc_resolve_path(node, property->text);
        break;
    case AMC_MAP_OBJECT:
        property->number = amc_node_int(node, "value", 0, INT32_MAX, 0);
        break;
    case AMC_MAP_CLASS:
        property->members = amc_read_properties(node);
        break;
    case AMC_MAP_LIST:
        property->members = read_items(node);
        break;
    }
}

static void read_property(const amc_node *node, amc_map_property *property) {
    property->name = amc_node_string(node, "name");
    property->type = (amc_map_type)amc_node_choice(node, "type", amc_map_type_names);
    property->is_untyped = node->is_untyped;
    property->custom_type = amc_node_string(node, "propertytype");
    property->text = property->path = "";
    read_value(node, property);
}

amc_map_properties amc_read_properties(const amc_node *owner) {
    amc_map_properties all = {0};
    const amc_node *list = amc_node_child(owner, "properties");
    for (; list; list = amc_node_next_alike(list)) {
        size_t count;
        const amc_keyed_node *sorted = amc_sort_children(list, "property", "name", 0, &count);
        amc_map_property *items = amc_node_keep(list, count, sizeof *items);
        if (!items) break;
        for (size_t i = 0; i < count; i++) read_property(sorted[i].node, &items[i]);
        all = amc_merge_properties(list, all, (amc_map_properties){items, count});
    }
    return all;
}

static amc_map_property override(const amc_node *node, const amc_map_property *under,
                                 amc_map_property over) {
    if (under->type != AMC_MAP_CLASS || over.type != AMC_MAP_CLASS) return over;
    if (!*over.custom_type) over.custom_type = under->custom_type;
    if (!*under->custom_type || strcmp(under->custom_type, over.custom_type) == 0) {
        over.members = amc_merge_properties(node, under->members, over.members);
    }
    return over;
}

amc_map_properties amc_merge_properties(const amc_node *node, amc_map_properties under,
                                        amc_map_properties over) {
    if (!under.count || !over.count) return over.count ? over : under;
    amc_map_property *items = amc_node_keep(node, under.count + over.count, sizeof *items);
    if (!items) return over;
    size_t count = 0;
    for (size_t u = 0, o = 0; u < under.count || o < over.count; count++) {
        int order = u == under.count  ? 1
                    : o == over.count ? -1
                                      : strcmp(under.items[u].name, over.items[o].name);
        if (order == 0) {
            items[count] = override(node, &under.items[u++], over.items[o++]);
        } else {
            items[count] = order < 0 ? under.items[u++] : over.items[o++];
        }
    }
    return (amc_map_properties){items, count};
}

void amc_count_properties(const amc_node *node, amc_map_properties properties) {
    if (!amc_node_spend(node, AMC_BUDGET_PROPERTIES, properties.count)) return;
    for (size_t i = 0; i < properties.count; i++)
        amc_count_properties(node, properties.items[i].members);
}
