/* Queries against brute force, and the physics thread's against the main thread's. The judge shares
 * no code with them: it asks Chipmunk about every shape of a twin of each body, posed where the
 * frame sees that body. */
#include "rig.h"

enum { BODIES = 120, ROUNDS = 25, QUERIES = 12 };
static const double REACH = 12, EPSILON = 1e-7;

typedef struct twin {
    amc_body body;
    cpBody *stand_in;
    cpShape *shape;
    uint32_t categories;
    bool sensor, is_circle;
} twin;

static twin twins[BODIES];
static amc_rng rng;

static double between(double low, double high) {
    return amc_rng_range(&rng, low, high);
}

static amc_vec2 somewhere(double reach) {
    double x = between(-reach, reach);
    return amc_v2(x, between(-reach, reach));
}

static void make_shape(twin *t, amc_shape *shape, amc_vec2 *points) {
    double radius = amc_rng_int(&rng, 0, 1) ? between(0.05, 0.6) : 0, size = between(0.2, 2);
    int count = amc_rng_int(&rng, 1, 7);
    amc_vec2 offset = somewhere(amc_rng_int(&rng, 0, 1));
    cpVect moved[7];
    for (int i = 0; i < count; i++) {
        points[i] = amc_vec2_rotate(amc_v2(size, 0), (i + between(0, 0.4)) * 2 * AMC_PI / count);
        moved[i] = amc_to_cpv(amc_vec2_add(points[i], offset));
    }
    t->is_circle = count == 1;
    if (count == 1) {
        *shape = amc_circle(size / 2);
        t->shape = cpCircleShapeNew(t->stand_in, size / 2, amc_to_cpv(offset));
    } else if (count == 2) {
        *shape = amc_segment(points[0], points[1], radius);
        t->shape = cpSegmentShapeNew(t->stand_in, moved[0], moved[1], radius);
    } else {
        *shape = amc_polygon(points, (size_t)count);
        shape->radius = radius;
        t->shape = cpPolyShapeNewRaw(t->stand_in, count, moved, radius);
    }
    shape->offset = offset;
}

static void make_twin(twin *t) {
    t->stand_in = cpBodyNewKinematic();
    t->categories = 1u << amc_rng_int(&rng, 0, 2);
    t->sensor = amc_rng_int(&rng, 0, 4) == 0;
    amc_vec2 points[7], at = somewhere(REACH);
    amc_body_desc desc = {(amc_body_type)amc_rng_int(&rng, 0, 2),
                          .filter.categories = t->categories};
    make_shape(t, &desc.shape, points);
    desc.shape.sensor = t->sensor;
    if (desc.type != AMC_BODY_STATIC) {
        desc.velocity = somewhere(4);
        desc.angular_velocity = between(-5, 5);
    }
    t->body = rig_add(at.x, at.y, desc);
    assert_true(t->body.id);
}

static void free_twin(const twin *t) {
    amc_controlee_remove(amc_body_owner(t->body));
    cpShapeFree(t->shape);
    cpBodyFree(t->stand_in);
}

static void stir(void) {
    twin *t = &twins[amc_rng_int(&rng, 0, BODIES - 1)];
    switch (amc_rng_int(&rng, 0, 3)) {
    case 0:
        amc_controlee_set_position(amc_body_owner(t->body), somewhere(REACH));
        break;
    case 1:
        amc_controlee_set_angle(amc_body_owner(t->body), between(-9, 9));
        break;
    case 2:
        amc_body_set_type(t->body, (amc_body_type)amc_rng_int(&rng, 0, 2));
        break;
    default:
        free_twin(t), make_twin(t);
    }
    for (t = twins; t < twins + BODIES; t++) {
        cpBodySetAngle(t->stand_in, amc_body_angle(t->body));
        cpBodySetPosition(t->stand_in, amc_to_cpv(amc_body_position(t->body)));
        cpShapeCacheBB(t->shape);
    }
}

static bool passes(const twin *t, const amc_query_filter *filter) {
    return (filter->sensors || !t->sensor) && (filter->categories & t->categories);
}

static double distance_to(const twin *t, amc_vec2 point) {
    return cpShapePointQuery(t->shape, amc_to_cpv(point), NULL);
}

