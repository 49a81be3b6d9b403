#include "frame/mirror.h"
#include "stepper/prefetch.h"

enum { LEAVES_PER_BRANCH = 4 };
/* Below this depth a branch is halved by count, which bounds the recursion for any layout. */
enum { DEEPEST_SPATIAL_SPLIT = 48 };

/* So that rounding cannot hide a piece that a query just touches. */
static amc_bounds padded(amc_bounds bounds) {
    double size = fabs(bounds.min.x) + fabs(bounds.min.y) + fabs(bounds.max.x) + fabs(bounds.max.y);
    return amc_bounds_grown(bounds, 1e-9 + size * 1e-12);
}

static bool add_leaves(amc_index *index, const amc_view *view, bool as_drawn) {
    const amc_body_record *record = view->record;
    if (!amc_array_reserve(&index->leaves, index->leaves.count + record->piece_count)) return false;
    amc_pose pose = as_drawn ? amc_view_drawn_pose(view) : view->motion.pose;
    for (uint32_t i = 0; i < record->piece_count; i++) {
        index->leaves.items[index->leaves.count++] =
            (amc_leaf){padded(amc_piece_bounds(&record->pieces[i], pose)), record->slot, i};
    }
    return true;
}

static void note(amc_index *index, const amc_view *view, bool as_drawn) {
    if (!index->is_current) return;
    size_t loose = index->leaves.count - index->tree_leaves + view->record->piece_count;
    index->is_current = (double)loose <= 32 + 4 * sqrt((double)index->tree_leaves) &&
                        add_leaves(index, view, as_drawn);
}

void amc_indexes_note(amc_mirror *mirror, const amc_view *view) {
    if (!view->drawn) return;
    if (view->is_static) {
        note(&mirror->indexes.statics, view, false);
    } else {
        note(&mirror->indexes.moving, view, false);
        note(&mirror->indexes.drawn, view, true);
    }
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
    amc_leaf *leaves = index->leaves.items + first;
    if (count <= LEAVES_PER_BRANCH) {
        amc_bounds bounds = leaves[0].bounds;
        for (uint32_t i = 1; i < count; i++) bounds = amc_bounds_union(bounds, leaves[i].bounds);
        index->branches.items[at] = (amc_branch){bounds, first, count};
        return true;
    }

    uint32_t lower = depth < DEEPEST_SPATIAL_SPLIT ? split(leaves, count) : 0;
    if (lower == 0 || lower == count) lower = count / 2;
    size_t child = index->branches.count;
    if (!amc_array_resize(&index->branches, child + 2) ||
        !grow(index, child, first, lower, depth + 1) ||
        !grow(index, child + 1, first + lower, count - lower, depth + 1)) {
        return false;
    }
    amc_branch *branches = index->branches.items;
    branches[at] = (amc_branch){
        amc_bounds_union(branches[child].bounds, branches[child + 1].bounds), (uint32_t)child, 0};
    return true;
}

static bool rebuild(amc_mirror *mirror, amc_index *index) {
    bool of_statics = index == &mirror->indexes.statics, as_drawn = index == &mirror->indexes.drawn;
    index->leaves.count = index->branches.count = 0;
    for (size_t i = 0; i < mirror->views.count; i++) {
        const amc_view *view = &mirror->views.items[i];
        if (view->drawn && view->is_static == of_statics && !add_leaves(index, view, as_drawn))
            return false;
    }
    size_t count = index->tree_leaves = index->leaves.count;
    /* Room for the usual tree and some more, so that it does not creep up as the bodies move. */
    index->is_current =
        !count || (amc_array_reserve(&index->branches, count) &&
                   amc_array_resize(&index->branches, 1) && grow(index, 0, 0, (uint32_t)count, 0));
    return index->is_current;
}

/* A visit mostly waits for memory, so it starts with the best leaf, which often spares the rest. */
static void visit_twig(const amc_leaf *leaves, uint32_t count, const amc_view *views,
                       amc_search *search) {
    double ranks[LEAVES_PER_BRANCH];
    uint32_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranks[i] = search->rank(search, &leaves[i].bounds);
        if (ranks[i] <= search->limit) amc_prefetch(&views[leaves[i].slot], sizeof *views);
        best = ranks[i] < ranks[best] ? i : best;
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i == 0 ? best : i == best ? 0 : i;
        if (ranks[at] <= search->limit) search->visit(search, &leaves[at]);
    }
}

static void visit_branch(const amc_index *index, const amc_view *views, const amc_branch *branch,
                         amc_search *search) {
    if (branch->count) {
        visit_twig(index->leaves.items + branch->first, branch->count, views, search);
        return;
    }
    const amc_branch *children = &index->branches.items[branch->first];
    double ranks[2] = {search->rank(search, &children[0].bounds),
                       search->rank(search, &children[1].bounds)};
    size_t near = ranks[1] < ranks[0];
    if (ranks[near] <= search->limit) visit_branch(index, views, &children[near], search);
    if (ranks[!near] <= search->limit) visit_branch(index, views, &children[!near], search);
}

static bool search_index(amc_mirror *mirror, amc_index *index, amc_search *search) {
    if (!index->is_current && !rebuild(mirror, index)) return false;
    if (index->tree_leaves) visit_branch(index, mirror->views.items, index->branches.items, search);
    for (size_t i = index->tree_leaves; i < index->leaves.count; i++)
        visit_twig(&index->leaves.items[i], 1, mirror->views.items, search);
    return true;
}

bool amc_indexes_search(amc_mirror *mirror, bool as_drawn, amc_search *search) {
    amc_indexes *indexes = &mirror->indexes;
    return search_index(mirror, as_drawn ? &indexes->drawn : &indexes->moving, search) &&
           search_index(mirror, &indexes->statics, search);
}

static void free_index(amc_index *index) {
    amc_array_free(&index->leaves);
    amc_array_free(&index->branches);
}

void amc_indexes_free(amc_indexes *indexes) {
    free_index(&indexes->statics);
    free_index(&indexes->moving);
    free_index(&indexes->drawn);
    amc_array_free(&indexes->finds);
}
