#include "scene_program.h"

#include "scenes/scene_world.h"

#include <amc/physics.h>
#include <amc/render.h>

typedef struct scene_run {
    amc_scene_kind kind;
    size_t bodies;
    amc_scene scene;
} scene_run;

static void draw_bodies(void *user) {
    (void)user;
    amc_painter painter = amc_draw_painter();
    amc_physics_debug_draw(&painter, AMC_DEBUG_SHAPES);
}

static void add_window(const amc_scene *scene) {
    if (!amc_renderer_add(NULL).id) {
        amc_fail("amc-profile: no renderer; try --headless");
        return;
    }
    amc_camera_fit((amc_bounds){{scene->low.x, scene->low.y}, {scene->high.x, scene->high.y}});
    amc_profile_show(true);
}

static void initialize(void *user) {
    scene_run *self = user;
    amc_settings settings = amc_app_settings();
    if (!amc_scene_init(&self->scene, self->kind, self->bodies)) {
        amc_fail("out of memory for a scene of %zu bodies", self->bodies);
    } else if (amc_scene_world_add(&self->scene).id &&
               (!settings.headless || settings.screenshot)) {
        add_window(&self->scene);
    }
}

int run_scene(amc_app_desc app, amc_scene_kind kind, size_t bodies) {
    scene_run self = {kind, bodies};
    app.initialize = initialize;
    app.draw = draw_bodies;
    app.user = &self;
    int status = amc_run(&app);
    amc_scene_destroy(&self.scene);
    return status;
}
