/* Commands, messages, events, key presses and posts, up to and past their caps. Each stream is
 * numbered, so whatever is lost, doubled or out of order shows at the other end. */
#include "platform/threads.h"
#include "stress.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <string.h>

enum { POSTERS = 2, TRIPWIRES = 24, DEFAULT_CAP = 1 << 20 };

/* Every message starts with this header. The bytes after it all repeat the low byte of `number`. */
typedef struct header {
    uint64_t number, size;
    /* This is the number of the frame or tick that sent the message, or the poster's index. */
    uint64_t source;
    /* This many impulses were sent before the message. */
    uint64_t pushes;
} header;

typedef struct sender {
    amc_rng rng;
    uint64_t sent;
    unsigned char bytes[AMC_MAX_MESSAGE_SIZE];
} sender;

typedef struct poster {
    sender out;
    bench_thread thread;
    uint64_t index, received;
} poster;

/* This is the `state` block of the Control that both commands and messages pass through. */
typedef struct tick_counts {
    uint64_t received, sent, presses;
} tick_counts;

typedef struct flood {
    size_t cap;
    amc_mailbox mailbox;
    atomic_bool over;
    poster posters[POSTERS];

    /* Only the main thread touches this group of fields. */
    sender commands;
    amc_body counter;
    amc_control pipe;
    uint64_t pushes, presses, messages, contacts;

    /* Only the physics thread touches this group of fields. */
    sender events;
    uint64_t last_frame, its_tick, bursts_wanted, sweeps;
} flood;

static flood run;

/* Fills the sender's bytes with its next message, and returns the size. */
static size_t compose(sender *out, uint64_t source, uint64_t pushes) {
    int longest = chance(&out->rng, 0.002) ? AMC_MAX_MESSAGE_SIZE : 300;
    size_t size = (size_t)amc_rng_int(&out->rng, sizeof(header), longest);
    memset(out->bytes, (unsigned char)out->sent, size);
    memcpy(out->bytes, &(header){out->sent, size, source, pushes}, sizeof(header));
    return size;
}

static void take(const char *what, const void *bytes, size_t size, uint64_t *received) {
    const header *head = bytes;
    CHECK(head->number == *received, "%s %" PRIu64 " came when %" PRIu64 " was due", what,
          head->number, *received);
    bool whole = head->size == size;
    for (size_t i = sizeof *head; whole && i < size; i++)
        whole = ((const unsigned char *)bytes)[i] == (unsigned char)head->number;
    CHECK(whole, "%s %" PRIu64 " was damaged", what, head->number);
    ++*received;
    count_operations(1);
}

static void check_full(const char *function) {
    const char *error = amc_last_error();
    CHECK(strstr(error, function) && strstr(error, "max_"), "a flood was refused with \"%s\"",
          error);
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    tick_counts *counts = amc_tick_state(tick);
    const header *head = bytes;
    take("command", bytes, size, &counts->received);
    double pushes = cpBodyGetVelocity(amc_tick_body(tick)).x * 1024;
    CHECK(pushes == (double)head->pushes, "%.0f impulses were applied of %" PRIu64 " sent", pushes,
          head->pushes);

    bool new_frame = head->source != run.last_frame;
    CHECK(new_frame || amc_tick_number(tick) == run.its_tick, "one frame landed on two ticks");
    run.bursts_wanted += new_frame;
    run.last_frame = head->source;
    run.its_tick = amc_tick_number(tick);
}

/* Half of all bursts stop short of the cap. */
static size_t burst_length(amc_rng *rng) {
    return chance(rng, 0.5) ? SIZE_MAX : (size_t)amc_rng_range(rng, 1, (double)run.cap / 2);
}

