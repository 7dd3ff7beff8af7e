#include "status/status_case.h"

void case_tally_add(CaseTally *tally, StatusText status, Str written) {
    Str word = status.word.len ? status.word : written;
    size_t first = 0;
    while (first < word.len && !is_letter(word.data[first]))
        first++;
    tally->all++;
    if (!is_upper(str_at(word, first)))
        return;
    tally->capitalised++;
    /* `WIP` is written so in title case too. */
    if (status.fault || status.allowed || status_is_foreign(status) || str_among(word, "wip"))
        return;
    ++*(is_upper(str_last(word)) ? &tally->upper : &tally->title);
}

StatusCase case_tally_result(CaseTally tally) {
    if (2 * tally.capitalised <= tally.all)
        return CASE_LOWER;
    return tally.upper > tally.title ? CASE_UPPER : CASE_TITLE;
}
