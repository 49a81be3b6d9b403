#include "virtual_display.h"

#include "check.h"
#include "program.h"

#include <signal.h>
#include <stdlib.h>

static program server, manager;

void virtual_display_open(const char *screen, bool with_window_manager) {
    /* It prints the number of a free display once it is ready. */
    program_start(&server, "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp",
                  "-noreset");
    program_await_output(&server, "\n");
    char name[32];
    snprintf(name, sizeof name, ":%ld", strtol(server.out, NULL, 10));
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");

    manager.pid = 0;
    if (!with_window_manager) return;
    program_start(&manager, "openbox", "--sm-disable", "--startup", "echo managing");
    program_await_output(&manager, "managing");
}

static void end(program *run) {
    if (!run->pid) return;
    kill(run->pid, SIGTERM);
    program_wait(run);
    run->pid = 0;
}

void virtual_display_close(void) {
    end(&manager);
    end(&server);
    unsetenv("DISPLAY");
}

int virtual_display_setup(void **state) {
    (void)state;
    virtual_display_open("1280x800x24", false);
    return 0;
}

int virtual_display_teardown(void **state) {
    (void)state;
    virtual_display_close();
    return 0;
}
