#include "repo/folder.h"
