/* Runs a scene in Box2D 3, with one thread and four sub-steps. Sleeping and continuous collision
 * are off, as they are in the cpSpace. */
#include "engines.h"

#ifdef AMC_HAVE_BOX2D
#include "quality/box2d_pivot.h"

#include <stdlib.h>

enum { SUB_STEPS = 4 };

/* On one thread, Box2D 3.1 counts a quarter of the bodies in 16 bits. Past this it moves none. */
enum { MOST_BODIES = 131000 };

typedef struct box2d_world {
    const amc_scene *scene;
    b2WorldId id;
    /* The snapshot has `image_size` bytes, in a buffer of `image_capacity`. */
    uint8_t *image;
    int image_size, image_capacity;
    b2BodyId bodies[];
} box2d_world;

static b2Vec2 vec(amc_scene_vec v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void add_shape(b2BodyId body, const amc_scene_body *plan, b2Vec2 offset) {
    b2ShapeDef shape = b2DefaultShapeDef();
    /* Chipmunk multiplies two shapes' frictions, and Box2D takes the square root of that product.
     * Squaring each value makes the two agree. */
    shape.material.friction = (float)(plan->friction * plan->friction);
    shape.material.restitution = (float)plan->elasticity;

    amc_scene_vec corners[AMC_SCENE_MAX_CORNERS];
    b2Vec2 points[AMC_SCENE_MAX_CORNERS];
    int count = amc_scene_corners(&plan->shape, corners);
    for (int i = 0; i < count; i++) points[i] = b2Add(vec(corners[i]), offset);
    if (count) {
        b2Hull hull = b2ComputeHull(points, count);
        b2Polygon polygon = b2MakePolygon(&hull, 0);
        shape.density = (float)AMC_SCENE_MASS / b2ComputePolygonMass(&polygon, 1).mass;
        b2CreatePolygonShape(body, &shape, &polygon);
    } else {
        b2Circle circle = {offset, (float)plan->shape.radius};
        shape.density = (float)AMC_SCENE_MASS / b2ComputeCircleMass(&circle, 1).mass;
        b2CreateCircleShape(body, &shape, &circle);
    }
}

static b2BodyId add_body(b2WorldId world, const amc_scene_body *plan) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = b2_dynamicBody;
    body.position = vec(plan->position);
    body.rotation = b2MakeRot((float)plan->angle);
    body.linearVelocity = vec(plan->velocity);
    b2BodyId id = b2CreateBody(world, &body);
    add_shape(id, plan, b2Vec2_zero);
    return id;
}

static b2BodyId add_sides(b2WorldId world, const amc_scene_body *sides, double spin) {
    b2BodyDef body = b2DefaultBodyDef();
    body.type = spin != 0 ? b2_kinematicBody : b2_staticBody;
    body.angularVelocity = (float)spin;
    b2BodyId id = b2CreateBody(world, &body);
    for (int i = 0; i < AMC_SCENE_SIDES; i++) add_shape(id, &sides[i], vec(sides[i].position));
    return id;
}

static void add_joint(const box2d_world *world, const amc_scene_joint *plan, b2BodyId ground) {
    b2BodyId a = plan->a == AMC_SCENE_WORLD ? ground : world->bodies[plan->a];
    b2RevoluteJointDef joint = quality_box2d_pivot(a, world->bodies[plan->b], vec(plan->pivot));
    b2CreateRevoluteJoint(world->id, &joint);
}

static void *build(const amc_scene *scene) {
    box2d_world *world = calloc(1, sizeof *world + scene->body_count * sizeof *world->bodies);
    if (!world) return NULL;
    b2WorldDef settings = b2DefaultWorldDef();
    settings.gravity = vec(scene->gravity);
    settings.enableSleep = settings.enableContinuous = false;
    world->scene = scene;
    world->id = b2CreateWorld(&settings);

    b2BodyId ground = add_sides(world->id, scene->walls, 0);
    if (scene->drum_spin != 0) add_sides(world->id, scene->drum, scene->drum_spin);
    for (size_t i = 0; i < scene->body_count; i++)
        world->bodies[i] = add_body(world->id, &scene->bodies[i]);
    for (size_t i = 0; i < scene->joint_count; i++) add_joint(world, &scene->joints[i], ground);
    return world;
}

static void churn(void *built, uint64_t number) {
    box2d_world *world = built;
    for (size_t nth = 0; nth < world->scene->churn_count; nth++) {
        size_t index = amc_scene_churned(world->scene, number, nth);
        b2Vec2 position = b2Body_GetPosition(world->bodies[index]);
        amc_scene_body plan = world->scene->bodies[index];
        plan.position = (amc_scene_vec){(double)position.x, (double)position.y};
        b2DestroyBody(world->bodies[index]);
        world->bodies[index] = add_body(world->id, &plan);
    }
}

static void step(void *built) {
    b2World_Step(((box2d_world *)built)->id, 1.0F / AMC_SCENE_HZ, SUB_STEPS);
}

static void destroy(void *built) {
    b2DestroyWorld(((box2d_world *)built)->id);
    free(((box2d_world *)built)->image);
    free(built);
}

#if AMC_BOX2D_MINOR >= 2
/* One buffer is kept, with room to spare, so that a snapshot is one call. */
static size_t take(void *built) {
    box2d_world *world = built;
    if (!world->image) {
        world->image_capacity = 2 * b2World_Snapshot(world->id, NULL, 0);
        world->image = malloc((size_t)world->image_capacity);
        if (!world->image) return 0;
    }
    world->image_size = b2World_Snapshot(world->id, world->image, world->image_capacity);
    return world->image_size <= world->image_capacity ? (size_t)world->image_size : 0;
}

static bool restore(void *built) {
    const box2d_world *world = built;
    return b2World_Restore(world->id, world->image, world->image_size);
}
#else
#define take NULL
#define restore NULL
#endif

const bench_engine *bench_box2d_engine(void) {
    static const bench_engine engine = {"Box2D", MOST_BODIES, build, churn,
                                        step,    destroy,     take,  restore};
    return &engine;
}

#else

const bench_engine *bench_box2d_engine(void) {
    return NULL;
}

#endif
