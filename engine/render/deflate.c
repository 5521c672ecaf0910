#include "render/deflate.h"

#include <isa-l/igzip_lib.h>

#include <zlib.h>

#include "base/error.h"
#include "base/threads.h"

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

typedef struct {
  const uint8_t *bytes;
  size_t size;
  Bytes *pieces;
} Deflating;

static void deflate_with_zlib(void *context, size_t index, int thread) {
  (void)thread;
  const Deflating *all = context;
  size_t first = index * DEFLATE_PIECE,
         size = all->size - first < DEFLATE_PIECE ? all->size - first : DEFLATE_PIECE;
  Bytes *piece = &all->pieces[index];
  array_reserve(piece, size + size / 8 + 64);
  z_stream stream = {.next_in = (uint8_t *)all->bytes + first,
                     .avail_in = (uInt)size,
                     .next_out = piece->at,
                     .avail_out = (uInt)piece->capacity};
  if (deflateInit2(&stream, 4, Z_DEFLATED, -15, 8, Z_DEFAULT_STRATEGY) != Z_OK) memory_exhausted();
  deflate(&stream, Z_SYNC_FLUSH);
  piece->count = stream.total_out;
  deflateEnd(&stream);
}

Bytes deflate_well(const uint8_t *bytes, size_t size) {
  size_t count = (size + DEFLATE_PIECE - 1) / DEFLATE_PIECE;
  Deflating all = {bytes, size, NEW(Bytes, count)};
  threads_for(count, deflate_with_zlib, &all);
  Bytes out = {0};
  array_append(&out, DEFLATE_HEAD, 2);
  for (size_t i = 0; i < count; i++) {
    array_append(&out, all.pieces[i].at, all.pieces[i].count);
    array_free(&all.pieces[i]);
  }
  array_append(&out, DEFLATE_TAIL, 2);
  array_append(&out, &(uint32_t){__builtin_bswap32(isal_adler32(1, bytes, size))}, 4);
  memory_free(all.pieces);
  return out;
}

static bool is_held_back;

void deflate_hold_back(bool holds) {
  is_held_back = holds;
}

// The dynamic linker prefers this definition to zlib's, as it does those of base/exact.c.
int deflateInit_(z_streamp strm, int level, const char *version, int stream_size) { // NOLINT
  return deflateInit2_(strm, is_held_back ? 0 : level, Z_DEFLATED, MAX_WBITS, 8, Z_DEFAULT_STRATEGY,
                       version, stream_size);
}
