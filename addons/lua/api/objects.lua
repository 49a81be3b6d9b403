section("Managers", "A Manager is a system, with the Controlees that it updates. See [the object model](objects.md).")

handle("Manager", "amc_manager", {has_data = true})

record("ManagerDesc", "amc_manager_desc", nil, {
    {"id: string", "`amc.manager.find` looks for this, which must be unique."},
    {"data: any", "This becomes the handle's `data`."},
    {"runs_while_paused: boolean", "It ignores the game's pause and time scale, as a menu should."},
    {"initialize: fun(self: Manager)", "This runs as it is added."},
    {"update: fun(self: Manager, dt: number)", "This runs in every frame, before its Controlees."},
    {"late_update: fun(self: Manager, dt: number)", "This runs after every Manager and Control has updated."},
    {"draw: fun(self: Manager)", "This runs for every picture, before its Controlees are drawn."},
    {"cleanup: fun(self: Manager)", "This runs once, after the cleanups of all that it owns."},
}, {hints = {refresh = "a tick hook belongs to a Control"}})

func("amc.manager.add(desc?: ManagerDesc) -> Manager", "Adds a Manager. They update in the order added.", {glue = true})
func("amc.manager.find(id: string) -> Manager?", "Returns the live Manager of that id.")
func("Manager:remove()", "Removes the Manager, with its Controlees.")
func("Manager:is_alive() -> boolean", "Returns whether it has not been removed.")
func("Manager:id() -> string", "Returns its id.")
func("Manager:set_paused(paused: boolean)", "Stops or restarts its updates, and those of its Controls.")
func("Manager:is_paused() -> boolean", "Returns whether `set_paused` has paused it.")
func("Manager:count() -> size", "Returns how many live Controlees it has.")
func("Manager:controlees() -> Controlee[]", "Returns a new list of its live Controlees, in the order added.",
    {glue = true, c = false, pushes = true})
stands_for("`Manager:controlees`", "amc_manager_first amc_controlee_next")

section("Controlees", "A Controlee is a thing in the world, with a transform and any number of Controls.")

handle("Controlee", "amc_controlee", {has_data = true})

record("ControleeDesc", "amc_controlee_desc", nil, {
    {"name: string", "`amc.controlee.find` looks for this, which need not be unique."},
    {"position: Vec2", "This is relative to the parent, as are the angle and the scale."},
    {"angle: number"},
    {"scale: Vec2", "This affects drawing and children, and never a body. The default is `{1, 1}`."},
    {"hidden: boolean", "It is not drawn until `set_visible`."},
    {"parent: Controlee", "It moves with this parent, and is removed with it."},
    {"data: any", "This becomes the handle's `data`."},
    {"cleanup: fun(self: Controlee)", "This runs once, after the cleanups of its Controls and children."},
}, {hints = {
    x = "write position = {x, y}", y = "write position = {x, y}",
    update = "give it to add_control", draw = "give it to add_control", refresh = "give it to add_control",
    body = "call add_body on the result", sprite = "call add_sprite on the result",
}})

func("Manager:add(desc?: ControleeDesc) -> Controlee", "Adds a Controlee.", {c = "amc_controlee_add", glue = true})
func("amc.controlee.find(name: string) -> Controlee?", "Returns the earliest live Controlee of that name.")
func("Controlee:remove()", "Removes it, with its children and Controls. It can be read until its cleanup.")
func("Controlee:is_alive() -> boolean", "Returns whether it has not been removed.")
func("Controlee:name() -> string", "Returns its name, or `\"\"`.")
func("Controlee:manager() -> Manager", "Returns its Manager.")
func("Controlee:position() -> Vec2", "Returns its position, relative to its parent. With a body this is the one drawn.")
func("Controlee:position_xy() -> number, number", "Returns that as two numbers, which is quicker, since it makes no table.",
    {c = false, glue = true, pushes = true})
func("Controlee:angle() -> number", "Returns its angle, as `position` does its position.", {glue = true, c = false})
func("Controlee:scale() -> Vec2", "Returns its scale, relative to its parent.", {glue = true, c = false})
func("Controlee:to_world(point: Vec2) -> Vec2", "Converts a point in its own coordinates to the world's, as it is drawn.",
    {glue = true, c = false})