/* Returns infinity for a miss. */
static double distance_along(const twin *t, amc_vec2 from, amc_vec2 to) {
    cpSegmentQueryInfo hit;
    bool met = cpShapeSegmentQuery(t->shape, amc_to_cpv(from), amc_to_cpv(to), 0, &hit);
    return met ? hit.alpha * amc_vec2_length(amc_vec2_sub(to, from)) : HUGE_VAL;
}

/* The distance to a convex shape is convex, so a search finds its least along each side. */
static bool overlaps(const twin *t, amc_bounds box) {
    cpBB bounds = cpBBNew(box.min.x, box.min.y, box.max.x, box.max.y);
    if (!cpBBIntersects(bounds, cpShapeGetBB(t->shape))) return false;
    if (cpBBContainsBB(bounds, cpShapeGetBB(t->shape))) return true;
    amc_vec2 corners[] = {
        box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}, box.min};
    for (size_t side = 0; side < 4; side++) {
        amc_vec2 a = corners[side], b = corners[side + 1];
        for (int step = 0; step < 60; step++) {
            amc_vec2 near_a = amc_vec2_lerp(a, b, 1.0 / 3), near_b = amc_vec2_lerp(b, a, 1.0 / 3);
            *(distance_to(t, near_a) < distance_to(t, near_b) ? &b : &a) =
                distance_to(t, near_a) < distance_to(t, near_b) ? near_b : near_a;
        }
        if (distance_to(t, a) < EPSILON) return true;
    }
    return false;
}

static bool is_among(const twin *t, const amc_hit *hits, size_t count) {
    while (count && hits[count - 1].body.id != t->body.id) count--;
    return count > 0;
}

static const twin *twin_of(amc_hit hit) {
    const twin *t = twins;
    while (t < twins + BODIES - 1 && t->body.id != hit.body.id) t++;
    return t;
}

static size_t check_many(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter) {
    amc_bounds box = {from, {from.x + between(0, 4), 0}};
    box.max.y = from.y + between(0, 4);
    amc_hit at_point[BODIES], in_box[BODIES], on_ray[BODIES];
    size_t counts[] = {amc_query_point(from, filter, at_point, BODIES),
                       amc_query_box(box, filter, in_box, BODIES),
                       amc_query_ray_all(from, to, filter, on_ray, BODIES)};
    size_t expected = 0;
    for (const twin *t = twins; t < twins + BODIES; t++) {
        bool holds = passes(t, filter) && distance_to(t, from) <= 0;
        bool boxed = passes(t, filter) && overlaps(t, box);
        bool crossed = passes(t, filter) && isfinite(distance_along(t, from, to));
        assert_int_equal(is_among(t, at_point, counts[0]), holds);
        assert_int_equal(is_among(t, in_box, counts[1]), boxed);
        assert_int_equal(is_among(t, on_ray, counts[2]), crossed);
        expected += (size_t)(holds + boxed + crossed);
    }
    assert_int_equal(counts[0] + counts[1] + counts[2], expected);
    return expected;
}

static void check_firsts(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter) {
    double nearest = HUGE_VAL, first = HUGE_VAL;
    for (const twin *t = twins; t < twins + BODIES; t++) {
        if (!passes(t, filter)) continue;
        nearest = fmin(nearest, distance_to(t, from));
        first = fmin(first, distance_along(t, from, to));
    }

    amc_hit hit = amc_query_nearest(from, HUGE_VAL, filter);
    assert_near(hit.distance, nearest, EPSILON);
    assert_near(distance_to(twin_of(hit), hit.point), 0, EPSILON);
    amc_vec2 back = amc_vec2_add(hit.point, amc_vec2_scale(hit.normal, hit.distance));
    assert_vec2(back, from.x, from.y, EPSILON);
    assert_int_equal(amc_query_nearest(from, 0.3, filter).body.id != 0, nearest <= 0.3);

    hit = amc_query_ray(from, to, filter);
    assert_int_equal(hit.body.id != 0, isfinite(first) != 0);
    if (!hit.body.id) return;
    assert_near(hit.distance, first, EPSILON);
    amc_vec2 above = amc_vec2_add(hit.point, hit.normal);
    if (first > 0) assert_near(distance_to(twin_of(hit), above), 1, EPSILON);
}

