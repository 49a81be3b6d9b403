#include "cache/query_forest.h"

#include "cache/body_cache.h"
#include "cache/query_tree.h"
#include "grid/grid.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/assertion.h>

/* A forest that has doubled, and grown by this many leaves more, with no query to use it, is no
 * longer kept up to date. */
enum { MOST_UNUSED_LEAVES = 256 };

static bool add_grid_leaf(amc_query_forest *forest, const amc_cached_body *cached, amc_pose pose) {
    const amc_grid *grid = cached->shared->grid;
    amc_bounds bounds = amc_bounds_to_world(amc_basis_of(pose), grid->bounds);
    amc_filter_summary summary = {grid->kinds->solid_categories, grid->kinds->sensor_categories, 0,
                                  cached->shared->slot};
    return amc_array_push(forest->heap, &forest->leaves,
                          (amc_leaf){amc_bounds_padded(bounds), summary, 0, cached->version});
}

static bool add_leaves(amc_query_forest *forest, const amc_cached_body *cached, bool as_drawn) {
    const amc_shared_body *shared = cached->shared;
    amc_pose pose = as_drawn ? amc_drawn_pose(cached) : cached->motion.pose;
    if (shared->grid) return add_grid_leaf(forest, cached, pose);
    if (!amc_array_reserve(forest->heap, &forest->leaves,
                           forest->leaves.count + shared->collider_count))
        return false;
    for (uint32_t i = 0; i < shared->collider_count; i++) {
        const amc_collider *collider = &shared->frame_colliders[i];
        uint32_t categories = collider->filter.categories;
        amc_filter_summary summary = {collider->sensor ? 0 : categories,
                                      collider->sensor ? categories : 0, collider->filter.group,
                                      shared->slot};
        forest->leaves.items[forest->leaves.count++] = (amc_leaf){
            amc_bounds_padded(amc_collider_bounds(collider, pose)), summary, i, cached->version};
    }
    return true;
}

static void update(amc_query_forest *forest, const amc_cached_body *cached, bool as_drawn) {
    size_t unused = forest->leaves.count - forest->tree_leaves;
    forest->is_current = forest->is_current && unused <= forest->tree_leaves + MOST_UNUSED_LEAVES &&
                         add_leaves(forest, cached, as_drawn);
}

void amc_query_forests_update(amc_body_cache *cache, amc_cached_body *cached) {
    if (!cached->drawn) return;
    cached->version++;
    if (cached->moving) {
        update(&cache->forests.moving, cached, false);
        update(&cache->forests.drawn, cached, true);
    } else {
        update(&cache->forests.resting, cached, false);
    }
}

static const amc_cached_body *body_at(const amc_body_cache *cache, bool among_moving,
                                      size_t forest) {
    return &cache->bodies.items[among_moving ? cache->moving.items[forest] : forest];
}

AMC_PREFETCHER void prefetch_shared_body(const amc_cached_body *cached) {
    if (cached->drawn) amc_prefetch(cached->shared, sizeof *cached->shared + sizeof(amc_collider));
}

static bool list_leaves(amc_body_cache *cache, amc_query_forest *forest) {
    bool moving = forest != &cache->forests.resting;
    forest->leaves.count = forest->branches.count = forest->trees.count = forest->tree_leaves = 0;
    for (size_t i = 0, count = moving ? cache->moving.count : cache->bodies.count; i < count; i++) {
        if (i + AMC_AHEAD < count) prefetch_shared_body(body_at(cache, moving, i + AMC_AHEAD));
        const amc_cached_body *cached = body_at(cache, moving, i);
        if (cached->drawn && cached->moving == moving &&
            !add_leaves(forest, cached, forest == &cache->forests.drawn))
            return false;
    }
    return true;
}

static void drop_stale_leaves(amc_query_forest *forest, size_t first,
                              const amc_cached_body *bodies) {
    size_t kept = first;
    for (size_t i = first; i < forest->leaves.count; i++) {
        if (!amc_leaf_is_stale(&forest->leaves.items[i], bodies))
            forest->leaves.items[kept++] = forest->leaves.items[i];
    }
    forest->leaves.count = kept;
}

static bool build_top_tree(amc_query_forest *forest, const amc_cached_body *bodies,
                           bool may_be_stale) {
    amc_query_tree top = {forest->tree_leaves, forest->branches.count};
    while (forest->trees.count) {
        amc_query_tree below = forest->trees.items[forest->trees.count - 1];
        if (top.first_leaf - below.first_leaf > 2 * (forest->leaves.count - top.first_leaf)) break;
        top = below;
        forest->trees.count--;
    }
    if (may_be_stale) drop_stale_leaves(forest, top.first_leaf, bodies);
    forest->branches.count = top.root;
    forest->tree_leaves = forest->leaves.count;
    return top.first_leaf == forest->leaves.count ||
           (amc_array_push(forest->heap, &forest->trees, top) &&
            amc_query_tree_build(forest, top.first_leaf));
}

static bool forest_is_valid(const amc_query_forest *forest) {
    size_t end = forest->tree_leaves, size_above = 0;
    for (size_t i = forest->trees.count; i-- > 0;) {
        size_t first = forest->trees.items[i].first_leaf;
        if (first >= end || end - first <= 2 * size_above) return false;
        size_above = end - first;
        end = first;
    }
    return end == 0 && forest->tree_leaves == forest->leaves.count;
}

static bool bring_up_to_date(amc_body_cache *cache, amc_query_forest *forest) {
    if (!forest->is_current && !list_leaves(cache, forest)) return false;
    return forest->tree_leaves == forest->leaves.count ||
           build_top_tree(forest, cache->bodies.items, forest->is_current);
}

static bool search_forest(amc_body_cache *cache, amc_query_forest *forest,
                          amc_tree_search *search) {
    forest->is_current = bring_up_to_date(cache, forest);
    AMC_ASSERT(!forest->is_current || forest_is_valid(forest));
    for (size_t i = 0; forest->is_current && i < forest->trees.count; i++)
        amc_query_tree_search(forest, forest->trees.items[i].root, cache->bodies.items, search);
    return forest->is_current;
}

bool amc_query_forests_search(amc_body_cache *cache, bool as_drawn, amc_tree_search *search) {
    amc_query_forests *forests = &cache->forests;
    return search_forest(cache, as_drawn ? &forests->drawn : &forests->moving, search) &&
           search_forest(cache, &forests->resting, search);
}

static void free_forest(amc_query_forest *forest) {
    amc_array_free(&forest->leaves);
    amc_array_free(&forest->branches);
    amc_array_free(&forest->trees);
}

void amc_query_forests_free(amc_query_forests *forests) {
    free_forest(&forests->resting);
    free_forest(&forests->moving);
    free_forest(&forests->drawn);
}
