#include "render/formats/pdf_color.h"

#include <glib.h>

#include <stdio.h>

#include "base/version.h"
#include "render/formats/pdf_streams.h"

// A colour space by its object's number, since handles do not last.
typedef struct {
  int space;
  const Picture *picture;
} Tagging;

static qpdf_oh key_of(qpdf_data pdf, qpdf_oh dictionary, const char *key) {
  return qpdf_oh_get_key_if_dict(pdf, dictionary, key);
}

static void add_resource(qpdf_data pdf, qpdf_oh holder, const char *kind, const char *name,
                         qpdf_oh value) {
  qpdf_oh resources = key_of(pdf, holder, "/Resources");
  if (!qpdf_oh_is_dictionary(pdf, resources)) return;
  if (!qpdf_oh_has_key(pdf, resources, kind)) pdf_set_key(pdf, resources, kind, "<< >>");
  qpdf_oh_replace_key(pdf, key_of(pdf, resources, kind), name, value);
}

static int object_number(qpdf_data pdf, qpdf_oh value) {
  return qpdf_oh_get_object_id(pdf, qpdf_make_indirect_object(pdf, value));
}

static void replace_space(qpdf_data pdf, qpdf_oh dictionary, const char *old, qpdf_oh space) {
  qpdf_oh holders[] = {dictionary, key_of(pdf, dictionary, "/Shading"),
                       key_of(pdf, dictionary, "/Group")};
  for (size_t i = 0; i < COUNT_OF(holders); i++)
    if (pdf_has_name(pdf, holders[i], i < 2 ? "/ColorSpace" : "/CS", old))
      qpdf_oh_replace_key(pdf, holders[i], i < 2 ? "/ColorSpace" : "/CS", space);
}

static qpdf_oh add_intent(qpdf_data pdf, const char *kind, const char *name, const void *profile,
                          size_t size, const char *channels) {
  qpdf_oh stream = pdf_new_stream(pdf, profile, size),
          intents = qpdf_oh_parse(pdf, "[<< /Type /OutputIntent >>]"),
          intent = qpdf_oh_get_array_item(pdf, intents, 0);
  pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), "/N", channels);
  pdf_set_key(pdf, intent, "/S", kind);
  qpdf_oh_replace_key(pdf, intent, "/OutputConditionIdentifier", qpdf_oh_new_string(pdf, name));
  qpdf_oh_replace_key(pdf, intent, "/Info", qpdf_oh_new_string(pdf, name));
  qpdf_oh_replace_key(pdf, intent, "/DestOutputProfile", stream);
  qpdf_oh_replace_key(pdf, qpdf_get_root(pdf), "/OutputIntents", intents);
  return stream;
}

static void tag_rgb(qpdf_data pdf, qpdf_oh object, qpdf_oh dictionary, const void *context) {
  (void)object;
  qpdf_oh space = qpdf_get_object_by_id(pdf, ((const Tagging *)context)->space, 0);
  add_resource(pdf, dictionary, "/ColorSpace", "/DefaultRGB", space);
  replace_space(pdf, dictionary, "/DeviceRGB", space);
}

// An output intent alone tags nothing: a shop would take the colours as its own default RGB.
void pdf_tag_as_srgb(qpdf_data pdf) {
  Bytes profile = srgb_profile();
  qpdf_oh space = qpdf_oh_parse(pdf, "[/ICCBased]");
  qpdf_oh_append_item(
      pdf, space,
      add_intent(pdf, "/GTS_PDFA1", "sRGB IEC61966-2.1", profile.at, profile.count, "3"));
  pdf_each_object(pdf, tag_rgb, &(Tagging){.space = object_number(pdf, space)});
  array_free(&profile);
}

static Color color_in(qpdf_data pdf, qpdf_oh list) {
  double channels[3];
  for (int i = 0; i < 3; i++)
    channels[i] = qpdf_oh_get_numeric_value(pdf, qpdf_oh_get_array_item(pdf, list, i));
  return (Color){channels[0], channels[1], channels[2], 1};
}