static double depth_of_circle(const twin *circle, const twin *other) {
    cpVect centre = cpBodyLocalToWorld(circle->stand_in, cpCircleShapeGetOffset(circle->shape));
    return cpCircleShapeGetRadius(circle->shape) - distance_to(other, amc_from_cpv(centre));
}

/* Moves a probe, and returns how deep it is in a shape. Chipmunk's collision of a circle with a
 * rounded polygon has the wrong depth. */
static double depth_in(const twin *t, const twin *probe, amc_vec2 at) {
    cpBodySetPosition(probe->stand_in, amc_to_cpv(at));
    cpShapeCacheBB(probe->shape);
    if (t->is_circle) return depth_of_circle(t, probe);
    if (probe->is_circle) return depth_of_circle(probe, t);
    cpContactPointSet set = cpShapesCollide(probe->shape, t->shape);
    double depth = 0;
    for (int i = 0; i < set.count; i++) depth = fmax(depth, -set.points[i].distance);
    return depth;
}

/* The probe is in nothing on the way to the hit, and touches the shape there.
 * Returns whether there was a hit. */
static bool check_cast(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter) {
    twin probe = {.stand_in = cpBodyNewKinematic()};
    amc_shape shape;
    amc_vec2 points[7], direction = amc_vec2_normalize(amc_vec2_sub(to, from));
    make_shape(&probe, &shape, points);
    double angle = between(-4, 4), length = amc_vec2_length(amc_vec2_sub(to, from));
    cpBodySetAngle(probe.stand_in, angle);
    amc_hit hit = amc_query_cast(shape, angle, from, to, filter);
    amc_vec2 end = hit.body.id ? amc_vec2_add(from, amc_vec2_scale(direction, hit.distance)) : to;
    for (const twin *t = twins; t < twins + BODIES && (!hit.body.id || hit.distance > 0); t++) {
        for (int i = 0; i <= 16 && passes(t, filter); i++)
            assert_true(depth_in(t, &probe, amc_vec2_lerp(from, end, i / 16.0)) < 0.0101);
    }
    if (hit.body.id && hit.distance > 0) {
        assert_true(hit.distance <= length && amc_vec2_dot(hit.normal, direction) < 0);
        assert_near(distance_to(twin_of(hit), hit.point), 0, 1e-3);
        assert_true(depth_in(twin_of(hit), &probe, end) > -1e-7);
        assert_near(distance_to(&probe, hit.point), 0, 0.02);
    }
    cpShapeFree(probe.shape);
    cpBodyFree(probe.stand_in);
    return hit.body.id && hit.distance > 0;
}

static void queries_agree_with_brute_force(void **state) {
    (void)state;
    size_t found = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        rng.state = seed;
        rig_open((amc_physics_desc){0});
        for (int i = 0; i < BODIES; i++) make_twin(&twins[i]);
        for (int query = 0; query < ROUNDS * QUERIES; query++) {
            if (query % QUERIES == 0) run_frames(amc_rng_int(&rng, 1, 3));
            stir();
            amc_query_filter filter = {(uint32_t)amc_rng_int(&rng, 1, 7), .sensors = query % 2};
            amc_vec2 from = somewhere(REACH), to = somewhere(REACH);
            if (query % 5 == 0) to.x = from.x;
            found += check_many(from, to, &filter);
            check_firsts(from, to, &filter);
        }
        for (int i = 0; i < BODIES; i++) free_twin(&twins[i]);
        assert_int_equal(amc_close(), 0);
    }
    assert_true(found > 3000);
}

static void shape_casts_agree_with_brute_force(void **state) {
    (void)state;
    size_t met = 0;
    rng.state = 7;
    rig_open((amc_physics_desc){0});
    for (int i = 0; i < BODIES; i++) make_twin(&twins[i]);
    for (int query = 0; query < ROUNDS * QUERIES; query++) {
        stir();
        amc_query_filter filter = {(uint32_t)amc_rng_int(&rng, 1, 7), .sensors = query % 2};
        amc_vec2 from = somewhere(2 * REACH);
        met += check_cast(from, somewhere(REACH), &filter);
    }
    assert_true(met > 150);
    for (int i = 0; i < BODIES; i++) free_twin(&twins[i]);
}

