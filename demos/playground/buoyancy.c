/* Water is a sensor whose `pre_solve` pushes on the part of each body that is under its surface. */
#include "playground.h"

static const double LEVEL = 8, WATER_DENSITY = 1, WATER_DRAG = 2;
enum { FLOATS = 2, MAX_CORNERS = 16 };

static bool buoy(amc_tick *tick, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, water, shape);
    cpBody *body = cpShapeGetBody(shape);

    amc_vec2 corners[MAX_CORNERS], under[MAX_CORNERS + 1];
    int count = cpPolyShapeGetCount(shape);
    for (int i = 0; i < count; i++)
        corners[i] = amc_from_cpv(cpBodyLocalToWorld(body, cpPolyShapeGetVert(shape, i)));
    count = (int)clip(corners, (size_t)count, amc_v2(1, LEVEL), amc_v2(0, LEVEL), under);

    cpVect wet[MAX_CORNERS + 1];
    for (int i = 0; i < count; i++) wet[i] = amc_to_cpv(under[i]);
    double displaced = WATER_DENSITY * cpAreaForPoly(count, wet, 0);
    if (displaced < 1e-6) return true;

    cpVect center = cpCentroidForPoly(count, wet);
    cpVect lift = cpvneg(cpSpaceGetGravity(amc_tick_space(tick)));
    cpVect drag = cpvmult(cpBodyGetVelocityAtWorldPoint(body, center), -WATER_DRAG);
    cpBodyApplyForceAtWorldPoint(body, cpvmult(cpvadd(lift, drag), displaced), center);
    double moment = cpMomentForPoly(displaced, count, wet, cpvneg(center), 0);
    cpBodySetTorque(body,
                    cpBodyGetTorque(body) - WATER_DRAG * moment * cpBodyGetAngularVelocity(body));
    return true;
}

static void drop(amc_manager self, double x, double y, amc_shape shape, double density) {
    place(self, x, y,
          (amc_body_desc){.shape = shape,
                          .material = {.friction = 0.6, .density = density},
                          .filter.categories = FLOATS,
                          .angular_velocity = amc_random(-0.4, 0.4)});
}

static void build(amc_manager self) {
    place_room(self);
    amc_shape pool = amc_box(31.6, LEVEL);
    pool.sensor = true;
    /* The water ignores all but the bodies that `drop` makes, since `buoy` needs polygons. */
    pool.filter = &(amc_filter){.ignores = ~(uint32_t)FLOATS};
    amc_body water =
        place(self, 0, LEVEL / 2, (amc_body_desc){.type = AMC_BODY_STATIC, .shape = pool});
    amc_control_add(amc_body_owner(water), &(amc_control_desc){.pre_solve = buoy});

    static const amc_vec2 hull[] = {{-5, 1}, {-3.5, -1}, {3.5, -1}, {5, 1}};
    static const amc_vec2 berg[] = {{-2.5, -1}, {-0.5, -2.5}, {2.5, -1}, {1.5, 1.5}, {-1, 2}};
    drop(self, 0, 9, amc_polygon(hull, 4), 0.3);
    for (int i = 0; i < 3; i++) drop(self, 1.5 * (i - 1), 11 + 0.5 * i, amc_box(1.2, 1.2), 0.6);
    drop(self, 10, 12, amc_polygon(berg, 5), 0.85);
    drop(self, -13, 13, amc_box(2, 2), 0.25);
    drop(self, -9, 15, amc_box(4, 0.6), 0.5);
    drop(self, -7, 11, amc_box(1.5, 1.5), 2.5);
}

static void draw(amc_manager self) {
    (void)self;
    amc_draw_in_world(1);
    amc_draw_gradient(amc_rect(-15.8, 0, 31.6, LEVEL), 0x0A3C96A0u, 0x2E96F080u);
    amc_draw_line(amc_v2(-15.8, LEVEL), amc_v2(15.8, LEVEL), 0.1, 0x9CD4FFFFu);
}

static const gesture SCRIPT[] = {
    {3, 2, AMC_MOUSE_LEFT, {10, 7}, {8, 2}}, {6, 2, AMC_MOUSE_LEFT, {-7, 0.7}, {-3, 14}}, {0}};

const scene buoyancy_scene = {
    "Push things under, or load the boat.", {.initialize = build, .draw = draw}, SCRIPT};
