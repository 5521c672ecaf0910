#pragma once

#define CRAZE_VERSION "0.2.0"
