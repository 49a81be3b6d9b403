/* The screens are the states of one machine, and each one's name is its heading. */
#include "quest.h"

static const amc_color GOLD = 0xFFCB3AFF, INK = 0x3A2233FF;

static const char *const TITLE_MENU[] = {"Play", "High scores", "Quit"};
static const char *const PAUSE_MENU[] = {"Resume", "Give up", "Quit"};
enum { MENU_ITEMS = 3, QUIT = 2 };

/* Works a menu. Returns the item that is taken, or -1. */
static int choose(quest *game) {
    int steps = amc_action_swallow("down") - amc_action_swallow("up");
    if (steps) amc_sound_play("jump", &(amc_play_desc){.volume = 0.4});
    game->choice = (game->choice + steps + MENU_ITEMS) % MENU_ITEMS;
    if (!amc_action_swallow("confirm") && !amc_action_swallow("jump")) return -1;
    if (game->choice == QUIT) amc_stop();
    return game->choice;
}

static void enter(amc_machine *screen) {
    quest *game = screen->user;
    game->choice = 0;
    amc_set_paused(screen->state != &PLAYING && screen->state != &TITLE);
    if (screen->state == &TITLE) load_level(game, DATA("title.tmx"));
    if (screen->state == &TITLE) read_scores(game->best);
    if (screen->state == &TITLE) rewind_forget();
}

static void update_title(amc_machine *screen, double dt) {
    (void)dt;
    quest *game = screen->user;
    int taken = choose(game);
    if (taken == 1) amc_machine_change(screen, &SCORES);
    if (taken != 0) return;
    game->player = (score){0};
    load_level(game, game->first_map ? game->first_map : DATA("hills.tmx"));
    amc_machine_change(screen, &PLAYING);
}

/* Each map names the one that follows it, and the last names none. */
static void update_playing(amc_machine *screen, double dt) {
    quest *game = screen->user;
    const amc_machine *hero = amc_machine_of(game->hero);
    const char *next = amc_property_file(amc_level_describe(game->level).properties, "next", "");
    if (hero->state == &ALIVE) game->seconds_left = fmax(game->seconds_left - dt, 0);
    bool finished = hero->state == &CHEERING && hero->seconds > 1.5;
    if (finished && *next)
        load_level(game, next);
    else if (finished)
        amc_machine_change(screen, &WON);
    else if (game->seconds_left == 0 || (game->hearts == 0 && hero->seconds > 1))
        amc_machine_change(screen, &LOST);
    else if (amc_action_swallow("pause"))
        amc_machine_change(screen, &PAUSED);
}

static void update_paused(amc_machine *screen, double dt) {
    (void)dt;
    int taken = amc_action_swallow("pause") ? 0 : choose(screen->user);
    if (taken == 0 || taken == 1) amc_machine_change(screen, taken ? &LOST : &PLAYING);
}

static void ask_name(amc_machine *screen, double dt) {
    (void)dt;
    quest *game = screen->user;
    amc_input_edit(game->player.name, sizeof game->player.name);
    if (!amc_action_swallow("confirm")) return;
    if (!game->player.name[0]) snprintf(game->player.name, sizeof game->player.name, "Pip");
    add_score(game->best, game->player);
    amc_machine_change(screen, &SCORES);
}

static void update_scores(amc_machine *screen, double dt) {
    (void)dt;
    if (amc_action_swallow("confirm") || amc_action_swallow("jump") || amc_action_swallow("pause"))
        amc_machine_change(screen, &TITLE);
}

const amc_state TITLE = {"Pip's Quest", enter, update_title};
const amc_state PLAYING = {"Playing", enter, update_playing};
const amc_state PAUSED = {"Paused", enter, update_paused};
const amc_state WON = {"You won!", enter, ask_name};
const amc_state LOST = {"Game over", enter, ask_name};
const amc_state SCORES = {"High scores", enter, update_scores};

