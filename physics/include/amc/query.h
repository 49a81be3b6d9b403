/* Questions about the bodies, from the main thread. They are answered at once, from the tick that
 * this frame sees and without touching the space. Adds, removals, teleports and filter changes show
 * at once. Ties go to the body added first. The index is built by the first query of a frame. */
#ifndef AMC_QUERY_H
#define AMC_QUERY_H

#include <amc/body.h>

AMC_BEGIN_DECLS

/** A null pointer to one means every shape but the sensors. */
typedef struct amc_query_filter {
    /** Finds only shapes in one of these categories. Default: any. */
    uint32_t categories;
    /** Skips the shapes of this group, and of this body. */
    uint32_t skip_group;
    amc_body skip_body;
    bool sensors;
} amc_query_filter;

typedef struct amc_hit {
    /** Null when nothing was found. */
    amc_body body;
    amc_controlee controlee;
    size_t shape;
    /** In the world and in the body's own coordinates: on the shape's surface, or for a point query
     *  and a pick the point asked about. */
    amc_vec2 point, local_point;
    /** Out of the shape. */
    amc_vec2 normal;
    /** Along a ray; otherwise to the surface, and negative inside. */
    double distance;
} amc_hit;

/** The shapes that hold a point or overlap a box, in the order added. Fills at most `capacity` hits
 *  and returns how many there are. A box's hits have only a body, a Controlee and a shape. */
size_t amc_query_point(amc_vec2 point, const amc_query_filter *filter, amc_hit *hits,
                       size_t capacity);
size_t amc_query_box(amc_bounds box, const amc_query_filter *filter, amc_hit *hits,
                     size_t capacity);

/** The first shape on the way. From inside a shape, that one, at distance 0 and facing the ray. */
amc_hit amc_query_ray(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter);

/** Every shape on the way, the nearest first. Fills and returns as amc_query_point. */
size_t amc_query_ray_all(amc_vec2 from, amc_vec2 to, const amc_query_filter *filter, amc_hit *hits,
                         size_t capacity);

/** `max_distance` may be INFINITY. */
amc_hit amc_query_nearest(amc_vec2 point, double max_distance, const amc_query_filter *filter);

/** What the user points at: the nearest shape within `reach`, where it is drawn. */
amc_hit amc_query_pick(amc_vec2 point, double reach, const amc_query_filter *filter);

AMC_END_DECLS

#endif
