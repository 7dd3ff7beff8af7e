/* What the user should hear beside the findings. */
#ifndef ADRFIX_ENGINE_NOTICES_H
#define ADRFIX_ENGINE_NOTICES_H

#include "engine/session.h"

void notices_before_reading(Session *session);
void notices_after_planning(Session *session);

#endif
