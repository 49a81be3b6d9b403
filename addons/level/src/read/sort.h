/* The children of a node in the order of an attribute. */
#ifndef AMC_LEVEL_READ_SORT_H
#define AMC_LEVEL_READ_SORT_H

#include "read/node.h"

typedef struct amc_keyed_node {
    const amc_node *node;
    const char *name;
    int number;
    size_t position;
} amc_keyed_node;

/** Returns the children called `child`, sorted by the attribute `key`. That is text if it is
 * "name", and otherwise a whole number from `least` to the highest gid, which must be there. Of
 * several with the same key only the last is kept, as in Tiled. The count is 0 if it fails. */
const amc_keyed_node *amc_sort_children(const amc_node *node, const char *child, const char *key,
                                        int least, size_t *count);

#endif
