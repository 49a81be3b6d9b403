#include "scene.h"

#include <amc/geometry.h>

#include <amc/maths.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PILE_DEPTH = 25, PYRAMID_BASE = 10, CHAIN_LINKS = 50 };

#define WALL_THICKNESS 4.0

/* Returns a uniform number in [low, high), from a 64-bit linear congruential stream. */
static double uniform(uint64_t *stream, double low, double high) {
    *stream = *stream * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * ldexp((double)(*stream >> 11), -53);
}

static size_t groups_of(size_t group, size_t count) {
    return (count + group - 1) / group;
}

static size_t side_of_square(size_t count) {
    return (size_t)ceil(sqrt((double)count));
}

/* Returns the centre of a cell in a grid that fills row by row from the origin. */
static amc_scene_vec grid_cell(size_t index, size_t columns, double spacing) {
    size_t row = index / columns, column = index % columns;
    return (amc_scene_vec){((double)column + 0.5) * spacing, ((double)row + 0.5) * spacing};
}

static amc_scene_shape circle(double radius) {
    return (amc_scene_shape){.form = AMC_SCENE_CIRCLE, .radius = radius};
}

static amc_scene_shape box(double width, double height) {
    return (amc_scene_shape){.form = AMC_SCENE_BOX, .width = width, .height = height};
}

/* Puts four boxes around the rectangle from `low` to `high`, of the same material as `like`. */
static void enclose(amc_scene_body sides[AMC_SCENE_SIDES], amc_scene_vec low, amc_scene_vec high,
                    const amc_scene_body *like) {
    amc_scene_vec middle = {(low.x + high.x) / 2, (low.y + high.y) / 2};
    amc_scene_shape lying = box(high.x - low.x + 2 * WALL_THICKNESS, WALL_THICKNESS);
    amc_scene_shape standing = box(WALL_THICKNESS, high.y - low.y);
    sides[0] = (amc_scene_body){lying, {middle.x, low.y - WALL_THICKNESS / 2}};
    sides[1] = (amc_scene_body){lying, {middle.x, high.y + WALL_THICKNESS / 2}};
    sides[2] = (amc_scene_body){standing, {low.x - WALL_THICKNESS / 2, middle.y}};
    sides[3] = (amc_scene_body){standing, {high.x + WALL_THICKNESS / 2, middle.y}};
    for (int i = 0; i < AMC_SCENE_SIDES; i++) {
        sides[i].friction = like->friction;
        sides[i].elasticity = like->elasticity;
    }
}

static void lay_out_pile(amc_scene *scene, uint64_t *stream) {
    const double spacing = 1.1, jitter = 0.04;
    size_t columns = groups_of(PILE_DEPTH, scene->body_count);
    for (size_t i = 0; i < scene->body_count; i++) {
        amc_scene_vec position = grid_cell(i, columns, spacing);
        position.x += uniform(stream, -jitter, jitter);
        scene->bodies[i] = (amc_scene_body){circle(0.5), position, .friction = 0.5};
    }
    scene->high = (amc_scene_vec){(double)columns * spacing, (PILE_DEPTH + 5) * spacing};
}

static void lay_out_churn(amc_scene *scene, uint64_t *stream) {
    lay_out_pile(scene, stream);
    scene->churn_count = groups_of(100, scene->body_count);
}

static void lay_out_pyramids(amc_scene *scene, uint64_t *stream) {
    (void)stream;
    const double pitch = PYRAMID_BASE + 2;
    int pyramid = 0, row = 0, column = 0;
    for (size_t i = 0; i < scene->body_count; i++) {
        amc_scene_vec position = {pyramid * pitch + 1.5 + row * 0.5 + column, row + 0.5};
        scene->bodies[i] = (amc_scene_body){box(1, 1), position, .friction = 0.6};
        scene->high = (amc_scene_vec){(pyramid + 1) * pitch, PYRAMID_BASE + 5};
        if (++column < PYRAMID_BASE - row) continue;
        column = 0;
        row = (row + 1) % PYRAMID_BASE;
        if (row == 0) pyramid++;
    }
}

static void lay_out_swarm(amc_scene *scene, uint64_t *stream) {
    const double spacing = 2.5, speed = 5;
    size_t side = side_of_square(scene->body_count);
    for (size_t i = 0; i < scene->body_count; i++) {
        amc_scene_body *body = &scene->bodies[i];
        *body = (amc_scene_body){circle(0.5), grid_cell(i, side, spacing), .elasticity = 1};
        body->velocity.x = uniform(stream, -speed, speed);
        body->velocity.y = uniform(stream, -speed, speed);
    }
    scene->gravity = (amc_scene_vec){0, 0};
    scene->high = (amc_scene_vec){(double)side * spacing, (double)side * spacing};
}

