#include "playback.h"

#include "refuse.h"

/* The end of an episode stays in view for so many ticks. */
enum { CLOSING_TICKS = 2 * TICKS_A_SECOND };

void playback_close(playback *self) {
    if (!self->world.id) return;
    amc_application window = amc_app_current();
    amc_app_switch(self->world);
    amc_close();
    amc_app_switch(window);
    self->world = (amc_application){0};
}

static void start(playback *self, showing next) {
    playback_close(self);
    const lineage *line = &self->run->line;
    trial plan = {line->history[next.generation].best,
                  next.is_unseen ? lineage_unseen_map(line, next.map)
                                 : lineage_training_map(line, next.generation, next.map)};
    amc_application window = amc_app_current();
    amc_app_switch((amc_application){0});
    bool opened = episode_open(&self->play, &plan);
    self->world = amc_app_current();
    amc_app_switch(window);
    if (!opened) amc_fail(PROGRAM_NAME ": cannot start an episode for the window");

    self->shown = next;
    self->before = self->play.eater;
    self->ticks_due = 0;
    self->is_over = false;
    for (int i = 0; i < TRAIL_TICKS; i++) self->trail[i] = self->play.eater.position;
}

void playback_jump(playback *self, int index) {
    bool is_tested = self->run->is_tested;
    int finished = self->run->line.finished;
    if (finished == 0) return;
    showing next = {.generation = index < 0 ? 0 : index};
    if (index >= finished) {
        next = (showing){.generation = finished - 1, .is_unseen = is_tested};
        /* A creature that is shown again gets its next map. */
        if (self->shown.generation == next.generation && self->shown.is_unseen == next.is_unseen)
            next.map = (self->shown.map + 1) % (is_tested ? UNSEEN_MAPS : TRAINING_MAPS);
    }
    start(self, next);
}

int playback_batch_coins(const playback *self) {
    showing shown = self->shown;
    return shown.is_unseen ? self->run->last_best[shown.map].coins
                           : self->run->line.history[shown.generation].best_coins[shown.map];
}

static void finish(playback *self) {
    self->is_over = true;
    self->episodes++;
    self->last_coins = self->play.eater.coins;
    self->last_batch_coins = playback_batch_coins(self);
    printf("the best of generation %d on %s map %d: %d coins in view, and %d in the batch\n",
           self->shown.generation + 1, self->shown.is_unseen ? "unseen" : "training",
           self->shown.map + 1, self->last_coins, self->last_batch_coins);
    fflush(stdout);
}

static void play_due_ticks(playback *self) {
    amc_application window = amc_app_current();
    amc_app_switch(self->world);
    while (self->ticks_due >= 1 && !self->is_over) {
        self->ticks_due--;
        self->before = self->play.eater;
        self->trail[self->play.ticks % TRAIL_TICKS] = self->before.position;
        if (!episode_step(&self->play)) finish(self);
    }
    amc_app_switch(window);
}

void playback_advance(playback *self, double seconds) {
    if (!self->world.id) {
        int first = self->shown.generation;
        if (first < self->run->line.finished || self->run->is_tested) playback_jump(self, first);
        return;
    }
    self->ticks_due += seconds * TICKS_A_SECOND;
    if (!self->is_over)
        play_due_ticks(self);
    else if (self->ticks_due >= CLOSING_TICKS)
        playback_jump(self, self->shown.generation + 1);
}
