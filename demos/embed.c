/* amc-embed: amc inside a plain SDL program. The host owns the window and the loop, and draws the
 * bar on the left and the water. amc has a viewport, in which a click drops a ball. */
#include "platform/system.h"

#include <amc/physics.h>
#include <amc/render.h>

#include <SDL.h>

enum { WIDTH = 960, HEIGHT = 600, BAR_WIDTH = 120, MOST_BALLS = 120 };

static const amc_color COLORS[] = {AMC_RED, AMC_ORANGE, AMC_YELLOW, AMC_GREEN, AMC_PURPLE};
static const amc_vec2 TANK[] = {{-7, 5}, {-7, -4}, {-6, -5}, {6, -5}, {7, -4}, {7, 5}};
static const double WATER_LEVEL = -1, WALL = 0.12;

static amc_manager balls;

/* Pushes a ball up, and slows it, by how far it has sunk. This runs on the physics thread. */
static void float_in_water(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    double sunk = cpfclamp01(WATER_LEVEL + 0.5 - cpBodyGetPosition(body).y);
    cpVect push = cpvsub(cpv(0, 17), cpvmult(cpBodyGetVelocity(body), 2));
    cpBodySetForce(body, cpvmult(push, sunk * cpBodyGetMass(body)));
}

static void drop_ball(amc_vec2 at) {
    if (amc_manager_count(balls) == MOST_BALLS) amc_controlee_remove(amc_manager_first(balls));
    double radius = amc_random(0.3, 0.6);
    at = amc_v2(SDL_clamp(at.x, -6, 6), fmax(at.y, -4));
    amc_controlee ball = amc_controlee_add(balls, &(amc_controlee_desc){.position = at});
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(radius), .material.elasticity = 0.6});
    amc_sprite_add(ball, &(amc_sprite_desc){.size.x = 2 * radius,
                                            .color = COLORS[amc_random_int(0, 4)],
                                            .round = true});
    amc_control_add(ball, &(amc_control_desc){.refresh = float_in_water});
}

static void fill(SDL_Renderer *renderer, SDL_Rect rect, amc_color color) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
    SDL_SetRenderDrawColor(renderer, (Uint8)(color >> 24), (Uint8)(color >> 16),
                           (Uint8)(color >> 8), (Uint8)color);
    SDL_RenderFillRect(renderer, &rect);
}

/* Draws the water with plain SDL calls. amc calls this between two of its own layers, so the water
 * lies over the balls and under the tank. */
static void draw_water(SDL_Renderer *renderer, void *user) {
    (void)user;
    amc_vec2 corner = amc_world_to_screen(amc_v2(-7, WATER_LEVEL));
    for (int y = (int)corner.y; y < amc_world_to_screen(TANK[2]).y; y++) {
        double inset = fmax(y - amc_world_to_screen(TANK[1]).y, 0);
        double width = 14 * amc_camera_zoom() - 2 * inset;
        fill(renderer, (SDL_Rect){(int)(corner.x + inset), y, (int)width, 1}, 0x3E8EF070);
    }
}

static void draw(void *user) {
    (void)user;
    amc_draw_in_world(1);
    amc_draw_with_sdl(draw_water, NULL);
    amc_draw_in_world(2);
    amc_draw_polyline(TANK, SDL_arraysize(TANK), 2 * WALL, 0xC9D6E8FF);
    amc_draw_text(
        &(amc_text_desc){
            .position = {0, 5.8}, .anchor = {0.5, 0.5}, .size = 0.5, .color = 0xC9D6E8FF},
        "Click to drop a ball. The bar and the water are drawn with SDL.");
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    if (amc_input_pressed(AMC_MOUSE_LEFT)) drop_ball(amc_screen_to_world(amc_input_mouse()));
}

static void initialize(void *renderer) {
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .substeps = 4});
    amc_renderer_add(&(amc_renderer_desc){.lent = renderer});
    amc_camera_fit(amc_rect(-8, -6, 16, 12.6));

    amc_controlee tank =
        amc_controlee_add(amc_manager_add(&(amc_manager_desc){.id = "Tank"}), NULL);
    amc_body_add(tank, &(amc_body_desc){.type = AMC_BODY_STATIC,
                                        .shape = amc_chain(TANK, SDL_arraysize(TANK), WALL),
                                        .material.elasticity = 0.8});
    balls = amc_manager_add(&(amc_manager_desc){.id = "Balls"});
    for (int i = 0; i < 30; i++) drop_ball(amc_v2(amc_random(-6, 6), 0.8 * i));
}

/* Draws the host's own picture, a gauge of how many balls there are. It then sets SDL's viewport to
 * the rest of the window, which is where amc draws. */
static void draw_host(SDL_Renderer *renderer, size_t ball_count) {
    int width, height;
    SDL_GetRendererOutputSize(renderer, &width, &height);
    SDL_RenderSetViewport(renderer, NULL);
    fill(renderer, (SDL_Rect){0, 0, width, height}, 0x1B212CFF);
    fill(renderer, (SDL_Rect){0, 0, BAR_WIDTH, height}, 0x2A3342FF);
    int pitch = (height - 40) / (MOST_BALLS / 4);
    for (int i = 0; i < MOST_BALLS; i++) {
        SDL_Rect cell = {22 + i % 4 * 20, height - 20 - (i / 4 + 1) * pitch, 16, pitch - 4};
        fill(renderer, cell, (size_t)i < ball_count ? AMC_BLUE : 0x1B212CFF);
    }
    SDL_RenderSetViewport(renderer, &(SDL_Rect){BAR_WIDTH, 0, width - BAR_WIDTH, height});
}

static int run(SDL_Renderer *renderer, amc_app_desc *desc) {
    draw_host(renderer, 0);
    desc->user = renderer;
    for (bool running = amc_open(desc); running;) {
        for (SDL_Event event; SDL_PollEvent(&event);) {
            if (event.type == SDL_QUIT) amc_stop();
            amc_sdl_event(&event);
        }
        running = amc_frame();
        if (desc->settings.headless) continue;
        draw_host(renderer, amc_manager_count(balls));
        amc_sdl_draw();
        SDL_RenderPresent(renderer);
    }
    return amc_close();
}

int main(int argc, char **argv) {
    amc_app_desc desc = {.summary = "amc inside a plain SDL loop.",
                         .initialize = initialize,
                         .update = update,
                         .draw = draw,
                         .argc = argc,
                         .argv = argv};
    int status = 1;
    if (!amc_parse_options(&desc, &status)) return status;
    if (!desc.settings.headless && !system_has_display()) {
        amc_log(AMC_LOG_NOTE, "amc-embed: there is no display, so this run is headless");
        desc.settings.headless = true;
    }
    if (desc.settings.headless) SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");

    SDL_Window *window;
    SDL_Renderer *renderer;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, SDL_WINDOW_RESIZABLE, &window, &renderer) != 0) {
        amc_log(AMC_LOG_ERROR, "amc-embed: cannot open a window: %s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Embed");
    status = run(renderer, &desc);
    SDL_DestroyRenderer(renderer);
    SDL_DestroyWindow(window);
    SDL_Quit();
    return status;
}
