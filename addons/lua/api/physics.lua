section("Physics", [[
Unless the script has called `amc.physics.add`, the PhysicsManager is added when it is first needed, with no gravity.
See [Physics](physics.md).]])

record("PhysicsDesc", "amc_physics_desc", nil, {
    {"gravity: Vec2", "This is in units a second squared."},
    {"hz: number", "There are so many ticks a second. The default is 60.", nonzero = true},
    {"drag: number", "Velocities decay as exp(-drag × seconds)."},
    {"substeps: integer", "Each tick has so many [sub-steps](stepper.md). The default is 4, and 0 is the tuned step."},
    {"iterations: integer", "The tuned step makes so many passes. The default is 10.", nonzero = true},
    {"slop: number", "Shapes may overlap by this much. The default is 0.01.", nonzero = true},
    {"sleep_after: number", "A body falls asleep after so many seconds at rest. By default none does.", nonzero = true},
    {"sleep_speed: number", "A body is at rest below this speed. The default is what gravity adds in a tick.",
        nonzero = true},
}, {keeps_given = true})
enum("DebugParts", "unsigned", "AMC_DEBUG_", "all shapes joints contacts")

func("amc.physics.add(desc?: PhysicsDesc) -> Manager", "Adds the PhysicsManager. Call it before anything needs that.",
    {glue = true})
needs("physics")
func("amc.physics.set_gravity(gravity: Vec2)", "Sets gravity, and wakes every body.")
func("amc.physics.reset()", "Removes every Controlee that has a body, and starts the space again.")
func("amc.physics.debug_draw(parts?: DebugParts)", "Draws shapes, joints and contacts, or one of those, from a draw hook.",
    {glue = true, defaults = {parts = "AMC_DEBUG_ALL"}})
stands_for("`amc.physics.debug_draw`", "amc_draw_painter")

section("Shapes", "A shape is a table. These functions make one, and add the further fields in `more`.")

enum("ShapeType", "amc_shape_type", "AMC_SHAPE_", "circle box polygon segment chain")
record("Material", "amc_material", "The default is slippery, and does not bounce.", {
    {"friction, elasticity: number", "A contact has the product of its two shapes' values."},
    {"density: number", "This is mass per square unit. The default is 1.", nonzero = true},
    {"surface_velocity: Vec2", "The surface moves like a conveyor belt."},
})
record("Filter", "amc_filter", "A filter decides which shapes collide. By default they all do.", {
    {"categories: u32", "The shape is in one category for each bit. The default is 1.", nonzero = true},
    {"ignores: u32", "It passes through shapes of these categories."},
    {"group: u32", "Shapes of one group, other than 0, pass through each other."},
}, {by_value = true})
record("Shape", "amc_shape", "Points are in the body's own coordinates.", {
    {"type: ShapeType", required = true},
    {"radius: number", "A circle has this radius, and any other shape is rounded by it."},
    {"size: Vec2", "A box has this size."},
    {"from, to: Vec2", "A segment has these ends."},
    {"points: Vec2[]", "A convex polygon or a chain has these.", count = "point_count"},
    {"offset: Vec2", "The shape is moved by this much."},
    {"sensor: boolean", "It reports contacts, and pushes nothing."},
    {"one_way: boolean", "It holds up what lands on it, and lets the rest through."},
    {"disabled: boolean", "It starts switched off."},
    {"material: *Material", "This replaces the body's."},
    {"filter: *Filter", "This replaces the body's."},
}, {by_value = true})

local shape = {lua = "shapes", both = true}
func("amc.circle(radius: number, more?: table) -> Shape", "Returns a circle.", shape)
func("amc.box(size: Vec2, more?: table) -> Shape", "Returns a box about the origin.", shape)
func("amc.polygon(points: Vec2[], more?: table) -> Shape", "Returns a convex polygon.", shape)
func("amc.segment(from: Vec2, to: Vec2, radius?: number, more?: table) -> Shape", "Returns a line segment.", shape)
func("amc.chain(points: Vec2[], radius?: number, more?: table) -> Shape",
    "Returns a run of segments on whose joins nothing catches.", shape)

section("Bodies", [[
On the main thread a change lands on the next tick, and a getter shows the tick that this frame sees. In a tick hook
both act at once.]])
needs("physics")

handle("Body", "amc_body")

