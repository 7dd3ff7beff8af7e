#include "words/lexicon.h"
