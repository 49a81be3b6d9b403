/* A blade cuts convex bodies in two. All of this scene's code runs on the main thread. */
#include "playground.h"
#include "quest/rewind/rewind.h"

enum { MAX_CORNERS = 32, MAX_HITS = 256 };

typedef struct slab {
    amc_vec2 corners[MAX_CORNERS + 1];
    size_t count;
} slab;

typedef struct blade {
    bool drawn;
    amc_vec2 start;
} blade;

static double area_of(const slab *s) {
    double twice = 0;
    for (size_t i = 0; i < s->count; i++)
        twice += amc_vec2_cross(s->corners[i], s->corners[(i + 1) % s->count]);
    return twice / 2;
}

static amc_body add_slab(amc_manager self, slab s, amc_vec2 position, double angle) {
    amc_controlee_desc desc = {.position = position, .angle = angle, .data = AMC_COPY_OF(s)};
    return amc_body_add(
        amc_controlee_add(self, &desc),
        &(amc_body_desc){.shape = amc_polygon(s.corners, s.count), .material.friction = 0.4});
}

static void cut(amc_manager self, amc_hit hit, amc_vec2 from, amc_vec2 to) {
    const slab *whole = amc_controlee_data(hit.controlee);
    if (whole->count == MAX_CORNERS) return;
    /* The halves carry on from the body's simulated pose, which may differ from the drawn one. */
    amc_vec2 position = amc_body_position(hit.body);
    double angle = amc_body_angle(hit.body);
    amc_vec2 ends[2] = {amc_vec2_rotate(amc_vec2_sub(from, position), -angle),
                        amc_vec2_rotate(amc_vec2_sub(to, position), -angle)};
    slab halves[2];
    for (int i = 0; i < 2; i++) {
        halves[i].count = clip(whole->corners, whole->count, ends[i], ends[!i], halves[i].corners);
        if (area_of(&halves[i]) < 0.05) return;
    }

    for (int i = 0; i < 2; i++) {
        amc_body half = add_slab(self, halves[i], position, angle);
        amc_body_set_velocity(half, amc_body_velocity(hit.body));
        amc_body_set_angular_velocity(half, amc_body_angular_velocity(hit.body));
    }
    amc_controlee_remove(hit.controlee);
}

/* Cuts the slabs that the blade goes into and comes out of again. */
static void swing(amc_manager self, amc_vec2 from, amc_vec2 to) {
    amc_hit hits[MAX_HITS];
    size_t count = amc_query_ray_all(from, to, NULL, hits, MAX_HITS);
    amc_body stuck_in = amc_query_nearest(to, 0, NULL).body;
    for (size_t i = 0; i < count && i < MAX_HITS; i++) {
        bool is_slab = amc_controlee_data(hits[i].controlee) != NULL;
        if (is_slab && hits[i].body.id != stuck_in.id) cut(self, hits[i], from, to);
    }
}

static void update(amc_manager self, double dt) {
    (void)dt;
    blade *b = amc_manager_data(self);
    if (amc_input_pressed(AMC_MOUSE_LEFT)) *b = (blade){!hand_is_full(), mouse_in_world()};
    if (!b->drawn || amc_input_held(AMC_MOUSE_LEFT)) return;
    b->drawn = false;
    /* A rewind passes through old strokes with the button up, which must not finish them. */
    if (!rewind_is_active()) swing(self, b->start, mouse_in_world());
}

static void draw(amc_manager self) {
    const blade *b = amc_manager_data(self);
    if (b->drawn) amc_draw_line(b->start, mouse_in_world(), 0.08, AMC_WHITE);
}

static void build(amc_manager self) {
    place_room(self);
    add_slab(self, (slab){{{-3, -6}, {3, -6}, {3, 6}, {-3, 6}}, 4}, amc_v2(0, 6), 0);
    add_slab(self, (slab){{{-3.5, 0}, {3.5, 0}, {0, 8}}, 3}, amc_v2(-9, 0), 0);
    slab octagon = {.count = 8};
    for (int i = 0; i < 8; i++)
        octagon.corners[i] = amc_vec2_rotate(amc_v2(3.5, 0), i * AMC_PI / 4);
    add_slab(self, octagon, amc_v2(9, 3.24), AMC_PI / 8);
}

static const gesture SCRIPT[] = {
    {0.5, 0.3, AMC_MOUSE_LEFT, {-6, 14}, {5, 7.5}}, {1.5, 0.3, AMC_MOUSE_LEFT, {-15, 1}, {15, 6}},
    {3, 0.3, AMC_MOUSE_LEFT, {-5, 15}, {3, -0.1}},  {4.5, 0.3, AMC_MOUSE_LEFT, {13, 12}, {7, -0.1}},
    {6, 0.3, AMC_MOUSE_LEFT, {-15, 5}, {15.5, 1}},  {0}};

const scene slice_scene = {
    "Drag from empty space, right across a shape, to cut it.",
    {.data = AMC_ZEROED(blade), .initialize = build, .update = update, .draw = draw},
    SCRIPT};
