#include "yaml/edit.h"
