/* Building a shared body from a descriptor. */
#include "body/shared_body.h"

#include "body/outline.h"
#include "body/shape_change.h"
#include "body/shared_mover.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/solver/integrate.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

typedef struct builder {
    const char *function;
    amc_heap *heap;
    const amc_body_desc *desc;
    size_t shape_count;
    amc_shared_body *shared;
    amc_vec2 *free_points;
    amc_mass_sum sum;
    bool has_substeps;
} builder;

static amc_desc_part part_of(const builder *b, size_t shape_number) {
    return (amc_desc_part){b->function,
                           (ptrdiff_t)shape_number - amc_shape_is_given(&b->desc->shape)};
}

static const amc_shape *shape_at(const builder *b, size_t shape_number) {
    ptrdiff_t index = part_of(b, shape_number).shape;
    return index == AMC_PART_LONE_SHAPE ? &b->desc->shape : &b->desc->shapes[index];
}

bool amc_check_body_type(const char *function, amc_body_type type) {
    return (unsigned)type <= AMC_BODY_MOVER ||
           amc_refuse(function,
                      "type is %d; it must be AMC_BODY_DYNAMIC, _KINEMATIC, _STATIC or _MOVER",
                      (int)type);
}

bool amc_check_gravity_scale(const char *function, const char *field, double scale) {
    return amc_check_magnitude(function, field, scale, 1e3);
}

bool amc_check_drag(const char *function, double drag) {
    return amc_check_range(function, "drag", drag, 0, 500);
}

static bool check_gravity_and_drag(const char *function, const amc_body_desc *desc) {
    return amc_check_gravity_scale(function, "gravity_scale", desc->gravity_scale) &&
           amc_check_drag(function, desc->drag) &&
           (!desc->no_gravity || desc->gravity_scale == 0 ||
            amc_refuse(function, "no_gravity and gravity_scale are both set"));
}

static bool check_mover(const char *function, const amc_body_desc *desc) {
    const amc_mover_desc *mover = &desc->mover;
    if (desc->type != AMC_BODY_MOVER) {
        return (mover->max_slope == 0 && mover->step_height == 0 && mover->push_force == 0) ||
               amc_refuse(function, "mover is set, but type is not AMC_BODY_MOVER");
    }
    return amc_check_optional(function, "mover.max_slope", mover->max_slope, 0.001, 1.5) &&
           amc_check_range(function, "mover.step_height", mover->step_height, 0, AMC_MAX_SIZE) &&
           amc_check_range(function, "mover.push_force", mover->push_force, 0, AMC_MAX_FORCE) &&
           (desc->angular_velocity == 0 ||
            amc_refuse(function, "a mover cannot have an angular_velocity; set its angle")) &&
           (!desc->bullet || amc_refuse(function, "a mover is always swept; leave out bullet"));
}

static bool check_body(const char *function, const amc_body_desc *desc) {
    if (!amc_check_body_type(function, desc->type) ||
        !amc_check_shape_list(function, desc->shapes, desc->shape_count) ||
        !amc_material_check((amc_desc_part){function, AMC_PART_BODY}, &desc->material) ||
        !amc_check_optional(function, "mass", desc->mass, AMC_MIN_MASS, AMC_MAX_MASS) ||
        !amc_check_vector(function, "velocity", desc->velocity, AMC_MAX_SPEED) ||
        !amc_check_magnitude(function, "angular_velocity", desc->angular_velocity, AMC_MAX_SPEED) ||
        !check_gravity_and_drag(function, desc) || !check_mover(function, desc)) {
        return false;
    }
    bool moves = desc->velocity.x != 0 || desc->velocity.y != 0 || desc->angular_velocity != 0;
    return desc->type != AMC_BODY_STATIC || !moves ||
           amc_refuse(function, "a static body cannot have a velocity; make it kinematic");
}

bool amc_check_is_grid(const char *function, const amc_shared_body *shared) {
    return shared->grid || amc_refuse(function, "the body is not a grid");
}

