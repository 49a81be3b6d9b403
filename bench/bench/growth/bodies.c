/* Every operation on bodies, in every world that allows it. A case is named OPERATION/WORLD, and
 * OPERATION/WORLD/paced where it is done to one body in each frame while the others rest. */
#include "worlds.h"

#include <stdio.h>

/* These traits describe a world's bodies. RESTING bodies are static or asleep, and FREE ones have
 * no joints. */
enum { STATIC = 1, DYNAMIC = 2, RESTING = 4, FREE = 8, HAS_HUB = 16 };

static const struct {
    const char *name;
    growth_action *prepare;
    unsigned traits;
    size_t n;
} worlds[] = {
    {"tiles", growth_tiles, STATIC | RESTING | FREE},
    {"awake", growth_awake, DYNAMIC | FREE},
    {"sleepers", growth_sleepers, DYNAMIC | RESTING | FREE},
    {"packed", growth_packed, DYNAMIC | FREE, GROWTH_DENSE_N},
    {"island", growth_island, DYNAMIC | FREE, GROWTH_DENSE_N},
    {"grounded", growth_grounded, DYNAMIC | RESTING | FREE | HAS_HUB, GROWTH_DENSE_N},
    {"raft", growth_raft, DYNAMIC | FREE | HAS_HUB, GROWTH_DENSE_N},
    {"pinned", growth_pinned, DYNAMIC | RESTING, GROWTH_DENSE_N},
    {"spokes", growth_spokes, DYNAMIC | HAS_HUB, GROWTH_DENSE_N},
};

static void add_beside(growth_run *run, size_t index) {
    amc_vec2 place = amc_vec2_add(amc_body_position(run->bodies[index]), amc_v2(0, 0.1));
    amc_shape marker = amc_circle(0.1);
    marker.sensor = true;
    growth_add_body(run, place, (amc_body_desc){.type = AMC_BODY_STATIC, .shape = marker});
}

static void remove_body(growth_run *run, size_t index) {
    amc_controlee_remove(run->controlees[index]);
}

/* The move is smaller than the slop, so that it disturbs no contact or joint. */
static void teleport(growth_run *run, size_t index) {
    amc_vec2 place = amc_vec2_add(amc_body_position(run->bodies[index]), amc_v2(1e-4, 0));
    amc_controlee_set_position(run->controlees[index], place);
}

static void teleport_away(growth_run *run, size_t index) {
    amc_vec2 place = amc_vec2_add(amc_body_position(run->bodies[index]), amc_v2(0, 1e4));
    amc_controlee_set_position(run->controlees[index], place);
}

/* The push is gentle, so that a sleeper soon sleeps again. */
static void push(growth_run *run, size_t index) {
    amc_body_set_velocity(run->bodies[index], amc_v2(0, 0));
    amc_body_apply_impulse(run->bodies[index], amc_v2(1e-4, 0));
}

static void set_force(growth_run *run, size_t index) {
    amc_body_set_force(run->bodies[index], amc_v2(1e-3, 0));
}

static void set_filter(growth_run *run, size_t index) {
    amc_body_set_filter(run->bodies[index], (amc_filter){.categories = 2, .ignores = 2});
}

static void switch_off(growth_run *run, size_t index) {
    amc_body_set_shape_enabled(run->bodies[index], 0, false);
}

/* The polygon has too many corners to be made by resizing, and lies inside any world's own shapes.
 */
static void replace_shape(growth_run *run, size_t index) {
    amc_vec2 corners[7];
    for (int i = 0; i < 7; i++) corners[i] = amc_vec2_rotate(amc_v2(0.2, 0), i * 2 * AMC_PI / 7);
    amc_body_set_shape(run->bodies[index], 0, amc_polygon(corners, 7));
}

static void add_mover(growth_run *run, size_t index) {
    growth_add_body(
        run, growth_cell(run, index, 2),
        (amc_body_desc){.type = AMC_BODY_MOVER, .shape = amc_box(1, 1), .velocity.x = 1});
}

static void make_static(growth_run *run, size_t index) {
    amc_body_set_type(run->bodies[index], AMC_BODY_STATIC);
}

static void make_dynamic(growth_run *run, size_t index) {
    amc_body_set_type(run->bodies[index], AMC_BODY_DYNAMIC);
}

static void glide(growth_run *run, size_t index) {
    amc_body body = run->bodies[index];
    amc_body_set_type(body, AMC_BODY_KINEMATIC);
    amc_body_move_to(body, amc_vec2_add(amc_body_position(body), amc_v2(1e-4, 0)), 0, 0.02);
}

static void add_listener(growth_run *run, size_t index) {
    growth_listen(run->bodies[index]);
}

static void set_gravity(growth_run *run) {
    (void)run;
    amc_physics_set_gravity(amc_v2(0, -2));
}

static void reset(growth_run *run) {
    (void)run;
    amc_physics_reset();
}

static void remove_manager(growth_run *run) {
    amc_manager_remove(run->manager);
}

static void remove_physics(growth_run *run) {
    (void)run;
    amc_manager_remove(amc_manager_find("PhysicsManager"));
}

static void remove_hub(growth_run *run) {
    amc_body_remove(run->hub);
}

