/* An upright line sweeps the polygon from left to right. It stops at each corner and each crossing,
 * so that between two stops the edges keep their order, and the inside is a stack of trapezoids. A
 * trapezoid joins the piece on its left if their sides match and the result is convex. Otherwise it
 * starts a piece of its own. Nothing here asks the outline to be simple, and rounding can only add
 * a cut or a sliver. */
#include "collision/convex.h"

#include "base/list.h"
#include "collision/hull.h"
#include "collision/inset.h"

#include <stdlib.h>

/* Two sides match if their ends are within this many units. */
static const double SAME_PLACE = 1e-9;
/* Two edges go straight on if they turn by less than this many radians. */
static const double STRAIGHT = 1e-12;
/* A crossing costs this many steps, which bounds the memory that crossings take. */
enum { CROSSING_STEPS = 64 };

typedef struct edge {
    amc_vec2 left, right;
    /* This is 1 if the outline runs to the right here, and otherwise -1. */
    int winding;
    /* The edge is at this height halfway between the two stops. */
    double height;
} edge;

/* The corners of a piece are linked from the newest back. */
typedef struct corner {
    amc_vec2 point;
    size_t previous;
} corner;

/* A span is a trapezoid between two stops, and the piece that it belongs to so far. */
typedef struct span {
    const edge *bottom, *top;
    size_t last_corner, corner_count;
} span;

typedef struct sweep {
    const amc_cut *cut;
    edge *edges, **active;
    size_t edge_count, active_count, started_count;
    span *spans, *old_spans;
    size_t span_count, old_count;
    AMC_LIST(double) stops;
    AMC_LIST(corner) corners;
} sweep;

static bool spend(const sweep *s, size_t steps) {
    size_t *left = s->cut->steps_left;
    *left = *left > steps ? *left - steps : 0;
    return *left > 0;
}

/* The ends are exact, so that two edges which share a corner agree about it. */
static amc_vec2 point_at(const edge *e, double x) {
    if (x >= e->right.x) return e->right;
    double share = (x - e->left.x) / (e->right.x - e->left.x);
    return amc_v2(x, e->left.y + (e->right.y - e->left.y) * share);
}

static int compare_numbers(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

/* The order is total, so that every C library's qsort gives the same pieces. */
static int compare_edges(const void *first, const void *second) {
    const edge *a = first, *b = second;
    int order = amc_compare_points(&a->left, &b->left);
    if (!order) order = amc_compare_points(&a->right, &b->right);
    return order ? order : a->winding - b->winding;
}

/* Upright edges are left out, since they bound no trapezoid from above or below. */
static bool list_edges(sweep *s, const amc_vec2 *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        amc_vec2 from = points[i], to = points[(i + 1) % count];
        if (from.x < to.x) s->edges[s->edge_count++] = (edge){from, to, 1};
        if (from.x > to.x) s->edges[s->edge_count++] = (edge){to, from, -1};
        if (!AMC_LIST_PUSH(&s->stops, from.x)) return false;
    }
    qsort(s->edges, s->edge_count, sizeof *s->edges, compare_edges);
    return spend(s, count);
}

static bool stop_at_crossing(sweep *s, const edge *a, const edge *b) {
    double from = b->left.x, to = fmin(a->right.x, b->right.x);
    double before = point_at(a, from).y - b->left.y, after = point_at(a, to).y - point_at(b, to).y;
    if (!(before < 0 && after > 0) && !(before > 0 && after < 0)) return spend(s, 1);
    return spend(s, CROSSING_STEPS) &&
           AMC_LIST_PUSH(&s->stops, from + (to - from) * (before / (before - after)));
}

static bool list_crossings(sweep *s) {
    const edge *end = s->edges + s->edge_count;
    for (const edge *a = s->edges; a < end; a++) {
        for (const edge *b = a + 1; b < end && b->left.x < a->right.x; b++)
            if (!stop_at_crossing(s, a, b)) return false;
    }
    qsort(s->stops.items, s->stops.count, sizeof(double), compare_numbers);
    return true;
}

/* Makes the active edges those between two stops, from the bottom up. They are nearly in order
 * already, which suits an insertion sort. */
static bool update_active(sweep *s, double from, double to) {
    while (s->started_count < s->edge_count && s->edges[s->started_count].left.x <= from)
        s->active[s->active_count++] = &s->edges[s->started_count++];
    size_t kept = 0;
    for (size_t i = 0; i < s->active_count; i++) {
        edge *e = s->active[i];
        if (e->right.x <= from) continue;
        e->height = (point_at(e, from).y + point_at(e, to).y) / 2;
        size_t place = kept++;
        for (; place > 0 && s->active[place - 1]->height > e->height; place--)
            s->active[place] = s->active[place - 1];
        s->active[place] = e;
        if (!spend(s, kept - place)) return false;
    }
    s->active_count = kept;
    return true;
}

static void list_spans(sweep *s) {
    span *free_spans = s->old_spans;
    s->old_spans = s->spans;
    s->old_count = s->span_count;
    s->spans = free_spans;
    s->span_count = 0;

    const edge *bottom = NULL;
    int winding = 0;
    for (size_t i = 0; i < s->active_count; i++) {
        winding += s->active[i]->winding;
        bool is_inside = s->cut->inset > 0 ? winding > 0 : winding % 2 != 0;
        if (is_inside && !bottom) bottom = s->active[i];
        if (is_inside || !bottom) continue;
        s->spans[s->span_count++] = (span){bottom, s->active[i]};
        bottom = NULL;
    }
}

