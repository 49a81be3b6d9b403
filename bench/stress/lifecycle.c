/* Applications opened and stopped at random moments, in every way and several at once. Each hook
 * that ends something runs once for each that began it, and no Application takes another's handle.
 */
#include "platform/threads.h"
#include "stress.h"

#include <stdatomic.h>

enum { HOSTS = 4 };

/* Where frames far outrun ticks, an ending that waits for an event may never come. */
enum { LAST_FRAME = 100 };

typedef enum ending {
    IN_INITIALIZE,
    IN_UPDATE,
    IN_CLEANUP,
    IN_CONTACT,
    IN_ATTACH,
    IN_REFRESH,
    WHILE_PAUSED,
    WITH_A_FULL_QUEUE,
    BY_FAILING,
    BY_CLOSING,
    FROM_ANOTHER_THREAD,
    ENDING_COUNT
} ending;

typedef struct trial {
    amc_rng *rng;
    ending way;
    /* The Application is stopped at or after the frame or tick with this number. */
    uint64_t moment;
    amc_manager manager;
    int initialized, cleaned, app_cleanups, sent;
    /* Only the physics thread touches these while the Application is open. */
    int attached, detached, received;
} trial;

typedef struct host {
    bench_thread thread;
    stress_round round;
    int trials;
    /* Other threads may read these handles at any moment. Each comes from the latest Application to
     * set it, which may have closed since. */
    _Atomic uint64_t mailbox, body, mailbox_to_stop;
    atomic_bool done;
} host;

static trial *trial_in(amc_tick *tick) {
    return *(trial **)amc_tick_local(tick);
}

static void stop_if(const trial *s, ending way, uint64_t now) {
    if (s->way == way && now >= s->moment) amc_stop();
}

static void attach(amc_tick *tick) {
    trial_in(tick)->attached++;
    stop_if(trial_in(tick), IN_ATTACH, amc_tick_number(tick));
}

static void detach(amc_tick *tick) {
    trial_in(tick)->detached++;
}

static void refresh(amc_tick *tick) {
    stop_if(trial_in(tick), IN_REFRESH, amc_tick_number(tick));
    if (amc_random(0, 1) < 0.05)
        amc_tick_spawn(tick,
                       &(amc_spawn_desc){{amc_random(9, 99), 0}, .body.shape = amc_circle(1)});
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    (void)bytes;
    (void)size;
    trial_in(tick)->received++;
}

static void initialize_control(amc_control self) {
    ((trial *)amc_control_data(self))->initialized++;
}

static void clean_up_control(amc_control self) {
    trial *s = amc_control_data(self);
    CHECK(!s->app_cleanups, "a Control was cleaned up after its Application");
    s->cleaned++;
    stop_if(s, IN_CLEANUP, amc_app_status().frames);
}

static void contact_begin(amc_control self, const amc_contact *contact) {
    stop_if(amc_control_data(self), IN_CONTACT, contact->tick);
}

static amc_control add_ball(trial *s) {
    amc_body ball = add_body(s->manager, amc_v2(amc_rng_range(s->rng, -2, 2), 0.4),
                             (amc_body_desc){.shape = amc_circle(0.5)});
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_SLIDE, ball, .max = 5});
    count_operations(1);
    return amc_control_add(amc_body_owner(ball),
                           &(amc_control_desc){.data = AMC_BORROW(s),
                                               .initialize = initialize_control,
                                               .cleanup = clean_up_control,
                                               .contact_begin = contact_begin,
                                               .attach = attach,
                                               .detach = detach,
                                               .refresh = refresh,
                                               .receive = receive,
                                               .local = AMC_COPY(trial *, s)});
}

static void initialize(void *user) {
    trial *s = user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    add_pen(amc_manager_add(NULL), 3);
    s->manager = amc_manager_add(NULL);
    for (int i = 0; i < 4; i++) add_ball(s);
    stop_if(s, IN_INITIALIZE, UINT64_MAX);
}

static void update(void *user, double dt) {
    (void)dt;
    trial *s = user;
    uint64_t frame = amc_app_status().frames;
    amc_controlee_remove(amc_manager_first(s->manager));
    amc_control newest = add_ball(s);
    s->sent += amc_control_send(newest, NULL, 0);
    if (s->way == WHILE_PAUSED && frame + 2 >= s->moment) amc_set_paused(true);
    if (frame < s->moment) return;

    expect_refusals(true);
    while (s->way == WITH_A_FULL_QUEUE && amc_control_send(newest, NULL, 0)) s->sent++;
    if (s->way == BY_FAILING) amc_fail("as planned");
    expect_refusals(false);
    if (s->way == IN_UPDATE || s->way == WHILE_PAUSED || s->way == WITH_A_FULL_QUEUE) amc_stop();
}

