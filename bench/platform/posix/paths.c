#include "platform/paths.h"

#include <dirent.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *bench_open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool bench_absolute_path(const char *path, char absolute[BENCH_PATH_SIZE]) {
    char folder[BENCH_PATH_SIZE] = "";
    if (*path != '/' && !getcwd(folder, sizeof folder)) return false;
    return snprintf(absolute, BENCH_PATH_SIZE, "%s%s%s", folder, *folder ? "/" : "", path) <
           BENCH_PATH_SIZE;
}

static bench_file_identity identity_of(const struct stat *status) {
    return (bench_file_identity){true, S_ISREG(status->st_mode), S_ISFIFO(status->st_mode),
                                 (uint64_t)status->st_dev, (uint64_t)status->st_ino};
}

bench_file_identity bench_identify_path(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? identity_of(&status) : (bench_file_identity){0};
}

bench_file_identity bench_identify_stdout(void) {
    struct stat status;
    return fstat(STDOUT_FILENO, &status) == 0 ? identity_of(&status) : (bench_file_identity){0};
}

void bench_remove_target(const char *path) {
    char *target = realpath(path, NULL);
    if (target) remove(target);
    free(target);
}

bool bench_make_temporary_folder(const char *prefix, char *path, size_t size) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, size, "%s/%s-XXXXXX", parent && *parent ? parent : "/tmp", prefix);
    return mkdtemp(path) != NULL;
}

bool bench_count_open_files(size_t *count) {
    DIR *files = opendir("/dev/fd");
    if (!files) return false;
    for (*count = 0; readdir(files);) ++*count;
    closedir(files);
    return true;
}
