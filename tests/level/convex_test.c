/* The cutting of polygons into convex pieces, on seeded polygons of several kinds. */
#include "collision/convex.h"
#include "collision/hull.h"
#include "support/check.h"

#include <amc/random.h>

#include <string.h>

enum { MOST_POINTS = 4096, MOST_PIECES = 4096 };

typedef struct polygon {
    amc_vec2 points[MOST_POINTS];
    size_t count;
} polygon;

static struct {
    amc_vec2 corners[MOST_PIECES][AMC_MAX_POLYGON_POINTS];
    size_t counts[MOST_PIECES], count;
    double area;
} pieces;

static polygon outline;

static bool keep_piece(void *user, const amc_vec2 *corners, size_t count) {
    (void)user;
    assert_in_range(count, 3, AMC_MAX_POLYGON_POINTS);
    assert_true(pieces.count < MOST_PIECES);
    for (size_t i = 0; i < count; i++) {
        amc_vec2 side = amc_vec2_sub(corners[(i + 1) % count], corners[i]);
        for (size_t j = 0; j < count; j++)
            assert_true(amc_vec2_cross(side, amc_vec2_sub(corners[j], corners[i])) > -1e-9);
    }
    /* Rounding can add a sliver at an upright edge. */
    if (amc_signed_area(corners, count) < 1e-12) return true;
    memcpy(pieces.corners[pieces.count], corners, count * sizeof *corners);
    pieces.counts[pieces.count++] = count;
    pieces.area += amc_signed_area(corners, count);
    return true;
}

/* Returns how many steps it took. */
static size_t cut(double inset) {
    size_t steps = SIZE_MAX;
    pieces.count = 0;
    pieces.area = 0;
    assert_true(
        amc_cut_polygon(&(amc_cut){outline.points, outline.count, inset, &steps, keep_piece}));
    return SIZE_MAX - steps;
}

static bool holds(const amc_vec2 *points, size_t count, amc_vec2 point) {
    bool is_inside = false;
    for (size_t i = 0; i < count; i++) {
        amc_vec2 a = points[i], b = points[(i + 1) % count];
        if ((a.y > point.y) != (b.y > point.y))
            is_inside ^= point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return is_inside;
}

static int pieces_at(amc_vec2 point) {
    int found = 0;
    for (size_t i = 0; i < pieces.count; i++)
        found += holds(pieces.corners[i], pieces.counts[i], point);
    return found;
}

static double depth_of(amc_vec2 point) {
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < outline.count; i++) {
        amc_vec2 a = outline.points[i];
        amc_vec2 side = amc_vec2_sub(outline.points[(i + 1) % outline.count], a);
        double along = amc_vec2_dot(amc_vec2_sub(point, a), side) / amc_vec2_dot(side, side);
        amc_vec2 foot = amc_vec2_add(a, amc_vec2_scale(side, along > 0 ? fmin(along, 1) : 0));
        nearest = fmin(nearest, amc_vec2_length(amc_vec2_sub(point, foot)));
    }
    return holds(outline.points, outline.count, point) ? nearest : -nearest;
}

static amc_vec2 any_point(amc_rng *rng) {
    double x = amc_rng_range(rng, -11, 11);
    return amc_v2(x, amc_rng_range(rng, -11, 11));
}

static void assert_covered_once(amc_rng *rng) {
    for (int i = 0; i < 100; i++) {
        amc_vec2 point = any_point(rng);
        assert_int_equal(pieces_at(point), holds(outline.points, outline.count, point));
    }
}

static void add(double x, double y) {
    outline.points[outline.count++] = amc_v2(x, y);
}

static void make_star(amc_rng *rng) {
    int count = amc_rng_int(rng, 4, 90);
    double least = amc_rng_int(rng, 0, 1) ? 0.01 : 9.9;
    for (int i = 0; i < count; i++) {
        amc_vec2 point =
            amc_vec2_rotate(amc_v2(amc_rng_range(rng, least, 10), 0), 2 * AMC_PI * i / count);
        add(point.x, point.y);
    }
}

/* This has level ground, walls, slopes and needles, as a map on a grid does. */
static void make_terrain(amc_rng *rng) {
    add(7, -7);
    add(-7, -7);
    for (int x = -7; x <= 7; x++) {
        for (int i = amc_rng_int(rng, 1, 2); i > 0; i--) add(x, amc_rng_int(rng, -1, 2));
        if (x == 7 || amc_rng_int(rng, 0, 4)) continue;
        add(x + 0.5, 0);
        add(x + 0.5, 7);
        add(x + 0.5 + 1e-7, 0);
    }
}

