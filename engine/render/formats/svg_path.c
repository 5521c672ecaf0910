// Each point is rounded first, and then written as a step from the last, so no error builds up.
#include "render/formats/svg_path.h"

#include <math.h>

#include "render/vector/decimal.h"

typedef struct {
  Text *out;
  int decimals;
  int64_t at[2], start[2];
  char command; // The last that was written.
} Writer;

// `letter` is M, L, C or Z.
static void add_command(Writer *writer, char letter, const int64_t *numbers, int count) {
  char text[6 * (DECIMAL_MOST_BYTES + 1) + 1] = "", command = letter == 'M'
                                                                  ? 'M'
                                                                  : (char)(letter - 'A' + 'a');
  size_t size = 0;
  bool repeats = command == writer->command && letter != 'M' && count;
  if (!repeats) text[size++] = writer->command = command;
  for (int i = 0; i < count; i++) {
    int64_t number = numbers[i] - (letter == 'M' ? 0 : writer->at[i % 2]);
    if ((i || repeats) && number >= 0) text[size++] = ' ';
    size += decimal_write(number, writer->decimals, text + size);
  }
  text_add(writer->out, text, size);
  memcpy(writer->at, count ? numbers + count - 2 : writer->start, sizeof writer->at);
  if (letter == 'M') memcpy(writer->start, numbers, sizeof writer->start);
}

const char *svg_path_shorten(Text *out, const char *data, int decimals) {
  Writer writer = {.out = out, .decimals = decimals};
  while (*(data += strspn(data, " ")) != '"') {
    char letter = *data++;
    int64_t numbers[6] = {0};
    int count = letter == 'C' ? 6 : letter == 'Z' ? 0 : 2;
    for (int i = 0; i < count; i++) {
      while (*data == ' ') data++;
      numbers[i] = decimal_read(&data, decimals);
    }
    // cairo follows a Z with a move to where it already is.
    if (letter != 'M' || writer.command != 'z' || !strchr("M\"", data[strspn(data, " ")]))
      add_command(&writer, letter, numbers, count);
  }
  return data;
}

void svg_path_add(Text *out, const cairo_path_t *path, int decimals) {
  Writer writer = {.out = out, .decimals = decimals};
  double scale = pow(10, decimals);
  for (int i = 0; i < path->num_data; i += path->data[i].header.length) {
    const cairo_path_data_t *data = &path->data[i];
    int64_t numbers[6] = {0};
    for (int k = 1; k < data->header.length; k++) {
      numbers[2 * k - 2] = llround(data[k].point.x * scale);
      numbers[2 * k - 1] = llround(data[k].point.y * scale);
    }
    if (data->header.type != CAIRO_PATH_MOVE_TO || i + data->header.length < path->num_data)
      add_command(&writer, "MLCZ"[data->header.type], numbers, 2 * (data->header.length - 1));
  }
}
