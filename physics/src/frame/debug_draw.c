/* amc_physics_debug_draw, which paints shapes, joints and contacts from the body cache. */
#include "body/shared_joint.h"
#include "cache/body_cache.h"
#include "frame/physics.h"
#include "grid/pieces.h"
#include "tick/new_space.h"

#include <amc/internal/error.h>

/* Contacts go on being published for this many cycles after they were last asked for. */
enum { CONTACT_CYCLES = 120 };
/* A whole turn of a rounded outline is drawn as this many straight lines. */
enum { ARC_STEPS = 24 };

static const amc_color STATIC_COLOR = 0x8B949EFFu, SLEEPING_COLOR = 0x66738AFFu;
static const amc_color KINEMATIC_COLOR = AMC_PURPLE, MOVER_COLOR = 0xFF7A59FFu;
static const amc_color SENSOR_COLOR = AMC_YELLOW;
static const amc_color JOINT_COLOR = 0x7EE0C8FFu, CONTACT_COLOR = AMC_RED;

static amc_color color_of(const amc_cached_body *cached, const amc_collider *collider) {
    static const amc_color DYNAMIC_COLORS[] = {AMC_BLUE, AMC_GREEN, AMC_ORANGE, 0xEE7BA8FFu,
                                               0x4CC9E0FFu};
    if (collider->sensor) return SENSOR_COLOR;
    if (cached->shared->type == AMC_BODY_STATIC) return STATIC_COLOR;
    if (cached->shared->type == AMC_BODY_KINEMATIC) return KINEMATIC_COLOR;
    if (cached->shared->type == AMC_BODY_MOVER) return MOVER_COLOR;
    if (cached->sleeping) return SLEEPING_COLOR;
    return DYNAMIC_COLORS[cached->shared->node->owner->serial % AMC_COUNT_OF(DYNAMIC_COLORS)];
}

/* Writes the outline counter-clockwise, in the world's coordinates, and returns how many points it
 * has. */
static size_t trace_outline(const amc_collider *collider, amc_basis basis, amc_vec2 *outline) {
    size_t count = 0;
    uint32_t corners = collider->point_count;
    for (uint32_t i = 0; i < corners; i++) {
        amc_vec2 corner = amc_basis_to_world(basis, collider->points[i]);
        if (collider->radius == 0) {
            outline[count++] = corner;
            continue;
        }
        amc_vec2 in = amc_collider_normal(collider, (i + corners - 1) % corners);
        amc_vec2 out = amc_collider_normal(collider, i);
        double turn = corners == 1
                          ? 2 * AMC_PI
                          : amc_atan2(fabs(amc_vec2_cross(in, out)), amc_vec2_dot(in, out));
        int steps = (int)(turn / (2 * AMC_PI) * ARC_STEPS) + 1;
        amc_vec2 spoke = amc_basis_turn(basis, amc_vec2_scale(in, collider->radius));
        for (int step = 0; step < steps + (corners > 1); step++)
            outline[count++] = amc_vec2_add(corner, amc_vec2_rotate(spoke, turn * step / steps));
    }
    return count;
}

static amc_color fill_of(const amc_collider *collider, amc_color line) {
    return (line & ~0xFFu) | (collider->sensor ? 0x20u : 0x70u);
}

static void paint_collider(const amc_painter *painter, const amc_collider *collider,
                           amc_basis basis, amc_color color) {
    amc_vec2 outline[2 * AMC_MAX_POLYGON_POINTS + ARC_STEPS + 1];
    size_t count = trace_outline(collider, basis, outline);
    amc_color fill = fill_of(collider, color);
    if (collider->point_count == 1) {
        amc_vec2 center = amc_basis_to_world(basis, collider->points[0]);
        painter->circle(painter->user, center, collider->radius, fill);
        amc_vec2 spoke = amc_vec2_scale(basis.x_axis, collider->radius);
        painter->line(painter->user, center, amc_vec2_add(center, spoke), color);
    } else if (count > 2) {
        painter->polygon(painter->user, outline, count, fill);
    }
    for (size_t i = 1; i < count; i++)
        painter->line(painter->user, outline[i - 1], outline[i], color);
    if (count > 2) painter->line(painter->user, outline[count - 1], outline[0], color);
}

/* A faced polygon shows only its faces as lines, so that a grid is seen as its outline. */
static void paint_piece(const amc_painter *painter, const amc_piece *piece, amc_basis basis,
                        amc_color color) {
    if (!piece->collider.is_faced) {
        paint_collider(painter, &piece->collider, basis, color);
        return;
    }
    amc_vec2 corners[AMC_MAX_POLYGON_POINTS];
    size_t count = trace_outline(&piece->collider, basis, corners);
    painter->polygon(painter->user, corners, count, fill_of(&piece->collider, color));
    for (uint32_t i = 0; i < piece->faces.count; i++) {
        const amc_vec2 *ends = piece->faces.items[i].ends;
        painter->line(painter->user, amc_basis_to_world(basis, ends[0]),
                      amc_basis_to_world(basis, ends[1]), color);
    }
}

static void paint_grid(const amc_painter *painter, const amc_cached_body *cached, amc_basis basis) {
    amc_grid *grid = cached->shared->grid;
    amc_cell_range chunks = amc_chunks_in(
        &grid->frame,
        painter->view ? amc_bounds_to_local(basis, painter->view(painter->user)) : grid->bounds);
    for (int row = chunks.first.row; row <= chunks.last.row; row++) {
        for (int column = chunks.first.column; column <= chunks.last.column; column++) {
            amc_cell chunk = {column, row};
            if (!amc_chunk_bring_up_to_date(&grid->frame, chunk)) continue;
            for (const amc_piece *piece = amc_chunk_at(&grid->frame, chunk)->pieces; piece;
                 piece = piece->next)
                paint_piece(painter, piece, basis, color_of(cached, &piece->collider));
        }
    }
}