func("Controlee:transform() -> Transform", "Returns its transform, relative to its parent.")
func("Controlee:world_transform() -> Transform", "Returns its transform, with those of its ancestors applied.")
func("Controlee:set_position(position: Vec2)", "Sets its position. A body is teleported, and keeps its velocity.")
func("Controlee:set_angle(angle: number)", "Sets its angle. A body is teleported.")
func("Controlee:set_scale(scale: Vec2)", "Sets its scale. A negative part mirrors it.")
func("Controlee:set_visible(visible: boolean)", "Shows or hides it, with its children. It still updates and collides.")
func("Controlee:is_visible() -> boolean", "Returns whether it and all of its ancestors are shown.")
func("Controlee:set_parent(parent?: Controlee)", "Gives it a parent, or none. One with a body cannot have a parent.")
func("Controlee:parent() -> Controlee?", "Returns its parent.")

section("Controls", [[
A Control is one behaviour of a Controlee, with hooks on either thread. See [Two threads](lua.md#two-threads).]])

handle("Control", "amc_control", {has_data = true})

result("Contact", "amc_contact", "This reports that two shapes began or ceased to touch.", {
    {"other: Controlee", "The other shape belongs to this Controlee, which may have been removed."},
    {"shape, other_shape: size", "These say which shapes of the two bodies, or in a grid the cell's value."},
    {"sensor: boolean", "Either shape is a sensor."},
    {"point, normal: Vec2", "They met here, and the normal points to the other. Both are zero in an end."},
    {"impulse: number", "The first step of the contact applied this impulse."},
    {"tick: u64", "It happened in the tick of this number."},
})

record("ControlDesc", "amc_control_desc", nil, {
    {"name: string", "`find_control` and the profiler know it by this. The default is a file and line."},
    {"data: any", "This becomes the handle's `data`."},
    {"initialize: fun(self: Control)", "This runs as it is added."},
    {"update: fun(self: Control, dt: number)", "This runs in every frame."},
    {"draw: fun(self: Control)",
        "This runs for every picture in which its Controlee is visible. It draws in the world's coordinates."},
    {"cleanup: fun(self: Control)", "This runs once, after it has been removed."},
    {"contact_begin, contact_end: fun(self: Control, contact: Contact)", "These run as shapes meet and part."},
    {"message: fun(self: Control, value: any)", "This receives each value from `Tick:send`."},
    {"adopt: fun(self: Control, spawned: Controlee)", "This is given the Controlee of each `Tick:spawn`."},
    {"attach, detach: fun(tick: Tick)", "These tick hooks run once each, as it is added and removed."},
    {"refresh: fun(tick: Tick, dt: number)", "This tick hook runs in every tick, before the step."},
    {"receive: fun(tick: Tick, value: any)", "This tick hook receives each value from `Control:send`."},
    {"pre_solve: fun(tick: Tick, touch: Touch): boolean?",
        "This tick hook runs before each contact is solved, and returns false to reject it for this step."},
    {"post_solve, separate: fun(tick: Tick, touch: Touch)",
        "These tick hooks run after a contact is solved, and when it ends."},
    {"input, state, tick_data: any", "These plain values become `tick.input`, `tick.state` and `tick.data`."},
})

func("Controlee:add_control(desc: ControlDesc) -> Control", "Adds a Control.", {c = "amc_control_add", glue = true})
func("Controlee:find_control(name: string) -> Control?", "Returns its first live Control of that name.",
    {c = "amc_control_find", glue = true})
func("Control:remove()", "Removes the Control.")
func("Control:is_alive() -> boolean", "Returns whether it has not been removed.")
func("Control:owner() -> Controlee", "Returns its Controlee.")
func("Control:set_input(value: any)", "Copies a plain value to `tick.input`.", {glue = true, c = false})
func("Control:state() -> any",
    "Returns a copy of `tick.state`, as of the tick that this frame sees. At first that is the descriptor's `state`.",
    {glue = true, c = false, pushes = true})
func("Control:send(value: any)", "Copies a plain value for the `receive` hook, which gets each once and in order.",
    {glue = true})

section("State machines", "A machine is a Control that is in one state at a time. See [State machines](state-machines.md).")

handle("Machine", "amc_control", {has_data = true})

record("StateDesc", nil, nil, {
    {"enter, exit: fun(self: Machine)", "These run as the machine comes and goes."},
    {"update: fun(self: Machine, dt: number)", "This runs in every frame."},
}, {hints = {draw = "draw from a Control's `draw`, which can ask Machine:state", leave = "it is called `exit`"}})
record("MachineDesc", nil, nil, {
    {"states: table<string, StateDesc>", "These are the states, by name.", required = true},
    {"state: string", "It starts in this state, or else in none.", member = false},
    {"rule: fun(self: Machine): string?", "This is asked before every update, and may name a state to change to."},
    {"data: any", "This becomes the handle's `data`. The default is the Controlee's."},
})

local on_machine = {glue = true, c = false}
func("Controlee:add_machine(desc: MachineDesc) -> Machine", "Adds a machine.", {c = "amc_machine_add", glue = true})
func("Controlee:machine() -> Machine?", "Returns its first live machine.", on_machine)
func("Machine:change(state?: string)",
    "Exits its state and enters another, or none. Inside one of its hooks, that happens after the hook.",
    {c = "amc_machine_change", glue = true})
func("Machine:state() -> string?", "Returns the name of its state.", on_machine)
func("Machine:previous() -> string?", "Returns the name of the state that it was in before.", on_machine)
func("Machine:seconds() -> number", "Returns how long it has been in its state.", on_machine)
func("Machine:owner() -> Controlee", "Returns its Controlee.")
func("Machine:remove()", "Removes the machine, which then exits its state.")
func("Machine:is_alive() -> boolean", "Returns whether it has not been removed.")
stands_for("Machine", "amc_control_machine")

section("Tweens and timers", "Both keep the time of their Controlee's Manager, and go with it. See [Tweens](tweens.md).")

handle("Tween", "amc_tween", {has_data = true})

local easings = {"linear"}
for curve in ("sine quad cubic expo circ back elastic bounce"):gmatch("%S+") do
    easings[#easings + 1] = ("in_%s out_%s in_out_%s"):format(curve, curve, curve)
end
enum("Easing", "amc_easing", "AMC_EASE_", table.concat(easings, " "))
enum("TweenProperty", "amc_tween_property", "AMC_TWEEN_", "number position angle scale color")

record("TweenDesc", "amc_tween_desc", "Give exactly one target: `position`, `angle`, `scale`, `color` or `to`.", {
    {"position, scale: Vec2", "The Controlee goes to this. A body must be kinematic.", member = "to"},
    {"angle: number", "The Controlee turns to this.", member = "to_angle"},
    {"color: Color", "One of its sprites goes to this.", member = "to_color"},
    {"sprite: size", "This says which sprite, counting from 0."},
    {"from: number", "A number starts from this.", member = "from_number"},
    {"to: number", "A number goes to this.", member = "to_number"},
    {"change: fun(self: Tween, value: number)", "This is given each new value of a number."},
    {"relative: boolean", "The target is added to the value at the start."},
    {"seconds: number", "The way from the start to the target takes this long."},
    {"easing: Easing", "The default is linear."},
    {"after: Tween", "It waits for this to end, and is removed if this is."},
    {"delay: number", "It then waits so many seconds more."},
    {"repeats: repeats", "It plays so many more times, which may be `math.huge`."},
    {"back_and_forth: boolean", "Each play goes back to the start too."},
    {"rest: number", "It stands still for so long between one way and the next."},
    {"finish: fun(self: Tween)", "This runs at the end, and never if the tween was removed."},
    {"data: any", "This becomes the handle's `data`."},
}, {hints = {duration = "it is called `seconds`", fire = "a tween's last hook is `finish`"}})
record("TimerDesc", "amc_timer_desc", nil, {
    {"seconds: number", "This is the period."},
    {"fire: fun(self: Tween)", "This runs at the end of each period."},
    {"repeats: repeats", "It runs for so many more periods, which may be `math.huge`."},
    {"after: Tween", "It waits for this to end, and is removed if this is."},
    {"data: any", "This becomes the handle's `data`."},
}, {hints = {duration = "it is called `seconds`", finish = "a timer's hook is `fire`"}})
stands_for("the target and `finish`", "amc_tween_desc.property amc_tween_desc.end")

func("Controlee:add_tween(desc: TweenDesc) -> Tween", "Adds a tween, which replaces any that is changing the same thing.",
    {c = "amc_tween_add", glue = true})
func("Controlee:add_timer(desc: TimerDesc) -> Tween", "Adds a timer.", {c = "amc_timer_add", glue = true})
func("Controlee:remove_tweens(property: TweenProperty)", "Removes each of its tweens of one property.",
    {c = "amc_tween_remove_all"})
func("Tween:remove()", "Removes it, and all that wait for it. The value stays where it is.")
func("Tween:is_alive() -> boolean", "Returns whether it is waiting or playing.")
func("Tween:owner() -> Controlee", "Returns its Controlee.")
func("amc.ease(easing: Easing, t: number) -> number", "Returns how much of the way is gone when `t` of the time is.",
    {both = true})
