section("The window", [[
Unless the script has called `amc.renderer.add`, the window opens when it is first needed, or else after `amc.initialize`.
See [Drawing](drawing.md).]])

record("DisplayMode", "amc_display_mode", "This is a resolution for fullscreen.", {
    {"width, height: integer", required = true},
    {"bits: integer", "A pixel has 16, 24 or 32. By default any will do.", nonzero = true},
})
record("RendererDesc", "amc_renderer_desc", nil, {
    {"title: string", "The default is the script's name."},
    {"width, height: integer", "The default is 960 by 600.", nonzero = true},
    {"background: Color", "The default is a dark slate."},
    {"fullscreen: boolean"},
    {"modes: DisplayMode[]", "Fullscreen uses the first of these that the display has.", count = "mode_count"},
    {"virtual_width, virtual_height: integer", "The script sees a window of this size, which is scaled to fit.",
        nonzero = true},
    {"whole_scale: boolean", "That size is enlarged only by whole numbers."},
    {"snap_to_pixels: boolean", "Everything is drawn on whole pixels."},
})

func("amc.renderer.add(desc?: RendererDesc) -> Manager", "Opens the window. Call it before anything needs that.",
    {glue = true})
needs("renderer")
func("amc.renderer.set_background(color: Color)", "Sets the colour that each picture is drawn over.")
func("amc.window.size() -> Vec2", "Returns the size of the window.")
func("amc.window.set_title(title: text)", "Sets its title.")
func("amc.window.show_cursor(shown: boolean)", "Shows or hides the mouse cursor.")
func("amc.window.set_fullscreen(fullscreen: boolean)", "Enters or leaves fullscreen.", {is_output = true})
func("amc.window.is_fullscreen() -> boolean", "Returns whether fullscreen was last asked for.")

section("The camera", "Screen positions count from the top left corner, with y down. See [The camera](camera.md).")
needs("renderer")

func("amc.camera.set_position(position: Vec2)", "Puts a point in the middle of the window, and stops following.")
func("amc.camera.position() -> Vec2", "Returns the point in the middle of the window.")
func("amc.camera.set_zoom(zoom: number)", "Sets how many window units show one world unit. At first it is 40.")
func("amc.camera.zoom() -> number", "Returns the zoom.")
func("amc.camera.set_angle(angle: number)", "Turns the camera.")
func("amc.camera.angle() -> number", "Returns its angle.")
func("amc.camera.fit(area: Bounds)", "Keeps an area of the world as large as the window can show it.")
func("amc.camera.follow(target?: Controlee, lag?: number)",
    "Follows a Controlee, or none. It closes 63% of the gap in every `lag` seconds.")
func("amc.camera.set_offset(offset: Vec2)", "Makes a following camera aim this far from its target.")
func("amc.camera.set_dead_zone(size: Vec2)", "Lets the target move in a box of this size before the camera does.")
func("amc.camera.set_bounds(area?: Bounds)", "Keeps the view inside an area, or frees it.", {glue = true})
func("amc.camera.shake(distance: number, seconds: number)", "Shakes the view, less and less.")
func("amc.camera.set_parallax(layer: integer, factor: Vec2)", "Makes a layer scroll at `factor` times the usual rate.")
func("amc.camera.parallax(layer: integer) -> Vec2", "Returns a layer's parallax.")
func("amc.camera.view() -> Bounds", "Returns the part of the world that shows.")
func("amc.screen_to_world(screen: Vec2) -> Vec2", "Returns the point of the world at a screen position.")
func("amc.world_to_screen(world: Vec2) -> Vec2", "Returns the screen position of a point of the world.")

section("Textures", "A texture is known by its id.")
needs("renderer")

record("ImageRect", "amc_image_rect", "This is a part of an image, in pixels.", {{"x, y, width, height: integer"}})
record("TextureDesc", "amc_texture_desc", "Give either `path` or `pixels`. A string alone is the `path`.", {
    {"id: string", "The default is the path, as it is written."},
    {"path: string", "This is a PNG, JPEG or BMP file, relative to the script."},
    {"pixels: bytes", "Each pixel is four bytes, red first, and the rows run from the top."},
    {"width, height: integer", "`pixels` has this size."},
    {"columns, rows: integer", "The image is cut into this grid of frames. The default is 1 by 1.", nonzero = true},
    {"frame_width, frame_height: integer", "Each frame of the grid has this size, in pixels.", nonzero = true},
    {"margin, spacing: integer", "The grid has so many pixels round it, and between its frames."},
    {"frames: ImageRect[]", "These are the frames, in place of a grid.", count = "frame_count", nonzero = true},
    {"nearest: boolean", "Pixels keep hard edges."},
    {"color_key: Color", "Pixels of this colour become transparent."},
}, {shorthand = "path", keeps_given = true})

func("amc.texture.load(desc: TextureDesc) -> string", "Loads a texture in place of any with its id, and returns the id.",
    {glue = true})
func("amc.texture.unload(id: string)", "Frees a texture.")
func("amc.texture.is_loaded(id: string) -> boolean", "Returns whether it is loaded.")
func("amc.texture.size(id: string) -> Vec2", "Returns the size of its first frame, in pixels.")
func("amc.texture.frame_count(id: string) -> integer", "Returns how many frames it has.")

section("Sprites", "A sprite draws an image at its Controlee's transform.")
needs("renderer")

handle("Sprite", "amc_sprite")

