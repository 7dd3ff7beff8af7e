#include "config/language.h"

const Language ENGLISH = {"English", {"Superseded by ", ""}, {"Supersedes ", ""}};
