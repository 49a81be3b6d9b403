/* No expression here draws two random numbers, since compilers differ in the order of calls. */
#include "scenes.h"

#include "physics/drawn_grid.h"

enum { FORMS = 7 };

static amc_body_desc any_body(int form) {
    static const amc_vec2 wedge[] = {{-0.4, -0.3}, {0.5, -0.2}, {0.1, 0.45}};
    static amc_vec2 wheel[11];
    static amc_shape parts[2];
    for (int i = 0; i < 11; i++) wheel[i] = amc_vec2_rotate(amc_v2(0.45, 0), 2 * AMC_PI * i / 11);
    parts[0] = amc_box(0.7, 0.2);
    parts[1] = amc_circle(0.21);
    parts[1].offset = amc_v2(0.3, 0.13);
    amc_shape rounded = amc_box(0.6, 0.5);
    rounded.radius = 0.11;
    const amc_body_desc forms[FORMS] = {
        {.shape = amc_circle(0.4)},
        {.shape = amc_box(0.8, 0.55)},
        {.shape = rounded},
        {.shape = amc_polygon(wedge, 3)},
        {.shape = amc_polygon(wheel, 11)},
        {.shape = amc_segment(amc_v2(-0.3, -0.1), amc_v2(0.25, 0.1), 0.17)},
        {.shapes = parts, .shape_count = 2},
    };
    amc_body_desc desc = forms[form % FORMS];
    desc.material.friction = amc_random(0, 1);
    desc.material.density = amc_random(0.5, 3);
    desc.material.elasticity = form % 3 ? 0 : amc_random(0, 1);
    return desc;
}

static amc_body add_turned(double x, double y, amc_body_desc desc) {
    amc_controlee_desc placed = {.position = {x, y}, .angle = amc_random(-7, 7)};
    return amc_body_add(amc_controlee_add(rig_manager(), &placed), &desc);
}

static void add_bowl(void) {
    amc_vec2 points[25];
    for (int i = 0; i < 25; i++) points[i] = amc_vec2_rotate(amc_v2(-9, 0), AMC_PI * i / 24);
    rig_add(0, 9,
            (amc_body_desc){AMC_BODY_STATIC, amc_chain(points, 25, 0),
                            .material = {.friction = 0.9, .elasticity = 1}});
}

static const amc_joint_desc JOINTS[] = {
    {AMC_JOINT_PIVOT, .anchor_a = {0.5, -0.5}, .anchor_b = {-0.4, 0.6}},
    {AMC_JOINT_PIN, .anchor_a = {0.2, 0.1}, .anchor_b = {-0.1, 0.3}},
    {AMC_JOINT_SLIDE, .anchor_a = {0.2, 0.1}, .min = 0.9, .max = 1.6},
    {AMC_JOINT_GROOVE, .anchor_a = {0.2, 0.1}, .groove_end = {1.3, -0.4}},
    {AMC_JOINT_SPRING, .anchor_b = {-0.1, 0.3}, .stiffness = 30, .damping = 0.7},
    {AMC_JOINT_ROTARY_SPRING, .angle = 0.4, .stiffness = 3, .damping = 0.1},
    {AMC_JOINT_ROTARY_LIMIT, .min = -0.2, .max = 1.1},
    {AMC_JOINT_RATCHET, .ratchet = 0.3},
    {AMC_JOINT_GEAR, .ratio = -1.7},
    {AMC_JOINT_MOTOR, .rate = 2.3},
};

void build_joints(void) {
    rig_add_floor();
    for (int i = 0; i < 30; i++) {
        amc_body a = add_turned(3 * i - 45, 4, any_body(i)),
                 b = add_turned(3 * i - 44, 3, any_body(i + 3));
        amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, .b = a, .anchor_a = {3 * i - 45.5, 6}});
        amc_joint_desc joint = JOINTS[i % 10];
        joint.a = a;
        joint.b = b;
        joint.max_force = i / 10 == 1 ? 9 : 0;
        joint.break_force = i / 10 == 2 ? 40 : 0;
        assert_true(amc_joint_add(&joint).id);
    }
}

