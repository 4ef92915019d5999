// Glibc names the locks of open files only with _GNU_SOURCE, which Swift does not define.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>

static const int open_file_lock_test = F_OFD_GETLK;
static const int open_file_lock_set = F_OFD_SETLK;
