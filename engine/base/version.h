#pragma once

#define CRAZE_VERSION "0.1.0"
