/* Reads `.adrfix.yml`. */
#ifndef ADRFIX_CONFIG_CONFIG_FILE_H
#define ADRFIX_CONFIG_CONFIG_FILE_H

#include "config/settings.h"

/* `name` is for messages. `profile`, if not NULL, beats the file's; the file's other settings
 * beat the profile's. */
bool config_parse(Arena *arena, Str name, Str text, const Profile *profile, Settings *settings,
                  Error *error);

/* Puts "FILE:LINE: " before the error's message. Always false. */
bool config_locate_error(const Settings *settings, size_t line, Error *error);

#endif
