/* The main thread's spatial indexes: trees of bounding boxes over the bodies' pieces.
 *
 * An index only proposes pieces; a query tests each where its view says that it is now. So a leaf
 * that is out of date does no harm, and a change to a body only has to add leaves. Those stay loose
 * beside the tree until there are enough to be worth a rebuild. */
#ifndef AMC_QUERY_INDEX_H
#define AMC_QUERY_INDEX_H

#include "base/array.h"

#include <amc/geometry.h>

typedef struct amc_leaf {
    amc_bounds bounds;
    uint32_t slot, piece;
} amc_leaf;

/* With a count, it has the leaves from `first`. Without, its two children are the branches there.
 */
typedef struct amc_branch {
    amc_bounds bounds;
    uint32_t first, count;
} amc_branch;

typedef struct amc_index {
    AMC_ARRAY(amc_leaf) leaves;
    /* The root is the first. */
    AMC_ARRAY(amc_branch) branches;
    /* The leaves after these are loose. */
    size_t tree_leaves;
    /* Otherwise the next query rebuilds it. */
    bool is_current;
} amc_index;

typedef struct amc_indexes {
    /* Static bodies; the others where they are simulated; and the others where they are drawn. */
    amc_index statics, moving, drawn;
    /* Scratch for the queries that find many. */
    AMC_ARRAY(struct amc_find) finds;
} amc_indexes;

/* Proposes the leaves whose bounds `rank` at most `limit`, the lower ranks roughly first. */
typedef struct amc_search {
    double (*rank)(const struct amc_search *search, const amc_bounds *bounds);
    /* May lower `limit`. */
    void (*visit)(struct amc_search *search, const amc_leaf *leaf);
    double limit;
} amc_search;

struct amc_mirror;
struct amc_view;

/* A body has appeared, or has changed its place or type other than by moving. */
void amc_indexes_note(struct amc_mirror *mirror, const struct amc_view *view);

/* False when out of memory. */
bool amc_indexes_search(struct amc_mirror *mirror, bool as_drawn, amc_search *search);

void amc_indexes_free(amc_indexes *indexes);

#endif
