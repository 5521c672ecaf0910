// Lightning, and the figures that discharges burn into wood and acrylic.
#pragma once

#include "crack/breakdown.h"

Web *lightning_grow(const WebSpec *spec, const LightningSpec *lightning);
