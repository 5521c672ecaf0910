// HTTP on loopback, with a thread for each connection. Every address begins with a secret token,
// so a page's own relative addresses carry it. The Host and the Origin are checked too.
#pragma once

#include <jansson.h>
#include <sys/types.h>

#include "base/text.h"

// A body, a file or a stream. The answer owns whichever it has.
typedef struct {
  unsigned status;
  const char *type;
  Text body;
  int file; // Or -1.
  // Waits for more bytes, and returns their count, or -1 at the end.
  ssize_t (*stream)(void *state, uint64_t position, char *buffer, size_t room);
  void *stream_state;
  void (*stream_end)(void *state);
} Answer;

// Takes over `value`.
Answer answer_json(json_t *value);
Answer answer_error(unsigned status, const char *message);
Answer answer_file(int file, const char *type);

enum { HTTP_TOKEN_SIZE = 33 };

// 128 random bits in hexadecimal.
void http_make_token(char token[HTTP_TOKEN_SIZE]);

typedef struct {
  // `path` is what follows the token.
  Answer (*get)(void *context, const char *path);
  Answer (*post)(void *context, const char *path, const Text *posted);
  Answer (*resume)(void *context, const char *token); // For /resume, the one address without it.
  void *context;
  // http_start fills in the rest.
  char token[HTTP_TOKEN_SIZE], prefix[HTTP_TOKEN_SIZE + 2]; // The token between slashes.
  int port;
  struct MHD_Daemon *daemon;
} HttpServer;

// `port` may be 0 for any.
bool http_start(HttpServer *server, int port, Error *error);
void http_stop(HttpServer *server);
