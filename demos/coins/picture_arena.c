#include "picture.h"

/* So many window units show one world unit. */
#define ZOOM 36.0

static const amc_color STONE = 0x566890FF, BRASS = 0xC98A1BFF, ASH = 0x8A909CFF;

void picture_open(void) {
    amc_renderer_add(&(amc_renderer_desc){.title = "Coin Eater",
                                          .background = BACKGROUND,
                                          .width = WINDOW_WIDTH,
                                          .height = WINDOW_HEIGHT,
                                          .virtual_width = WINDOW_WIDTH,
                                          .virtual_height = WINDOW_HEIGHT});
    /* The arena's middle is this far left of the window's, and this far below it. */
    amc_vec2 shift = {(WINDOW_WIDTH - PANEL_LEFT) / 2.0, (ARENA_TOP - MARGIN) / 2.0};
    amc_vec2 middle = {ARENA_WIDTH / 2, ARENA_HEIGHT / 2};
    amc_camera_set_zoom(ZOOM);
    amc_camera_set_position(amc_vec2_add(middle, amc_vec2_scale(shift, 1 / ZOOM)));
}

static void draw_floor(void) {
    amc_draw_rect(amc_rect(0, 0, ARENA_WIDTH, ARENA_HEIGHT), CARD);
    for (int x = 2; x < ARENA_WIDTH; x += 2) {
        for (int y = 2; y < ARENA_HEIGHT; y += 2) amc_draw_circle(amc_v2(x, y), 0.05, GRID);
    }
}

static void draw_coin(amc_vec2 at) {
    amc_draw_circle(at, 1.5 * COIN_RADIUS, amc_color_fade(GOLD, 0.12));
    amc_draw_circle(at, COIN_RADIUS, GOLD);
    amc_draw_ring(at, 0.62 * COIN_RADIUS, 0.05, BRASS);
}

/* The newest point of the trail is where the creature was one tick ago. */
static void draw_trail(const playback *show) {
    for (int age = 1; age < TRAIL_TICKS; age++) {
        amc_vec2 at = show->trail[(show->play.ticks + TRAIL_TICKS - age) % TRAIL_TICKS];
        amc_draw_circle(at, 0.07, amc_color_fade(MINT, 0.5 * (TRAIL_TICKS - age) / TRAIL_TICKS));
    }
}

static void draw_rays(const creature *eater) {
    const amc_color colors[] = {
        [SEES_NOTHING] = amc_color_fade(FAINT, 0.25), [SEES_WALL] = BLUE, [SEES_COIN] = GOLD};
    for (int i = 0; i < RAYS; i++) {
        ray seen = eater->rays[i];
        amc_vec2 reach = amc_vec2_rotate(amc_v2(seen.length, 0), eater->angle + ray_angle(i));
        amc_vec2 end = amc_vec2_add(eater->position, reach);
        amc_color color = colors[seen.sees];
        amc_draw_line(eater->position, end, seen.sees == SEES_COIN ? 0.07 : 0.04,
                      amc_color_fade(color, 0.7));
        if (seen.sees != SEES_NOTHING) amc_draw_circle(end, 0.08, color);
    }
}

static void draw_creature(const creature *eater) {
    amc_draw_circle(eater->position, CREATURE_RADIUS,
                    amc_color_mix(ASH, MINT, eater->health / FULL_HEALTH));
    amc_transform pose = {eater->position, eater->angle, {1, 1}};
    for (int side = -1; side <= 1; side += 2) {
        amc_draw_circle(amc_transform_point(pose, amc_v2(0.2, 0.19 * side)), 0.15, INK);
        if (eater->health > 0)
            amc_draw_circle(amc_transform_point(pose, amc_v2(0.26, 0.19 * side)), 0.08, BACKGROUND);
    }
}

/* Pictures come more often than ticks, so the creature is drawn part of the way through one. */
static creature blend(const creature *from, const creature *to, double fraction) {
    creature between = *(fraction < 0.5 ? from : to);
    between.position = amc_vec2_lerp(from->position, to->position, fraction);
    between.angle = from->angle + fraction * remainder(to->angle - from->angle, 2 * AMC_PI);
    for (int i = 0; i < RAYS; i++) {
        ray a = from->rays[i], b = to->rays[i];
        if (a.sees == b.sees) between.rays[i].length = a.length + fraction * (b.length - a.length);
    }
    return between;
}

void draw_arena(const playback *show) {
    draw_floor();
    if (!show->world.id) return;
    const arena *land = &show->play.land;
    creature eater = blend(&show->before, &show->play.eater, fmin(show->ticks_due, 1));
    draw_trail(show);
    for (int i = 0; i < land->wall_count; i++) amc_draw_rounded_rect(land->walls[i], 0.1, STONE);
    for (int i = 0; i < COINS; i++) draw_coin(land->coins[i]);
    if (eater.health > 0) draw_rays(&eater);
    draw_creature(&eater);
}
