#include "markdown/table.h"
