section("Tiles", [[
A tile layer draws a map of cells, and a grid collides with one. Each cell holds 0 if it is empty, 1 for the first tile
or kind, and so on. In a tile layer, add 0x80000000 to mirror a tile left for right, 0x40000000 to mirror it top for
bottom, and 0x20000000 to swap its rows with its columns. See [Tiles](tiles.md).]])

handle("TileLayer", "amc_tile_layer")

enum("Orientation", "amc_orientation", "AMC_", "orthogonal isometric staggered_rows staggered_columns")
record("Tiling", "amc_tiling", "This lays out cells, from the Controlee's position to the right and down.", {
    {"columns, rows: integer", required = true},
    {"cell_size: Vec2", "The default is `{1, 1}`.", nonzero = true},
    {"orientation: Orientation", "The default is orthogonal."},
    {"hexagon_side: number", "Staggered cells are hexagons with sides of this length."},
    {"stagger_even: boolean", "The even rows or columns are staggered, and not the odd ones."},
}, {by_value = true})
record("Tile", "amc_tile", "This says how one kind of cell looks.", {
    {"texture: string", "The default is the layer's."}, {"frame: integer"},
    {"size: Vec2", "The default is the cell's.", nonzero = true},
    {"offset: Vec2", "It is moved by this much."},
    {"keyframes: Keyframe[]", "It shows these in a loop.", count = "keyframe_count", nonzero = true},
    {"empty: boolean", "It shows nothing."},
})
local cells = {"cells: u32[]", "These are all of the cells, row by row from the top. By default all are empty.",
    nonzero = true}
record("TileLayerDesc", "amc_tile_layer_desc", nil, {
    {"tiling: Tiling", required = true},
    cells,
    {"texture: string", "Unless `tiles` are given, its frames are the tiles."},
    {"tiles: Tile[]", "A cell whose value is 1 shows the first of these.", count = "tile_count", nonzero = true},
    {"tiles_of: TileLayer", "It shares this layer's tiles."},
    {"color: Color", "This multiplies the tiles. The default is white."},
    {"layer: integer", "Higher layers cover lower ones."},
    {"additive: boolean", "It adds its light to what is behind it."},
    {"right_to_left, bottom_to_top: boolean", "These reverse the order of drawing."},
    {"repeat_x, repeat_y: boolean", "The map repeats without end."},
})
record("CellKind", "amc_cell_kind", "This says how one kind of cell collides. By default it is solid.", {
    {"shape: Shape", "This and `shapes` are placed about the middle of the cell."},
    {"shapes: Shape[]", count = "shape_count", nonzero = true},
    {"sensor, one_way: boolean", "These are as in a Shape."},
    {"empty: boolean", "It has no shapes at all."},
    {"material: *Material", "This replaces the grid's."},
    {"filter: *Filter", "This replaces the grid's."},
})
record("GridDesc", "amc_grid_desc", nil, {
    {"tiling: Tiling", required = true},
    cells,
    {"kinds: CellKind[]", "By default there is one, which is solid.", count = "kind_count", nonzero = true},
    {"material: Material"}, {"filter: Filter"},
})

func("amc.cell.center(tiling: Tiling, cell: Cell) -> Vec2", "Returns the middle of a cell.", {both = true})
func("amc.cell.at(tiling: Tiling, point: Vec2) -> Cell", "Returns the cell that holds a point.", {both = true})

needs("renderer")
func("Controlee:add_tile_layer(desc: TileLayerDesc) -> TileLayer", "Adds a tile layer.",
    {c = "amc_tile_layer_add", glue = true})
func("Controlee:tile_layer() -> TileLayer?", "Returns its first live tile layer.", {c = "amc_tile_layer_of"})
func("TileLayer:remove()", "Removes the layer.")
func("TileLayer:is_alive() -> boolean", "Returns whether it has not been removed.")
func("TileLayer:owner() -> Controlee", "Returns its Controlee.")
func("TileLayer:tiling() -> Tiling", "Returns its tiling.")
func("TileLayer:cell(cell: Cell) -> u32", "Returns a cell's value, or 0 outside the map.")
func("TileLayer:set_cell(cell: Cell, value: u32)", "Changes a cell.")
func("TileLayer:set_color(color: Color)", "Sets the colour that multiplies the tiles.")

needs("physics")
func("Controlee:add_grid(desc: GridDesc) -> Body", "Gives the Controlee a static body that is a grid.",
    {c = "amc_grid_add", glue = true})
