#ifndef ADRFIX_EDIT_DEMANDS_H
#define ADRFIX_EDIT_DEMANDS_H

/* What the settings demand of a record beyond its profile: certain statuses, fields, sections and
 * dates. Rules report what falls short, and no fix may write it. */
#include "forms/edit.h"
#include "snapshot/snapshot.h"

/* As the whole value of a key. */
bool demands_allow_words(const Settings *settings, Str status);
bool demands_allow_status(const Settings *settings, const StatedStatus *status);

/* The statement with a value that `date-key` names, or else the date's; may be NULL. */
const Statement *demands_date(const Record *record);
/* False if `plain-dates` is set and it is more than a day, other than as a YAML timestamp. */
bool demands_allow_date(const Settings *settings, const Statement *date);

/* The name that `filename-format` judges: for a record with a folder of its own, the folder's. */
Str demands_name(Arena *arena, const Record *record);
/* Whether names must match a pattern: their own, or MADR's. Else the habit decides. */
bool demands_a_name(const Settings *settings);
bool demands_match_name(const Settings *settings, Str name);
static inline bool demands_allow_name(const Settings *settings, Str name) {
    return !demands_a_name(settings) || demands_match_name(settings, name);
}
/* The pattern, for a message. */
const char *demands_name_form(const Settings *settings);

/* The headings that `required-sections` wants where it runs. */
StrList demands_sections(Arena *arena, const Settings *settings);
/* Those of `wanted` that no heading of the text, or of the record, matches. */
StrList demands_missing_sections(Arena *arena, const Document *document, StrList wanted);

/* Why the edit must not be made, as far as it shows by itself; else NULL. */
const char *demands_obstacle(const Settings *settings, const Edit *edit);
/* How an edited record fails a demand that it met before, other than `paired-keys`; else empty. */
Str demands_newly_unmet(Arena *arena, const Snapshot *after, const Record *old, const Record *now);
/* Whether it fails that one so. */
bool demands_gain_a_lone_key(Arena *arena, const Snapshot *after, const Record *old,
                             const Record *now);
Str demands_status_rejection(Arena *arena, const Settings *settings, Str status);

#endif
