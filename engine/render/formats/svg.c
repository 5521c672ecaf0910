// cairo's SVG surface has no named layers, blend modes or physical size. So it draws each run of
// paths into a stream of its own, and we move its elements into groups that we write ourselves.
#include "render/formats/svg.h"

#include <cairo-svg.h>

#include "base/map.h"
#include "render/formats/png.h"
#include "render/pen.h"
#include "render/vector/vector.h"

// libxml2 refuses an attribute over 10 MB, and 10 MB of long elements with no text between them.
enum { CHUNK_BYTES = 1 << 20, PADDING_BYTES = 8192, MAX_PATH_POINTS = 40000 };

// Reading back relies on these two, exactly.
static const char RECIPE_START[] = "<craze:recipe xmlns:craze=\"urn:craze:recipe\">";
static const char RECIPE_END[] = "</craze:recipe>";

typedef struct {
  VectorSink sink;
  OutFile *file;
  Vec size;
  cairo_t *cr;
  size_t chunk_size; // An estimate of what `cr` holds.
  Text chunk, out;
  size_t unpadded;
  uint32_t next_id;
} Svg;

void svg_flush(Text *out, size_t *unpadded, OutFile *file) {
  *unpadded += out->count;
  if (*unpadded > CHUNK_BYTES / 2) {
    text_print(out, "%*s\n", PADDING_BYTES, "");
    *unpadded = 0;
  }
  outfile_write(file, out->at, out->count);
  out->count = 0;
}

static void flush(Svg *svg) {
  svg_flush(&svg->out, &svg->unpadded, svg->file);
}

static cairo_status_t collect(void *context, const unsigned char *bytes, unsigned size) {
  text_add(context, (const char *)bytes, size);
  return CAIRO_STATUS_SUCCESS;
}

// cairo numbers its ids from counters that the whole process shares, and restarts others for each
// stream, so each gets a fresh one. No user's text lies in what cairo wrote.
static void add_with_fresh_ids(Svg *svg, const char *from, const char *end, Map *ids) {
  for (const char *at = from; (at += strcspn(at, "#=")) < end;) {
    bool names_id = *at == '#' ? at[-1] == '(' || at[-1] == '"' : !strncmp(at - 3, " id=\"", 5);
    at += *at == '=' ? 2 : 1;
    if (!names_id) continue;
    size_t length = strcspn(at, "\")");
    Hash name = {0};
    hash_bytes(&name, at, length);
    if (map_get(ids, name.low) == NONE) map_put(ids, name.low, ++svg->next_id);
    text_add(&svg->out, from, (size_t)(at - from));
    text_print(&svg->out, "e%u", map_get(ids, name.low));
    from = at += length;
  }
  text_add(&svg->out, from, (size_t)(end - from));
}

static void end_chunk(Svg *svg) {
  if (!svg->cr) return;
  pen_check(cairo_status(svg->cr));
  cairo_surface_finish(cairo_get_target(svg->cr));
  pen_check(cairo_surface_status(cairo_get_target(svg->cr)));
  cairo_destroy(svg->cr);
  svg->cr = NULL;
  const char *start = strchr(strstr(svg->chunk.at, "<svg"), '>') + 2;
  const char *end = strrchr(start, '<');
  const char *body = strstr(start, "</defs>");
  // cairo may have dropped the ground itself, under an opaque fill of the whole page.
  const char *ground = strstr(body ? body : start, "<rect");
  const char *rest = ground ? strchr(ground, '>') + 2 : NULL;
  if (!ground || !memmem(ground, (size_t)(rest - ground), "0.25", 4)) ground = rest = start;
  Map ids = {0};
  add_with_fresh_ids(svg, start, ground, &ids);
  add_with_fresh_ids(svg, rest, end, &ids);
  map_free(&ids);
  svg->chunk.count = 0;
  flush(svg);
}

static cairo_t *context(VectorSink *sink, size_t size) {
  Svg *svg = (Svg *)sink;
  if (svg->chunk_size + size > CHUNK_BYTES) end_chunk(svg);
  if (!svg->cr) {
    cairo_surface_t *surface =
        cairo_svg_surface_create_for_stream(collect, &svg->chunk, svg->size.x, svg->size.y);
    svg->cr = cairo_create(surface);
    cairo_surface_destroy(surface);
    svg->chunk_size = 0;
    // Without a ground, cairo's time is quadratic. end_chunk drops it.
    cairo_set_source_rgba(svg->cr, 0, 0, 0, 0.25);
    cairo_paint(svg->cr);
  }
  svg->chunk_size += size;
  return svg->cr;
}

static void add_path_data(Text *out, const cairo_path_t *path) {
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *data = &path->data[i];
    text_add(out, &"MLCZ"[data->header.type], 1);
    for (int k = 1; k < data->header.length; k++)
      text_print(out, "%.3f %.3f ", data[k].point.x, data[k].point.y);
  }
}

