#include "text/stroke_font.h"

#include <amc/internal/array.h>
#include <amc/internal/assertion.h>

/* These lengths are in units of the design grid, which has y up from the baseline. */
static const double LINE = 26, X_HEIGHT = 10, CAPITAL_HEIGHT = 14, PEN = 2.1, GAP = 4.4;

enum { CHORDS_PER_CURVE = 8 };

/* A path follows the middle of the pen. Each step ends at its last x and y:
 *   M x y       lifts the pen          H x y   a quarter ellipse that sets off horizontally
 *   L x y       a line                 V x y   a quarter ellipse that sets off vertically
 *   Q a b x y   a quadratic curve */
typedef struct design {
    int width;
    const char *path;
} design;

static const design UNKNOWN = {8, "M0 0 L0 14 L8 14 L8 0 L0 0"};

static const design DESIGNS[] = {
    [' '] = {3, ""},
    ['!'] = {0, "M0 14 L0 5 M0 0 L0 0"},
    ['"'] = {4, "M0 14 L0 10 M4 14 L4 10"},
    ['#'] = {10, "M4 14 L2 0 M8 14 L6 0 M1 10 L10 10 M0 4 L9 4"},
    ['$'] = {8, "M8 12 Q7 14 4 14 H0 11 Q0 8 4 7 Q8 6 8 3 V4 0 Q1 0 0 2 M4 16 L4 -2"},
    ['%'] = {12, "M2 0 L10 14 M2 14 H4 11 V2 8 H0 11 V2 14 M10 6 H12 3 V10 0 H8 3 V10 6"},
    ['&'] = {11, "M11 0 L3 9 Q2 10 2 11 V5 14 H8 11 Q8 9 4 8 Q0 6 0 4 V4 0 Q9 0 10 7"},
    ['\''] = {0, "M0 14 L0 10"},
    ['('] = {3, "M3 15 Q-3 6 3 -3"},
    [')'] = {3, "M0 15 Q6 6 0 -3"},
    ['*'] = {8, "M4 14 L4 6 M0 12 L8 8 M0 8 L8 12"},
    ['+'] = {8, "M0 6 L8 6 M4 2 L4 10"},
    [','] = {1, "M1 1 L0 -3"},
    ['-'] = {6, "M0 6 L6 6"},
    ['.'] = {0, "M0 0 L0 0"},
    ['/'] = {6, "M0 -1 L6 15"},
    ['0'] = {8, "M4 14 H8 8 L8 6 V4 0 H0 6 L0 8 V4 14"},
    ['1'] = {8, "M1 11 L5 14 L5 0"},
    ['2'] = {8, "M0 11 Q1 14 4 14 H8 10 Q8 8 5 5 L0 0 L8 0"},
    ['3'] = {8, "M0 12 Q1 14 4 14 H7 11 V3 8 H8 4 V4 0 Q1 0 0 2"},
    ['4'] = {8, "M6 0 L6 14 L0 4 L8 4"},
    ['5'] = {8, "M7 14 L1 14 L1 8 Q2 9 4 9 H8 5 V4 0 Q1 0 0 2"},
    ['6'] = {8, "M6 14 H0 6 L0 4 V4 0 H8 4 V4 9 H0 4"},
    ['7'] = {8, "M0 14 L8 14 L3 0"},
    ['8'] = {8, "M4 8 H1 11 V4 14 H7 11 V4 8 H0 4 V4 0 H8 4 V4 8"},
    ['9'] = {8, "M2 0 H8 8 L8 10 V4 14 H0 10 V4 5 H8 10"},
    [':'] = {0, "M0 0 L0 0 M0 9 L0 9"},
    [';'] = {1, "M1 1 L0 -3 M1 9 L1 9"},
    ['<'] = {8, "M8 10 L0 6 L8 2"},
    ['='] = {8, "M0 8 L8 8 M0 4 L8 4"},
    ['>'] = {8, "M0 10 L8 6 L0 2"},
    ['?'] = {7, "M0 12 Q1 14 3 14 H7 11 Q7 9 5 8 Q3 7 3 5 M3 0 L3 0"},
    ['@'] = {14, "M10 9 L10 4 V12 2 H14 6 V7 13 H0 6 V7 -2 L9 -2 M10 6 V7 9 H4 6 V7 2 H10 6"},
    ['A'] = {10, "M0 0 L5 14 L10 0 M2 4 L8 4"},
    ['B'] = {9, "M0 8 L5 8 H9 4 V5 0 L0 0 L0 14 L4 14 H8 11 V4 8"},
    ['C'] = {10, "M10 12 Q9 14 6 14 H0 7 V6 0 Q9 0 10 2"},
    ['D'] = {10, "M0 0 L0 14 L4 14 H10 7 V4 0 L0 0"},
    ['E'] = {8, "M8 14 L0 14 L0 0 L8 0 M0 7 L7 7"},
    ['F'] = {8, "M8 14 L0 14 L0 0 M0 7 L7 7"},
    ['G'] = {11, "M10 12 Q9 14 6 14 H0 7 V6 0 H11 5 L11 7 L7 7"},
    ['H'] = {9, "M0 0 L0 14 M9 0 L9 14 M0 7 L9 7"},
    ['I'] = {4, "M0 14 L4 14 M2 14 L2 0 M0 0 L4 0"},
    ['J'] = {7, "M7 14 L7 4 V3 0 Q1 0 0 2"},
    ['K'] = {9, "M0 0 L0 14 M8 14 L0 5 M3 8 L9 0"},
    ['L'] = {7, "M0 14 L0 0 L7 0"},
    ['M'] = {12, "M0 0 L0 14 L6 3 L12 14 L12 0"},
    ['N'] = {9, "M0 0 L0 14 L9 0 L9 14"},
    ['O'] = {12, "M6 14 H12 7 V6 0 H0 7 V6 14"},
    ['P'] = {9, "M0 0 L0 14 L5 14 H9 10 V5 6 L0 6"},
    ['Q'] = {12, "M6 14 H12 7 V6 0 H0 7 V6 14 M7 4 L12 -1"},
    ['R'] = {9, "M0 0 L0 14 L5 14 H9 10 V5 6 L0 6 M5 6 L9 0"},
    ['S'] = {8, "M8 12 Q7 14 4 14 H0 11 Q0 8 4 7 Q8 6 8 3 V4 0 Q1 0 0 2"},
    ['T'] = {10, "M0 14 L10 14 M5 14 L5 0"},
    ['U'] = {10, "M0 14 L0 5 V5 0 H10 5 L10 14"},
    ['V'] = {10, "M0 14 L5 0 L10 14"},
    ['W'] = {16, "M0 14 L4 0 L8 13 L12 0 L16 14"},
    ['X'] = {10, "M0 0 L10 14 M0 14 L10 0"},
    ['Y'] = {10, "M0 14 L5 6 L10 14 M5 6 L5 0"},
    ['Z'] = {9, "M0 14 L9 14 L0 0 L9 0"},
    ['['] = {3, "M3 15 L0 15 L0 -3 L3 -3"},
    ['\\'] = {6, "M0 15 L6 -1"},
    [']'] = {3, "M0 15 L3 15 L3 -3 L0 -3"},
    ['^'] = {8, "M0 8 L4 14 L8 8"},
    ['_'] = {9, "M0 -3 L9 -3"},
    ['`'] = {2, "M0 15 L2 12"},
    ['a'] = {7, "M1 9 Q2 10 4 10 H7 7 L7 0 M7 6 L4 6 H0 3 V3 0 H7 4"},
    ['b'] = {8, "M0 15 L0 0 M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['c'] = {7, "M7 9 Q6 10 4 10 H0 5 V4 0 Q6 0 7 1"},
    ['d'] = {8, "M8 15 L8 0 M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['e'] = {8, "M0 5 L8 5 V4 10 H0 5 V4 0 Q6 0 7 1"},
    ['f'] = {5, "M6 15 L5 15 H2 12 L2 0 M0 10 L5 10"},
    ['g'] = {8, "M8 10 L8 0 V4 -4 Q2 -4 1 -3 M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['h'] = {7, "M0 15 L0 0 M0 6 V4 10 H7 7 L7 0"},
    ['i'] = {0, "M0 0 L0 10 M0 14 L0 14"},
    ['j'] = {2, "M2 10 L2 -1 V-1 -4 M2 14 L2 14"},
    ['k'] = {7, "M0 15 L0 0 M6 10 L0 4 M2 6 L7 0"},
    ['l'] = {1, "M0 15 L0 2 V2 0"},
    ['m'] = {12, "M0 10 L0 0 M0 6 V3 10 H6 7 L6 0 M6 6 V9 10 H12 7 L12 0"},
    ['n'] = {7, "M0 10 L0 0 M0 6 V4 10 H7 7 L7 0"},
    ['o'] = {8, "M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['p'] = {8, "M0 10 L0 -4 M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['q'] = {8, "M8 10 L8 -4 M0 5 V4 10 H8 5 V4 0 H0 5"},
    ['r'] = {4, "M0 10 L0 0 M0 5 V5 10"},
    ['s'] = {7, "M6 9 Q5 10 3 10 H0 8 Q0 6 3 5 Q7 4 7 2 V3 0 Q1 0 0 1"},
    ['t'] = {5, "M2 13 L2 3 V5 0 M0 10 L5 10"},
    ['u'] = {7, "M7 10 L7 0 M7 4 V3 0 H0 3 L0 10"},
    ['v'] = {8, "M0 10 L4 0 L8 10"},
    ['w'] = {12, "M0 10 L3 0 L6 9 L9 0 L12 10"},
    ['x'] = {7, "M0 0 L7 10 M0 10 L7 0"},
    ['y'] = {8, "M0 10 L4 0 M8 10 L4 0 Q3 -4 1 -4"},
    ['z'] = {7, "M0 10 L7 10 L0 0 L7 0"},
    ['{'] = {5, "M5 15 H2 12 L2 8 V0 6 H2 4 L2 0 V5 -3"},
    ['|'] = {0, "M0 15 L0 -4"},
    ['}'] = {5, "M0 15 H3 12 L3 8 V5 6 H3 4 L3 0 V0 -3"},
    ['~'] = {8, "M0 5 Q2 9 4 6 Q6 3 8 7"},
};

static design design_of(uint32_t character) {
    return character < AMC_COUNT_OF(DESIGNS) && DESIGNS[character].path ? DESIGNS[character]
                                                                        : UNKNOWN;
}

double amc_stroke_advance(uint32_t character) {
    return (design_of(character).width + GAP) / LINE;
}

static amc_vec2 read_point(const char **path) {
    char *rest;
    long x = strtol(*path, &rest, 10), y = strtol(rest, &rest, 10);
    *path = rest;
    return amc_v2((double)x, (double)y);
}

/* Returns a point on a rational quadratic curve. With a weight of 1/√2 and the control point in a
 * corner, the curve is a quarter of an ellipse. */
static amc_vec2 on_curve(amc_vec2 from, amc_vec2 control, amc_vec2 to, double weight, double t) {
    double a = (1 - t) * (1 - t), b = 2 * t * (1 - t) * weight, c = t * t;
    return amc_v2((a * from.x + b * control.x + c * to.x) / (a + b + c),
                  (a * from.y + b * control.y + c * to.y) / (a + b + c));
}

static void flatten(amc_strokes *strokes, const char *path) {
    for (amc_vec2 pen = {0, 0}; *path; path += *path == ' ') {
        char step = *path++;
        amc_vec2 control = read_point(&path), to = step == 'Q' ? read_point(&path) : control;
        if (step == 'H') control.y = pen.y;
        if (step == 'V') control.x = pen.x;
        int chords = step == 'M' ? 0 : step == 'L' ? 1 : CHORDS_PER_CURVE;
        AMC_ASSERT(strokes->count + (size_t)chords <= AMC_MAX_STROKES);
        double weight = step == 'Q' ? 1 : sqrt(0.5);
        for (int i = 0; i < chords && strokes->count < AMC_MAX_STROKES; i++, strokes->count++) {
            strokes->lines[strokes->count].from =
                on_curve(pen, control, to, weight, (double)i / chords);
            strokes->lines[strokes->count].to =
                on_curve(pen, control, to, weight, (i + 1.0) / chords);
        }
        pen = to;
    }
}

/* The outer edges of the strokes at the baseline and at both heights fall between pixels, which
 * keeps small text crisp. */
static amc_vec2 to_pixels(amc_vec2 point, double scale, double radius, double shift) {
    double base = radius, x_line = round(X_HEIGHT * scale + 2 * radius) - radius;
    double cap_line = round(CAPITAL_HEIGHT * scale + 2 * radius) - radius;
    double y = point.y <= X_HEIGHT ? base + (x_line - base) * point.y / X_HEIGHT
                                   : x_line + (cap_line - x_line) * (point.y - X_HEIGHT) /
                                                  (CAPITAL_HEIGHT - X_HEIGHT);
    return amc_v2((point.x + GAP / 2) * scale + shift, -y);
}

void amc_strokes_trace(amc_strokes *strokes, uint32_t character, int size, double shift) {
    double scale = size / LINE;
    strokes->count = 0;
    strokes->radius = PEN * scale / 2;
    strokes->ink = (SDL_Rect){0};
    flatten(strokes, design_of(character).path);

    double reach = strokes->radius * 1.25 + 0.5;
    for (size_t i = 0; i < strokes->count; i++) {
        amc_vec2 *ends[] = {&strokes->lines[i].from, &strokes->lines[i].to};
        for (size_t end = 0; end < 2; end++) {
            amc_vec2 at = *ends[end] = to_pixels(*ends[end], scale, strokes->radius, shift);
            int left = (int)floor(at.x - reach), top = (int)floor(at.y - reach);
            SDL_Rect spot = {left, top, (int)ceil(at.x + reach) - left,
                             (int)ceil(at.y + reach) - top};
            SDL_UnionRect(&strokes->ink, &spot, &strokes->ink);
        }
    }
}

/* Returns the distance in pixels from a point to the nearest ink, which is negative inside it. Dots
 * are a little bolder than lines. */
static double distance_to_ink(const amc_strokes *strokes, amc_vec2 point) {
    double nearest = HUGE_VAL;
    for (size_t i = 0; i < strokes->count; i++) {
        amc_vec2 along = amc_vec2_sub(strokes->lines[i].to, strokes->lines[i].from);
        amc_vec2 offset = amc_vec2_sub(point, strokes->lines[i].from);
        double length = amc_vec2_dot(along, along);
        double fraction = length > 0 ? amc_vec2_dot(offset, along) / length : 0;
        offset = amc_vec2_sub(offset, amc_vec2_scale(along, SDL_clamp(fraction, 0, 1)));
        double distance = amc_vec2_length(offset) - strokes->radius * (length > 0 ? 1 : 1.25);
        nearest = SDL_min(nearest, distance);
    }
    return nearest;
}

void amc_strokes_paint(const amc_strokes *strokes, const amc_canvas *canvas, int left, int top) {
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            double distance = distance_to_ink(strokes, amc_v2(left + x + 0.5, top + y + 0.5));
            amc_canvas_row(canvas, y)[x] = amc_white_pixel(0.5 - distance);
        }
    }
}
