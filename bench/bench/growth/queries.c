/* The main thread's queries: with filters, and between changes to the bodies. */
#include "worlds.h"

#include <stdlib.h>

enum { RARE = 2, GROUP = 7 };

static amc_vec2 place_of(const growth_run *run, size_t index) {
    return amc_body_position(run->bodies[index]);
}

static void ask_each_kind(growth_run *run, size_t index) {
    amc_vec2 place = place_of(run, index), corner = amc_vec2_add(place, amc_v2(2, 2));
    amc_hit hits[4];
    growth_expect(amc_query_point(place, NULL, hits, 4) &&
                      amc_query_box((amc_bounds){place, corner}, NULL, hits, 4) &&
                      amc_query_ray_all(place, corner, NULL, hits, 4) &&
                      amc_query_nearest(place, HUGE_VAL, NULL).body.id &&
                      amc_query_pick(place, 1, NULL).body.id,
                  "each query to find the body");
}

static void cast_long_ray(growth_run *run, size_t index) {
    amc_query_ray(amc_vec2_add(place_of(run, index), amc_v2(1, 1)), amc_v2(1e5, 7e4), NULL);
}

static void list_everything(growth_run *run) {
    amc_hit *hits = calloc(run->n, sizeof *hits);
    size_t found = hits ? amc_query_box((amc_bounds){{-9, -9}, {1e6, 1e6}}, NULL, hits, run->n) : 0;
    free(hits);
    growth_expect(found == run->n, "the box to hold every body");
}

static void list_along_row(growth_run *run) {
    amc_hit *hits = calloc(run->n, sizeof *hits);
    amc_vec2 end = amc_v2((double)run->n, 0.25);
    size_t found = hits ? amc_query_ray_all(end, amc_v2(-1, 0.25), NULL, hits, run->n) : 0;
    free(hits);
    growth_expect(found == run->n, "the ray to meet every ball");
}

static void add_rare_body(growth_run *run) {
    run->hub = growth_add_body(run, amc_v2(-9, -9),
                               (amc_body_desc){.shape = amc_circle(1), .filter.categories = RARE});
    growth_frames(3);
}

static void with_rare_among_tiles(growth_run *run) {
    growth_tiles(run);
    add_rare_body(run);
}

static void with_rare_among_awake(growth_run *run) {
    growth_awake(run);
    add_rare_body(run);
}

static void with_rare_among_group(growth_run *run) {
    growth_tiles(run);
    for (size_t i = 0; i < run->n; i++)
        amc_body_set_filter(run->bodies[i], (amc_filter){.group = GROUP});
    add_rare_body(run);
}

static void with_rare_among_sensors(growth_run *run) {
    growth_empty(run);
    amc_body_desc coin = {.type = AMC_BODY_STATIC, .shape = amc_circle(0.4)};
    coin.shape.sensor = true;
    for (size_t i = 0; i < run->n; i++)
        run->bodies[i] = growth_add_body(run, growth_cell(run, i, 1), coin);
    add_rare_body(run);
}

/* Every entry of `bodies` is the one body that has all the shapes. */
static void with_rare_beside_compound(growth_run *run) {
    growth_empty(run);
    amc_shape *tiles = calloc(run->n, sizeof *tiles);
    growth_expect(tiles, "enough memory");
    for (size_t i = 0; i < run->n; i++) {
        tiles[i] = amc_box(1, 1);
        tiles[i].offset = growth_cell(run, i, 1);
    }
    amc_body level = growth_add_body(
        run, amc_v2(0, 0),
        (amc_body_desc){.type = AMC_BODY_STATIC, .shapes = tiles, .shape_count = run->n});
    free(tiles);
    for (size_t i = 0; i < run->n; i++) run->bodies[i] = level;
    add_rare_body(run);
}

static void find_rare(growth_run *run, size_t index, const amc_query_filter *filter) {
    amc_hit hit = amc_query_nearest(growth_cell(run, index, 1), HUGE_VAL, filter);
    growth_expect(hit.body.id == run->hub.id, "the filter to leave only the rare body");
}

static void find_by_category(growth_run *run, size_t index) {
    find_rare(run, index, &(amc_query_filter){.categories = RARE});
}

static void find_outside_group(growth_run *run, size_t index) {
    find_rare(run, index, &(amc_query_filter){.skip_group = GROUP});
}

static void find_solid(growth_run *run, size_t index) {
    find_rare(run, index, NULL);
}

static void find_other_body(growth_run *run, size_t index) {
    find_rare(run, index, &(amc_query_filter){.skip_body = run->bodies[index]});
}

