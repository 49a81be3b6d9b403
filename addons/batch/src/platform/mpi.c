/* A message is two of MPI's: its header, and then its payload if it has one. So a payload is sent
 * from where it lies, and is received into a block of its own size. */
#include "platform/network.h"

#include "platform/cores.h"
#include "platform/host.h"

#include <amc/addon.h>

#include <mpi.h>
#include <stdlib.h>

enum { HEADER_TAG, PAYLOAD_TAG };

typedef struct outgoing {
    struct outgoing *next;
    amc_message_header header;
    MPI_Request requests[2];
    void *block;
} outgoing;

static struct {
    amc_network network;
    /** This is a copy of MPI_COMM_WORLD, so the program's own messages never mix with these. */
    MPI_Comm world;
    outgoing *unsent;
    int *gathered;
    /** This is set if MPI was started here, and so is to be finalised here. */
    bool is_ours;
    bool is_joined, is_finalising, is_funnelled;
    void (*on_end)(void);
    int64_t process;
} mpi;

/* A message that is dropped would leave another rank waiting for ever, so this ends the run. */
static void *allocate(size_t size) {
    void *block = malloc(size);
    if (block) return block;
    amc_addon_refuse("amc::batch", "rank %d is out of memory", mpi.network.rank);
    MPI_Abort(mpi.world, 1);
    __builtin_unreachable();
}

/* The analyzer takes only MPI_Wait for the end of a request, and these end in MPI_Test. */
/* NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker) */
static bool retire(outgoing *message) {
    int is_sent = 0;
    MPI_Status statuses[2];
    MPI_Testall(2, message->requests, &is_sent, statuses);
    if (!is_sent) return false;
    free(message->block);
    free(message);
    return true;
}

static void send_message(int rank, amc_message_header header, const void *payload, void *block) {
    outgoing *message = allocate(sizeof *message);
    *message = (outgoing){mpi.unsent, header, {MPI_REQUEST_NULL, MPI_REQUEST_NULL}, block};
    MPI_Isend(&message->header, sizeof header, MPI_BYTE, rank, HEADER_TAG, mpi.world,
              &message->requests[0]);
    if (header.size) {
        MPI_Isend(payload, (int)header.size, MPI_BYTE, rank, PAYLOAD_TAG, mpi.world,
                  &message->requests[1]);
    }
    if (!retire(message)) mpi.unsent = message;
}

