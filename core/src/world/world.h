/* The object model as core, physics and render see it. Main thread, unless a field says otherwise.
 */
#ifndef AMC_WORLD_WORLD_H
#define AMC_WORLD_WORLD_H

#include "base/list.h"
#include "base/pool.h"
#include "base/table.h"

#include <amc/control.h>
#include <amc/controlee.h>
#include <amc/manager.h>

typedef struct amc_app amc_app;
typedef struct amc_node amc_node;

/* The longest Manager id or Control name. */
enum { AMC_MAX_NAME_BYTES = 255 };

typedef enum amc_node_type {
    AMC_MANAGER,
    AMC_CONTROLEE,
    AMC_CONTROL,
    AMC_NODE_TYPES
} amc_node_type;

/* What a library adds to a Manager or Control that it implements, such as a body or a sprite. Such
 * a node is known by its class, and its public handle carries the node's id. Hooks may be null. */
typedef struct amc_class {
    /* For errors: "body". */
    const char *noun;
    /* At the moment of removal, to take dependants along and drop out of indexes. */
    void (*removed)(amc_app *app, amc_node *node);
    /* Physics thread: lets go of `physics_side`. */
    void (*retire)(amc_tick *tick, void *physics_side);
    /* After the cleanups, to free what the node holds. It must not walk over other nodes. */
    void (*release)(amc_app *app, amc_node *node);
    /* Of a body: its Controlee is about to be given whichever of these is not null. False refuses
     * the move. */
    bool (*teleport)(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                     const double *angle);
} amc_class;

/* The first member of every Manager, Controlee and Control. A node stays in its owner's list, and
 * at its address, until it is released at the end of a frame; walks skip the `removed`. */
struct amc_node {
    uint64_t id;
    union {
        /* While it is live. Counts up through the run, so it gives the order added. */
        uint64_t serial;
        /* Once it is removed: the commit that carries that, or zero before that is sent. */
        uint64_t retired_by;
    };
    amc_node *owner;
    amc_link sibling;
    const amc_class *class;
    void *data;
    /* Set while the physics thread may be using it: cleanup waits until it has been retired. */
    void *physics_side;
    union {
        /* A live Control that has an update is in its Manager's `updaters` by this link. */
        amc_link updater;
        /* A removed node is in the world's list of those. `skip_to` is null, or a later sibling up
         * to which every sibling is removed, that one included. */
        struct {
            amc_node *next_removed, *skip_to;
        };
    };
    /* Owned nodes and children that are not yet cleaned. */
    uint32_t dependants;
    uint8_t type;
    bool removed, owns_data;
    /* `physics_side` is an amc_agent, and not the class's. */
    bool has_agent;
};

typedef struct amc_manager_node {
    amc_node node;
    /* The data fields are not kept, and `desc.id` is `id`. */
    amc_manager_desc desc;
    char *id;
    /* The kind of its agent, or null if it has no `refresh`. */
    struct amc_kind *kind;
    amc_list controlees;
    size_t live_controlees;
    /* These are the live Controls that have an update; see updaters.c. */
    amc_list updaters;
    bool updaters_unsorted;
    bool paused;
} amc_manager_node;

/* A Controlee as the physics thread knows it. That thread's alone. */
typedef struct amc_presence {
    /* The physics library's record, or null. */
    void *body;
    /* The agents that have contact hooks, in the order added. */
    amc_list listeners;
    /* A hook removed its body, so its Controls are refreshed no more. */
    bool departed;
} amc_presence;

typedef struct amc_controlee_node {
    amc_node node;
    amc_transform transform;
    amc_list controls;
    /* These are the agents of the live Controls that have `contact_begin` or `contact_end`. */
    amc_list listeners;
    /* No descendant is more generations below it than this. */
    uint16_t height_bound;
    /* Its Controls are in the world's `control_index`; see lookup.c. */
    bool indexed;
    bool hidden;
    struct amc_controlee_node *parent;
    amc_list children;
    amc_link child;
    struct amc_name *name;
    /* Its live body Control, or the one that was removed with it; or null. */
    amc_node *body;
    /* The render library lists its live sprites here, in the order added. */
    amc_list sprites;
    void (*cleanup)(amc_controlee self);
    amc_presence presence;
} amc_controlee_node;

/* The name and hooks of a descriptor, stored once for all the Controls that share them. It lasts
 * until the last of them is freed, and `desc` is constant, so both threads read that. */
typedef struct amc_kind {
    /* `name` is never null, and the data fields are not kept. */
    amc_control_desc desc;
    amc_table_entry *entry;
    size_t users;
    amc_link unused;
} amc_kind;

