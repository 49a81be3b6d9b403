/* From a descriptor to a record. */
#include "body/record.h"

#include "body/outline.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/waking.h"

#include <amc/internal/error.h>

typedef struct builder {
    const char *function;
    amc_heap *heap;
    const amc_body_desc *desc;
    size_t shape_count;
    amc_body_record *record;
    amc_vec2 *free_points;
    amc_scales scales;
} builder;

static bool has_lone_shape(const amc_body_desc *desc) {
    /* One that has a size and no type is a mistake, which its check will name. */
    const amc_shape *shape = &desc->shape;
    return shape->type != AMC_SHAPE_NONE || shape->radius != 0 || shape->size.x != 0 ||
           shape->points;
}

static amc_place place_of(const builder *b, size_t source) {
    return (amc_place){b->function, (ptrdiff_t)source - has_lone_shape(b->desc)};
}

static const amc_shape *shape_at(const builder *b, size_t source) {
    ptrdiff_t index = place_of(b, source).shape;
    return index == AMC_PLACE_LONE_SHAPE ? &b->desc->shape : &b->desc->shapes[index];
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
        !amc_material_check((amc_place){function, AMC_PLACE_BODY}, &desc->material) ||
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

/* Points kept before and after a shape's own. */
static size_t margin_of(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CHAIN;
}

/* These are so common that they share one point. */
static bool is_centered_circle(const amc_shape *shape) {
    return shape->type == AMC_SHAPE_CIRCLE && shape->offset.x == 0 && shape->offset.y == 0;
}

static bool allocate(builder *b) {
    size_t pieces = 0, points = 0;
    for (size_t source = 0; source < b->shape_count; source++) {
        const amc_shape *shape = shape_at(b, source);
        if (!amc_shape_check(place_of(b, source), shape)) return false;
        if (b->desc->bullet && !has_thickness(shape))
            return amc_refuse(b->function, "a bullet's segments and chains need a radius");
        pieces += shape->type == AMC_SHAPE_CHAIN ? shape->point_count - 1 : 1;
        if (!is_centered_circle(shape)) points += amc_outline_room(shape) + 2 * margin_of(shape);
    }
    if (!amc_check_size(b->function, "the number of shapes and links", pieces, AMC_MAX_BODY_SHAPES))
        return false;

    b->record = malloc(sizeof *b->record + pieces * sizeof(amc_piece) + points * sizeof(amc_vec2));
    cpBody *body = b->record ? amc_cp_body_new(b->heap) : NULL;
    if (!body) {
        free(b->record);
        amc_out_of_memory(b->function);
        return false;
    }
    *b->record = (amc_body_record){.cp = body,
                                   .bullet = b->desc->bullet,
                                   .fixed_rotation = b->desc->fixed_rotation,
                                   .type = b->desc->type,
                                   .slot = AMC_NO_SLOT};
    b->free_points = (amc_vec2 *)&b->record->pieces[pieces];
    return true;
}

static cpShape *new_chipmunk_shape(amc_heap *heap, cpBody *body, const amc_piece *piece) {
    cpVect points[AMC_MAX_POLYGON_POINTS] = {amc_to_cpv(piece->points[0])};
    for (uint32_t i = 1; i < piece->point_count; i++) points[i] = amc_to_cpv(piece->points[i]);
    return amc_cp_shape_new(heap, body, points, piece->point_count, piece->radius);
}

static bool add_piece(builder *b, size_t source, const amc_vec2 *points, size_t count) {
    const amc_shape *shape = shape_at(b, source);
    amc_material material = shape->material ? *shape->material : b->desc->material;
    amc_filter filter = shape->filter ? *shape->filter : b->desc->filter;
    uint32_t index = b->record->piece_count++;
    amc_piece *piece = &b->record->pieces[index];
    *piece = (amc_piece){.points = points,
                         .point_count = (uint32_t)count,
                         .radius = shape->radius,
                         .source = (uint32_t)source,
                         .filter = amc_filter_with_default(filter),
                         .sensor = shape->sensor,
                         .is_link = shape->type == AMC_SHAPE_CHAIN};
    amc_scales_add(&b->scales, piece, material.density > 0 ? material.density : 1);

    piece->shape = new_chipmunk_shape(b->heap, b->record->cp, piece);
    if (!piece->shape) return amc_out_of_memory(b->function);
    cpShapeSetUserData(piece->shape, amc_number_as_pointer(index));
    cpShapeSetSensor(piece->shape, piece->sensor);
    cpShapeSetFilter(piece->shape, amc_filter_to_chipmunk(piece->filter));
    cpShapeSetFriction(piece->shape, material.friction);
    cpShapeSetElasticity(piece->shape, material.elasticity);
    cpShapeSetSurfaceVelocity(piece->shape, amc_to_cpv(material.surface_velocity));
    return true;
}

/* `points` has room for one more at either end. */
static bool add_links(builder *b, size_t source, amc_vec2 *points, size_t count) {
    size_t last = count - 1;
    bool loop = count > 3 && points[last].x == points[0].x && points[last].y == points[0].y;
    points[-1] = points[loop ? last - 1 : 0];
    points[count] = points[loop ? 1 : last];
    for (size_t i = 0; i < last; i++) {
        if (!add_piece(b, source, points + i, 2)) return false;
    }
    return true;
}

static bool add_shapes(builder *b) {
    for (size_t source = 0; source < b->shape_count; source++) {
        const amc_shape *shape = shape_at(b, source);
        if (is_centered_circle(shape)) {
            static const amc_vec2 origin;
            if (!add_piece(b, source, &origin, 1)) return false;
            continue;
        }
        amc_vec2 *points = b->free_points + margin_of(shape);
        size_t count = amc_outline_trace(place_of(b, source), shape, points);
        if (!count) return false;
        bool added = shape->type == AMC_SHAPE_CHAIN ? add_links(b, source, points, count)
                                                    : add_piece(b, source, points, count);
        if (!added) return false;
        b->free_points = points + count + margin_of(shape);
    }
    return true;
}

void amc_record_apply_type(const amc_body_record *record, amc_body_type type) {
    static const cpBodyType CHIPMUNK_TYPES[] = {[AMC_BODY_DYNAMIC] = CP_BODY_TYPE_DYNAMIC,
                                                [AMC_BODY_KINEMATIC] = CP_BODY_TYPE_KINEMATIC,
                                                [AMC_BODY_STATIC] = CP_BODY_TYPE_STATIC};
    cpBody *body = record->cp;
    cpVect origin = cpBodyGetPosition(body);
    cpBodySetType(body, CHIPMUNK_TYPES[type]);
    bool dynamic = type == AMC_BODY_DYNAMIC;
    if (dynamic) {
        cpBodySetMass(body, record->mass.mass);
        cpBodySetMoment(body, record->fixed_rotation ? HUGE_VAL : record->mass.moment);
        if (record->fixed_rotation) cpBodySetAngularVelocity(body, 0);
    }
    /* A body that is told how to move turns about its origin. */
    cpBodySetCenterOfGravity(body, dynamic ? amc_to_cpv(record->mass.center) : cpvzero);
    cpBodySetPosition(body, origin);
}

void amc_record_set_listened_to(const amc_body_record *record, bool listened_to) {
    cpArbiter *contacts = amc_wake_and_hide_contacts(record->cp);
    for (uint32_t i = 0; i < record->piece_count; i++) {
        cpCollisionType unheard = record->pieces[i].is_link ? AMC_CHAIN_LINK : AMC_PLAIN_SHAPE;
        cpShapeSetCollisionType(record->pieces[i].shape, listened_to ? AMC_LISTENED_TO : unheard);
    }
    amc_show_contacts(record->cp, contacts);
}

amc_body_record *amc_record_new(const char *function, amc_heap *heap, const amc_body_desc *desc,
                                amc_pose pose) {
    builder b = {function, heap, desc, has_lone_shape(desc) + desc->shape_count};
    if (!check_body(function, desc) || !allocate(&b)) return NULL;
    if (!add_shapes(&b)) {
        amc_record_free(b.record);
        return NULL;
    }

    cpBody *body = b.record->cp;
    b.record->mass = amc_scales_read(&b.scales, desc->mass);
    /* Until it meets its Controlee, it may yet turn out to have listeners. */
    amc_record_set_listened_to(b.record, true);
    cpBodySetAngle(body, pose.angle);
    cpBodySetPosition(body, amc_to_cpv(pose.position));
    amc_record_apply_type(b.record, desc->type);
    cpBodySetVelocity(body, amc_to_cpv(desc->velocity));
    cpBodySetAngularVelocity(body, desc->angular_velocity);
    return b.record;
}

void amc_record_free(amc_body_record *record) {
    for (uint32_t i = 0; i < record->piece_count; i++) amc_cp_shape_free(record->pieces[i].shape);
    amc_cp_body_free(record->cp);
    free(record);
}
