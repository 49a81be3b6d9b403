#include "snapshot/transport.h"

#include "base/format.h"
#include "profile/overlay.h"

#include <inttypes.h>

/* The arrow keys jump by so many seconds. */
static const double JUMP_SECONDS = 2;
enum { SLOWEST_EXPONENT = -3, FASTEST_EXPONENT = 4 };

/* These are parts of the window: the bar leaves a margin at each side, and takes the clicks in a
 * strip along the bottom. */
static const double SIDE_MARGIN = 0.02, STRIP = 0.1;

/* These are in window units. */
enum { PANEL_HEIGHT = 44, TRACK_HEIGHT = 6, KNOB_WIDTH = 4, KNOB_HEIGHT = 16 };

static const amc_color PANEL_COLOR = 0x0D1117C8, TRACK_COLOR = 0xFFFFFF28,
                       PLAYED_COLOR = 0xFFFFFF70;
static const amc_color BAR_COLOR = 0x2F7DE1FF, TEXT_COLOR = 0xC9D1D9FF;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

/* Returns the frame that the replay is at, or is on its way to. */
static double destination(const amc_transport *transport) {
    return (double)(transport->is_seeking ? transport->target : transport->frame);
}

void amc_transport_seek(amc_transport *transport, uint64_t target) {
    transport->target = target;
    transport->is_seeking = true;
}

static void go_to(amc_transport *transport, double frame) {
    amc_transport_seek(transport, (uint64_t)round(clamp(frame, 0, (double)transport->last)));
}

/* Returns how many more presses the second key has had than the first. */
static int balance(amc_transport *transport, amc_button less, amc_button more) {
    const int *presses = transport->input.state.sources.presses;
    transport->was_used |= presses[less] || presses[more];
    return presses[more] - presses[less];
}

static void follow_keys(amc_transport *transport) {
    int steps = balance(transport, AMC_KEY_COMMA, AMC_KEY_PERIOD);
    int jumps = balance(transport, AMC_KEY_LEFT, AMC_KEY_RIGHT);
    int ends = balance(transport, AMC_KEY_HOME, AMC_KEY_END);
    if (steps || jumps || ends) {
        go_to(transport, destination(transport) + steps * (double)transport->stride +
                             jumps * JUMP_SECONDS * transport->frame_rate +
                             ends * (double)transport->last);
    }
    if (balance(transport, AMC_BUTTON_NONE, AMC_KEY_SPACE) % 2)
        transport->is_paused = !transport->is_paused;
    transport->is_paused |= steps != 0;
    transport->speed_exponent =
        (int)clamp(transport->speed_exponent + balance(transport, AMC_KEY_DOWN, AMC_KEY_UP),
                   SLOWEST_EXPONENT, FASTEST_EXPONENT);
}

static void follow_mouse(amc_transport *transport, amc_vec2 pointer) {
    const amc_sources *sources = &transport->input.state.sources;
    if (sources->presses[AMC_MOUSE_LEFT] && pointer.y >= 1 - STRIP) transport->is_dragging = true;
    if (!transport->is_dragging) return;
    transport->was_used = true;
    go_to(transport, (pointer.x - SIDE_MARGIN) / (1 - 2 * SIDE_MARGIN) * (double)transport->last);
    transport->is_dragging = sources->held[AMC_MOUSE_LEFT];
}

void amc_transport_update(amc_transport *transport, amc_vec2 pointer) {
    amc_input_begin_frame(&transport->input);
    follow_keys(transport);
    follow_mouse(transport, pointer);
}

static void describe(const amc_transport *transport, char *line, size_t size) {
    const char *mode = transport->is_seeking  ? "seeking"
                       : transport->is_paused ? "paused"
                                              : "playing";
    amc_format(line, size,
               "%s at %gx, frame %" PRIu64 " of %" PRIu64 "          Space: pause     "
               "Comma, Period: step     Left, Right: jump     Down, Up: speed",
               mode, ldexp(1, transport->speed_exponent), transport->frame,
               transport->last + transport->stride);
}

void amc_transport_paint(const amc_transport *transport, amc_vec2 size, const amc_painter *painter,
                         amc_overlay_text *text) {
    double left = SIDE_MARGIN * size.x, width = size.x - 2 * left, middle = size.y - 12;
    double top = middle - TRACK_HEIGHT / 2.0, last = fmax((double)transport->last, 1);
    amc_overlay_fill(painter, 0, size.y - PANEL_HEIGHT, size.x, PANEL_HEIGHT, PANEL_COLOR);
    amc_overlay_fill(painter, left, top, width, TRACK_HEIGHT, TRACK_COLOR);
    double played = width * fmin((double)transport->farthest / last, 1);
    amc_overlay_fill(painter, left, top, played, TRACK_HEIGHT, PLAYED_COLOR);
    double shown = width * fmin((double)transport->frame / last, 1);
    amc_overlay_fill(painter, left, top, shown, TRACK_HEIGHT, BAR_COLOR);
    double knob = left + width * fmin(destination(transport) / last, 1) - KNOB_WIDTH / 2.0;
    amc_overlay_fill(painter, knob, middle - KNOB_HEIGHT / 2.0, KNOB_WIDTH, KNOB_HEIGHT,
                     TEXT_COLOR);

    char line[200];
    describe(transport, line, sizeof line);
    text(painter->user, amc_v2(left, size.y - PANEL_HEIGHT + 6), line, TEXT_COLOR);
}
