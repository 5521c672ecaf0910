#include "base/embedded.h"
#include "cli/command.h"
#include "job/pieces.h"

static const char EDITOR_SETTINGS[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.builtin\": { \"io\": \"disable\", \"os\": \"disable\", \"debug\": \"disable\" },\n"
    "  \"diagnostics.libraryFiles\": \"Disable\",\n"
    "  \"workspace.ignoreDir\": [\".craze\", \"keeps\"],\n"
    "  \"workspace.library\": [\".craze\"]\n"
    "}\n";

static bool write_file(const char *folder, const char *name, const void *bytes, size_t size,
                       Error *error) {
  char *path = g_build_filename(folder, name, NULL);
  bool ok = outfile_save(path, bytes, size, error);
  g_free(path);
  return ok;
}

// The editor reads the annotated source itself.
static bool set_up_editor(const char *folder, Error *error) {
  char *library = g_build_filename(folder, ".craze", NULL),
       *settings = g_build_filename(folder, ".luarc.json", NULL);
  bool ok = true;
  for (const Embedded *file = EMBEDDED; ok && file->path; file++)
    if (g_str_has_prefix(file->path, "scripts/"))
      ok = write_file(library, file->path + strlen("scripts/"), file->bytes, file->size, error);
  char *known = NULL;
  if (!g_file_get_contents(settings, &known, NULL, NULL))
    ok = ok && write_file(folder, ".luarc.json", EDITOR_SETTINGS, strlen(EDITOR_SETTINGS), error);
  else if (!strstr(known, ".craze"))
    warn("%s is yours, so it is unchanged; for completion, add \".craze\" to its workspace.library",
         settings);
  g_free(known);
  g_free(settings);
  g_free(library);
  return ok;
}

static int run(Arguments *arguments) {
  const char *name = arguments->job.script;
  char *path = g_strconcat(name, g_str_has_suffix(name, ".lua") ? "" : ".lua", NULL),
       *folder = g_path_get_dirname(path);
  Error error;
  bool ok = *path_name(name) || fail(&error, "give the script a name, as in: craze new art");
  ok = ok && piece_copy(arguments->piece ? arguments->piece : "starter", path, &error) &&
       set_up_editor(folder, &error);
  if (ok)
    printf("Wrote %s, and settings for editor completion. Next:\n  craze live %s\n", path, path);
  g_free(folder);
  g_free(path);
  return ok ? STATUS_OK : complain(&error, STATUS_FAILED);
}

const Command NEW_COMMAND = {"new",
                             "NAME",
                             "Write a starter script, NAME.lua, with editor completion",
                             "  craze new art\n  craze new sketches/monday --from kintsugi\n",
                             FLAGS_NEW,
                             run};
