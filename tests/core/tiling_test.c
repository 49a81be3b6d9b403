#include "support/log_capture.h"

#include <amc/internal/array.h>
#include <amc/internal/tiling.h>
#include <amc/internal/vector.h>
#include <amc/random.h>

static const amc_tiling TILINGS[] = {
    {9, 7, {2, 3}},
    {9, 7, {4, 2}, AMC_ISOMETRIC},
    {9, 7, {4, 2}, AMC_STAGGERED_ROWS},
    {9, 7, {4, 2}, AMC_STAGGERED_COLUMNS, .stagger_even = true},
    {9, 7, {3, 4}, AMC_STAGGERED_ROWS, 2, .stagger_even = true},
    {9, 7, {4, 3}, AMC_STAGGERED_COLUMNS, 1},
    {9, 7, {4, 3}, AMC_STAGGERED_ROWS, 3},
};

static void cells_have_their_middles_where_each_orientation_puts_them(void **state) {
    (void)state;
    static const amc_vec2 middles[][2] = {
        {{1, -1.5}, {7, -4.5}}, {{2, -1}, {6, -5}},     {{2, -1}, {16, -2}},    {{2, -2}, {8, -3}},
        {{3, -2}, {10.5, -5}},  {{2, -1.5}, {9.5, -6}}, {{2, -1.5}, {16, -4.5}}};
    for (size_t i = 0; i < AMC_COUNT_OF(TILINGS); i++) {
        assert_true(amc_vec2_equal(amc_cell_center(TILINGS[i], (amc_cell){0, 0}), middles[i][0]));
        assert_true(amc_vec2_equal(amc_cell_center(TILINGS[i], (amc_cell){3, 1}), middles[i][1]));
    }
    assert_near(amc_cell_center((amc_tiling){0}, (amc_cell){-2, 0}).x, -1.5, 0);
}

static amc_vec2 any_point(amc_rng *rng) {
    double x = amc_rng_range(rng, -40, 40);
    return amc_v2(x, amc_rng_range(rng, -40, 20));
}

static bool holds(const amc_tiling *tiling, amc_cell cell, amc_vec2 point) {
    amc_vec2 corners[AMC_MAX_CELL_CORNERS];
    uint32_t count = amc_cell_corners(tiling, corners);
    point = amc_vec2_sub(point, amc_cell_center(*tiling, cell));
    for (uint32_t i = 0; i < count; i++) {
        amc_vec2 side = amc_vec2_sub(corners[(i + 1) % count], corners[i]);
        if (amc_vec2_cross(side, amc_vec2_sub(point, corners[i])) <= 0) return false;
    }
    return true;
}

static void a_point_is_within_the_corners_of_its_cell_and_of_no_other(void **state) {
    (void)state;
    amc_rng rng = {1};
    for (size_t i = 0; i < 7000; i++) {
        const amc_tiling *tiling = &TILINGS[i % AMC_COUNT_OF(TILINGS)];
        amc_vec2 point = any_point(&rng);
        amc_cell cell = amc_cell_at(*tiling, point);
        for (int near = 0; near < 9; near++) {
            amc_cell other = {cell.column + near % 3 - 1, cell.row + near / 3 - 1};
            assert_int_equal(holds(tiling, other, point), near == 4);
        }
    }
}

static void a_range_has_every_cell_whose_middle_is_in_the_box(void **state) {
    (void)state;
    amc_rng rng = {2};
    for (size_t i = 0; i < 7000; i++) {
        const amc_tiling *tiling = &TILINGS[i % AMC_COUNT_OF(TILINGS)];
        amc_vec2 corner = any_point(&rng);
        /* Whole numbers put middles exactly on the sides of the box. */
        if (i % 2) corner = amc_v2(round(corner.x), round(corner.y));
        amc_bounds box = {corner, {corner.x + (double)(i % 23), corner.y + (double)(i % 13)}};
        amc_cell_range range = amc_cells_centered_in(tiling, box);
        assert_true(range.first.column >= 0 && range.last.column < tiling->columns);
        assert_true(range.first.row >= 0 && range.last.row < tiling->rows);
        for (int k = 0; k < tiling->columns * tiling->rows; k++) {
            amc_cell cell = {k % tiling->columns, k / tiling->columns};
            amc_vec2 at = amc_cell_center(*tiling, cell);
            if (at.x < box.min.x || at.x > box.max.x || at.y < box.min.y || at.y > box.max.y)
                continue;
            assert_true(cell.column >= range.first.column && cell.column <= range.last.column);
            assert_true(cell.row >= range.first.row && cell.row <= range.last.row);
        }
    }
}

static void a_point_that_is_far_off_or_not_a_number_is_in_no_cell_of_the_map(void **state) {
    (void)state;
    const amc_vec2 points[] = {{1e300, 0}, {0, -1e300}, {-HUGE_VAL, HUGE_VAL}, {(double)NAN, 0}};
    for (size_t i = 0; i < AMC_COUNT_OF(TILINGS); i++) {
        for (size_t k = 0; k < AMC_COUNT_OF(points); k++)
            assert_false(amc_tiling_has(&TILINGS[i], amc_cell_at(TILINGS[i], points[k])));
    }
}

#define assert_bad(part, ...) \
    assert_refused(amc_check_tiling("f", &(amc_tiling){__VA_ARGS__}), part)

static void a_bad_tiling_is_refused_by_its_field(void **state) {
    (void)state;
    amc_tiling largest = {AMC_MAX_TILING_SIDE, 1024, .cell_size.x = 2};
    assert_true(amc_check_tiling("f", &largest));
    assert_near(largest.cell_size.y, 1, 0);
    assert_bad("tiling.columns is 0", 0, 1);
    assert_bad("tiling.rows is 65537", 1, AMC_MAX_TILING_SIDE + 1);
    assert_bad("8192 by 8193 cells", 8192, 8193);
    assert_bad("tiling.cell_size.y is -1", 1, 1, {1, -1});
    assert_bad("tiling.orientation", 1, 1, .orientation = AMC_STAGGERED_COLUMNS + 1);
    assert_bad("tiling.hexagon_side is 2", 1, 1, {1, 3}, AMC_STAGGERED_COLUMNS, 2);
    assert_bad("need a staggered orientation", 1, 1, .stagger_even = true);
    assert_refused(amc_check_cell("f", &TILINGS[0], (amc_cell){0, 7}), "the last is (8, 6)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        logged_test(cells_have_their_middles_where_each_orientation_puts_them),
        logged_test(a_point_is_within_the_corners_of_its_cell_and_of_no_other),
        logged_test(a_range_has_every_cell_whose_middle_is_in_the_box),
        logged_test(a_point_that_is_far_off_or_not_a_number_is_in_no_cell_of_the_map),
        logged_test(a_bad_tiling_is_refused_by_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
