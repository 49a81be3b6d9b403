#include "platform/file_system.h"

#include "support/check.h"

#include <fcntl.h>
#include <ftw.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char folder[1024];
static pid_t owner;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void) {
    if (getpid() == owner) nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    if (folder[0]) return folder;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/amc-test-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(folder));
    owner = getpid();
    atexit(remove_scratch_folder);
    return folder;
}

void enter_scratch_folder(void) {
    assert_int_equal(chdir(scratch_folder()), 0);
}

FILE *open_utf8(const char *path, const char *mode) {
    return fopen(path, mode);
}

void make_folder(const char *path) {
    assert_int_equal(mkdir(path, 0700), 0);
}

void make_hard_link(const char *target, const char *path) {
    assert_int_equal(link(target, path), 0);
}

static void move_under(FILE *stream, int descriptor) {
    assert_true(descriptor >= 0);
    fflush(stream);
    dup2(descriptor, fileno(stream));
    close(descriptor);
}

int redirect_stream(FILE *stream, const char *path) {
    int saved = dup(fileno(stream));
    move_under(stream, open(path, O_WRONLY | O_CREAT | O_TRUNC, 0600));
    return saved;
}

void restore_stream(FILE *stream, int saved) {
    move_under(stream, saved);
}
