// The library is loaded when an archive is opened, since it brings in OpenSSL, which would slow the
// start of every command.
#include <dlfcn.h>
#include <zip.h>

#define ZIP_FUNCTIONS(X) \
  X(close) X(discard) X(error_code_zip) X(error_fini) X(error_to_data) X(fclose) X(file_add) \
  X(fopen_index) X(fread) X(get_error) X(get_num_entries) X(open) X(open_from_source) \
  X(set_file_compression) X(source_buffer) X(source_file) X(source_free) \
  X(source_function_create) X(source_seek_compute_offset) X(stat_index) X(strerror)

// The library's functions, by their names without `zip_`.
struct zip_library {
#define ZIP_MEMBER(name) __typeof__(&zip_##name) name;
  ZIP_FUNCTIONS(ZIP_MEMBER)
};

// Returns whether all of them were found. Debian 12 gives the same interface the number 4.
static inline _Bool zip_load(struct zip_library *library) {
  void *handle = dlopen("libzip.so.5", RTLD_LAZY) ?: dlopen("libzip.so.4", RTLD_LAZY);
#define ZIP_FIND(name) &&(library->name = (__typeof__(&zip_##name))dlsym(handle, "zip_" #name))
  return handle ZIP_FUNCTIONS(ZIP_FIND);
}

// Swift does not import macros that call other macros.
static const zip_int64_t zip_seekable_commands = ZIP_SOURCE_SUPPORTS_SEEKABLE;