// What runs straight in RGB is a curve in inks, so a gradient's span becomes a table.
static qpdf_oh in_inks(qpdf_data pdf, qpdf_oh function, const CmykProfile *cmyk) {
  qpdf_oh spans = key_of(pdf, function, "/Functions");
  for (int i = 0; qpdf_oh_is_array(pdf, spans) && i < qpdf_oh_get_array_n_items(pdf, spans); i++)
    qpdf_oh_set_array_item(pdf, spans, i,
                           in_inks(pdf, qpdf_oh_get_array_item(pdf, spans, i), cmyk));
  if (!qpdf_oh_is_array(pdf, key_of(pdf, function, "/C0"))) return function;
  Color from = color_in(pdf, key_of(pdf, function, "/C0")),
        to = color_in(pdf, key_of(pdf, function, "/C1"));
  uint8_t table[33][4];
  for (int i = 0; i <= 32; i++) {
    double t = i / 32.0;
    cmyk_inks(
        cmyk,
        color_pack((Color){lerp(from.r, to.r, t), lerp(from.g, to.g, t), lerp(from.b, to.b, t), 1}),
        false, table[i]);
  }
  qpdf_oh stream = pdf_new_stream(pdf, table, sizeof table);
  static const char *const KEYS[][2] = {{"/FunctionType", "0"},
                                        {"/Domain", "[0 1]"},
                                        {"/Size", "[33]"},
                                        {"/BitsPerSample", "8"},
                                        {"/Range", "[0 1 0 1 0 1 0 1]"}};
  for (size_t i = 0; i < COUNT_OF(KEYS); i++)
    pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), KEYS[i][0], KEYS[i][1]);
  return stream;
}

static void tag_inks(qpdf_data pdf, qpdf_oh object, qpdf_oh dictionary, const void *context) {
  (void)object;
  const Tagging *tagging = context;
  qpdf_oh shading = key_of(pdf, dictionary, "/Shading");
  if (!pdf_has_name(pdf, shading, "/ColorSpace", "/DeviceRGB")) shading = dictionary;
  if (pdf_has_name(pdf, shading, "/ColorSpace", "/DeviceRGB") &&
      qpdf_oh_has_key(pdf, shading, "/Function"))
    qpdf_oh_replace_key(pdf, shading, "/Function",
                        in_inks(pdf, key_of(pdf, shading, "/Function"), tagging->picture->cmyk));
  replace_space(pdf, dictionary, "/DeviceRGB", qpdf_oh_new_name(pdf, "/DeviceCMYK"));
}

// PDF/X needs dates. They are fixed, so that the same artwork has the same bytes.
static void identify(qpdf_data pdf, const Picture *picture) {
  char *title = g_utf8_make_valid(*picture->title ? picture->title : "Untitled", -1),
       *id = g_compute_checksum_for_string(G_CHECKSUM_MD5, picture->recipe, -1);
  Text xmp = {0};
  text_print(
      &xmp,
      "<?xpacket begin=\"\xef\xbb\xbf\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n<x:xmpmeta "
      "xmlns:x=\"adobe:ns:meta/\">\n"
      "<rdf:RDF xmlns:rdf=\"http://www.w3.org/1999/02/22-rdf-syntax-ns#\">\n<rdf:Description "
      "rdf:about=\"\" "
      "xmlns:dc=\"http://purl.org/dc/elements/1.1/\" xmlns:xmp=\"http://ns.adobe.com/xap/1.0/\" "
      "xmlns:xmpMM=\"http://ns.adobe.com/xap/1.0/mm/\" xmlns:pdf=\"http://ns.adobe.com/pdf/1.3/\" "
      "xmlns:pdfxid=\"http://www.npes.org/pdfx/ns/id/\">\n"
      "<pdfxid:GTS_PDFXVersion>PDF/X-4</pdfxid:GTS_PDFXVersion>\n<pdf:Trapped>False</pdf:Trapped>\n"
      "<pdf:Producer>craze</pdf:Producer>\n<xmp:CreatorTool>craze " CRAZE_VERSION
      "</xmp:CreatorTool>\n"
      "<xmpMM:DocumentID>xmp.did:%s</xmpMM:DocumentID>\n<xmpMM:VersionID>1</xmpMM:VersionID>\n"
      "<xmpMM:RenditionClass>default</xmpMM:RenditionClass>\n",
      id);
  static const char *const DATES[] = {"Create", "Modify", "Metadata"};
  for (size_t i = 0; i < COUNT_OF(DATES); i++)
    text_print(&xmp, "<xmp:%sDate>2000-01-01T00:00:00Z</xmp:%sDate>\n", DATES[i], DATES[i]);
  text_print(&xmp, "<dc:title><rdf:Alt><rdf:li xml:lang=\"x-default\">");
  text_add_xml(&xmp, title);
  text_print(&xmp, "</rdf:li></rdf:Alt></dc:title>\n</rdf:Description>\n</rdf:RDF>\n</"
                   "x:xmpmeta>\n<?xpacket end=\"w\"?>");
  qpdf_oh stream = pdf_new_stream(pdf, xmp.at, xmp.count),
          info = key_of(pdf, qpdf_get_trailer(pdf), "/Info");
  pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), "/Type", "/Metadata");
  pdf_set_key(pdf, qpdf_oh_get_dict(pdf, stream), "/Subtype", "/XML");
  qpdf_oh_replace_key(pdf, qpdf_get_root(pdf), "/Metadata", stream);
  static const char *const KEYS[][2] = {{"/GTS_PDFXVersion", "(PDF/X-4)"},
                                        {"/Trapped", "/False"},
                                        {"/Producer", "(craze)"},
                                        {"/CreationDate", "(D:20000101000000Z)"},
                                        {"/ModDate", "(D:20000101000000Z)"}};
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) pdf_set_key(pdf, info, KEYS[i][0], KEYS[i][1]);
  qpdf_oh_replace_key(pdf, info, "/Title", qpdf_oh_new_unicode_string(pdf, title));
  array_free(&xmp);
  g_free(id);
  g_free(title);
}

