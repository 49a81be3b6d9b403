/* 10,000 spawns and removals a second, with joints and sensors, from both threads. Every
 * `initialize` has its `cleanup`, after its `detach`; every begin has its end; no handle comes back
 * to life; and the heap stops growing. */
#include "stress.h"

#include <inttypes.h>
#include <stdlib.h>

enum { HZ = 100, SPAWNS_PER_FRAME = 100, TICK_SPAWNS = 5, POPULATION = 800, GRAVES = 256 };
enum { MOST_CONTACTS = 96, ZONES = 4 };
static const double HALF_WIDTH = 20, HEIGHT = 25;

typedef struct touch {
    uint64_t other;
    size_t shape, other_shape;
} touch;

/* This is what is known of one Control. amc does not own the memory, so it outlives a cleanup that
 * comes too early. */
typedef struct life {
    amc_controlee owner;
    amc_body body;
    amc_control control;
    double mass;
    /* Only the physics thread touches these two flags, until amc calls `cleanup`. */
    bool attached, detached;
    size_t touch_count, touch_room;
    touch touches[];
} life;

typedef struct churn_run {
    amc_manager herd;
    amc_controlee ring[POPULATION];
    size_t births, initialized, cleaned;
    struct {
        amc_controlee owner;
        amc_body body;
        amc_control control;
    } graves[GRAVES];
} churn_run;

static churn_run churn;

static life *life_in(amc_tick *tick) {
    return *(life **)amc_tick_local(tick);
}

static void attach(amc_tick *tick) {
    CHECK(!life_in(tick)->attached, "a Control was attached twice");
    life_in(tick)->attached = true;
}

static void detach(amc_tick *tick) {
    life *own = life_in(tick);
    CHECK(own->attached && !own->detached, "a Control was detached out of turn");
    own->detached = true;
}

static void refresh(amc_tick *tick) {
    const life *own = life_in(tick);
    cpBody *body = amc_tick_body(tick);
    CHECK(own->attached && !own->detached && amc_tick_has_body(tick),
          "a Control was refreshed outside its life");
    if (cpBodyGetType(body) != CP_BODY_TYPE_DYNAMIC) return;
    CHECK(cpBodyGetMass(body) == own->mass, "a Control was given another's body");
    if (amc_random(0, 1) < 0.01) amc_tick_remove(tick, body);
}

static void initialize_life(amc_control self) {
    ((life *)amc_control_data(self))->control = self;
    churn.initialized++;
    count_operations(1);
}

static void clean_up_life(amc_control self) {
    life *own = amc_control_data(self);
    CHECK(own->detached, "early cleanup: a Control was cleaned up before its detach");
    CHECK(own->control.id == self.id, "a Control was cleaned up with another's data");
    size_t grave = churn.cleaned++ % GRAVES;
    churn.graves[grave].owner = own->owner;
    churn.graves[grave].body = own->body;
    churn.graves[grave].control = self;
    free(own);
    count_operations(1);
}

static touch *find_touch(life *own, const amc_contact *contact) {
    for (size_t i = 0; i < own->touch_count; i++) {
        touch *t = &own->touches[i];
        if (t->other == contact->other.id && t->shape == contact->shape &&
            t->other_shape == contact->other_shape)
            return t;
    }
    return NULL;
}

static void contact_begin(amc_control self, const amc_contact *contact) {
    life *own = amc_control_data(self);
    CHECK(contact->tick <= amc_app_status().ticks, "an event came ahead of its tick");
    CHECK(own->touch_count < own->touch_room, "more contacts are open than can be touching");
    own->touches[own->touch_count++] =
        (touch){contact->other.id, contact->shape, contact->other_shape};
    count_operations(1);
}

static void contact_end(amc_control self, const amc_contact *contact) {
    life *own = amc_control_data(self);
    touch *begun = find_touch(own, contact);
    CHECK(begun, "a contact ended at tick %" PRIu64 " that had not begun", contact->tick);
    *begun = own->touches[--own->touch_count];
    count_operations(1);
}

static void inspect(amc_control self, double dt) {
    (void)dt;
    const life *own = amc_control_data(self);
    CHECK(own->control.id == self.id && amc_body_of(own->owner).id == own->body.id &&
              amc_body_mass(own->body) == own->mass,
          "a Control was updated with another's data or body");
    for (size_t i = 0; i < own->touch_count; i++) {
        amc_controlee other = {own->touches[i].other};
        expect_refusals(true);
        CHECK(!other.id || amc_controlee_manager(other).id,
              "a contact never ended, and the other side has been cleaned up");
        expect_refusals(false);
    }
}

static life *give_life(amc_controlee owner, size_t touch_room) {
    life *own = malloc(sizeof *own + touch_room * sizeof(touch));
    CHECK(own, "out of memory");
    amc_body body = amc_body_of(owner);
    *own = (life){owner, body, .mass = amc_body_mass(body), .touch_room = touch_room};
    amc_control_add(owner, &(amc_control_desc){.data = AMC_BORROW(own),
                                               .initialize = initialize_life,
                                               .update = inspect,
                                               .cleanup = clean_up_life,
                                               .contact_begin = contact_begin,
                                               .contact_end = contact_end,
                                               .attach = attach,
                                               .detach = detach,
                                               .refresh = refresh,
                                               .local = AMC_COPY(life *, own)});
    return own;
}

/* Each newcomer takes the place of the oldest. */
static void adopt(amc_controlee newcomer) {
    give_life(newcomer, MOST_CONTACTS);
    amc_controlee *place = &churn.ring[churn.births++ % POPULATION];
    if (amc_controlee_is_alive(*place)) amc_controlee_remove(*place);
    *place = newcomer;
}

