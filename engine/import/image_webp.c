// WebP, through libwebp. A still is read as an animation of one frame.
#include <webp/decode.h>
#include <webp/demux.h>

#include "import/image_format.h"

static WebPData find_chunk(const WebPDemuxer *demuxer, const char *name) {
  WebPChunkIterator found;
  if (!WebPDemuxGetChunk(demuxer, name, 1, &found)) return (WebPData){0};
  WebPData chunk = found.chunk;
  WebPDemuxReleaseChunkIterator(&found);
  return chunk;
}

// A frame may cover only a part of the canvas. The demuxer has checked that it lies inside.
static bool read_first_frame(const WebPDemuxer *demuxer, Bitmap *bitmap, Error *error) {
  WebPIterator frame;
  WebPDecoderConfig config;
  if (!WebPInitDecoderConfig(&config) || !WebPDemuxGetFrame(demuxer, 1, &frame))
    return image_damaged(error, "WebP", "it has no frame");
  size_t corner = (size_t)frame.y_offset * bitmap->width + (size_t)frame.x_offset;
  config.output.colorspace = MODE_RGBA;
  config.output.is_external_memory = 1;
  config.output.u.RGBA =
      (WebPRGBABuffer){.rgba = (uint8_t *)(bitmap->texels + corner),
                       .stride = (int)(bitmap->width * sizeof(Texel)),
                       .size = (bitmap->width * bitmap->height - corner) * sizeof(Texel)};
  VP8StatusCode status = WebPDecode(frame.fragment.bytes, frame.fragment.size, &config);
  WebPDemuxReleaseIterator(&frame);
  if (status == VP8_STATUS_OUT_OF_MEMORY) memory_exhausted();
  return status == VP8_STATUS_OK || image_damaged(error, "WebP", "its pixels cannot be decoded");
}

bool image_decode_webp(const uint8_t *bytes, size_t size, StoredImage *image, Error *error) {
  WebPDemuxer *demuxer = WebPDemux(&(WebPData){bytes, size});
  if (!demuxer)
    return image_damaged(error, "WebP", "it ends too soon, or its chunks are not valid");
  WebPData profile = find_chunk(demuxer, "ICCP"), exif = find_chunk(demuxer, "EXIF");
  array_append(&image->color.profile, profile.bytes, profile.size);
  image->orientation = image_exif_orientation(exif.bytes, exif.size);
  bool ok = image_allocate(image, WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_WIDTH),
                           WebPDemuxGetI(demuxer, WEBP_FF_CANVAS_HEIGHT), 8, error) &&
            read_first_frame(demuxer, image->bitmap, error);
  WebPDemuxDelete(demuxer);
  return ok;
}
