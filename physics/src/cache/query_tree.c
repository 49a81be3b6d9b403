#include "cache/query_tree.h"

#include "cache/body_cache.h"
#include "stepper/simd/prefetch.h"

#include <amc/internal/assertion.h>

enum { LEAVES_PER_BRANCH = 4 };
/* Below this depth a branch is halved by count, which bounds the recursion for any layout. */
enum { DEEPEST_SPATIAL_SPLIT = 48 };

static bool is_empty(amc_filter_summary summary) {
    return !(summary.solids | summary.sensors);
}

static inline void merge_into(amc_branch *branch, const amc_bounds *bounds,
                              amc_filter_summary summary) {
    amc_filter_summary *all = &branch->summary;
    if (is_empty(summary)) return;
    if (is_empty(*all)) {
        branch->bounds = *bounds;
        *all = summary;
        return;
    }
    branch->bounds = amc_bounds_union(branch->bounds, *bounds);
    *all = (amc_filter_summary){all->solids | summary.solids, all->sensors | summary.sensors,
                                all->group == summary.group ? all->group : 0,
                                all->slot == summary.slot ? all->slot : AMC_NO_SLOT};
}

static void fit(const amc_query_forest *forest, amc_branch *branch) {
    amc_branch fitted = {.first = branch->first, .count = branch->count};
    for (uint32_t i = 0; i < fitted.count; i++) {
        const amc_leaf *leaf = &forest->leaves.items[fitted.first + i];
        merge_into(&fitted, &leaf->bounds, leaf->summary);
    }
    for (uint32_t i = 0; !fitted.count && i < 2; i++) {
        const amc_branch *child = &forest->branches.items[fitted.first + i];
        merge_into(&fitted, &child->bounds, child->summary);
    }
    *branch = fitted;
}

/* Leaves are split by their centres. This returns twice the centre, which orders them as well. */
static amc_vec2 key_of(const amc_leaf *leaf) {
    return amc_vec2_add(leaf->bounds.min, leaf->bounds.max);
}

/* Moves the leaves in the lower half of the longer side to the front, and returns how many. */
static uint32_t split(amc_leaf *leaves, uint32_t count) {
    amc_bounds keys = {key_of(leaves), key_of(leaves)};
    for (uint32_t i = 1; i < count; i++)
        keys = amc_bounds_union(keys, (amc_bounds){key_of(&leaves[i]), key_of(&leaves[i])});
    bool by_x = keys.max.x - keys.min.x > keys.max.y - keys.min.y;
    amc_vec2 middle = amc_vec2_lerp(keys.min, keys.max, 0.5);

    /* Always swapping is faster than a branch that cannot be predicted. */
    uint32_t lower = 0;
    for (uint32_t i = 0; i < count; i++) {
        amc_leaf leaf = leaves[i];
        leaves[i] = leaves[lower];
        leaves[lower] = leaf;
        lower += by_x ? key_of(&leaf).x < middle.x : key_of(&leaf).y < middle.y;
    }
    return lower;
}

static bool grow(amc_query_forest *forest, size_t at, uint32_t first, uint32_t count, int depth) {
    amc_branch branch = {.first = first, .count = count};
    if (count > LEAVES_PER_BRANCH) {
        uint32_t lower =
            depth < DEEPEST_SPATIAL_SPLIT ? split(forest->leaves.items + first, count) : 0;
        if (lower == 0 || lower == count) lower = count / 2;
        size_t child = forest->branches.count;
        if (!amc_array_resize(forest->heap, &forest->branches, child + 2) ||
            !grow(forest, child, first, lower, depth + 1) ||
            !grow(forest, child + 1, first + lower, count - lower, depth + 1)) {
            return false;
        }
        branch = (amc_branch){.first = (uint32_t)child};
    }
    fit(forest, &branch);
    forest->branches.items[at] = branch;
    return true;
}

static bool covers(const amc_branch *branch, amc_bounds bounds, amc_filter_summary part) {
    amc_filter_summary all = branch->summary;
    return branch->bounds.min.x <= bounds.min.x && branch->bounds.min.y <= bounds.min.y &&
           branch->bounds.max.x >= bounds.max.x && branch->bounds.max.y >= bounds.max.y &&
           !(part.solids & ~all.solids) && !(part.sensors & ~all.sensors) &&
           (!all.group || all.group == part.group) &&
           (all.slot == AMC_NO_SLOT || all.slot == part.slot);
}

/* Checks a branch that has just been built. Its leaves must run on from `*next_leaf`, which this
 * moves past them. */