bool amc_check_is_no_grid(const char *function, const amc_shared_body *shared) {
    return !shared->grid ||
           amc_refuse(function,
                      "the body is a grid, which keeps its type and its kinds; change its "
                      "cells with amc_grid_set_cell");
}

bool amc_check_thickness(const char *function, const amc_shared_body *shared,
                         const amc_shape *shape) {
    bool is_thick =
        shape->radius > 0 || shape->type == AMC_SHAPE_BOX || shape->type == AMC_SHAPE_POLYGON;
    if (is_thick) return true;
    if (shared->bullet) return amc_refuse(function, "a bullet's segments and chains need a radius");
    return !shared->mover || shape->sensor ||
           amc_refuse(function, "a mover's solid segments and chains need a radius");
}

/* Returns how many points are kept on either side of a shape's own, for a chain's neighbours. */
static size_t margin_of(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CHAIN;
}

/* Centred circles are so common that they all share one static point. */
static bool is_centered_circle(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CIRCLE && shape->offset.x == 0 && shape->offset.y == 0;
}

static amc_shared_body *shared_body_of(cpBody *body) {
    return (amc_shared_body *)((char *)body + AMC_CP_BODY_BYTES);
}

static bool allocate(builder *b) {
    size_t colliders = 0, points = 0;
    for (size_t shape_number = 0; shape_number < b->shape_count; shape_number++) {
        const amc_shape *shape = shape_at(b, shape_number);
        if (!amc_shape_check(part_of(b, shape_number), shape)) return false;
        colliders += shape->type == AMC_SHAPE_CHAIN ? shape->point_count - 1 : 1;
        if (!is_centered_circle(shape)) points += amc_outline_room(shape) + 2 * margin_of(shape);
    }
    if (!amc_check_size(b->function, "the number of shapes and links", colliders,
                        AMC_MAX_BODY_SHAPES))
        return false;

    size_t size = sizeof *b->shared + colliders * sizeof(amc_collider) + points * sizeof(amc_vec2);
    bool is_mover = b->desc->type == AMC_BODY_MOVER;
    double scale = b->desc->gravity_scale;
    cpBody *body = amc_cp_body_new(b->heap, size + (is_mover ? sizeof(amc_shared_mover) : 0));
    if (!body) return amc_out_of_memory(b->function);
    b->shared = shared_body_of(body);
    *b->shared = (amc_shared_body){.cp = body,
                                   .bullet = b->desc->bullet,
                                   .fixed_rotation = b->desc->fixed_rotation,
                                   .has_substeps = b->has_substeps,
                                   .type = b->desc->type,
                                   .slot = AMC_NO_SLOT,
                                   .frame_colliders = b->shared->first_colliders,
                                   .tick_colliders = b->shared->first_colliders,
                                   .gravity_scale = scale != 0 || b->desc->no_gravity ? scale : 1,
                                   .drag = b->desc->drag};
    b->free_points = (amc_vec2 *)&b->shared->first_colliders[colliders];
    if (is_mover) {
        b->shared->mover = (amc_shared_mover *)(b->free_points + points);
        *b->shared->mover = (amc_shared_mover){b->shared, b->desc->mover};
    }
    return true;
}

void amc_collider_points_to_chipmunk(const amc_collider *collider, cpVect *points) {
    points[0] = amc_to_cpv(collider->points[0]);
    for (uint32_t i = 1; i < collider->point_count; i++)
        points[i] = amc_to_cpv(collider->points[i]);
}

void amc_shape_follow_collider(cpShape *shape, const amc_shared_body *shared,
                               const amc_collider *collider, uint32_t index) {
    cpShapeSetUserData(shape, amc_number_as_pointer(index));
    cpShapeSetSensor(shape, collider->sensor);
    cpShapeSetFilter(shape, amc_chipmunk_filter_of(collider));
    if (collider->is_link && shared->has_substeps)
        cpSegmentShapeSetNeighbors(shape, amc_to_cpv(collider->points[-1]),
                                   amc_to_cpv(collider->points[2]));
}

