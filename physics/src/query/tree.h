/* One tree of an index: building it, and searching it. */
#ifndef AMC_QUERY_TREE_H
#define AMC_QUERY_TREE_H

#include "frame/mirror.h"

/* Appends the branches of a tree over the index's leaves from `first_leaf` on, of which there must
 * be some. The root comes first. False when out of memory. */
bool amc_query_tree_build(amc_index *index, size_t first_leaf);

void amc_query_tree_search(amc_index *index, size_t root, const amc_view *views,
                           amc_search *search);

static inline bool amc_leaf_is_stale(const amc_leaf *leaf, const amc_view *views) {
    const amc_view *view = &views[leaf->contents.slot];
    return !view->drawn || view->version != leaf->version;
}

#endif
