/* A tool sets a program's options through its orders, and leaves the command line as it was given.
 * That way it reaches amc's options even where the program has its own of the same name. */
#include "base/format.h"
#include "harness/orders.h"
#include "harness/status.h"
#include "options/option.h"
#include "options/parser.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

static const amc_option *find(const amc_option *options, size_t count, const char *name) {
    return amc_option_find(options, count, name, strlen(name));
}

/* Returns whether the command line or an order has set one of amc's options. */
static bool is_chosen(const amc_parser *p, const char *name) {
    const amc_option *option = find(p->options + p->own_count, p->count - p->own_count, name);
    char order[64];
    snprintf(order, sizeof order, "set.%s", name);
    return (option && p->given[option - p->options]) || amc_order_text(order);
}

/* An empty path takes away the one that there was. */
static bool set_shared(amc_parser *p, amc_order order) {
    const amc_option *option = find(p->shared, AMC_SHARED_OPTIONS, order.name);
    if (!option) return false;
    return amc_option_set(p->program, option, option->text && !*order.value ? NULL : order.value);
}

/* A replay has its own clock, seed and length, and so takes no default. */
static bool take_defaults(amc_parser *p) {
    size_t cursor = 0;
    for (amc_order order; !p->settings.replay && amc_orders_next("default.", &cursor, &order);) {
        bool chosen = is_chosen(p, order.name) ||
                      (strcmp(order.name, "seconds") == 0 && is_chosen(p, "frames"));
        if (!chosen && !set_shared(p, order)) return false;
    }
    return true;
}

static bool takes_a_size(const amc_option *option) {
    return (option->integer && !option->choices) || option->natural || option->number;
}

static void describe_sizes(const amc_parser *p) {
    for (size_t i = 0; i < p->own_count; i++) {
        const amc_option *option = &p->options[i];
        if (!takes_a_size(option)) continue;
        double value = option->integer   ? *option->integer
                       : option->natural ? (double)*option->natural
                                         : *option->number;
        char numbers[96];
        amc_format(numbers, sizeof numbers, "%.17g %.17g %.17g", value, option->min, option->max);
        amc_status_say("option %d %s %s", p->given[i], numbers, option->name);
    }
    amc_status_say("described");
}

static bool take_own(amc_parser *p) {
    size_t cursor = 0;
    for (amc_order order; amc_orders_next("vary.", &cursor, &order);) {
        const amc_option *option = find(p->options, p->own_count, order.name);
        if (!option || !amc_option_set(p->program, option, order.value)) return false;
    }
    return true;
}

bool amc_parser_take_orders(amc_parser *p, bool has_arguments) {
    /* A program may parse its arguments first, and then open an Application without them. */
    static atomic_bool had_arguments;
    if (has_arguments) atomic_store(&had_arguments, true);
    if (!atomic_load(&had_arguments)) {
        amc_status_say("no-arguments");
        return false;
    }
    if (amc_order_text("describe")) {
        describe_sizes(p);
        return false;
    }
    size_t cursor = 0;
    for (amc_order order; amc_orders_next("set.", &cursor, &order);) {
        if (!set_shared(p, order)) return false;
    }
    return !has_arguments || (take_defaults(p) && take_own(p));
}