static bool branch_is_valid(const amc_query_forest *forest, const amc_branch *branch,
                            size_t *next_leaf) {
    if (branch->count > LEAVES_PER_BRANCH || (branch->count && branch->first != *next_leaf))
        return false;
    for (uint32_t i = 0; i < branch->count; i++) {
        const amc_leaf *leaf = &forest->leaves.items[(*next_leaf)++];
        if (!is_empty(leaf->summary) && !covers(branch, leaf->bounds, leaf->summary)) return false;
    }
    for (uint32_t i = 0; !branch->count && i < 2; i++) {
        const amc_branch *child = &forest->branches.items[branch->first + i];
        if ((!is_empty(child->summary) && !covers(branch, child->bounds, child->summary)) ||
            !branch_is_valid(forest, child, next_leaf))
            return false;
    }
    return true;
}

static bool top_tree_is_valid(const amc_query_forest *forest, size_t root, size_t first_leaf) {
    return branch_is_valid(forest, &forest->branches.items[root], &first_leaf) &&
           first_leaf == forest->leaves.count;
}

bool amc_query_tree_build(amc_query_forest *forest, size_t first_leaf) {
    size_t root = forest->branches.count, count = forest->leaves.count - first_leaf;
    /* Room for the usual tree and some more, so that it does not creep up as the bodies move. */
    bool built = amc_array_reserve(forest->heap, &forest->branches, root + count) &&
                 amc_array_resize(forest->heap, &forest->branches, root + 1) &&
                 grow(forest, root, (uint32_t)first_leaf, (uint32_t)count, 0);
    AMC_ASSERT(!built || top_tree_is_valid(forest, root, first_leaf));
    return built;
}

/* Returns NaN, which is within no limit, if the filter wants nothing there. */
static double rank(const amc_tree_search *search, const amc_bounds *bounds,
                   const amc_filter_summary *summary) {
    const amc_filter_summary *filter = &search->filter;
    bool wanted = ((summary->solids & filter->solids) | (summary->sensors & filter->sensors)) &&
                  !(filter->group && summary->group == filter->group) &&
                  !(filter->slot != AMC_NO_SLOT && summary->slot == filter->slot);
    return wanted ? search->query->rank(search->query, bounds) : (double)NAN;
}

/* A visit mostly waits for memory, so it starts with the best leaf, which often spares the rest.
 * Returns whether it emptied a leaf. */
static bool visit_leaves(amc_leaf *leaves, uint32_t count, const amc_cached_body *bodies,
                         amc_tree_search *search) {
    double ranks[LEAVES_PER_BRANCH];
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = rank(search, &leaves[i].bounds, &leaves[i].summary);
        if (ranks[i] <= search->query->limit)
            amc_prefetch(&bodies[leaves[i].summary.slot], sizeof *bodies);
        best = ranks[i] < ranks[best] ? i : best;
    }
    bool emptied = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i == 0 ? best : i == best ? 0 : i;
        if (!(ranks[at] <= search->query->limit)) continue;
        if (amc_leaf_is_stale(&leaves[at], bodies)) {
            leaves[at].summary.solids = leaves[at].summary.sensors = 0;
            emptied = true;
        } else {
            search->visit(search->query, &leaves[at]);
        }
    }
    return emptied;
}

/* Returns whether it emptied a leaf. */
static bool visit_branch(amc_query_forest *forest, const amc_cached_body *bodies,
                         amc_branch *branch, amc_tree_search *search) {
    bool emptied = false;
    if (branch->count) {
        emptied = visit_leaves(forest->leaves.items + branch->first, branch->count, bodies, search);
    } else {
        amc_branch *children = &forest->branches.items[branch->first];
        double ranks[2] = {rank(search, &children[0].bounds, &children[0].summary),
                           rank(search, &children[1].bounds, &children[1].summary)};
        size_t near = ranks[1] < ranks[0];
        if (ranks[near] <= search->query->limit)
            emptied = visit_branch(forest, bodies, &children[near], search);
        if (ranks[!near] <= search->query->limit)
            emptied |= visit_branch(forest, bodies, &children[!near], search);
    }
    if (emptied) fit(forest, branch);
    return emptied;
}

void amc_query_tree_search(amc_query_forest *forest, size_t root, const amc_cached_body *bodies,
                           amc_tree_search *search) {
    amc_branch *branch = &forest->branches.items[root];
    if (rank(search, &branch->bounds, &branch->summary) <= search->query->limit)
        visit_branch(forest, bodies, branch, search);
}
