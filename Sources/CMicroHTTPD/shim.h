// Swift imports neither variadic functions nor macros with casts.
#include <microhttpd.h>

static const ssize_t mhd_end_of_stream = MHD_CONTENT_READER_END_OF_STREAM;

// `begin` sees each request's raw target, and returns the context that `advance` and `end` get.
static inline struct MHD_Daemon *mhd_start(
    int socket, unsigned connection_limit, unsigned idle_seconds, void *server,
    void *(*begin)(void *, const char *, struct MHD_Connection *),
    MHD_AccessHandlerCallback advance, MHD_RequestCompletedCallback end) {
  return MHD_start_daemon(
      MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, advance, server,
      MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_CONNECTION_LIMIT, connection_limit,
      MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds, MHD_OPTION_URI_LOG_CALLBACK, begin, server,
      MHD_OPTION_NOTIFY_COMPLETED, end, server, MHD_OPTION_END);
}

static inline struct MHD_Response *mhd_copied_response(const void *bytes, size_t count) {
  return MHD_create_response_from_buffer(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}

static inline int mhd_socket(struct MHD_Connection *connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
