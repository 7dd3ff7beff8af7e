#include "style/convention.h"

#include "status/status_case.h"

enum { ENOUGH_RECORDS = 5 };

static bool is_most(size_t some, size_t all) {
    return some >= ENOUGH_RECORDS && 2 * some > all;
}

static bool has(const Record *record, Key key) {
    return record_statement(record, key, IN_FRONTMATTER) != NULL;
}

Detection convention_detect(Arena *arena, const Record *const *records, size_t count,
                            bool has_ontology) {
    size_t forward = 0;
    CaseTally cases = {0};
    bool any_domain = false;
    for (size_t i = 0; i < count; i++) {
        const Record *record = records[i];
        const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
        forward += has(record, KEY_IMPLEMENTS) && has(record, KEY_DEPENDS_ON) &&
                   has(record, KEY_SUPERSEDES);
        if (status)
            case_tally_add(&cases, status->text, statement_text(status->statement));
        any_domain = any_domain || has(record, KEY_DOMAIN);
    }
    if (has_ontology)
        return (Detection){convention_of(PROFILE_FORWARD), STR("docs/ontology/odr exists")};
    if (is_most(forward, count))
        return (Detection){
            convention_of(PROFILE_FORWARD),
            str_format(arena, "%zu of %zu records carry supersedes, depends-on and implements",
                       forward, count)};
    if (!is_most(cases.capitalised, cases.all))
        return (Detection){convention_of(PROFILE_MADR),
                           STR("the records show no other convention")};
    Convention convention = convention_of(any_domain ? PROFILE_BLUEPRINT : PROFILE_MADR);
    convention.status_case = case_tally_result(cases);
    bool is_upper_case = convention.status_case == CASE_UPPER;
    return (Detection){convention,
                       str_format(arena, "%zu of %zu statuses are %s%s",
                                  is_upper_case ? cases.upper : cases.capitalised, cases.all,
                                  is_upper_case ? "in capitals" : "capitalised",
                                  any_domain ? ", and records have a domain" : "")};
}

Str convention_describe(Arena *arena, Convention convention) {
    Str name = str_of(PROFILES.items[convention.profile]);
    if (convention.status_case == convention_of(convention.profile).status_case)
        return name;
    return str_format(arena, "%.*s with `status-case: %s`", FMT(name),
                      STATUS_CASES.items[convention.status_case]);
}
