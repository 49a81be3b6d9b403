/* The monkey makes random public calls from every kind of hook, with stale handles and hostile
 * numbers. There is one for the main thread and one for the physics thread, and they share nothing
 * but what amc carries between them, so a round can be recorded and replayed. Snapshots hold both,
 * so after a restore they make the same calls again. */
#ifndef AMC_STRESS_MONKEY_H
#define AMC_STRESS_MONKEY_H

#include "../stress.h"

#include <amc/render.h>
#include <amc/snapshot.h>

#include <string.h>

/* clang-format off */
/* A place is where a call is made from. */
typedef enum place {
    BETWEEN_FRAMES, APP_INITIALIZE, APP_UPDATE, APP_MAIL, APP_CLOSING, APP_CLEANUP,
    MANAGER_INITIALIZE, MANAGER_UPDATE, MANAGER_LATE_UPDATE, MANAGER_CLEANUP, CONTROLEE_CLEANUP,
    CONTROL_INITIALIZE, CONTROL_UPDATE, CONTROL_CLEANUP, MESSAGE, CONTACT_BEGIN, CONTACT_END,
    JOINT_BROKEN, ADOPT, ANIMATION_END, TWEEN_CHANGE, TWEEN_END, TIMER_FIRE, LEVEL_HOOK,
    APP_DRAW, MANAGER_DRAW, CONTROL_DRAW, PAINTER, SDL_HOOK,
    MANAGER_REFRESH, ATTACH, DETACH, REFRESH, RECEIVE, PRE_SOLVE, POST_SOLVE, SEPARATE,
    /* These hooks may run on either thread. */
    STATE_ENTER, STATE_UPDATE, STATE_EXIT, MACHINE_RULE, LOG_HOOK,
    PLACE_COUNT
} place;
/* clang-format on */

/* A need says where a call is allowed. Anywhere else the call must be refused. */
typedef enum need {
    /* The call is allowed anywhere, and a replay need not repeat its result. */
    UNRECORDED,
    ANY_SIDE,
    READ,
    CHANGE,
    DRAW,
    TICK,
    NOWHERE
} need;

typedef enum handle_kind {
    MANAGERS,
    CONTROLEES,
    CONTROLS,
    BODIES,
    GRIDS,
    JOINTS,
    SPRITES,
    TILE_LAYERS,
    TWEENS,
    KINDS
} handle_kind;

enum { REMEMBERED = 32, DEEPEST_CALLS = 12, MOST_POINTS = 80, BLOCKS = 4 };

typedef struct call {
    const char *text;
    need needs;
    int errors;
} call;

/* A block is from amc's allocator. Each of its bytes is `filling`. */
typedef struct lent_block {
    unsigned char *bytes;
    size_t size;
    unsigned char filling;
    bool is_resource;
} lent_block;

typedef struct monkey {
    amc_rng rng;
    /* This share of the arguments is hostile. */
    double spite;
    /* This share of the numbers is of any size, though mostly of one that amc accepts. */
    double excess;
    /* This many turns in a thousand are kept for physics calls or, in a draw hook, for drawing. */
    int focus;
    /* The digest mixes all that the monkey has observed, and `observations` counts that. */
    uint64_t digest, observations;
    /* In this round, what runs again after a restore must be the same. */
    bool compares_reruns;
    /* In this round, Controls make Chipmunk objects of their own. */
    bool has_belongings;

    /* Each place has this many turns left in the current frame or tick. */
    int turns[PLACE_COUNT];
    place where;
    call calls[DEEPEST_CALLS];
    int depth;
    /* This is null except while a tick's hook runs. */
    amc_tick *tick;
    bool drawing, hearing, closing;
    /* The monkey is calling on what snapshots do not hold, such as sound or saves. */
    bool is_outside;

    uint64_t handles[KINDS][REMEMBERED];
    /* These handles belong to an Application that has closed. */
    uint64_t foreign[KINDS];
    amc_vec2 points[MOST_POINTS];
    amc_material material;
    amc_filter filter;
    amc_machine machine;
    double tweened;
    /* This is the last level that the monkey loaded. */
    amc_manager level;
    lent_block blocks[BLOCKS];
    amc_snapshot foreign_snapshot;
} monkey;

/* turns.c defines the following. */

/* Sets two monkeys to work: the main thread's and then the physics thread's. Null stops them. */
void monkeys_release(monkey *pair);
/* Returns the monkey that is taking a turn on this thread, or else the main thread's. */
monkey *monkey_here(void);
monkey *monkey_of_ticks(void);
bool is_allowed(const monkey *m, need needs);
void monkey_refill(monkey *m, int turns);
amc_log_hook monkey_hear;
/* Returns the last error that amc logged about the run as a whole, and not about one call. */
const char *monkey_last_complaint(void);

/* Each of these gives the monkey a turn, in which it may make some calls. */
void take_turn(place where);
void take_tick_turn(place where, amc_tick *tick);
void take_draw_turn(place where);

/* Each of these makes a call `odds` times in a thousand, as the monkey `m`. TRY is for one that
 * returns whether it worked, ADD for one that returns a new handle, and LOOK for the rest. */
