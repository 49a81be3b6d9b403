/* Growth cases for the calls that physics-thread hooks make. Each case sends a Control a message
 * that says which call to make. */
#include "worlds.h"

typedef struct request {
    void (*call)(amc_tick *tick, cpBody *body);
    amc_body body;
} request;

static void serve(amc_tick *tick, const void *bytes, size_t size) {
    (void)size;
    const request *asked = bytes;
    cpBody *body = amc_tick_find_body(tick, asked->body);
    growth_expect(body, "the tick to find the body");
    asked->call(tick, body);
}

static void request_call(growth_run *run, size_t index,
                         void (*call)(amc_tick *tick, cpBody *body)) {
    if (!run->controls[0].id) {
        run->controls[0] = amc_control_add(growth_add_controlee(run, amc_v2(0, 0)),
                                           &(amc_control_desc){.receive = serve});
    }
    amc_control_send(run->controls[0], &(request){call, run->bodies[index]}, sizeof(request));
}

static void spawn_in_tick(amc_tick *tick, cpBody *body) {
    amc_vec2 above = amc_from_cpv(cpvadd(cpBodyGetPosition(body), cpv(0, 1)));
    amc_tick_spawn(tick, &(amc_spawn_desc){.position = above, .body.shape = amc_circle(0.2)});
}

static void remove_in_tick(amc_tick *tick, cpBody *body) {
    amc_tick_remove(tick, body);
}

static void teleport_in_tick(amc_tick *tick, cpBody *body) {
    amc_tick_teleport(tick, body, cpvadd(cpBodyGetPosition(body), cpv(1e-4, 0)), 0);
}

static void push_in_tick(amc_tick *tick, cpBody *body) {
    (void)tick;
    cpBodySetVelocity(body, cpv(1e-4, 0));
}

static void query_in_tick(amc_tick *tick, cpBody *body) {
    cpShape *shape = cpSpacePointQueryNearest(amc_tick_space(tick), cpBodyGetPosition(body), 1,
                                              CP_SHAPE_FILTER_ALL, NULL);
    growth_expect(shape && amc_tick_shape_owner(tick, shape).id, "the query to find a body");
}

static void ask_each_kind_in_tick(amc_tick *tick, cpBody *body) {
    amc_vec2 place = amc_from_cpv(cpBodyGetPosition(body)), far = {place.x + 1e4, place.y + 7e3};
    amc_bounds box = {place, {place.x + 2, place.y + 2}};
    growth_expect(amc_tick_query_point(tick, place, NULL, NULL, 0) &&
                      amc_tick_query_box(tick, box, NULL, NULL, 0) &&
                      amc_tick_query_ray(tick, place, far, NULL).body.id &&
                      amc_tick_query_cast(tick, amc_box(1, 1), 0, place, far, NULL).body.id &&
                      amc_tick_query_nearest(tick, place, HUGE_VAL, NULL).body.id,
                  "each query to find the body");
}

static void ask_each_kind(growth_run *run, size_t index) {
    request_call(run, index, ask_each_kind_in_tick);
}

static void spawn(growth_run *run, size_t index) {
    request_call(run, index, spawn_in_tick);
}

static void remove_body(growth_run *run, size_t index) {
    request_call(run, index, remove_in_tick);
}

static void teleport(growth_run *run, size_t index) {
    request_call(run, index, teleport_in_tick);
}

static void push(growth_run *run, size_t index) {
    request_call(run, index, push_in_tick);
}

static void query(growth_run *run, size_t index) {
    request_call(run, index, query_in_tick);
}

void growth_of_ticks(void) {
    enum { N = GROWTH_DENSE_N };
    static const growth_case cases[] = {
        {"tick-spawn/awake", growth_awake, .each = spawn},
        {"tick-spawn/sleepers/paced", growth_sleepers, .each_frame = spawn},
        {"tick-remove/tiles", growth_tiles, .each = remove_body},
        {"tick-remove/packed", growth_packed, .each = remove_body, .n = N},
        {"tick-remove/sleepers", growth_sleepers, .each = remove_body},
        {"tick-remove/sleepers/paced", growth_sleepers, .each_frame = remove_body},
        {"tick-remove/grounded", growth_grounded, .each = remove_body, .n = N},
        {"tick-remove/spokes", growth_spokes, .each = remove_body, .n = N},
        {"tick-teleport/tiles", growth_tiles, .each = teleport},
        {"tick-teleport/sleepers", growth_sleepers, .each = teleport},
        {"tick-teleport/raft", growth_raft, .each = teleport, .n = N},
        {"tick-push/sleepers", growth_sleepers, .each = push},
        {"tick-query/tiles", growth_tiles, .each = query},
        {"tick-query/sleepers", growth_sleepers, .each = query},
        {"tick-checked-query/tiles", growth_tiles, .each = ask_each_kind},
        {"tick-checked-query/sleepers", growth_sleepers, .each = ask_each_kind},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
