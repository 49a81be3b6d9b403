/* How well a run went. Every measure comes from the plan and the bodies' poses, so all engines are
 * judged by the same code. Lower is better. */
#ifndef AMC_QUALITY_MEASURES_H
#define AMC_QUALITY_MEASURES_H

#include "plan.h"

typedef enum quality_measure {
    /* This is the furthest that a joint's two anchors were apart, in any sample. */
    QUALITY_JOINT_GAP,
    /* These are each sample's deepest and mean overlap, averaged over the run. */
    QUALITY_DEEPEST_OVERLAP,
    QUALITY_MEAN_OVERLAP,
    /* This is how far the last body of the plan has sunk by the end. */
    QUALITY_TOP_DROP,
    /* This is the speed of the fastest body over the last step. */
    QUALITY_LAST_SPEED,
    /* This counts the bodies that end outside the plan's bounds. */
    QUALITY_ESCAPED,
    QUALITY_MEASURES
} quality_measure;

/* A score must be zeroed before the run. */
typedef struct quality_score {
    double values[QUALITY_MEASURES];
    int overlap_samples;
} quality_score;

const char *quality_measure_name(quality_measure measure);

/* In the next three functions, `poses` holds each body's pose after the step numbered `step`, at
 * that body's index. */

void quality_sample_joints(quality_score *score, const quality_plan *plan,
                           const quality_pose *poses, int step);

/* Returns false when out of memory. */
bool quality_sample_overlap(quality_score *score, const quality_plan *plan,
                            const quality_pose *poses, int step);

/* `before` holds the poses one step earlier. */
void quality_sample_end(quality_score *score, const quality_plan *plan, const quality_pose *before,
                        const quality_pose *poses, int step);

#endif
