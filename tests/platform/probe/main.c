/* amc-probe: a small game that the tests start, for what no demo does. It prints its stepper and a
 * text, draws an image and a font from files, and crashes on request. */
#include <amc/physics.h>
#if AMC_TEST_HAS_RENDER
#include <amc/render.h>
#endif

#include <stdio.h>
#include <stdlib.h>

/* A crash comes in the frame or the tick of this number. */
enum { CRASH_AT = 40 };
enum { NO_CRASH, FAULT_IN_FRAME, FAULT_IN_TICK, ABORT_IN_TICK };

static const char *text = "", *image, *font;
static int crash;

/* The pointer is volatile so that the compiler cannot see that it is null. */
static void fault(void) {
    static int *volatile nowhere;
    *nowhere = 1; /* NOLINT(clang-analyzer-core.NullDereference) */
}

static void refresh(amc_tick *tick) {
    int *ticks = amc_tick_state(tick);
    if (++*ticks != CRASH_AT) return;
    if (crash == FAULT_IN_TICK) fault();
    if (crash == ABORT_IN_TICK) abort();
}

static void initialize(void *user) {
    (void)user;
    printf("stepper %s\n", amc_app_settings().stepper == AMC_STEPPER_STOCK ? "stock" : "tuned");
    printf("substeps %d\n", amc_app_settings().substeps);
    printf("text %s\n", text);
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -1}});
    amc_controlee ball = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(1)});
    amc_control_add(ball, &(amc_control_desc){.refresh = refresh, .state = AMC_ZEROED(int)});
#if AMC_TEST_HAS_RENDER
    amc_renderer_add(&(amc_renderer_desc){.width = 160, .height = 120});
    if (image && amc_texture_load(&(amc_texture_desc){.id = "image", .path = image}))
        amc_sprite_add(ball, &(amc_sprite_desc){.texture = "image"});
    if (font && amc_font_load("font", font)) puts("font loaded");
#endif
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    uint64_t frame = amc_app_status().frames;
    if (frame == 10) {
        puts("running");
        fflush(stdout);
    }
    if (frame == CRASH_AT && crash == FAULT_IN_FRAME) fault();
}

static void draw(void *user) {
    (void)user;
#if AMC_TEST_HAS_RENDER
    if (!font) return;
    amc_draw_on_screen(1);
    amc_draw_text(&(amc_text_desc){.font = "font", .size = 40, .color = 0x00FF00FF}, "%s", text);
#endif
}

static void cleanup(void *user) {
    (void)user;
    puts("cleaned up");
}

int main(int argc, char **argv) {
    static const char *const crashes[] = {"none", "frame", "tick", "abort", NULL};
    static const amc_option options[] = {
        {"text", "to print and draw", .text = &text},
        {"image", "to draw", .text = &image, .unrecorded = true},
        {"font", "for the text", .text = &font, .unrecorded = true},
        {"crash", "where to crash", .integer = &crash, .choices = crashes, .unrecorded = true},
        {0},
    };
    return amc_run(&(amc_app_desc){.initialize = initialize,
                                   .update = update,
                                   .draw = draw,
                                   .cleanup = cleanup,
                                   .options = options,
                                   .argc = argc,
                                   .argv = argv});
}
