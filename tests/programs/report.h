/* Reads what --report wrote. A missing file or key fails the test. */
#ifndef AMC_TESTS_PROGRAMS_REPORT_H
#define AMC_TESTS_PROGRAMS_REPORT_H

typedef struct report {
    int format, frames, ticks, dropped_ticks, bodies, sprites, draw_calls;
    double wall_s;
    char state_hash[32];
} report;

report read_report(const char *path);

#endif