cpShape *amc_shape_for_collider(amc_heap *heap, const amc_shared_body *shared,
                                const amc_collider *collider, uint32_t index) {
    cpVect points[AMC_MAX_POLYGON_POINTS];
    amc_collider_points_to_chipmunk(collider, points);
    cpShape *shape =
        amc_cp_shape_new(heap, shared->cp, points, collider->point_count, collider->radius);
    if (shape) amc_shape_follow_collider(shape, shared, collider, index);
    return shape;
}

void amc_shape_apply_material(cpShape *shape, const amc_material *material) {
    cpShapeSetFriction(shape, material->friction);
    cpShapeSetElasticity(shape, material->elasticity);
    cpShapeSetSurfaceVelocity(shape, amc_to_cpv(material->surface_velocity));
}

static bool add_collider(builder *b, size_t shape_number, const amc_vec2 *points, size_t count) {
    const amc_shape *shape = shape_at(b, shape_number);
    amc_material material = shape->material ? *shape->material : b->desc->material;
    amc_filter filter = shape->filter ? *shape->filter : b->desc->filter;
    uint32_t index = b->shared->collider_count++;
    amc_collider *collider = &b->shared->first_colliders[index];
    *collider = (amc_collider){.points = points,
                               .point_count = (uint32_t)count,
                               .radius = shape->radius,
                               .shape_number = (uint32_t)shape_number,
                               .filter = amc_filter_with_default(filter),
                               .sensor = shape->sensor,
                               .one_way = shape->one_way,
                               .disabled = shape->disabled,
                               .is_link = shape->type == AMC_SHAPE_CHAIN};
    amc_mass_sum_add(&b->sum, collider, material.density > 0 ? material.density : 1);

    collider->shape = amc_shape_for_collider(b->heap, b->shared, collider, index);
    if (!collider->shape) return amc_out_of_memory(b->function);
    amc_shape_apply_material(collider->shape, &material);
    return true;
}

/* `points` must have room for one more point at either end. */
static bool add_links(builder *b, size_t shape_number, amc_vec2 *points, size_t count) {
    size_t last = count - 1;
    bool loop = count > 3 && points[last].x == points[0].x && points[last].y == points[0].y;
    points[-1] = points[loop ? last - 1 : 0];
    points[count] = points[loop ? 1 : last];
    for (size_t i = 0; i < last; i++) {
        if (!add_collider(b, shape_number, points + i, 2)) return false;
    }
    return true;
}

static bool add_shapes(builder *b) {
    for (size_t shape_number = 0; shape_number < b->shape_count; shape_number++) {
        const amc_shape *shape = shape_at(b, shape_number);
        if (!amc_check_thickness(b->function, b->shared, shape)) return false;
        if (is_centered_circle(shape)) {
            static const amc_vec2 origin;
            if (!add_collider(b, shape_number, &origin, 1)) return false;
            continue;
        }
        amc_vec2 *points = b->free_points + margin_of(shape);
        size_t count = amc_outline_trace(part_of(b, shape_number), shape, points);
        if (!count) return false;
        bool added = shape->type == AMC_SHAPE_CHAIN ? add_links(b, shape_number, points, count)
                                                    : add_collider(b, shape_number, points, count);
        if (!added) return false;
        b->free_points = points + count + margin_of(shape);
    }
    return true;
}

void amc_shared_body_set_position(const amc_shared_body *shared, cpVect origin) {
    cpBodySetPosition(shared->cp, origin);
    if (shared->has_substeps) amc_body_redo_position(shared->cp, origin);
}

