/* The monkey's arguments. The hostile ones lie at amc's limits, just past them, and as far past as
 * can be. */
#include "monkey.h"

#include <float.h>
#include <limits.h>

bool odds_of(monkey *m, int in_a_thousand) {
    return amc_rng_int(&m->rng, 0, 999) < in_a_thousand;
}

bool is_spiteful(monkey *m) {
    return chance(&m->rng, m->spite);
}

bool is_alive(handle_kind kind, uint64_t id) {
    if (kind == MANAGERS) return amc_manager_is_alive((amc_manager){id});
    if (kind == CONTROLEES) return amc_controlee_is_alive((amc_controlee){id});
    return amc_control_is_alive((amc_control){id});
}

/* Finds a remembered handle that is alive, or one that is not. A tick cannot ask whether a handle
 * is alive, so there the choice is random. */
static uint64_t *find_slot(monkey *m, handle_kind kind, bool alive) {
    size_t first = amc_rng_bits(&m->rng) % REMEMBERED, i = 0;
    uint64_t *slots = m->handles[kind];
    while (!m->tick && i < REMEMBERED && is_alive(kind, slots[(first + i) % REMEMBERED]) != alive)
        i++;
    return &slots[(first + i) % REMEMBERED];
}

void remember(monkey *m, handle_kind kind, uint64_t id) {
    *find_slot(m, kind, false) = id;
}

uint64_t any_handle(monkey *m, handle_kind kind) {
    if (odds_of(m, 900)) return *find_slot(m, kind, true);
    switch (amc_rng_int(&m->rng, 0, 7)) {
    case 0:
        return 0;
    case 1:
        return amc_rng_bits(&m->rng);
    case 2:
        return m->foreign[kind];
    case 3:
    case 4:
        return *find_slot(m, (handle_kind)amc_rng_int(&m->rng, 0, KINDS - 1), true);
    default:
        return *find_slot(m, kind, false);
    }
}

double any_number(monkey *m, double low, double high) {
    static const double hostile[] = {0,       DBL_TRUE_MIN, 1e-300,     1e-12, 1e-6, 1e-3,
                                     1,       100,          1e4,        1e6,   1e6,  1.000001e6,
                                     1e9,     1e9,          2e9,        1e12,  1e18, 1e30,
                                     DBL_MAX, HUGE_VAL,     (double)NAN};
    double usual = amc_rng_range(&m->rng, low, high);
    if (chance(&m->rng, m->excess)) return usual * pow(10, amc_rng_range(&m->rng, -6, 9));
    if (!is_spiteful(m)) return usual;
    double magnitude = ONE_OF(&m->rng, hostile);
    return odds_of(m, 300) ? -magnitude : magnitude;
}

double any_optional(monkey *m, double low, double high) {
    return odds_of(m, 600) ? 0 : any_number(m, low, high);
}

double any_finite(monkey *m, double reach) {
    double number = any_number(m, -reach, reach);
    return fabs(number) <= 1e30 ? number : 1e30;
}

int any_int(monkey *m, int low, int high) {
    const int hostile[] = {low - 1, high + 1, -1, 65536, INT_MAX, INT_MIN};
    return is_spiteful(m) ? ONE_OF(&m->rng, hostile) : amc_rng_int(&m->rng, low, high);
}

amc_vec2 any_vector(monkey *m, double reach) {
    /* Whole numbers make things coincide and line up exactly. */
    amc_vec2 v = amc_v2(any_number(m, -reach, reach), any_number(m, -reach, reach));
    return odds_of(m, 200) ? amc_v2(round(v.x), round(v.y)) : v;
}

amc_bounds any_bounds(monkey *m) {
    amc_vec2 corner = any_vector(m, 8);
    return amc_rect(corner.x, corner.y, any_number(m, 0, 8), any_number(m, 0, 8));
}

#define TEN_TIMES(text) text text text text text text text text text text

const char *any_name(monkey *m) {
    static const char *const usual[] = {"ant", "bee", "cat"};
    static const char *const hostile[] = {NULL,
                                          "",
                                          "PhysicsManager",
                                          "Renderer",
                                          "body",
                                          "machine",
                                          "%s%n\n\"\\\x1b",
                                          "\xff\xc0\xf0\x9f",
                                          TEN_TIMES(TEN_TIMES(TEN_TIMES("ab")))};
    return is_spiteful(m) ? ONE_OF(&m->rng, hostile) : ONE_OF(&m->rng, usual);
}

amc_color any_color(monkey *m) {
    return odds_of(m, 100) ? 0 : (amc_color)amc_rng_bits(&m->rng);
}

static unsigned char filler[AMC_MAX_MESSAGE_SIZE + 1] = {1, 2, 3, [99] = 4};

bool is_borrowed(const void *block) {
    return block == filler;
}

amc_data any_bytes(monkey *m) {
    static const size_t hostile[] = {0, AMC_MAX_MESSAGE_SIZE, sizeof filler, AMC_MAX_DATA_SIZE + 1,
                                     SIZE_MAX};
    size_t size = is_spiteful(m) ? ONE_OF(&m->rng, hostile) : (size_t)amc_rng_int(&m->rng, 1, 300);
    return (amc_data){is_spiteful(m) ? NULL : filler, size};
}

size_t any_outline(monkey *m) {
    int count = is_spiteful(m) ? amc_rng_int(&m->rng, 0, MOST_POINTS) : amc_rng_int(&m->rng, 3, 7);
    double radius = any_number(m, 0.3, 1.2), turn = odds_of(m, 500) ? 2 * AMC_PI : -2 * AMC_PI;
    for (int i = 0; i < count; i++)
        m->points[i] = amc_vec2_rotate(amc_v2(radius, 0), turn * i / count);
    if (count && is_spiteful(m)) {
        amc_vec2 stray = odds_of(m, 500) ? m->points[0] : any_vector(m, 2);
        m->points[amc_rng_int(&m->rng, 0, count - 1)] = stray;
    }
    return (size_t)count;
}