static bool add_corner(sweep *s, span *piece, const edge *e, double x) {
    if (!AMC_LIST_PUSH(&s->corners, (corner){point_at(e, x), piece->last_corner})) return false;
    piece->last_corner = s->corners.count - 1;
    piece->corner_count++;
    return true;
}

static bool add_side(sweep *s, span *piece, double x) {
    return add_corner(s, piece, piece->bottom, x) && add_corner(s, piece, piece->top, x);
}

static bool finish_piece(sweep *s, span *piece, double x) {
    if (!add_side(s, piece, x)) return false;
    amc_vec2 points[AMC_MAX_POLYGON_POINTS];
    for (size_t i = 0, at = piece->last_corner; i < piece->corner_count; i++) {
        points[i] = s->corners.items[at].point;
        at = s->corners.items[at].previous;
    }
    size_t count = amc_convex_hull(points, piece->corner_count);
    return count < 3 || s->cut->take(s->cut->user, points, count);
}

/* Returns 1 for a turn to the left from one edge to the next, -1 for one to the right, or 0. */
static int turn_between(const edge *before, const edge *after) {
    if (before == after) return 0;
    amc_vec2 a = amc_vec2_sub(before->right, before->left);
    amc_vec2 b = amc_vec2_sub(after->right, after->left);
    double cross = amc_vec2_cross(a, b), least = STRAIGHT * amc_vec2_dot(a, b);
    return fabs(cross) <= least ? 0 : cross > 0 ? 1 : -1;
}

static double rise_at(const edge *before, const edge *after, double x) {
    return before == after ? 0 : point_at(after, x).y - point_at(before, x).y;
}

static bool can_join(const span *old, const span *next, double x) {
    if (fabs(rise_at(old->bottom, next->bottom, x)) > SAME_PLACE ||
        fabs(rise_at(old->top, next->top, x)) > SAME_PLACE) {
        return false;
    }
    int bottom = turn_between(old->bottom, next->bottom), top = turn_between(old->top, next->top);
    /* The piece must keep room for the two corners of its last side. */
    return bottom >= 0 && top <= 0 &&
           old->corner_count + (size_t)(bottom - top) + 2 <= AMC_MAX_POLYGON_POINTS;
}

static bool join(sweep *s, const span *old, span *next, double x) {
    next->last_corner = old->last_corner;
    next->corner_count = old->corner_count;
    return (!turn_between(old->bottom, next->bottom) || add_corner(s, next, next->bottom, x)) &&
           (!turn_between(old->top, next->top) || add_corner(s, next, next->top, x));
}

/* Walks up both sides of a stop, and joins, finishes or starts a piece for each span. */
static bool pass_stop(sweep *s, double x) {
    span *old = s->old_spans, *old_end = old + s->old_count;
    for (span *next = s->spans; next < s->spans + s->span_count; next++) {
        while (old < old_end && !can_join(old, next, x) &&
               rise_at(old->bottom, next->bottom, x) >= -SAME_PLACE &&
               rise_at(old->top, next->top, x) >= -SAME_PLACE) {
            if (!finish_piece(s, old++, x)) return false;
        }
        bool joins = old < old_end && can_join(old, next, x);
        if (!(joins ? join(s, old++, next, x) : add_side(s, next, x))) return false;
    }
    while (old < old_end)
        if (!finish_piece(s, old++, x)) return false;
    return true;
}

static bool sweep_stops(sweep *s) {
    const double *stops = s->stops.items;
    for (size_t i = 0; i < s->stops.count; i++) {
        bool is_last = i + 1 == s->stops.count;
        if (!is_last && stops[i + 1] == stops[i]) continue;
        if (!update_active(s, stops[i], stops[is_last ? i : i + 1])) return false;
        list_spans(s);
        if (!pass_stop(s, stops[i])) return false;
    }
    return true;
}

static bool cut_outline(const amc_cut *cut, const amc_vec2 *points, size_t count) {
    if (count < 3) return true;
    sweep s = {cut, malloc(count * sizeof(edge)), malloc(count * sizeof(edge *)),
               .spans = malloc(count * sizeof(span)), .old_spans = malloc(count * sizeof(span))};
    bool done = s.edges && s.active && s.spans && s.old_spans && list_edges(&s, points, count) &&
                list_crossings(&s) && sweep_stops(&s);
    free(s.edges);
    free(s.active);
    free(s.spans);
    free(s.old_spans);
    free(s.stops.items);
    free(s.corners.items);
    return done;
}

bool amc_cut_polygon(const amc_cut *cut) {
    if (cut->inset == 0 || cut->count < 3) return cut_outline(cut, cut->points, cut->count);
    amc_vec2 *inner = malloc(AMC_INSET_GROWTH * cut->count * sizeof *inner);
    bool done = inner != NULL;
    /* A polygon may wind either way, and a figure of eight winds both. */
    for (int backwards = 0; done && backwards < 2; backwards++) {
        size_t count = amc_inset_outline(cut->points, cut->count, backwards, cut->inset, inner);
        done = cut_outline(cut, inner, count);
    }
    free(inner);
    return done;
}
