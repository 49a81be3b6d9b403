#include "run.h"

#include "platform/clocks.h"

#include <stdlib.h>

enum { TURN = 10 };

/* A joint that has opened by three times the spacing of `net` will not close again. */
static const double BLOWN_UP_GAP = 3;

typedef struct contest {
    const quality_scene *scene;
    quality_plan plan;
    void **worlds;
    quality_pose *poses, *earlier_poses;
} contest;

/* This is not timed, since a bare cpSpace can only remove bodies one at a time, at far more than
 * the PhysicsManager's cost. */
static void remove_due(const quality_plan *plan, const quality_engine *engine, void *world,
                       int step) {
    for (size_t i = 1; i < plan->batch_count; i++) {
        if (plan->batches[i].removed_at == step) engine->remove(world, &plan->batches[i]);
    }
}

static void advance(const quality_plan *plan, const quality_engine *engine, void *world, int step) {
    for (size_t i = 1; i < plan->batch_count; i++) {
        if (plan->batches[i].added_at == step) engine->add(world, &plan->batches[i]);
    }
    engine->step(world);
}

static void read_poses(const quality_plan *plan, const quality_engine *engine, const void *world,
                       int step, quality_pose *poses) {
    for (size_t b = 0; b < plan->batch_count; b++) {
        const quality_batch *batch = &plan->batches[b];
        if (!quality_batch_is_live(batch, step)) continue;
        for (size_t i = batch->first_body; i < batch->body_end; i++)
            poses[i] = engine->pose(world, i);
    }
}

static bool sample(const contest *self, quality_entrant *entrant, int step) {
    const unsigned overlaps = 1U << QUALITY_DEEPEST_OVERLAP | 1U << QUALITY_MEAN_OVERLAP;
    quality_score *score = &entrant->score;
    quality_sample_joints(score, &self->plan, self->poses, step);
    if (score->values[QUALITY_JOINT_GAP] > BLOWN_UP_GAP) {
        entrant->blew_up_at = step + 1;
        return true;
    }
    if (step == self->scene->steps - 1)
        quality_sample_end(score, &self->plan, self->earlier_poses, self->poses, step);
    return !(self->scene->measures & overlaps) ||
           quality_sample_overlap(score, &self->plan, self->poses, step);
}

static bool take_turn(const contest *self, quality_entrant *entrant, void *world, int first) {
    int steps = self->scene->steps, end = first + TURN < steps ? first + TURN : steps;
    for (int step = first; step < end; step++) {
        if (step == steps - 1)
            read_poses(&self->plan, entrant->engine, world, step - 1, self->earlier_poses);
        remove_due(&self->plan, entrant->engine, world, step);
        double start = amc_thread_cpu_seconds();
        advance(&self->plan, entrant->engine, world, step);
        entrant->seconds_per_step +=
            (amc_thread_cpu_seconds() - start - entrant->seconds_per_step) / (step + 1);
    }
    read_poses(&self->plan, entrant->engine, world, end - 1, self->poses);
    return sample(self, entrant, end - 1);
}

static bool prepare(contest *self, quality_entrant *entrants, size_t count) {
    if (!quality_plan_init(&self->plan, self->scene)) return false;
    self->worlds = calloc(count, sizeof *self->worlds);
    self->poses = calloc(self->plan.body_count, sizeof *self->poses);
    self->earlier_poses = calloc(self->plan.body_count, sizeof *self->earlier_poses);
    bool ready = self->worlds && self->poses && self->earlier_poses;
    for (size_t i = 0; ready && i < count; i++) {
        entrants[i] = (quality_entrant){entrants[i].engine};
        self->worlds[i] = entrants[i].engine->create(&self->plan);
        ready = self->worlds[i] != NULL;
    }
    return ready;
}

bool quality_run(const quality_scene *scene, quality_entrant *entrants, size_t count) {
    contest self = {scene};
    bool going = prepare(&self, entrants, count);
    for (int first = 0; going && first < scene->steps; first += TURN)
        for (size_t i = 0; going && i < count; i++)
            going = entrants[i].blew_up_at || take_turn(&self, &entrants[i], self.worlds[i], first);

    for (size_t i = 0; self.worlds && i < count && self.worlds[i]; i++)
        entrants[i].engine->destroy(self.worlds[i]);
    free(self.worlds);
    free(self.poses);
    free(self.earlier_poses);
    quality_plan_destroy(&self.plan);
    return going;
}