enum("BodyType", "amc_body_type", "AMC_BODY_", "dynamic kinematic static mover")
record("MoverDesc", "amc_mover_desc", "This says how a character walks. See [Movers](movers.md).", {
    {"max_slope: number", "It stands on slopes up to this angle. The default is 50 degrees.", nonzero = true},
    {"step_height: number", "It walks up and down steps this high."},
    {"push_force: number", "It pushes dynamic bodies with at most this force. The default suits its size.",
        nonzero = true},
})
local in_material = "it belongs in `material`"
record("BodyDesc", "amc_body_desc", nil, {
    {"type: BodyType", "The default is dynamic."},
    {"shape: Shape", "The body's shapes are this one, and then `shapes`."},
    {"shapes: Shape[]", count = "shape_count"},
    {"material: Material"},
    {"filter: Filter"},
    {"mass: number", "By default it comes from the shapes' areas and densities.", nonzero = true},
    {"fixed_rotation: boolean", "Nothing turns it."},
    {"bullet: boolean", "It is swept along its path, and so passes through nothing."},
    {"velocity: Vec2", "It starts with this velocity."},
    {"angular_velocity: number", "It starts turning at this rate."},
    {"gravity_scale: number", "Gravity acts so many times as strongly on it. The default is 1.",
        if_zero = "no_gravity = true"},
    {"drag: number", "It has this drag on top of the PhysicsManager's."},
    {"mover: MoverDesc", "This is for the type `\"mover\"`."},
}, {hints = {friction = in_material, elasticity = in_material, density = in_material, sensor = "it belongs in the shape",
    position = "a body starts where its Controlee is"}})
result("MoverContact", "amc_mover_contact",
    "This is a solid shape that a mover touches. If there is none, `body` is nil.", {
    {"body: Body?"}, {"controlee: Controlee?"}, {"shape: size"}, {"normal: Vec2", "This points out of the shape."},
})
result("MoverState", "amc_mover_state", "This says what a mover's last move found.", {
    {"on_ground, on_wall, on_ceiling: boolean"},
    {"crushed: boolean", "It is inside something solid, with no way out."},
    {"ground, wall, ceiling: MoverContact"},
    {"ground_velocity: Vec2", "The ground carries it along at this velocity."},
})

local in_ticks = {tick = true}
func("Controlee:add_body(desc: BodyDesc) -> Body", "Gives the Controlee a body, where it is.", {c = "amc_body_add"})
func("Controlee:body() -> Body?", "Returns its body.", {c = "amc_body_of"})
func("Body:remove()", "Removes the body and its joints. The Controlee stays.")
func("Body:is_alive() -> boolean", "Returns whether it has not been removed.", {tick = "amc_tick_body_is_alive"})
func("Body:owner() -> Controlee", "Returns its Controlee.")
func("Body:position() -> Vec2", "Returns where it is simulated, which is ahead of where it is drawn.", in_ticks)
func("Body:position_xy() -> number, number", "Returns that as two numbers, which is quicker, since it makes no table.",
    {c = false, both = true, glue = true, pushes = true})
func("Body:angle() -> number", "Returns its angle.", in_ticks)
func("Body:velocity() -> Vec2", "Returns its velocity.", in_ticks)
func("Body:velocity_xy() -> number, number", "Returns that as two numbers, which is quicker, since it makes no table.",
    {c = false, both = true, glue = true, pushes = true})
func("Body:angular_velocity() -> number", "Returns how fast it turns.", in_ticks)
func("Body:mass() -> number", "Returns the mass that it has when it is dynamic.", in_ticks)
func("Body:type() -> BodyType", "Returns its type.", {c = "amc_body_type_of"})
func("Body:is_sleeping() -> boolean", "Returns whether it sleeps.")
func("Body:to_local(point: Vec2) -> Vec2", "Converts a point of the world to its own coordinates.")
func("Body:to_world(point: Vec2) -> Vec2", "Converts a point in its own coordinates to the world's.")
func("Body:set_velocity(velocity: Vec2)", "Sets its velocity.", in_ticks)
func("Body:set_velocity_x(velocity: number)", "Sets x, and leaves y as the tick finds it.")
func("Body:set_velocity_y(velocity: number)", "Sets y, and leaves x as the tick finds it.")
func("Body:set_angular_velocity(angular_velocity: number)", "Sets how fast it turns.", in_ticks)
func("Body:apply_impulse(impulse: Vec2)", "Pushes it once, at its centre of mass.", in_ticks)
func("Body:apply_impulse_at(impulse: Vec2, point: Vec2)", "Pushes it once, at a point of the world.", in_ticks)
func("Body:set_force(force: Vec2)", "Sets a force that acts in every tick, until it is set to zero.")
func("Body:set_torque(torque: number)", "Sets a torque that acts in every tick, until it is set to zero.")
func("Body:apply_force(force: Vec2)", "Adds a force for one step.", {c = false, tick = true})
func("Body:apply_torque(torque: number)", "Adds a torque for one step.", {c = false, tick = true})
func("Body:teleport(position: Vec2, angle?: number)", "Moves it at once. By default it keeps its angle.",
    {c = false, tick = true, glue = true})
