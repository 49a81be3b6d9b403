#include "harness/orders.h"

#include "harness/status.h"
#include "platform/c_locale.h"
#include "platform/process.h"
#include "platform/thread.h"

#include <amc/internal/whole_file.h>

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

/* A tool works only with programs that speak its version of the orders and the status. */
enum { PROTOCOL = 2 };

/* These are constant once they have been loaded. The file is names and values in turn, each of
 * which ends in a zero byte. It is never freed, because settings point into it. */
static char folder[AMC_HARNESS_PATH_SIZE - 16];
static amc_whole_file file;
static bool is_offered;

static atomic_bool is_claimed;

void amc_orders_path(const char *name, char path[AMC_HARNESS_PATH_SIZE]) {
    snprintf(path, AMC_HARNESS_PATH_SIZE, "%s/%s", folder, name);
}

static bool load(void) {
    is_offered = amc_read_variable("AMC_HARNESS", folder, sizeof folder);
    if (!is_offered) return false;
    char path[AMC_HARNESS_PATH_SIZE];
    amc_orders_path("orders", path);
    if (!amc_whole_file_read(NULL, path, SIZE_MAX, &file)) return false;
    amc_orders_path("status", path);
    if (file.bytes[file.size - 1] != '\0' || !amc_status_open(path)) {
        amc_whole_file_free(&file);
        return false;
    }
    amc_status_say("hello %d %s", PROTOCOL, AMC_VERSION);
    return true;
}

bool amc_orders_load(void) {
    static amc_mutex lock = AMC_MUTEX_INITIALIZER;
    static bool has_tried, is_loaded;
    amc_mutex_lock(&lock);
    if (!has_tried) is_loaded = load();
    has_tried = true;
    bool loaded = is_loaded;
    amc_mutex_unlock(&lock);
    return loaded;
}

bool amc_orders_are_offered(void) {
    return amc_orders_load() || is_offered;
}

static const char *next_word(size_t *cursor) {
    if (*cursor >= file.size) return NULL;
    const char *word = (const char *)file.bytes + *cursor;
    *cursor += strlen(word) + 1;
    return word;
}

bool amc_orders_next(const char *prefix, size_t *cursor, amc_order *order) {
    size_t length = strlen(prefix);
    for (;;) {
        const char *name = next_word(cursor), *value = next_word(cursor);
        if (!name || !value) return false;
        if (strncmp(name, prefix, length) != 0) continue;
        *order = (amc_order){name + length, value};
        return true;
    }
}

const char *amc_order_text(const char *name) {
    size_t cursor = 0;
    for (amc_order order; amc_orders_next(name, &cursor, &order);) {
        if (!*order.name) return order.value;
    }
    return NULL;
}

double amc_order_number(const char *name) {
    const char *text = amc_order_text(name);
    return text ? amc_c_locale_strtod(text, &(char *){NULL}) : 0;
}

bool amc_orders_hold(const char *text) {
    return (uintptr_t)text - (uintptr_t)file.bytes < file.size;
}

bool amc_orders_claim(void) {
    return !atomic_exchange(&is_claimed, true);
}

bool amc_orders_are_claimed(void) {
    return atomic_load(&is_claimed);
}
