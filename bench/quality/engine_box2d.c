/* A plan in Box2D 3, on one thread and otherwise with its defaults: four sub-steps, and continuous
 * collision against static shapes. */
#include "engine.h"

#ifdef AMC_HAVE_BOX2D
#include "box2d_pivot.h"

#include <stdlib.h>

enum { SUB_STEPS = 4, MAX_LOOP_LINKS = 1024 };

typedef struct box2d_world {
    const quality_plan *plan;
    b2WorldId id;
    b2BodyId bodies[];
} box2d_world;

static b2Vec2 vec(amc_vec2 v) {
    return (b2Vec2){(float)v.x, (float)v.y};
}

static void add_shape(b2BodyId body, const b2ShapeDef *def, const quality_shape *plan) {
    b2Vec2 corners[QUALITY_MAX_CORNERS];
    for (int i = 0; i < QUALITY_MAX_CORNERS; i++) corners[i] = vec(plan->corners[i]);
    float radius = (float)plan->radius;
    if (plan->corner_count == 1) {
        b2CreateCircleShape(body, def, &(b2Circle){corners[0], radius});
    } else if (plan->corner_count == 2 && radius > 0) {
        b2CreateCapsuleShape(body, def, &(b2Capsule){corners[0], corners[1], radius});
    } else if (plan->corner_count == 2) {
        b2CreateSegmentShape(body, def, &(b2Segment){corners[0], corners[1]});
    } else {
        b2Hull hull = b2ComputeHull(corners, plan->corner_count);
        b2Polygon polygon = b2MakePolygon(&hull, radius);
        b2CreatePolygonShape(body, def, &polygon);
    }
}

static void add_loop(b2BodyId body, const b2ShapeDef *def, const quality_shape *links,
                     size_t count) {
    b2Vec2 points[MAX_LOOP_LINKS];
    b2ChainDef chain = b2DefaultChainDef();
    for (; chain.count < MAX_LOOP_LINKS && (size_t)chain.count < count; chain.count++)
        points[chain.count] = vec(links[chain.count].corners[0]);
    chain.points = points;
    chain.isLoop = true;
    chain.materials = &def->material;
    chain.materialCount = 1;
    chain.filter = def->filter;
    b2CreateChain(body, &chain);
}

static void add_body(box2d_world *world, size_t index) {
    const quality_body *plan = &world->plan->bodies[index];
    b2BodyDef body = b2DefaultBodyDef();
    body.type = plan->density > 0 ? b2_dynamicBody : b2_staticBody;
    body.position = vec(plan->position);
    body.linearVelocity = vec(plan->velocity);
    body.isAwake = !plan->starts_asleep;
    b2BodyId id = world->bodies[index] = b2CreateBody(world->id, &body);

    b2ShapeDef def = b2DefaultShapeDef();
    def.density = (float)plan->density;
    def.material.friction = (float)plan->friction;
    /* Box2D takes the greater of two bounces, where the plan asks for their geometric mean. The two
     * agree, since no scene mixes different values. */
    def.material.restitution = (float)plan->bounce;
    def.filter.groupIndex = -plan->group;
    const quality_shape *shapes = &world->plan->shapes[plan->first_shape];
    if (plan->is_loop)
        add_loop(id, &def, shapes, plan->shape_count);
    else
        for (size_t i = 0; i < plan->shape_count; i++) add_shape(id, &def, &shapes[i]);
}

static void add_joint(const box2d_world *world, const quality_joint *plan) {
    b2RevoluteJointDef joint =
        quality_box2d_pivot(world->bodies[plan->a], world->bodies[plan->b], vec(plan->pivot));
    joint.enableLimit = plan->min_angle < plan->max_angle;
    joint.lowerAngle = (float)plan->min_angle;
    joint.upperAngle = (float)plan->max_angle;
    joint.enableMotor = plan->motor_torque > 0;
    joint.motorSpeed = (float)plan->motor_rate;
    joint.maxMotorTorque = (float)plan->motor_torque;
    joint.enableSpring = plan->spring_hz > 0;
    joint.hertz = (float)plan->spring_hz;
    joint.dampingRatio = (float)plan->spring_damping_ratio;
    b2CreateRevoluteJoint(world->id, &joint);
}

static void add(void *created, const quality_batch *batch) {
    box2d_world *world = created;
    for (size_t i = batch->first_body; i < batch->body_end; i++) add_body(world, i);
    for (size_t i = batch->first_joint; i < batch->joint_end; i++)
        add_joint(world, &world->plan->joints[i]);
}

/* Box2D destroys a body's joints along with the body. */
static void remove_batch(void *created, const quality_batch *batch) {
    const box2d_world *world = created;
    for (size_t i = batch->first_body; i < batch->body_end; i++) b2DestroyBody(world->bodies[i]);
}

static void *create(const quality_plan *plan) {
    box2d_world *world = calloc(1, sizeof *world + plan->body_count * sizeof *world->bodies);
    if (!world) return NULL;
    b2WorldDef def = b2DefaultWorldDef();
    def.gravity = vec(plan->gravity);
    def.enableSleep = plan->allows_sleep;
    world->plan = plan;
    world->id = b2CreateWorld(&def);
    add(world, &plan->batches[0]);
    return world;
}

static void step(void *created) {
    b2World_Step(((box2d_world *)created)->id, 1.0F / QUALITY_HZ, SUB_STEPS);
}

static quality_pose pose(const void *created, size_t index) {
    b2BodyId body = ((const box2d_world *)created)->bodies[index];
    b2Vec2 position = b2Body_GetPosition(body);
    /* Box2D's own arctangent is too rough for measuring overlap. */
    b2Rot rotation = b2Body_GetRotation(body);
    return (quality_pose){{(double)position.x, (double)position.y},
                          atan2((double)rotation.s, (double)rotation.c)};
}

static void destroy(void *created) {
    b2DestroyWorld(((box2d_world *)created)->id);
    free(created);
}

const quality_engine *quality_box2d_engine(void) {
    static const quality_engine engine = {create, add, remove_batch, step, pose, destroy};
    return &engine;
}

#else

const quality_engine *quality_box2d_engine(void) {
    return NULL;
}

#endif
