// Swift's Glibc module lacks these functions.
#include <malloc.h>
