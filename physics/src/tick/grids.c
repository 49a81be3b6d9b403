#include "tick/grids.h"

#include "grid/pieces.h"
#include "handoff/commands.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/space.h"
#include "stepper/probe.h"
#include "tick/shape_changes.h"
#include "tick/sim_bodies.h"
#include "tick/wake_and_teleport.h"

/* A fast body's way is covered by at most this many boxes. */
enum { MAX_STRIDES = 256 };

static cpShape *shape_for(const amc_grid *grid, const amc_piece *piece, uint32_t index) {
    const amc_collider *collider = &piece->collider;
    if (!collider->is_faced) return amc_shape_for_collider(grid->heap, grid->body, collider, index);
    cpVect corners[AMC_MAX_POLYGON_POINTS];
    amc_collider_points_to_chipmunk(collider, corners);
    cpShape *shape = amc_cp_faced_polygon_new(grid->heap, grid->body->cp, corners,
                                              collider->point_count, piece->faces);
    if (shape) amc_shape_follow_collider(shape, grid->body, collider, index);
    return shape;
}

static bool add_shape(amc_physics_world *sim, amc_grid *grid, amc_piece *piece) {
    if (!grid->free_indexes.count) {
        size_t count = grid->in_space.count;
        if (!amc_array_reserve(grid->heap, &grid->free_indexes, count + 1) ||
            !amc_array_push(grid->heap, &grid->in_space, NULL))
            return false;
        grid->free_indexes.items[grid->free_indexes.count++] = (uint32_t)count;
    }
    uint32_t index = grid->free_indexes.items[grid->free_indexes.count - 1];
    cpShape *shape = piece->collider.shape = shape_for(grid, piece, index);
    if (!shape) return false;
    grid->free_indexes.count--;
    grid->in_space.items[index] = piece;
    amc_shape_apply_material(shape, &piece->part->material);
    cpShapeSetCollisionType(shape, amc_collision_type_of(&piece->collider, grid->is_listened_to));
    sim->shape_count++;
    amc_add_shape(sim, shape);
    return true;
}

static void put_in_space(amc_physics_world *sim, amc_grid *grid, amc_cell at) {
    amc_chunk *chunk = amc_chunk_to_change(&grid->tick, at);
    if (!chunk) {
        amc_tick_out_of_memory();
        return;
    }
    bool added = amc_chunk_bring_up_to_date(&grid->tick, at);
    for (amc_piece *piece = chunk->pieces; piece && added; piece = piece->next)
        added = piece->collider.shape || add_shape(sim, grid, piece);
    if (!added) amc_tick_out_of_memory();
    chunk->is_in_space = true;
    chunk->is_changed = false;
}

void amc_grids_enter_space(amc_physics_world *sim, amc_bounds box) {
    for (amc_link *link = sim->grids.first; link; link = link->next) {
        amc_grid *grid = amc_grid_at_link(link);
        if (!amc_bounds_overlap(grid->world_bounds, box)) continue;
        amc_cell_range chunks = amc_chunks_in(&grid->tick, amc_bounds_to_local(grid->basis, box));
        for (int row = chunks.first.row; row <= chunks.last.row; row++) {
            for (int column = chunks.first.column; column <= chunks.last.column; column++) {
                if (!amc_chunk_at(&grid->tick, (amc_cell){column, row})->is_in_space)
                    put_in_space(sim, grid, (amc_cell){column, row});
            }
        }
    }
}

typedef struct approach {
    amc_physics_world *sim;
    /* The smallest chunk of any grid is so many units across. */
    double chunk_size;
    /* The step may knock a shape on at twice the speed of what hits it, by up to so many units. One
     * that goes further still is pushed back out in the next step. */
    double margin;
} approach;

/* Adds the shapes that an awake shape may meet in the step. */
static void approach_grids(cpShape *shape, void *context) {
    const approach *near = context;
    amc_physics_world *sim = near->sim;
    cpBB own = amc_shape_turning_box(shape);
    amc_bounds box = amc_bounds_grown((amc_bounds){{own.l, own.b}, {own.r, own.t}}, near->margin);
    amc_vec2 travel =
        amc_from_cpv(cpvmult(cpBodyGetVelocity(cpShapeGetBody(shape)), sim->timestep));
    double length = fabs(travel.x) + fabs(travel.y);
    if (!isfinite(length + box.max.x + box.max.y)) return;

    int strides = 1 + (int)fmin(length / near->chunk_size, MAX_STRIDES - 1);
    for (int i = 0; i < strides; i++) {
        amc_bounds way = amc_bounds_between(amc_vec2_scale(travel, (double)i / strides),
                                            amc_vec2_scale(travel, (i + 1.0) / strides));
        amc_grids_enter_space(sim, amc_bounds_sum(box, way));
    }
}

