/* amc-managers: two Managers show the order of their hooks, and how one finds the other by id. */
#include <amc/core.h>

#include <stdio.h>

typedef struct inbox {
    const char *letter;
} inbox;

static void announce_initialize(amc_manager self) {
    printf("initialize %s\n", amc_manager_id(self));
}

static void announce_cleanup(amc_manager self) {
    printf("cleanup %s\n", amc_manager_id(self));
}

static void send_info(amc_manager self, double dt) {
    (void)self, (void)dt;
    inbox *theirs = amc_manager_data(amc_manager_find("B"));
    theirs->letter = "info";
    printf("sending %s\n", theirs->letter);
}

static void receive_info(amc_manager self, double dt) {
    (void)dt;
    inbox *mine = amc_manager_data(self);
    if (mine->letter) printf("receiving %s\n", mine->letter);
    mine->letter = NULL;
}

static void initialize(void *user) {
    (void)user;
    puts("hello amc | initializing...");
    amc_manager_add(&(amc_manager_desc){
        .id = "A",
        .initialize = announce_initialize,
        .update = send_info,
        .cleanup = announce_cleanup,
    });
    amc_manager_add(&(amc_manager_desc){
        .id = "B",
        .data = AMC_ZEROED(inbox),
        .initialize = announce_initialize,
        .update = receive_info,
        .cleanup = announce_cleanup,
    });
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    puts("updating...");
    /* The frame still finishes, so both Managers get their update. */
    amc_stop();
}

static void cleanup(void *user) {
    (void)user;
    puts("bye amc | cleanup...");
}

int main(int argc, char **argv) {
    return amc_run(&(amc_app_desc){
        .summary = "Runs two Managers for one frame, and prints from each of their hooks.",
        .initialize = initialize,
        .update = update,
        .cleanup = cleanup,
        .argc = argc,
        .argv = argv,
    });
}
