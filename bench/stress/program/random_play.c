#include "random_play.h"

#include "../stress.h"

/* A round begins by pressing up to this many buttons alone, each for a few frames. */
enum { MOST_SOLOS = 40, FRAMES_PER_SOLO = 3 };

/* Before that, each button that the round leaves out is pressed this many times. */
enum { OPENING_PRESSES = 3 };

/* A program without a renderer gets mouse positions in a window of this size. */
static const amc_vec2 USUAL_WINDOW = {960, 600};

typedef struct player {
    amc_rng rng;
    script played;
    uint64_t frame;
    amc_vec2 window, virtual_size;

    /* The round uses these, in a random order. */
    amc_button buttons[AMC_BUTTON_COUNT];
    amc_axis axes[AMC_AXIS_COUNT];
    int button_count, axis_count;
    /* The round uses these only in its opening. */
    amc_button openers[AMC_BUTTON_COUNT];
    int opener_count;
    /* Each of `buttons` goes up in this frame, or is not held if that is zero. */
    uint64_t held_until[AMC_BUTTON_COUNT];
    /* The window gets the focus back in this frame, or has it if that is zero. */
    uint64_t away_until;
} player;

static int between(player *self, int low, int high) {
    return amc_rng_int(&self->rng, low, high);
}

static void send(player *self, amc_input_event input) {
    script_add(&self->played, self->frame, input);
}

static void choose_controls(player *self, const interests *known, play_desc desc) {
    double share = desc.is_thorough || chance(&self->rng, 0.5) ? 1 : 0.6;
    bool keeps_going = chance(&self->rng, 0.75) || desc.is_long;
    for (int button = 0; button < AMC_BUTTON_COUNT; button++) {
        bool is_avoided = known->quits[button] || (keeps_going && known->ends_long_rounds[button]);
        if (is_avoided && !known->quits[button])
            self->openers[self->opener_count++] = (amc_button)button;
        if (!known->buttons[button] || is_avoided || !chance(&self->rng, share)) continue;
        int place = between(self, 0, self->button_count);
        self->buttons[self->button_count++] = self->buttons[place];
        self->buttons[place] = (amc_button)button;
    }
    for (int axis = 0; axis < AMC_AXIS_COUNT; axis++) {
        if (known->axes[axis]) self->axes[self->axis_count++] = (amc_axis)axis;
    }
}

static void press(player *self, int index, uint64_t frames) {
    if (!self->held_until[index])
        send(self, (amc_input_event){AMC_INPUT_PRESS, self->buttons[index]});
    self->held_until[index] = self->frame + frames;
}

static void release_due(player *self) {
    for (int i = 0; i < self->button_count; i++) {
        if (!self->held_until[i] || self->held_until[i] > self->frame) continue;
        send(self, (amc_input_event){AMC_INPUT_RELEASE, self->buttons[i]});
        self->held_until[i] = 0;
    }
}

/* A press may be over within its frame. */
static void press_together(player *self, int count) {
    static const int longest[] = {0, 2, 6, 6, 20, 20, 90};
    int most = ONE_OF(&self->rng, longest);
    for (int i = 0; i < count && self->button_count; i++) {
        int index = between(self, 0, self->button_count - 1);
        press(self, index, (uint64_t)between(self, most / 2, most));
    }
}

/* Edges are where faults are, so a fifth of the values lie on one or just past it. */
static double coordinate(player *self, double size) {
    const double edges[] = {0, size - 1, size, -1, -50, size + 50};
    return chance(&self->rng, 0.2) ? ONE_OF(&self->rng, edges) : between(self, 0, (int)size - 1);
}

static void move_mouse(player *self) {
    amc_vec2 size = self->virtual_size.x > 0 ? self->virtual_size : self->window;
    double x = coordinate(self, size.x), y = coordinate(self, size.y);
    send(self, (amc_input_event){AMC_INPUT_MOUSE, .value = {x, y}});
}

static void turn_wheel(player *self) {
    static const amc_vec2 turns[] = {{0, 1}, {0, -1}, {0, 3}, {0, -3}, {1, 0}, {-1, 0}};
    send(self, (amc_input_event){AMC_INPUT_WHEEL, .value = ONE_OF(&self->rng, turns)});
}

static void move_axis(player *self) {
    if (!self->axis_count) return;
    amc_axis axis = self->axes[between(self, 0, self->axis_count - 1)];
    int least = (int)axis % AXES_PER_PAD >= AMC_AXIS_LEFT_TRIGGER ? 0 : -1;
    double value =
        chance(&self->rng, 0.7) ? between(self, least, 1) : between(self, 100 * least, 100) / 100.0;
    send(self, (amc_input_event){AMC_INPUT_AXIS, .axis = axis, .value.x = value});
}

