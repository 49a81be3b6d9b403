/* The part of a query's search that is in a grid, which is the same on both threads. */
#ifndef AMC_QUERY_GRID_SEARCH_H
#define AMC_QUERY_GRID_SEARCH_H

#include "grid/grid.h"
#include "query/query.h"

/* Passes to amc_query_try each piece of the calling thread's view that may matter. `node` is that
 * thread's pointer to the body's node. */
void amc_search_grid(amc_query *query, amc_grid_view *view, const amc_shared_body *shared,
                     const amc_node *node, amc_pose pose);

#endif
