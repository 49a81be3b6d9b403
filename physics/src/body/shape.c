#include <amc/shape.h>

amc_shape amc_circle(double radius) {
    return (amc_shape){.type = AMC_SHAPE_CIRCLE, .radius = radius};
}

amc_shape amc_box(double width, double height) {
    return (amc_shape){.type = AMC_SHAPE_BOX, .size = {width, height}};
}

amc_shape amc_polygon(const amc_vec2 *points, size_t count) {
    return (amc_shape){.type = AMC_SHAPE_POLYGON, .points = points, .point_count = count};
}

amc_shape amc_segment(amc_vec2 from, amc_vec2 to, double radius) {
    return (amc_shape){.type = AMC_SHAPE_SEGMENT, .from = from, .to = to, .radius = radius};
}

amc_shape amc_chain(const amc_vec2 *points, size_t count, double radius) {
    return (amc_shape){
        .type = AMC_SHAPE_CHAIN, .points = points, .point_count = count, .radius = radius};
}
