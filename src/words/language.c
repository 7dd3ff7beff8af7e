#include "words/language.h"

#define ADDRESS_OF_LANGUAGE(name) &(name),
const Language *const LANGUAGES[LANGUAGE_COUNT] = {ALL_LANGUAGES(ADDRESS_OF_LANGUAGE)};
