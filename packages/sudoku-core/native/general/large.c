/* The search for boards from 12x12. */
enum { SIZE = 16, WORDS = 4 };
#include "search.h"

const Searcher large_searcher = {start, advance};