/* This is what one thread's queries gave for one question. */
typedef struct answers {
    amc_hit hits[3][BODIES], firsts[3];
    size_t counts[3];
} answers;

static struct question {
    amc_vec2 from, to;
    amc_query_filter filter;
    amc_shape shape;
    double reach;
    answers of_tick;
} question;

static void answer_in_a_tick(amc_tick *tick) {
    const struct question *q = &question;
    answers *a = &question.of_tick;
    amc_bounds box = {q->from, {q->from.x + 3, q->from.y + 2}};
    *a = (answers){0};
    a->counts[0] = amc_tick_query_point(tick, q->from, &q->filter, a->hits[0], BODIES);
    a->counts[1] = amc_tick_query_box(tick, box, &q->filter, a->hits[1], BODIES);
    a->counts[2] = amc_tick_query_ray_all(tick, q->from, q->to, &q->filter, a->hits[2], BODIES);
    a->firsts[0] = amc_tick_query_ray(tick, q->from, q->to, &q->filter);
    a->firsts[1] = amc_tick_query_cast(tick, q->shape, 1, q->from, q->to, &q->filter);
    a->firsts[2] = amc_tick_query_nearest(tick, q->from, q->reach, &q->filter);
}

static void answer_in_a_frame(answers *a) {
    const struct question *q = &question;
    amc_bounds box = {q->from, {q->from.x + 3, q->from.y + 2}};
    *a = (answers){0};
    a->counts[0] = amc_query_point(q->from, &q->filter, a->hits[0], BODIES);
    a->counts[1] = amc_query_box(box, &q->filter, a->hits[1], BODIES);
    a->counts[2] = amc_query_ray_all(q->from, q->to, &q->filter, a->hits[2], BODIES);
    a->firsts[0] = amc_query_ray(q->from, q->to, &q->filter);
    a->firsts[1] = amc_query_cast(q->shape, 1, q->from, q->to, &q->filter);
    a->firsts[2] = amc_query_nearest(q->from, q->reach, &q->filter);
}

static void ask_something(int number) {
    question.from = somewhere(number % 7 ? REACH : 40 * REACH);
    question.to = number % 9 ? somewhere(REACH) : question.from;
    if (number % 5 == 0) question.to.x = question.from.x;
    question.filter = (amc_query_filter){(uint32_t)amc_rng_int(&rng, 0, 7), (uint32_t)number % 3,
                                         twins[number % BODIES].body, number % 2};
    question.shape = number % 4 ? amc_box(between(0.1, 2), 0.5) : amc_circle(between(0.1, 1));
    question.reach = number % 3 ? HUGE_VAL : between(0, 2);
}

/* A `refresh` sees the bodies as the last tick left them, which is how the frame sees them too. */
static void a_tick_finds_just_what_the_frame_finds(void **state) {
    (void)state;
    static answers of_frame;
    size_t found = 0;
    rng.state = 5;
    rig_open((amc_physics_desc){.drag = 1, .sleep_after = 0.2, .sleep_speed = 0.5});
    for (int i = 0; i < BODIES; i++) {
        make_twin(&twins[i]);
        /* Some shapes collide with nothing, which Chipmunk's own queries would not find. */
        amc_body_set_filter(twins[i].body, (amc_filter){twins[i].categories, i % 4 ? 0 : UINT32_MAX,
                                                        (uint32_t)i % 3});
        if (i % 10 == 0) amc_body_set_shape_enabled(twins[i].body, 0, false);
    }
    ask_something(0);
    amc_manager_add(&(amc_manager_desc){.refresh = answer_in_a_tick});
    run_frames(ROUND_TRIP);
    for (int number = 1; number < 400; number++) {
        ask_something(number);
        run_frames(1);
        answer_in_a_frame(&of_frame);
        assert_memory_equal(&of_frame, &question.of_tick, sizeof of_frame);
        found += of_frame.counts[0] + of_frame.counts[1] + of_frame.counts[2];
    }
    assert_true(found > 400);
    for (int i = 0; i < BODIES; i++) free_twin(&twins[i]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(queries_agree_with_brute_force),
        app_test(shape_casts_agree_with_brute_force),
        app_test(a_tick_finds_just_what_the_frame_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
