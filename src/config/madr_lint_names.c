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
