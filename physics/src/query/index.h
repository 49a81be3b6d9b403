/* The main thread's spatial indexes: trees of bounding boxes over the bodies' pieces.
 *
 * A tree is built in one go and never gains a leaf. An index is a stack of trees, each more than
 * twice as large as the next. New leaves make a new tree on top, which takes in those below it
 * until that holds again, so a leaf is built into a tree about log N times.
 *
 * A change to a body adds new leaves and leaves the old ones stale. A search that meets a stale
 * leaf empties it, and shrinks the branches above it on its way back. */
#ifndef AMC_QUERY_INDEX_H
#define AMC_QUERY_INDEX_H

#include <amc/geometry.h>
#include <amc/internal/array.h>

/* What a filter needs to know to pass over a leaf or a whole branch. */
typedef struct amc_contents {
    /* These are the categories of its solid pieces and of its sensors. Both are zero once empty. */
    uint32_t solids, sensors;
    /* These are the group and the view of all its pieces, or zero and AMC_NO_SLOT if they differ.
     */
    uint32_t group, slot;
} amc_contents;

typedef struct amc_leaf {
    amc_bounds bounds;
    amc_contents contents;
    uint32_t piece;
    /* The leaf is stale once its view has another. */
    uint32_t version;
} amc_leaf;

/* With a count, it has the leaves from `first`. Without, its two children are the branches there.
 */
typedef struct amc_branch {
    amc_bounds bounds;
    amc_contents contents;
    uint32_t first, count;
} amc_branch;

/* A tree's leaves and branches run from these up to those of the next tree. */
typedef struct amc_index_tree {
    size_t first_leaf, root;
} amc_index_tree;

typedef struct amc_index {
    AMC_ARRAY(amc_leaf) leaves;
    AMC_ARRAY(amc_branch) branches;
    AMC_ARRAY(amc_index_tree) trees;
    /* The leaves after these are in no tree yet. */
    size_t tree_leaves;
    /* Otherwise the next query starts it afresh. */
    bool is_current;
} amc_index;

typedef struct amc_indexes {
    /* Bodies at rest; the others where they are simulated; and the others where they are drawn. */
    amc_index resting, moving, drawn;
    /* Scratch for the queries that find many. */
    AMC_ARRAY(struct amc_find) finds;
} amc_indexes;

/* Proposes the leaves whose bounds `rank` at most `limit`, the lower ranks roughly first. */
typedef struct amc_search {
    double (*rank)(const struct amc_search *search, const amc_bounds *bounds);
    /* May lower `limit`. */
    void (*visit)(struct amc_search *search, const amc_leaf *leaf);
    double limit;
    /* A leaf must have one of the categories, and neither the group nor the slot. */
    amc_contents filter;
} amc_search;

struct amc_mirror;
struct amc_view;

/* A body has appeared, has jumped, has started or stopped moving, or has another filter. */
void amc_indexes_note(struct amc_mirror *mirror, struct amc_view *view);

/* False when out of memory. */
bool amc_indexes_search(struct amc_mirror *mirror, bool as_drawn, amc_search *search);

void amc_indexes_free(amc_indexes *indexes);

#endif
