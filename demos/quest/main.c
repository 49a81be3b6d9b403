/* Starts the game: its options, window, controls and sounds. */
#include "quest.h"

typedef struct options {
    const char *map;
    bool autoplay;
} options;

static const struct {
    const char *name;
    amc_action_desc binding;
} ACTIONS[] = {
    {"left", {{AMC_KEY_LEFT, AMC_KEY_A, AMC_PAD_LEFT, AMC_AXIS_MINUS(AMC_AXIS_LEFT_X)}}},
    {"right", {{AMC_KEY_RIGHT, AMC_KEY_D, AMC_PAD_RIGHT, AMC_AXIS_PLUS(AMC_AXIS_LEFT_X)}}},
    {"up", {{AMC_KEY_UP, AMC_KEY_W, AMC_PAD_UP, AMC_AXIS_PLUS(AMC_AXIS_LEFT_Y)}}},
    {"down", {{AMC_KEY_DOWN, AMC_KEY_S, AMC_PAD_DOWN, AMC_AXIS_MINUS(AMC_AXIS_LEFT_Y)}}},
    {"jump", {{AMC_KEY_SPACE, AMC_PAD_A}}},
    {"confirm", {{AMC_KEY_ENTER, AMC_PAD_A}}},
    {"pause", {{AMC_KEY_ESCAPE, AMC_PAD_START}}}};

static void update(amc_manager self, double dt) {
    quest *game = amc_manager_data(self);
    if (!rewind_is_active()) amc_machine_update(&game->screen, dt);
    /* Autoplay never goes back, and runs faster without a history. */
    if (game->screen.state == &PLAYING && !amc_manager_find("Autoplay").id) rewind_update(dt);
}

/* Sound is outside snapshots, so it follows whichever level a rewind has brought back. */
static void follow_with_sound(amc_manager self, double dt) {
    (void)dt;
    static amc_manager heard;
    amc_sound_set_volume(rewind_is_active() ? 0 : 0.5, 0);
    amc_music_set_volume(rewind_is_active() ? 0.3 : 1, 0.1);
    if (rewind_is_active()) amc_sound_stop_all(0);
    const quest *game = amc_manager_data(self);
    if (game->level.id == heard.id) return;
    heard = game->level;
    const char *music = amc_property_file(amc_level_describe(heard).properties, "music", NULL);
    if (music && amc_music_load(&(amc_audio_desc){.id = "music", .path = music}))
        amc_music_play("music", &(amc_play_desc){.volume = 0.35, .loop = true});
}

static void initialize(void *user) {
    const options *given = user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -40}, .substeps = 4});
    amc_renderer_add(&(amc_renderer_desc){.virtual_width = WIDTH, .virtual_height = HEIGHT});
    amc_camera_set_zoom(48);
    amc_texture_load(&(amc_texture_desc){"things", DATA("things.png"), .columns = 8, .rows = 6});
    const char *sounds[] = {"jump", "coin", "gem", "stomp", "spring", "hurt", "flag", "star"};
    for (size_t i = 0; i < sizeof sounds / sizeof *sounds; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s.wav", QUEST_DATA, sounds[i]);
        amc_sound_load(&(amc_audio_desc){.id = sounds[i], .path = path});
    }
    for (size_t i = 0; i < sizeof ACTIONS / sizeof *ACTIONS; i++)
        amc_action_bind(ACTIONS[i].name, &ACTIONS[i].binding);
    rewind_initialize();

    amc_manager_add(&(amc_manager_desc){"Quest", AMC_COPY(quest, .first_map = given->map),
                                        .runs_while_paused = true, .update = update,
                                        .late_update = follow_with_sound, .draw = draw_screen});
    the_quest()->screen.user = the_quest();
    amc_machine_change(&the_quest()->screen, &TITLE);
    if (given->autoplay)
        amc_manager_add(&(amc_manager_desc){"Autoplay", AMC_ZEROED(double),
                                            .runs_while_paused = true, .update = autoplay});
}

static void closing(void *user) {
    const options *given = user;
    if (given->autoplay && the_quest()->screen.previous != &WON) amc_fail("autoplay did not win");
}

int main(int argc, char **argv) {
    options given = {0};
    const amc_option list[] = {
        {"map", "start with this Tiled map", "F", .text = &given.map},
        {"autoplay", "play itself, and fail unless it wins", .flag = &given.autoplay},
        {0}};
    amc_app_desc app = {initialize,   .closing = closing, .user = &given,  .name = "amc-quest",
                        .argc = argc, .argv = argv,       .options = list, .rewindable = true};
    int status;
    if (!amc_parse_options(&app, &status)) return status;
    /* Autoplay keeps out of the player's high scores. */
    if (given.autoplay && !app.settings.saves) app.settings.saves = AMC_SAVES_IN_MEMORY;
    return amc_run(&app);
}
