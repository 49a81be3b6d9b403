/* The chunks are searched as a tree that is never built: a range of them is halved until it is one
 * chunk, and the half that the query ranks better goes first. */
#include "query/grid_search.h"

#include "grid/pieces.h"

typedef struct grid_search {
    amc_query *query;
    amc_grid_view *view;
    const amc_shared_body *shared;
    const amc_node *node;
    amc_pose pose;
    amc_basis basis;
} grid_search;

static double rank_of(const grid_search *search, amc_bounds local) {
    amc_bounds bounds = amc_bounds_padded(amc_bounds_to_world(search->basis, local));
    return search->query->rank(search->query, &bounds);
}

static void search_chunk(const grid_search *search, amc_cell chunk) {
    amc_query *query = search->query;
    if (!(amc_chunk_at(search->view, chunk)->categories & query->filter.categories)) return;
    query->out_of_memory |= !amc_chunk_bring_up_to_date(search->view, chunk);
    for (const amc_piece *piece = amc_chunk_at(search->view, chunk)->pieces; piece;
         piece = piece->next) {
        if (amc_query_allows(query, search->node, &piece->collider) &&
            rank_of(search, piece->bounds) <= query->limit)
            amc_query_try(query, search->shared, search->node, &piece->collider, search->pose);
    }
}

static void search_chunks(const grid_search *search, amc_cell_range range) {
    int columns = range.last.column - range.first.column, rows = range.last.row - range.first.row;
    if (!columns && !rows) {
        search_chunk(search, range.first);
        return;
    }
    amc_cell_range halves[2] = {range, range};
    if (columns > rows) {
        halves[0].last.column = range.first.column + columns / 2;
        halves[1].first.column = halves[0].last.column + 1;
    } else {
        halves[0].last.row = range.first.row + rows / 2;
        halves[1].first.row = halves[0].last.row + 1;
    }
    double ranks[2] = {rank_of(search, amc_bounds_of_chunks(search->view, halves[0])),
                       rank_of(search, amc_bounds_of_chunks(search->view, halves[1]))};
    size_t near = ranks[1] < ranks[0];
    if (ranks[near] <= search->query->limit) search_chunks(search, halves[near]);
    if (ranks[!near] <= search->query->limit) search_chunks(search, halves[!near]);
}

/* Returns a box of the world that holds all that a query can still find. */
static amc_bounds region_of(const amc_query *query) {
    if (query->region == AMC_IN_BOX) return query->box;
    double reach = fmin(fmax(amc_query_reach(query), 0), 8 * AMC_MAX_COORDINATE);
    amc_bounds way =
        amc_bounds_between(query->point, amc_vec2_moved(query->point, query->direction, reach));
    return query->region == AMC_AROUND_POINT ? amc_bounds_grown(way, reach)
                                             : amc_bounds_sum(way, query->box);
}

void amc_search_grid(amc_query *query, amc_grid_view *view, const amc_shared_body *shared,
                     const amc_node *node, amc_pose pose) {
    if (!node || node->id == query->filter.skip_body.id ||
        !(view->categories & query->filter.categories))
        return;
    grid_search search = {query, view, shared, node, pose, amc_basis_of(pose)};
    amc_bounds region = amc_bounds_to_local(search.basis, amc_bounds_padded(region_of(query)));
    amc_cell_range chunks = amc_chunks_in(view, region);
    if (chunks.last.row >= chunks.first.row) search_chunks(&search, chunks);
}
