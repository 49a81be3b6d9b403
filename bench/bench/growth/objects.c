/* Growth cases for Managers, Controlees, Controls, messages and the profiler. */
#include "worlds.h"

#include <amc/tween.h>

#include <stdio.h>

typedef struct label {
    char text[32];
} label;

static label label_of(size_t index) {
    label made;
    snprintf(made.text, sizeof made.text, "name %zu", index);
    return made;
}

static void add_manager(growth_run *run, size_t index) {
    (void)run;
    label id = label_of(index);
    amc_manager_add(&(amc_manager_desc){.id = id.text, .refresh = growth_ignore_tick});
}

static void with_managers(growth_run *run) {
    growth_empty(run);
    for (size_t i = 0; i < run->n; i++) {
        add_manager(run, i);
        label id = label_of(i);
        amc_controlee_desc place = {.position = growth_cell(run, i, 2)};
        amc_body_add(amc_controlee_add(amc_manager_find(id.text), &place),
                     &(amc_body_desc){.shape = amc_circle(0.5)});
    }
    growth_frames(2);
}

static void add_unnamed_manager(growth_run *run, size_t index) {
    (void)run, (void)index;
    amc_manager_add(&(amc_manager_desc){0});
}

static void remove_manager(growth_run *run, size_t index) {
    (void)run;
    label id = label_of(index);
    amc_manager_remove(amc_manager_find(id.text));
}

static void add_controlee(growth_run *run, size_t index) {
    label name = label_of(index);
    run->controlees[index] =
        amc_controlee_add(run->manager, &(amc_controlee_desc){.name = name.text});
}

static void with_controlees(growth_run *run) {
    growth_empty(run);
    for (size_t i = 0; i < run->n; i++) add_controlee(run, i);
    growth_frames(2);
}

static void find_and_remove(growth_run *run, size_t index) {
    (void)run;
    label name = label_of(index);
    amc_controlee_remove(amc_controlee_find(name.text));
}

static void with_namesakes(growth_run *run) {
    growth_empty(run);
    for (size_t i = 0; i < run->n; i++)
        run->controlees[i] = amc_controlee_add(run->manager, &(amc_controlee_desc){.name = "same"});
    growth_frames(2);
}

static void remove_namesake(growth_run *run, size_t index) {
    (void)run, (void)index;
    amc_controlee_remove(amc_controlee_find("same"));
}

static void remove_first(growth_run *run, size_t index) {
    (void)index;
    amc_controlee_remove(amc_manager_first(run->manager));
    amc_manager_count(run->manager);
}

static void remove_backwards(growth_run *run) {
    for (size_t i = run->n; i-- > 0;) {
        amc_controlee_remove(run->controlees[i]);
        growth_expect(!amc_controlee_next(run->controlees[i]).id, "no later Controlee");
    }
}

static void remove_controlee(growth_run *run, size_t index) {
    amc_controlee_remove(run->controlees[index]);
}

static void with_children(growth_run *run) {
    with_controlees(run);
    run->hub = growth_add_body(run, amc_v2(0, 0), (amc_body_desc){.shape = amc_circle(1)});
    for (size_t i = 0; i < run->n; i++)
        amc_controlee_set_parent(run->controlees[i], amc_body_owner(run->hub));
    growth_frames(2);
}

static void remove_hub_owner(growth_run *run) {
    amc_controlee_remove(amc_body_owner(run->hub));
}

static void free_child(growth_run *run, size_t index) {
    amc_controlee_set_parent(run->controlees[index], (amc_controlee){0});
}

static void move_parent(growth_run *run, size_t index) {
    amc_controlee parent = amc_body_owner(run->hub);
    amc_controlee_set_position(parent, amc_v2((double)index, 0));
    amc_controlee_set_visible(parent, index % 2);
    amc_controlee_world_transform(run->controlees[index]);
}

static void with_family_tree(growth_run *run) {
    with_controlees(run);
    for (size_t i = 1; i < run->n; i++)
        amc_controlee_set_parent(run->controlees[i], run->controlees[0]);
}

static void reparent_family(growth_run *run, size_t index) {
    (void)index;
    amc_controlee_set_parent(run->controlees[0], growth_add_controlee(run, amc_v2(0, 0)));
}

