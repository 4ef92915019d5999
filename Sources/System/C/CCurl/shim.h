#include <curl/curl.h>

// Swift can't call variadic functions. Each of these takes the address that dlsym gave.

typedef CURLcode (*curl_setopt_function)(CURL *, CURLoption, ...);

static inline CURLcode curl_set_pointer(void *setopt, CURL *handle, CURLoption option, const void *value) {
  return ((curl_setopt_function)setopt)(handle, option, value);
}

static inline CURLcode curl_set_long(void *setopt, CURL *handle, CURLoption option, long value) {
  return ((curl_setopt_function)setopt)(handle, option, value);
}

static inline long curl_get_status(void *getinfo, CURL *handle) {
  long status = 0;
  ((CURLcode (*)(CURL *, CURLINFO, ...))getinfo)(handle, CURLINFO_RESPONSE_CODE, &status);
  return status;
}
