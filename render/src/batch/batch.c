#include "batch/batch.h"

#include <amc/draw.h>
#include <amc/internal/assertion.h>

#include <string.h>

/* The guard band is this many pixels wide, all round the picture. Triangles that reach beyond it
 * are clipped, so that an output never meets a large coordinate, whatever the zoom. */
static const double GUARD_BAND = 4096;

/* Each of the four sides can add a corner to a convex polygon; rounding may dent it and add more.
 */
enum { MAX_CLIPPED_CORNERS = 16 };

void amc_batch_begin(amc_batch *batch, amc_atlas *atlas, amc_vec2 size) {
    batch->atlas = atlas;
    batch->size = size;
    batch->shown = (amc_bounds){{0, 0}, size};
    batch->problem = NULL;
    batch->vertices.count = batch->sections.count = 0;
    batch->highest_depth = 0;
    batch->needs_sorting = false;
}

/* Returns whether triangles on `page` can share the section's draw call. If so, a section that had
 * only shapes takes that page. */
static inline bool join(amc_section *section, amc_page *page) {
    if (section->hook) return false;
    if (section->page == page) return true;
    if (section->page) return !page && section->page->shared;
    if (page->shared) section->page = page;
    return page->shared;
}

static bool begin_section(amc_batch *batch, amc_section section) {
    if (batch->depth < batch->highest_depth) batch->needs_sorting = true;
    batch->highest_depth = SDL_max(batch->highest_depth, batch->depth);
    section.first = (uint32_t)batch->vertices.count;
    section.depth = batch->depth;
    if (amc_array_push(AMC_SCRATCH, &batch->sections, section)) return true;
    batch->problem = AMC_OUT_OF_MEMORY;
    return false;
}

/* Appends vertices for the caller to fill in, or sets `problem` and returns null. */
static inline SDL_Vertex *extend(amc_batch *batch, amc_page *page, uint32_t count) {
    size_t first = batch->vertices.count;
    if (first + count > (size_t)AMC_MAX_TRIANGLES * 3) {
        batch->problem = "the picture is full: it has AMC_MAX_TRIANGLES triangles";
        return NULL;
    }
    if (!amc_array_reserve(AMC_SCRATCH, &batch->vertices, first + count)) {
        batch->problem = AMC_OUT_OF_MEMORY;
        return NULL;
    }
    amc_sections *sections = &batch->sections;
    bool continues = sections->count &&
                     sections->items[sections->count - 1].depth == batch->depth &&
                     join(&sections->items[sections->count - 1], page);
    if (!continues && !begin_section(batch, (amc_section){.page = page})) return NULL;
    sections->items[sections->count - 1].count += count;
    batch->vertices.count += count;
    return &batch->vertices.items[first];
}

static inline SDL_Vertex vertex_of(amc_corner corner) {
    return (SDL_Vertex){{(float)corner.at.x, (float)corner.at.y}, corner.color, corner.uv};
}

static inline bool is_within_guard(const amc_batch *batch, amc_bounds box) {
    return box.min.x >= -GUARD_BAND && box.min.y >= -GUARD_BAND &&
           box.max.x <= batch->size.x + GUARD_BAND && box.max.y <= batch->size.y + GUARD_BAND;
}

static uint8_t mix_byte(uint8_t from, uint8_t to, double fraction) {
    return (uint8_t)(from + (to - from) * fraction + 0.5);
}

static amc_corner mix(amc_corner from, amc_corner to, double fraction) {
    amc_vec2 uv = amc_vec2_lerp(amc_v2((double)from.uv.x, (double)from.uv.y),
                                amc_v2((double)to.uv.x, (double)to.uv.y), fraction);
    SDL_Color a = from.color, b = to.color;
    return (amc_corner){amc_vec2_lerp(from.at, to.at, fraction),
                        {mix_byte(a.r, b.r, fraction), mix_byte(a.g, b.g, fraction),
                         mix_byte(a.b, b.b, fraction), mix_byte(a.a, b.a, fraction)},
                        {(float)uv.x, (float)uv.y}};
}

