#include "job/rarity.h"

#include <glib.h>

#include "job/recipe.h"

// A trait with more numbers than MOST_LISTED is shown in bins.
enum { MOST_LISTED = 12, MOST_WORDS = 24, BINS = 10, BAR_LENGTH = 30, RAREST_SHOWN = 5 };

typedef struct {
  char *label;
  double order;
  size_t count;
} Tally;

typedef struct {
  const char *name; // NULL for the reasons of rejection.
  ARRAY(Tally) tallies;
  GHashTable *by_label; // To the index plus 1.
  double low, high;     // Of the bins, if it has any.
} Histogram;

static const json_t *value_in(const json_t *row, const Histogram *histogram) {
  const json_t *reason = json_object_get(row, "rejected");
  if (!histogram->name) return json_is_string(reason) ? reason : NULL;
  return json_is_string(reason) ? NULL
                                : json_object_get(json_object_get(row, "traits"), histogram->name);
}

// Control characters could hide or fake something on a terminal.
static char *printable(const json_t *value) {
  json_t *text = trait_text(value);
  GString *shown = g_string_new("");
  for (const char *at = json_string_value(text); *at; at = g_utf8_next_char(at))
    g_string_append_unichar(shown,
                            g_unichar_iscntrl(g_utf8_get_char(at)) ? ' ' : g_utf8_get_char(at));
  json_decref(text);
  return g_string_free(shown, false);
}

static Tally *tally_for(Histogram *histogram, const json_t *value) {
  double number = json_number_value(value);
  if (histogram->high > histogram->low)
    return &histogram->tallies.at[(size_t)clamp(BINS * (number / 2 - histogram->low / 2) /
                                                    (histogram->high / 2 - histogram->low / 2),
                                                0, BINS - 1)];
  char *label = printable(value);
  size_t found = GPOINTER_TO_SIZE(g_hash_table_lookup(histogram->by_label, label));
  if (found) {
    g_free(label);
    return &histogram->tallies.at[found - 1];
  }
  array_push(&histogram->tallies, (Tally){label, json_is_number(value) ? number : NAN, 0});
  g_hash_table_insert(histogram->by_label, label, GSIZE_TO_POINTER(histogram->tallies.count));
  return &array_last(&histogram->tallies);
}

static void count_values(Histogram *histogram, const json_t *rows) {
  for (size_t i = 0; i < json_array_size(rows); i++) {
    const json_t *value = value_in(json_array_get(rows, i), histogram);
    if (value) tally_for(histogram, value)->count++;
  }
}

static void histogram_free(Histogram *histogram) {
  for (size_t i = 0; i < histogram->tallies.count; i++) g_free(histogram->tallies.at[i].label);
  array_free(&histogram->tallies);
  g_hash_table_unref(histogram->by_label);
}

static Histogram histogram_of(const json_t *rows, const char *name) {
  Histogram listed = {name, .by_label = g_hash_table_new(g_str_hash, g_str_equal)};
  count_values(&listed, rows);
  double low = INFINITY, high = -INFINITY;
  for (size_t i = 0; i < listed.tallies.count; i++) {
    if (isnan(listed.tallies.at[i].order)) return listed;
    low = lesser(low, listed.tallies.at[i].order);
    high = greater(high, listed.tallies.at[i].order);
  }
  if (listed.tallies.count <= MOST_LISTED) return listed;
  histogram_free(&listed);
  Histogram binned = {name, .by_label = g_hash_table_new(NULL, NULL), .low = low, .high = high};
  for (int i = 0; i < BINS; i++)
    array_push(&binned.tallies,
               (Tally){g_strdup_printf("%.4g to %.4g", lerp(low, high, (double)i / BINS),
                                       lerp(low, high, (i + 1.0) / BINS)),
                       i, 0});
  count_values(&binned, rows);
  return binned;
}

// Numbers in their order, and then words from the commonest.
static int compare_tallies(const void *a, const void *b) {
  const Tally *one = a, *other = b;
  if (isnan(one->order) != isnan(other->order)) return isnan(one->order) ? 1 : -1;
  if (!isnan(one->order)) return ORDER(one->order, other->order);
  return one->count != other->count ? ORDER(other->count, one->count)
                                    : strcmp(one->label, other->label);
}