void amc_shared_body_apply_type(const amc_shared_body *shared, amc_body_type type) {
    static const cpBodyType CHIPMUNK_TYPES[] = {[AMC_BODY_DYNAMIC] = CP_BODY_TYPE_DYNAMIC,
                                                [AMC_BODY_KINEMATIC] = CP_BODY_TYPE_KINEMATIC,
                                                [AMC_BODY_STATIC] = CP_BODY_TYPE_STATIC,
                                                [AMC_BODY_MOVER] = CP_BODY_TYPE_KINEMATIC};
    cpBody *body = shared->cp;
    AMC_ASSERT(!cpBodyIsSleeping(body) && (type != AMC_BODY_STATIC || !cpBodyGetSpace(body)));
    cpVect origin = cpBodyGetPosition(body);
    cpBodySetType(body, CHIPMUNK_TYPES[type]);
    bool dynamic = type == AMC_BODY_DYNAMIC;
    if (dynamic) {
        cpBodySetMass(body, shared->mass.mass);
        cpBodySetMoment(body, shared->fixed_rotation ? HUGE_VAL : shared->mass.moment);
        if (shared->fixed_rotation) cpBodySetAngularVelocity(body, 0);
    }
    /* A body that is told how to move turns about its origin. */
    cpBodySetCenterOfGravity(body, dynamic ? amc_to_cpv(shared->mass.center) : cpvzero);
    amc_shared_body_set_position(shared, origin);
}

void amc_shared_body_set_listened_to(const amc_shared_body *shared, bool listened_to) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(shared->cp);
    for (uint32_t i = 0; i < shared->collider_count; i++) {
        const amc_collider *collider = &shared->tick_colliders[i];
        cpShapeSetCollisionType(collider->shape,
                                amc_collision_type_of(collider, listened_to || shared->mover));
    }
    amc_show_contacts(shared->cp, contacts);
}

static void update_velocity(cpBody *body, cpVect gravity, cpFloat damping, cpFloat dt) {
    const amc_shared_body *shared = shared_body_of(body);
    amc_accelerate(body, cpvmult(gravity, shared->gravity_scale),
                   damping * amc_exp(-shared->drag * dt), dt);
}

void amc_shared_body_apply_gravity_and_drag(const amc_shared_body *shared) {
    bool is_plain = shared->gravity_scale == 1 && shared->drag == 0;
    cpBodySetVelocityUpdateFunc(shared->cp, is_plain ? cpBodyUpdateVelocity : update_velocity);
}

amc_shared_body *amc_shared_body_new(const char *function, amc_heap *heap,
                                     const amc_body_desc *desc, amc_pose pose, bool has_substeps) {
    builder b = {function, heap, desc, amc_shape_is_given(&desc->shape) + desc->shape_count,
                 .has_substeps = has_substeps};
    if (!check_body(function, desc) || !allocate(&b)) return NULL;
    if (!add_shapes(&b)) {
        amc_shared_body_free(b.shared);
        return NULL;
    }

    cpBody *body = b.shared->cp;
    b.shared->mass = amc_mass_sum_result(&b.sum, desc->mass);
    /* The body does not know its Controlee yet, so it must assume that it has listeners. */
    amc_shared_body_set_listened_to(b.shared, true);
    cpBodySetAngle(body, pose.angle);
    amc_shared_body_set_position(b.shared, amc_to_cpv(pose.position));
    amc_shared_body_apply_type(b.shared, desc->type);
    amc_shared_body_apply_gravity_and_drag(b.shared);
    cpBodySetVelocity(body, amc_to_cpv(desc->velocity));
    cpBodySetAngularVelocity(body, desc->angular_velocity);
    return b.shared;
}

void amc_shared_body_free(amc_shared_body *shared) {
    for (uint32_t i = 0; i < shared->collider_count; i++)
        amc_cp_shape_free(shared->tick_colliders[i].shape);
    amc_colliders_free(shared, shared->frame_colliders);
    amc_colliders_free(shared, shared->tick_colliders);
    amc_cp_body_free(shared->cp);
}