static void echo(amc_tick *tick, const void *bytes, size_t size) {
    amc_tick_send(tick, bytes, size);
}

static void ignore_message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
}

static amc_control add_control_to(amc_controlee owner, const char *name) {
    return amc_control_add(owner, &(amc_control_desc){.name = name,
                                                      .update = growth_ignore_update,
                                                      .refresh = growth_ignore_tick,
                                                      .receive = echo,
                                                      .message = ignore_message,
                                                      .input = AMC_ZEROED(size_t),
                                                      .state = AMC_ZEROED(size_t)});
}

static void add_named_control(growth_run *run, size_t index) {
    label name = label_of(index);
    run->controls[index] = add_control_to(run->controlees[index], name.text);
}

static void with_controls(growth_run *run) {
    with_controlees(run);
    for (size_t i = 0; i < run->n; i++) add_named_control(run, i);
    growth_frames(2);
}

static void with_one_body(growth_run *run) {
    growth_empty(run);
    run->hub = growth_add_body(run, amc_v2(0, 0), (amc_body_desc){.shape = amc_circle(1)});
}

static void add_control_to_hub(growth_run *run, size_t index) {
    run->controls[index] = add_control_to(amc_body_owner(run->hub), "same");
}

static void with_controls_on_one(growth_run *run) {
    with_one_body(run);
    for (size_t i = 0; i < run->n; i++) add_control_to_hub(run, i);
    growth_frames(2);
}

static void with_named_controls_on_one(growth_run *run) {
    with_one_body(run);
    for (size_t i = 0; i < run->n; i++) {
        label name = label_of(i);
        add_control_to(amc_body_owner(run->hub), name.text);
    }
    growth_frames(2);
}

static void with_listeners_on_one(growth_run *run) {
    with_one_body(run);
    for (size_t i = 0; i < run->n; i++) run->controls[i] = growth_listen(run->hub);
    growth_frames(2);
}

static void remove_control(growth_run *run, size_t index) {
    amc_control_remove(run->controls[index]);
}

static void find_and_remove_control(growth_run *run, size_t index) {
    (void)index;
    amc_control_remove(amc_control_find(amc_body_owner(run->hub), "same"));
}

static void find_named_control(growth_run *run, size_t index) {
    label name = label_of(index);
    growth_expect(amc_control_find(amc_body_owner(run->hub), name.text).id, "to find the Control");
}

static void look_for_other_kinds(growth_run *run, size_t index) {
    (void)index;
    amc_controlee owner = amc_body_owner(run->hub);
    growth_expect(amc_body_of(owner).id && !amc_machine_of(owner), "a body and no machine");
}

static void add_machine(growth_run *run, size_t index) {
    static const amc_state resting = {.name = "resting"};
    run->controls[index] =
        amc_machine_add(amc_body_owner(run->hub), &(amc_machine_desc){.state = &resting});
}

static void with_machines_on_one(growth_run *run) {
    with_one_body(run);
    for (size_t i = 0; i < run->n; i++) add_machine(run, i);
    growth_frames(2);
}

static void find_and_remove_machine(growth_run *run, size_t index) {
    (void)index;
    amc_control_remove(amc_machine_of(amc_body_owner(run->hub))->control);
}

static void add_sequence(growth_run *run) {
    amc_tween_desc desc = {AMC_TWEEN_POSITION, .to = {1e-6, 0}, .relative = true, .seconds = 1e-7};
    for (size_t i = 0; i < run->n; i++) {
        desc.after = amc_tween_add(amc_body_owner(run->hub), &desc);
        run->controls[i].id = desc.after.id;
    }
}

static void with_one_lift(growth_run *run) {
    with_one_body(run);
    amc_body_set_type(run->hub, AMC_BODY_KINEMATIC);
}

static void with_tweens_in_sequence(growth_run *run) {
    with_one_lift(run);
    add_sequence(run);
}

static void remove_first_tween(growth_run *run) {
    amc_tween_remove((amc_tween){run->controls[0].id});
    growth_expect(!amc_control_is_alive(run->controls[run->n - 1]), "the whole sequence to go");
}