static void clean_up(void *user) {
    ((trial *)user)->app_cleanups++;
}

static host hosts[HOSTS];

static void try_foreign_handles(const host *self) {
    for (const host *other = hosts; other < hosts + HOSTS; other++) {
        amc_body body = {atomic_load_explicit(&other->body, memory_order_relaxed)};
        CHECK(other == self || !amc_body_is_alive(body), "an Application took another's handle");
    }
}

static void check_balance(const trial *s, int status) {
    CHECK(status == (s->way == BY_FAILING), "ending %d gave status %d", s->way, status);
    CHECK(s->app_cleanups == 1, "ending %d ran %d Application cleanups", s->way, s->app_cleanups);
    CHECK(s->cleaned == s->initialized && s->attached == s->initialized &&
              s->detached == s->initialized,
          "ending %d: of %d Controls, %d attached, %d detached and %d were cleaned up", s->way,
          s->initialized, s->attached, s->detached, s->cleaned);
    CHECK(s->received == s->sent, "ending %d: %d messages came of %d", s->way, s->received,
          s->sent);
}

static void run_trial(host *self) {
    amc_rng *rng = &self->round.rng;
    trial s = {rng, (ending)amc_rng_int(rng, 0, ENDING_COUNT - 1)};
    s.moment = (uint64_t)amc_rng_int(rng, 0, 12);
    amc_settings settings = round_settings(&self->round, any_clock(&self->round), 2000);
    settings.frames = LAST_FRAME;
    if (s.way == WITH_A_FULL_QUEUE) settings.max_commands = 500;
    open_app((amc_app_desc){.initialize = initialize,
                            .update = update,
                            .cleanup = clean_up,
                            .user = &s,
                            .settings = settings});

    amc_mailbox mailbox = amc_app_mailbox();
    atomic_store_explicit(&self->mailbox, mailbox.id, memory_order_relaxed);
    atomic_store_explicit(&self->body, amc_body_of(amc_manager_first(s.manager)).id,
                          memory_order_relaxed);
    if (s.way == FROM_ANOTHER_THREAD)
        atomic_store_explicit(&self->mailbox_to_stop, mailbox.id, memory_order_relaxed);
    while (!(s.way == BY_CLOSING && amc_app_status().frames >= s.moment) && amc_frame())
        try_foreign_handles(self);

    check_balance(&s, amc_close());
    CHECK(!amc_mailbox_stop(mailbox), "a mailbox outlived its Application");
    count_operations(1);
}

static void *run_host(void *argument) {
    host *self = argument;
    for (int i = 0; i < self->trials; i++) run_trial(self);
    atomic_store_explicit(&self->done, true, memory_order_relaxed);
    return NULL;
}

/* Posts to the Applications and stops them, whether they are opening, running or gone. Returns
 * false once every host is done. */
static bool meddle(void) {
    bool any_left = false;
    expect_refusals(true);
    for (host *h = hosts; h < hosts + HOSTS; h++) {
        amc_mailbox_post((amc_mailbox){atomic_load_explicit(&h->mailbox, memory_order_relaxed)}, "",
                         1);
        amc_mailbox_stop(
            (amc_mailbox){atomic_load_explicit(&h->mailbox_to_stop, memory_order_relaxed)});
        any_left = any_left || !atomic_load_explicit(&h->done, memory_order_relaxed);
    }
    expect_refusals(false);
    return any_left;
}

void stress_lifecycle(stress_round *round) {
    for (host *h = hosts; h < hosts + HOSTS; h++) {
        *h = (host){.round = *round, .trials = round->quick ? 6 : 25};
        h->round.rng.state = amc_rng_bits(&round->rng);
    }
    for (host *h = hosts; h < hosts + HOSTS; h++)
        CHECK(bench_thread_start(&h->thread, "amc-host", run_host, h) == 0,
              "cannot start a thread");
    while (meddle()) nap(amc_rng_range(&round->rng, 0, 0.002));
    for (host *h = hosts; h < hosts + HOSTS; h++) bench_thread_join(&h->thread);
}
