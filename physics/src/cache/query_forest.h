/* The bounding volume trees that the main thread's queries search. Each leaf is one collider, or a
 * whole grid.
 *
 * A tree is built in one go and never gains a leaf. A *forest* is a stack of trees, each more than
 * twice as large as the one above it. New leaves make a new tree on top, which takes in those below
 * it until that holds again. So a leaf is built into a tree about log N times. This is Bentley and
 * Saxe's logarithmic method.
 *
 * A change to a body adds new leaves and leaves the old ones *stale*. A search that meets a stale
 * leaf empties it, and shrinks the branches above it on its way back.
 *
 * Trees are built only when a query needs them. */
#ifndef AMC_CACHE_QUERY_FOREST_H
#define AMC_CACHE_QUERY_FOREST_H

#include "query/query.h"

/* A summary is what a query's filter needs to know to pass over a leaf or a whole branch. */
typedef struct amc_filter_summary {
    /* These are the categories of the solid colliders and of the sensors. Both are zero once it is
     * empty. */
    uint32_t solids, sensors;
    /* All its colliders have this group and this body. Where they differ, these are zero and
     * AMC_NO_SLOT. */
    uint32_t group, slot;
} amc_filter_summary;

typedef struct amc_leaf {
    amc_bounds bounds;
    amc_filter_summary summary;
    /* This is an index into the body's `frame_colliders`. */
    uint32_t collider;
    /* The leaf is stale once its cached body has another version. */
    uint32_t version;
} amc_leaf;

/* A branch that has a `count` holds so many leaves, from `first` on. One that has none has two
 * children, which are the branches at `first` and after it. */
typedef struct amc_branch {
    amc_bounds bounds;
    amc_filter_summary summary;
    uint32_t first, count;
} amc_branch;

/* A tree's leaves and branches run from these two indexes up to those of the next tree. */
typedef struct amc_query_tree {
    size_t first_leaf, root;
} amc_query_tree;

typedef struct amc_query_forest {
    amc_heap *heap;
    AMC_ARRAY(amc_leaf) leaves;
    AMC_ARRAY(amc_branch) branches;
    AMC_ARRAY(amc_query_tree) trees;
    /* So many leaves are in trees, and the rest wait for the next query. */
    size_t tree_leaves;
    /* While this is false the forest is not kept up to date, and the next query builds it
     * afresh. */
    bool is_current;
} amc_query_forest;

typedef struct amc_query_forests {
    /* `resting` has the bodies that do not move, and lasts from frame to frame. `moving` has the
     * others where they are simulated, and `drawn` has them where they are drawn. */
    amc_query_forest resting, moving, drawn;

} amc_query_forests;

/* A search visits each leaf whose bounds the query ranks at most its `limit`, the lower ranks
 * roughly first. */
typedef struct amc_tree_search {
    amc_query *query;
    void (*visit)(amc_query *query, const amc_leaf *leaf);
    /* A leaf must have one of these categories, and neither this group nor this slot. */
    amc_filter_summary filter;
} amc_tree_search;

struct amc_body_cache;
struct amc_cached_body;

/* Call this when a body has appeared, has been teleported, has started or stopped moving, or has
 * other shapes or filters. */
void amc_query_forests_update(struct amc_body_cache *cache, struct amc_cached_body *cached);

/* Searches all the bodies, and first builds what trees that needs. Returns false when out of
 * memory. */
bool amc_query_forests_search(struct amc_body_cache *cache, bool as_drawn, amc_tree_search *search);

void amc_query_forests_free(amc_query_forests *forests);

#endif
