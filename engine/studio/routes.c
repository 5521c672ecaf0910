// What each address answers.
#include "base/embedded.h"
#include "base/version.h"
#include "job/pieces.h"
#include "job/recipe.h"
#include "studio/commands.h"
#include "studio/keeps.h"
#include "studio/saving.h"
#include "studio/studio.h"

static json_t *given_variation(const Job *job) {
  json_t *given = json_pack("{sO sO}", "seed", json_array_get(job->seeds, 0), "reseeds",
                            json_object_get(job->settings, "reseeds"));
  json_t *variation = seeds_as_text(given),
         *set = json_copy(json_object_get(job->settings, "like"));
  json_object_update(set, json_object_get(job->settings, "set"));
  json_object_set_new(variation, "set", set);
  json_decref(given);
  return variation;
}

static json_t *valid_text(const char *bytes) {
  char *valid = g_utf8_make_valid(bytes, -1);
  json_t *text = json_string(valid);
  g_free(valid);
  return text;
}

// What a page starts from. It may have joined a stream that is under way, so the board repeats.
static Answer route_start(Studio *studio, json_t *request) {
  (void)request;
  keeps_announce(studio);
  g_mutex_lock(&studio->lock);
  board_repeat(studio, "sources");
  board_repeat(studio, "tasks");
  board_repeat(studio, "versions");
  g_mutex_unlock(&studio->lock);
  Session *session = &studio->session;
  return answer_json(
      json_pack("{ss so so so so so* so so* so*}", "version", CRAZE_VERSION, "script",
                valid_text(studio->job->script), "folder", valid_text(studio->folder), "limits",
                command_limits(studio), "profiles", command_profiles(studio), "given",
                studio->has_settings ? given_variation(studio->job) : NULL, "key",
                session_get(session, "key"), "address", session_get(session, "variation"), "theme",
                session_get(session, "theme")));
}

static Answer route_profiles(Studio *studio, json_t *request) {
  (void)request;
  return answer_json(command_profiles(studio));
}

static Answer route_remember(Studio *studio, json_t *request) {
  static const char *const NAMES[] = {"variation", "theme"};
  for (size_t i = 0; i < COUNT_OF(NAMES); i++)
    if (text_in(request, NAMES[i]))
      session_set(&studio->session, NAMES[i], json_object_get(request, NAMES[i]));
  return answer_json(json_object());
}

// From a function of craze.runtime, which runs none of the user's Lua.
static Answer answer_from_runtime(Studio *studio, const char *function, const char *argument) {
  Error error;
  g_mutex_lock(&studio->asking);
  json_t *answer = script_ask(function, argument, &error);
  g_mutex_unlock(&studio->asking);
  return answer ? answer_json(answer) : answer_error(422, error.text);
}

static Answer route_paper(Studio *studio, json_t *request) {
  return answer_from_runtime(studio, "paper", text_in(request, "size"));
}

static Answer route_reference(Studio *studio, json_t *request) {
  (void)request;
  return answer_from_runtime(studio, "glossary", NULL);
}

static Answer route_pieces(Studio *studio, json_t *request) {
  (void)studio, (void)request;
  return answer_json(pieces_list());
}

static const struct {
  const char *path;
  Route *route;
} POSTS[] = {{"start", route_start},        {"want", route_want},
             {"keep", route_keep},          {"discard", route_discard},
             {"export", route_export},      {"dismiss", route_dismiss},
             {"paper", route_paper},        {"profiles", route_profiles},
             {"remember", route_remember},  {"save", route_save},
             {"create", route_create},      {"pieces", route_pieces},
             {"reference", route_reference}},
  GETS[] = {{"events", route_events},
            {"keeps/", route_kept},
            {"exports/", route_exported},
            {"versions/", route_version}};

Answer studio_post(void *studio, const char *path, const Text *posted) {
  json_t *request = json_loadb(posted->at, posted->count, 0, NULL);
  size_t i = 0;
  while (i < COUNT_OF(POSTS) && strcmp(POSTS[i].path, path) != 0) i++;
  Answer answer = i == COUNT_OF(POSTS)      ? answer_error(404, "there is nothing here")
                  : json_is_object(request) ? POSTS[i].route(studio, request)
                                            : answer_error(400, "expected a JSON object");
  json_decref(request);
  return answer;
}

Answer studio_get(void *studio, const char *path) {
  for (size_t i = 0; i < COUNT_OF(GETS); i++) {
    if (!g_str_has_prefix(path, GETS[i].path)) continue;
    json_t *name = json_string(path + strlen(GETS[i].path));
    Answer answer = GETS[i].route(studio, name);
    json_decref(name);
    return answer;
  }
  const Embedded *file = embedded_find("engine/studio/page/", *path ? path : "index.html");
  if (!file) return answer_error(404, "there is nothing here");
  const char *kind = path_extension(file->path);
  Answer answer = {.status = 200,
                   .type = !strcmp(kind, "js")    ? "text/javascript"
                           : !strcmp(kind, "css") ? "text/css"
                                                  : "text/html; charset=utf-8",
                   .file = -1};
  text_add(&answer.body, (const char *)file->bytes, file->size);
  return answer;
}
