-- The public C functions, and the members of structs, that a script cannot reach. The test lua.coverage holds this list,
-- with the rest of the description, against the headers.

left_out("amc-lua runs the one Application itself.", [[
    amc_run amc_open amc_frame amc_step amc_reset amc_close amc_parse_options amc_app_current amc_app_switch]])
left_out("A script has no threads or processes of its own.", [[
    amc_app_mailbox amc_mailbox_post amc_mailbox_stop amc_batch_* amc_job_*]])
left_out("These serve add-ons and hosts that are written in C.", [[
    amc_addon_* amc_sdl_* amc_draw_with_sdl amc_stepper_* amc_renderer_desc.lent]])
left_out("Chipmunk's objects are unchecked, so a script has only the checked tick calls.", [[
    amc_tick_space amc_tick_body amc_to_cpv amc_from_cpv]])
left_out("A refusal is a Lua error, which `pcall` catches.", "amc_log_set_hook amc_log_to_stderr amc_last_error")
left_out("Snapshots hold all of a script's memory already.", [[
    amc_memory_* amc_snapshot_include amc_time_travel_include]])
left_out("A handle's `data`, and a Tick's `input`, `state` and `data`, are Lua values.", [[
    amc_manager_data amc_controlee_data amc_control_data amc_tween_data amc_control_set_input amc_control_state
    amc_tick_input amc_tick_state amc_tick_local amc_control_desc.local]])
left_out("A shape is a table.", "amc_circle amc_box amc_polygon amc_segment amc_chain")
left_out("A machine is always a Control, which `Controlee:machine` finds.", "amc_machine_update amc_machine_of")
left_out("`Manager:add` and `Controlee:add_sprite` do this.", "amc_object_add")
left_out("`math.random` has a stream for each thread, and one for drawing.", "amc_rng_range amc_rng_int")
left_out("`--report` and `amc-profile` give these figures.", "amc_profile_samples amc_profile_breakdown")
left_out("These belong to the command line, or to the process.", "amc_settings.* amc_status.interrupted")
left_out("The caller has named the measure already.", "amc_timing.name amc_timing.type amc_timing.in_tick")
left_out("A Lua hook is a closure, and needs no pointer.", "amc_joint_desc.user amc_level_desc.user amc_tween_desc.number")
left_out("Tick hooks belong to Controls.", "amc_manager_desc.refresh amc_manager_desc.local")
