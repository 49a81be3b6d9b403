-- The values that every part of the API shares. generator/model.lua explains the notation.

section("Values", [[
Lengths are in world units with y up, times in seconds, and angles in radians counter-clockwise.
A texture's frames, a body's shapes, a Controlee's sprites and a map's columns and rows are numbered from 0, as they are
in C and in Tiled.]])

primitive("boolean", "bool")
primitive("number", "double")
primitive("float", "float", {shown = "number"})
primitive("integer", "int")
primitive("u32", "uint32_t", {shown = "integer"})
primitive("u64", "uint64_t", {shown = "integer"})
primitive("size", "size_t", {shown = "integer"})
primitive("repeats", "int", {shown = "number"})
primitive("string", "const char *")
primitive("text", "const char *", {shown = "any"})
primitive("bytes", "const void *", {shown = "string"})
primitive("Path", "const char *", {
    doc = "A path is absolute, or relative to the folder of the main script.", alias = "string"})
primitive("Color", "amc_color", {
    doc = [[A colour is `"#rrggbb"`, `"#rrggbbaa"`, `"#rgb"`, a list `{r, g, b, a}` of numbers from 0 to 1, or one of
        `white`, `black`, `grey`, `red`, `orange`, `yellow`, `green`, `blue`, `purple` and `transparent`. Functions return
        the form `"#rrggbbaa"`.]],
    alias = "string|number[]"})
primitive("Vec2", "amc_vec2", {
    doc = [[A vector has `x` and `y`, and the operators `+`, `-`, `*`, `/` and `==`. Wherever one is taken, `{1, 2}` and
        `{x = 1, y = 2}` do too, and so do two numbers among a function's arguments.]],
    spread = {"x", "y"}, alias = "Vec2|number[]|{x: number, y: number}", is_class = true})
primitive("Bounds", "amc_bounds", {
    doc = [[A box is `{min = Vec2, max = Vec2}`. Wherever one is taken, `{x, y, width, height}` does too, and so do
        those four numbers among a function's arguments. `x` and `y` are the corner `min`.]],
    spread = {"x", "y", "width", "height"}, alias = "{min: Vec2, max: Vec2}|number[]"})
primitive("Cell", "amc_cell", {
    doc = [[A cell is `{column = 3, row = 0}`, counted from the top left. Wherever one is taken, `{3, 0}` does too, and
        so do two numbers among a function's arguments.]],
    spread = {"column", "row"}, alias = "{column: integer, row: integer}|integer[]"})

record("Transform", "amc_transform", "A transform scales a point, then turns it, and then moves it.", {
    {"position: Vec2"}, {"angle: number"}, {"scale: Vec2", required = true},
}, {by_value = true})

local anywhere = {both = true}

func("amc.vec2(x: number, y: number) -> Vec2", "Returns a vector.", {c = "amc_v2", both = true})
func("Vec2:length() -> number", "Returns the length.", anywhere)
func("Vec2:angle() -> number", "Returns the angle from the x axis, from -π to π.", {glue = true, c = false, both = true})
func("Vec2:normalize() -> Vec2", "Returns a new vector of length 1 in the same direction. Zero gives zero.", anywhere)
func("Vec2:dot(other: Vec2) -> number", "Returns the dot product.", anywhere)
func("Vec2:cross(other: Vec2) -> number", "Returns the cross product, which is positive if `other` is to the left.",
    anywhere)
func("Vec2:lerp(to: Vec2, fraction: number) -> Vec2", "Returns the point that is a fraction of the way to another.",
    anywhere)
func("Vec2:rotate(angle: number) -> Vec2", "Returns a new vector, turned counter-clockwise.", anywhere)
func("amc.transform_point(transform: Transform, point: Vec2) -> Vec2",
    "Takes a point from a transform's own coordinates to those that the transform is in.", anywhere)
func("amc.rect(x: number, y: number, width: number, height: number) -> Bounds", "Returns the box that starts at (x, y).",
    anywhere)
func("amc.color.fade(color: Color, opacity: number) -> Color", "Returns the colour with its alpha multiplied by 0 to 1.",
    anywhere)
func("amc.color.mix(from: Color, to: Color, fraction: number) -> Color",
    "Returns the colour that is a fraction of the way from one to the other.", anywhere)
func("amc.random(low: number, high: number) -> number",
    "Returns a number from `low` up to but not including `high`, from the stream of `math.random`.",
    {both = true, glue = true})

stands_for("the operators of Vec2", "amc_vec2_add amc_vec2_sub amc_vec2_scale")
stands_for("`math` and `^`", "amc_sin amc_cos amc_sin_cos amc_atan2 amc_exp amc_ln amc_pow")
stands_for("`math.random` and `math.randomseed`", "amc_random_int amc_random_seed amc_rng_bits")
