#include "studio/http.h"

#include <microhttpd.h>
#include <netinet/in.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "job/recipe.h"

enum { MOST_POSTED = 16 << 20 };

Answer answer_json(json_t *value) {
  Answer answer = {.status = 200, .type = "application/json", .file = -1};
  recipe_print(value, false, &answer.body);
  json_decref(value);
  return answer;
}

Answer answer_error(unsigned status, const char *message) {
  Answer answer = {.status = status, .type = "text/plain; charset=utf-8", .file = -1};
  text_print(&answer.body, "%s\n", message);
  return answer;
}

Answer answer_file(int file, const char *type) {
  return (Answer){.status = 200, .type = type, .file = file};
}

static enum MHD_Result respond(struct MHD_Connection *connection, unsigned status, const char *type,
                               struct MHD_Response *response) {
  const char *const HEADERS[][2] = {
      {"Content-Type", type},
      {"Cache-Control", "no-store"},
      {"X-Content-Type-Options", "nosniff"},
      {"Referrer-Policy", "same-origin"},
      {"Content-Security-Policy",
       "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'"}};
  for (size_t i = 0; i < COUNT_OF(HEADERS); i++)
    MHD_add_response_header(response, HEADERS[i][0], HEADERS[i][1]);
  enum MHD_Result result = MHD_queue_response(connection, status, response);
  MHD_destroy_response(response);
  return result;
}

static enum MHD_Result respond_with(struct MHD_Connection *connection, Answer answer) {
  if (answer.stream)
    return respond(connection, answer.status, answer.type,
                   MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 1 << 18, answer.stream,
                                                     answer.stream_state, answer.stream_end));
  struct stat status = {0};
  if (answer.file >= 0) fstat(answer.file, &status);
  return respond(connection, answer.status, answer.type,
                 answer.file >= 0
                     ? MHD_create_response_from_fd64((uint64_t)status.st_size, answer.file)
                     : MHD_create_response_from_buffer_with_free_callback(
                           answer.body.count, answer.body.at, memory_free));
}

static bool names_us(const HttpServer *server, const char *scheme, const char *header) {
  char by_number[40], by_name[40];
  snprintf(by_number, sizeof by_number, "%s127.0.0.1:%d", scheme, server->port);
  snprintf(by_name, sizeof by_name, "%slocalhost:%d", scheme, server->port);
  return header && (!strcmp(header, by_number) || !strcmp(header, by_name));
}

static bool is_welcome(const HttpServer *server, struct MHD_Connection *connection,
                       const char *url) {
  const char *origin = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Origin");
  size_t size = strlen(server->prefix);
  int differs = strlen(url) < size;
  for (size_t i = 0; i < size && url[i]; i++)
    differs |= url[i] ^ server->prefix[i]; // In a time that tells nothing.
  return (!differs || !strcmp(url, "/resume")) &&
         names_us(server, "", MHD_lookup_connection_value(connection, MHD_HEADER_KIND, "Host")) &&
         (!origin || names_us(server, "http://", origin));
}

static enum MHD_Result handle(void *context, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **state) {
  (void)version;
  HttpServer *server = context;
  if (!is_welcome(server, connection, url))
    return respond_with(connection,
                        answer_error(403, "open the address that `craze live` printed"));
  if (!strcmp(url, "/resume"))
    return respond_with(connection, server->resume(server->context, server->token));
  if (!*state) {
    text_add(*state = NEW(Text, 1), "", 0);
    return MHD_YES;
  }
  Text *posted = *state;
  if (*upload_size) {
    text_add(posted, upload, *upload_size);
    *upload_size = 0;
    return posted->count <= MOST_POSTED ? MHD_YES : MHD_NO;
  }
  const char *path = url + strlen(server->prefix);
  if (!strcmp(method, "POST"))
    return respond_with(connection, server->post(server->context, path, posted));
  if (strcmp(method, "GET") != 0)
    return respond_with(connection, answer_error(405, "use GET or POST"));
  return respond_with(connection, server->get(server->context, path));
}

static void forget(void *context, struct MHD_Connection *connection, void **state,
                   enum MHD_RequestTerminationCode reason) {
  (void)context, (void)connection, (void)reason;
  if (*state) array_free((Text *)*state);
  memory_free(*state);
  *state = NULL;
}

void http_make_token(char token[HTTP_TOKEN_SIZE]) {
  uint8_t secret[HTTP_TOKEN_SIZE / 2];
  if (getentropy(secret, sizeof secret))
    give_up("cannot make a token: the system has no random numbers");
  for (size_t i = 0; i < sizeof secret; i++) snprintf(token + 2 * i, 3, "%02x", secret[i]);
}

bool http_start(HttpServer *server, int port, Error *error) {
  http_make_token(server->token);
  snprintf(server->prefix, sizeof server->prefix, "/%s/", server->token);
  struct sockaddr_in loopback = {.sin_family = AF_INET,
                                 .sin_port = htons((uint16_t)port),
                                 .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
  server->daemon = MHD_start_daemon(
      MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC, (uint16_t)port,
      NULL, NULL, handle, server, MHD_OPTION_SOCK_ADDR, &loopback, MHD_OPTION_NOTIFY_COMPLETED,
      forget, NULL, MHD_OPTION_CONNECTION_LIMIT, 128U, MHD_OPTION_END);
  if (!server->daemon)
    return fail(error, "cannot listen on port %d; it may be in use, so choose another with --port",
                port);
  server->port = MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
  return true;
}

void http_stop(HttpServer *server) {
  MHD_stop_daemon(server->daemon);
}
