/* A fast writer against fast and stalling readers. Each tick stamps its number on every body and
 * every `state` block, and each frame stamps its own on every `input` block. Whoever reads them
 * must find one stamp throughout, and never an older one than before. */
#include "stress.h"

#include <inttypes.h>

enum { MOST_PROBES = 256, WORDS = 32 };

typedef struct stamp {
    uint64_t words[WORDS];
} stamp;

typedef struct probe {
    amc_body body;
    amc_control control;
    double drawn_height;
} probe;

typedef struct handoff {
    probe probes[MOST_PROBES];
    int probe_count;
    uint64_t last_tick;
    /* The tick `input_tick` found the input of frame `input_frame`. Only the physics thread touches
     * these. */
    uint64_t input_tick, input_frame;
} handoff;

static void write_stamp(stamp *block, uint64_t number) {
    for (size_t i = 0; i < WORDS; i++) block->words[i] = number;
    count_operations(1);
}

/* Returns the first word that differs from `number`, or `number` if none does. */
static uint64_t odd_one_out(const stamp *block, uint64_t number) {
    for (size_t i = 0; i < WORDS; i++) {
        if (block->words[i] != number) return block->words[i];
    }
    return number;
}

static void refresh(amc_tick *tick) {
    handoff *run = *(handoff **)amc_tick_local(tick);
    uint64_t number = amc_tick_number(tick);
    const stamp *input = amc_tick_input(tick);
    if (run->input_tick != number) {
        CHECK(input->words[0] >= run->input_frame,
              "input went back from frame %" PRIu64 " to %" PRIu64, run->input_frame,
              input->words[0]);
        run->input_tick = number;
        run->input_frame = input->words[0];
    }
    uint64_t frame = odd_one_out(input, run->input_frame);
    CHECK(frame == run->input_frame, "torn input: one tick has frames %" PRIu64 " and %" PRIu64,
          run->input_frame, frame);

    write_stamp(amc_tick_state(tick), number);
    cpBodySetVelocity(amc_tick_body(tick), cpv((double)number, 1));
}

static void read_probe(probe *p, uint64_t tick, double hz) {
    uint64_t stamped = odd_one_out(amc_control_state(p->control), tick);
    CHECK(stamped == tick, "torn: a frame that sees tick %" PRIu64 " has the state of %" PRIu64,
          tick, stamped);
    double speed = amc_body_velocity(p->body).x, height = amc_body_position(p->body).y;
    CHECK(speed == (double)tick, "torn: a frame that sees tick %" PRIu64 " has a body of %g", tick,
          speed);
    CHECK(fabs(height * hz - (double)tick) < 0.01,
          "torn: a frame that sees tick %" PRIu64 " has a pose of %g", tick, height * hz);

    double drawn = amc_controlee_position(amc_body_owner(p->body)).y;
    CHECK(drawn >= p->drawn_height - 1e-12 && drawn <= height + 1e-12,
          "a body at %.9g was drawn at %.9g, after %.9g", height, drawn, p->drawn_height);
    p->drawn_height = drawn;
}

static void update(void *user, double dt) {
    (void)dt;
    handoff *run = user;
    amc_status status = amc_app_status();
    CHECK(status.ticks >= run->last_tick, "frames went back from tick %" PRIu64 " to %" PRIu64,
          run->last_tick, status.ticks);
    run->last_tick = status.ticks;

    double hz = amc_app_settings().hz;
    for (int i = 0; i < run->probe_count; i++) {
        read_probe(&run->probes[i], status.ticks, hz);
        stamp sent;
        write_stamp(&sent, status.frames);
        amc_control_set_input(run->probes[i].control, &sent, sizeof sent);
    }
}

static void initialize(void *user) {
    handoff *run = user;
    amc_physics_add(NULL);
    amc_manager manager = amc_manager_add(NULL);
    for (int i = 0; i < run->probe_count; i++) {
        probe *p = &run->probes[i];
        p->body = add_body(manager, amc_v2(0, 0), (amc_body_desc){.type = AMC_BODY_KINEMATIC});
        p->control = amc_control_add(amc_body_owner(p->body),
                                     &(amc_control_desc){.refresh = refresh,
                                                         .input = AMC_ZEROED(stamp),
                                                         .state = AMC_ZEROED(stamp),
                                                         .local = AMC_COPY(handoff *, run)});
    }
}

void stress_handoff(stress_round *round) {
    static const int probe_counts[] = {2, 16, 64, MOST_PROBES};
    static const double frame_rates[] = {AMC_FPS_UNCAPPED, AMC_FPS_UNCAPPED, 5000, 500};
    static const double nap_chances[] = {0, 0.002, 0.05};

    handoff run = {.probe_count = ONE_OF(&round->rng, probe_counts)};
    amc_settings settings = round_settings(round, AMC_CLOCK_REAL, 10000);
    settings.fps = ONE_OF(&round->rng, frame_rates);
    settings.single_thread = false;
    double nap_chance = ONE_OF(&round->rng, nap_chances);

    open_app((amc_app_desc){initialize, update, .user = &run, .settings = settings});
    while (amc_app_status().seconds < (round->quick ? 0.1 : 0.5) || run.last_tick < 50) {
        run_frame();
        if (chance(&round->rng, nap_chance)) nap(amc_rng_range(&round->rng, 0, 0.005));
    }
    close_app();
}