static void print_histogram(Histogram *histogram, const char *title, size_t total) {
  Tally *all = histogram->tallies.at;
  size_t count = histogram->tallies.count, shown = count < MOST_WORDS ? count : MOST_WORDS;
  if (!count) return;
  qsort(all, count, sizeof *all, compare_tallies);
  double most = 0, width = 0;
  for (size_t i = 0; i < shown; i++) {
    most = greater(most, (double)all[i].count);
    width = greater(width, (double)g_utf8_strlen(all[i].label, -1));
  }
  printf("\n%s\n", title);
  for (size_t i = 0; i < shown; i++) {
    printf("  %s%*s %5.1f%% %7zu  ", all[i].label,
           (int)width - (int)g_utf8_strlen(all[i].label, -1), "",
           100 * (double)all[i].count / (double)total, all[i].count);
    for (int k = 0; k < BAR_LENGTH * (double)all[i].count / most; k++) putchar('#');
    putchar('\n');
  }
  if (count > shown) printf("  and %zu more\n", count - shown);
}

// A seed's score is the information in its traits: the sum of minus the logarithm of each share.
static void add_scores(Histogram *histogram, const Census *census, double *scores) {
  for (size_t i = 0; i < json_array_size(census->rows); i++) {
    const json_t *value = value_in(json_array_get(census->rows, i), histogram);
    if (value)
      scores[i] += log((double)census->accepted / (double)tally_for(histogram, value)->count);
  }
}

static void print_rarest(const Census *census, double *scores) {
  for (int shown = 0; shown < RAREST_SHOWN && census->accepted; shown++) {
    size_t best = 0;
    for (size_t i = 0; i < json_array_size(census->rows); i++)
      if (scores[i] > scores[best]) best = i;
    if (scores[best] <= 0) return;
    scores[best] = 0;
    const json_t *row = json_array_get(census->rows, best);
    char *text = printable(json_object_get(row, "seed"));
    printf("%s  %-7s", shown ? "" : "\nThe rarest seeds\n", text);
    g_free(text);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(row, "traits"), name, value) {
      printf(" %s=%s", name, text = printable(value));
      g_free(text);
    }
    putchar('\n');
  }
}

void rarity_print_summary(const Census *census) {
  size_t count = json_array_size(census->rows);
  printf("%zu seeds: %zu accepted, %zu rejected", census->tried, census->accepted,
         count - census->accepted);
  if (count < census->tried) printf(", %zu left out", census->tried - count);
  puts(json_object_size(census->seen) ? "" : "\nThe script has no traits; see craze.trait.");
  double *scores = NEW(double, count);
  const char *name = NULL;
  json_t *unused = NULL;
  json_object_foreach(census->seen, name, unused) {
    Histogram histogram = histogram_of(census->rows, name);
    add_scores(&histogram, census, scores);
    print_histogram(&histogram, name, census->accepted);
    histogram_free(&histogram);
  }
  print_rarest(census, scores);
  memory_free(scores);
  Histogram reasons = histogram_of(census->rows, NULL);
  print_histogram(&reasons, "Reasons for rejection", count);
  histogram_free(&reasons);
}

// An apostrophe keeps a spreadsheet from running text as a formula.
static void print_text_cell(const char *text) {
  const char *first = text + strspn(text, " ");
  bool is_formula = *first && strchr("=+-@\t\r\n", *first),
       is_quoted = is_formula || strpbrk(text, "\",;\t\r\n") || !g_ascii_isalpha(*text);
  printf("%s%s", is_quoted ? "\"" : "", is_formula ? "'" : "");
  for (const char *at = text; *at; at++) printf("%c%s", *at, *at == '"' ? "\"" : "");
  printf("%s", is_quoted ? "\"" : "");
}

static void print_cell(const json_t *value) {
  json_t *text = value ? trait_text(value) : NULL;
  if (json_is_string(value))
    print_text_cell(json_string_value(text));
  else if (value)
    fputs(json_string_value(text), stdout);
  json_decref(text);
}

void rarity_print_csv(const Census *census) {
  const char *name = NULL;
  json_t *unused = NULL;
  fputs("seed,rejected", stdout);
  json_object_foreach(census->seen, name, unused) {
    putchar(',');
    print_text_cell(name);
  }
  putchar('\n');
  for (size_t i = 0; i < json_array_size(census->rows); i++) {
    const json_t *row = json_array_get(census->rows, i);
    print_cell(json_object_get(row, "seed"));
    putchar(',');
    print_cell(value_in(row, &(Histogram){0}));
    json_object_foreach(census->seen, name, unused) {
      putchar(',');
      print_cell(json_object_get(json_object_get(row, "traits"), name));
    }
    putchar('\n');
  }
}

void rarity_print_json(const Census *census) {
  for (size_t i = 0; i < json_array_size(census->rows); i++) {
    Text line = {0};
    recipe_print(json_array_get(census->rows, i), false, &line);
    puts(line.at);
    array_free(&line);
  }
}
