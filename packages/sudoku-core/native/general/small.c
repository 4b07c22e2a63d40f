/* The search for boards of up to 11x11. */
enum { SIZE = 11, WORDS = 2 };
#include "search.h"

const Searcher small_searcher = {start, advance};
