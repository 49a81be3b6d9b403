/* amc-playground: five small physics scenes to poke at. */
#include "playground.h"
#include "quest/rewind/rewind.h"

static const char *const NAMES[] = {"joints", "platformer", "slice", "buoyancy", "bullets", NULL};
static const scene *const SCENES[] = {&joints_scene, &platformer_scene, &slice_scene,
                                      &buoyancy_scene, &bullets_scene};

/* Snapshots hold this, so a rewind goes back through changes of scene too. */
typedef struct playground {
    int scene;
    amc_manager manager;
    double script_seconds;
} playground;

/* This is the viewer's choice, which a rewind leaves alone. */
static bool shows_contacts;

static void start(playground *p, int index) {
    if (p->manager.id) amc_manager_remove(p->manager);
    amc_physics_reset();
    p->scene = index;
    p->manager = amc_manager_add(&SCENES[index]->manager);
}

static void initialize(void *user) {
    playground *p = user;
    amc_physics_add(&(amc_physics_desc){
        .gravity = {0, -15}, .iterations = 20, .sleep_after = 0.5, .substeps = 4});
    amc_renderer_add(&(amc_renderer_desc){.title = "Playground", .width = 1024, .height = 680});
    amc_camera_fit(amc_rect(-16.6, -1.9, 33.2, 22));
    /* The title and the keys have the corners. */
    amc_profile_place(amc_v2(0, 0.5));
    amc_snapshot_include(p, sizeof *p);
    amc_time_travel_include(&shows_contacts, sizeof shows_contacts);
    rewind_initialize();
    hand_add();
    start(p, p->scene);
}

static void follow_keys(playground *p) {
    if (amc_input_pressed(AMC_KEY_P)) amc_set_paused(!amc_is_paused());
    if (amc_input_pressed(AMC_KEY_N)) amc_single_step();
    if (amc_input_pressed(AMC_KEY_R)) start(p, p->scene);
    for (int i = 0; NAMES[i]; i++) {
        if (amc_input_pressed((amc_button)(AMC_KEY_1 + i))) start(p, i);
    }
}

static void update(void *user, double dt) {
    playground *p = user;
    if (amc_input_pressed(AMC_KEY_ESCAPE)) amc_stop();
    if (amc_input_pressed(AMC_KEY_C)) shows_contacts = !shows_contacts;
    if (!rewind_is_active()) follow_keys(p);
    rewind_update(dt);

    if (amc_app_settings().headless)
        play(SCENES[p->scene]->script, p->script_seconds, p->script_seconds + dt);
    p->script_seconds += dt;
}

static void draw(void *user) {
    const playground *p = user;
    amc_painter painter = amc_draw_painter();
    amc_physics_debug_draw(&painter,
                           shows_contacts ? AMC_DEBUG_ALL : AMC_DEBUG_SHAPES | AMC_DEBUG_JOINTS);

    rewind_draw();
    amc_vec2 window = amc_window_size();
    amc_draw_on_screen(0);
    amc_draw_text(&(amc_text_desc){.position = {18, 16}, .size = 26}, "%s%s", NAMES[p->scene],
                  amc_is_paused() ? " (paused)" : "");
    amc_draw_text(&(amc_text_desc){.position = {window.x - 18, 22}, .anchor = {1, 0}, .size = 18},
                  "%s", SCENES[p->scene]->help);
    amc_draw_text(
        &(amc_text_desc){.position = {window.x / 2, window.y - 14},
                         .anchor = {0.5, 1},
                         .size = 18,
                         .color = AMC_GREY},
        "mouse: drag    1-5: scene    P: pause    N: step    R: restart    C: contacts    "
        "Backspace: rewind");
}

int main(int argc, char **argv) {
    playground p = {0};
    const amc_option options[] = {
        {"scene", "the scene to start in", "NAME", .integer = &p.scene, .choices = NAMES}, {0}};
    return amc_run(&(amc_app_desc){
        .initialize = initialize,
        .update = update,
        .draw = draw,
        .user = &p,
        .summary = "Joints, a platformer, slicing, buoyancy and bullets. Headless, a script plays.",
        .argc = argc,
        .argv = argv,
        .options = options,
        .rewindable = true});
}
