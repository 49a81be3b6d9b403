#include "outputs.h"

#include "checkpoint.h"
#include "paths.h"
#include "platform/system.h"
#include "refuse.h"

#include <errno.h>
#include <string.h>

static bool refuse_csv(const outputs *self) {
    return REFUSE("cannot write %s: %s", self->csv_path, strerror(errno));
}

/* Writes the rows from a generation on. */
static bool write_rows(const outputs *self, const lineage *line, int first) {
    if (!self->csv) return true;
    for (int i = first; i < line->finished; i++) {
        const generation *record = &line->history[i];
        fprintf(self->csv, "%d,%.3f,%.3f,%.3f\n", i + 1, generation_best_fitness(record),
                record->mean_coins, record->mean_seconds);
    }
    return (fflush(self->csv) == 0 && !ferror(self->csv)) || refuse_csv(self);
}

static bool start_csv(outputs *self, const lineage *line) {
    if (!self->csv_path) return true;
    self->csv = system_create_file(self->csv_path);
    if (!self->csv) return refuse_csv(self);
    fputs("generation,best_coins,mean_coins,mean_seconds\n", self->csv);
    return write_rows(self, line, 0);
}

static bool save(outputs *self, const lineage *line) {
    self->saved = line->finished;
    return !self->checkpoint_path || checkpoint_save(line, self->checkpoint_path);
}

bool outputs_open(outputs *self, const options *given, const lineage *line) {
    /* A checkpoint that is resumed with nothing left to do is only read. */
    const char *resumed = line->finished < line->generations ? given->resume : NULL;
    *self =
        (outputs){.csv_path = given->csv, .checkpoint_path = given->save ? given->save : resumed};
    path_claims claims;
    bool opened = paths_claim(&claims, given) && save(self, line) && start_csv(self, line);
    paths_release(&claims, opened);
    if (!opened && self->csv) fclose(self->csv);
    return opened;
}

/* A checkpoint has a brain for each generation, so saving every time would make a long run's cost
 * quadratic. It is saved once as many creatures have been scored as its history has brains. */
static bool is_save_due(const outputs *self, const lineage *line) {
    return (line->finished - self->saved) * line->population >= line->finished;
}

bool outputs_add_generation(outputs *self, const lineage *line) {
    int index = line->finished - 1;
    if (is_save_due(self, line) && !save(self, line)) return false;
    if (!write_rows(self, line, index)) return false;
    const generation *record = &line->history[index];
    printf("generation %d of %d: best %.1f coins, mean %.1f coins in %.1f s of life\n", index + 1,
           line->generations, generation_best_fitness(record), record->mean_coins,
           record->mean_seconds);
    fflush(stdout);
    return true;
}

bool outputs_close(outputs *self, const lineage *line) {
    bool is_saved = self->saved == line->finished || save(self, line);
    return (!self->csv || fclose(self->csv) == 0 || refuse_csv(self)) && is_saved;
}
