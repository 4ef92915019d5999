// The library is loaded when a bus is opened, since it brings in seven others, which would slow the
// start of every command.
#include <dlfcn.h>
#include <systemd/sd-bus.h>

#define SD_BUS_FUNCTIONS(X) \
  X(close_unref) X(error_free) X(error_set) X(get_events) X(get_fd) X(message_append_array) \
  X(message_append_basic) X(message_close_container) X(message_enter_container) \
  X(message_exit_container) X(message_get_error) X(message_get_expect_reply) \
  X(message_get_interface) X(message_get_member) X(message_get_path) \
  X(message_get_reply_cookie) X(message_get_sender) X(message_is_method_call) \
  X(message_new_method_call) X(message_new_method_error) X(message_new_method_return) \
  X(message_new_signal) X(message_open_container) X(message_peek_type) X(message_read_array) \
  X(message_read_basic) X(message_set_auto_start) X(message_unref) X(new) X(open_system) \
  X(process) X(send) X(set_address) X(set_bus_client) X(start)

// The library's functions, by their names without `sd_bus_`.
struct sd_bus_library {
#define SD_BUS_MEMBER(name) __typeof__(&sd_bus_##name) name;
  SD_BUS_FUNCTIONS(SD_BUS_MEMBER)
};

// Returns whether all of them were found.
static inline _Bool sd_bus_load(struct sd_bus_library *library) {
  void *handle = dlopen("libsystemd.so.0", RTLD_LAZY);
#define SD_BUS_FIND(name) &&(library->name = (__typeof__(&sd_bus_##name))dlsym(handle, "sd_bus_" #name))
  return handle SD_BUS_FUNCTIONS(SD_BUS_FIND);
}