static void send_events(amc_tick *tick) {
    sender *out = &run.events;
    size_t weight = 0;
    expect_refusals(true);
    for (size_t left = burst_length(&out->rng); left; left--, out->sent++) {
        size_t size = compose(out, amc_tick_number(tick), 0);
        if (!amc_tick_send(tick, out->bytes, size)) {
            check_full("amc_tick_send");
            CHECK(2 * weight >= run.cap, "messages were refused far below the cap");
            break;
        }
        CHECK(weight < run.cap, "a tick sent more than max_events");
        weight += 1 + size / 256;
    }
    expect_refusals(false);
}

static void refresh(amc_tick *tick) {
    tick_counts *counts = amc_tick_state(tick);
    counts->presses += (uint64_t)amc_input_pressed(AMC_KEY_SPACE);
    if (run.bursts_wanted) send_events(tick);
    run.bursts_wanted = 0;
    counts->sent = run.events.sent;
}

static void message(amc_control self, const void *bytes, size_t size) {
    (void)self;
    take("message", bytes, size, &run.messages);
    CHECK(((const header *)bytes)->source <= amc_app_status().ticks,
          "a message came ahead of its tick");
}

/* Moves the sweeper so that it touches every tripwire on odd ticks, and none on even ticks. */
static void sweep(amc_tick *tick) {
    amc_tick_teleport(tick, amc_tick_body(tick), cpv(0, ++run.sweeps % 2 ? 0 : 50), 0);
    *(uint64_t *)amc_tick_state(tick) = run.sweeps;
}

static void count_contact(bool begins) {
    CHECK(begins == (run.contacts / TRIPWIRES % 2 == 0), "contact event %" PRIu64 " is out of turn",
          run.contacts);
    run.contacts++;
    count_operations(1);
}

static void contact_begin(amc_control self, const amc_contact *contact) {
    (void)self;
    (void)contact;
    count_contact(true);
}

static void contact_end(amc_control self, const amc_contact *contact) {
    (void)self;
    (void)contact;
    count_contact(false);
}

static void check_events_kept_up(amc_control sweeper, double dt) {
    (void)dt;
    uint64_t due = *(const uint64_t *)amc_control_state(sweeper) * TRIPWIRES;
    CHECK(run.contacts == due, "%" PRIu64 " contact events came of %" PRIu64, run.contacts, due);
    due = ((const tick_counts *)amc_control_state(run.pipe))->sent;
    CHECK(run.messages == due, "%" PRIu64 " messages came of %" PRIu64, run.messages, due);
}

static void *post(void *argument) {
    poster *self = argument;
    expect_refusals(true);
    while (!atomic_load_explicit(&run.over, memory_order_relaxed)) {
        if (amc_mailbox_post(run.mailbox, self->out.bytes, compose(&self->out, self->index, 0))) {
            if (++self->out.sent % 1024 == 0) nap(0.002);
        } else {
            check_full("amc_mailbox_post");
            nap(0.0005);
        }
    }
    return NULL;
}

static void mail(void *user, const void *bytes, size_t size) {
    (void)user;
    take("post", bytes, size, &run.posters[((const header *)bytes)->source].received);
}

static bool send_command(void) {
    sender *out = &run.commands;
    bool pushes = chance(&out->rng, 0.3);
    bool sent = pushes ? amc_body_apply_impulse(run.counter, amc_v2(1, 0))
                       : amc_control_send(run.pipe, out->bytes,
                                          compose(out, amc_app_status().frames + 1, run.pushes));
    if (!sent) check_full(pushes ? "amc_body_apply_impulse" : "amc_control_send");
    *(pushes ? &run.pushes : &out->sent) += sent;
    count_operations(pushes);
    return sent;
}

static void flood_frame(amc_rng *rng) {
    expect_refusals(true);
    size_t accepted = 0;
    for (size_t left = burst_length(rng); left && send_command(); left--)
        CHECK(++accepted <= run.cap, "a frame queued more than max_commands");
    expect_refusals(false);

    for (int i = amc_rng_int(rng, 0, 100); i > 0; i--, run.presses++) {
        amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
        amc_input_inject(&(amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_SPACE});
        count_operations(1);
    }
    run_frame();
    if (chance(rng, 0.05)) nap(0.01);
}

