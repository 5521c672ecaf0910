#include "import/type.h"
#include "os/system.h"

#include <glib.h>

#include "base/embedded.h"
#include "bind/bind.h"
#include "bind/reuse.h"
#include "os/watch.h"

enum { FONT_MAX_BYTES = 256 << 20 };

// The recipe names each font file with its hash, so that a changed font can be told later.
static void note_font(lua_State *lua, const char *path) {
  json_t *fonts = bind_outermost(lua)->fonts;
  Text bytes;
  Error error;
  if (!strncmp(path, OS_DESCRIPTOR_FOLDER, strlen(OS_DESCRIPTOR_FOLDER)))
    return; // An embedded font, which l_text has noted.
  reuse_depend_on(path);
  if (json_object_get(fonts, path_name(path))) return;
  watch_note(path);
  if (!text_read_file(path, FONT_MAX_BYTES, &bytes, &error)) return;
  json_object_set_new(fonts, path_name(path), bind_sha256(&bytes));
  array_free(&bytes);
}

static void each_line(lua_State *lua, Text *lines, void (*visit)(lua_State *, const char *)) {
  char *rest = lines->at;
  for (const char *line; (line = strsep(&rest, "\n")) && *line;) visit(lua, line);
  array_free(lines);
}

// Text drawn as it is counts as its string and options, whatever version of the font is installed.
static Hash digest_of(const TypeSpec *spec) {
  Hash digest = hash_of("text");
  hash_text(&digest, spec->text);
  hash_text(&digest, spec->name);
  HASH_NUMBERS(&digest, spec->size, spec->weight, spec->tracking, spec->leading, spec->italic,
               spec->align, spec->width, spec->at.x, spec->at.y);
  if (spec->features) hash_text(&digest, spec->features);
  if (spec->justifies) hash_text(&digest, "justified");
  if (spec->axes) hash_text(&digest, spec->axes);
  if (spec->is_open) hash_text(&digest, "open");
  return digest;
}

// HarfBuzz cannot read a compressed font, and would shape it as if it had no glyphs.
static void check_font(lua_State *lua, const char *file) {
  if (!strncmp(bind_read_bytes(lua, file, FONT_MAX_BYTES, &(size_t){0}), "wOF", 3))
    bind_raise(lua,
               "%s is a WOFF font, which craze cannot read; use the .ttf or .otf, or unpack it "
               "with woff2_decompress or fonttools",
               file);
}

// (text, options): the glyphs, their lines, their spans, and the advance.
static int l_text(lua_State *lua) {
  TypeSpec spec = {.text = luaL_checkstring(lua, 1),
                   .family = option_text(lua, 2, "family"),
                   .font_file = option_text(lua, 2, "file"),
                   .size = option_number(lua, 2, "size", 1),
                   .weight = option_number(lua, 2, "weight", 0),
                   .tracking = option_number(lua, 2, "tracking", 0),
                   .leading = option_number(lua, 2, "leading", 0),
                   .italic = option_flag(lua, 2, "italic"),
                   .justifies = option_flag(lua, 2, "justifies"),
                   .features = option_text(lua, 2, "features"),
                   .axes = option_text(lua, 2, "axes"),
                   .is_open = option_flag(lua, 2, "open"),
                   .align = option_number(lua, 2, "align", 0),
                   .width = option_number(lua, 2, "width", 0),
                   .at = bind_vec(lua, option(lua, 2, "at"))};
  spec.name = spec.family ? spec.family : path_name(spec.font_file);
  Hash digest = digest_of(&spec);
  bind_outermost(lua)->side_effects++;
  if (spec.font_file) {
    const json_t *files = bind_outermost(lua)->files;
    const char *path = bind_recorded_name(lua, spec.font_file);
    if (!json_object_get(bind_outermost(lua)->fonts, path_name(path)) ||
        !json_object_get(files, path))
      check_font(lua, spec.font_file);
    json_object_set(bind_outermost(lua)->fonts, path_name(spec.font_file),
                    json_object_get(files, path));
    spec.font_file = bind_openable_path(lua, spec.font_file);
    reuse_depend_on(spec.font_file);
  }
  Typeset set;
  Error error;
  if (!type_set(&spec, &set, &error)) bind_raise(lua, "%s", error.text);
  set.glyphs->digest = digest;
  set.glyphs->has_digest = set.glyphs->lettering = true;
  each_line(lua, &set.font_files, note_font);
  each_line(lua, &set.warnings, bind_warn);
  bind_push(lua, set.lines);
  bind_push(lua, set.spans);
  bind_push_number(lua, set.advance);
  bind_push_shapes(lua, set.glyphs);
  lua_rotate(lua, -4, 1);
  return 4;
}

static int l_stroke_font(lua_State *lua) {
  const Embedded *file = embedded_find("", "stroke.jhf");
  lua_pushlstring(lua, (const char *)file->bytes, file->size);
  return 1;
}

// (text, "composed" or "decomposed"): Unicode's NFC or NFD.
static int l_normalized(lua_State *lua) {
  bool composes = !strcmp(luaL_checkstring(lua, 2), "composed");
  char *text =
      g_utf8_normalize(luaL_checkstring(lua, 1), -1, composes ? G_NORMALIZE_NFC : G_NORMALIZE_NFD);
  lua_pushstring(lua, text);
  g_free(text);
  return 1;
}

// (shapes): a copy that `craze check` treats as text.
static int l_as_lettering(lua_State *lua) {
  const Shapes *shapes = bind_shapes(lua, 1);
  Shapes *copy = shapes_new();
  shapes_add_items(copy, shapes);
  copy->lettering = true;
  return bind_push_shapes(lua, copy);
}

const luaL_Reg BIND_TYPE[] = {{"text", l_text},
                              {"stroke_font", l_stroke_font},
                              {"normalized", l_normalized},
                              {"as_lettering", l_as_lettering},
                              {NULL, NULL}};