static void lay_out_tumbler(amc_scene *scene, uint64_t *stream) {
    const double spacing = 3.1, rim_speed = 10;
    size_t side = side_of_square(scene->body_count);
    double half = (double)side * spacing / 2;
    for (size_t i = 0; i < scene->body_count; i++) {
        double size = uniform(stream, 0.3, 3);
        amc_scene_shape shapes[] = {
            circle(size / 2), box(size, size), {.form = AMC_SCENE_HEXAGON, .radius = size / 2}};
        amc_scene_vec cell = grid_cell(i, side, spacing);
        scene->bodies[i] =
            (amc_scene_body){shapes[i % 3], {cell.x - half, cell.y - half}, .friction = 0.6};
    }
    scene->drum_spin = fmin(rim_speed / half, 0.5);
    enclose(scene->drum, (amc_scene_vec){-half, -half}, (amc_scene_vec){half, half}, scene->bodies);

    double clearance = 1.5 * (half + WALL_THICKNESS);
    scene->low = (amc_scene_vec){-clearance, -clearance};
    scene->high = (amc_scene_vec){clearance, clearance};
}

/* Links of length 1 hang from a row of pivots, and neighbouring chains swing opposite ways. */
static void lay_out_chains(amc_scene *scene, uint64_t *stream) {
    (void)stream;
    const double pitch = 3, top = CHAIN_LINKS + 5, swing = 0.2;
    for (size_t i = 0; i < scene->body_count; i++) {
        size_t chain = i / CHAIN_LINKS, link = i % CHAIN_LINKS;
        double x = ((double)chain + 2) * pitch, depth = (double)link + 0.5;
        double speed = (chain % 2 ? -swing : swing) * depth;
        scene->bodies[i] =
            (amc_scene_body){box(0.4, 0.9), {x, top - depth}, {speed, 0}, .friction = 0.2};
        scene->joints[i] =
            (amc_scene_joint){link ? i - 1 : AMC_SCENE_WORLD, i, {x, top - (double)link}};
        scene->high = (amc_scene_vec){x + 2 * pitch, top + 2};
    }
}

static const struct {
    const char *name;
    size_t usual_size;
    void (*lay_out)(amc_scene *scene, uint64_t *stream);
} kinds[AMC_SCENE_KINDS] = {
    [AMC_SCENE_PILE] = {"pile", 5000, lay_out_pile},
    [AMC_SCENE_PYRAMIDS] = {"pyramids", 5500, lay_out_pyramids},
    [AMC_SCENE_SWARM] = {"swarm", 20000, lay_out_swarm},
    [AMC_SCENE_TUMBLER] = {"tumbler", 2000, lay_out_tumbler},
    [AMC_SCENE_CHAINS] = {"chains", 5000, lay_out_chains},
    [AMC_SCENE_CHURN] = {"churn", 5000, lay_out_churn},
};

const char *amc_scene_name(amc_scene_kind kind) {
    return kinds[kind].name;
}

bool amc_scene_find(const char *name, amc_scene_kind *kind) {
    for (amc_scene_kind each = 0; each < AMC_SCENE_KINDS; each++) {
        if (strcmp(name, kinds[each].name) != 0) continue;
        *kind = each;
        return true;
    }
    return false;
}

size_t amc_scene_usual_size(amc_scene_kind kind) {
    return kinds[kind].usual_size;
}

bool amc_scene_init(amc_scene *scene, amc_scene_kind kind, size_t body_count) {
    *scene = (amc_scene){.kind = kind, .gravity = {0, -10}};
    if (body_count < 1 || body_count > AMC_SCENE_MAX_BODIES) return false;

    scene->body_count = body_count;
    scene->bodies = calloc(body_count, sizeof *scene->bodies);
    if (kind == AMC_SCENE_CHAINS) {
        scene->joint_count = body_count;
        scene->joints = calloc(body_count, sizeof *scene->joints);
    }
    if (!scene->bodies || (scene->joint_count && !scene->joints)) {
        amc_scene_destroy(scene);
        return false;
    }

    uint64_t stream = 1;
    kinds[kind].lay_out(scene, &stream);
    enclose(scene->walls, scene->low, scene->high, scene->bodies);
    return true;
}

void amc_scene_destroy(amc_scene *scene) {
    free(scene->bodies);
    free(scene->joints);
    *scene = (amc_scene){0};
}

size_t amc_scene_churned(const amc_scene *scene, uint64_t tick, size_t nth) {
    /* The stride is a prime above any body count, so that its multiples visit every body before
     * they repeat. */
    const uint64_t stride = 1299709;
    uint64_t turn = (tick * scene->churn_count + nth) % scene->body_count;
    return turn * stride % scene->body_count;
}

int amc_scene_corners(const amc_scene_shape *shape, amc_scene_vec corners[AMC_SCENE_MAX_CORNERS]) {
    if (shape->form == AMC_SCENE_CIRCLE) return 0;
    if (shape->form == AMC_SCENE_BOX) {
        double x = shape->width / 2, y = shape->height / 2;
        const amc_scene_vec box_corners[] = {{-x, -y}, {x, -y}, {x, y}, {-x, y}};
        memcpy(corners, box_corners, sizeof box_corners);
        return 4;
    }
    for (int i = 0; i < 6; i++) {
        double angle = i * AMC_PI / 3;
        corners[i] =
            (amc_scene_vec){shape->radius * amc_cos(angle), shape->radius * amc_sin(angle)};
    }
    return 6;
}
