#include "stage.h"

#include "platform/virtual_display.h"

#include <amc/physics.h>

struct stage stage;

static SDL_Surface *surface;
static SDL_Window *window;

int stage_use_software(void **state) {
    (void)state;
    surface = SDL_CreateRGBSurfaceWithFormat(0, STAGE_SIZE, STAGE_SIZE, 32, SDL_PIXELFORMAT_RGB888);
    stage.sdl = SDL_CreateSoftwareRenderer(surface);
    return stage.sdl ? 0 : -1;
}

int stage_use_opengl(void **state) {
    virtual_display_setup(state);
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengl", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    assert_int_equal(SDL_Init(SDL_INIT_VIDEO), 0);
    assert_int_equal(
        SDL_CreateWindowAndRenderer(STAGE_SIZE, STAGE_SIZE, SDL_WINDOW_OPENGL, &window, &stage.sdl),
        0);
    SDL_RendererInfo info;
    SDL_GetRendererInfo(stage.sdl, &info);
    assert_string_equal(info.name, "opengl");
    return 0;
}

int stage_stop(void **state) {
    SDL_DestroyRenderer(stage.sdl);
    SDL_FreeSurface(surface);
    if (window) SDL_DestroyWindow(window);
    surface = NULL;
    window = NULL;
    SDL_Quit();
    return virtual_display_teardown(state);
}

static void initialize(void *user) {
    amc_physics_add(NULL);
    amc_renderer_add(user);
    amc_camera_set_zoom(1);
    stage.things = amc_manager_add(NULL);
}

static void draw(void *user) {
    (void)user;
    if (stage.draw) stage.draw();
}

bool stage_open_with(amc_renderer_desc renderer, amc_settings settings) {
    stage.draw = NULL;
    SDL_RenderSetLogicalSize(stage.sdl, 0, 0);
    if (!settings.headless) renderer.lent = stage.sdl;
    if (!renderer.background) renderer.background = AMC_BLACK;
    settings.clock = AMC_CLOCK_LOCKSTEP;
    return driven_open(&(amc_app_desc){
        .initialize = initialize, .draw = draw, .user = &renderer, .settings = settings});
}

int stage_open(void **state) {
    fixture_start(state);
    return stage_open_with((amc_renderer_desc){0}, (amc_settings){0}) ? 0 : -1;
}

void stage_shoot(void) {
    SDL_SetRenderDrawColor(stage.sdl, 0, 0, 0, 255);
    SDL_RenderClear(stage.sdl);
    assert_true(amc_sdl_draw());
    memset(&stage.seen, 0, sizeof stage.seen);
    assert_int_equal(SDL_RenderReadPixels(stage.sdl, &(SDL_Rect){0, 0, STAGE_SIZE, STAGE_SIZE},
                                          SDL_PIXELFORMAT_RGBA8888, stage.seen.rows,
                                          sizeof stage.seen.rows[0]),
                     0);
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) stage.seen.rows[y][x] |= 255;
    }
    assert_int_equal(log_remarks(), 0);
}

static void load(amc_texture_desc desc, const amc_color *colors, size_t step) {
    size_t count = (size_t)desc.width * (size_t)desc.height;
    uint32_t *pixels = malloc(count * sizeof *pixels);
    for (size_t i = 0; i < count; i++) pixels[i] = SDL_SwapBE32(colors[i * step]);
    desc.pixels = pixels;
    bool loaded = amc_texture_load(&desc);
    free(pixels);
    assert_true(loaded);
}

void stage_load(amc_texture_desc desc, const amc_color *colors) {
    load(desc, colors, 1);
}

void stage_load_plain(const char *id, int width, int height, amc_color color) {
    load((amc_texture_desc){id, .width = width, .height = height}, &color, 0);
}

void stage_load_flag(void) {
    stage_load((amc_texture_desc){"flag", .width = 2, .height = 2, .nearest = true},
               (amc_color[]){PURE_RED, PURE_GREEN, PURE_BLUE, PURE_YELLOW});
}

amc_controlee stage_add(amc_vec2 position, const amc_sprite_desc *sprite) {
    amc_controlee thing =
        amc_controlee_add(stage.things, &(amc_controlee_desc){.position = position});
    assert_true(amc_sprite_add(thing, sprite).id);
    return thing;
}

int stage_count(amc_color color) {
    int count = 0;
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) count += stage.seen.rows[y][x] == color;
    }
    return count;
}

amc_bounds stage_box(amc_color color) {
    amc_bounds box = {{STAGE_SIZE, STAGE_SIZE}, {0, 0}};
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) {
            if (stage.seen.rows[y][x] != color) continue;
            box = (amc_bounds){{fmin(box.min.x, x), fmin(box.min.y, y)},
                               {fmax(box.max.x, x + 1), fmax(box.max.y, y + 1)}};
        }
    }
    assert_true(box.max.x > 0);
    return box;
}

static int channel_of(amc_color color, int channel) {
    return (int)(color >> (24 - 8 * channel) & 255);
}

double stage_ink(int channel) {
    int sum = 0;
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++) sum += channel_of(stage.seen.rows[y][x], channel);
    }
    return sum / 255.0;
}

static bool are_alike(amc_color a, amc_color b, int tolerance) {
    for (int channel = 0; a != b && channel < 3; channel++) {
        if (abs(channel_of(a, channel) - channel_of(b, channel)) > tolerance) return false;
    }
    return true;
}

int stage_differences(const shot *other, int tolerance) {
    int count = 0;
    for (int y = 0; y < STAGE_SIZE; y++) {
        for (int x = 0; x < STAGE_SIZE; x++)
            count += !are_alike(stage.seen.rows[y][x], other->rows[y][x], tolerance);
    }
    return count;
}

void skip_unless_sdl_can_detach(void) {
    SDL_version linked;
    SDL_GetVersion(&linked);
    if (linked.minor < 24) skip();
}

void check_color(amc_color actual, amc_color expected, int tolerance, const char *file, int line) {
    if (are_alike(actual, expected, tolerance)) return;
    print_error("the pixel is %08X, and not %08X\n", actual, expected);
    _fail(file, line);
}

void check_box(amc_bounds actual, amc_bounds expected, const char *file, int line) {
    if (actual.min.x == expected.min.x && actual.min.y == expected.min.y &&
        actual.max.x == expected.max.x && actual.max.y == expected.max.y) {
        return;
    }
    print_error("the box is %g by %g at (%g, %g)\n", actual.max.x - actual.min.x,
                actual.max.y - actual.min.y, actual.min.x, actual.min.y);
    _fail(file, line);
}
