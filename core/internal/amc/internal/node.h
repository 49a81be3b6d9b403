/* This header has the object model, as core, physics and render share it.
 *
 * The structs are open because the sync and the picture visit every object. Physics and render may
 * read them all, and write only the fields that say so. Everything here belongs to the main thread,
 * unless it says otherwise. */
#ifndef AMC_INTERNAL_NODE_H
#define AMC_INTERNAL_NODE_H

#include <amc/control.h>
#include <amc/controlee.h>
#include <amc/internal/app.h>
#include <amc/internal/list.h>
#include <amc/internal/table.h>
#include <amc/internal/timing.h>
#include <amc/manager.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

typedef struct amc_node amc_node;
typedef struct amc_animator amc_animator;
struct amc_glide_order;

typedef enum amc_node_type {
    AMC_MANAGER,
    AMC_CONTROLEE,
    AMC_CONTROL,
    AMC_NODE_TYPES
} amc_node_type;

/* A class is what a library adds to a Manager or Control that it implements, such as a body or a
 * sprite. Such a node is known by its class, and its public handle carries the node's id. Hooks may
 * be null. */
typedef struct amc_class {
    /* Errors call the node by this word, such as "body". */
    const char *noun;
    /* This runs at the moment of removal, to remove dependants and to leave the library's lists. */
    void (*removed)(amc_app *app, amc_node *node);
    /* This runs on the physics thread after the removal. That thread must not use the object
     * again. */
    void (*detach)(amc_tick *tick, void *tick_object);
    /* This runs after the cleanups, to free what the node holds. It must not walk other nodes. */
    void (*release)(amc_app *app, amc_node *node);
    /* This runs for a body whose Controlee is about to be given a position or an angle, whichever
     * is not null. It returns false to refuse the move. */
    bool (*teleport)(const char *function, amc_app *app, amc_node *node, const amc_vec2 *position,
                     const double *angle);
    /* This returns where a sprite keeps its colour, which the caller may change. */
    amc_color *(*color)(amc_node *node);
    /* These are a body's. The first says whether it is kinematic, so that tweens can move it. The
     * second passes an order of <amc/internal/curve.h> to the physics thread. */
    bool (*can_glide)(const amc_node *node);
    void (*glide)(amc_app *app, amc_node *node, const struct amc_glide_order *order);
} amc_class;

/* A node is the first member of every Manager, Controlee and Control. A node stays in its owner's
 * list, and at its address, until it is released at the end of a frame; walks skip the
 * `removed`. */
struct amc_node {
    uint64_t id;
    union {
        /* A live node has a serial. Serials count up through the run, and give the order added. */
        uint64_t serial;
        /* A removed node has the number of the commit that detaches its tick object, or zero until
         * that is sent. */
        uint64_t detached_by;
    };
    amc_node *owner;
    amc_link sibling;
    const amc_class *class;
    void *data;
    /* This is what the physics thread holds for the node, or null. The node's cleanup waits until
     * that has been detached. A library sets it for the nodes of its own classes. */
    void *tick_object;
    union {
        /* A live Control that has an update is in its Manager's `updaters` by this link. */
        amc_link updater;
        /* A removed node is in the world's list of removed nodes by `next_removed`. `skip_to` is
         * null, or a later sibling up to which every sibling is removed, that one included. */
        struct {
            amc_node *next_removed, *skip_to;
        };
    };
    /* This counts the nodes that it owns, and its children, that are not yet cleaned up. */
    uint32_t dependants;
    /* This holds an amc_node_type. */
    uint8_t type;
    bool removed, owns_data;
    /* `tick_object` is core's amc_control_tick_side, and not an object of the class's. */
    bool has_tick_side;
};

typedef struct amc_manager_node {
    amc_node node;
    /* The data fields of the descriptor are not kept, and `desc.id` is `id`. */
    amc_manager_desc desc;
    char *id;
    /* This is the kind of its tick side, or null if it has no `refresh`. */
    struct amc_kind *kind;
    amc_list controlees;
    size_t live_controlees;
    /* These are the live Controls that have an update; see updaters.c. */
    amc_list updaters;
    /* This plays its Controlees' tweens. It is null until one is added. */
    amc_animator *animator;
    bool updaters_unsorted;
    bool paused;
} amc_manager_node;

/* This is the part of a Controlee that belongs to the physics thread. */
typedef struct amc_controlee_tick_side {
    /* The physics library keeps its object for the Controlee's body here, or null. */
    void *body;
    /* These are the tick sides of its Controls that have contact hooks, in the order added. */
    amc_list listeners;
    /* The physics library sets this when a hook has removed the body. The Controlee's Controls are
     * then refreshed no more. */
    bool removed_by_hook;
} amc_controlee_tick_side;

typedef struct amc_controlee_node {
    amc_node node;
    /* The physics library writes the position and the angle of a Controlee that has a body. */
    amc_transform transform;
    amc_list controls;
    /* These are the tick sides of its live Controls that have `contact_begin` or `contact_end`. */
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
    /* The physics library keeps the body's node here, or null. The node is live, unless it was
     * removed along with the Controlee. */
    amc_node *body;
    /* The render library lists its live sprites here, in the order added. */
    amc_list sprites;
    void (*cleanup)(amc_controlee self);
    amc_controlee_tick_side tick_side;
} amc_controlee_node;

