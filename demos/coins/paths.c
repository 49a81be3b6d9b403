#include "paths.h"

#include "platform/system.h"
#include "refuse.h"

#include <errno.h>
#include <string.h>

static bool claim(path_claim *self, const char *path) {
    if (!path) return true;
    *self = (path_claim){.path = path, .is_new = !system_file_exists(path)};
    self->file = system_append_to_file(path);
    return self->file || REFUSE("cannot write %s: %s", path, strerror(errno));
}

static void release(const path_claim *self, bool keep) {
    if (!self->file) return;
    fclose(self->file);
    if (self->is_new && !keep) system_remove_file(self->path);
}

static bool differ(const char *name, const char *path, const char *other_name, const char *other) {
    return !path || !other || !system_is_same_file(path, other) ||
           REFUSE("--%s and --%s both name %s", name, other_name, path);
}

static bool is_no_checkpoint(const char *name, const char *path, const options *given) {
    return differ(name, path, "save", given->save) && differ(name, path, "resume", given->resume) &&
           differ(name, path, "watch", given->watch);
}

static bool check_save(const options *given) {
    if (!given->save || !system_file_exists(given->save)) return true;
    return (given->resume && system_is_same_file(given->save, given->resume)) ||
           REFUSE("--save would replace %s; go on from it with --resume, or remove it",
                  given->save);
}

bool paths_claim(path_claims *self, const options *given) {
    *self = (path_claims){0};
    const char *screenshot = given->window.screenshot;
    return check_save(given) && claim(&self->csv, given->csv) &&
           claim(&self->screenshot, screenshot) && is_no_checkpoint("csv", given->csv, given) &&
           is_no_checkpoint("screenshot", screenshot, given) &&
           differ("csv", given->csv, "screenshot", screenshot);
}

void paths_release(path_claims *self, bool goes_on) {
    release(&self->screenshot, false);
    release(&self->csv, goes_on);
}
