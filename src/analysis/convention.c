#include "analysis/convention.h"

enum { ENOUGH_RECORDS = 5 };

static bool is_most(size_t some, size_t all) {
    return some >= ENOUGH_RECORDS && 2 * some > all;
}

static bool has(const Record *record, Key key) {
    return record_statement(record, key, IN_FRONTMATTER) != NULL;
}

static bool is_capitalised(const StatedStatus *status) {
    Str text = status->text.word.len ? status->text.word : statement_text(status->statement);
    size_t first = 0;
    while (first < text.len && !is_letter(text.data[first]))
        first++;
    return is_upper(str_at(text, first));
}

Detection convention_detect(Arena *arena, const Record *const *records, size_t count,
                            bool has_ontology) {
    size_t forward = 0;
    size_t statuses = 0;
    size_t capitalised = 0;
    bool any_domain = false;
    for (size_t i = 0; i < count; i++) {
        const Record *record = records[i];
        const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
        forward += has(record, KEY_IMPLEMENTS) && has(record, KEY_DEPENDS_ON) &&
                   has(record, KEY_SUPERSEDES);
        statuses += status != NULL;
        capitalised += status && is_capitalised(status);
        any_domain = any_domain || has(record, KEY_DOMAIN);
    }
    if (has_ontology)
        return (Detection){convention_of(PROFILE_FORWARD), STR("docs/ontology/odr exists")};
    if (is_most(forward, count))
        return (Detection){
            convention_of(PROFILE_FORWARD),
            str_format(arena, "%zu of %zu records carry supersedes, depends-on and implements",
                       forward, count)};
    if (!is_most(capitalised, statuses))
        return (Detection){convention_of(PROFILE_MADR),
                           STR("the records show no other convention")};
    Convention convention = convention_of(any_domain ? PROFILE_BLUEPRINT : PROFILE_MADR);
    convention.status_case = CASE_TITLE;
    return (Detection){convention,
                       str_format(arena, "%zu of %zu statuses are capitalised%s", capitalised,
                                  statuses, any_domain ? ", and records have a domain" : "")};
}

Str convention_describe(Arena *arena, Convention convention) {
    Str name = str_of(PROFILES.items[convention.profile]);
    if (convention.status_case == convention_of(convention.profile).status_case)
        return name;
    return str_format(arena, "%.*s with `status-case: %s`", FMT(name),
                      STATUS_CASES.items[convention.status_case]);
}
