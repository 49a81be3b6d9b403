/* Saves survive kills, full disks and other writers, and are where the platform keeps user data. */
#include "posix.h"

#include "support/fixture.h"
#include "support/wrap.h"

#include <amc/save.h>

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGE = 200000 };

static unsigned char bytes[LARGE];

static void open_named(const char *name, const char *saves) {
    assert_true(driven_open(&(amc_app_desc){.name = name, .settings.saves = saves}));
}

/* Each version has a size of its own and is filled with its number, so any mix of two shows. */
static size_t size_of(unsigned char version) {
    return LARGE - (size_t)version * 100;
}

static bool write_version(unsigned char version) {
    memset(bytes, version, sizeof bytes);
    return amc_save_write("world", bytes, size_of(version));
}

static unsigned char read_whole_version(void) {
    amc_save save = amc_save_read("world");
    assert_true(save.size > 0);
    unsigned char version = save.bytes ? *(const unsigned char *)save.bytes : 0;
    assert_int_equal(save.size, size_of(version));
    memset(bytes, version, sizeof bytes);
    assert_memory_equal(save.bytes, bytes, save.size);
    return version;
}

/* Counts what is in a folder, which may be missing. */
static int count_files(const char *folder) {
    DIR *listing = opendir(folder);
    if (!listing) return -1;
    int count = -2;
    while (readdir(listing)) count++;
    closedir(listing);
    return count;
}

/* The two wrappers below kill the process at this point of a write, as `kill -9` might. */
static enum { NOWHERE, IN_WRITE, AT_SYNC } death;

WRAP(ssize_t, write, (int descriptor, const void *from, size_t size)) {
    if (death != IN_WRITE) return __real_write(descriptor, from, size);
    ssize_t written = __real_write(descriptor, from, size / 2);
    raise(SIGKILL);
    return written;
}

static int syncs_before_death, sync_error;

WRAP(int, fsync, (int descriptor)) {
    if (death == AT_SYNC && syncs_before_death-- == 0) raise(SIGKILL);
    errno = sync_error;
    return sync_error ? -1 : __real_fsync(descriptor);
}

static void die_in_the_write(void) {
    death = IN_WRITE;
    write_version(2);
}

static void die_before_the_rename(void) {
    death = AT_SYNC;
    write_version(2);
}

static void die_after_the_rename(void) {
    syncs_before_death = 1;
    die_before_the_rename();
}

static void a_killed_write_leaves_a_whole_save_and_no_growing_litter(void **state) {
    (void)state;
    open_named("game", "killed");
    assert_true(write_version(1));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(run_in_child(die_in_the_write), 128 + SIGKILL);
        assert_int_equal(read_whole_version(), 1);
        assert_int_equal(run_in_child(die_before_the_rename), 128 + SIGKILL);
        assert_int_equal(read_whole_version(), 1);
    }
    /* The other two files are the lock and one draft, which the next write clears away. */
    assert_int_equal(count_files("killed"), 3);
    assert_int_equal(run_in_child(die_after_the_rename), 128 + SIGKILL);
    assert_int_equal(read_whole_version(), 2);
    assert_int_equal(count_files("killed"), 2);
}

static void write_past_the_limit(void) {
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &(struct rlimit){LARGE / 2, LARGE / 2}), 0);
    assert_refused(write_version(2), "cannot write \"world\" in full: File too large");
    assert_refused(amc_save_write("new", bytes, LARGE), "File too large");
}

static void a_full_disk_is_an_error_that_leaves_the_old_save(void **state) {
    (void)state;
    open_named("game", "full");
    assert_true(write_version(1));
    assert_int_equal(run_in_child(write_past_the_limit), 0);

    /* A file system may find that it is full only when it is asked to sync. */
    sync_error = ENOSPC;
    bool written = write_version(3);
    sync_error = 0;
    assert_refused(written, "No space left");
    assert_int_equal(read_whole_version(), 1);
    assert_null(amc_save_read("new").bytes);
    assert_int_equal(count_files("full"), 2);
}

static pid_t start_writer(unsigned char first_version) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child > 0) return child;
    bool written = true;
    for (unsigned char i = 0; i < 20; i++) written &= write_version(first_version + i);
    _exit(!written);
}

static void writers_in_two_processes_never_mix_for_a_reader(void **state) {
    (void)state;
    open_named("game", "shared");
    assert_true(write_version(1));
    pid_t first = start_writer(10), second = start_writer(110);
    while (!child_has_ended(first) || !child_has_ended(second)) read_whole_version();
    assert_int_equal(child_wait(first), 0);
    assert_int_equal(child_wait(second), 0);
    assert_int_equal(read_whole_version() % 100, 29);
    assert_int_equal(count_files("shared"), 2);
}

static bool writes_after_stat;

WRAP(int, stat, (const char *path, struct stat *status)) {
    int result = __real_stat(path, status);
    if (writes_after_stat) assert_true(write_version(1));
    writes_after_stat = false;
    return result;
}

static void a_save_that_is_replaced_as_it_is_opened_is_read_whole(void **state) {
    (void)state;
    open_named("game", "replaced");
    assert_true(write_version(2));
    writes_after_stat = true;
    assert_int_equal(read_whole_version(), 1);
}

static void assert_saves_go_to(const char *folder) {
    open_named("Zo\xc3\xab's Quest", NULL);
    assert_null(amc_save_read("a").bytes);
    assert_true(amc_save_remove("a"));
    assert_int_equal(count_files(folder), -1);
    assert_true(amc_save_write("a", "1", 1));
    assert_int_equal(count_files(folder), 2);
    assert_int_equal(amc_close(), 0);
}

static void the_first_write_makes_the_folder_where_the_environment_says(void **state) {
    (void)state;
    setenv("XDG_DATA_HOME", scratch_path("data"), true);
    assert_saves_go_to("data/Zo\xc3\xab's Quest");
    setenv("XDG_DATA_HOME", "relative", true);
    assert_saves_go_to("home/.local/share/Zo\xc3\xab's Quest");

    unsetenv("HOME");
    open_named("game", NULL);
    assert_refused(!amc_save_read("a").failed, "no data folder");
}

static void an_applications_name_cannot_leave_the_data_folder(void **state) {
    (void)state;
    setenv("XDG_DATA_HOME", scratch_path("untouched/data"), true);
    const char *const names[] = {"", "..", "../game", "a\\b", "Part 2: More", "aux", "\xff", "a\t"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        open_named(names[i], NULL);
        assert_refused(amc_save_write("a", "1", 1), "the Application's name");
        assert_int_equal(amc_close(), 0);
    }
    assert_int_equal(count_files("untouched"), -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_killed_write_leaves_a_whole_save_and_no_growing_litter),
        app_test(a_full_disk_is_an_error_that_leaves_the_old_save),
        app_test(writers_in_two_processes_never_mix_for_a_reader),
        app_test(a_save_that_is_replaced_as_it_is_opened_is_read_whole),
        app_test(the_first_write_makes_the_folder_where_the_environment_says),
        app_test(an_applications_name_cannot_leave_the_data_folder),
    };
    enter_scratch_folder();
    setenv("HOME", scratch_path("home"), true);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