static amc_spawn_desc any_creature(void) {
    amc_shape shape = amc_random_int(0, 1) ? amc_circle(0.4) : amc_box(0.7, 0.7);
    shape.sensor = amc_random_int(0, 7) == 0;
    amc_spawn_desc desc = {.body = {.shape = shape, .mass = amc_random(1, 2)}, .adopt = adopt};
    desc.position.x = amc_random(-HALF_WIDTH, HALF_WIDTH);
    desc.position.y = amc_random(0, HEIGHT);
    desc.body.bullet = amc_random_int(0, 31) == 0;
    desc.body.velocity.x = amc_random_int(0, 1) ? amc_random(-20, 20) : 0;
    return desc;
}

/* A tick spawns only when a frame asks it to, so that a slow main thread is not swamped. */
static void spawn_in_tick(amc_tick *tick, const void *bytes, size_t size) {
    (void)bytes;
    (void)size;
    amc_spawn_desc desc = any_creature();
    amc_tick_spawn(tick, &desc);
}

static void spawn(void) {
    amc_spawn_desc desc = any_creature();
    amc_body body = add_body(churn.herd, desc.position, desc.body);
    adopt(amc_body_owner(body));
    CHECK(amc_body_position(body).x == desc.position.x, "a new body has another's pose");

    amc_controlee partner = churn.ring[amc_random_int(0, POPULATION - 1)];
    if (amc_random_int(0, 3) || !amc_controlee_is_alive(partner)) return;
    if (amc_body_of(partner).id == body.id) return;
    static const amc_joint_desc JOINTS[] = {
        {.type = AMC_JOINT_PIVOT},
        {.type = AMC_JOINT_PIN},
        {.type = AMC_JOINT_SLIDE, .max = 1},
        {.type = AMC_JOINT_GROOVE, .groove_end = {1, 0}},
        {.type = AMC_JOINT_SPRING, .stiffness = 5},
        {.type = AMC_JOINT_ROTARY_SPRING, .stiffness = 5},
        {.type = AMC_JOINT_ROTARY_LIMIT, .max = 1},
        {.type = AMC_JOINT_RATCHET, .ratchet = 1},
        {.type = AMC_JOINT_GEAR, .ratio = 2},
        {.type = AMC_JOINT_MOTOR},
    };
    amc_joint_desc joint = JOINTS[amc_random_int(0, AMC_JOINT_MOTOR)];
    joint.a = body;
    joint.b = amc_body_of(partner);
    joint.max_force = 50;
    joint.break_force = amc_random_int(0, 1) * 40;
    amc_joint_add(&joint);
}

static void check_graves(void) {
    for (size_t i = 0; i < GRAVES; i++) {
        CHECK(!amc_controlee_is_alive(churn.graves[i].owner) &&
                  !amc_body_is_alive(churn.graves[i].body) &&
                  !amc_control_is_alive(churn.graves[i].control),
              "reused slot: a handle that was cleaned up is alive again");
    }
}

static void run_frames(amc_control spawner, int frames) {
    for (int frame = 0; frame < frames; frame++) {
        for (int i = 0; i < TICK_SPAWNS; i++) amc_control_send(spawner, NULL, 0);
        for (int i = TICK_SPAWNS; i < SPAWNS_PER_FRAME; i++) spawn();
        check_graves();
        run_frame();
    }
}

static void add_zones(life *zones[ZONES]) {
    amc_manager scenery = amc_manager_add(NULL);
    add_pen(scenery, HALF_WIDTH + 1);
    for (int i = 0; i < ZONES; i++) {
        amc_body_desc desc = {i % 2 ? AMC_BODY_KINEMATIC : AMC_BODY_STATIC, amc_box(6, 6)};
        desc.shape.sensor = true;
        amc_body zone = add_body(scenery, amc_v2(8 * i - 12, 5), desc);
        zones[i] = give_life(amc_body_owner(zone), POPULATION);
    }
}

void stress_churn(stress_round *round) {
    churn = (churn_run){0};
    amc_settings settings = round_settings(round, any_clock(round), HZ);
    open_app((amc_app_desc){.settings = settings});
    bool sleeps = chance(&round->rng, 0.5);
    amc_physics_add(&(amc_physics_desc){
        .gravity = {0, sleeps ? 0 : -10}, .sleep_after = sleeps ? 0.02 : 0, .sleep_speed = 0.5});
    life *zones[ZONES];
    add_zones(zones);
    churn.herd = amc_manager_add(NULL);
    amc_control spawner = amc_control_add(amc_controlee_add(churn.herd, NULL),
                                          &(amc_control_desc){.receive = spawn_in_tick});

    run_frames(spawner, round->quick ? 15 : HZ);
    size_t warm = amc_profile_memory();
    run_frames(spawner, round->quick ? 15 : 3 * HZ);
    /* On the real clock the queues grow to the longest delay so far, which has no bound. */
    size_t heap = amc_profile_memory();
    CHECK(settings.clock == AMC_CLOCK_REAL || round->quick || heap <= warm + warm / 8,
          "at a steady population the heap grew from %zu to %zu bytes", warm, heap);

    amc_manager_remove(churn.herd);
    settle();
    CHECK(churn.initialized == churn.cleaned + ZONES, "%zu Controls were never cleaned up",
          churn.initialized - churn.cleaned - ZONES);
    CHECK(amc_app_status().bodies == ZONES + 1, "%zu bodies are left", amc_app_status().bodies);
    for (int i = 0; i < ZONES; i++)
        CHECK(!zones[i]->touch_count, "%zu contacts never ended", zones[i]->touch_count);
    close_app();
    CHECK(churn.initialized == churn.cleaned, "closing did not clean up every Control");
}
