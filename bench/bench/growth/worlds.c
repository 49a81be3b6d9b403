#include "worlds.h"

#include "../options.h"

typedef struct opening {
    growth_run *run;
    amc_physics_desc physics;
    void (*initialize)(void);
} opening;

static bool is_open;

static void populate(void *user) {
    const opening *asked = user;
    amc_physics_add(&asked->physics);
    if (asked->initialize) asked->initialize();
    asked->run->manager = amc_manager_add(&(amc_manager_desc){.id = "World"});
}

static void ignore_mail(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
}

void growth_open(growth_run *run, amc_physics_desc physics, void (*initialize)(void)) {
    static opening asked;
    asked = (opening){run, physics, initialize};
    is_open = amc_open(&(amc_app_desc){.initialize = populate,
                                       .mail = ignore_mail,
                                       .user = &asked,
                                       .settings = {.headless = true,
                                                    .single_thread = true,
                                                    .stepper = bench_asked.stepper,
                                                    .substeps = bench_asked.substeps}});
    growth_expect(is_open, "the Application to open");
}

void growth_close(growth_run *run) {
    (void)run;
    is_open = false;
    growth_expect(amc_close() == 0, "the Application to close with status 0");
}

bool growth_is_open(void) {
    return is_open;
}

void growth_frames(size_t count) {
    for (size_t i = 0; i < count; i++) growth_expect(amc_frame(), "the Application to go on");
}

void growth_await_sleep(const growth_run *run) {
    enum { MAX_FRAMES = 60 };
    size_t asleep = 0;
    for (int frame = 0; frame < MAX_FRAMES && asleep < run->n; frame++) {
        growth_frames(1);
        while (asleep < run->n && amc_body_is_sleeping(run->bodies[asleep])) asleep++;
    }
    growth_expect(asleep == run->n, "every body to fall asleep");
    growth_frames(3);
}

amc_controlee growth_add_controlee(const growth_run *run, amc_vec2 position) {
    return amc_controlee_add(run->manager, &(amc_controlee_desc){.position = position});
}

amc_body growth_add_body(const growth_run *run, amc_vec2 position, amc_body_desc desc) {
    return amc_body_add(growth_add_controlee(run, position), &desc);
}

amc_control growth_add_control(amc_body body, amc_control_desc desc) {
    return amc_control_add(amc_body_owner(body), &desc);
}

static void ignore_contact(amc_control self, const amc_contact *contact) {
    (void)self, (void)contact;
}

amc_control growth_listen(amc_body body) {
    return growth_add_control(
        body, (amc_control_desc){.contact_begin = ignore_contact, .contact_end = ignore_contact});
}

amc_vec2 growth_cell(const growth_run *run, size_t index, double spacing) {
    size_t side = (size_t)ceil(sqrt((double)run->n)), row = index / side;
    return amc_v2((double)(index % side) * spacing, (double)row * spacing);
}

void growth_ignore_update(amc_control self, double dt) {
    (void)self, (void)dt;
}

void growth_ignore_tick(amc_tick *tick) {
    (void)tick;
}

static void add_grid(growth_run *run, amc_body_type type, double spacing) {
    for (size_t i = 0; i < run->n; i++) {
        run->bodies[i] = growth_add_body(run, growth_cell(run, i, spacing),
                                         (amc_body_desc){.type = type, .shape = amc_box(1, 1)});
        run->controlees[i] = amc_body_owner(run->bodies[i]);
    }
}

amc_body growth_add_floor(const growth_run *run, amc_body_type type) {
    double width = (double)run->n;
    return growth_add_body(run, amc_v2(width / 2, -0.5),
                           (amc_body_desc){.type = type, .shape = amc_box(width + 2, 1)});
}

void growth_add_row(growth_run *run, amc_body_type type) {
    for (size_t i = 0; i < run->n; i++) {
        run->bodies[i] = growth_add_body(run, amc_v2((double)i, 0.249),
                                         (amc_body_desc){.type = type, .shape = amc_circle(0.25)});
        run->controlees[i] = amc_body_owner(run->bodies[i]);
    }
}

void growth_empty(growth_run *run) {
    growth_open(run, (amc_physics_desc){GROWTH_SLEEPY}, NULL);
}

void growth_tiles(growth_run *run) {
    growth_empty(run);
    add_grid(run, AMC_BODY_STATIC, 1);
    growth_frames(4);
}

void growth_awake(growth_run *run) {
    growth_open(run, (amc_physics_desc){0}, NULL);
    add_grid(run, AMC_BODY_DYNAMIC, 2);
    growth_frames(3);
}

void growth_sleepers(growth_run *run) {
    growth_empty(run);
    add_grid(run, AMC_BODY_DYNAMIC, 2);
    growth_await_sleep(run);
}

void growth_packed(growth_run *run) {
    growth_open(run, (amc_physics_desc){0}, NULL);
    add_grid(run, AMC_BODY_DYNAMIC, 0.999);
    growth_frames(3);
}

void growth_island(growth_run *run) {
    growth_empty(run);
    add_grid(run, AMC_BODY_DYNAMIC, 0.999);
    growth_await_sleep(run);
}

void growth_grounded(growth_run *run) {
    growth_open(run, (amc_physics_desc){GROWTH_SLEEPY, .gravity = {0, -1}}, NULL);
    run->hub = growth_add_floor(run, AMC_BODY_STATIC);
    growth_listen(run->hub);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_await_sleep(run);
}

void growth_raft(growth_run *run) {
    growth_open(run, (amc_physics_desc){.sleep_after = 100}, NULL);
    run->hub = growth_add_floor(run, AMC_BODY_DYNAMIC);
    growth_add_row(run, AMC_BODY_DYNAMIC);
    growth_frames(3);
}

static void pin_all(growth_run *run) {
    for (size_t i = 0; i < run->n; i++) {
        run->joints[i] = amc_joint_add(&(amc_joint_desc){
            .type = AMC_JOINT_PIN, .a = run->hub, .b = run->bodies[i], .anchor_a = {-1, -1}});
    }
}

void growth_pinned(growth_run *run) {
    growth_empty(run);
    add_grid(run, AMC_BODY_DYNAMIC, 2);
    pin_all(run);
    growth_await_sleep(run);
}

void growth_spokes(growth_run *run) {
    growth_open(run, (amc_physics_desc){.sleep_after = 100}, NULL);
    run->hub = growth_add_body(run, amc_v2(-9, -9), (amc_body_desc){.shape = amc_circle(2)});
    add_grid(run, AMC_BODY_DYNAMIC, 2);
    pin_all(run);
    growth_frames(3);
}
