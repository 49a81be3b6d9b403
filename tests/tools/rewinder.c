/* A small game that is declared `rewindable`. That is true unless --plant names some state that it
 * leaves outside its snapshots. */
#include <amc/physics.h>
#include <amc/snapshot.h>

enum plant { NOTHING, QUICK_SAVE, PUSH, DRIFT, FLICKER, LATCH, OWN_BODY, STRAY_SAVE };
static const char *const PLANTS[] = {"nothing", "quick-save", "push",       "drift", "flicker",
                                     "latch",   "own-body",   "stray-save", NULL};

static int plant;
static amc_body ball;
static amc_controlee cloud;
static amc_snapshot saved;

static int frames;
static bool is_latched;

static void add_own_body(amc_tick *tick) {
    *(cpBody **)amc_tick_local(tick) = cpSpaceAddBody(amc_tick_space(tick), cpBodyNew(1, 1));
}

static void remove_own_body(amc_tick *tick) {
    cpBody *body = *(cpBody **)amc_tick_local(tick);
    cpSpaceRemoveBody(amc_tick_space(tick), body);
    cpBodyFree(body);
}

static void initialize(void *user) {
    (void)user;
    if (plant != PUSH && plant != DRIFT && plant != FLICKER)
        amc_snapshot_include(&frames, sizeof frames);
    if (plant != LATCH) amc_snapshot_include(&is_latched, sizeof is_latched);
    if (plant != STRAY_SAVE) amc_time_travel_include(&saved, sizeof saved);

    amc_physics_add(&(amc_physics_desc){.drag = 1});
    amc_manager world = amc_manager_add(NULL);
    cloud = amc_controlee_add(world, NULL);
    ball = amc_body_add(amc_controlee_add(world, NULL), &(amc_body_desc){.shape = amc_circle(1)});
    if (plant != OWN_BODY) return;
    amc_control_add(cloud, &(amc_control_desc){.attach = add_own_body,
                                               .detach = remove_own_body,
                                               .local = AMC_ZEROED(cpBody *)});
}

static void save_and_load(void) {
    if (amc_input_pressed(AMC_KEY_S)) {
        if (saved.id) amc_snapshot_free(saved);
        saved = amc_snapshot_take();
    }
    if (amc_input_pressed(AMC_KEY_L) && saved.id) amc_snapshot_restore(saved);
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    frames++;
    is_latched |= frames > 30 && amc_input_pressed(AMC_KEY_K);
    if (plant != DRIFT && plant != FLICKER)
        amc_body_apply_impulse(ball, amc_v2(frames * 0.001, is_latched));

    /* With `flicker`, the cloud is astray in one frame only, which no keyframe has. */
    bool moves = plant == FLICKER ? amc_app_status().frames == 5 : plant != PUSH;
    amc_controlee_set_position(cloud, amc_v2(moves ? frames : 0, 5));
    if (plant == QUICK_SAVE || plant == STRAY_SAVE) save_and_load();
}

int main(int argc, char **argv) {
    static const amc_option options[] = {
        {"plant", "what the game does", .integer = &plant, .choices = PLANTS},
        {0},
    };
    return amc_run(&(amc_app_desc){.initialize = initialize,
                                   .update = update,
                                   .options = options,
                                   .argc = argc,
                                   .argv = argv,
                                   .rewindable = true});
}
