#include "mover/faces.h"

#include "grid/grid.h"

static const amc_face_list *faces_of(amc_placed_collider piece) {
    return &((const amc_piece *)piece.collider)->faces;
}

/* Returns how far the collider reaches behind a face, or infinity if it is not in line with it. */
static double depth_behind(const amc_face *face, amc_placed_collider own, amc_basis basis,
                           double tolerance) {
    amc_bounds box = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
    for (uint32_t i = 0; i < own.collider->point_count; i++) {
        amc_vec2 world = amc_basis_to_world(own.basis, own.collider->points[i]);
        amc_vec2 point = amc_face_coordinates(face, amc_basis_to_local(basis, world));
        box = amc_bounds_union(box, (amc_bounds){point, point});
    }
    box = amc_bounds_grown(box, own.collider->radius);
    bool is_in_line = box.max.x > tolerance && box.min.x < amc_face_length(face) - tolerance;
    return is_in_line ? -box.min.y : HUGE_VAL;
}

bool amc_is_at_a_face(amc_placed_collider own, amc_placed_collider piece, amc_vec2 normal,
                      double tolerance) {
    const amc_face_list *faces = faces_of(piece);
    amc_vec2 local = amc_basis_turn_back(piece.basis, normal);
    for (uint32_t i = 0; i < faces->count; i++) {
        if (amc_vec2_dot(faces->items[i].normal, local) > 1 - 1e-9 &&
            depth_behind(&faces->items[i], own, piece.basis, tolerance) < HUGE_VAL)
            return true;
    }
    return false;
}

double amc_least_depth_behind_faces(amc_placed_collider own, amc_placed_collider piece,
                                    double tolerance, amc_vec2 *normal) {
    const amc_face_list *faces = faces_of(piece);
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < faces->count; i++) {
        double depth = depth_behind(&faces->items[i], own, piece.basis, tolerance);
        if (depth >= least) continue;
        least = depth;
        *normal = amc_basis_turn(piece.basis, faces->items[i].normal);
    }
    return least;
}
