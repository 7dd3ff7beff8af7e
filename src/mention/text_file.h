#include "mention/mention.h"
