/* Opening a named pipe to read it would wait for a writer. */
#include "render/stage.h"
#include "support/allocations.h"
#include "support/files.h"

#include <sys/stat.h>

static void a_pipe_is_refused_as_an_image(void **state) {
    (void)state;
    const char *path = scratch_path("pipe");
    assert_int_equal(mkfifo(path, 0600), 0);
    int64_t before = allocations_made();
    assert_refused(amc_texture_load(&(amc_texture_desc){"image", path}), "not a regular file");
    assert_int_equal(allocations_made(), before);
}

int main(void) {
    const struct CMUnitTest tests[] = {stage_test(a_pipe_is_refused_as_an_image)};
    return run_in_software(tests);
}
