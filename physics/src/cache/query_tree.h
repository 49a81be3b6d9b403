/* Building and searching one tree of a query forest. */
#ifndef AMC_CACHE_QUERY_TREE_H
#define AMC_CACHE_QUERY_TREE_H

#include "cache/body_cache.h"

/* Appends the branches of a tree over the forest's leaves from `first_leaf` on, of which there must
 * be some. The root comes first. Returns false when out of memory. */
bool amc_query_tree_build(amc_query_forest *forest, size_t first_leaf);

void amc_query_tree_search(amc_query_forest *forest, size_t root, const amc_cached_body *bodies,
                           amc_tree_search *search);

static inline bool amc_leaf_is_stale(const amc_leaf *leaf, const amc_cached_body *bodies) {
    const amc_cached_body *cached = &bodies[leaf->summary.slot];
    return !cached->drawn || cached->version != leaf->version;
}

#endif