record("SpriteDesc", "amc_sprite_desc", nil, {
    {"texture: string?", "This is the id of a loaded texture. Without one it is a plain rectangle."},
    {"frame: integer", "It shows this frame of the texture."},
    {"size: Vec2", "By default it is one unit high, with the proportions of its frame."},
    {"width, height: number", "Give one of these in place of `size`, and the other keeps those proportions.",
        member = false},
    {"pivot: Vec2", "It turns about this point, in fractions of its size from the middle."},
    {"color: Color", "This multiplies the texture, or fills a plain sprite. The default is white."},
    {"layer: integer", "Higher layers cover lower ones."},
    {"round: boolean", "It is a plain ellipse."},
    {"on_screen: boolean", "It is placed in window units, and ignores the camera."},
    {"additive: boolean", "It adds its light to what is behind it."},
    {"flash: number", "Its colours go this fraction of the way to white."},
}, {hints = {position = "a sprite is where its Controlee is", image = "it is called `texture`"}})
enum("AnimationMode", "amc_animation_mode", "AMC_ANIMATION_", "loop once ping_pong")
record("Keyframe", "amc_keyframe", "A keyframe shows one frame for a time.", {
    {"texture: string", "The default is the sprite's or the tile's."}, {"frame: integer"},
    {"seconds: number", required = true},
})
record("AnimationDesc", "amc_animation_desc", nil, {
    {"keyframes: Keyframe[]", count = "keyframe_count", required = true},
    {"mode: AnimationMode", "By default it loops."},
    {"speed: number", "It plays so many times as fast. The default is 1.", nonzero = true},
    {"start: number", "It begins so many seconds in."},
    {"finish: fun(self: Sprite, rounds: integer)", "This runs in each update that reaches the end of a round."},
})
stands_for("`finish`", "amc_animation_desc.end")

func("Controlee:add_sprite(desc?: SpriteDesc) -> Sprite", "Adds a sprite.", {c = "amc_sprite_add", glue = true})
func("Controlee:sprite() -> Sprite?", "Returns its first live sprite.", {c = "amc_sprite_of"})
func("Sprite:remove()", "Removes the sprite.")
func("Sprite:is_alive() -> boolean", "Returns whether it has not been removed.")
func("Sprite:owner() -> Controlee", "Returns its Controlee.")
func("Sprite:describe() -> SpriteDesc", "Returns a descriptor of the sprite as it is now.")
func("Sprite:set_texture(texture?: string, frame?: integer)",
    "Shows a frame of a texture, and stops any animation. Without a texture it becomes plain.")
func("Sprite:set_size(size: Vec2)", "Sets its size.")
func("Sprite:set_pivot(pivot: Vec2)", "Sets its pivot.")
func("Sprite:set_color(color: Color)", "Sets its colour.")
func("Sprite:set_flash(flash: number)", "Sets how far its colours go towards white, from 0 to 1.")
func("Sprite:set_layer(layer: integer)", "Moves it to another layer.")
func("Sprite:play(desc: AnimationDesc)", "Starts an animation, in place of any other.", {glue = true})
func("Sprite:stop()", "Stops the animation where it is.")
func("Sprite:is_playing() -> boolean", "Returns whether an animation is playing.")

section("Drawing", [[
The `amc.draw_` functions belong in draw hooks, each of which starts in the world's coordinates on layer 0. The default
colour is white. A width that is left out, or 0, is one window unit at any zoom. See also [Text](text.md).]])
needs("renderer")

record("TextDesc", "amc_text_desc", nil, {
    {"position: Vec2", "The anchor is drawn here."},
    {"anchor: Vec2", "This is a point of the text, from `{0, 0}` at its top left to `{1, 1}`."},
    {"size: number", "A line is this high. The default is 24 on the screen, and 0.6 in the world."},
    {"color: Color", "The default is white."},
    {"font: string", "This is the id of a loaded font. The built-in one has only ASCII."},
    {"wrap_width: number", "Lines are broken so that none is wider.", nonzero = true},
    {"outline: number", "The letters get an outline this thick."},
    {"outline_color: Color", "The default is black."},
    {"angle: number", "It is turned about its anchor."},
}, {keeps_given = true, hints = {x = "write position = {x, y}", y = "write position = {x, y}"}})

local white = {defaults = {color = "AMC_WHITE"}}
func("amc.draw_in_world(layer?: integer)", "Makes the rest of the hook draw in world units.")
func("amc.draw_on_screen(layer?: integer)", "Makes the rest of the hook draw in window units, with y down.")
func("amc.draw_rect(box: Bounds, color?: Color)", "Fills a box.", white)
func("amc.draw_rounded_rect(box: Bounds, radius: number, color?: Color)", "Fills a box with round corners.", white)
func("amc.draw_gradient(box: Bounds, at_min: Color, at_max: Color)", "Fills a box that shades along y.")
func("amc.draw_circle(center: Vec2, radius: number, color?: Color)", "Fills a circle.", white)
func("amc.draw_polygon(points: Vec2[], color?: Color)", "Fills a polygon, which may be concave.", white)
func("amc.draw_line(from: Vec2, to: Vec2, width?: number, color?: Color)", "Draws a line.", white)
func("amc.draw_ring(center: Vec2, radius: number, width?: number, color?: Color)", "Draws a circle's outline.", white)
func("amc.draw_polyline(points: Vec2[], width?: number, color?: Color)", "Draws a line through points.", white)
func("amc.draw_outline(points: Vec2[], width?: number, color?: Color)", "Draws a closed line through points.", white)
func("amc.draw_sprite(desc: SpriteDesc, position: Vec2, angle?: number)",
    "Draws what such a sprite would show, but in the hook's own space and layer.", {glue = true})
func("amc.draw_text(text: text, desc?: TextDesc)", "Draws any value as text.", {glue = true})
func("amc.text.measure(text: text, desc?: TextDesc) -> Vec2",
    "Returns the size of a text. Here the default `size` is always 24.", {glue = true})
func("amc.font.load(id: string, path: Path)", "Loads a TrueType or OpenType file. Its outlines are not checked.")
