#include "query/tree.h"

#include "stepper/simd/prefetch.h"

enum { LEAVES_PER_BRANCH = 4 };
/* Below this depth a branch is halved by count, which bounds the recursion for any layout. */
enum { DEEPEST_SPATIAL_SPLIT = 48 };

static bool is_empty(amc_contents contents) {
    return !(contents.solids | contents.sensors);
}

static inline void take_in(amc_branch *branch, const amc_bounds *bounds, amc_contents contents) {
    amc_contents *all = &branch->contents;
    if (is_empty(contents)) return;
    if (is_empty(*all)) {
        branch->bounds = *bounds;
        *all = contents;
        return;
    }
    branch->bounds = amc_bounds_union(branch->bounds, *bounds);
    *all = (amc_contents){all->solids | contents.solids, all->sensors | contents.sensors,
                          all->group == contents.group ? all->group : 0,
                          all->slot == contents.slot ? all->slot : AMC_NO_SLOT};
}

static void fit(const amc_index *index, amc_branch *branch) {
    amc_branch fitted = {.first = branch->first, .count = branch->count};
    for (uint32_t i = 0; i < fitted.count; i++) {
        const amc_leaf *leaf = &index->leaves.items[fitted.first + i];
        take_in(&fitted, &leaf->bounds, leaf->contents);
    }
    for (uint32_t i = 0; !fitted.count && i < 2; i++) {
        const amc_branch *child = &index->branches.items[fitted.first + i];
        take_in(&fitted, &child->bounds, child->contents);
    }
    *branch = fitted;
}

/* Twice the centre. */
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

static bool grow(amc_index *index, size_t at, uint32_t first, uint32_t count, int depth) {
    amc_branch branch = {.first = first, .count = count};
    if (count > LEAVES_PER_BRANCH) {
        uint32_t lower =
            depth < DEEPEST_SPATIAL_SPLIT ? split(index->leaves.items + first, count) : 0;
        if (lower == 0 || lower == count) lower = count / 2;
        size_t child = index->branches.count;
        if (!amc_array_resize(AMC_SCRATCH, &index->branches, child + 2) ||
            !grow(index, child, first, lower, depth + 1) ||
            !grow(index, child + 1, first + lower, count - lower, depth + 1)) {
            return false;
        }
        branch = (amc_branch){.first = (uint32_t)child};
    }
    fit(index, &branch);
    index->branches.items[at] = branch;
    return true;
}

bool amc_query_tree_build(amc_index *index, size_t first_leaf) {
    size_t root = index->branches.count, count = index->leaves.count - first_leaf;
    /* Room for the usual tree and some more, so that it does not creep up as the bodies move. */
    return amc_array_reserve(AMC_SCRATCH, &index->branches, root + count) &&
           amc_array_resize(AMC_SCRATCH, &index->branches, root + 1) &&
           grow(index, root, (uint32_t)first_leaf, (uint32_t)count, 0);
}

/* NaN, which is within no limit, if the filter wants nothing there. */
static double rank(const amc_search *search, const amc_bounds *bounds,
                   const amc_contents *contents) {
    const amc_contents *filter = &search->filter;
    bool wanted = ((contents->solids & filter->solids) | (contents->sensors & filter->sensors)) &&
                  !(filter->group && contents->group == filter->group) &&
                  !(filter->slot != AMC_NO_SLOT && contents->slot == filter->slot);
    return wanted ? search->rank(search, bounds) : (double)NAN;
}

/* A visit mostly waits for memory, so it starts with the best leaf, which often spares the rest.
 * Returns whether it emptied a leaf. */
static bool visit_leaves(amc_leaf *leaves, uint32_t count, const amc_view *views,
                         amc_search *search) {
    double ranks[LEAVES_PER_BRANCH];
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = rank(search, &leaves[i].bounds, &leaves[i].contents);
        if (ranks[i] <= search->limit) amc_prefetch(&views[leaves[i].contents.slot], sizeof *views);
        best = ranks[i] < ranks[best] ? i : best;
    }
    bool emptied = false;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i == 0 ? best : i == best ? 0 : i;
        if (!(ranks[at] <= search->limit)) continue;
        if (amc_leaf_is_stale(&leaves[at], views)) {
            leaves[at].contents.solids = leaves[at].contents.sensors = 0;
            emptied = true;
        } else {
            search->visit(search, &leaves[at]);
        }
    }
    return emptied;
}

/* Returns whether it emptied a leaf. */
static bool visit_branch(amc_index *index, const amc_view *views, amc_branch *branch,
                         amc_search *search) {
    bool emptied = false;
    if (branch->count) {
        emptied = visit_leaves(index->leaves.items + branch->first, branch->count, views, search);
    } else {
        amc_branch *children = &index->branches.items[branch->first];
        double ranks[2] = {rank(search, &children[0].bounds, &children[0].contents),
                           rank(search, &children[1].bounds, &children[1].contents)};
        size_t near = ranks[1] < ranks[0];
        if (ranks[near] <= search->limit)
            emptied = visit_branch(index, views, &children[near], search);
        if (ranks[!near] <= search->limit)
            emptied |= visit_branch(index, views, &children[!near], search);
    }
    if (emptied) fit(index, branch);
    return emptied;
}

void amc_query_tree_search(amc_index *index, size_t root, const amc_view *views,
                           amc_search *search) {
    amc_branch *branch = &index->branches.items[root];
    if (rank(search, &branch->bounds, &branch->contents) <= search->limit)
        visit_branch(index, views, branch, search);
}
