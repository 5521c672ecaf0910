// Lightning, and the figures that discharges burn into wood and acrylic.
#pragma once

#include "crack/breakdown.h"

CrackGraph *lightning_grow(const CrackSpec *spec, const LightningSpec *lightning);
