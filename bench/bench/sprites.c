/* amc's batch against one SDL_RenderCopyExF for each sprite, on one OpenGL renderer; and what
 * the same sprites cost when the camera looks elsewhere. */
#include "benchmarks.h"
#include "measure.h"

#include <amc/render.h>

#include <SDL.h>

enum { WIDTH = 1280, HEIGHT = 720, IMAGES = 8, IMAGE_SIZE = 16, SPRITE_SIZE = 8 };
enum { WARM_UP = 3, SAMPLES = 21 };
enum { BASELINE, OFF_SCREEN, BATCHED, VARIANTS };

static const char *const IMAGE_IDS[IMAGES] = {"0", "1", "2", "3", "4", "5", "6", "7"};
static const int COUNTS[] = {10000, 50000};

typedef struct placement {
    SDL_FRect box;
    double degrees;
} placement;

/* Sprite i shows image i % IMAGES. */
typedef struct crowd {
    SDL_Renderer *renderer;
    SDL_Texture *textures[IMAGES];
    placement *places;
    int count;
} crowd;

/* All of these times are in milliseconds. */
typedef struct timings {
    double submit[VARIANTS][SAMPLES], frame[VARIANTS][SAMPLES];
} timings;

static void load_image(crowd *sprites, int image) {
    SDL_Color pixels[IMAGE_SIZE][IMAGE_SIZE];
    for (int y = 0; y < IMAGE_SIZE; y++) {
        for (int x = 0; x < IMAGE_SIZE; x++)
            pixels[y][x] = (SDL_Color){(Uint8)(32 * image), (Uint8)(16 * x), (Uint8)(16 * y),
                                       x < y ? 128 : 255};
    }
    amc_texture_load(&(amc_texture_desc){IMAGE_IDS[image], NULL, pixels, IMAGE_SIZE, IMAGE_SIZE});
    SDL_Texture *texture = SDL_CreateTexture(sprites->renderer, SDL_PIXELFORMAT_RGBA32,
                                             SDL_TEXTUREACCESS_STATIC, IMAGE_SIZE, IMAGE_SIZE);
    SDL_UpdateTexture(texture, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(texture, SDL_ScaleModeLinear);
    sprites->textures[image] = texture;
}

static void initialize(void *user) {
    crowd *sprites = user;
    amc_renderer_add(&(amc_renderer_desc){.lent = sprites->renderer});
    amc_camera_set_zoom(1);
    for (int image = 0; image < IMAGES; image++) load_image(sprites, image);

    amc_manager manager = amc_manager_add(NULL);
    for (int i = 0; i < sprites->count; i++) {
        double x = amc_random(0, WIDTH), y = amc_random(0, HEIGHT),
               angle = amc_random(0, 2 * AMC_PI);
        amc_vec2 at = amc_screen_to_world(amc_v2(x, y));
        amc_object_desc object = {at.x, at.y, SPRITE_SIZE, SPRITE_SIZE, IMAGE_IDS[i % IMAGES]};
        amc_controlee_set_angle(amc_object_add(manager, &object), angle);
        SDL_FRect box = {(float)(x - SPRITE_SIZE / 2.0), (float)(y - SPRITE_SIZE / 2.0),
                         SPRITE_SIZE, SPRITE_SIZE};
        sprites->places[i] = (placement){box, -angle * 180 / AMC_PI};
    }
}

static void draw(const crowd *sprites, int variant) {
    if (variant != BASELINE) {
        amc_camera_set_position(amc_v2(variant == OFF_SCREEN ? 2 * WIDTH : 0, 0));
        amc_frame();
        amc_sdl_draw();
        return;
    }
    for (int i = 0; i < sprites->count; i++) {
        SDL_RenderCopyExF(sprites->renderer, sprites->textures[i % IMAGES], NULL,
                          &sprites->places[i].box, sprites->places[i].degrees, NULL, SDL_FLIP_NONE);
    }
}

/* Submitting ends when OpenGL has been given everything, and the frame when its pixels are done. */
static void time_frames(const crowd *sprites, timings *times) {
    for (int sample = -WARM_UP; sample < SAMPLES; sample++) {
        for (int variant = 0; variant < VARIANTS; variant++) {
            SDL_PumpEvents();
            double start = bench_wall_time();
            SDL_RenderClear(sprites->renderer);
            draw(sprites, variant);
            SDL_RenderFlush(sprites->renderer);
            double submitted = bench_wall_time();
            Uint32 pixel;
            SDL_RenderReadPixels(sprites->renderer, &(SDL_Rect){0, 0, 1, 1},
                                 SDL_PIXELFORMAT_ARGB8888, &pixel, sizeof pixel);
            SDL_RenderPresent(sprites->renderer);
            if (sample < 0) continue;
            times->frame[variant][sample] = (bench_wall_time() - start) * 1e3;
            times->submit[variant][sample] = (submitted - start) * 1e3;
        }
    }
}

static bool measure(SDL_Renderer *renderer, int count, timings *times) {
    crowd sprites = {renderer, .places = calloc((size_t)count, sizeof(placement)), .count = count};
    if (!sprites.places) return false;
    bool ran = amc_open(&(amc_app_desc){
        .initialize = initialize, .user = &sprites, .settings.fps = AMC_FPS_UNCAPPED});
    if (ran) {
        time_frames(&sprites, times);
        ran = amc_app_status().sprites == (size_t)count && !amc_app_status().interrupted;
    }
    ran = amc_close() == 0 && ran;
    for (int image = 0; image < IMAGES; image++) SDL_DestroyTexture(sprites.textures[image]);
    free(sprites.places);
    return ran;
}

static void print_rows(int count, double samples[VARIANTS][SAMPLES], int first, int second) {
    static const char *const names[] = {"RenderCopyExF", "amc, off screen", "amc"};
    char subject[32];
    snprintf(subject, sizeof subject, "%d sprites", count);
    bench_summary baseline = bench_summarize(samples[first], SAMPLES);
    bench_row(subject, names[first], baseline, baseline);
    bench_row("", names[second], bench_summarize(samples[second], SAMPLES), baseline);
}

static bool compare(SDL_Renderer *renderer) {
    timings times[SDL_arraysize(COUNTS)];
    for (size_t i = 0; i < SDL_arraysize(COUNTS); i++) {
        if (!measure(renderer, COUNTS[i], &times[i])) return false;
    }
    bench_table("Submitting turned sprites over 8 images to OpenGL", "ms");
    for (size_t i = 0; i < SDL_arraysize(COUNTS); i++)
        print_rows(COUNTS[i], times[i].submit, BASELINE, BATCHED);
    bench_table("Their whole frame", "ms");
    for (size_t i = 0; i < SDL_arraysize(COUNTS); i++)
        print_rows(COUNTS[i], times[i].frame, BASELINE, BATCHED);
    bench_table("Submitting them on the screen, and with all of them off it", "ms");
    for (size_t i = 0; i < SDL_arraysize(COUNTS); i++)
        print_rows(COUNTS[i], times[i].submit, BATCHED, OFF_SCREEN);
    return true;
}

bool bench_sprites(void) {
    SDL_SetHintWithPriority(SDL_HINT_RENDER_DRIVER, "opengl", SDL_HINT_OVERRIDE);
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_Window *window = NULL;
    SDL_Renderer *renderer = NULL;
    SDL_RendererInfo info;
    bool ready = SDL_Init(SDL_INIT_VIDEO) == 0 &&
                 SDL_CreateWindowAndRenderer(WIDTH, HEIGHT, 0, &window, &renderer) == 0 &&
                 SDL_GetRendererInfo(renderer, &info) == 0 && strcmp(info.name, "opengl") == 0;
    if (!ready) fputs("amc-bench: sprites needs a display with OpenGL; try xvfb-run\n", stderr);
    bool ran = ready && compare(renderer);
    if (renderer) SDL_DestroyRenderer(renderer);
    if (window) SDL_DestroyWindow(window);
    SDL_Quit();
    return ran;
}
