#include "camera/letterbox.h"

double amc_scale_to_fit(amc_vec2 size, amc_vec2 room, bool whole) {
    double scale = fmin(room.x / size.x, room.y / size.y);
    return whole && scale > 1 ? floor(scale) : scale;
}

amc_letterbox amc_letterbox_of(const amc_resolution *resolution, amc_vec2 picture,
                               amc_vec2 real_window) {
    /* The two ratios differ only by rounding, or in the replay of a window of another shape. */
    double density = amc_scale_to_fit(real_window, picture, false);
    if (!amc_is_virtual(resolution))
        return (amc_letterbox){real_window, {{0, 0}, picture}, density, density, resolution->snaps};

    amc_vec2 window = resolution->virtual_size;
    double scale = amc_scale_to_fit(window, picture, resolution->whole_scale);
    amc_vec2 size = {round(window.x * scale), round(window.y * scale)};
    amc_vec2 corner = {floor(fmax(picture.x - size.x, 0) / 2),
                       floor(fmax(picture.y - size.y, 0) / 2)};
    /* At any other scale the virtual pixels would be of uneven sizes, so the real ones are used. */
    double cell = scale == floor(scale) ? scale : 1;
    return (amc_letterbox){
        window, {corner, amc_vec2_add(corner, size)}, scale, density, resolution->snaps ? cell : 0};
}
