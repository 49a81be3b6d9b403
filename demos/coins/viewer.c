#include "viewer.h"

#include "picture.h"
#include "refuse.h"

/* Tab plays so many times as fast. */
enum { FAST = 8 };

static void initialize(void *user) {
    (void)user;
    picture_open();
}

static void update(void *user, double dt) {
    viewer *self = user;
    self->dt = dt;
}

static double current_speed(const viewer *self) {
    return self->is_paused ? 0 : self->speed * (self->is_fast ? FAST : 1);
}

static void draw(void *user) {
    const viewer *self = user;
    draw_arena(&self->show);
    draw_panel(&self->show, current_speed(self));
}

bool viewer_open(viewer *self, const evolution *run, const options *given) {
    *self = (viewer){.show.run = run, .speed = given->speed};
    /* The playback begins with the first generation that this run adds, or the unseen maps. */
    self->show.shown.generation = run->line.finished;
    return amc_open(&(amc_app_desc){.name = PROGRAM_NAME,
                                    .initialize = initialize,
                                    .update = update,
                                    .draw = draw,
                                    .user = self,
                                    .settings = given->window});
}

static void read_input(viewer *self) {
    playback *show = &self->show;
    if (amc_input_pressed(AMC_KEY_SPACE)) self->is_paused = !self->is_paused;
    if (amc_input_pressed(AMC_KEY_TAB)) self->is_fast = !self->is_fast;
    if (amc_input_pressed(AMC_KEY_LEFT)) playback_jump(show, show->shown.generation - 1);
    if (amc_input_pressed(AMC_KEY_RIGHT)) playback_jump(show, show->shown.generation + 1);
    if (amc_input_pressed(AMC_KEY_END)) playback_jump(show, MAX_GENERATIONS);
    if (amc_input_pressed(AMC_MOUSE_LEFT)) {
        int clicked = plot_generation_at(&show->run->line, amc_input_mouse());
        if (clicked >= 0) playback_jump(show, clicked);
    }
}

/* A hook cannot switch Applications, so the playback runs between the frames. */
void viewer_run(viewer *self, bool once) {
    while (amc_frame()) {
        read_input(self);
        playback_advance(&self->show, self->dt * current_speed(self));
        if (once && self->show.is_over) break;
    }
}

/* The window closes first, so that its screenshot has the episode. */
bool viewer_close(viewer *self) {
    int status = amc_close();
    playback_close(&self->show);
    return status == 0;
}
