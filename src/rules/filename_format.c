#include "base/path.h"
#include "edit/demands.h"
#include "rules/check.h"
#include "style/naming.h"

/* A file that is no record only because its name has no number counts too. */
static void check_by_pattern(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (FileId file = 0; file < snapshot->file_count; file++) {
        const Record *record = snapshot->records[file];
        Str path = record->identity->path;
        if (record->is_page && !str_list_has(snapshot->cache->workspace->unmarked, path))
            continue;
        Str name = demands_name(check->arena, record);
        if (!demands_match_name(check->settings, name))
            check_report(check, record, at_offset(record, 0),
                         "the name `%s` does not match `%s`; rename the file, as `adrfix rename` "
                         "does",
                         excerpt(check, name),
                         excerpt(check, str_of(demands_name_form(check->settings))));
    }
}

/* It was copied, and got a name and a number of its own. With the other's number, it is for
 * `number-mismatch`. */
static void check_title(Check *check, const Record *record) {
    Share shared = name_words_in(record->identity, record->title.words);
    const Record *owner = shared.all && !shared.yes ? title_owner(check->snapshot, record) : NULL;
    if (!owner || identities_share_an_id(owner->identity, record->identity))
        return;
    EACH (const OwnNumber, number, record->numbers)
        if (!numbering_agrees(number->digits, record->identity))
            return;
    check_report(check, record, at_offset(record, 0),
                 "the name has no word of the title, which is that of %s; `adrfix rename %s TITLE` "
                 "gives the record its own",
                 id_of(check, owner), as_operand(check, record));
}

static void check_by_habit(Check *check) {
    Arena scratch = {0};
    Namings namings = namings_poll(&scratch, check->snapshot);
    EACH (Naming *const, naming, namings)
        EACH (const Record *const, record, (*naming)->records) {
            /* With the others' pattern, a twin's name would clash all the more. */
            if (!check_heeds(check, record_index(*record)) || (*record)->identity->twin)
                continue;
            Str slip = naming_slip(*naming, *record);
            if (slip.len)
                check_report(check, *record, at_offset(*record, 0),
                             "the name %.*s; `adrfix rename %s` mends it", FMT(slip),
                             as_operand(check, *record));
            else
                check_title(check, *record);
        }
    arena_free(&scratch);
}

/* Whoever asks for the rule by name, and mostly follows MADR, means MADR's pattern. */
static bool has_a_pattern(Check *check) {
    Share matching = {0};
    for (size_t i = 0; check->asked_for[RULE_NUMBER_filename_format] && i < check->snapshot->count;
         i++)
        share_cast(&matching,
                   demands_match_name(check->settings,
                                      demands_name(check->arena, check->snapshot->records[i])));
    return demands_a_name(check->settings) || is_majority(matching);
}

/* Only the name matters, so a broken record counts too. */
static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    if (has_a_pattern(check))
        check_by_pattern(check);
    else
        check_by_habit(check);
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        const Record *page = snapshot->records[file];
        if (page->is_stray && !name_is_markdown(page->identity->path))
            check_report(check, page, at_offset(page, 0),
                         "the record has no extension, so it is not rendered, listed or checked; "
                         "`adrfix rename %s` adds one",
                         as_operand(check, page));
    }
}

const Rule rule_filename_format = {
    .name = "filename-format",
    .stage = STAGE_REPORT,
    .level = LEVEL_WARN,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A file name off the collection's pattern, or a record with no extension",
    .why =
        "Such a record sorts out of place, or is not found at all. A name is off if its prefix, "
        "padding, separator after the number or ending differ from its series' habit and at most "
        "one other name does the same, if it misspells a word of the title, or if it shares "
        "none with a title that is another record's. The "
        "`filename-format` setting gives a pattern instead, which a file with no number among "
        "numbered records must match too; a record with a folder of its own goes by that "
        "folder's name and `.md`. Naming the rule under `rules` without `habits: true`, or "
        "selecting it where most names match, asks for `^[0-9]{4}-[a-z0-9-]+\\.md$`.",
    .fix = "None here. `adrfix rename FILE` brings the name into the habit, and mends what refers "
           "to it.",
    .example = " # 0006-use-queues.md\n"
               " # 7_Use_Postgres.md\n",
};
