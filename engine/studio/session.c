#include "studio/session.h"

#include <stdlib.h>
#include <string.h>

#include "studio/http.h"

void session_open(Session *session, const char *script) {
  char *name = g_compute_checksum_for_string(G_CHECKSUM_SHA256, script, -1);
  *session =
      (Session){.path = g_strdup_printf("%s/craze/%.32s.json", g_get_user_state_dir(), name)};
  g_free(name);
  session->all = json_load_file(session->path, 0, NULL);
  if (json_is_string(json_object_get(session->all, "key"))) return;
  json_decref(session->all);
  char key[HTTP_TOKEN_SIZE];
  http_make_token(key);
  session->all = json_pack("{ss}", "key", key);
}

void session_close(Session *session) {
  json_decref(session->all);
  g_free(session->path);
}

json_t *session_get(Session *session, const char *name) {
  g_mutex_lock(&session->lock);
  json_t *value = json_deep_copy(json_object_get(session->all, name));
  g_mutex_unlock(&session->lock);
  return value;
}

// The studio works without the file, so a failure to write it is passed over.
void session_set(Session *session, const char *name, const json_t *value) {
  g_mutex_lock(&session->lock);
  json_object_set_new(session->all, name, json_deep_copy(value));
  char *folder = g_path_get_dirname(session->path), *text = json_dumps(session->all, 0);
  if (text && !g_mkdir_with_parents(folder, 0700))
    g_file_set_contents_full(session->path, text, -1,
                             G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                             0600, NULL);
  free(text);
  g_free(folder);
  g_mutex_unlock(&session->lock);
}

static char *sign(const json_t *key, const char *text) {
  return g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)json_string_value(key),
                                   json_string_length(key), text, -1);
}

json_t *session_seal(Session *session, const char *token) {
  char nonce[HTTP_TOKEN_SIZE], sealed[HTTP_TOKEN_SIZE] = "";
  http_make_token(nonce);
  json_t *key = session_get(session, "key");
  char *pad = sign(key, nonce), *proof = sign(key, token);
  for (size_t i = 0; token[i]; i++)
    sealed[i] =
        "0123456789abcdef"[(g_ascii_xdigit_value(token[i]) ^ g_ascii_xdigit_value(pad[i])) & 15];
  json_t *answer = json_pack("{ss ss ss}", "nonce", nonce, "sealed", sealed, "proof", proof);
  g_free(proof);
  g_free(pad);
  json_decref(key);
  return answer;
}