static void paint_shapes(const amc_painter *painter, const amc_cached_body *cached) {
    amc_basis basis = amc_basis_of(amc_drawn_pose(cached));
    if (cached->shared->grid) paint_grid(painter, cached, basis);
    for (uint32_t i = 0; i < cached->shared->collider_count; i++) {
        const amc_collider *collider = &cached->shared->frame_colliders[i];
        if (!collider->disabled)
            paint_collider(painter, collider, basis, color_of(cached, collider));
    }
}

static amc_vec2 on_end(const amc_body_cache *cache, const amc_joint_end *end, amc_vec2 local) {
    if (!end->body) return local;
    amc_pose pose = amc_drawn_pose(amc_cached_body_of(cache, end->body));
    return amc_basis_to_world(amc_basis_of(pose), local);
}

static void paint_coil(const amc_painter *painter, amc_vec2 from, amc_vec2 to, double width) {
    enum { BENDS = 12 };
    amc_vec2 along = amc_vec2_normalize(amc_vec2_sub(to, from));
    amc_vec2 last = from;
    for (int i = 1; i <= BENDS + 2; i++) {
        double swing = i == 1 || i > BENDS ? 0 : i % 2 ? width : -width;
        amc_vec2 next = amc_vec2_add(amc_vec2_lerp(from, to, i / (BENDS + 2.0)),
                                     amc_v2(-along.y * swing, along.x * swing));
        painter->line(painter->user, last, next, JOINT_COLOR);
        last = next;
    }
}

static void paint_joint(const amc_painter *painter, const amc_body_cache *cache,
                        const amc_shared_joint *joint) {
    amc_vec2 a = on_end(cache, &joint->ends[0], joint->anchors[0]);
    amc_vec2 b = on_end(cache, &joint->ends[1], joint->anchors[1]);
    const amc_joint_desc *desc = &joint->desc;
    if (amc_joint_is_angular(desc->type)) {
        /* An angular joint has no anchors, so its end at the world is drawn at the other body. */
        if (!desc->a.id) a = b;
        if (!desc->b.id) b = a;
    }

    if (desc->type == AMC_JOINT_SPRING) {
        paint_coil(painter, a, b, fmax(desc->length, amc_vec2_length(amc_vec2_sub(b, a))) / 16);
    } else if (desc->type == AMC_JOINT_GROOVE) {
        painter->line(painter->user, a, on_end(cache, &joint->ends[0], desc->groove_end),
                      JOINT_COLOR);
    } else {
        painter->line(painter->user, a, b, JOINT_COLOR);
    }
    painter->dot(painter->user, a, JOINT_COLOR);
    painter->dot(painter->user, b, JOINT_COLOR);
}

static void paint_joints(const amc_painter *painter, const amc_body_cache *cache,
                         const amc_shared_body *shared) {
    for (amc_link *link = shared->joints.first; link; link = link->next) {
        const amc_shared_joint *joint = AMC_MEMBER(link, amc_joint_end, link)->joint;
        if (joint->node->owner == shared->node->owner) paint_joint(painter, cache, joint);
    }
}

static void paint_contacts(const amc_painter *painter, amc_physics *physics) {
    atomic_store_explicit(&physics->handoff.contacts_wanted_until,
                          amc_app_progress(physics->app)->cycle + CONTACT_CYCLES,
                          memory_order_relaxed);
    /* The normals are drawn in proportion to the slop, which users set by the size of their
     * bodies. */
    double length = 20 * amc_slop_of(&physics->desc);
    for (size_t i = 0; i < physics->cache.contacts.count; i++) {
        amc_contact_point contact = physics->cache.contacts.items[i];
        amc_vec2 tip = amc_vec2_add(contact.point, amc_vec2_scale(contact.normal, length));
        painter->line(painter->user, contact.point, tip, CONTACT_COLOR);
        painter->dot(painter->user, contact.point, CONTACT_COLOR);
    }
}

bool amc_physics_debug_draw(const amc_painter *painter, unsigned parts) {
    amc_physics *physics = amc_physics_get(__func__, AMC_READ);
    if (!physics || !amc_check_given(__func__, "painter", painter)) return false;
    if (!painter->line || !painter->circle || !painter->polygon || !painter->dot)
        return amc_refuse(__func__, "the painter needs all of line, circle, polygon and dot");

    /* The painter is a draw hook wherever it is called from, so it cannot change what is walked. */
    amc_phase outer = amc_app_begin_drawing(physics->app);
    const amc_body_cache *cache = &physics->cache;
    for (size_t i = 0; parts & AMC_DEBUG_SHAPES && i < cache->bodies.count; i++) {
        if (cache->bodies.items[i].drawn) paint_shapes(painter, &cache->bodies.items[i]);
    }
    for (size_t i = 0; parts & AMC_DEBUG_JOINTS && i < cache->bodies.count; i++) {
        if (cache->bodies.items[i].drawn)
            paint_joints(painter, cache, cache->bodies.items[i].shared);
    }
    if (parts & AMC_DEBUG_CONTACTS) paint_contacts(painter, physics);
    amc_app_end_drawing(physics->app, outer);
    return true;
}
