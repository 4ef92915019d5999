// The library is loaded when a server starts, since it brings in GnuTLS, which would slow the start
// of every other command. Swift imports neither variadic functions nor macros with casts.
#include <dlfcn.h>
#include <microhttpd.h>

#define MHD_FUNCTIONS(X)                                                                   \
  X(start_daemon) X(stop_daemon) X(suspend_connection) X(resume_connection)                \
  X(get_connection_values) X(get_connection_info) X(create_response_from_buffer)           \
  X(create_response_from_fd64) X(create_response_from_callback) X(add_response_header)     \
  X(queue_response) X(destroy_response)

// The library's functions, by their names without `MHD_`.
struct mhd_library {
#define MHD_MEMBER(name) __typeof__(&MHD_##name) name;
  MHD_FUNCTIONS(MHD_MEMBER)
};

// Returns whether all of them were found.
static inline _Bool mhd_load(struct mhd_library *library) {
  void *handle = dlopen("libmicrohttpd.so.12", RTLD_LAZY);
#define MHD_FIND(name) &&(library->name = (__typeof__(&MHD_##name))dlsym(handle, "MHD_" #name))
  return handle MHD_FUNCTIONS(MHD_FIND);
}

static const ssize_t mhd_end_of_stream = MHD_CONTENT_READER_END_OF_STREAM;

// `begin` sees each request's raw target, and returns the context that `advance` and `end` get.
static inline struct MHD_Daemon *mhd_start(
    struct mhd_library library, int socket, unsigned connection_limit, unsigned idle_seconds,
    void *server, void *(*begin)(void *, const char *, struct MHD_Connection *),
    MHD_AccessHandlerCallback advance, MHD_RequestCompletedCallback end) {
  return library.start_daemon(
      MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, advance, server,
      MHD_OPTION_LISTEN_SOCKET, socket, MHD_OPTION_CONNECTION_LIMIT, connection_limit,
      MHD_OPTION_CONNECTION_TIMEOUT, idle_seconds, MHD_OPTION_URI_LOG_CALLBACK, begin, server,
      MHD_OPTION_NOTIFY_COMPLETED, end, server, MHD_OPTION_END);
}

static inline int mhd_socket(struct mhd_library library, struct MHD_Connection *connection) {
  return library.get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}
