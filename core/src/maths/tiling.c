/* Staggered columns are staggered rows with the axes swapped, so the staggered cases are worked out
 * once, for *lines* of cells. A point is then so far `along` a line, and so far `across` the lines.
 */
#include <amc/internal/tiling.h>

#include <amc/internal/error.h>

static const double MIN_CELL_SIZE = 0.01, MAX_CELL_SIZE = 1e4;

static amc_vec2 size_of(const amc_tiling *tiling) {
    amc_vec2 size = tiling->cell_size;
    return amc_v2(size.x != 0 ? size.x : 1, size.y != 0 ? size.y : 1);
}

static bool is_staggered(const amc_tiling *tiling) {
    return tiling->orientation == AMC_STAGGERED_ROWS ||
           tiling->orientation == AMC_STAGGERED_COLUMNS;
}

/* Swaps x and y with along and across, either way. */
static amc_vec2 swap_for_lines(const amc_tiling *tiling, amc_vec2 v) {
    return tiling->orientation == AMC_STAGGERED_COLUMNS ? amc_v2(v.y, v.x) : v;
}

static amc_cell swap_cell_for_lines(const amc_tiling *tiling, amc_cell cell) {
    return tiling->orientation == AMC_STAGGERED_COLUMNS ? (amc_cell){cell.row, cell.column} : cell;
}

/* Returns how many cells a line is moved along. */
static double stagger_of(const amc_tiling *tiling, int line) {
    return (line % 2 == 0) == tiling->stagger_even ? 0.5 : 0;
}

static double line_spacing(const amc_tiling *tiling) {
    return (swap_for_lines(tiling, size_of(tiling)).y + tiling->hexagon_side) / 2;
}

/* Rounds down to an index. NaN, and what is far outside any tiling, gives an index outside it. */
static int index_at(double position) {
    return position > -1e9 ? (int)floor(fmin(position, 1e9)) : -1000000000;
}

amc_vec2 amc_cell_center(amc_tiling tiling, amc_cell cell) {
    amc_vec2 size = size_of(&tiling);
    double column = cell.column, row = cell.row;
    if (tiling.orientation == AMC_ISOMETRIC)
        return amc_v2((column - row + 1) * size.x / 2, -(column + row + 1) * size.y / 2);
    if (!is_staggered(&tiling)) return amc_v2((column + 0.5) * size.x, -(row + 0.5) * size.y);

    size = swap_for_lines(&tiling, size);
    cell = swap_cell_for_lines(&tiling, cell);
    double along = (cell.column + 0.5 + stagger_of(&tiling, cell.row)) * size.x;
    double across = size.y / 2 + cell.row * line_spacing(&tiling);
    amc_vec2 center = swap_for_lines(&tiling, amc_v2(along, across));
    return amc_v2(center.x, -center.y);
}

amc_cell amc_cell_at(amc_tiling tiling, amc_vec2 point) {
    amc_vec2 size = size_of(&tiling);
    double x = point.x / size.x, y = -point.y / size.y;
    if (tiling.orientation == AMC_ISOMETRIC)
        return (amc_cell){index_at(y + x - 0.5), index_at(y - x + 0.5)};
    if (!is_staggered(&tiling)) return (amc_cell){index_at(x), index_at(y)};

    size = swap_for_lines(&tiling, size);
    point = swap_for_lines(&tiling, amc_v2(point.x, -point.y));
    double spacing = line_spacing(&tiling), along = point.x / size.x;
    int line = index_at(point.y / spacing);
    /* A line's cells come to points, and the notches between those belong to the line before. */
    double shifted = along - stagger_of(&tiling, line);
    double from_middle = fabs(shifted - floor(shifted) - 0.5);
    if (point.y - line * spacing < 2 * from_middle * (size.y - spacing)) line--;
    return swap_cell_for_lines(&tiling,
                               (amc_cell){index_at(along - stagger_of(&tiling, line)), line});
}

