/* This header includes all of amc::render: the window, the camera, textures, sprites, tile layers
 * and drawing. */
#ifndef AMC_RENDER_H
#define AMC_RENDER_H

#include <amc/core.h>

#include <amc/animation.h>
#include <amc/camera.h>
#include <amc/draw.h>
#include <amc/embed.h>
#include <amc/renderer.h>
#include <amc/sprite.h>
#include <amc/text.h>
#include <amc/texture.h>
#include <amc/tile_layer.h>

#endif
