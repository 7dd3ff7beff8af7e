#include "words/date.h"
