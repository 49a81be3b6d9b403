/* For each of the seven scenes, settings that bring the tuned step's quality near Box2D's. */
#ifndef AMC_BENCH_MATCHED_H
#define AMC_BENCH_MATCHED_H

#include "quality/engine.h"

typedef struct bench_match {
    const char *scene;
    quality_settings settings;
    /* This says what stays worse than in Box2D with these settings. It is null if nothing does. */
    const char *shortfall;
} bench_match;

/* A scene without an entry gets the default settings. */
bench_match bench_match_for(const char *scene);

#endif