void build_shapes(void) {
    add_bowl();
    for (int i = 0; i < 70; i++) {
        int row = i / 10;
        add_turned(1.1 * (i % 10) - 5, 4 + 1.2 * row, any_body(i));
    }
}

static bool one_way(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    return cpArbiterGetNormal(arbiter).y > 0.5;
}

static void kick_back(amc_control self, const amc_contact *contact) {
    (void)self;
    amc_vec2 impulse =
        amc_vec2_scale(contact->normal, contact->sensor ? 1 : 0.1 * contact->impulse);
    amc_body_apply_impulse_at(amc_body_of(contact->other), impulse, contact->point);
}

void build_terrain(void) {
    rig_add_floor();
    for (int i = 0; i < 24; i++) {
        amc_body_desc tile = {AMC_BODY_STATIC, amc_box(1, 0.4),
                              .material = {.friction = 1, .surface_velocity = {1.7, 0}}};
        rig_add_control(rig_add(i - 12, 3, tile),
                        (amc_control_desc){.pre_solve = one_way, .contact_begin = kick_back});
        amc_body_desc thrown = any_body(i);
        thrown.velocity = amc_v2(i % 9 - 4, amc_random(5, 12));
        add_turned(i - 12, 1, thrown);
    }
    amc_shape zone = amc_box(6, 1);
    zone.sensor = true;
    rig_add_control(add_turned(3, 5, (amc_body_desc){AMC_BODY_STATIC, zone}),
                    (amc_control_desc){.contact_begin = kick_back});
}

static void dig(amc_control self, double dt) {
    (void)dt;
    int column = amc_random_int(1, 22);
    amc_cell cell = {column, amc_random_int(1, 2)};
    if (amc_random(0, 1) < 0.1)
        amc_grid_set_cell(amc_body_of(amc_control_owner(self)), cell,
                          (uint32_t)amc_random_int(EMPTY, WIRE));
}

void build_grid(void) {
    amc_body grid = add_drawn_grid((amc_material){.friction = 0.7, .elasticity = 0.8},
                                   DRAW("#..---...===......--...#", "#\\...o.../#\\~~~~~~__../#",
                                        "#X#X######X#X#X#########", "########################"));
    amc_controlee_set_angle(amc_body_owner(grid), 0.1);
    rig_add_control(grid, (amc_control_desc){.update = dig});
    for (int i = 0; i < 42; i++) add_turned(2 + i % 21, i < 21 ? 7 : 8.5, any_body(i));
}

void build_bullets(void) {
    add_bowl();
    add_turned(0, 3, (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(4, 0.1), .angular_velocity = 23});
    for (int i = 0; i < 28; i++) {
        amc_body_desc shot = any_body(i);
        shot.bullet = i % 2;
        shot.velocity = amc_v2(i % 9 * 5 - 20, amc_random(-300, -40));
        add_turned(amc_random(-5, 5), 7 + i, shot);
    }
}

static amc_body add_limb(amc_body parent, amc_vec2 pivot, amc_vec2 span, unsigned group) {
    amc_body limb = rig_add(pivot.x, pivot.y,
                            (amc_body_desc){.shape = amc_segment(amc_v2(0, 0), span, 0.08),
                                            .material.friction = 0.6,
                                            .filter.group = group});
    if (!parent.id) return limb;
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_ROTARY_LIMIT, parent, limb, .min = -1.2, .max = 0.7});
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_MOTOR, parent, limb, .max_force = 0.01});
    amc_joint_add(
        &(amc_joint_desc){AMC_JOINT_PIVOT, parent, limb, amc_body_to_local(parent, pivot)});
    return limb;
}

void build_ragdolls(void) {
    rig_add_floor();
    for (unsigned doll = 1; doll <= 8; doll++) {
        amc_vec2 hip = {amc_random(-1, 1), 2.2 * doll}, neck = {hip.x, hip.y + 0.6};
        amc_body trunk = add_limb((amc_body){0}, hip, amc_v2(0, 0.6), doll);
        add_limb(trunk, neck, amc_v2(0, 0.2), doll);
        for (int i = 0; i < 4; i++) {
            amc_vec2 root = i < 2 ? hip : neck, span = {i % 2 ? 0.15 : -0.2, -0.35};
            add_limb(add_limb(trunk, root, span, doll), amc_vec2_add(root, span), span, doll);
        }
    }
}

