#include "render/formats/deflate.h"

#include <isa-l/igzip_lib.h>

#include "base/error.h"

typedef struct {
  struct isal_zstream stream;
  uint8_t tables[ISAL_DEF_LVL1_DEFAULT];
} Deflater;

// On a stream's very first byte, ISA-L 2.30 hashes the stream's address, and now and then that
// changes the output. So that byte is stored as it is, and given as the history.
uint32_t deflate_piece(uint8_t *bytes, size_t size, uint32_t adler, Bytes *out) {
  const uint8_t stored[] = {0, 1, 0, 0xfe, 0xff, bytes[0]};
  array_append(out, stored, sizeof stored);
  Deflater *deflater = memory_resize(NULL, 1, sizeof(Deflater));
  struct isal_zstream *stream = &deflater->stream;
  isal_deflate_init(stream);
  stream->level = 1;
  stream->level_buf = deflater->tables;
  stream->level_buf_size = sizeof deflater->tables;
  stream->flush = SYNC_FLUSH;
  stream->next_in = bytes + 1;
  stream->avail_in = (uint32_t)size - 1;
  stream->avail_out = (uint32_t)(size + size / 4 + 1024);
  array_reserve(out, stream->avail_out);
  stream->next_out = out->at + out->count;
  if (isal_deflate_set_dict(stream, bytes, 1) != COMP_OK || isal_deflate(stream) != COMP_OK ||
      !stream->avail_out)
    give_up("cannot compress the picture");
  out->count += stream->total_out;
  memory_free(deflater);
  return isal_adler32(adler, bytes, size);
}
