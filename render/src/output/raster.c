#include "output/raster.h"

/* Vertices snap to this fraction of a pixel, so that coverage is decided exactly, and triangles
 * with a common edge neither overlap nor leave a gap. */
enum { SUBPIXELS = 256 };

/* Texture coordinates step along a row in whole numbers, this many to a texel. */
static const int64_t TEXEL = 1 << 20;

/* This mask picks two channels of a pixel at once, with room between them for a product. */
static const uint32_t ALTERNATE_BYTES = 0x00FF00FF;

typedef struct point {
    int64_t x, y;
} point;

/* A pixel is inside where `across * x + value >= 0`; `value` moves by `down` each row. */
typedef struct edge {
    int64_t across, down, value;
} edge;

/* An attribute, such as a colour channel, varies linearly over a triangle. It is `origin` at the
 * centre of pixel (0, 0), and changes by the other two with each pixel. */
typedef struct attribute_plane {
    double origin, across, down;
} attribute_plane;

enum { U, V, RED, GREEN, BLUE, ALPHA, PLANES };

typedef struct triangle_shading {
    const amc_page *page;
    attribute_plane planes[PLANES];
    /* `one_color` means that `color` holds everywhere, and `even_rows` that nothing varies along a
     * row. */
    bool one_color, even_rows;
    SDL_Color color;
} triangle_shading;

void amc_raster_clear(const amc_canvas *canvas, amc_color color) {
    for (int y = 0; y < canvas->height; y++) {
        amc_pixel *row = amc_canvas_row(canvas, y);
        for (int x = 0; x < canvas->width; x++) row[x] = 0xFF000000u | color >> 8;
    }
}

/* Blends two pixels, by a fraction that is out of 256. */
static inline amc_pixel mix(amc_pixel from, amc_pixel to, uint32_t fraction) {
    uint32_t low = (from & ALTERNATE_BYTES) * (256 - fraction) + (to & ALTERNATE_BYTES) * fraction;
    uint32_t high =
        (from >> 8 & ALTERNATE_BYTES) * (256 - fraction) + (to >> 8 & ALTERNATE_BYTES) * fraction;
    return ((low + 0x00800080) >> 8 & ALTERNATE_BYTES) | ((high + 0x00800080) & ~ALTERNATE_BYTES);
}

/* Returns two channels times `factor` over 255, rounded. */
static inline uint32_t scale_pair(uint32_t pair, uint32_t factor) {
    uint32_t product = (pair & ALTERNATE_BYTES) * factor + 0x00800080;
    return (product + (product >> 8 & ALTERNATE_BYTES)) >> 8 & ALTERNATE_BYTES;
}

/* Adds two channels to two others, and holds each sum to 255. */
static inline uint32_t add_pairs(uint32_t a, uint32_t b) {
    uint32_t sums = (a & ALTERNATE_BYTES) + b, carries = sums >> 8 & ALTERNATE_BYTES;
    return (sums | carries * 255) & ALTERNATE_BYTES;
}

/* The channels of an additive pixel are above its alpha, so the sums may pass 255. */
static inline amc_pixel over(amc_pixel top, amc_pixel bottom) {
    uint32_t rest = 255 - (top >> 24);
    if (!rest) return top;
    return add_pairs(top, scale_pair(bottom, rest)) |
           add_pairs(top >> 8, scale_pair(bottom >> 8, rest)) << 8;
}

static inline amc_pixel tint(amc_pixel pixel, SDL_Color color) {
    return amc_pixel_of((SDL_Color){
        amc_byte_product(pixel >> 16 & 255, color.r), amc_byte_product(pixel >> 8 & 255, color.g),
        amc_byte_product(pixel & 255, color.b), amc_byte_product(pixel >> 24, color.a)});
}

/* Samples a page. `u` and `v` are in units of which TEXEL make a texel. */
static inline amc_pixel sample(const amc_canvas *texels, bool nearest, int64_t u, int64_t v) {
    int64_t half = nearest ? 0 : TEXEL / 2;
    uint32_t x =
        (uint32_t)(SDL_clamp(u - half, 0, (texels->width - 1) * TEXEL - 1) / (TEXEL / 256));
    uint32_t y =
        (uint32_t)(SDL_clamp(v - half, 0, (texels->height - 1) * TEXEL - 1) / (TEXEL / 256));
    const amc_pixel *above = amc_canvas_row(texels, (int)(y >> 8)) + (x >> 8);
    if (nearest) return *above;
    const amc_pixel *below = above + texels->stride;
    if (!(above[0] | above[1] | below[0] | below[1])) return 0;
    return mix(mix(above[0], above[1], x & 255), mix(below[0], below[1], x & 255), y & 255);
}

static inline double value_at(attribute_plane plane, int x, int y) {
    return plane.origin + plane.down * y + plane.across * x;
}

static inline uint8_t channel_at(attribute_plane plane, int x, int y) {
    double value = value_at(plane, x, y) + 0.5;
    return (uint8_t)SDL_clamp(value, 0, 255);
}

static inline SDL_Color color_at(const attribute_plane *planes, int x, int y) {
    return (SDL_Color){channel_at(planes[RED], x, y), channel_at(planes[GREEN], x, y),
                       channel_at(planes[BLUE], x, y), channel_at(planes[ALPHA], x, y)};
}

static inline SDL_Color tint_at(const triangle_shading *shading, int x, int y) {
    return shading->one_color ? shading->color : color_at(shading->planes, x, y);
}