// A clip path covers what any of its children covers, so a long one can be cut between items.
static void add_clip(Svg *svg, ItemRange clip) {
  cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 0, 0);
  cairo_t *cr = cairo_create(nowhere);
  text_print(&svg->out, "<clipPath id=\"e%u\">", ++svg->next_id);
  for (size_t position = clip.first; position < clip.end;) {
    text_print(&svg->out, "<path%s d=\"", clip.step->draw.even_odd ? " clip-rule=\"evenodd\"" : "");
    for (; position < clip.end; position++) {
      cairo_new_path(cr);
      vector_trace_areas(cr, (ItemRange){clip.step, position, position + 1});
      cairo_path_t *path = cairo_copy_path(cr);
      pen_check(path->status);
      add_path_data(&svg->out, path);
      cairo_path_destroy(path);
      if (svg->out.count <= CHUNK_BYTES) continue;
      position++;
      break;
    }
    text_print(&svg->out, "\"/>");
    flush(svg);
  }
  text_print(&svg->out, "</clipPath>\n");
  cairo_destroy(cr);
  cairo_surface_destroy(nowhere);
}

static void open_group(VectorSink *sink, const Group *group) {
  Svg *svg = (Svg *)sink;
  end_chunk(svg);
  if (group->clip.step) add_clip(svg, group->clip);
  text_print(&svg->out, "<g");
  if (group->clip.step) text_print(&svg->out, " clip-path=\"url(#e%u)\"", svg->next_id);
  if (group->name) {
    text_print(&svg->out, " id=\"layer%u\" inkscape:groupmode=\"layer\" inkscape:label=\"",
               ++svg->next_id);
    text_add_xml(&svg->out, group->name);
    text_print(&svg->out, "\"");
  }
  if (group->opacity < 1) text_print(&svg->out, " opacity=\"%.4f\"", group->opacity);
  if (group->blend)
    text_print(&svg->out, " style=\"mix-blend-mode:%s\"", BLEND_NAMES[group->blend]);
  else if (group->isolated)
    text_print(&svg->out, " style=\"isolation:isolate\"");
  text_print(&svg->out, ">\n");
}

static void close_group(VectorSink *sink, const Group *group) {
  (void)group;
  Svg *svg = (Svg *)sink;
  end_chunk(svg);
  text_print(&svg->out, "</g>\n");
}

// cairo embeds these bytes as they are, and our encoder is many times faster than its own.
static void attach_png(cairo_surface_t *image) {
  Bytes png = {0};
  png_encode_image((Band){(uint32_t *)cairo_image_surface_get_data(image),
                          cairo_image_surface_get_width(image),
                          cairo_image_surface_get_height(image)},
                   &png);
  pen_check(cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_PNG, png.at, png.count, memory_free,
                                        png.at));
}

void svg_add_head(Text *out, const Picture *picture, Vec size, const char *unit, Vec view) {
  text_print(
      out,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
      "xmlns:inkscape=\"http://www.inkscape.org/namespaces/inkscape\" "
      "width=\"%.10g%s\" height=\"%.10g%s\" viewBox=\"0 0 %.10g %.10g\">\n<title>",
      size.x, unit, size.y, unit, view.x, view.y);
  text_add_xml(out, picture->title);
  // A recipe writes <, > and & as \u escapes, so it needs no others here.
  text_print(out, "</title>\n<metadata>%s%s%s</metadata>\n", RECIPE_START, picture->recipe,
             RECIPE_END);
}

static bool write_svg(const Picture *picture, OutFile *file, Error *error) {
  (void)error;
  Svg svg = {.sink = {MAX_PATH_POINTS, 500, context, open_group, close_group, attach_png},
             .file = file,
             .size = vector_page_size(picture)};
  const Page *page = &picture->scene->page;
  Box sheet = page_sheet(page);
  svg_add_head(&svg.out, picture, (Vec){box_width(sheet), box_height(sheet)},
               page->in_pixels ? "px" : "mm", svg.size);
  vector_draw(picture, 1, &svg.sink);
  end_chunk(&svg);
  text_print(&svg.out, "</svg>\n");
  outfile_write(file, svg.out.at, svg.out.count);
  array_free(&svg.out);
  array_free(&svg.chunk);
  return true;
}

static bool recognises(const char *head, size_t size) {
  (void)size;
  if (!strncmp(head, "\uFEFF", 3)) head += 3;
  return !strncmp(head, "<?xml", 5) || !strncmp(head, "<svg", 4);
}

// An editor may move the namespace to the root, and write quotes as entities.
static bool read_recipe(const char *bytes, size_t size, Text *recipe) {
  const char *end = memmem(bytes, size, RECIPE_END, strlen(RECIPE_END));
  const char *at = end ? memrchr(bytes, '>', (size_t)(end - bytes)) : NULL;
  if (!at) return false;
  for (at++; at < end; at++) {
    bool is_quote = !strncmp(at, "&quot;", 6);
    text_add(recipe, is_quote ? "\"" : at, 1);
    if (is_quote) at += 5;
  }
  return recipe->count > 0;
}

const Format SVG_FORMAT = {"SVG",     {"svg"},    false,      RASTER_MAX_SIDE, RASTER_MAX_PIXELS,
                           write_svg, recognises, read_recipe};
