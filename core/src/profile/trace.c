#include "profile/trace.h"

#include "base/time_source.h"
#include "profile/json.h"

#include <amc/internal/error.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Each track holds at most this many spans, which is 60 MB, or about ten minutes of a stalled disk
 * at 60 Hz. */
enum { MAX_WAITING_SPANS = 1 << 19 };
enum { MAIN_THREAD = 1, PHYSICS_THREAD = 2 };

static const amc_time WRITE_PERIOD = AMC_SECOND / 50;

typedef struct queued_span {
    amc_span span;
    int thread;
    /* This is empty, except for a hook. */
    char name[];
} queued_span;

struct amc_trace {
    amc_trace_track tracks[2];
    const char *path;
    amc_time origin;
    amc_thread writer;
    amc_wake_signal wake;
    atomic_bool closing;

    /* The file belongs to the writer thread until that is joined. */
    amc_file file;
};

/* Writes formatted text. It is only for amc's own words and whole numbers, which always fit the
 * line. */
AMC_PRINTF(2, 3) static void print(amc_trace *trace, const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    amc_file_write_text(&trace->file, line);
}

static void write_text(amc_trace *trace, const char *text) {
    json_t *string = amc_json_text(text);
    amc_json_write(&trace->file, string, JSON_ENCODE_ANY);
    json_decref(string);
}

/* Writes a time from two whole numbers, so that the program's locale cannot put a comma in it. */
static void write_microseconds(amc_trace *trace, const char *key, amc_time time) {
    print(trace, ",\"%s\":%" PRId64 ".%03" PRId64, key, time / 1000, time % 1000);
}

static void write_arguments(amc_trace *trace, const amc_span *span) {
    if (span->type == AMC_SPAN_COUNTS) {
        print(trace, ",\"args\":{\"awake_bodies\":%zu,\"pairs\":%zu,\"contacts\":%zu}",
              span->counts.awake, span->counts.pairs, span->counts.contacts);
        return;
    }
    if (span->type == AMC_SPAN_TURN) {
        print(trace, ",\"args\":{\"number\":%" PRIu64, span->number);
    } else if (span->type == AMC_SPAN_HOOK) {
        print(trace, ",\"args\":{\"of\":\"%s\",\"hook\":\"%s\"",
              amc_subject_names[span->hook->subject], amc_hook_names[span->hook->hook]);
    } else {
        return;
    }
    write_microseconds(trace, "cpu_us", span->cpu);
    amc_file_write_text(&trace->file, "}");
}

static void write_span(void *context, const void *payload, size_t size) {
    (void)size;
    static const char *const fields[] = {
        [AMC_SPAN_TURN] = "\"ph\":\"X\",\"cat\":\"loop\"",
        [AMC_SPAN_PHASE] = "\"ph\":\"X\",\"cat\":\"phase\"",
        [AMC_SPAN_ZONE] = "\"ph\":\"X\",\"cat\":\"zone\"",
        [AMC_SPAN_HOOK] = "\"ph\":\"X\",\"cat\":\"hook\"",
        [AMC_SPAN_COUNTS] = "\"ph\":\"C\",\"cat\":\"step\"",
        [AMC_SPAN_ARROW_TAIL] = "\"ph\":\"s\",\"cat\":\"handoff\"",
        [AMC_SPAN_ARROW_HEAD] = "\"ph\":\"f\",\"bp\":\"e\",\"cat\":\"handoff\"",
    };
    amc_trace *trace = context;
    const queued_span *queued = payload;
    const amc_span *span = &queued->span;
    if (trace->file.error) return;

    print(trace, ",\n{%s,\"pid\":1,\"tid\":%d,\"name\":", fields[span->type], queued->thread);
    if (span->type == AMC_SPAN_ZONE || span->type == AMC_SPAN_HOOK) {
        write_text(trace, *queued->name ? queued->name : span->name);
    } else {
        print(trace, "\"%s\"", span->name);
    }
    write_microseconds(trace, "ts", span->began_at - trace->origin);
    if (span->type >= AMC_SPAN_ARROW_TAIL) {
        print(trace, ",\"id\":%" PRIu64, span->number);
    } else if (span->type != AMC_SPAN_COUNTS) {
        write_microseconds(trace, "dur", span->ended_at - span->began_at);
    }
    write_arguments(trace, span);
    amc_file_write_text(&trace->file, "}");
}

