// cairo's SVG surface has no named layers, blend modes or physical size. So it draws each run of
// paths into a stream of its own, and we move its elements into groups that we write ourselves.
#include "render/formats/svg.h"

#include <cairo-svg.h>
#include <glib.h>

#include "base/map.h"
#include "render/formats/png.h"
#include "render/formats/svg_path.h"
#include "render/pen.h"
#include "render/vector/vector.h"

// libxml2 refuses an attribute over 10 MB, and 10 MB of long elements with no text between them.
enum {
  CHUNK_BYTES = 1 << 20,
  PADDING_BYTES = 8192,
  MAX_PATH_POINTS = 40000,
  MOST_IMAGE_BYTES = 6500000
};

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
  uint32_t next_id, mask_id;
  int decimals;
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
// stream, so each gets a fresh one. Paths are shortened. No user's text lies in what cairo wrote.
static void add_elements(Svg *svg, const char *from, const char *end, Map *ids) {
  for (const char *at = from; (at += strcspn(at, "#=")) < end;) {
    bool names_id = *at == '#' ? at[-1] == '(' || at[-1] == '"' : !strncmp(at - 3, " id=\"", 5);
    bool is_path = *at == '=' && !strncmp(at - 2, " d=\"", 4);
    at += *at == '=' ? 2 : 1;
    if (is_path) {
      text_add(&svg->out, from, (size_t)(at - from));
      from = at = svg_path_shorten(&svg->out, at, svg->decimals);
    }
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
  add_elements(svg, start, ground, &ids);
  add_elements(svg, rest, end, &ids);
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
      svg_path_add(&svg->out, path, svg->decimals);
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
  if (group->masked) text_print(&svg->out, " mask=\"url(#e%u)\"", svg->mask_id);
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

static void begin_mask(VectorSink *sink, const Group *group) {
  Svg *svg = (Svg *)sink;
  end_chunk(svg);
  text_print(&svg->out,
             "<mask id=\"e%u\" maskUnits=\"userSpaceOnUse\" x=\"%.3f\" y=\"%.3f\" width=\"%.3f\" "
             "height=\"%.3f\">\n",
             svg->mask_id = ++svg->next_id, group->box.left, group->box.top, box_width(group->box),
             box_height(group->box));
}

static void end_mask(VectorSink *sink) {
  Svg *svg = (Svg *)sink;
  end_chunk(svg);
  text_print(&svg->out, "</mask>\n");
}

static int rows_before(const StoredImage *image, size_t band) {
  int rows = 0;
  for (size_t i = 0; i < band; i++) rows += image->streams[0].bands[i].rows;
  return rows;
}

static void add_image(Svg *svg, const StoredImage *image, const ImageStream *stream, size_t first,
                      size_t end) {
  int top = rows_before(image, first), height = rows_before(image, end) - top;
  Bytes joined = {0}, png = {0}, *file = stream->quality ? &joined : &png;
  image_stream_join(stream, first, end, &joined);
  if (!stream->quality)
    png_wrap(image->box.width, height, channels_count(stream->channels), &joined, &png);
  char *text = g_base64_encode(file->at, file->count);
  text_print(&svg->out,
             "<image y=\"%d\" width=\"%d\" height=\"%d\" preserveAspectRatio=\"none\" "
             "xlink:href=\"data:image/%s;base64,",
             top, image->box.width, height, stream->quality ? "jpeg" : "png");
  text_add(&svg->out, text, strlen(text));
  text_print(&svg->out, "\"/>\n");
  flush(svg);
  g_free(text);
  array_free(&png);
  array_free(&joined);
}

// A JPEG's alpha is a mask, from a grey PNG.
static void add_strip(Svg *svg, const StoredImage *image, size_t first, size_t end) {
  bool is_masked = image->streams[1].channels;
  if (is_masked) {
    text_print(&svg->out, "<mask id=\"e%u\">", ++svg->next_id);
    add_image(svg, image, &image->streams[1], first, end);
    text_print(&svg->out, "</mask><g mask=\"url(#e%u)\">", svg->next_id);
  }
  add_image(svg, image, &image->streams[0], first, end);
  if (is_masked) text_print(&svg->out, "</g>\n");
}

static size_t band_size(const StoredImage *image, size_t band) {
  return MAX(image->streams[0].bands[band].bytes.count, image->streams[1].bands[band].bytes.count);
}

// An image that is too long for one attribute goes in strips. They overlap by a pixel of
// a 120 px thumbnail, and each is masked by a rectangle with hard edges, so every pixel of the
// viewer's comes from exactly one.
static void define_image(Svg *svg, StoredImage *image) {
  size_t count = image->band_count, largest = 1;
  for (size_t i = 0; i < count; i++) largest = MAX(largest, band_size(image, i));
  size_t overlap = MAX(1, MIN(1 + count / 120, MOST_IMAGE_BYTES / 3 / largest));
  text_print(&svg->out, "<defs><g id=\"e%u\">\n", image->id = ++svg->next_id);
  for (size_t from = 0, to = 0; from < count; from = to) {
    size_t first = from > overlap ? from - overlap : 0, end = first, size = 0;
    while (end < count && (end <= from || size + band_size(image, end) < MOST_IMAGE_BYTES))
      size += band_size(image, end++);
    to = end == count ? end : end > from + overlap ? end - overlap : from + 1;
    bool is_whole = from == 0 && to == count;
    int rim = image->box.height, top = from ? rows_before(image, from) : -rim,
        bottom = to < count ? rows_before(image, to) : 2 * rim;
    if (!is_whole) {
      svg->next_id++;
      text_print(&svg->out,
                 "<mask id=\"e%u\"><rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" "
                 "fill=\"#fff\" shape-rendering=\"crispEdges\"/></mask><g mask=\"url(#e%u)\">",
                 svg->next_id, -image->box.width, top, 3 * image->box.width, bottom - top,
                 svg->next_id);
    }
    add_strip(svg, image, first, end);
    if (!is_whole) text_print(&svg->out, "</g>\n");
  }
  text_print(&svg->out, "</g></defs>\n");
  stored_image_free_streams(image);
}

static void draw_image(VectorSink *sink, StoredImage *image, Matrix placing) {
  Svg *svg = (Svg *)sink;
  end_chunk(svg);
  if (!image->id) define_image(svg, image);
  text_print(&svg->out,
             "<use xlink:href=\"#e%u\" transform=\"matrix(%.9g %.9g %.9g %.9g %.9g %.9g)\"/>\n",
             image->id, placing.xx, placing.yx, placing.xy, placing.yy, placing.dx, placing.dy);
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
  Svg svg = {.sink = {MAX_PATH_POINTS, false, context, open_group, close_group, begin_mask,
                      end_mask, draw_image},
             .file = file,
             .size = vector_page_size(picture),
             .decimals = vector_decimals(vector_page_size(picture), 1)};
  const Page *page = &picture->scene->page;
  Box sheet = page_sheet(page);
  svg_add_head(&svg.out, picture, (Vec){box_width(sheet), box_height(sheet)},
               page->in_pixels ? "px" : "mm", svg.size);
  StoredImages images = vector_draw(picture, 1, &svg.sink);
  stored_images_free(&images);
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
  const char *at = end ? g_strrstr_len(bytes, end - bytes, ">") : NULL;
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