void pdf_tag_for_press(qpdf_data pdf, const Picture *picture) {
  const CmykProfile *cmyk = picture->cmyk;
  pdf_each_object(pdf, tag_inks, &(Tagging){.picture = picture});
  add_intent(pdf, "/GTS_PDFX", *cmyk->name ? cmyk->name : "Custom", cmyk->profile.at,
             cmyk->profile.count, "4");
  identify(pdf, picture);
}

static void tag_spot(qpdf_data pdf, qpdf_oh object, qpdf_oh dictionary, const void *context) {
  (void)object;
  qpdf_oh space = qpdf_get_object_by_id(pdf, ((const Tagging *)context)->space, 0);
  add_resource(pdf, dictionary, "/ColorSpace", "/Spot", space);
  if (qpdf_oh_has_key(pdf, dictionary, "/Group"))
    qpdf_oh_remove_key(pdf, key_of(pdf, dictionary, "/Group"), "/CS");
  if (!pdf_has_name(pdf, dictionary, "/Subtype", "/Image")) return;
  qpdf_oh_replace_key(pdf, dictionary, "/ColorSpace", space);
  pdf_set_key(pdf, dictionary, "/Decode", "[1 0]");
}

// A `#` in a name begins an escape. Older qpdfs, such as 11.3, escape every other byte that needs
// it as they write, but not that one.
static qpdf_oh name_to_write(qpdf_data pdf, const char *name) {
  GString *text = g_string_new(name);
  if (!strcmp(qpdf_oh_unparse(pdf, qpdf_oh_new_name(pdf, "/#")), "/#"))
    g_string_replace(text, "#", "#23", 0);
  qpdf_oh made = qpdf_oh_new_name(pdf, text->str);
  g_string_free(text, true);
  return made;
}

void pdf_escape_spot_names(qpdf_data pdf) {
  int size = qpdf_oh_get_int_value_as_int(pdf, key_of(pdf, qpdf_get_trailer(pdf), "/Size"));
  for (int id = 1; id < size; id++) {
    qpdf_oh space = qpdf_get_object_by_id(pdf, id, 0);
    if (qpdf_oh_is_array(pdf, space) && qpdf_oh_get_array_n_items(pdf, space) == 4 &&
        qpdf_oh_is_name_and_equals(pdf, qpdf_oh_get_array_item(pdf, space, 0), "/Separation")) {
      char *name = g_strdup(qpdf_oh_get_name(pdf, qpdf_oh_get_array_item(pdf, space, 1)));
      qpdf_oh_set_array_item(pdf, space, 1, name_to_write(pdf, name));
      g_free(name);
    }
    qpdf_oh_release_all(pdf);
  }
}

