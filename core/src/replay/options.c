#include "replay/options.h"

#include "platform/thread.h"
#include "replay/reader.h"

#include <amc/internal/error.h>
#include <amc/internal/table.h>

static amc_option_value value_of(const amc_option *option) {
    const char *name = option->name;
    if (option->flag) return (amc_option_value){name, AMC_VALUE_FLAG, *option->flag};
    if (option->integer)
        return (amc_option_value){name, AMC_VALUE_INTEGER, (uint64_t)(int64_t)*option->integer};
    if (option->natural) return (amc_option_value){name, AMC_VALUE_NATURAL, *option->natural};
    if (option->number)
        return (amc_option_value){name, AMC_VALUE_NUMBER, amc_double_bits(*option->number)};
    const char *text = option->text ? *option->text : NULL;
    return (amc_option_value){name, AMC_VALUE_TEXT, text != NULL, text};
}

static void assign(const amc_option *option, const amc_option_value *value) {
    if (option->flag) *option->flag = value->bits;
    if (option->integer) *option->integer = (int)value->bits;
    if (option->natural) *option->natural = value->bits;
    if (option->number) *option->number = amc_double_from_bits(value->bits);
    if (option->text) *option->text = value->text;
}

static bool same(const amc_option_value *a, const amc_option_value *b) {
    return a->bits == b->bits && (!a->text || !b->text || strcmp(a->text, b->text) == 0);
}

/* If two options share a name, the first wins, as it does in the parser. */
static const amc_option *find_option(const amc_app_desc *desc, const char *name) {
    for (const amc_option *option = desc->options; option && option->name; option++) {
        if (strcmp(option->name, name) == 0) return option;
    }
    return NULL;
}

static const amc_option_value *find_value(const amc_header *header, const char *name) {
    for (size_t i = 0; i < header->option_count; i++) {
        if (strcmp(header->options[i].name, name) == 0) return &header->options[i];
    }
    return NULL;
}

void amc_header_capture(amc_header *header, const amc_app_desc *desc) {
    header->program = desc->name;
    header->amc_version = AMC_VERSION;
    header->settings = desc->settings;
    header->option_count = 0;
    for (const amc_option *option = desc->options;
         option && option->name && header->option_count < AMC_MAX_OPTIONS; option++) {
        if (!option->unrecorded && find_option(desc, option->name) == option)
            header->options[header->option_count++] = value_of(option);
    }
}

/* Programs index arrays by their options, so a file may give only the values that a command line
 * could. */
static bool is_allowed(const amc_option *option, const amc_option_value *value) {
    if (option->flag || option->text) return true;
    double number = option->number    ? amc_double_from_bits(value->bits)
                    : option->integer ? (int)value->bits
                                      : (double)value->bits;
    if (option->choices) {
        size_t count = 0;
        while (option->choices[count]) count++;
        return number >= 0 && number < (double)count;
    }
    bool has_range = option->min != 0 || option->max != 0;
    return has_range ? number >= option->min && number <= option->max : isfinite(number);
}

/* A text option is expected to last as long as `argv`, so each text is kept once, for good. */
static const char *keep_text(const char *text) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    static amc_table kept;
    amc_mutex_lock(&lock);
    const amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &kept, text, strlen(text));
    amc_mutex_unlock(&lock);
    return entry ? entry->key : NULL;
}

/* Readies a recorded value for `assign`, if the program takes it. */
static bool prepare(const amc_app_desc *desc, const amc_header *defaults, amc_option_value *value) {
    const amc_option *option = find_option(desc, value->name);
    const amc_option_value *usual = find_value(defaults, value->name);
    if (option && option->unrecorded) return true;
    if (!option || !usual || usual->type != value->type ||
        !(same(usual, value) || is_allowed(option, value))) {
        return amc_refuse("amc",
                          "cannot replay %s: it is of another version of %s; this one does not "
                          "take the recorded --%s",
                          desc->settings.replay, desc->name, value->name);
    }
    if (!value->text) return true;
    value->text = same(usual, value) ? usual->text : keep_text(value->text);
    return value->text || amc_out_of_memory("amc");
}

static void warn_if(bool overruled, const char *name) {
    if (overruled)
        amc_log(AMC_LOG_WARNING, "amc: --%s is ignored; a replay takes the recorded value", name);
}

static void restore_option(const amc_app_desc *desc, const amc_header *defaults,
                           const amc_option_value *recorded) {
    const amc_option *option = find_option(desc, recorded->name);
    const amc_option_value *usual = find_value(defaults, recorded->name);
    if (!option || !usual) return;
    amc_option_value given = value_of(option);
    warn_if(!same(&given, usual) && !same(&given, recorded), option->name);
    assign(option, recorded);
}

static void restore_settings(amc_settings *given, const amc_settings *usual,
                             const amc_reader *reader) {
    const amc_settings *recorded = &reader->header.settings;
    warn_if(given->clock != usual->clock && given->clock != reader->start.clock, "clock");
    warn_if(given->hz != usual->hz && given->hz != reader->start.hz, "hz");
    warn_if(given->stepper != usual->stepper && given->stepper != recorded->stepper, "stepper");
    warn_if(given->substeps != usual->substeps && given->substeps != recorded->substeps,
            "substeps");
    warn_if(given->seed != usual->seed && given->seed != recorded->seed, "seed");
    given->clock = recorded->clock;
    given->hz = recorded->hz;
    given->stepper = recorded->stepper;
    given->substeps = recorded->substeps;
    given->seed = recorded->seed;
    given->max_commands = recorded->max_commands;
    given->max_events = recorded->max_events;

    /* Whoever asks for the replay may shorten it. A program's default may not. */
    bool asked_by_option = given->replay != usual->replay;
    if (!given->frames || (asked_by_option && given->frames == usual->frames))
        given->frames = recorded->frames;
    if (given->seconds == 0 || (asked_by_option && given->seconds == usual->seconds))
        given->seconds = recorded->seconds;
}

static bool restore(amc_app_desc *desc, const amc_header *defaults, amc_reader *reader) {
    amc_header *recorded = &reader->header;
    if (strcmp(recorded->program, desc->name) != 0) {
        return amc_refuse("amc", "cannot replay %s: it was recorded by another program, %s, not %s",
                          reader->path, recorded->program, desc->name);
    }
    for (size_t i = 0; i < recorded->option_count; i++) {
        if (!prepare(desc, defaults, &recorded->options[i])) return false;
    }
    for (size_t i = 0; i < recorded->option_count; i++)
        restore_option(desc, defaults, &recorded->options[i]);
    restore_settings(&desc->settings, &defaults->settings, reader);
    return true;
}

bool amc_header_restore(amc_app_desc *desc, const amc_header *defaults) {
    amc_reader reader;
    bool restored =
        amc_reader_open(&reader, desc->settings.replay) && restore(desc, defaults, &reader);
    amc_reader_close(&reader);
    return restored;
}
