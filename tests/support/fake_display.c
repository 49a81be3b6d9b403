#include "fake_display.h"

#include "driven_clock.h"

#include <amc/internal/error.h>

static void poll_events(amc_display *display) {
    fake_display *fake = (fake_display *)display;
    fake->polls++;
    if (fake->close) amc_app_request_stop(amc_current_app());
}

static void draw(amc_display *display) {
    fake_display *fake = (fake_display *)display;
    fake->pictures++;
    if (fake->on_draw) fake->on_draw();
}

static void present(amc_display *display) {
    fake_display *fake = (fake_display *)display;
    if (fake->block_once > 0) driven_spend(fake->block_once);
    fake->block_once = 0;
}

static bool screenshot(amc_display *display, const char *path) {
    (void)display;
    return amc_refuse(__func__, "a fake display has no picture for %s", path);
}

static void destroy(amc_display *display) {
    ((fake_display *)display)->destroyed = true;
}

void fake_display_add(fake_display *fake) {
    fake->display.poll = poll_events;
    fake->display.draw = draw;
    fake->display.present = present;
    fake->display.screenshot = screenshot;
    fake->display.destroy = destroy;
    fake->display.has_window = true;
    amc_app_attach_display(amc_current_app(), &fake->display, amc_v2(0, 0));
}