static void shade_row(amc_pixel *row, int left, int right, int y, const triangle_shading *shading) {
    amc_canvas texels = shading->page->canvas;
    bool nearest = shading->page->nearest;
    int64_t u = (int64_t)value_at(shading->planes[U], left, y),
            v = (int64_t)value_at(shading->planes[V], left, y);
    if (shading->even_rows) {
        amc_pixel pixel = tint(sample(&texels, nearest, u, v), tint_at(shading, left, y));
        for (int x = left; x < right; x++) row[x] = over(pixel, row[x]);
        return;
    }
    int64_t u_step = (int64_t)shading->planes[U].across,
            v_step = (int64_t)shading->planes[V].across;
    bool untinted = shading->one_color && amc_pixel_of(shading->color) == UINT32_MAX;
    for (int x = left; x < right; x++, u += u_step, v += v_step) {
        amc_pixel pixel = sample(&texels, nearest, u, v);
        if (pixel) row[x] = over(untinted ? pixel : tint(pixel, tint_at(shading, x, y)), row[x]);
    }
}

static attribute_plane plane_through(const point p[3], int64_t area, double a, double b, double c) {
    double across = ((b - a) * (double)(p[2].y - p[0].y) - (c - a) * (double)(p[1].y - p[0].y));
    double down = ((c - a) * (double)(p[1].x - p[0].x) - (b - a) * (double)(p[2].x - p[0].x));
    across /= (double)area;
    down /= (double)area;
    return (attribute_plane){a - across * (double)p[0].x - down * (double)p[0].y,
                             across * SUBPIXELS, down * SUBPIXELS};
}

static triangle_shading shading_of(const amc_page *page, const SDL_Vertex v[3], const point p[3],
                                   int64_t area) {
    double values[3][PLANES];
    for (int i = 0; i < 3; i++) {
        values[i][U] = (double)v[i].tex_coord.x * page->canvas.width * (double)TEXEL;
        values[i][V] = (double)v[i].tex_coord.y * page->canvas.height * (double)TEXEL;
        values[i][RED] = v[i].color.r;
        values[i][GREEN] = v[i].color.g;
        values[i][BLUE] = v[i].color.b;
        values[i][ALPHA] = v[i].color.a;
    }
    triangle_shading shading = {
        .page = page, .color = v[0].color, .one_color = true, .even_rows = true};
    for (int i = 0; i < PLANES; i++) {
        shading.planes[i] = plane_through(p, area, values[0][i], values[1][i], values[2][i]);
        if (shading.planes[i].across != 0) shading.even_rows = false;
        if (i >= RED && (shading.planes[i].across != 0 || shading.planes[i].down != 0))
            shading.one_color = false;
    }
    return shading;
}

/* A pixel whose centre lies exactly on an edge belongs to the triangle on its right, or below
 * it. */
static edge edge_of(point from, point to, int64_t sign, int top) {
    int64_t across = (from.y - to.y) * sign, down = (to.x - from.x) * sign;
    bool owns_ties = across > 0 || (across == 0 && down > 0);
    return (edge){across * SUBPIXELS, down * SUBPIXELS,
                  down * ((int64_t)top * SUBPIXELS - from.y) - across * from.x - !owns_ties};
}

static int64_t divide_down(int64_t dividend, int64_t divisor) {
    return dividend / divisor - (dividend % divisor < 0);
}

static void draw_triangle(const amc_canvas *canvas, const amc_page *page, const SDL_Vertex v[3]) {
    /* These points are in subpixels from the centre of pixel (0, 0). */
    point p[3];
    for (int i = 0; i < 3; i++) {
        p[i] = (point){llrintf(v[i].position.x * SUBPIXELS) - SUBPIXELS / 2,
                       llrintf(v[i].position.y * SUBPIXELS) - SUBPIXELS / 2};
    }
    int64_t area = (p[1].x - p[0].x) * (p[2].y - p[0].y) - (p[1].y - p[0].y) * (p[2].x - p[0].x);
    if (!area) return;
    int64_t highest = SDL_min(p[0].y, SDL_min(p[1].y, p[2].y));
    int64_t lowest = SDL_max(p[0].y, SDL_max(p[1].y, p[2].y));
    int top = (int)SDL_max(highest / SUBPIXELS, 0);
    int bottom = (int)SDL_min(lowest / SUBPIXELS + 1, canvas->height);

    triangle_shading shading = shading_of(page, v, p, area);
    edge edges[3];
    for (int i = 0; i < 3; i++) edges[i] = edge_of(p[i], p[(i + 1) % 3], area > 0 ? 1 : -1, top);
    for (int y = top; y < bottom; y++) {
        int64_t left = 0, right = canvas->width;
        for (edge *e = edges; e < edges + 3; e->value += e->down, e++) {
            int64_t reach = e->across ? divide_down(e->value, llabs(e->across)) : 0;
            if (e->across > 0) left = SDL_max(left, -reach);
            if (e->across < 0) right = SDL_min(right, reach + 1);
            if (e->across == 0 && e->value < 0) right = 0;
        }
        if (left < right) shade_row(amc_canvas_row(canvas, y), (int)left, (int)right, y, &shading);
    }
}

void amc_raster_section(const amc_canvas *canvas, const amc_batch *batch,
                        const amc_section *section) {
    for (uint32_t i = 0; i < section->count; i += 3)
        draw_triangle(canvas, section->page, &batch->vertices.items[section->first + i]);
}
