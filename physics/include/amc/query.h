/* Queries, which ask what is where. The amc_query functions belong to the main thread, and the
 * amc_tick_query functions to physics-thread hooks.
 *
 * On the main thread a query is answered at once, from the tick that this frame sees, and never
 * waits for the physics thread. It also sees this frame's adds, removals, teleports and changes of
 * filter. Of two equally good hits, the body that was added first wins. The first query of a frame
 * takes longer, because it builds a tree over the moving bodies.
 *
 * Without a PhysicsManager, or with a coordinate past ±1e9, a query logs why and finds nothing. */
#ifndef AMC_QUERY_H
#define AMC_QUERY_H

#include <amc/body.h>

AMC_BEGIN_DECLS

/** A query filter chooses the shapes that a query can find. A null pointer, like a zeroed filter,
 *  chooses every shape but the sensors. */
typedef struct amc_query_filter {
    /** The query finds only shapes that have one of these category bits. The default is all of
     *  them. */
    uint32_t categories;
    /** The query skips the shapes of this group, unless it is zero. */
    uint32_t skip_group;
    /** The query skips this body. A null or stale handle skips nothing. */
    amc_body skip_body;
    /** If this is set, the query finds sensors too. */
    bool sensors;
    /** If this is set, the query skips one-way shapes. */
    bool skip_one_way;
} amc_query_filter;

/** A hit is one shape that a query found. It is all zero if nothing was found. */
typedef struct amc_hit {
    /** The shape belongs to this body. */
    amc_body body;
    /** The body belongs to this Controlee. */
    amc_controlee controlee;
    /** This is the shape's index in its body: the descriptor's `shape`, if set, and then its
     *  `shapes`. */
    size_t shape;
    /** These are one point, in the world's coordinates and in the body's own. A ray, a shape cast
     *  and amc_query_nearest give a point on the shape's surface. A point query and a pick give the
     *  point that was asked about. */
    amc_vec2 point, local_point;
    /** This unit vector points out of the shape, in the world's coordinates. */
    amc_vec2 normal;
    /** For a ray or a shape cast, this is how far along the way the hit is, in world units.
     *  Otherwise it is the distance to the shape's surface, which is negative inside it. */
    double distance;
} amc_hit;

/** Finds the shapes that contain a point, in the order added. It fills at most `capacity` hits, and
 *  returns how many shapes it found, which may be more. */
size_t amc_query_point(amc_vec2 point, const amc_query_filter *filter, amc_hit *hits,
                       size_t capacity);

/** Finds the shapes that overlap a box, and fills and returns as amc_query_point does. Its hits
 *  have only a `body`, a `controlee` and a `shape`. It fails if the box's `max` is below its
 *  `min`. */
size_t amc_query_box(amc_bounds box, const amc_query_filter *filter, amc_hit *hits,
                     size_t capacity);

/** Returns the first shape on the way from one point to another. A ray that starts inside a shape
 *  hits it at distance 0, with a normal that points back along the ray. */
amc_hit amc_query_ray(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter);

/** Finds every shape on the way, the nearest first, and fills and returns as amc_query_point
 *  does. */
size_t amc_query_ray_all(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter, amc_hit *hits,
                         size_t capacity);

/** Returns the first shape that `shape` meets as its origin moves from one point to another, turned
 *  by `angle` radians. It passes what it would overlap by less than the slop, such as the floor
 *  that it slides along. It hits what it starts deeper in than that at distance 0, so a cast that
 *  goes nowhere asks whether there is room. `shape` cannot be a chain. */
amc_hit amc_query_cast(amc_shape shape, double angle, amc_vec2 from, amc_vec2 to,
                       const amc_query_filter *filter);

/** Returns the shape whose surface is nearest to a point, if one is within `max_distance`, which
 *  may be INFINITY. */
amc_hit amc_query_nearest(amc_vec2 point, double max_distance, const amc_query_filter *filter);

/** Returns the shape that the user is pointing at: the nearest one within `reach`. Unlike the other
 *  queries, it takes the bodies where they are drawn. */
amc_hit amc_query_pick(amc_vec2 point, double reach, const amc_query_filter *filter);

/* Each function below does as its namesake above, in any physics-thread hook, with the bodies where
 * they are at that moment. A spawned body is found once it has its Controlee. */

size_t amc_tick_query_point(amc_tick *tick, amc_vec2 point, const amc_query_filter *filter,
                            amc_hit *hits, size_t capacity);
size_t amc_tick_query_box(amc_tick *tick, amc_bounds box, const amc_query_filter *filter,
                          amc_hit *hits, size_t capacity);
amc_hit amc_tick_query_ray(amc_tick *tick, amc_vec2 from, amc_vec2 to,
                           const amc_query_filter *filter);
size_t amc_tick_query_ray_all(amc_tick *tick, amc_vec2 from, amc_vec2 to,
                              const amc_query_filter *filter, amc_hit *hits, size_t capacity);
amc_hit amc_tick_query_cast(amc_tick *tick, amc_shape shape, double angle, amc_vec2 from,
                            amc_vec2 to, const amc_query_filter *filter);
amc_hit amc_tick_query_nearest(amc_tick *tick, amc_vec2 point, double max_distance,
                               const amc_query_filter *filter);

AMC_END_DECLS

#endif