#define TRY(odds, needs, call) (begin_call(m, odds, needs, #call) ? end_try(m, call) : (void)0)
#define ADD(odds, kind, call) \
    (begin_call(m, odds, CHANGE, #call) ? end_add(m, kind, (call).id) : (void)0)
#define LOOK(odds, needs, call) (begin_call(m, odds, needs, #call) ? end_look(m, call) : (void)0)

bool begin_call(monkey *m, int odds, need needs, const char *text);
void end_try(monkey *m, bool worked);
void end_add(monkey *m, handle_kind kind, uint64_t id);
/* `result` must be finite. */
void end_look(monkey *m, double result);

/* journal.c defines the following. A journal is outside the snapshots, and keeps what a monkey
 * observed when it first came to each point of the round. */

void journals_open(void);
/* Returns a digest of all that both monkeys observed, in every re-run too. */
uint64_t journals_close(void);

/* Notes a value that a replay must repeat, and that a re-run must too unless `m->is_outside`. */
void observe(monkey *m, const char *what, double value);
void observe_bytes(monkey *m, const char *what, const void *bytes, size_t size);
/* Observes the first byte of a block that amc copied from any_bytes, if there is one. The second
 * also changes it. */
void observe_block(monkey *m, const char *what, const void *block);
void touch_block(monkey *m, const char *what, void *block);
/* Returns whether the main thread's monkey has just been compared with an earlier run. */
bool is_in_rerun(const monkey *m);

/* Says that the run is about to end. A restore does not undo that, so no more is compared. */
void note_stop(bool has_failed);
bool has_failed_the_run(void);

/* traveller.c defines the following. The traveller takes, restores and frees snapshots. It is
 * outside them, and does nothing that a monkey could observe. */

typedef struct travel_plan {
    uint64_t seed;
    /* The traveller restores no more once so many frames have run in all. */
    int frames;
} travel_plan;

/* `initialize` calls this before it does anything else. */
void traveller_start(travel_plan plan);
/* Says that a part of the round's loop begins. With `is_one_frame` a hook may ask for a restore,
 * since the loop is the next to run after that frame. */
void traveller_begin_stage(bool is_one_frame);
/* The round's state may be that of another time when this returns. */
void traveller_end_stage(monkey *m);
void traveller_visit_hook(const monkey *m, place where);
void traveller_note_handle(const monkey *m, handle_kind kind, uint64_t id);
void traveller_stop(void);

/* values.c defines the following. Each value is mostly plausible, and sometimes hostile. */

bool odds_of(monkey *m, int in_a_thousand);
bool is_spiteful(monkey *m);
bool is_alive(handle_kind kind, uint64_t id);
void remember(monkey *m, handle_kind kind, uint64_t id);
uint64_t any_handle(monkey *m, handle_kind kind);
double any_number(monkey *m, double low, double high);
/* Often returns zero, which in a descriptor means the default. */
double any_optional(monkey *m, double low, double high);
double any_finite(monkey *m, double reach);
int any_int(monkey *m, int low, int high);
amc_vec2 any_vector(monkey *m, double reach);
amc_bounds any_bounds(monkey *m);
const char *any_name(monkey *m);
amc_color any_color(monkey *m);
/* Returns bytes that can be read, unless the pointer is null or the size is past what amc takes. */
amc_data any_bytes(monkey *m);
/* Returns whether amc borrowed a block from any_bytes, and did not copy it. */
bool is_borrowed(const void *block);
/* Fills `m->points`, and returns how many. */
size_t any_outline(monkey *m);

static inline double sum_of(amc_vec2 v) {
    return v.x + v.y;
}

static inline double sum_of_hit(amc_hit hit) {
    return sum_of(hit.point) + sum_of(hit.local_point) + sum_of(hit.normal) + hit.distance;
}

/* hooks.c defines the following. */

/* Has snapshots hold what the hooks count. */
void include_hook_counts(void);
amc_app_desc monkey_app(void);
amc_manager_desc any_manager_desc(monkey *m);
amc_controlee_desc any_controlee_desc(monkey *m);
amc_control_desc any_control_desc(monkey *m);
void check_contacts_ended(amc_control control);
/* Checks, once the Application has closed, that all that began was ended. */
void check_hooks_balance(void);

/* own_objects.c defines the following. */

/* This is the `local` block of each Control that has tick hooks. */
typedef struct belongings {
    cpBody *body;
    cpShape *shape;
    cpConstraint *tether;
    /* This is the monkey's digest at the Control's last refresh. */
    uint64_t digest;
} belongings;

typedef enum belongings_state { NO_BELONGINGS, OUT_OF_THE_SPACE, IN_THE_SPACE } belongings_state;

/* No tick may be running. */
belongings_state survey_belongings(void);

void belongings_make(amc_tick *tick);
void belongings_free(amc_tick *tick);
void belongings_renew(amc_tick *tick);

/* app_calls.c defines the following. */

double status_sum(amc_status status);
/* Every byte counts, and so does its place. */
double sum_of_bytes(const void *bytes, size_t size);

/* Each of these functions makes the calls of one topic. */

typedef void topic(monkey *m);
topic call_app, call_clock, call_input, call_profile, call_machines;
topic call_managers, call_controlees, call_controls, call_tweens;
topic call_newcomer, call_bodies, call_joints, call_space, call_queries;
topic call_shapes, call_movers, call_grids;
topic call_tick, call_tick_bodies, call_chipmunk;
topic call_sprites, call_tile_layers, call_assets, call_camera, call_draw;
topic call_addon, call_audio, call_levels, call_snapshots, call_memory;

/* Checks, once the Application has closed, that each resource of call_memory was released once. */
void check_resources_released(void);

/* Writes the map that call_levels loads, and its image. */
void prepare_levels(const stress_round *round);

/* A tiling that has at most this many columns and rows is given an array of cells. */
enum { MOST_CELLS_ACROSS = 20 };

amc_tiling any_tiling(monkey *m);
amc_cell any_cell(monkey *m);
amc_filter any_filter(monkey *m);
amc_query_filter any_query_filter(monkey *m);
amc_shape any_body_shape(monkey *m);
amc_body_desc any_body_desc(monkey *m, amc_shape shapes[2]);
amc_physics_desc any_physics_desc(monkey *m);

#endif
