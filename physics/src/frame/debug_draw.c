/* Shapes, joints and contacts as a picture. */
#include "physics.h"

/* Contacts go on being published for this many cycles after they were last asked for. */
enum { CONTACT_LEASE = 120 };
/* Straight steps in a whole turn of a rounded outline. */
enum { ARC_STEPS = 24 };

static const amc_color STATIC_COLOR = 0x8B949EFFu, SLEEPING_COLOR = 0x66738AFFu;
static const amc_color KINEMATIC_COLOR = AMC_PURPLE, SENSOR_COLOR = AMC_YELLOW;
static const amc_color JOINT_COLOR = 0x7EE0C8FFu, CONTACT_COLOR = AMC_RED;

static amc_color color_of(const amc_view *view, const amc_piece *piece) {
    static const amc_color DYNAMIC_COLORS[] = {AMC_BLUE, AMC_GREEN, AMC_ORANGE, 0xEE7BA8FFu,
                                               0x4CC9E0FFu};
    if (piece->sensor) return SENSOR_COLOR;
    if (view->record->type == AMC_BODY_STATIC) return STATIC_COLOR;
    if (view->record->type == AMC_BODY_KINEMATIC) return KINEMATIC_COLOR;
    if (view->sleeping) return SLEEPING_COLOR;
    return DYNAMIC_COLORS[view->record->node->owner->serial % AMC_COUNT_OF(DYNAMIC_COLORS)];
}

/* In the world, counter-clockwise. Returns how many points there are. */
static size_t trace_outline(const amc_piece *piece, amc_basis basis, amc_vec2 *outline) {
    size_t count = 0;
    uint32_t corners = piece->point_count;
    for (uint32_t i = 0; i < corners; i++) {
        amc_vec2 corner = amc_basis_to_world(basis, piece->points[i]);
        if (piece->radius == 0) {
            outline[count++] = corner;
            continue;
        }
        amc_vec2 in = amc_piece_normal(piece, (i + corners - 1) % corners);
        amc_vec2 out = amc_piece_normal(piece, i);
        double turn = corners == 1 ? 2 * AMC_PI : acos(fmax(fmin(amc_vec2_dot(in, out), 1), -1));
        int steps = (int)(turn / (2 * AMC_PI) * ARC_STEPS) + 1;
        amc_vec2 spoke = amc_basis_turn(basis, amc_vec2_scale(in, piece->radius));
        for (int step = 0; step < steps + (corners > 1); step++)
            outline[count++] = amc_vec2_add(corner, amc_vec2_rotate(spoke, turn * step / steps));
    }
    return count;
}

static void paint_piece(const amc_painter *painter, const amc_piece *piece, amc_basis basis,
                        amc_color color) {
    amc_vec2 outline[2 * AMC_MAX_POLYGON_POINTS + ARC_STEPS + 1];
    size_t count = trace_outline(piece, basis, outline);
    amc_color fill = (color & ~0xFFu) | (piece->sensor ? 0x20u : 0x70u);
    if (piece->point_count == 1) {
        amc_vec2 center = amc_basis_to_world(basis, piece->points[0]);
        painter->circle(painter->user, center, piece->radius, fill);
        amc_vec2 spoke = amc_vec2_scale(basis.x_axis, piece->radius);
        painter->line(painter->user, center, amc_vec2_add(center, spoke), color);
    } else if (count > 2) {
        painter->polygon(painter->user, outline, count, fill);
    }
    for (size_t i = 1; i < count; i++)
        painter->line(painter->user, outline[i - 1], outline[i], color);
    if (count > 2) painter->line(painter->user, outline[count - 1], outline[0], color);
}

static void paint_shapes(const amc_painter *painter, const amc_view *view) {
    amc_basis basis = amc_basis_of(amc_view_drawn_pose(view));
    for (uint32_t i = 0; i < view->record->piece_count; i++) {
        const amc_piece *piece = &view->record->pieces[i];
        paint_piece(painter, piece, basis, color_of(view, piece));
    }
}

