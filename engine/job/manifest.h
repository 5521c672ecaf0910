// The files that a job reads and those that it will write, checked against each other.
//
// Workers describe their pictures in notes, which are plain bytes and so can pass between
// processes. One manifest takes the notes of everything that is to be checked together.
#pragma once

#include <glib.h>
#include <jansson.h>

#include "base/text.h"

void manifest_note_input(Text *notes, const char *path);
void manifest_note_inputs(Text *notes, const json_t *inputs); // As script_inputs gives them.

// `owner` tells outputs apart: the frames of a film all note its name, with one owner. With a
// `recipe`, a file that is already there must hold that recipe.
void manifest_note_output(Text *notes, const char *name, const char *owner, const json_t *recipe);

// How many bytes at the start are notes. They end with the bytes, or at a NUL.
size_t manifest_notes_size(const Text *bytes);

typedef struct {
  GHashTable *owners;   // Of the outputs, by their paths with links resolved.
  GHashTable *inputs;   // Their names, by their files' identities.
  GHashTable *replaced; // The same for the outputs that exist.
  GHashTable *finished; // The names of the outputs that exist and hold their recipes.
} Manifest;

Manifest manifest_new(void);

// False if an output would overwrite another, an input, or a file that holds another recipe.
bool manifest_add(Manifest *manifest, const Text *notes, Error *error);

void manifest_free(Manifest *manifest);
