#include "import/svg_style.h"

#include "import/svg_values.h"

bool svg_is(const Element *element, const char *name) {
  const char *own = element->name ? element->name : "";
  return !g_ascii_strcasecmp(own + (g_str_has_prefix(own, "svg:") ? 4 : 0), name);
}

static char *without_comments(const char *css) {
  char *plain = g_strdup(css);
  for (char *at = plain; (at = strstr(at, "/*"));) {
    char *end = strstr(at + 2, "*/");
    memset(at, ' ', end ? (size_t)(end + 2 - at) : strlen(at));
  }
  return g_strdelimit(plain, "\t\n", ' ');
}

static void add_rule(StyleSheet *sheet, const char *selector, const char *declarations) {
  if (!*selector || strpbrk(selector, ":[+~>")) {
    sheet->has_others = true;
    return;
  }
  int weight = 0;
  const char *key = selector;
  for (const char *at = selector; *at; at++) {
    bool begins = *at != ' ' && (at == selector || at[-1] == ' ');
    weight += *at == '#' ? 10000 : *at == '.' ? 100 : begins && *at != '*';
    if (begins || *at == '#' || *at == '.') key = at;
  }
  if (!sheet->by_key)
    sheet->by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
  GArray *listed = g_hash_table_lookup(sheet->by_key, key);
  if (!listed)
    g_hash_table_insert(sheet->by_key, g_strdup(key),
                        listed = g_array_new(false, false, sizeof(size_t)));
  g_array_append_val(listed, sheet->rules.count);
  array_push(&sheet->rules, (StyleRule){g_strdup(selector), g_strdup(declarations), weight});
}

void style_sheet_add(StyleSheet *sheet, const char *css) {
  char *plain = without_comments(css);
  for (char *at = plain, *body; (body = strchr(at, '{'));) {
    char *end = body + 1;
    for (int depth = 1; *end && (depth += (*end == '{') - (*end == '}'));) end++;
    char *next = end + (*end != '\0');
    *body++ = *end = '\0';
    if (strrchr(at, ';')) at = strrchr(at, ';') + 1; // After an @import.
    sheet->has_others |=
        strstr(at, "@media") || strstr(at, "@supports") || strstr(at, "@keyframes");
    if (!strchr(at, '@'))
      for (char *selector; (selector = strsep(&at, ","));)
        add_rule(sheet, g_strstrip(selector), body);
    at = next;
  }
  g_free(plain);
}

void style_sheet_free(StyleSheet *sheet) {
  for (size_t i = 0; i < sheet->rules.count; i++) {
    g_free(sheet->rules.at[i].selector);
    g_free(sheet->rules.at[i].declarations);
  }
  array_free(&sheet->rules);
  if (sheet->by_key) g_hash_table_unref(sheet->by_key);
}

static bool has_word(const char *words, const char *word, size_t size) {
  while (words && *(words += strspn(words, " "))) {
    size_t length = strcspn(words, " ");
    if (length == size && !strncmp(words, word, size)) return true;
    words += length;
  }
  return false;
}

// One step of a selector, such as "path.a.b".
static bool matches_step(const Element *element, const char *step) {
  for (size_t size = 0; *step && *step != ' '; step += size) {
    size = 1 + strcspn(step + 1, ".# ");
    if (*step == '.' || *step == '#'
            ? !has_word(xml_attribute(element, *step == '.' ? "class" : "id"), step + 1, size - 1)
            : *step != '*' && !has_word(element->name, step, size))
      return false;
  }
  return true;
}

static bool matches(const Element *element, const char *selector) {
  bool is_last = true;
  for (const char *end = selector + strlen(selector); end > selector; is_last = false) {
    while (end > selector && end[-1] != ' ') end--;
    while (!is_last && element && !matches_step(element, end)) element = element->parent;
    if (!element || !matches_step(element, end)) return false;
    element = element->parent;
    while (end > selector && end[-1] == ' ') end--;
  }
  return true;
}

// An element's properties so far. Each declaration replaces those of a lower priority.
typedef struct {
  GHashTable *style;
  const Element *element;
  SvgNotes *notes;
} Cascade;

