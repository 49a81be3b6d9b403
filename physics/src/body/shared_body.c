/* Building a shared body from a descriptor. */
#include "body/shared_body.h"

#include "body/outline.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/portable.h"
#include "stepper/chipmunk/waking.h"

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

static bool has_lone_shape(const amc_body_desc *desc) {
    /* A shape that has a size but no type is a mistake, which its check will name. */
    const amc_shape *shape = &desc->shape;
    return shape->type != AMC_SHAPE_NONE || shape->radius != 0 || shape->size.x != 0 ||
           shape->points;
}

static amc_desc_part part_of(const builder *b, size_t shape_number) {
    return (amc_desc_part){b->function, (ptrdiff_t)shape_number - has_lone_shape(b->desc)};
}

static const amc_shape *shape_at(const builder *b, size_t shape_number) {
    ptrdiff_t index = part_of(b, shape_number).shape;
    return index == AMC_PART_LONE_SHAPE ? &b->desc->shape : &b->desc->shapes[index];
}

bool amc_check_body_type(const char *function, amc_body_type type) {
    return (unsigned)type <= AMC_BODY_STATIC ||
           amc_refuse(function, "type is %d; it must be AMC_BODY_DYNAMIC, _KINEMATIC or _STATIC",
                      (int)type);
}

static bool check_body(const char *function, const amc_body_desc *desc) {
    if (!amc_check_body_type(function, desc->type) ||
        !amc_check_size(function, "shape_count", desc->shape_count, AMC_MAX_BODY_SHAPES) ||
        (desc->shape_count && !amc_check_given(function, "shapes", desc->shapes)) ||
        !amc_material_check((amc_desc_part){function, AMC_PART_BODY}, &desc->material) ||
        !amc_check_optional(function, "mass", desc->mass, AMC_MIN_MASS, AMC_MAX_MASS) ||
        !amc_check_vector(function, "velocity", desc->velocity, AMC_MAX_SPEED) ||
        !amc_check_magnitude(function, "angular_velocity", desc->angular_velocity, AMC_MAX_SPEED)) {
        return false;
    }
    if (desc->shapes && !desc->shape_count)
        return amc_refuse(function, "shapes is given, but shape_count is 0");
    bool moves = desc->velocity.x != 0 || desc->velocity.y != 0 || desc->angular_velocity != 0;
    return desc->type != AMC_BODY_STATIC || !moves ||
           amc_refuse(function, "a static body cannot have a velocity; make it kinematic");
}

static bool has_thickness(const amc_shape *shape) {
    return shape->radius > 0 || shape->type == AMC_SHAPE_BOX || shape->type == AMC_SHAPE_POLYGON;
}

/* Returns how many points are kept on either side of a shape's own, for a chain's neighbours. */
static size_t margin_of(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CHAIN;
}

/* Centred circles are so common that they all share one static point. */
static bool is_centered_circle(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CIRCLE && shape->offset.x == 0 && shape->offset.y == 0;
}

static bool allocate(builder *b) {
    size_t colliders = 0, points = 0;
    for (size_t shape_number = 0; shape_number < b->shape_count; shape_number++) {
        const amc_shape *shape = shape_at(b, shape_number);
        if (!amc_shape_check(part_of(b, shape_number), shape)) return false;
        if (b->desc->bullet && !has_thickness(shape))
            return amc_refuse(b->function, "a bullet's segments and chains need a radius");
        colliders += shape->type == AMC_SHAPE_CHAIN ? shape->point_count - 1 : 1;
        if (!is_centered_circle(shape)) points += amc_outline_room(shape) + 2 * margin_of(shape);
    }
    if (!amc_check_size(b->function, "the number of shapes and links", colliders,
                        AMC_MAX_BODY_SHAPES))
        return false;

    size_t size = sizeof *b->shared + colliders * sizeof(amc_collider) + points * sizeof(amc_vec2);
    cpBody *body = amc_cp_body_new(b->heap, size);
    if (!body) return amc_out_of_memory(b->function);
    b->shared = (amc_shared_body *)((char *)body + AMC_CP_BODY_BYTES);
    *b->shared = (amc_shared_body){.cp = body,
                                   .bullet = b->desc->bullet,
                                   .fixed_rotation = b->desc->fixed_rotation,
                                   .has_substeps = b->has_substeps,
                                   .type = b->desc->type,
                                   .slot = AMC_NO_SLOT};
    b->free_points = (amc_vec2 *)&b->shared->colliders[colliders];
    return true;
}

static cpShape *new_chipmunk_shape(amc_heap *heap, cpBody *body, const amc_collider *collider) {
    cpVect points[AMC_MAX_POLYGON_POINTS] = {amc_to_cpv(collider->points[0])};
    for (uint32_t i = 1; i < collider->point_count; i++)
        points[i] = amc_to_cpv(collider->points[i]);
    return amc_cp_shape_new(heap, body, points, collider->point_count, collider->radius);
}

static bool add_collider(builder *b, size_t shape_number, const amc_vec2 *points, size_t count) {
    const amc_shape *shape = shape_at(b, shape_number);
    amc_material material = shape->material ? *shape->material : b->desc->material;
    amc_filter filter = shape->filter ? *shape->filter : b->desc->filter;
    uint32_t index = b->shared->collider_count++;
    amc_collider *collider = &b->shared->colliders[index];
    *collider = (amc_collider){.points = points,
                               .point_count = (uint32_t)count,
                               .radius = shape->radius,
                               .shape_number = (uint32_t)shape_number,
                               .filter = amc_filter_with_default(filter),
                               .sensor = shape->sensor,
                               .is_link = shape->type == AMC_SHAPE_CHAIN};
    amc_mass_sum_add(&b->sum, collider, material.density > 0 ? material.density : 1);

    collider->shape = new_chipmunk_shape(b->heap, b->shared->cp, collider);
    if (!collider->shape) return amc_out_of_memory(b->function);
    if (collider->is_link && b->has_substeps)
        cpSegmentShapeSetNeighbors(collider->shape, amc_to_cpv(points[-1]), amc_to_cpv(points[2]));
    cpShapeSetUserData(collider->shape, amc_number_as_pointer(index));
    cpShapeSetSensor(collider->shape, collider->sensor);
    cpShapeSetFilter(collider->shape, amc_filter_to_chipmunk(collider->filter));
    cpShapeSetFriction(collider->shape, material.friction);
    cpShapeSetElasticity(collider->shape, material.elasticity);
    cpShapeSetSurfaceVelocity(collider->shape, amc_to_cpv(material.surface_velocity));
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
                                                [AMC_BODY_STATIC] = CP_BODY_TYPE_STATIC};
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
        cpCollisionType unheard = shared->colliders[i].is_link ? AMC_CHAIN_LINK : AMC_PLAIN_SHAPE;
        cpShapeSetCollisionType(shared->colliders[i].shape,
                                listened_to ? AMC_LISTENED_TO : unheard);
    }
    amc_show_contacts(shared->cp, contacts);
}

amc_shared_body *amc_shared_body_new(const char *function, amc_heap *heap,
                                     const amc_body_desc *desc, amc_pose pose, bool has_substeps) {
    builder b = {function, heap, desc, has_lone_shape(desc) + desc->shape_count,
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
    cpBodySetVelocity(body, amc_to_cpv(desc->velocity));
    cpBodySetAngularVelocity(body, desc->angular_velocity);
    return b.shared;
}

void amc_shared_body_free(amc_shared_body *shared) {
    for (uint32_t i = 0; i < shared->collider_count; i++)
        amc_cp_shape_free(shared->colliders[i].shape);
    amc_cp_body_free(shared->cp);
}