/* A program that started MPI itself may reach amc_batch_open much later on one rank. */
static void copy_world(void) {
    MPI_Request request;
    MPI_Comm_idup(MPI_COMM_WORLD, &mpi.world, &request);
    double start = amc_host_seconds();
    int is_done = 0;
    while (MPI_Test(&request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done)
        amc_host_sleep(amc_poll_interval(amc_host_seconds() - start));
    MPI_Comm_set_errhandler(mpi.world, MPI_ERRORS_ARE_FATAL);
}
/* NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker) */

static bool is_sending(void) {
    for (outgoing **link = &mpi.unsent; *link;) {
        outgoing *next = (*link)->next;
        if (retire(*link)) {
            *link = next;
        } else {
            link = &(*link)->next;
        }
    }
    return mpi.unsent != NULL;
}

static void flush(void) {
    double start = amc_host_seconds();
    while (is_sending()) amc_host_sleep(amc_poll_interval(amc_host_seconds() - start));
}

static bool receive(amc_message *message) {
    int has_come = 0;
    MPI_Status status;
    /* Open MPI looks for a match before it reads its queues, so only a second probe sees what has
     * come since the last call. */
    for (int probe = 0; probe < 2 && !has_come; probe++)
        MPI_Iprobe(MPI_ANY_SOURCE, HEADER_TAG, mpi.world, &has_come, &status);
    if (!has_come) return false;
    *message = (amc_message){.sender = status.MPI_SOURCE};
    MPI_Recv(&message->header, sizeof message->header, MPI_BYTE, message->sender, HEADER_TAG,
             mpi.world, MPI_STATUS_IGNORE);
    if (message->header.size == 0) return true;
    message->payload = allocate(message->header.size);
    MPI_Recv(message->payload, (int)message->header.size, MPI_BYTE, message->sender, PAYLOAD_TAG,
             mpi.world, MPI_STATUS_IGNORE);
    return true;
}

static bool allows_this_thread(void) {
    int is_main = 1;
    if (mpi.is_funnelled) MPI_Is_thread_main(&is_main);
    return is_main;
}

static int share_cores(void) {
    MPI_Comm machine;
    int rank, ranks;
    MPI_Comm_split_type(mpi.world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &rank);
    MPI_Comm_size(machine, &ranks);
    amc_core_claim own = {0}, *claims = allocate((size_t)ranks * sizeof *claims);
    amc_host_cores(&own.allowed);
    MPI_Allgather(&own, sizeof own, MPI_BYTE, claims, sizeof own, MPI_BYTE, machine);
    MPI_Comm_free(&machine);
    amc_cores_divide(claims, ranks);
    int share = claims[rank].share;
    free(claims);
    return share;
}

static const int *gather(int value) {
    if (!mpi.gathered) mpi.gathered = allocate((size_t)mpi.network.ranks * sizeof *mpi.gathered);
    MPI_Allgather(&value, 1, MPI_INT, mpi.gathered, 1, MPI_INT, mpi.world);
    return mpi.gathered;
}

static void leave(void) {
    flush();
    mpi.is_joined = false;
    free(mpi.gathered);
    mpi.gathered = NULL;
    MPI_Comm_free(&mpi.world);
    if (mpi.is_ours && !mpi.is_finalising) MPI_Finalize();
}

/* A forked child inherits this handler, but is no rank. */
static void on_exit_of_process(void) {
    if (mpi.is_joined && mpi.process == amc_host_process_id()) mpi.on_end();
}

/* MPI_Finalize deletes the attributes of MPI_COMM_SELF first, while messages can still be sent. */
static int on_finalize(MPI_Comm self, int key, void *value, void *extra) {
    (void)self, (void)key, (void)value, (void)extra;
    mpi.is_finalising = true;
    on_exit_of_process();
    return MPI_SUCCESS;
}

static void watch_for_the_end(void (*on_end)(void)) {
    if (mpi.on_end) return;
    mpi.on_end = on_end;
    mpi.process = amc_host_process_id();
    int key;
    MPI_Comm_create_keyval(MPI_COMM_NULL_COPY_FN, on_finalize, &key, NULL);
    MPI_Comm_set_attr(MPI_COMM_SELF, key, NULL);
    MPI_Comm_free_keyval(&key);
    atexit(on_exit_of_process);
}

/* Returns whether MPI can be used. Rounds may come from any thread, though from one at a time. */
static bool start(bool may_start) {
    int is_started, is_finalised, level;
    MPI_Finalized(&is_finalised);
    MPI_Initialized(&is_started);
    if (is_finalised || (!is_started && !may_start)) return false;
    if (!is_started) MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level);
    MPI_Query_thread(&level);
    mpi.is_ours = !is_started;
    mpi.is_funnelled = level < MPI_THREAD_SERIALIZED;
    return true;
}

const amc_network *amc_mpi_join(bool may_start, void (*on_end)(void)) {
    if (!start(may_start)) return NULL;
    mpi.network = (amc_network){.send = send_message,
                                .is_sending = is_sending,
                                .flush = flush,
                                .receive = receive,
                                .allows_this_thread = allows_this_thread,
                                .share_cores = share_cores,
                                .gather = gather,
                                .leave = leave};
    MPI_Comm_rank(MPI_COMM_WORLD, &mpi.network.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &mpi.network.ranks);
    if (mpi.network.ranks == 1) {
        if (mpi.is_ours) MPI_Finalize();
        return NULL;
    }
    copy_world();
    watch_for_the_end(on_end);
    mpi.is_joined = true;
    return &mpi.network;
}
