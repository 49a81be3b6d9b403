/* Running a query, choosing among its matches, and turning them into hits. */
#ifndef AMC_QUERY_MATCHES_H
#define AMC_QUERY_MATCHES_H

#include "query/query.h"

/* Runs the search. When out of memory it logs that and returns false. */
bool amc_query_run(amc_query *query);

/* Makes a match the query's best if it is, and returns whether it was. */
bool amc_query_keep_best(amc_query *query, const amc_match *match);

/* Adds a match to those of a query that finds many shapes. */
void amc_query_collect(amc_query *query, const amc_match *match);

/* Runs such a query, leaves one match for each shape in the order added, and returns how many there
 * are. `hits` and `capacity` are only checked. */
size_t amc_query_run_for_all(amc_query *query, const amc_hit *hits, size_t capacity);

/* Sorts the first `count` matches, the nearest first. */
void amc_query_sort_by_distance(amc_query *query, size_t count);

/* The first gives the point on the match's surface, and the second gives `point`. */
amc_hit amc_hit_of(const amc_match *match);
amc_hit amc_hit_at(const amc_match *match, amc_vec2 point);

#endif
