/* Comparing each re-run with the first run. A restore must not change what follows, so a round has
 * one course, and a monkey's nth observation is the same whenever it comes to it. */
#include "monkey.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Only its monkey's side of the Application uses a journal. */
typedef struct journal {
    double *values;
    size_t count, capacity;
    uint64_t digest;
    bool was_compared;
} journal;

static journal journals[2];
static atomic_bool is_stopping, is_failing;

static journal *journal_of(const monkey *m) {
    return &journals[m == monkey_of_ticks()];
}

void journals_open(void) {
    is_stopping = is_failing = false;
}

uint64_t journals_close(void) {
    uint64_t digest = journals[0].digest ^ journals[1].digest;
    for (size_t i = 0; i < COUNT_OF(journals); i++) {
        free(journals[i].values);
        journals[i] = (journal){0};
    }
    return digest;
}

static void append(journal *own, double value) {
    if (own->count == own->capacity) {
        own->capacity = own->capacity ? 2 * own->capacity : 4096;
        double *values = realloc(own->values, own->capacity * sizeof *values);
        if (!values) fail(__FILE__, __LINE__, "out of memory for a journal");
        own->values = values;
    }
    own->values[own->count++] = value;
}

static void compare(const monkey *m, journal *own, const char *what, double value) {
    own->was_compared = m->observations < own->count;
    if (!own->was_compared) {
        CHECK(m->observations == own->count, "a restore led to a point that no run had reached");
        append(own, value);
        return;
    }
    /* Mixing tells apart any two patterns of bits. */
    double first = own->values[m->observations];
    CHECK(mix(0, value) == mix(0, first),
          "a re-run differs at observation %" PRIu64 " of the %s: %s is %.17g, and was %.17g",
          m->observations, own == journals ? "frames" : "ticks", what, value, first);
}

void observe(monkey *m, const char *what, double value) {
    journal *own = journal_of(m);
    own->digest = mix(own->digest, value);
    if (m->is_outside) return;
    if (m->compares_reruns && !atomic_load_explicit(&is_stopping, memory_order_relaxed)) {
        compare(m, own, what, value);
    } else {
        own->was_compared = false;
    }
    m->digest = mix(m->digest, value);
    m->observations++;
}

void observe_bytes(monkey *m, const char *what, const void *bytes, size_t size) {
    observe(m, what, sum_of_bytes(bytes, size));
}

void observe_block(monkey *m, const char *what, const void *block) {
    if (block) observe_bytes(m, what, block, 1);
}

void touch_block(monkey *m, const char *what, void *block) {
    observe_block(m, what, block);
    if (block && !is_borrowed(block)) *(unsigned char *)block = (unsigned char)m->digest;
}

bool is_in_rerun(const monkey *m) {
    return journal_of(m)->was_compared;
}

void note_stop(bool has_failed) {
    is_stopping = true;
    if (has_failed) is_failing = true;
}

bool has_failed_the_run(void) {
    return is_failing;
}