static void add_rival_tween(growth_run *run, size_t index) {
    amc_tween_add(amc_body_owner(run->hub),
                  &(amc_tween_desc){AMC_TWEEN_ANGLE, .to_angle = (double)index, .seconds = 100});
}

static void with_timers(growth_run *run) {
    with_controlees(run);
    for (size_t i = 0; i < run->n; i++)
        amc_timer_add(run->controlees[i], &(amc_timer_desc){.seconds = 1e6 - (double)i});
    growth_frames(2);
}

static void exchange_data(growth_run *run, size_t index) {
    amc_control_set_input(run->controls[index], &index, sizeof index);
    amc_control_send(run->controls[index], &index, sizeof index);
    amc_control_state(run->controls[index]);
}

static void post(growth_run *run, size_t index) {
    (void)run;
    amc_mailbox_post(amc_app_mailbox(), &index, sizeof index);
}

static void inject_input(growth_run *run, size_t index) {
    (void)run;
    amc_input_inject(&(amc_input_event){.type = index % 2 ? AMC_INPUT_RELEASE : AMC_INPUT_PRESS,
                                        .button = AMC_KEY_A});
}

static void time_zone(growth_run *run, size_t index) {
    (void)run;
    label name = label_of(index);
    amc_zone_begin(name.text);
    amc_zone_end();
}

static void read_status(growth_run *run, size_t index) {
    (void)index;
    growth_expect(amc_app_status().bodies == run->n, "the status to count every body");
}

void growth_of_objects(void) {
    static const growth_case cases[] = {
        {"manager/add", growth_empty, .each = add_manager},
        {"manager/add-unnamed", growth_empty, .each = add_unnamed_manager},
        {"manager/remove", with_managers, .each = remove_manager},
        {"manager/close", with_managers, .once = growth_close},
        {"controlee/add", growth_empty, .each = add_controlee},
        {"controlee/find", with_controlees, .each = find_and_remove},
        {"controlee/find-namesakes", with_namesakes, .each = remove_namesake},
        {"controlee/remove-namesakes", with_namesakes, .each = remove_controlee},
        {"controlee/remove-first", with_controlees, .each = remove_first},
        {"controlee/remove-backwards", with_controlees, .once = remove_backwards},
        {"controlee/remove/paced", with_controlees, .each_frame = remove_controlee},
        {"children/remove", with_children, .each = remove_controlee},
        {"children/remove-parent", with_children, .once = remove_hub_owner},
        {"children/free", with_children, .each = free_child},
        {"children/move-parent", with_children, .each = move_parent},
        {"children/reparent-parent", with_family_tree, .each = reparent_family},
        {"control/add-named", with_controlees, .each = add_named_control},
        {"control/remove", with_controls, .each = remove_control},
        {"control/exchange", with_controls, .each = exchange_data},
        {"controls-on-one/add", with_one_body, .each = add_control_to_hub},
        {"controls-on-one/remove", with_controls_on_one, .each = remove_control},
        {"controls-on-one/remove-listeners", with_listeners_on_one, .each = remove_control},
        {"controls-on-one/remove-owner", with_controls_on_one, .once = remove_hub_owner},
        {"controls-on-one/find-first", with_controls_on_one, .each = find_and_remove_control},
        {"controls-on-one/find-named", with_named_controls_on_one, .each = find_named_control,
         .n = GROWTH_DENSE_N},
        {"controls-on-one/find-other-kinds", with_controls_on_one, .each = look_for_other_kinds,
         .n = GROWTH_DENSE_N},
        {"controls-on-one/find-machines", with_machines_on_one, .each = find_and_remove_machine},
        {"tweens/sequence", with_one_lift, .once = add_sequence},
        {"tweens/remove-sequence", with_tweens_in_sequence, .once = remove_first_tween},
        {"tweens/take-over", with_one_lift, .each = add_rival_tween},
        {"tweens/waiting/paced", with_timers, .each_frame = remove_controlee},
        {"app/mail", growth_empty, .each = post},
        {"app/input", growth_empty, .each = inject_input, .n = 600},
        {"app/zones", growth_empty, .each = time_zone},
        {"app/status", growth_sleepers, .each = read_status},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
