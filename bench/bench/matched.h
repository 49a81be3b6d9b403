/* For each of the seven scenes, settings that bring the tuned step's quality near Box2D's. */
#ifndef AMC_BENCH_MATCHED_H
#define AMC_BENCH_MATCHED_H

#include "quality/engine.h"

typedef struct bench_match {
    const char *scene;
    quality_settings settings;
    /* What stays worse than in Box2D with these settings, or null. */
    const char *shortfall;
} bench_match;

/* A scene without an entry gets the default settings. */
bench_match bench_match_for(const char *scene);

#endif