static void set_property(const Cascade *cascade, const char *name, const char *value) {
  char *key = g_strstrip(g_ascii_strdown(name, -1)),
       *plain = g_strstrip(g_strndup(value, strcspn(value, "!")));
  if (*plain) {
    Error error;
    const char *checked = svg_checked_value(key, plain, &error);
    if (checked)
      g_hash_table_insert(cascade->style, g_strdup(key), g_strdup(checked));
    else if (cascade->notes)
      svg_ignore(cascade->notes, cascade->element, key, error.text);
  }
  g_free(plain);
  g_free(key);
}

static void declare(const Cascade *cascade, const char *declarations, bool important) {
  char *plain = without_comments(declarations), *rest = plain;
  for (char *value; (value = strsep(&rest, ";"));) {
    const char *name = strsep(&value, ":");
    if (value && important == (strchr(value, '!') != NULL)) set_property(cascade, name, value);
  }
  g_free(plain);
}

typedef ARRAY(const StyleRule *) Matches;

static void find_rules(const StyleSheet *sheet, const Element *element, const char *mark,
                       const char *words, Matches *found) {
  char **names = g_strsplit(words ? words : "", " ", -1);
  for (char **name = names; *name; name++) {
    char *key = g_strconcat(mark, *name, NULL);
    const GArray *listed = g_hash_table_lookup(sheet->by_key, key);
    for (guint i = 0; listed && i < listed->len; i++) {
      const StyleRule *rule = &sheet->rules.at[g_array_index(listed, size_t, i)];
      if (matches(element, rule->selector)) array_push(found, rule);
    }
    g_free(key);
  }
  g_strfreev(names);
}

static int compare_rules(const void *left, const void *right) {
  const StyleRule *a = *(const StyleRule *const *)left, *b = *(const StyleRule *const *)right;
  return a->weight != b->weight ? ORDER(a->weight, b->weight) : ORDER(a, b);
}

GHashTable *style_of(const StyleSheet *sheet, const Element *element, SvgNotes *notes) {
  GHashTable *style = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
  Cascade cascade = {style, element, notes};
  for (char **pair = element->attributes; *pair; pair += 2)
    if (strcmp(pair[0], "d") && strcmp(pair[0], "points")) set_property(&cascade, pair[0], pair[1]);
  Matches found = {0};
  if (sheet->by_key) {
    find_rules(sheet, element, "", "*", &found);
    find_rules(sheet, element, "", element->name, &found);
    find_rules(sheet, element, ".", xml_attribute(element, "class"), &found);
    find_rules(sheet, element, "#", xml_attribute(element, "id"), &found);
  }
  array_sort(&found, compare_rules);
  const char *inline_style = xml_attribute(element, "style");
  for (int important = 0; important < 2; important++) {
    for (size_t i = 0; i < found.count; i++)
      declare(&cascade, found.at[i]->declarations, important);
    if (inline_style) declare(&cascade, inline_style, important);
  }
  array_free(&found);
  return style;
}

Element svg_with_style(const Element *element, GHashTable *style) {
  static const char *const PLACING[] = {"x",  "y", "x1", "y1", "x2",    "y2",     "cx",
                                        "cy", "r", "rx", "ry", "width", "height", "overflow"};
  GPtrArray *all = g_ptr_array_new();
  for (size_t i = 0; i < COUNT_OF(PLACING); i++) {
    const char *value = g_hash_table_lookup(style, PLACING[i]);
    if (value) g_ptr_array_add(all, g_strdup(PLACING[i]));
    if (value) g_ptr_array_add(all, g_strdup(value));
  }
  const char *path = g_hash_table_lookup(style, "d"), *quote = path ? strpbrk(path, "\"'") : NULL;
  if (quote) g_ptr_array_add(all, g_strdup("d"));
  if (quote) g_ptr_array_add(all, g_strndup(quote + 1, strcspn(quote + 1, "\"'")));
  for (char **word = element->attributes; *word; word++) g_ptr_array_add(all, g_strdup(*word));
  g_ptr_array_add(all, NULL);
  Element styled = *element;
  styled.attributes = (char **)g_ptr_array_free(all, false);
  return styled;
}
