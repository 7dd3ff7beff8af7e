#include "git/changes.h"