static void find_rare_by_box_and_ray(growth_run *run, size_t index) {
    const amc_query_filter rare = {.categories = RARE};
    amc_hit hit;
    growth_expect(amc_query_box((amc_bounds){{-20, -20}, {1e6, 1e6}}, &rare, &hit, 1) == 1 &&
                      amc_query_ray(growth_cell(run, index, 1), amc_v2(-9, -9), &rare).body.id,
                  "the filter to leave only the rare body");
}

static void query_shape_of_compound(growth_run *run, size_t index) {
    amc_hit hit = amc_query_nearest(growth_cell(run, index, 1), 1, NULL);
    growth_expect(hit.shape == index, "the query to find the shape");
}

static void add_where_free(growth_run *run, size_t index, amc_body_type type) {
    amc_vec2 place = amc_vec2_add(growth_cell(run, index, 2), amc_v2(1, 1));
    amc_query_nearest(place, 0.2, NULL);
    growth_add_body(run, place, (amc_body_desc){.type = type, .shape = amc_circle(0.2)});
}

static void add_static(growth_run *run, size_t index) {
    add_where_free(run, index, AMC_BODY_STATIC);
}

static void add_dynamic(growth_run *run, size_t index) {
    add_where_free(run, index, AMC_BODY_DYNAMIC);
}

static void remove_nearest(growth_run *run, size_t index) {
    (void)run, (void)index;
    amc_body_remove(amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL).body);
}

static void teleport_nearest(growth_run *run, size_t index) {
    amc_hit hit = amc_query_nearest(amc_v2(0, 0), HUGE_VAL, NULL);
    amc_controlee_set_position(hit.controlee,
                               amc_vec2_add(growth_cell(run, index, 2), amc_v2(1e4, 0)));
}

static void filter_nearest(growth_run *run, size_t index) {
    (void)run, (void)index;
    amc_hit hit = amc_query_nearest(amc_v2(0, 0), HUGE_VAL, &(amc_query_filter){.categories = 1});
    amc_body_set_filter(hit.body, (amc_filter){.categories = RARE});
}

static void wake_and_ask(growth_run *run, size_t index) {
    amc_body_apply_impulse(run->bodies[index], amc_v2(1e-4, 0));
    ask_each_kind(run, index);
}

void growth_of_queries(void) {
    enum { N = GROWTH_DENSE_N };
    static const growth_case cases[] = {
        {"query/tiles", growth_tiles, .each = ask_each_kind},
        {"query/awake", growth_awake, .each = ask_each_kind},
        {"query/tiles/paced", growth_tiles, .each_frame = ask_each_kind},
        {"query/sleepers/paced", growth_sleepers, .each_frame = ask_each_kind},
        {"query/compound", with_rare_beside_compound, .each = query_shape_of_compound, .n = N},
        {"query/long-rays", growth_sleepers, .each = cast_long_ray},
        {"query/box-of-all", growth_tiles, .once = list_everything},
        {"query/ray-through-all", growth_grounded, .once = list_along_row, .n = N},
        {"query-category/tiles", with_rare_among_tiles, .each = find_by_category, .n = N},
        {"query-category/awake", with_rare_among_awake, .each = find_by_category, .n = N},
        {"query-category/box-and-ray", with_rare_among_tiles, .each = find_rare_by_box_and_ray,
         .n = N},
        {"query-skip/group", with_rare_among_group, .each = find_outside_group, .n = N},
        {"query-skip/sensors", with_rare_among_sensors, .each = find_solid, .n = N},
        {"query-skip/body", with_rare_beside_compound, .each = find_other_body, .n = N},
        {"query-add/static", growth_empty, .each = add_static},
        {"query-add/dynamic", growth_empty, .each = add_dynamic},
        {"query-add/tiles/paced", growth_tiles, .each_frame = add_static},
        {"query-remove/tiles", growth_tiles, .each = remove_nearest, .n = N},
        {"query-remove/awake", growth_awake, .each = remove_nearest, .n = N},
        {"query-remove/tiles/paced", growth_tiles, .each_frame = remove_nearest},
        {"query-remove/sleepers/paced", growth_sleepers, .each_frame = remove_nearest},
        {"query-teleport/tiles", growth_tiles, .each = teleport_nearest, .n = N},
        {"query-teleport/awake", growth_awake, .each = teleport_nearest, .n = N},
        {"query-teleport/tiles/paced", growth_tiles, .each_frame = teleport_nearest},
        {"query-filter/tiles", growth_tiles, .each = filter_nearest, .n = N},
        {"query-filter/tiles/paced", growth_tiles, .each_frame = filter_nearest},
        {"query-wake/sleepers/paced", growth_sleepers, .each_frame = wake_and_ask},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