static void edit_in_a_hook(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    int choice = amc_random_int(0, 99);
    if (choice == 0) cpBodySetAngle(body, amc_random(-9, 9));
    if (choice == 1) cpBodySetVelocity(body, cpv(amc_random(-3, 3), 5));
    if (choice == 2) cpBodySetTorque(body, 20);
    if (choice == 3) amc_tick_teleport(tick, body, cpv(amc_random(-3, 3), 7), 0.77);
    if (choice == 4 && amc_tick_number(tick) % 8 == 0)
        amc_tick_spawn(tick, &(amc_spawn_desc){{0.3, 8}, 2.1, {.shape = amc_box(0.5, 0.3)}});
}

static void edit_in_a_frame(amc_control self, double dt) {
    (void)dt;
    amc_controlee owner = amc_control_owner(self);
    amc_body body = amc_body_of(owner);
    int choice = amc_random_int(0, 199);
    if (choice < 3) amc_body_set_type(body, choice ? AMC_BODY_DYNAMIC : AMC_BODY_STATIC);
    if (choice == 3) amc_controlee_set_angle(owner, amc_random(-9, 9));
    bool is_dynamic = amc_body_type_of(body) == AMC_BODY_DYNAMIC;
    if (choice == 4 && is_dynamic) amc_body_apply_impulse(body, amc_v2(0.3, 2));
    if (choice == 5 && is_dynamic) amc_body_set_force(body, amc_v2(amc_random(-2, 2), 0));
    if (choice == 6 && amc_app_status().frames % 8 == 0) amc_controlee_remove(owner);
}

void build_edits(void) {
    add_bowl();
    for (int i = 0; i < 28; i++) {
        int row = i / 7;
        rig_add_control(add_turned(1.3 * (i % 7) - 4, 3 + 1.3 * row, any_body(i)),
                        (amc_control_desc){.update = edit_in_a_frame, .refresh = edit_in_a_hook});
    }
}

static void wander(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    amc_vec2 at = amc_tick_position(tick, self), velocity = amc_tick_velocity(tick, self);
    if (amc_random_int(0, 20) == 0) velocity.x = amc_random(-8, 8);
    amc_query_filter others = {.skip_body = self};
    amc_hit ahead =
        amc_tick_query_cast(tick, amc_box(0.3, 0.3), 1, at, amc_vec2_add(at, velocity), &others);
    if (amc_tick_mover(tick, self).on_ground && ahead.body.id) velocity.y = 3 + ahead.distance;
    amc_tick_set_velocity(tick, self, velocity);
    if (amc_random_int(0, 40) == 0)
        amc_tick_set_shape(tick, self, 0, any_body(amc_random_int(0, 5)).shape);
    if (amc_random_int(0, 40) == 0) amc_tick_drop_through(tick, self);
}

void build_movers(void) {
    add_bowl();
    amc_shape plank = amc_box(5, 0.2);
    plank.one_way = true;
    amc_tween_add(amc_body_owner(rig_add(0, 2, (amc_body_desc){AMC_BODY_KINEMATIC, plank})),
                  &(amc_tween_desc){.property = AMC_TWEEN_POSITION,
                                    .to = {2, 4},
                                    .seconds = 0.9,
                                    .easing = AMC_EASE_IN_OUT_SINE,
                                    .back_and_forth = true,
                                    .repeats = AMC_FOREVER});
    for (int i = 0; i < 18; i++) {
        amc_body_desc desc = any_body(i);
        desc.gravity_scale = amc_random(0.5, 2);
        desc.drag = amc_random(0, 1);
        if (i % 3 == 0)
            desc = (amc_body_desc){AMC_BODY_MOVER, desc.shape, .mover.step_height = 0.2};
        amc_body body = add_turned(1.5 * (i % 9) - 6, 5 + 1.5 * (i >= 9), desc);
        if (i % 3 == 0 && desc.shape.type)
            rig_add_control(body, (amc_control_desc){.refresh = wander});
    }
}
