#include "edit/demands.h"
#include "rules/check.h"

/* Only the name matters, so a broken record counts too, and so does a file that is no record only
 * because its name has no number. */
static void check_files(Check *check) {
    const Snapshot *snapshot = check->snapshot;
    for (FileId file = 0; file < snapshot->file_count; file++) {
        const Record *record = snapshot->records[file];
        Str path = record->identity->path;
        if (record->is_page && !str_list_has(snapshot->cache->workspace->unmarked, path))
            continue;
        Str name = demands_name(check->arena, record);
        if (!demands_allow_name(check->settings, name))
            check_report(check, record, at_offset(record, 0),
                         "the name `%s` does not match `%s`; rename the file", excerpt(check, name),
                         excerpt(check, str_of(demands_name_form(check->settings))));
    }
}

const Rule rule_filename_format = {
    .name = "filename-format",
    .stage = STAGE_REPORT,
    .runs = RUNS_ON_REQUEST,
    .level = LEVEL_WARN,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A file name outside the team's pattern",
    .why = "Such a record sorts out of place, or is not found at all. The `filename-format` "
           "setting gives the pattern and turns the rule on; the default is "
           "`^[0-9]{4}-[a-z0-9-]+\\.md$`. A file with no number among numbered records is checked "
           "too, but no README, index or template. A record with a folder of its own goes by "
           "that folder's name and `.md`.",
    .fix = "None.",
    .example = " # 0007_Use_Postgres.md\n",
};
