#include "record/title.h"