/* Turns or mirrors the outline, and adds points that change nothing. */
static void roughen(amc_rng *rng) {
    static polygon plain;
    plain = outline;
    outline.count = 0;
    const double angles[] = {0, AMC_PI / 2, 1e-9, amc_rng_range(rng, 0, 7)};
    amc_transform pose = {.angle = angles[amc_rng_int(rng, 0, 3)], .scale = {1, 1}};
    if (amc_rng_int(rng, 0, 1)) pose.scale.x = -1;
    for (size_t i = 0; i < plain.count; i++) {
        amc_vec2 from = amc_transform_point(pose, plain.points[i]);
        amc_vec2 half = amc_vec2_lerp(
            from, amc_transform_point(pose, plain.points[(i + 1) % plain.count]), 0.5);
        add(from.x, from.y);
        if (!amc_rng_int(rng, 0, 5)) add(from.x, from.y);
        if (!amc_rng_int(rng, 0, 5)) add(half.x, half.y);
    }
}

static void make_simple(amc_rng *rng) {
    outline.count = 0;
    (amc_rng_int(rng, 0, 1) ? make_star : make_terrain)(rng);
    roughen(rng);
}

static void the_pieces_cover_a_simple_polygon_exactly(void **state) {
    (void)state;
    amc_rng rng = {1};
    for (int round = 0; round < 400; round++) {
        make_simple(&rng);
        cut(0);
        assert_near(pieces.area, fabs(amc_signed_area(outline.points, outline.count)), 1e-7);
        assert_covered_once(&rng);
    }
}

static void a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it(void **state) {
    (void)state;
    amc_rng rng = {2};
    for (int round = 0; round < 300; round++) {
        outline.count = 0;
        for (int i = amc_rng_int(&rng, 0, 16); i > 0; i--) {
            amc_vec2 point = any_point(&rng);
            /* Points on a coarse grid make edges that overlap, and cross at corners. */
            if (round % 2) point = amc_v2(4 * floor(point.x / 4), 4 * floor(point.y / 4));
            add(point.x, point.y);
        }
        cut(0);
        assert_covered_once(&rng);
    }
}

static void an_inset_fills_what_is_deep_and_nothing_near_the_outline(void **state) {
    (void)state;
    const double inset = 0.3;
    amc_rng rng = {3};
    for (int round = 0; round < 100; round++) {
        make_simple(&rng);
        cut(inset);
        for (int i = 0; i < 100; i++) {
            amc_vec2 point = any_point(&rng);
            double depth = depth_of(point);
            if (depth < inset) assert_int_equal(pieces_at(point), 0);
            if (depth > 1.5 * inset) assert_int_equal(pieces_at(point), 1);
        }
    }
}

static void make_circle(size_t count) {
    for (outline.count = 0; outline.count < count;) {
        amc_vec2 point =
            amc_vec2_rotate(amc_v2(10, 0), 2 * AMC_PI * (double)outline.count / (double)count);
        add(point.x, point.y);
    }
}

static void a_convex_polygon_is_cut_only_past_the_most_corners(void **state) {
    (void)state;
    amc_rng rng = {4};
    for (size_t count = 3; count <= AMC_MAX_POLYGON_POINTS - 2; count++) {
        make_circle(count);
        roughen(&rng);
        cut(0);
        assert_int_equal(pieces.count, 1);
    }
    make_circle(1000);
    cut(0);
    assert_in_range(pieces.count, 16, 20);
    assert_covered_once(&rng);
}

/* Every upright line meets all of this comb's teeth, and each tooth ends at a stop of its own. */
static size_t steps_for_comb(int teeth) {
    outline.count = 0;
    for (int i = 0; i < teeth; i++) {
        add(1, 2 * i);
        add(2 + i, 2 * i + 1);
    }
    add(0, 2 * teeth);
    add(0, 0);
    return cut(0);
}

static void the_worst_outline_costs_the_square_of_its_corners(void **state) {
    (void)state;
    assert_true(steps_for_comb(800) < 17 * steps_for_comb(200));
    size_t steps = 1000;
    assert_false(amc_cut_polygon(&(amc_cut){outline.points, outline.count, 0, &steps, keep_piece}));
    assert_int_equal(steps, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pieces_cover_a_simple_polygon_exactly),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_filled_as_tiled_fills_it),
        cmocka_unit_test(an_inset_fills_what_is_deep_and_nothing_near_the_outline),
        cmocka_unit_test(a_convex_polygon_is_cut_only_past_the_most_corners),
        cmocka_unit_test(the_worst_outline_costs_the_square_of_its_corners),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
