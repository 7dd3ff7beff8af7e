#include "status/status.h"