func("Body:move_to(position: Vec2, angle: number, seconds: number)",
    "Moves a kinematic body steadily to a pose, carrying what it meets.")
func("Body:set_type(type: BodyType)", "Changes its type.")
func("Body:set_filter(filter: Filter)", "Gives all of its shapes one filter.")
func("Body:set_gravity_scale(scale: number)", "Sets how strongly gravity acts on it.", in_ticks)
func("Body:set_drag(drag: number)", "Sets its drag.", in_ticks)
func("Body:set_shape_enabled(index: size, enabled: boolean)",
    "Switches one shape on or off. The index counts the descriptor's `shape` and then its `shapes`, from 0.", in_ticks)
func("Body:set_shape_filter(index: size, filter: Filter)", "Gives one shape a filter.", in_ticks)
func("Body:set_shape(index: size, shape: Shape)", "Replaces one shape.", in_ticks)
func("Body:mover() -> MoverState", "Returns what a mover's last move found.", in_ticks)
func("Body:drop_through()", "Lets a mover fall through the one-way shapes that it stands on.", in_ticks)

section("Joints", "A joint ties two bodies together, or one to the world. See [Physics](physics.md#joints).")
needs("physics")

handle("Joint", "amc_joint")

enum("JointType", "amc_joint_type", "AMC_JOINT_",
    "pivot pin slide groove spring rotary_spring rotary_limit ratchet gear motor")
record("JointDesc", "amc_joint_desc",
    "Each type takes only its own fields. *The angle* is that of `b` less that of `a`.", {
    {"type: JointType", "The default is a pivot."},
    {"a, b: Body", "It ties these together. One that is left out is the world."},
    {"anchor_a, anchor_b: Vec2",
        "A pivot holds these together, and a pin, a slide or a spring apart. Each is in its own body's coordinates."},
    {"groove_end: Vec2", "A groove holds `anchor_b` on the line from `anchor_a` to this."},
    {"length: number", "A pin or a spring has this length. The default is the distance between the anchors."},
    {"min, max: number", "A slide keeps its length between these, and a rotary limit the angle."},
    {"angle: number", "A rotary spring rests at this angle, and a ratchet or a gear starts from it."},
    {"stiffness, damping: number", "Both kinds of spring have these."},
    {"ratchet: number", "A ratchet lets the angle change one way, in clicks of this size."},
    {"ratio: number", "A gear turns `a` so many times as fast as `b`."},
    {"rate: number", "A motor changes the angle at this rate."},
    {"max_force: number", "It pulls with at most this force or torque. By default there is no limit."},
    {"max_speed: number", "It closes a gap no faster than this. By default there is no limit.", nonzero = true},
    {"collide: boolean", "The two bodies still collide."},
    {"break_force: number", "Past this it breaks, and is removed. By default it never does.", nonzero = true},
    {"broken: fun(self: Joint)", "This runs just before a broken joint is removed."},
})

func("amc.joint.add(desc: JointDesc) -> Joint", "Adds a joint.", {glue = true})
func("Joint:remove()", "Removes the joint.")
func("Joint:is_alive() -> boolean", "Returns whether it is neither removed nor broken.",
    {tick = "amc_tick_joint_is_alive"})
func("Joint:set_rate(rate: number)", "Sets how fast a motor turns.", {tick = "amc_tick_joint_set_rate"})
func("Joint:set_target(target: number)", "Sets its `length` or its `angle`.", {tick = "amc_tick_joint_set_target"})
func("Joint:set_anchors(anchor_a: Vec2, anchor_b: Vec2)", "Moves the anchors of a pivot, pin, slide or spring.")
func("Joint:set_max_force(max_force: number)", "Sets the greatest force, which may be 0 or `math.huge`.",
    {tick = "amc_tick_joint_set_max_force"})