static void apply_changes(amc_physics_world *sim, amc_grid *grid) {
    for (size_t i = 0; i < grid->changed_chunks.count; i++)
        put_in_space(sim, grid, grid->changed_chunks.items[i]);
    grid->changed_chunks.count = 0;
    for (amc_piece *piece; (piece = grid->tick.replaced);) {
        /* A sleeper would not begin to touch the new pieces, and so would seem to leave a pool. */
        amc_wake_around_shape(sim, piece->collider.shape);
        if (!amc_retire_shape(sim, piece->collider.shape)) {
            amc_tick_out_of_memory();
            return;
        }
        grid->tick.replaced = piece->next;
        piece->next = grid->leaving;
        grid->leaving = piece;
    }
}

void amc_grids_begin_step(amc_physics_world *sim) {
    approach near = {sim, HUGE_VAL};
    for (amc_link *link = sim->grids.first; link; link = link->next) {
        amc_grid *grid = amc_grid_at_link(link);
        amc_vec2 size = grid->tiling.cell_size;
        near.chunk_size = fmin(near.chunk_size, AMC_CHUNK_SIDE * fmin(size.x, size.y));
        grid->basis = amc_grid_basis(grid);
        grid->world_bounds = amc_bounds_to_world(grid->basis, grid->bounds);
        apply_changes(sim, grid);
    }
    near.margin = fmin(2 * sim->top_speed * sim->timestep, near.chunk_size) +
                  near.chunk_size / AMC_CHUNK_SIDE;
    amc_space_each_awake_shape(sim->space, approach_grids, &near);
}

void amc_grids_end_step(amc_physics_world *sim) {
    for (amc_link *link = sim->grids.first; link; link = link->next) {
        amc_grid *grid = amc_grid_at_link(link);
        for (amc_piece *piece; (piece = grid->leaving);) {
            uint32_t index = amc_collider_index(&piece->collider);
            grid->in_space.items[index] = NULL;
            grid->free_indexes.items[grid->free_indexes.count++] = index;
            sim->shape_count--;
            grid->leaving = piece->next;
            amc_free(piece);
        }
    }
}

void amc_grid_set_listened_to(amc_grid *grid, bool listened_to) {
    grid->is_listened_to = listened_to;
    for (size_t i = 0; i < grid->in_space.count; i++) {
        const amc_piece *piece = grid->in_space.items[i];
        if (piece)
            cpShapeSetCollisionType(piece->collider.shape,
                                    amc_collision_type_of(&piece->collider, listened_to));
    }
}

static bool note_changed_chunks(amc_grid *grid, amc_cell cell) {
    amc_cell_range chunks = amc_chunks_affected_by(&grid->tick, cell);
    for (int row = chunks.first.row; row <= chunks.last.row; row++) {
        for (int column = chunks.first.column; column <= chunks.last.column; column++) {
            amc_cell at = {column, row};
            const amc_chunk *seen = amc_chunk_at(&grid->tick, at);
            if (!seen->is_in_space || seen->is_changed) continue;
            amc_chunk *chunk = amc_chunk_to_change(&grid->tick, at);
            if (!chunk || !amc_array_push(grid->heap, &grid->changed_chunks, at)) return false;
            chunk->is_changed = true;
        }
    }
    return true;
}

void amc_apply_cell_change(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_cell_change *change = payload;
    amc_grid *grid = change->grid;
    if (!grid || !amc_sim_body_of(sim, grid->body->cp)) return;
    if (!amc_grid_view_set(&grid->tick, change->cell, change->value) ||
        !note_changed_chunks(grid, change->cell))
        amc_tick_out_of_memory();
    /* What touches the cell's old parts is woken as their pieces are replaced. */
    const amc_grid_kind *kind = &grid->kinds->all.items[change->value];
    if (!kind->part_count) return;
    amc_vec2 center = amc_cell_center(grid->tiling, change->cell);
    amc_bounds parts = amc_bounds_widened((amc_bounds){center, center}, kind->reach);
    amc_wake_in_box(sim, amc_bounds_to_world(amc_grid_basis(grid), parts));
}
