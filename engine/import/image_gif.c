// The first frame of a GIF, through giflib. Later frames are not decoded.
#include <gif_lib.h>
#include <stdio.h>

#include "import/image_format.h"

static int feed(GifFileType *gif, GifByteType *into, int size) {
  return (int)fread(into, 1, (size_t)size, gif->UserData);
}

static bool damaged(int code, Error *error) {
  const char *cause = code == D_GIF_ERR_READ_FAILED ? "it ends too soon" : GifErrorString(code);
  return image_damaged(error, "GIF", cause ? cause : "it is not valid");
}

// An extension is a series of blocks, each of which begins with its length.
static bool read_extension(GifFileType *gif, GraphicsControlBlock *control, Bytes *profile) {
  int code = 0;
  GifByteType *block = NULL;
  if (!DGifGetExtension(gif, &code, &block)) return false;
  if (!block) return true;
  if (code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, control);
  bool is_profile =
      code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 && !memcmp(block + 1, "ICCRGBG1012", 11);
  while (DGifGetExtensionNext(gif, &block)) {
    if (!block) return true;
    if (is_profile) array_append(profile, block + 1, block[0]);
  }
  return false;
}

static bool read_rows(GifFileType *gif, const Texel palette[256], Bitmap *bitmap) {
  // Each pass has its first row and its step.
  static const int PLAIN[][2] = {{0, 1}, {0}},
                   INTERLACED[][2] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}};
  const GifImageDesc *frame = &gif->Image;
  GifPixelType *indices = NEW(GifPixelType, (size_t)frame->Width);
  bool ok = true;
  for (const int(*pass)[2] = frame->Interlace ? INTERLACED : PLAIN; (*pass)[1]; pass++)
    for (int y = (*pass)[0]; ok && y < frame->Height; y += (*pass)[1]) {
      ok = DGifGetLine(gif, indices, frame->Width);
      Texel *row = bitmap_row(bitmap, (size_t)frame->Top + (size_t)y);
      for (int x = 0; x < frame->Width; x++) row[frame->Left + x] = palette[indices[x]];
    }
  memory_free(indices);
  return ok;
}

// As in browsers, the screen is clear around the frame, and grows if the frame does not fit.
static bool read_frame(GifFileType *gif, int transparent, StoredImage *image, Error *error) {
  if (!DGifGetImageDesc(gif)) return damaged(gif->Error, error);
  const GifImageDesc *frame = &gif->Image;
  const ColorMapObject *map = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
  if (!map) return damaged(D_GIF_ERR_NO_COLOR_MAP, error);
  if (!frame->Width || !frame->Height) return image_damaged(error, "GIF", "its frame is empty");
  Texel palette[256] = {0};
  for (int i = 0; i < map->ColorCount; i++)
    if (i != transparent)
      palette[i] = (Texel){map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue, 255};
  if (!image_allocate(image, (size_t)greater(gif->SWidth, frame->Left + frame->Width),
                      (size_t)greater(gif->SHeight, frame->Top + frame->Height), 8, error))
    return false;
  return read_rows(gif, palette, image->bitmap) || damaged(gif->Error, error);
}

static bool read_records(GifFileType *gif, StoredImage *image, Error *error) {
  GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
  for (GifRecordType type; DGifGetRecordType(gif, &type);) {
    if (type == IMAGE_DESC_RECORD_TYPE)
      return read_frame(gif, control.TransparentColor, image, error);
    if (type == TERMINATE_RECORD_TYPE) return image_damaged(error, "GIF", "it has no frame");
    if (!read_extension(gif, &control, &image->color.profile)) break;
  }
  return damaged(gif->Error, error);
}

bool image_decode_gif(const uint8_t *bytes, size_t size, StoredImage *image, Error *error) {
  FILE *stream = fmemopen((void *)bytes, size, "r");
  if (!stream) memory_exhausted();
  int code = 0;
  GifFileType *gif = DGifOpen(stream, feed, &code);
  bool ok = gif ? read_records(gif, image, error) : damaged(code, error);
  if (gif) DGifCloseFile(gif, &code);
  fclose(stream);
  return ok;
}
