// What the studio remembers of a script from one start to the next, in a file that only its user
// can read: the port, the variation in hand, the script's modules, and a key.
//
// Each start has a new token. A page that was left open learns it from session_seal, with the key
// that it got earlier. It never sends that key, so whatever else listens on the port learns
// nothing.
#pragma once

#include <glib.h>
#include <jansson.h>

typedef struct {
  char *path;
  json_t *all; // `key`, and perhaps `port`, `variation`, `modules` and `theme`.
  GMutex lock;
} Session;

void session_open(Session *session, const char *script);
void session_close(Session *session);

// A new reference, or NULL.
json_t *session_get(Session *session, const char *name);
void session_set(Session *session, const char *name, const json_t *value);

// `nonce`, `sealed` and `proof`, in hexadecimal. With H as HMAC-SHA-256 under the key, the token is
// `sealed` XOR H(nonce), and `proof` is H(token).
json_t *session_seal(Session *session, const char *token);
