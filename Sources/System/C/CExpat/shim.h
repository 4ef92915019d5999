#include <expat.h>

// The newest expat deprecates this call for one that older ones lack.
static inline XML_Size expat_current_line(XML_Parser parser) { return XML_GetCurrentLineNumber(parser); }