bool amc_check_tiling(const char *function, amc_tiling *tiling) {
    amc_vec2 size = tiling->cell_size = size_of(tiling);
    if (!amc_check_range(function, "tiling.columns", tiling->columns, 1, AMC_MAX_TILING_SIDE) ||
        !amc_check_range(function, "tiling.rows", tiling->rows, 1, AMC_MAX_TILING_SIDE) ||
        !amc_check_range(function, "tiling.cell_size.x", size.x, MIN_CELL_SIZE, MAX_CELL_SIZE) ||
        !amc_check_range(function, "tiling.cell_size.y", size.y, MIN_CELL_SIZE, MAX_CELL_SIZE) ||
        !amc_check_range(function, "tiling.orientation", tiling->orientation, AMC_ORTHOGONAL,
                         AMC_STAGGERED_COLUMNS))
        return false;
    if ((int64_t)tiling->columns * tiling->rows > AMC_MAX_CELLS)
        return amc_refuse(function, "the tiling is %d by %d cells; it may have at most %d",
                          tiling->columns, tiling->rows, AMC_MAX_CELLS);
    if (is_staggered(tiling))
        return amc_check_range(function, "tiling.hexagon_side", tiling->hexagon_side, 0,
                               swap_for_lines(tiling, size).y);
    return (tiling->hexagon_side == 0 && !tiling->stagger_even) ||
           amc_refuse(function,
                      "tiling.hexagon_side and stagger_even need a staggered orientation");
}

bool amc_check_cell(const char *function, const amc_tiling *tiling, amc_cell cell) {
    return amc_tiling_has(tiling, cell) ||
           amc_refuse(function, "there is no cell (%d, %d); the last is (%d, %d)", cell.column,
                      cell.row, tiling->columns - 1, tiling->rows - 1);
}

uint32_t amc_cell_corners(const amc_tiling *tiling, amc_vec2 corners[AMC_MAX_CELL_CORNERS]) {
    amc_vec2 half = swap_for_lines(tiling, amc_vec2_scale(tiling->cell_size, 0.5));
    double side = tiling->orientation == AMC_ORTHOGONAL ? half.y : tiling->hexagon_side / 2;
    /* A hexagon with no sides is a diamond, and one with no points is a rectangle. */
    uint32_t count = 0;
    for (int sign = 1; sign >= -1; sign -= 2) {
        if (side > 0) corners[count++] = amc_vec2_scale(amc_v2(half.x, -side), sign);
        corners[count++] = amc_vec2_scale(amc_v2(half.x, side), sign);
        if (side < half.y) corners[count++] = amc_vec2_scale(amc_v2(0, half.y), sign);
    }
    if (tiling->orientation == AMC_STAGGERED_COLUMNS) {
        for (uint32_t i = 0; i < count; i++) corners[i] = amc_v2(-corners[i].y, corners[i].x);
    }
    return count;
}

amc_cell_range amc_cells_centered_in(const amc_tiling *tiling, amc_bounds box) {
    amc_cell top_left = amc_cell_at(*tiling, amc_v2(box.min.x, box.max.y));
    amc_cell bottom_right = amc_cell_at(*tiling, amc_v2(box.max.x, box.min.y));
    amc_cell first = top_left, last = bottom_right;
    if (tiling->orientation == AMC_ISOMETRIC) {
        first.row = amc_cell_at(*tiling, box.max).row;
        last.row = amc_cell_at(*tiling, box.min).row;
    } else if (is_staggered(tiling)) {
        first = (amc_cell){first.column - 1, first.row - 1};
        last = (amc_cell){last.column + 1, last.row + 1};
    }
    return (amc_cell_range){{first.column > 0 ? first.column : 0, first.row > 0 ? first.row : 0},
                            {last.column < tiling->columns ? last.column : tiling->columns - 1,
                             last.row < tiling->rows ? last.row : tiling->rows - 1}};
}
