// Users' images.
#include "bind/bind.h"
#include "import/image.h"

// The bitmap, its width and its height.
static int l_image(lua_State *lua) {
  const char *path = luaL_checkstring(lua, 1);
  size_t size = 0;
  const char *bytes = bind_read_bytes(lua, path, (size_t)2 << 30, &size);
  Error error = {0};
  Bitmap *bitmap = image_decode((const uint8_t *)bytes, size, &error);
  if (!bitmap) bind_raise(lua, "cannot read %s: %s", path, error.text);
  if (error.text[0]) {
    fail(&error, "%s: %s", path, error.text);
    bind_warn(lua, error.text);
  }
  bind_push(lua, bitmap);
  return 1 + bind_push_xy(lua, (Vec){(double)bitmap->width, (double)bitmap->height});
}

// (bitmap, box): its paint, lightness and alpha.
static int l_image_placed(lua_State *lua) {
  const Bitmap *bitmap = bind_object(lua, 1, &BITMAP_TYPE);
  Box box = bind_box(lua, 2);
  bind_push(lua, bitmap_paint(bitmap, box));
  bind_push(lua, bitmap_lightness(bitmap, box));
  return 2 + bind_push(lua, bitmap_alpha(bitmap, box));
}

const luaL_Reg BIND_IMAGES[] = {{"image", l_image}, {"image_placed", l_image_placed}, {NULL, NULL}};
