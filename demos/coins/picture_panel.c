#include "picture.h"

enum { LEFT = PANEL_LEFT + 18, RIGHT = WINDOW_WIDTH - MARGIN - 18 };

/* Styles a line of text whose middle is at `y`. `align` is 0 for left and 1 for right. */
#define TEXT(x, y, align, height, shade) \
    (&(amc_text_desc){                   \
        .position = {(x), (y)}, .anchor = {(align), 0.5}, .size = (height), .color = (shade)})

static void draw_card(double top, double bottom) {
    amc_draw_rounded_rect((amc_bounds){{PANEL_LEFT, top}, {WINDOW_WIDTH - MARGIN, bottom}}, 10,
                          CARD);
}

static void draw_heading(const playback *show, double speed) {
    const amc_text_desc *title = TEXT(MARGIN, 36, 0, 28, INK);
    showing shown = show->shown;
    if (show->world.id) {
        amc_draw_text(title, "The best of generation %d, on %s map %d", shown.generation + 1,
                      shown.is_unseen ? "unseen" : "training", shown.map + 1);
    } else {
        amc_draw_text(title, "Waiting for the first scores");
    }
    const amc_text_desc *pace = TEXT(PANEL_LEFT - MARGIN, 38, 1, 18, FAINT);
    if (speed > 0)
        amc_draw_text(pace, "speed %gx", speed);
    else
        amc_draw_text(pace, "paused");
    amc_draw_text(
        TEXT(PANEL_LEFT, 36, 0, 16, FAINT),
        "Left, Right or click the plot: generation\nEnd: newest   Tab: fast   Space: pause");
}

static void draw_bar(const char *label, double y, double value, double full, amc_color color) {
    const double left = LEFT + 66, width = RIGHT - 52 - left;
    amc_draw_text(TEXT(LEFT, y, 0, 18, FAINT), "%s", label);
    amc_draw_rounded_rect(amc_rect(left, y - 6, width, 12), 6, GRID);
    if (value > 0) amc_draw_rounded_rect(amc_rect(left, y - 6, width * value / full, 12), 6, color);
    amc_draw_text(TEXT(RIGHT, y, 1, 18, INK), "%.1f", fmax(value, 0));
}

static void draw_score(const playback *show) {
    const creature *eater = &show->play.eater;
    amc_draw_text(TEXT(LEFT, 98, 0, 34, GOLD), "%d coin%s", eater->coins,
                  eater->coins == 1 ? "" : "s");
    amc_draw_text(TEXT(RIGHT, 102, 1, 18, FAINT), "%d in the batch", playback_batch_coins(show));
    draw_bar("hunger", 140, eater->hunger, FULL_HUNGER, AMC_ORANGE);
    draw_bar("health", 166, eater->health, FULL_HEALTH, AMC_RED);
    draw_bar("time", 192, (double)(EPISODE_TICKS - show->play.ticks) / TICKS_A_SECOND,
             (double)EPISODE_TICKS / TICKS_A_SECOND, FAINT);
    if (show->episodes == 0) return;
    amc_color verdict = show->last_coins == show->last_batch_coins ? MINT : AMC_RED;
    amc_draw_text(TEXT(LEFT, 222, 0, 16, verdict), "last episode: %d here, %d in the batch",
                  show->last_coins, show->last_batch_coins);
}

static void draw_result(const evolution *run) {
    if (!run->is_tested) {
        amc_draw_text(TEXT(LEFT, 614, 0, 18, FAINT), "%d creatures, %d of %d generations done",
                      run->line.population, run->line.finished, run->line.generations);
        return;
    }
    amc_draw_text(TEXT(LEFT, 590, 0, 16, FAINT), "mean coins on %d unseen maps", UNSEEN_MAPS);
    amc_draw_text(TEXT(LEFT, 614, 0, 18, INK), "the best of generation 1");
    amc_draw_text(TEXT(RIGHT, 614, 1, 18, INK), "%.2f", mean_coins(run->first_best, UNSEEN_MAPS));
    amc_draw_text(TEXT(LEFT, 638, 0, 18, GOLD), "the best of generation %d", run->line.finished);
    amc_draw_text(TEXT(RIGHT, 638, 1, 18, GOLD), "%.2f", mean_coins(run->last_best, UNSEEN_MAPS));
}

void draw_panel(const playback *show, double speed) {
    amc_draw_on_screen(0);
    draw_heading(show, speed);
    draw_card(ARENA_TOP, 244);
    if (show->world.id) draw_score(show);
    draw_card(256, 556);
    draw_plot(&show->run->line, show->world.id ? show->shown.generation : -1);
    draw_card(568, WINDOW_HEIGHT - MARGIN);
    draw_result(show->run);
}