// The process inks that a viewer shows for the spot. PDF gives some names a meaning of its own.
static void preview_inks(const Spot *spot, const CmykProfile *cmyk, uint8_t inks[4]) {
  static const char *const PROCESS[] = {"Cyan", "Magenta", "Yellow", "Black"};
  cmyk_inks(cmyk, spot->color, true, inks);
  if (!strcmp(spot->name, SPOT_REGISTRATION)) memset(inks, 255, 4);
  for (size_t i = 0; i < COUNT_OF(PROCESS); i++) {
    if (strcmp(spot->name, PROCESS[i]) != 0) continue;
    memset(inks, 0, 4);
    inks[i] = 255;
    warn("the spot layer \"%s\" has the name of a process ink, so it overprints on that plate; for "
         "a plate of its own, name it \"Spot %s\"",
         spot->name, spot->name);
  }
}

static int add_separation(qpdf_data pdf, const Spot *spot, const CmykProfile *cmyk) {
  uint8_t inks[4];
  preview_inks(spot, cmyk, inks);
  char *text = g_strdup_printf("[/Separation null /DeviceCMYK << /FunctionType 2 /Domain [0 1] /N "
                               "1 /C0 [0 0 0 0] /C1 [%.3f %.3f %.3f %.3f] >>]",
                               inks[0] / 255.0, inks[1] / 255.0, inks[2] / 255.0, inks[3] / 255.0),
       *name = g_strconcat("/", spot->name, NULL);
  qpdf_oh space = qpdf_oh_parse(pdf, text);
  qpdf_oh_set_array_item(pdf, space, 1, name_to_write(pdf, name));
  g_free(name);
  g_free(text);
  return object_number(pdf, space);
}

static void add_contents(qpdf_data pdf, qpdf_oh page, const char *after) {
  qpdf_oh old = key_of(pdf, page, "/Contents"), all = qpdf_oh_new_array(pdf);
  qpdf_oh_append_item(pdf, all, pdf_new_stream(pdf, "q\n", 2));
  old = qpdf_oh_wrap_in_array(pdf, old);
  for (int i = 0; i < qpdf_oh_get_array_n_items(pdf, old); i++)
    qpdf_oh_append_item(pdf, all, qpdf_oh_get_array_item(pdf, old, i));
  qpdf_oh_append_item(pdf, all, pdf_new_stream(pdf, after, strlen(after)));
  qpdf_oh_replace_key(pdf, page, "/Contents", all);
}

// A group knocks out what it is laid on, whatever its marks say, unless it multiplies.
void pdf_overprint(qpdf_data pdf, qpdf_data plate, const Picture *picture, size_t spot) {
  pdf_each_object(
      plate, tag_spot,
      &(Tagging){.space = add_separation(plate, &picture->spots.at[spot], picture->cmyk)});
  qpdf_oh sheet = qpdf_get_page_n(plate, 0), form = key_of(plate, sheet, "/Contents"),
          dictionary = qpdf_oh_get_dict(plate, form),
          resources = key_of(plate, sheet, "/Resources");
  bool has_groups = qpdf_oh_has_key(plate, resources, "/XObject");
  pdf_set_key(plate, dictionary, "/Type", "/XObject");
  pdf_set_key(plate, dictionary, "/Subtype", "/Form");
  qpdf_oh_replace_key(plate, dictionary, "/BBox", key_of(plate, sheet, "/MediaBox"));
  qpdf_oh_replace_key(plate, dictionary, "/Resources", resources);
  if (has_groups) pdf_set_key(plate, dictionary, "/Group", "<< /S /Transparency /I true >>");
  char name[32], uses[96];
  snprintf(name, sizeof name, "/Spot%zu", spot);
  snprintf(uses, sizeof uses, "Q q %s gs %s Do Q\n", name, name);
  qpdf_oh page = qpdf_get_page_n(pdf, 0);
  add_resource(pdf, page, "/XObject", name, qpdf_oh_copy_foreign_object(pdf, plate, form));
  add_resource(pdf, page, "/ExtGState", name,
               qpdf_oh_parse(pdf, has_groups ? "<< /OP true /op true /OPM 1 /BM /Multiply >>"
                                             : "<< /OP true /op true /OPM 1 >>"));
  add_contents(pdf, page, uses);
}
