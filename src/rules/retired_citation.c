#include "mention/citation.h"
#include "rules/check.h"

static void report(Check *check, FileId file, TextFile *text, const Citation *citation) {
    const Record *record = citation->record;
    RecordList current = snapshot_current(check->snapshot, record);
    StrList ids = {0};
    EACH (const Record *const, successor, current)
        PUSH(text->arena, &ids, (*successor)->identity->id);
    Str advice = STR("no record is known to take its place");
    if (ids.count)
        advice = CONCAT(text->arena, STR("see "), str_join(text->arena, ids, " and "));
    Span span = citation->mention.span;
    Spot spot = {span, STR("citation"), str_span(text->text, span)};
    check_report_in(check, file, spot_about_record(spot, KEY_OTHER, record->identity),
                    "%s is %s; %.*s", id_of(check, record),
                    status_name(snapshot_retired_as(check->snapshot, record)), FMT(advice));
}

static bool any_is_retired(const Snapshot *snapshot) {
    for (size_t i = 0; i < snapshot->count; i++)
        if (snapshot_retired_as(snapshot, snapshot->records[i]))
            return true;
    return false;
}

static void check_file(Check *check, FileId file, TextFile *text) {
    if (text->record || !any_is_retired(check->snapshot))
        return;
    CitationList stale = citations_gone_stale(check->snapshot, text, citations_in(text));
    EACH (const Citation, citation, stale)
        report(check, file, text, citation);
}

const Rule rule_retired_citation = {
    .name = "retired-citation",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check_file = check_file,
    .finds = "A citation of a superseded, deprecated or rejected record",
    .why = "The code or page gives as its reason a decision that no longer holds. What speaks of "
           "the past is passed over: records, indexes, changelogs, plans, reports, dated and "
           "archived documents, "
           "files that are not to be edited, and a line that names the successor too or calls the "
           "record retired. So are a test's data and a web page's text.",
    .fix = "None: the code may have to change, and not only its comment. The message names what "
           "holds now.",
    .example = "-// There is one store (ADR-0001).\n"
               "+// Each feature has its own store (ADR-0002).\n",
};