func("Joint:force() -> number", "Returns how hard it pulled in the last step.", {c = false, tick = "amc_tick_joint_force"})

section("Queries", "These ask what is where. See [Queries](queries.md).")
needs("physics")

record("QueryFilter", "amc_query_filter", "By default a query finds every shape but the sensors.", {
    {"categories: u32", "It finds only shapes with one of these bits. The default is all of them.", nonzero = true},
    {"skip_group: u32", "It skips the shapes of this group, other than 0."},
    {"skip_body: Body"}, {"skip_one_way: boolean"},
    {"sensors: boolean", "It finds sensors too."},
})
result("Hit", "amc_hit", "A hit is one shape that a query found. In a box's hits, the points, normal and distance are 0.", {
    {"body: Body"}, {"controlee: Controlee"},
    {"shape: size", "This is the shape's index in its body, or in a grid the cell's value."},
    {"point, local_point: Vec2", "These are one point, in the world's coordinates and in the body's."},
    {"normal: Vec2", "This points out of the shape."},
    {"distance: number", "This is along a ray, or else to the surface, and negative inside."},
})

func("amc.query.point(point: Vec2, filter?: QueryFilter) -> Hit[]", "Finds the shapes that contain a point.", in_ticks)
func("amc.query.box(box: Bounds, filter?: QueryFilter) -> Hit[]", "Finds the shapes that overlap a box.", in_ticks)
func("amc.query.ray(from: Vec2, to: Vec2, filter?: QueryFilter) -> Hit?", "Finds the first shape on the way.", in_ticks)
func("amc.query.ray_all(from: Vec2, to: Vec2, filter?: QueryFilter) -> Hit[]",
    "Finds every shape on the way, the nearest first.", in_ticks)
func("amc.query.cast(shape: Shape, angle: number, from: Vec2, to: Vec2, filter?: QueryFilter) -> Hit?",
    "Finds the first shape that a moving shape meets.", in_ticks)
func("amc.query.nearest(point: Vec2, max_distance: number, filter?: QueryFilter) -> Hit?",
    "Finds the shape whose surface is nearest.", in_ticks)
func("amc.query.pick(point: Vec2, reach: number, filter?: QueryFilter) -> Hit?",
    "Finds the shape that the player points at, where it is drawn.")

section("Ticks", [[
Every tick hook is given its Control's Tick. See [Two threads](lua.md#two-threads).]])

class("Tick", "amc_tick *", {
    {"input: any", "This is the last value of `Control:set_input`."},
    {"state: any", "Tick hooks set this, or change it, and `Control:state` shows it."},
    {"data: any", "This is the tick hooks' own, and may hold anything. The default is an empty table."},
})
result("Touch", "script_touch", "This describes a contact inside the step.", {
    {"other: Controlee?", "The other shape belongs to this Controlee, which can only be compared or sent."},
    {"normal: Vec2", "This points from this body to the other."},
})
record("SpawnDesc", "amc_spawn_desc", nil, {
    {"position: Vec2"}, {"angle: number"}, {"body: BodyDesc"},
    {"data: any", "This plain value becomes the new Controlee's `data`."},
})

func("Tick:number() -> u64", "Returns the number of this tick, counting from 1.")
func("Tick:dt() -> number", "Returns the length of a tick.")
func("Tick:body() -> Body", "Returns the body of the Control's Controlee, which must have one.",
    {tick = "amc_tick_own_body"})
func("Tick:has_body() -> boolean", "Returns whether the Control's Controlee has a body.")
func("Tick:controlee() -> Controlee", "Returns the Controlee, which can only be compared or sent.")
func("Tick:send(value: any)", "Copies a plain value for the `message` hook, which gets each once and in order.",
    {glue = true})
func("Tick:spawn(desc: SpawnDesc)", "Adds a body after this step. Its Controlee is then given to the `adopt` hook.",
    {glue = true})
func("Tick:remove(body: Body)", "Removes a body after this step, and then its Controlee.", {glue = true})
stands_for("a Control's `adopt`", "amc_spawn_desc.adopt")
stands_for("Tick and Touch", "amc_tick_find_body amc_tick_shape_owner")
