#include <sqlite3.h>

// Swift does not import variadic functions.
static inline int sqlite_keep_log_on_close(sqlite3 *database) {
  return sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)0);
}

// Nor macros that hold a cast.
static inline sqlite3_destructor_type sqlite_transient(void) { return SQLITE_TRANSIENT; }