static amc_vec2 on_end(const amc_mirror *mirror, const amc_joint_end *end, amc_vec2 local) {
    if (!end->body) return local;
    amc_pose pose = amc_view_drawn_pose(amc_view_of(mirror, end->body));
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

static void paint_joint(const amc_painter *painter, const amc_mirror *mirror,
                        const amc_joint_record *joint) {
    amc_vec2 a = on_end(mirror, &joint->ends[0], joint->anchors[0]);
    amc_vec2 b = on_end(mirror, &joint->ends[1], joint->anchors[1]);
    const amc_joint_desc *desc = &joint->desc;
    if (amc_joint_is_angular(desc->type)) {
        /* These have no anchors, and so no place in the world. */
        if (!desc->a.id) a = b;
        if (!desc->b.id) b = a;
    }

    if (desc->type == AMC_JOINT_SPRING) {
        paint_coil(painter, a, b, fmax(desc->length, amc_vec2_length(amc_vec2_sub(b, a))) / 16);
    } else if (desc->type == AMC_JOINT_GROOVE) {
        painter->line(painter->user, a, on_end(mirror, &joint->ends[0], desc->groove_end),
                      JOINT_COLOR);
    } else {
        painter->line(painter->user, a, b, JOINT_COLOR);
    }
    painter->dot(painter->user, a, JOINT_COLOR);
    painter->dot(painter->user, b, JOINT_COLOR);
}

static void paint_joints(const amc_painter *painter, const amc_mirror *mirror,
                         const amc_body_record *record) {
    for (amc_link *link = record->joints.first; link; link = link->next) {
        const amc_joint_record *joint = AMC_MEMBER(link, amc_joint_end, link)->joint;
        if (joint->node->owner == record->node->owner) paint_joint(painter, mirror, joint);
    }
}

static void paint_contacts(const amc_painter *painter, amc_physics *physics) {
    atomic_store_explicit(&physics->contacts_wanted_until,
                          amc_app_progress(amc_current_app())->cycle + CONTACT_LEASE,
                          memory_order_relaxed);
    /* Slop goes with the size of things. */
    double length = 20 * (physics->desc.slop > 0 ? physics->desc.slop : AMC_DEFAULT_SLOP);
    for (size_t i = 0; i < physics->mirror.contacts.count; i++) {
        amc_contact_mark mark = physics->mirror.contacts.items[i];
        amc_vec2 tip = amc_vec2_add(mark.point, amc_vec2_scale(mark.normal, length));
        painter->line(painter->user, mark.point, tip, CONTACT_COLOR);
        painter->dot(painter->user, mark.point, CONTACT_COLOR);
    }
}

bool amc_physics_debug_draw(const amc_painter *painter, unsigned parts) {
    amc_physics *physics = amc_physics_get(__func__, AMC_READ);
    if (!physics || !amc_check_given(__func__, "painter", painter)) return false;
    if (!painter->line || !painter->circle || !painter->polygon || !painter->dot)
        return amc_refuse(__func__, "the painter needs all of line, circle, polygon and dot");

    /* The painter is a draw hook wherever it is called from, so it cannot change what is walked. */
    amc_phase outer = amc_app_begin_drawing(amc_current_app());
    const amc_mirror *mirror = &physics->mirror;
    for (size_t i = 0; parts & AMC_DEBUG_SHAPES && i < mirror->views.count; i++) {
        if (mirror->views.items[i].drawn) paint_shapes(painter, &mirror->views.items[i]);
    }
    for (size_t i = 0; parts & AMC_DEBUG_JOINTS && i < mirror->views.count; i++) {
        if (mirror->views.items[i].drawn)
            paint_joints(painter, mirror, mirror->views.items[i].record);
    }
    if (parts & AMC_DEBUG_CONTACTS) paint_contacts(painter, physics);
    amc_app_end_drawing(amc_current_app(), outer);
    return true;
}
