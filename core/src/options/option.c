#include "options/option.h"

#include "base/format.h"
#include "platform/c_locale.h"

#include <amc/internal/error.h>

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHOICES_SIZE = 512, HELP_COLUMN = 26 };

const amc_option *amc_option_find(const amc_option *options, size_t count, const char *name,
                                  size_t length) {
    for (size_t i = 0; i < count; i++) {
        if (strlen(options[i].name) == length && strncmp(options[i].name, name, length) == 0)
            return &options[i];
    }
    return NULL;
}

static const char *join_choices(const amc_option *option, char *joined) {
    size_t length = 0;
    joined[0] = '\0';
    for (const char *const *word = option->choices; *word && length < CHOICES_SIZE; word++) {
        length += (size_t)snprintf(joined + length, CHOICES_SIZE - length, "%s%s",
                                   length ? "|" : "", *word);
    }
    return joined;
}

static bool set_choice(const char *program, const amc_option *option, const char *text) {
    for (int i = 0; option->choices[i]; i++) {
        if (strcmp(option->choices[i], text) != 0) continue;
        *option->integer = i;
        return true;
    }
    char joined[CHOICES_SIZE];
    return amc_refuse(program, "--%s is \"%s\"; it must be one of %s", option->name, text,
                      join_choices(option, joined));
}

static bool has_range(const amc_option *option) {
    return option->min != 0 || option->max != 0;
}

static bool set_number(const char *program, const amc_option *option, const char *text) {
    char *end = NULL;
    errno = 0;
    uint64_t natural = option->natural ? strtoumax(text, &end, 10) : 0;
    double value = option->natural   ? (double)natural
                   : option->integer ? (double)strtoimax(text, &end, 10)
                                     : amc_c_locale_strtod(text, &end);

    bool valid = end != text && !*end && !errno && isfinite(value);
    if (option->natural) valid = valid && isdigit((unsigned char)*text);
    if (option->integer) valid = valid && value >= INT_MIN && value <= INT_MAX;
    if (has_range(option)) valid = valid && value >= option->min && value <= option->max;
    if (!valid) {
        const char *kind = option->number ? "a number" : "a whole number";
        if (has_range(option)) {
            return amc_refuse(program, "--%s is \"%s\"; it must be %s from %.15g to %.15g",
                              option->name, text, kind, option->min, option->max);
        }
        return amc_refuse(program, "--%s is \"%s\"; it must be %s%s", option->name, text, kind,
                          option->natural ? " from 0 up" : "");
    }

    if (option->natural) *option->natural = natural;
    if (option->integer) *option->integer = (int)value;
    if (option->number) *option->number = value;
    return true;
}

bool amc_option_set(const char *program, const amc_option *option, const char *text) {
    if (option->flag) {
        *option->flag = true;
    } else if (option->text) {
        *option->text = text;
    } else {
        return option->choices ? set_choice(program, option, text)
                               : set_number(program, option, text);
    }
    return true;
}

/* A variable that starts outside its range is waiting to see whether the option is given. */
static bool is_default(const amc_option *option, double value) {
    return value != 0 && (!has_range(option) || (value >= option->min && value <= option->max));
}

static void print_default(const amc_option *option) {
    if (option->choices) {
        for (int i = 0; option->choices[i]; i++) {
            if (i == *option->integer) printf(" (%s)", option->choices[i]);
        }
    } else if (option->integer && is_default(option, *option->integer)) {
        printf(" (%d)", *option->integer);
    } else if (option->natural && is_default(option, (double)*option->natural)) {
        printf(" (%" PRIu64 ")", *option->natural);
    } else if (option->number && is_default(option, *option->number)) {
        char number[32];
        amc_format(number, sizeof number, "%g", *option->number);
        printf(" (%s)", number);
    } else if (option->text && *option->text) {
        printf(" (%s)", *option->text);
    }
}

void amc_option_print(const amc_option *option, bool with_default) {
    char joined[CHOICES_SIZE];
    const char *value = option->value_name;
    if (!value)
        value = option->flag      ? ""
                : option->choices ? join_choices(option, joined)
                : option->text    ? "TEXT"
                : option->number  ? "X"
                                  : "N";

    int width = printf("  --%s %s", option->name, value);
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s", HELP_COLUMN - width, "", option->help ? option->help : "");
    if (with_default) print_default(option);
    putchar('\n');
}