/* Keeps the part of a polygon that is at most `limit` along `normal`, which is an axis. */
static size_t clip(amc_corner *corners, size_t count, amc_vec2 normal, double limit) {
    amc_corner kept[MAX_CLIPPED_CORNERS];
    size_t kept_count = 0;
    for (size_t i = 0; i < count && kept_count + 2 <= MAX_CLIPPED_CORNERS; i++) {
        amc_corner from = corners[i], to = corners[(i + 1) % count];
        double a = amc_vec2_dot(from.at, normal) - limit, b = amc_vec2_dot(to.at, normal) - limit;
        if (a <= 0) kept[kept_count++] = from;
        if ((a <= 0) == (b <= 0)) continue;
        /* The cut is measured from the inner end, so that two triangles cut their common edge at
         * the same point. */
        amc_corner cut = a <= 0 ? mix(from, to, a / (a - b)) : mix(to, from, b / (b - a));
        if (normal.x != 0) cut.at.x = limit * normal.x;
        if (normal.y != 0) cut.at.y = limit * normal.y;
        kept[kept_count++] = cut;
    }
    memcpy(corners, kept, kept_count * sizeof *kept);
    return kept_count;
}

void amc_batch_triangle(amc_batch *batch, amc_page *page, amc_corner a, amc_corner b,
                        amc_corner c) {
    amc_bounds box = amc_bounds_of((amc_vec2[]){a.at, b.at, c.at}, 3);
    /* Scales multiply down a chain of parents, and can overflow. */
    double sum =
        fabs(a.at.x) + fabs(a.at.y) + fabs(b.at.x) + fabs(b.at.y) + fabs(c.at.x) + fabs(c.at.y);
    if (!amc_batch_shows(batch, box.min, box.max) || !isfinite(sum)) return;

    amc_corner corners[MAX_CLIPPED_CORNERS];
    corners[0] = a;
    corners[1] = b;
    corners[2] = c;
    size_t count = 3;
    if (!is_within_guard(batch, box)) {
        count = clip(corners, count, amc_v2(-1, 0), GUARD_BAND);
        count = clip(corners, count, amc_v2(1, 0), batch->size.x + GUARD_BAND);
        count = clip(corners, count, amc_v2(0, -1), GUARD_BAND);
        count = clip(corners, count, amc_v2(0, 1), batch->size.y + GUARD_BAND);
    }
    for (size_t i = 2; i < count; i++) {
        SDL_Vertex *vertices = extend(batch, page, 3);
        if (!vertices) return;
        vertices[0] = vertex_of(corners[0]);
        vertices[1] = vertex_of(corners[i - 1]);
        vertices[2] = vertex_of(corners[i]);
    }
}

bool amc_batch_quad(amc_batch *batch, amc_page *page, const amc_vec2 corners[4], amc_uv_box uv,
                    SDL_Color color) {
    amc_bounds box = amc_bounds_of(corners, 4);
    if (!amc_batch_shows(batch, box.min, box.max)) return false;
    amc_corner a = {corners[0], color, {uv.left, uv.top}};
    amc_corner b = {corners[1], color, {uv.right, uv.top}};
    amc_corner c = {corners[2], color, {uv.right, uv.bottom}};
    amc_corner d = {corners[3], color, {uv.left, uv.bottom}};
    if (!is_within_guard(batch, box) ||
        isnan(a.at.x + a.at.y + b.at.x + b.at.y + c.at.x + c.at.y)) {
        amc_batch_triangle(batch, page, a, b, c);
        amc_batch_triangle(batch, page, a, c, d);
        return true;
    }
    SDL_Vertex *vertices = extend(batch, page, 6);
    if (!vertices) return false;
    vertices[0] = vertices[3] = vertex_of(a);
    vertices[1] = vertex_of(b);
    vertices[2] = vertices[4] = vertex_of(c);
    vertices[5] = vertex_of(d);
    return true;
}