func("Body:cell(cell: Cell) -> u32", "Returns the value of a grid's cell, or 0 outside it.",
    {c = "amc_grid_cell", tick = true})
func("Body:set_cell(cell: Cell, value: u32)", "Changes a grid's cell.", {c = "amc_grid_set_cell"})

section("Levels", "A level is a Tiled map, loaded into a Manager. See [Levels](levels.md).")
needs("physics", "renderer")

primitive("Properties", "amc_properties", {
    doc = [[Custom properties are a new table, by name. A class is a table too, a list counts from 1, a file is a path
        that any function takes, and an object is its Controlee.]],
    alias = "table<string, any>"})
enum("LevelShape", "amc_level_shape", "AMC_LEVEL_", "rectangle ellipse capsule polygon polyline point tile text")

result("LevelObject", "amc_level_object", "This describes an object as its map has it.", {
    {"controlee: Controlee"},
    {"layer: Controlee", "It is on this layer of the map."},
    {"id: integer"}, {"class_name: string"}, {"properties: Properties"}, {"shape: LevelShape"},
    {"position, size: Vec2"}, {"angle: number"},
    {"points: Vec2[]", "A polygon or a polyline has these, in the world.", count = "point_count"},
    {"text: string"},
    {"draw_layer: integer", "Sprites on this layer are drawn where the object's layer is."},
})
result("LevelLayer", "amc_level_layer", "This describes a layer of a map.", {
    {"controlee: Controlee"}, {"class_name: string"}, {"properties: Properties"}, {"draw_layer: integer"},
    {"tiling: Tiling?", "Only a tile layer has this."},
})
result("LevelTile", "amc_level_tile", "This describes one cell of a tile layer.", {
    {"cell: Cell"}, {"center: Vec2"},
    {"id: u32", "This is the tile's global ID with its flips, or 0 for an empty cell."},
    {"class_name: string"}, {"properties: Properties"},
})
result("LevelInfo", "amc_level_info", "This describes a map as a whole.", {
    {"bounds: Bounds"}, {"background: Color?"}, {"pixels_per_unit: number"}, {"class_name: string"},
    {"properties: Properties"},
})
record("LevelClass", "amc_level_class", "This says what becomes of a class's objects. A function alone is the `hook`.", {
    {"hook: fun(object: LevelObject)", "This runs for each, once all have their Controlees, sprites and bodies."},
    {"no_body, no_sprite: boolean", "They get none, whatever the map says."},
}, {shorthand = "hook"})
record("LevelDesc", "amc_level_desc", "A string alone is the `path`.", {
    {"path: Path", "This is a TMX or JSON file.", required = true},
    {"classes: table<string, LevelClass>", "These are by the class's name in Tiled."},
    {"pixels_per_unit: number", "By default a tile is one unit wide.", nonzero = true},
    {"position: Vec2", "The top left corner of the map is here."},
    {"draw_layer: integer", "The lowest layer is drawn on this one, and each later one two higher."},
    {"smooth: boolean", "Images are filtered as they are scaled."},
    {"id: string", "The Manager has this id."},
}, {shorthand = "path"})
stands_for("a key of `classes`", "amc_level_class.name")

func("amc.level.load(desc: LevelDesc) -> Manager", "Loads a map. Removing the Manager unloads it.", {glue = true})
func("amc.level.describe(level: Manager) -> LevelInfo", "Describes the map.")
func("amc.level.find(level: Manager, name: string) -> Controlee?",
    "Returns the first object of that name, or else the first such layer.")
func("amc.level.object_of(controlee: Controlee) -> LevelObject?", "Describes a Controlee that is an object.")
func("amc.level.layer_of(controlee: Controlee) -> LevelLayer?", "Describes a Controlee that is a layer.")
func("amc.level.tile_at(layer: Controlee, point: Vec2) -> LevelTile", "Describes the tile at a point of the world.")
func("amc.level.set_tile(layer: Controlee, point: Vec2, id: u32)", "Changes that tile, and its collision with it.")
func("amc.level.show_tile(object: Controlee, id: u32)", "Makes a tile object show another tile.")
func("amc.level.find_tile(level: Manager, class_name: string) -> u32",
    "Returns the id of the first tile of a class, or 0.")
stands_for("Properties", [[
    amc_property_type_of amc_property_name amc_property_bool amc_property_int amc_property_number amc_property_string
    amc_property_file amc_property_color amc_property_object amc_property_members]])
