#include "query/tree.h"
#include "stepper/simd/prefetch.h"

/* An index that no query has used while it grew by this much is dropped, to save the upkeep. */
enum { MOST_UNUSED_LEAVES = 256 };

/* So that rounding cannot hide a piece that a query just touches. */
static amc_bounds padded(amc_bounds bounds) {
    double size = fabs(bounds.min.x) + fabs(bounds.min.y) + fabs(bounds.max.x) + fabs(bounds.max.y);
    return amc_bounds_grown(bounds, 1e-9 + size * 1e-12);
}

static bool add_leaves(amc_index *index, const amc_view *view, bool as_drawn) {
    const amc_body_record *record = view->record;
    if (!amc_array_reserve(AMC_SCRATCH, &index->leaves, index->leaves.count + record->piece_count))
        return false;
    amc_pose pose = as_drawn ? amc_view_drawn_pose(view) : view->motion.pose;
    for (uint32_t i = 0; i < record->piece_count; i++) {
        const amc_piece *piece = &record->pieces[i];
        uint32_t categories = piece->filter.categories;
        amc_contents contents = {piece->sensor ? 0 : categories, piece->sensor ? categories : 0,
                                 piece->filter.group, record->slot};
        index->leaves.items[index->leaves.count++] =
            (amc_leaf){padded(amc_piece_bounds(piece, pose)), contents, i, view->version};
    }
    return true;
}

static void note(amc_index *index, const amc_view *view, bool as_drawn) {
    size_t unused = index->leaves.count - index->tree_leaves;
    index->is_current = index->is_current && unused <= index->tree_leaves + MOST_UNUSED_LEAVES &&
                        add_leaves(index, view, as_drawn);
}

void amc_indexes_note(amc_mirror *mirror, amc_view *view) {
    if (!view->drawn) return;
    view->version++;
    if (view->moving) {
        note(&mirror->indexes.moving, view, false);
        note(&mirror->indexes.drawn, view, true);
    } else {
        note(&mirror->indexes.resting, view, false);
    }
}

static const amc_view *view_at(const amc_mirror *mirror, bool among_moving, size_t index) {
    return &mirror->views.items[among_moving ? mirror->moving.items[index] : index];
}

AMC_PREFETCHER void prefetch_record(const amc_view *view) {
    if (view->drawn) amc_prefetch(view->record, sizeof *view->record + sizeof(amc_piece));
}

static bool list_leaves(amc_mirror *mirror, amc_index *index) {
    bool moving = index != &mirror->indexes.resting;
    index->leaves.count = index->branches.count = index->trees.count = index->tree_leaves = 0;
    for (size_t i = 0, count = moving ? mirror->moving.count : mirror->views.count; i < count;
         i++) {
        if (i + AMC_AHEAD < count) prefetch_record(view_at(mirror, moving, i + AMC_AHEAD));
        const amc_view *view = view_at(mirror, moving, i);
        if (view->drawn && view->moving == moving &&
            !add_leaves(index, view, index == &mirror->indexes.drawn))
            return false;
    }
    return true;
}

static void drop_stale_leaves(amc_index *index, size_t first, const amc_view *views) {
    size_t kept = first;
    for (size_t i = first; i < index->leaves.count; i++) {
        if (!amc_leaf_is_stale(&index->leaves.items[i], views))
            index->leaves.items[kept++] = index->leaves.items[i];
    }
    index->leaves.count = kept;
}

static bool build_top_tree(amc_index *index, const amc_view *views, bool may_be_stale) {
    amc_index_tree top = {index->tree_leaves, index->branches.count};
    while (index->trees.count) {
        amc_index_tree below = index->trees.items[index->trees.count - 1];
        if (top.first_leaf - below.first_leaf > 2 * (index->leaves.count - top.first_leaf)) break;
        top = below;
        index->trees.count--;
    }
    if (may_be_stale) drop_stale_leaves(index, top.first_leaf, views);
    index->branches.count = top.root;
    index->tree_leaves = index->leaves.count;
    return top.first_leaf == index->leaves.count ||
           (amc_array_push(AMC_SCRATCH, &index->trees, top) &&
            amc_query_tree_build(index, top.first_leaf));
}

static bool bring_up_to_date(amc_mirror *mirror, amc_index *index) {
    if (!index->is_current && !list_leaves(mirror, index)) return false;
    return index->tree_leaves == index->leaves.count ||
           build_top_tree(index, mirror->views.items, index->is_current);
}

static bool search_index(amc_mirror *mirror, amc_index *index, amc_search *search) {
    index->is_current = bring_up_to_date(mirror, index);
    for (size_t i = 0; index->is_current && i < index->trees.count; i++)
        amc_query_tree_search(index, index->trees.items[i].root, mirror->views.items, search);
    return index->is_current;
}

bool amc_indexes_search(amc_mirror *mirror, bool as_drawn, amc_search *search) {
    amc_indexes *indexes = &mirror->indexes;
    return search_index(mirror, as_drawn ? &indexes->drawn : &indexes->moving, search) &&
           search_index(mirror, &indexes->resting, search);
}

static void free_index(amc_index *index) {
    amc_array_free(&index->leaves);
    amc_array_free(&index->branches);
    amc_array_free(&index->trees);
}

void amc_indexes_free(amc_indexes *indexes) {
    free_index(&indexes->resting);
    free_index(&indexes->moving);
    free_index(&indexes->drawn);
    amc_array_free(&indexes->finds);
}
