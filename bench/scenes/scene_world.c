#include "scene_world.h"

#include <amc/physics.h>

#include <stdlib.h>

/* After a long frame, at most this many ticks of churn are made up. By then every body has been
 * replaced. */
enum { MAX_CHURNS_PER_FRAME = 100 };

typedef struct scene_world {
    const amc_scene *scene;
    amc_controlee *bodies;
    uint64_t ticks_churned;
} scene_world;

static amc_vec2 vec2(amc_scene_vec v) {
    return amc_v2(v.x, v.y);
}

static amc_material material_of(const amc_scene_body *plan) {
    return (amc_material){.friction = plan->friction, .elasticity = plan->elasticity};
}

/* A polygon's points go into `points`. */
static amc_shape shape_of(const amc_scene_shape *plan, amc_vec2 points[AMC_SCENE_MAX_CORNERS]) {
    if (plan->form == AMC_SCENE_CIRCLE) return amc_circle(plan->radius);
    if (plan->form == AMC_SCENE_BOX) return amc_box(plan->width, plan->height);
    amc_scene_vec corners[AMC_SCENE_MAX_CORNERS];
    size_t count = (size_t)amc_scene_corners(plan, corners);
    for (size_t i = 0; i < count; i++) points[i] = vec2(corners[i]);
    return amc_polygon(points, count);
}

static bool add_body(amc_manager self, const amc_scene_body *plan, amc_controlee *added) {
    amc_vec2 points[AMC_SCENE_MAX_CORNERS];
    amc_body_desc body = {.shape = shape_of(&plan->shape, points),
                          .material = material_of(plan),
                          .mass = AMC_SCENE_MASS,
                          .velocity = vec2(plan->velocity)};
    *added = amc_controlee_add(
        self, &(amc_controlee_desc){.position = vec2(plan->position), .angle = plan->angle});
    return added->id && amc_body_add(*added, &body).id;
}

static bool add_sides(amc_manager self, const char *name, const amc_scene_body *sides,
                      double spin) {
    amc_shape shapes[AMC_SCENE_SIDES];
    for (size_t i = 0; i < AMC_SCENE_SIDES; i++) {
        shapes[i] = amc_box(sides[i].shape.width, sides[i].shape.height);
        shapes[i].offset = vec2(sides[i].position);
    }
    amc_body_desc body = {.type = spin == 0 ? AMC_BODY_STATIC : AMC_BODY_KINEMATIC,
                          .shapes = shapes,
                          .shape_count = AMC_SCENE_SIDES,
                          .material = material_of(sides),
                          .angular_velocity = spin};
    amc_controlee owner = amc_controlee_add(self, &(amc_controlee_desc){.name = name});
    return owner.id && amc_body_add(owner, &body).id;
}

static void fasten(const scene_world *world, size_t index, amc_scene_vec pivot, amc_body *body,
                   amc_vec2 *anchor) {
    *anchor = vec2(pivot);
    if (index == AMC_SCENE_WORLD) return;
    const amc_scene_body *plan = &world->scene->bodies[index];
    *body = amc_body_of(world->bodies[index]);
    *anchor = amc_vec2_rotate(amc_vec2_sub(*anchor, vec2(plan->position)), -plan->angle);
}

static bool add_joint(const scene_world *world, const amc_scene_joint *plan) {
    amc_joint_desc joint = {.type = AMC_JOINT_PIVOT};
    fasten(world, plan->a, plan->pivot, &joint.a, &joint.anchor_a);
    fasten(world, plan->b, plan->pivot, &joint.b, &joint.anchor_b);
    return amc_joint_add(&joint).id;
}

static bool populate(amc_manager self, scene_world *world) {
    const amc_scene *scene = world->scene;
    world->bodies = calloc(scene->body_count, sizeof *world->bodies);
    bool built = world->bodies && add_sides(self, "walls", scene->walls, 0) &&
                 (scene->drum_spin == 0 || add_sides(self, "drum", scene->drum, scene->drum_spin));
    for (size_t i = 0; built && i < scene->body_count; i++)
        built = add_body(self, &scene->bodies[i], &world->bodies[i]);
    for (size_t i = 0; built && i < scene->joint_count; i++)
        built = add_joint(world, &scene->joints[i]);
    return built;
}

static bool replace(amc_manager self, scene_world *world, size_t index) {
    amc_scene_body plan = world->scene->bodies[index];
    amc_vec2 position = amc_body_position(amc_body_of(world->bodies[index]));
    plan.position = (amc_scene_vec){position.x, position.y};
    return amc_controlee_remove(world->bodies[index]) &&
           add_body(self, &plan, &world->bodies[index]);
}

static void churn(amc_manager self, double dt) {
    (void)dt;
    scene_world *world = amc_manager_data(self);
    uint64_t seen = amc_app_status().ticks;
    if (seen - world->ticks_churned > MAX_CHURNS_PER_FRAME)
        world->ticks_churned = seen - MAX_CHURNS_PER_FRAME;

    for (; world->ticks_churned < seen; world->ticks_churned++) {
        for (size_t nth = 0; nth < world->scene->churn_count; nth++) {
            if (replace(self, world, amc_scene_churned(world->scene, world->ticks_churned, nth)))
                continue;
            amc_fail("the scene could not replace a body");
            return;
        }
    }
}

static void clean_up(amc_manager self) {
    scene_world *world = amc_manager_data(self);
    free(world->bodies);
}

amc_manager amc_scene_world_add(const amc_scene *scene) {
    amc_physics_desc physics = {.gravity = vec2(scene->gravity),
                                .iterations = AMC_SCENE_ITERATIONS,
                                .slop = AMC_SCENE_SLOP};
    amc_manager_desc manager = {.id = amc_scene_name(scene->kind),
                                .data = AMC_COPY(scene_world, scene),
                                .update = scene->churn_count ? churn : NULL,
                                .cleanup = clean_up};
    amc_manager self = amc_physics_add(&physics).id ? amc_manager_add(&manager) : (amc_manager){0};
    if (self.id && populate(self, amc_manager_data(self))) return self;

    amc_fail("the scene %s could not be built with %zu bodies", manager.id, scene->body_count);
    if (self.id) amc_manager_remove(self);
    return (amc_manager){0};
}

amc_controlee amc_scene_world_body(amc_manager world, size_t index) {
    const scene_world *built = amc_manager_data(world);
    return built && index < built->scene->body_count ? built->bodies[index] : (amc_controlee){0};
}