static void teleport_hub(growth_run *run) {
    amc_controlee_set_position(amc_body_owner(run->hub), amc_v2(0, -20));
}

static void make_hub_kinematic(growth_run *run) {
    amc_body_set_type(run->hub, AMC_BODY_KINEMATIC);
}

static void do_nothing(growth_run *run, size_t index) {
    (void)run, (void)index;
}

static const struct {
    const char *name;
    /* The operation is run only in worlds that have all of these traits. */
    unsigned needs;
    growth_action *once;
    growth_item_action *each;
    /* This is set only if the body comes to rest again, so that the operation can be paced. */
    growth_item_action *each_frame;
} operations[] = {
    {"switch-shape", .each = switch_off},
    {"replace-shape", .each = replace_shape},
    {"frames", .each_frame = do_nothing},
    {"add", .each = add_beside, .each_frame = add_beside},
    {"remove", .each = remove_body, .each_frame = remove_body},
    {"teleport", .each = teleport, .each_frame = teleport},
    {"teleport-away", FREE, .each = teleport_away},
    {"push", DYNAMIC, .each = push, .each_frame = push},
    {"force", DYNAMIC, .each = set_force},
    {"filter", .each = set_filter, .each_frame = set_filter},
    {"make-static", DYNAMIC | FREE, .each = make_static, .each_frame = make_static},
    {"make-dynamic", STATIC, .each = make_dynamic, .each_frame = make_dynamic},
    {"glide", FREE, .each = glide},
    {"listen", .each = add_listener, .each_frame = add_listener},
    {"gravity", DYNAMIC, .once = set_gravity},
    {"remove-hub", HAS_HUB, .once = remove_hub},
    {"teleport-hub", HAS_HUB, .once = teleport_hub},
    {"retype-hub", HAS_HUB, .once = make_hub_kinematic},
    {"remove-manager", RESTING, .once = remove_manager},
    {"remove-physics", RESTING, .once = remove_physics},
    {"reset", .once = reset},
    {"close", .once = growth_close},
};

static void measure(size_t operation, size_t world) {
    unsigned traits = worlds[world].traits;
    if (operations[operation].needs & ~traits) return;
    char name[64];
    snprintf(name, sizeof name, "%s/%s", operations[operation].name, worlds[world].name);
    growth_measure(&(growth_case){name, worlds[world].prepare, operations[operation].once,
                                  operations[operation].each, .n = worlds[world].n});

    if (!operations[operation].each_frame || !(traits & RESTING)) return;
    snprintf(name, sizeof name, "%s/%s/paced", operations[operation].name, worlds[world].name);
    growth_measure(&(growth_case){name, worlds[world].prepare,
                                  .each_frame = operations[operation].each_frame,
                                  .n = worlds[world].n});
}

static void load_grid(growth_run *run, size_t index) {
    growth_add_body(run, growth_cell(run, index, 1),
                    (amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(1, 1)});
}

static void load_static_row(growth_run *run) {
    growth_add_row(run, AMC_BODY_STATIC);
}

static void load_dynamic_row(growth_run *run) {
    growth_add_row(run, AMC_BODY_DYNAMIC);
}

static void fall_asleep(growth_run *run) {
    for (size_t i = 0; i < run->n; i++) {
        run->bodies[i] =
            growth_add_body(run, growth_cell(run, i, 2), (amc_body_desc){.shape = amc_box(1, 1)});
    }
    growth_await_sleep(run);
}

/* Adds static boxes that touch nothing, so that the cost of contacts does not hide the cost of
 * changing their type. */
static void with_posts(growth_run *run) {
    growth_open(run, (amc_physics_desc){0}, NULL);
    for (size_t i = 0; i < run->n; i++) {
        run->bodies[i] =
            growth_add_body(run, growth_cell(run, i, 2),
                            (amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(1, 1)});
    }
    growth_frames(3);
}

static void fire_bullet(growth_run *run, size_t index) {
    amc_vec2 velocity = {amc_rng_range(&run->rng, -30, 30), amc_rng_range(&run->rng, -30, 30)};
    growth_add_body(
        run, amc_vec2_add(growth_cell(run, index, 2), amc_v2(1, 1)),
        (amc_body_desc){.shape = amc_circle(0.1), .bullet = true, .velocity = velocity});
}

void growth_of_bodies(void) {
    static const growth_case others[] = {
        {"load/tiles", growth_empty, .each = load_grid},
        {"load/static-row", growth_empty, .once = load_static_row},
        {"load/dynamic-row", growth_empty, .once = load_dynamic_row},
        {"load/sleepers", growth_empty, .once = fall_asleep},
        {"make-dynamic/posts", with_posts, .each = make_dynamic, .n = 10000},
        {"movers/empty", growth_empty, .each = add_mover},
        {"bullets/empty", growth_empty, .each = fire_bullet},
        {"bullets/sleepers", growth_sleepers, .each = fire_bullet},
    };
    growth_measure_all(others, sizeof others / sizeof *others);
    for (size_t operation = 0; operation < sizeof operations / sizeof *operations; operation++)
        for (size_t world = 0; world < sizeof worlds / sizeof *worlds; world++)
            measure(operation, world);
}