static void initialize(void *user) {
    (void)user;
    run.mailbox = amc_app_mailbox();
    amc_physics_add(NULL);
    amc_manager manager = amc_manager_add(NULL);
    run.counter = add_body(manager, amc_v2(0, 0), (amc_body_desc){.mass = 1024});
    run.pipe = amc_control_add(amc_body_owner(run.counter),
                               &(amc_control_desc){.message = message,
                                                   .refresh = refresh,
                                                   .receive = receive,
                                                   .state = AMC_ZEROED(tick_counts)});

    amc_shape tripwires[TRIPWIRES];
    for (size_t i = 0; i < TRIPWIRES; i++) tripwires[i] = amc_circle(1);
    add_body(manager, amc_v2(0.5, 0),
             (amc_body_desc){AMC_BODY_STATIC, .shapes = tripwires, .shape_count = TRIPWIRES});
    amc_body sweeper = add_body(manager, amc_v2(0, 50),
                                (amc_body_desc){.shape = {AMC_SHAPE_CIRCLE, 1, .sensor = true}});
    amc_control_add(amc_body_owner(sweeper), &(amc_control_desc){.update = check_events_kept_up,
                                                                 .contact_begin = contact_begin,
                                                                 .contact_end = contact_end,
                                                                 .refresh = sweep,
                                                                 .state = AMC_ZEROED(uint64_t)});
}

static void check_all_arrived(void) {
    const tick_counts *counts = amc_control_state(run.pipe);
    CHECK(counts->received == run.commands.sent, "%" PRIu64 " commands came of %" PRIu64,
          counts->received, run.commands.sent);
    CHECK(counts->presses == run.presses, "ticks saw %" PRIu64 " key presses of %" PRIu64,
          counts->presses, run.presses);
    CHECK(amc_body_velocity(run.counter).x * 1024 == (double)run.pushes,
          "the last impulses were not applied once each");
    for (size_t i = 0; i < POSTERS; i++) {
        CHECK(run.posters[i].received == run.posters[i].out.sent,
              "%" PRIu64 " posts came of %" PRIu64, run.posters[i].received,
              run.posters[i].out.sent);
    }
}

static void flood_to_cap(stress_round *round, size_t cap) {
    static const double rates[] = {250, 1000, 4000};
    amc_rng *rng = &round->rng;
    memset(&run, 0, sizeof run);
    run.cap = cap;
    run.commands.rng.state = amc_rng_bits(rng);
    run.events.rng.state = amc_rng_bits(rng);
    amc_settings settings = round_settings(round, any_clock(round), ONE_OF(rng, rates));
    settings.fps = ONE_OF(rng, rates);
    settings.max_commands = settings.max_events = run.cap;
    open_app((amc_app_desc){initialize, .mail = mail, .settings = settings});

    for (size_t i = 0; i < POSTERS; i++) {
        poster *p = &run.posters[i];
        p->index = i;
        p->out.rng.state = amc_rng_bits(rng);
        CHECK(bench_thread_start(&p->thread, "amc-poster", post, p) == 0, "cannot start a thread");
    }
    size_t frames = 3 + 500000 / (cap + 5000) / (round->quick ? 10 : 1);
    while (frames--) flood_frame(rng);
    atomic_store_explicit(&run.over, true, memory_order_relaxed);
    for (size_t i = 0; i < POSTERS; i++) bench_thread_join(&run.posters[i].thread);

    settle();
    check_all_arrived();
    close_app();
}

void stress_flood(stress_round *round) {
    static const size_t caps[] = {8, 100, 1000, 10000};
    for (size_t i = 0; i < COUNT_OF(caps); i++) flood_to_cap(round, caps[i]);
    if (!round->quick && round->seed % 8 == 7) flood_to_cap(round, DEFAULT_CAP);
}