/* A kind is the name and hooks of a descriptor, stored once for all the Controls that share them. A
 * kind lasts until the last of them is freed, and `desc` is constant, so both threads may read
 * that. */
typedef struct amc_kind {
    /* `name` is never null, and the data fields are not kept. */
    amc_control_desc desc;
    amc_table_entry *entry;
    size_t users;
    amc_link unused;
} amc_kind;

typedef struct amc_control_node {
    amc_node node;
    amc_kind *kind;
} amc_control_node;

/* The functions of this section find nodes. */

/* Returns the node of a handle in this thread's Application. It logs an error and returns null if
 * the access is not allowed, the handle is stale, or `class` is given and is not the node's. */
void *amc_node_get(const char *function, amc_node_type type, const amc_class *class, uint64_t id,
                   amc_access access);

/* Returns the node with that id, removed or not, or else null. It logs nothing. */
void *amc_node_find(const amc_world *world, amc_node_type type, uint64_t id);

/* This is the whole of a public `amc_*_is_alive`. It logs only for a call from the wrong thread. */
bool amc_node_is_alive(const char *function, amc_node_type type, const amc_class *class,
                       uint64_t id);

/* Returns the list of all Managers, for AMC_EACH_LIVE. */
amc_list amc_world_managers(const amc_world *world);

/* Returns the first live sibling after a removed node, or null. It remembers the way, so that
 * passing the same removed nodes again costs nothing. */
amc_node *amc_node_skip_removed(amc_node *removed);

/* Returns the first live node at or after a link, or null. */
static inline void *amc_live_node(amc_link *link) {
    amc_node *node = AMC_MEMBER(link, amc_node, sibling);
    return node && node->removed ? amc_node_skip_removed(node) : node;
}

/* Visits the live nodes of a list of Managers, Controlees or Controls. The body of the loop may add
 * and remove nodes. */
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

/* These three are the public getters of the same meaning, for a node that is already at hand. */
amc_transform amc_controlee_node_world(const amc_controlee_node *controlee);
bool amc_controlee_node_visible(const amc_controlee_node *controlee);
const char *amc_controlee_node_name(const amc_controlee_node *controlee);

/* The functions of this section add and remove nodes. */

/* These add as the public functions do, but leave calling `initialize` to the caller. `class` may
 * be null. To undo one, remove the node. */
amc_manager_node *amc_manager_create(const char *function, const amc_manager_desc *desc,
                                     const amc_class *class);
amc_controlee_node *amc_controlee_create(const char *function, amc_manager manager,
                                         const amc_controlee_desc *desc);
amc_control_node *amc_control_create(const char *function, amc_controlee owner,
                                     const amc_control_desc *desc, const amc_class *class);

/* Returns the pointer of data that is not copied. amc only ever hands that back to its owner. */
static inline void *amc_borrowed(amc_data data) {
    return (void *)(uintptr_t)data.bytes; /* NOLINT(performance-no-int-to-ptr) */
}

/* Removes a node, unless it is removed already. This cannot fail, and runs no user code. */
void amc_node_remove(amc_world *world, amc_node *node);

/* This is the whole of a public `amc_*_remove`. */
bool amc_node_remove_handle(const char *function, amc_node_type type, const amc_class *class,
                            uint64_t id);

/* Queues a command to detach each tick object whose node has been removed so far. These commands
 * otherwise go last in the commit. Returns false when out of memory. */
bool amc_world_send_removals(amc_world *world);

/* The functions of this section decide which hooks run. */

/* Stops or resumes a Control's update, so that it costs nothing while it has nothing to do. One
 * that resumes during the updates may be updated again in that frame. */
void amc_control_set_updating(amc_world *world, amc_control_node *control, bool updating);

/* Returns false in the part of a frame that comes before the Managers are given its dt. */
bool amc_world_clocks_have_advanced(const amc_world *world);

/* Contacts have serials, which count up in the order that they begin. The physics library tells the
 * world each serial as its contact is delivered, and can ask for the latest. */
void amc_world_begin_contact(amc_world *world, uint64_t serial);
uint64_t amc_world_latest_contact(const amc_world *world);

/* Calls the `contact_begin` or `contact_end` hooks of those of the owner's Controls that were added
 * before the contact with that serial began. */
void amc_listeners_notify(amc_world *world, const amc_controlee_node *owner, uint64_t serial,
                          bool begins, const amc_contact *contact);

/* The functions of this section tell the profiler what the frame is doing. */

/* The first counts the time that follows towards a hook of a node, or of the Application if `node`
 * is null. That lasts until another hook is named, or until the second is called. */
void amc_time_hook(const amc_world *world, const amc_node *node, amc_hook hook);
void amc_time_no_hook(const amc_world *world);

/* Counts the time that follows towards all that a Manager draws, or towards none if it is null. */
void amc_time_drawing(const amc_world *world, const amc_manager_node *manager);

AMC_END_DECLS

#endif