static void resize(player *self) {
    static const amc_vec2 sizes[] = {{1, 1},     {320, 200},   {640, 480},   {333, 777},
                                     {960, 600}, {1920, 1080}, {3840, 2160}, {2000, 1}};
    self->window = ONE_OF(&self->rng, sizes);
    send(self, (amc_input_event){AMC_INPUT_RESIZE, .value = self->window});
}

static void act(player *self, bool has_window) {
    int choice = between(self, 0, 99);
    if (choice < 35) {
        press_together(self, 1);
    } else if (choice < 60) {
        press_together(self, chance(&self->rng, 0.7) ? 2 : between(self, 3, 6));
    } else if (choice < 80) {
        move_mouse(self);
    } else if (choice < 93) {
        move_axis(self);
    } else if (choice < 98) {
        turn_wheel(self);
    } else if (has_window) {
        resize(self);
    }
}

/* The characters are of every length in UTF-8, or mean something to printf, JSON or a path. Now and
 * then one is repeated for longer than a field is likely to be. */
static void type(player *self) {
    static const uint32_t characters[] = {'a',  'Z', '7', ' ',  '\b',  '\b',   '%',    '"',
                                          '\\', '/', '.', 0xE9, 0x301, 0x65E5, 0x1F600};
    amc_input_event event = {AMC_INPUT_TEXT, .character = ONE_OF(&self->rng, characters)};
    for (int left = chance(&self->rng, 0.05) ? 80 : 1; left > 0; left--) send(self, event);
}

/* Losing the focus releases the keys and the mouse's buttons, with no event of theirs. */
static void change_focus(player *self) {
    if (self->away_until == self->frame) {
        send(self, (amc_input_event){AMC_INPUT_FOCUS_GAINED});
        self->away_until = 0;
    } else if (!self->away_until && chance(&self->rng, 0.005)) {
        send(self, (amc_input_event){AMC_INPUT_FOCUS_LOST});
        self->away_until = self->frame + (uint64_t)between(self, 1, 20);
    }
}

/* The longest is past the most that a frame's dt can be. */
static void stall(player *self) {
    static const double seconds[] = {0.02, 0.05, 0.1, 0.3};
    send(self, (amc_input_event){STALL, .value.x = ONE_OF(&self->rng, seconds)});
}

static void quit(player *self, const interests *known) {
    for (int button = 0; button < AMC_BUTTON_COUNT; button++) {
        if (known->quits[button] && chance(&self->rng, 0.5))
            send(self, (amc_input_event){AMC_INPUT_PRESS, (amc_button)button});
    }
}

/* The button that chooses Quit from a menu is also the one that starts the game. So it is pressed
 * before anything has moved the menus off their first items. */
static void play_opening(player *self, uint64_t frames) {
    for (int i = 0; i < OPENING_PRESSES * self->opener_count && self->frame < frames / 6; i++) {
        amc_button button = self->openers[i / OPENING_PRESSES];
        send(self, (amc_input_event){AMC_INPUT_PRESS, button});
        self->frame++;
        send(self, (amc_input_event){AMC_INPUT_RELEASE, button});
        self->frame += FRAMES_PER_SOLO - 1;
    }
}

script play_at_random(const interests *known, play_desc desc) {
    static const double paces[] = {0.5, 0.25, 0.1};
    bool has_window = known->window.x >= 1 && known->window.y >= 1;
    player self = {.rng = {desc.seed},
                   .window = has_window ? known->window : USUAL_WINDOW,
                   .virtual_size = known->virtual_size};
    double pace = desc.is_thorough ? paces[0] : ONE_OF(&self.rng, paces);
    choose_controls(&self, known, desc);

    uint64_t solos = (uint64_t)(self.button_count < MOST_SOLOS ? self.button_count : MOST_SOLOS);
    self.frame = 1;
    play_opening(&self, desc.frames);
    for (uint64_t first = self.frame; self.frame <= desc.frames; self.frame++) {
        uint64_t solo = (self.frame - first) / FRAMES_PER_SOLO;
        if (solo >= solos || self.frame > desc.frames / 3) {
            if (chance(&self.rng, pace)) act(&self, has_window);
            if (known->text && chance(&self.rng, pace / 2)) type(&self);
            change_focus(&self);
        } else if ((self.frame - first) % FRAMES_PER_SOLO == 0) {
            press(&self, (int)solo, FRAMES_PER_SOLO - 1);
        }
        release_due(&self);
        if (desc.has_stalls && chance(&self.rng, 2.0 / (double)desc.frames)) stall(&self);
        if (self.frame + FRAMES_PER_SOLO == desc.frames) quit(&self, known);
    }
    return self.played;
}
