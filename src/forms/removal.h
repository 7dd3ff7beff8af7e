#include "forms/edit.h"
