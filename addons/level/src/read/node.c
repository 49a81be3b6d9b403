#include "read/node.h"

#include "read/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const struct {
    uint64_t most;
    const char *unit;
} budgets[AMC_BUDGET_COUNT] = {
    [AMC_BUDGET_FILES] = {AMC_MOST_FILES, "files"},
    [AMC_BUDGET_BYTES] = {AMC_MOST_BYTES, "bytes in its files"},
    [AMC_BUDGET_VALUES] = {8000000, "elements, attributes and values besides its cells"},
    [AMC_BUDGET_MEMORY] = {1 << 30, "bytes of memory besides its cells"},
    [AMC_BUDGET_TILESETS] = {AMC_MOST_TILESETS, "tilesets"},
    [AMC_BUDGET_LAYERS] = {16384, "layers"},
    [AMC_BUDGET_CELLS] = {1 << 28, "cells in all its layers"},
    [AMC_BUDGET_OBJECTS] = {500000, "objects"},
    [AMC_BUDGET_POINTS] = {4000000, "points of polygons and polylines"},
    [AMC_BUDGET_PROPERTIES] = {8000000, "properties, with those that its objects inherit"},
};

amc_node amc_node_at_line(amc_document *document, unsigned long line) {
    return (amc_node){.document = document, .text = "", .line = line, .index = -1};
}

amc_node *amc_node_add(amc_document *document, amc_node *parent, const char *name, size_t room) {
    amc_node blank = amc_node_at_line(document, 0);
    amc_node *node =
        amc_node_take(&blank, &document->scratch, 1, sizeof *node + room * sizeof(amc_attribute));
    if (!node) return NULL;
    *node = blank;
    node->name = name;
    node->attributes = (amc_attribute *)(node + 1);
    node->parent = parent;
    if (parent) {
        *(parent->last_child ? &parent->last_child->next : &parent->first_child) = node;
        parent->last_child = node;
    }
    return node;
}

static const amc_node *first_named(const amc_node *node, const char *name) {
    while (node && strcmp(node->name, name) != 0) node = node->next;
    return node;
}

const amc_node *amc_node_child(const amc_node *node, const char *name) {
    return first_named(node->first_child, name);
}

const amc_node *amc_node_next_alike(const amc_node *node) {
    return first_named(node->next, node->name);
}

size_t amc_node_count(const amc_node *node, const char *name) {
    size_t count = 0;
    for (node = amc_node_child(node, name); node; node = amc_node_next_alike(node)) count++;
    return count;
}

bool amc_node_is_blank(const amc_node *node) {
    const char *end = node->text + node->text_size;
    return amc_skip_space(node->text, end) == end;
}

typedef struct json_path {
    char text[256];
} json_path;

static void write_path(const amc_node *node, json_path *path) {
    if (!node->parent) return;
    write_path(node->parent, path);
    size_t used = strlen(path->text);
    if (node->key) {
        snprintf(path->text + used, sizeof path->text - used, "%s%s", used ? "." : "", node->key);
    }
    used = strlen(path->text);
    if (node->index >= 0)
        snprintf(path->text + used, sizeof path->text - used, "[%d]", node->index);
}

amc_map_place amc_node_place(const amc_node *node) {
    amc_map_place place = {node->document->path, node->line, NULL};
    if (node->line || !node->parent || amc_node_failed(node)) return place;
    json_path path = {""};
    write_path(node, &path);
    size_t size = strlen(path.text) + 1;
    char *kept = amc_arena_take(&node->document->reader->arena, size);
    if (!kept) (void)amc_reader_refuse(node->document->reader, place, "out of memory");
    place.json_path = kept ? memcpy(kept, path.text, size) : NULL;
    return place;
}

bool amc_node_spend(const amc_node *node, amc_budget budget, uint64_t amount) {
    uint64_t *spent = &node->document->reader->spent[budget];
    if (amount > budgets[budget].most - *spent) {
        return amc_node_refuse(node, "a map may have at most %" PRIu64 " %s", budgets[budget].most,
                               budgets[budget].unit);
    }
    *spent += amount;
    return !amc_node_failed(node);
}

void *amc_node_take(const amc_node *node, amc_arena **arena, size_t count, size_t size) {
    if (amc_node_failed(node)) return NULL;
    void *memory = count <= SIZE_MAX / size ? amc_arena_take(arena, count * size) : NULL;
    if (!memory) (void)amc_node_refuse(node, "out of memory");
    return memory;
}

void *amc_node_keep(const amc_node *node, size_t count, size_t size) {
    if (!amc_node_spend(node, AMC_BUDGET_MEMORY, (uint64_t)count * size)) return NULL;
    return amc_node_take(node, &node->document->reader->arena, count, size);
}

const char *amc_node_keep_text(const amc_node *node, const char *text, size_t size) {
    char *copy = size ? amc_node_keep(node, size + 1, 1) : NULL;
    return copy ? memcpy(copy, text, size) : "";
}