void amc_batch_hook(amc_batch *batch, amc_sdl_hook *hook, void *user) {
    begin_section(batch, (amc_section){.hook = hook, .user = user});
}

/* Makes one pass of a radix sort, which is stable and takes linear time with any number of
 * layers. */
static void sort_by_byte(const amc_section *from, amc_section *to, size_t count, int shift) {
    size_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) starts[(from[i].depth >> shift & 255) + 1]++;
    for (size_t i = 1; i < 256; i++) starts[i] += starts[i - 1];
    for (size_t i = 0; i < count; i++) to[starts[from[i].depth >> shift & 255]++] = from[i];
}

static bool sort(amc_batch *batch) {
    amc_sections *sections = &batch->sections;
    if (!amc_array_resize(AMC_SCRATCH, &batch->spare_sections, sections->count) ||
        !amc_array_resize(AMC_SCRATCH, &batch->spare_vertices, batch->vertices.count)) {
        return false;
    }
    sort_by_byte(sections->items, batch->spare_sections.items, sections->count, 0);
    sort_by_byte(batch->spare_sections.items, sections->items, sections->count, 8);

    amc_vertices unsorted = batch->vertices;
    batch->vertices = batch->spare_vertices;
    batch->spare_vertices = unsorted;
    uint32_t next = 0;
    for (amc_section *section = sections->items; section < sections->items + sections->count;
         section++) {
        if (!section->count) continue;
        memcpy(&batch->vertices.items[next], &unsorted.items[section->first],
               section->count * sizeof(SDL_Vertex));
        section->first = next;
        next += section->count;
    }
    return true;
}

static void merge_sections(amc_sections *sections) {
    size_t merged = 0;
    for (size_t i = 0; i < sections->count; i++) {
        amc_section section = sections->items[i];
        if (merged && !section.hook && join(&sections->items[merged - 1], section.page)) {
            sections->items[merged - 1].count += section.count;
        } else {
            sections->items[merged++] = section;
        }
    }
    sections->count = merged;
}

static bool choose_pages(const amc_sections *sections, amc_atlas *atlas) {
    for (size_t i = 0; i < sections->count; i++) {
        amc_section *section = &sections->items[i];
        if (section->page || section->hook) continue;
        section->page = amc_atlas_mask_page(atlas);
        if (!section->page) return false;
    }
    return true;
}

void amc_batch_finish(amc_batch *batch) {
    bool finished = !batch->needs_sorting || sort(batch);
    if (finished) {
        merge_sections(&batch->sections);
        finished = choose_pages(&batch->sections, batch->atlas);
    }
    if (!finished) {
        batch->vertices.count = batch->sections.count = 0;
        batch->problem = AMC_OUT_OF_MEMORY;
    }
    AMC_ASSERT(amc_batch_is_valid(batch));
}

/* Returns whether a vertex is within the guard band, give or take a pixel for rounding. */
static bool is_clipped(const amc_batch *batch, SDL_FPoint at) {
    return fabs((double)at.x - batch->size.x / 2) <= batch->size.x / 2 + GUARD_BAND + 1 &&
           fabs((double)at.y - batch->size.y / 2) <= batch->size.y / 2 + GUARD_BAND + 1;
}

bool amc_batch_is_valid(const amc_batch *batch) {
    size_t next = 0;
    for (size_t i = 0; i < batch->sections.count; i++) {
        const amc_section *section = &batch->sections.items[i];
        bool is_run = section->page && section->count && section->count % 3 == 0;
        if (section->hook ? section->count != 0 : !is_run || section->first != next) return false;
        if (i && section->depth < section[-1].depth) return false;
        next += section->count;
    }
    for (size_t i = 0; i < batch->vertices.count; i++) {
        if (!is_clipped(batch, batch->vertices.items[i].position)) return false;
    }
    return next == batch->vertices.count;
}

void amc_batch_free(amc_batch *batch) {
    amc_array_free(&batch->vertices);
    amc_array_free(&batch->sections);
    amc_array_free(&batch->spare_vertices);
    amc_array_free(&batch->spare_sections);
}
