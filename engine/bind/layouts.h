#pragma once

#include "bind/bind.h"
#include "maze/layout.h"

// The layout that the table of a maze's options at index 1 describes. The stack owns it.
const Layout *bind_push_layout(lua_State *lua);
