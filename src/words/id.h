/* The grammar of a record's ID: a prefix, a gap, digits and a letter, of which only the digits are
 * needed. `ADR-0042`, `adr 42`, `ADR #42`, `ONT-0071a`, `0042`. It knows no repository; which
 * prefixes the records have is for repo/catalog.h. */
#ifndef ADRFIX_WORDS_ID_H
#define ADRFIX_WORDS_ID_H

#include "base/str.h"

/* What a record is called that has no prefix in its name. */
#define USUAL_PREFIX "ADR"

/* The parts, for a pattern that has an ID among other things. None has a group. */
#define ID_GENERAL_WORDS "decision|decision record|architecture decision record"
#define ID_GENERAL_PREFIXES "adr|madr|" ID_GENERAL_WORDS
#define ID_SERIES_PREFIXES "odr|ont|rfc|dr"
#define ID_USUAL_PREFIX "(?i:" ID_GENERAL_PREFIXES "|" ID_SERIES_PREFIXES ")"
#define ID_ANY_PREFIX "(?:[A-Za-z]+(?:[-_][A-Za-z]+)*)"
#define ID_GAP "(?:[-_ #\\x{A0}\\x{2010}-\\x{2013}]|\\\\[-_#]|%20|&nbsp;){0,2}"
#define ID_DIGITS_PATTERN "(?:\\d{1,18}[a-z]?(?![[:alnum:]]))"
/* A template's stand-in for the digits. */
#define ID_PLACEHOLDER "(?:X{2,}|N{3,}|x{3,}|\\{\\w+\\})"
/* A draft's: `XXXX`, `00xx`, `NNN`. */
#define ID_DRAFT_DIGITS "(?:\\d*(?:X{2,}|x{2,}|N{3,}|n{3,}|\\?{2,})|00+[XN])"
/* What number_is_evident accepts, near enough to find the end of one. */
#define ID_EVIDENT "(?:\\b(?:" ID_USUAL_PREFIX ID_GAP "|[A-Z]+-|(?=0))" ID_DIGITS_PATTERN ")"

enum { LONGEST_PREFIX = 48 };

typedef struct {
    Str prefix; /* as written; empty for a bare number */
    Str digits;
    char suffix; /* the `a` of ONT-0071a, or NUL */
} Number;

/* Reads the ID that `text` starts with. Returns its length, or 0. A date is none. */
size_t number_read(Str text, Number *number);
/* The length of the gap that `text` starts with, as between a prefix and its digits. */
size_t number_gap_length(Str text);
/* The length of a leading 2020-09-26 or 20200926, with a time stamp's further digits; else 0. */
size_t number_date_length(Str text);
/* The same for `12` and `0012`, and another for `0012a`. */
static inline Str digits_key(Str digits) {
    return str_from(digits, str_skip_set(digits, 0, "0"));
}
/* `042`, but neither `42` nor the `09` of a time or a date. */
bool number_is_padded(Number number);
/* Whether it looks like an ID whatever records there are: `adr 8`, `SEC-8`, `008` and `api-008`,
 * but not `8`, `S3` or `java-8`. */
bool number_is_evident(Number number);

/* `ADR`, in any letter case. */
bool prefix_is_usual(Str prefix);
/* It may stand before any record's number, whatever the files are called: `ADR`, `Decision`. */
bool prefix_is_general(Str prefix);

/* A field that is there to hold a document's own ID: `id`, `ADR No.`, `decision_id`. */
bool label_is_for_id(Str label);
/* A key that places a page in a site's menu, and may hold its number for that. */
bool label_is_for_position(Str label);
/* One that keeps a page out of that menu. */
bool label_is_for_hiding(Str label);

#endif