/* Returns the style of all the game's text. `x` is measured from the middle of the screen, and the
 * text lies to the right of it if it is negative, and to the left if it is positive. */
static amc_text_desc style(double x, double y, double size, amc_color color) {
    amc_vec2 anchor = {x < 0 ? 0 : x > 0 ? 1 : 0.5, 0.5};
    return (amc_text_desc){{WIDTH / 2.0 + x, y}, anchor, size, color, .outline = size / 11,
                           .outline_color = INK};
}

#define PRINT(x, y, size, color, ...) \
    amc_draw_text((amc_text_desc[]){style(x, y, size, color)}, __VA_ARGS__)

static void draw_icon(int frame, double x, double y, amc_color color) {
    amc_sprite_desc icon = {"things", frame, .size.y = 72, .color = color};
    amc_draw_sprite(&icon, amc_v2(WIDTH / 2.0 + x, y), 0);
}

static void draw_status(const quest *game) {
    amc_properties map = amc_level_describe(game->level).properties;
    double darkness = 1 - 2.5 * (LEVEL_SECONDS - game->seconds_left); /* Each level fades in. */
    if (darkness > 0 && !rewind_is_active())
        amc_draw_rect(amc_rect(0, 0, WIDTH, HEIGHT), amc_color_fade(INK, darkness));
    for (int i = 0; i < HEARTS; i++)
        draw_icon(HEART, 44 * i - 536, 38, i < game->hearts ? AMC_WHITE : 0x20203070);
    PRINT(0, 38, 32, AMC_WHITE, "%s   %.0f", amc_property_string(map, "title", ""),
          ceil(game->seconds_left));
    PRINT(510, 38, 40, AMC_WHITE, "%d", game->player.points);
    draw_icon(COIN, 536, 26, AMC_WHITE);
}

static void draw_menu(const quest *game, const char *const *items) {
    for (int i = 0; i < MENU_ITEMS; i++)
        PRINT(0, 250 + 60 * i, 46, game->choice == i ? GOLD : AMC_WHITE, "%s", items[i]);
    int spin = (int)fmod(11 * game->screen.seconds, 6);
    draw_icon(COIN + spin, -150, 238 + 60 * game->choice, AMC_WHITE);
}

void draw_screen(amc_manager self) {
    const quest *game = amc_manager_data(self);
    const amc_state *screen = game->screen.state;
    rewind_draw();
    amc_draw_on_screen(0);
    if (screen != &TITLE && screen != &SCORES) draw_status(game);
    if (screen == &PLAYING && amc_machine_of(game->hero)->state == &CHEERING)
        PRINT(0, 140, 90, GOLD, "Level clear!");
    if (screen == &PLAYING) return;

    amc_bounds panel = amc_rect(WIDTH / 2.0 - 285, 150, 570, screen == &SCORES ? 350 : 270);
    amc_draw_rounded_rect(panel, 28, 0x241A38E4);
    PRINT(0, 140, screen == &TITLE ? 130 : 90, GOLD, "%s", screen->name);
    if (screen == &TITLE) {
        draw_menu(game, TITLE_MENU);
    } else if (screen == &PAUSED) {
        draw_menu(game, PAUSE_MENU);
    } else if (screen == &SCORES) {
        for (int i = 0; i < HIGH_SCORES; i++) {
            PRINT(-250, 235 + 54 * i, 38, AMC_WHITE, "%d  %s", i + 1, game->best[i].name);
            PRINT(250, 235 + 54 * i, 38, GOLD, "%d", game->best[i].points);
        }
    } else if (game->player.points <= game->best[HIGH_SCORES - 1].points) {
        PRINT(0, 295, 40, AMC_WHITE, "%d points\nPress Enter", game->player.points);
    } else {
        PRINT(0, 260, 34, AMC_WHITE, "%d points\nType your name, then Enter", game->player.points);
        PRINT(0, 355, 56, GOLD, "%s_", game->player.name);
    }
}
