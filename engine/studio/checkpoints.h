// Going back in a simulation. Lua's state cannot be copied, but a process can.
//
// So a checkpoint is a worker that has forked and sleeps, while its fork runs on and serves the
// requests. The checkpoints form a stack. A worker that has gone past what a request needs hands it
// back to the newest one, and ends.
#pragma once

#include <jansson.h>
#include <stdbool.h>

// Returns NULL at once, in the fork. In the checkpoint it returns the request that was handed back.
// If the fork ends without one, so does the checkpoint.
json_t *checkpoint_stay(void);

// Whether there is one to hand a request back to.
bool checkpoint_is_behind(void);
_Noreturn void checkpoint_hand_back(const json_t *request);
