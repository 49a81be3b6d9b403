#include "platform/virtual_display.h"

#include "posix.h"

#include "support/check.h"

#include <X11/XWDFile.h>
#include <arpa/inet.h>
#include <stdlib.h>

/* Openbox's own settings grab each click on a window and replay it, which loses one of two quick
 * clicks on a busy machine. These bind the mouse on the title bar alone. */
static const char OPENBOX_SETTINGS[] =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'>"
    "<keyboard><keybind key='A-F4'><action name='Close'/></keybind></keyboard>"
    "<mouse><context name='Titlebar'>"
    "<mousebind button='Left' action='Drag'><action name='Move'/></mousebind>"
    "</context></mouse>"
    "</openbox_config>";

static program server, manager;
static char screen_file[PATH_CAPACITY];

void virtual_display_open(const char *screen, bool with_window_manager) {
    /* It prints the number of a free display once it is ready. */
    program_start(&server, "Xvfb", "-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp",
                  "-noreset", "-fbdir", scratch_path(""));
    program_await_output(&server, "\n");
    snprintf(screen_file, sizeof screen_file, "%s", scratch_path("Xvfb_screen0"));
    char name[32];
    snprintf(name, sizeof name, ":%ld", strtol(server.out, NULL, 10));
    setenv("DISPLAY", name, 1);
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");

    manager.child = 0;
    if (!with_window_manager) return;
    const char *settings = scratch_path("openbox.xml");
    save_text(settings, OPENBOX_SETTINGS);
    program_start(&manager, "openbox", "--config-file", settings, "--sm-disable", "--startup",
                  "echo managing");
    program_await_output(&manager, "managing");
}

uint32_t virtual_display_pixel(int x, int y) {
    FILE *screen = fopen(screen_file, "rb");
    assert_non_null(screen);
    XWDFileHeader header;
    assert_int_equal(fread(&header, sizeof header, 1, screen), 1);
    long first = (long)ntohl(header.header_size) + (long)ntohl(header.ncolors) * sz_XWDColor;
    fseek(screen, first + (long)ntohl(header.bytes_per_line) * y + 4L * x, SEEK_SET);
    uint32_t pixel;
    assert_int_equal(fread(&pixel, sizeof pixel, 1, screen), 1);
    fclose(screen);
    return pixel & 0xFFFFFF;
}

static void end(program *run) {
    if (!run->child) return;
    program_signal(run, SIGTERM);
    program_wait(run);
    run->child = 0;
}

void virtual_display_close(void) {
    end(&manager);
    end(&server);
    unsetenv("DISPLAY");
}
