#include "config/madr_lint_names.h"

static const MadrLintName NAMES[] = {
    {"madr/status-enum", "invalidStatus", "status-value"},
    {"madr/status-enum", "missingStatus", "missing-status"},
    {"madr/date-iso8601", "invalidDate", "date-format"},
    {"madr/date-iso8601", "missingDate", "missing-date"},
    {"madr/required-sections", "missingSection", "required-sections"},
    {"madr/filename-format", "invalidFilename", "filename-format"},
    {"madr/no-broken-links", "brokenLink", "broken-link"},
    {"madr/no-numbering-gap", "numberingGap", "numbering-gap"},
    {"madr/no-duplicate-numbering", "duplicateNumber", "duplicate-number"},
    {"madr/supersedes-bidirectional", "missingBackReference", "missing-back-reference"},
    {"madr/supersedes-bidirectional", "unknownReference", "unknown-reference"},
    {"madr/supersedes-bidirectional", "unknownReference", "reference-format", true},
};

const MadrLintNames MADR_LINT_NAMES = {NAMES, COUNT_OF(NAMES)};

bool madr_lint_name_means(Str name, const char *rule) {
    EACH_IN (const MadrLintName, known, NAMES)
        if (!known->only_overlaps && str_is(name, known->theirs) && strcmp(known->ours, rule) == 0)
            return true;
    return false;
}

enum { MOST_ALTERNATIVES = 256 };

/* The innermost braces first, so that nested ones need no counting. */
static bool expand(Arena *arena, Str glob, StrList *found) {
    size_t close = str_find_char(glob, '}');
    size_t open = close == NOT_FOUND ? NOT_FOUND : str_find_last(str_slice(glob, 0, close), '{');
    size_t folders = str_find(glob, STR("**/"));
    if (open == NOT_FOUND && folders == NOT_FOUND) {
        PUSH(arena, found, str_ends(glob, STR("/**")) ? str_slice(glob, 0, glob.len - 1) : glob);
        return found->count <= MOST_ALTERNATIVES;
    }
    Span varies = open == NOT_FOUND ? (Span){folders, folders + 3} : (Span){open, close + 1};
    Str choices =
        open == NOT_FOUND ? STR(",*/,") : CONCAT(arena, str_slice(glob, open + 1, close), STR(","));
    if (str_contains(choices, STR("..")))
        return false;
    while (choices.len)
        if (!expand(arena,
                    CONCAT(arena, str_slice(glob, 0, varies.start), str_cut(&choices, ','),
                           str_from(glob, varies.end)),
                    found))
            return false;
    return true;
}

bool glob_translate(Arena *arena, Str glob, StrList *patterns) {
    glob = str_starts(glob, STR("./")) ? str_from(glob, 2) : glob;
    if (str_has_any(glob, "/") && !str_starts(glob, STR("**/")))
        glob = CONCAT(arena, STR("**/"), glob);
    StrList found = {0};
    if (str_has_any(glob, "(|") || str_starts(glob, STR("!")) || str_starts(glob, STR("**/!")) ||
        !expand(arena, glob, &found))
        return false;
    EACH (const Str, pattern, found)
        if (pattern->len && !str_list_has(*patterns, *pattern))
            PUSH(arena, patterns, *pattern);
    return true;
}
