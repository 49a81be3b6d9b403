#include "read/sort.h"

#include "read/attributes.h"

#include <stdlib.h>
#include <string.h>

static int compare_keys(const amc_keyed_node *a, const amc_keyed_node *b) {
    return a->number != b->number ? a->number - b->number : strcmp(a->name, b->name);
}

static int compare(const void *first, const void *second) {
    const amc_keyed_node *a = first, *b = second;
    int order = compare_keys(a, b);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

const amc_keyed_node *amc_sort_children(const amc_node *node, const char *child, const char *key,
                                        int least, size_t *count) {
    *count = 0;
    size_t total = amc_node_count(node, child);
    amc_keyed_node *sorted = amc_node_take(node, &node->document->scratch, total, sizeof *sorted);
    if (!sorted) return NULL;
    const amc_node *each = amc_node_child(node, child);
    for (size_t i = 0; i < total; i++, each = amc_node_next_alike(each)) {
        sorted[i] = (amc_keyed_node){each, "", 0, i};
        if (strcmp(key, "name") == 0) {
            sorted[i].name = amc_node_raw(each, key);
        } else if (amc_node_require(each, key)) {
            sorted[i].number = amc_node_int(each, key, least, (int)~AMC_MAP_FLAGS, 0);
        }
    }
    if (amc_node_failed(node)) return NULL;
    qsort(sorted, total, sizeof *sorted, compare);
    for (size_t i = 0; i < total; i++) {
        if (i + 1 == total || compare_keys(&sorted[i], &sorted[i + 1]))
            sorted[(*count)++] = sorted[i];
    }
    return sorted;
}
