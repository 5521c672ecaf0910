// One run of one script in a restricted Lua. A process has at most one at a time, besides those
// that it places.
#pragma once

#include <jansson.h>

#include "base/text.h"
#include "scene/scene.h"

typedef struct Script Script;

typedef struct {
  const char *path;
  // `seed`, `reseeds`, and the parameters' values as text: `set` must fit the script, and `like`
  // may not. It may also have a picture's `traits` and `files`, a list `where`, and an `edition`,
  // which is false while it is not known.
  const json_t *settings;
  const json_t *allowed; // Folders that it may read besides its own.
  double timeout;        // In seconds, for each call below that runs Lua.
  const json_t *sources; // As script_sources gives them, or NULL. With these, it reads no file.
  // Files in base64 that stand in for those on the disk, by the paths that os/watch.h notes, or
  // NULL.
  const json_t *overlay;
  bool keeps_sources, prints_to_stderr;
  bool prints_little; // What it prints beyond the first pages is dropped.
  bool is_silent;     // It neither prints nor warns.
} ScriptSpec;

// Loads the engine's Lua ahead of the next script_run, so that the forks that follow share the
// work.
void script_preload(void);

// Each returns an exit status, and explains any but STATUS_OK in `error`. Whatever script_run
// returns, call script_close.
int script_run(const ScriptSpec *spec, Script **made, Error *error);

// Draws frame `number` of an animation, or the moment `time` when `number` is 0, or else, when
// `time` is NaN too, the last frame. Call it once, for a still picture too. A simulation first
// runs the frames up to that one, and can then be finished again at any later frame.
int script_finish(Script *script, long number, double time, Error *error);

bool script_is_simulation(const Script *script);
// How many more frames a simulation must run to reach that one. Negative once it is past it.
long script_frames_ahead(Script *script, long number, double time);
int script_step(Script *script, Error *error);

// From now on a warning is given by only one of this process's forks.
void script_share_warnings(Script *script);

// 0 when the script is neither an animation nor a book, whose pages count as frames.
long script_frame_count(const Script *script);
bool script_has_pages(const Script *script);

// NULL when the script made no canvas.
const Scene *script_scene(const Script *script);

// A new object with `script`, `params`, `files`, `fonts`, `controls` and `streams`, and with
// `traits`, `edition`, `animation` and `moment` where the script used them.
json_t *script_describe(Script *script);
// With `keeps_sources`, the `script` and the `files` that it has read, in base64. Otherwise NULL.
json_t *script_sources(const Script *script);

// How those hold a file. Anything but a string reads as an empty one.
json_t *bind_to_base64(const Text *bytes);
Text bind_from_base64(const json_t *text);

// Its keys are the paths of the files that the script has read, the script itself among them.
json_t *script_inputs(const Script *script);

// Takes the folders out of each of its `params` that led the script to a file outside its own.
void script_hide_folders(const Script *script, json_t *description);

// Calls a function of craze.runtime that needs no script. `argument` may be NULL.
json_t *script_ask(const char *function, const char *argument, Error *error);

void script_close(Script *script);