static void write_name(amc_trace *trace, const char *of, int thread, const char *name) {
    print(trace,
          "{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"%s_name\",\"args\":{\"name\":", thread,
          of);
    write_text(trace, name);
    amc_file_write_text(&trace->file, "}}");
}

static void write_start(amc_trace *trace, const char *program) {
    amc_file_write_text(&trace->file, "{\"traceEvents\":[\n");
    write_name(trace, "process", MAIN_THREAD, program);
    amc_file_write_text(&trace->file, ",\n");
    write_name(trace, "thread", MAIN_THREAD, "main");
    amc_file_write_text(&trace->file, ",\n");
    write_name(trace, "thread", PHYSICS_THREAD, "amc-physics");
}

static uint64_t lost_spans(const amc_trace *trace) {
    return trace->tracks[0].lost + trace->tracks[1].lost;
}

static void run_writer(void *argument) {
    amc_trace *trace = argument;
    const amc_time_source *time = &amc_system_time;
    for (bool closing = false; !closing;) {
        time->wait(time, &trace->wake, time->now(time) + WRITE_PERIOD, 0);
        closing = atomic_load_explicit(&trace->closing, memory_order_acquire);
        amc_queue_drain(&trace->tracks[0].spans, 0, trace);
        amc_queue_drain(&trace->tracks[1].spans, 0, trace);
    }
    print(trace, "\n],\"otherData\":{\"lost_events\":%" PRIu64 "}}\n", lost_spans(trace));
}

static int start_writer(amc_trace *trace) {
    amc_thread_desc desc = {"amc-trace", run_writer, trace, .blocks_all_signals = true};
    return amc_thread_start(&trace->writer, &desc);
}

/* Closes and frees the trace, and reports the file's error if there is one. */
static bool release(amc_trace *trace) {
    bool whole = amc_file_close(&trace->file) ||
                 amc_refuse("amc", "cannot write the trace to %s: %s", trace->path,
                            amc_file_error_text(trace->file.error));
    amc_queue_free(&trace->tracks[0].spans);
    amc_queue_free(&trace->tracks[1].spans);
    amc_wake_signal_destroy(&trace->wake);
    free(trace);
    return whole;
}

amc_trace *amc_trace_open(const char *path, const char *program, amc_time origin,
                          bool single_thread) {
    amc_trace *trace = calloc(1, sizeof *trace);
    if (!trace) {
        amc_out_of_memory("amc_open");
        return NULL;
    }
    trace->path = path;
    trace->origin = origin;
    trace->tracks[0].thread = MAIN_THREAD;
    trace->tracks[1].thread = single_thread ? MAIN_THREAD : PHYSICS_THREAD;

    if (!amc_wake_signal_init(&trace->wake)) {
        trace->file.error = ENOMEM;
    } else if (amc_file_create(&trace->file, path)) {
        write_start(trace, program);
        int error = trace->file.error ? trace->file.error : start_writer(trace);
        if (!error) return trace;
        trace->file.error = error;
    }
    release(trace);
    return NULL;
}

amc_trace_track *amc_trace_track_of(amc_trace *trace, bool ticks) {
    return &trace->tracks[ticks];
}

void amc_trace_add(amc_trace_track *track, amc_span span) {
    const char *copied = span.type == AMC_SPAN_HOOK ? span.name : "";
    size_t name_size = strlen(copied) + 1;
    queued_span *queued =
        amc_queue_backlog(&track->spans) < MAX_WAITING_SPANS
            ? amc_queue_push(&track->spans, 0, write_span, sizeof *queued + name_size)
            : NULL;
    if (!queued) {
        track->lost++;
        return;
    }
    *queued = (queued_span){span, track->thread};
    memcpy(queued->name, copied, name_size);
    amc_queue_publish(&track->spans);
}

bool amc_trace_close(amc_trace *trace) {
    /* A forked child has no writer to join. */
    if (amc_file_is_inherited(&trace->file)) {
        trace->file.error = AMC_FILE_INHERITED;
        return release(trace);
    }
    atomic_store_explicit(&trace->closing, true, memory_order_release);
    amc_wake_signal_raise(&trace->wake);
    amc_thread_join(&trace->writer);
    if (lost_spans(trace) && !trace->file.error) {
        amc_log(
            AMC_LOG_WARNING,
            "amc: %" PRIu64
            " events are not in %s: they came faster than they could be written, or memory ran out",
            lost_spans(trace), trace->path);
    }
    return release(trace);
}