typedef struct amc_kinds {
    amc_table table;
    /* These kinds have no users. The one that has had none for longest is first. */
    amc_list unused;
    size_t unused_count;
} amc_kinds;

typedef struct amc_control_node {
    amc_node node;
    amc_kind *kind;
} amc_control_node;

typedef struct amc_world {
    amc_pool pools[AMC_NODE_TYPES];
    amc_list managers;
    amc_table manager_ids, names, control_index;
    amc_kinds kinds;
    uint64_t last_serial, last_generated_id, controlees_added;
    /* A walk over updaters or listeners goes on here after the running hook, which may remove it.
     */
    amc_link *next_updater, *next_listener;
    uint64_t contacts_begun;
    /* Removed and not yet cleaned, in the order removed: what is owned comes before its owner. */
    amc_node *first_removed, *last_removed;
} amc_world;

/* What a call needs of the phase and of its node. Each level includes those before it. */
typedef enum amc_access {
    /* The main thread's side of an open Application. */
    AMC_READ,
    /* Not in a draw hook. */
    AMC_CHANGE,
    /* The node is not removed. */
    AMC_COMMAND,
    /* Not while closing. */
    AMC_EXTEND
} amc_access;

void amc_world_init(amc_world *world);
void amc_world_free(amc_world *world);

/* The node of a handle in this thread's Application. Null, with the error logged, if the access is
 * not allowed, the handle is stale, or `class` is given and is not the node's. */
void *amc_node_get(const char *function, amc_node_type type, const amc_class *class, uint64_t id,
                   amc_access access);

/* Logs only for a call in the wrong phase. */
bool amc_node_is_alive(const char *function, amc_node_type type, const amc_class *class,
                       uint64_t id);

/* These add as the public functions do, naming `function` in errors, but leave calling `initialize`
 * to the caller. `class` may be null. To undo one, remove the node. */
amc_manager_node *amc_manager_create(const char *function, const amc_manager_desc *desc,
                                     const amc_class *class);
amc_controlee_node *amc_controlee_create(const char *function, amc_manager manager,
                                         const amc_controlee_desc *desc);
amc_control_node *amc_control_create(const char *function, amc_controlee owner,
                                     const amc_control_desc *desc, const amc_class *class);

/* Stops or resumes a Control's update, so that it costs nothing while it has nothing to do. One
 * that resumes during the updates may be updated again in that frame. */
void amc_control_set_updating(amc_world *world, amc_control_node *control, bool updating);

/* Cannot fail, and runs no user code. Does nothing to a node that is already removed. */
void amc_node_remove(amc_app *app, amc_node *node);

/* The whole of a public `amc_*_remove`. */
bool amc_node_remove_handle(const char *function, amc_node_type type, const amc_class *class,
                            uint64_t id);

amc_transform amc_controlee_node_world(const amc_controlee_node *controlee);
bool amc_controlee_node_visible(const amc_controlee_node *controlee);
const char *amc_controlee_node_name(const amc_controlee_node *controlee);

/* Returns the owner's first live Control of a class or, if `class` is null, its first that has no
 * class and has that name; or null. The time does not grow with the number of Controls. */
amc_control_node *amc_control_first(amc_world *world, amc_controlee_node *owner,
                                    const amc_class *class, const char *name);

/* Calls the `contact_begin` or `contact_end` hooks of those of the owner's Controls that were added
 * before the contact with that serial began. */
void amc_listeners_notify(amc_world *world, const amc_controlee_node *owner, uint64_t serial,
                          bool begins, const amc_contact *contact);

/* Returns the first live sibling after a removed node, or null. It remembers the way, so that
 * passing the same removed nodes again costs nothing. */
amc_node *amc_node_skip_removed(amc_node *removed);

/* The first live node at or after a link, or null. */
static inline void *amc_live_node(amc_link *link) {
    amc_node *node = AMC_MEMBER(link, amc_node, sibling);
    return node && node->removed ? amc_node_skip_removed(node) : node;
}

/* Visits the live nodes of `world.managers`, `controlees` or `controls`. The body may add and
 * remove. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a new name cannot be in parentheses. */
#define AMC_EACH_LIVE(type, each, list)                  \
    for (type *each = amc_live_node((list).first); each; \
         each = amc_live_node(each->node.sibling.next))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline amc_manager_node *amc_manager_of(const amc_controlee_node *controlee) {
    return (amc_manager_node *)controlee->node.owner;
}

static inline amc_controlee_node *amc_owner_of(const amc_node *control) {
    return (amc_controlee_node *)control->owner;
}

#endif
