#include "status/supersession.h"
