// Colours from their channels, which may be numbers, columns or fields.
#pragma once

#include "paint/paint.h"

// Red, green and blue, or lightness, chroma and hue in degrees. Alpha comes last in both.
typedef enum { CHANNELS_RGB, CHANNELS_OKLCH } ChannelSpace;
enum { CHANNEL_COUNT = 4 };

// In the order of ChannelSpace, ending in NULL.
extern const char *const CHANNEL_SPACE_NAMES[];

// All but the hue are clamped to 0..1. It is clear if any is missing.
Color channels_color(ChannelSpace space, const double values[CHANNEL_COUNT]);

Paint *paint_channel_columns(ChannelSpace space, const PerItem columns[CHANNEL_COUNT],
                             size_t count);
Paint *paint_channel_fields(ChannelSpace space, const Field *const fields[CHANNEL_COUNT]);
