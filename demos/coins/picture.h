/* The window's picture: the arena on the left, and a panel with the plot on the right. Drawing only
 * reads, so it cannot change a score. */
#ifndef COINS_PICTURE_H
#define COINS_PICTURE_H

#include "playback.h"

#include <amc/render.h>

/* These are in window units. */
enum { WINDOW_WIDTH = 1200, WINDOW_HEIGHT = 680, MARGIN = 20, ARENA_TOP = 66, PANEL_LEFT = 778 };

static const amc_color BACKGROUND = 0x121826FF, CARD = 0x1D2639FF, GRID = 0x2B3750FF,
                       INK = 0xEDF1F8FF, FAINT = 0x97A5BFFF, GOLD = 0xFFC93CFF, BLUE = 0x62B0FFFF,
                       MINT = 0x5FE0A8FF;

/* Adds the renderer, and aims the camera at the arena. */
void picture_open(void);

void draw_arena(const playback *show);
void draw_panel(const playback *show, double speed);

/* Plots the best and mean fitness, with a mark at the generation `shown`. */
void draw_plot(const lineage *line, int shown);

/* Returns the generation that the plot has at a point of the window, or -1. */
int plot_generation_at(const lineage *line, amc_vec2 point);

#endif
