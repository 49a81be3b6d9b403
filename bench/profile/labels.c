#include "labels.h"

#include <stdarg.h>
#include <string.h>

const char *const NAMED_LISTS[] = {"managers", "controls", "hooks", "zones", "drawing", NULL};

void write_text(FILE *out, text_format format, const char *text) {
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || *text == '\x7f') {
            fputc('?', out);
        } else if (format == FORMAT_HTML && strchr("<>&\"'", *text)) {
            fprintf(out, "&#%d;", *text);
        } else {
            fputc(*text, out);
        }
    }
}

const char *measure_label(amc_measure measure) {
    switch (measure) {
    case AMC_MEASURE_TICK_LATE:
        return "tick lateness";
    case AMC_MEASURE_TICK_WAIT:
        return "wait for ticks";
    case AMC_MEASURE_FRAME_INTERVAL:
        return "frame interval";
    case AMC_MEASURE_STATE_AGE:
        return "age of picture";
    case AMC_MEASURE_INPUT_DELAY:
        return "input to picture";
    default:
        return MEASURE_NAMES[measure];
    }
}

const char *threads_label(const outcome *result) {
    return result->is_single_thread ? "one thread" : "two threads";
}

AMC_PRINTF(2, 3) static void add(label *self, const char *format, ...) {
    size_t length = strlen(self->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->text + length, sizeof self->text - length, format, arguments);
    va_end(arguments);
}

static bool is(const json_t *object, const char *key, const char *text) {
    return strcmp(text_of(object, key), text) == 0;
}

static void add_hook(label *self, const json_t *object) {
    const char *hook = text_of(object, "hook"), *name = text_of(object, "name");
    if (is(object, "of", "load")) {
        add(self, "the added load");
    } else if (is(object, "of", "application")) {
        add(self, "%s of the Application", hook);
    } else {
        const char *sort = is(object, "of", "manager")     ? "Manager"
                           : is(object, "of", "controlee") ? "Controlee"
                                                           : "Control";
        add(self, "%s of %s \"%s\"", hook, sort, name);
    }
}

/* The first three lists go by their loop, since a report of 1.0.0 does not name their hooks. */
label entry_label(const char *list, const json_t *entry) {
    label self = {""};
    const char *name = text_of(entry, "name");
    bool in_tick = is(entry, "loop", "tick");
    if (strcmp(list, "managers") == 0) {
        add(&self, "%s Manager \"%s\"", in_tick ? "refresh of" : "all updates in", name);
    } else if (strcmp(list, "controls") == 0) {
        add(&self, "%s of Control \"%s\"", in_tick ? "refresh" : "update", name);
    } else if (strcmp(list, "zones") == 0) {
        add(&self, "zone \"%s\" in a %s", name, in_tick ? "tick" : "frame");
    } else if (strcmp(list, "drawing") == 0) {
        add(&self, "all drawing in Manager \"%s\"", name);
    } else {
        add_hook(&self, entry);
    }
    return self;
}

static void add_place(label *self, const json_t *cause) {
    const char *zone = text_of(cause, "zone");
    const char *controlee = text_of(cause, "controlee"), *manager = text_of(cause, "manager");
    if (*zone) add(self, "zone \"%s\" in ", zone);
    if (!*text_of(cause, "hook")) {
        add(self, "%s, outside any hook", text_of(cause, "phase"));
        return;
    }
    add_hook(self, cause);
    if (*controlee) add(self, " on \"%s\"", controlee);
    if (*manager && !is(cause, "of", "manager")) add(self, " in \"%s\"", manager);
}

label cause_label(const json_t *cause) {
    label self = {""};
    if (is(cause, "activity", "queued")) {
        add(&self, "waiting for a frame to run it");
    } else if (is(cause, "phase", "tick_late")) {
        add(&self, "preempted: it had no core to start on");
    } else if (is(cause, "activity", "preempted")) {
        add(&self, "preempted: it lost its core");
    } else {
        if (is(cause, "activity", "blocked")) add(&self, "blocked or stopped, off its core, in ");
        if (is(cause, "activity", "off_core")) add(&self, "preempted or blocked, in ");
        add_place(&self, cause);
    }
    return self;
}
