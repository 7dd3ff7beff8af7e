#include "snapshot/migration_limit.h"

static Str shown(const Snapshot *snapshot, Arena *arena, Str path) {
    return workspace_show(snapshot->backdrop->workspace, arena, path);
}

static MigrationLimit tool_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    const ToolUse *use = snapshot_tool(snapshot, record, TOOL_MISREADS_ANY_FRONTMATTER);
    if (!use && !record->document.frontmatter.exists)
        use = snapshot_tool(snapshot, record, TOOL_MISREADS_NEW_FRONTMATTER);
    if (!use)
        return (MigrationLimit){0};
    return (MigrationLimit){LIMIT_TOOL, str_format(arena, "%s (see %.*s)", use->tool->warning,
                                                   FMT(shown(snapshot, arena, use->settings)))};
}

static MigrationLimit script_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    const Reader *reader = record->document.frontmatter.exists
                               ? NULL
                               : readers_counting_lines(snapshot->backdrop->readers);
    if (!reader)
        return (MigrationLimit){0};
    return (MigrationLimit){
        LIMIT_SCRIPT,
        str_format(arena, "%.*s %s", FMT(shown(snapshot, arena, reader->path)),
                   reader->is_unread
                       ? "is outside the sparse checkout, and may read the records"
                       : "seems to read a record's first line, where frontmatter would stand")};
}

static bool has_liquid(const Record *record) {
    Str text = record->document.text;
    return str_contains(text, STR("{{")) || str_contains(text, STR("{%"));
}

/* In a record that has frontmatter, the site evaluates the Liquid already. */
static MigrationLimit liquid_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    const ToolUse *site =
        tool_reading(snapshot->backdrop->workspace, record->identity->path, TOOL_EVALUATES_LIQUID);
    if (!site || record->document.frontmatter.exists || !has_liquid(record))
        return (MigrationLimit){0};
    return (MigrationLimit){
        LIMIT_LIQUID, str_format(arena,
                                 "%s evaluates `{{ }}` and `{%% %%}` in a file that has "
                                 "frontmatter, even in code (see %.*s)",
                                 site->tool->name, FMT(shown(snapshot, arena, site->settings)))};
}

static MigrationLimit reader_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields) {
        const Reader *reader =
            field->key == KEY_OTHER
                ? NULL
                : readers_holding_label(snapshot->backdrop->readers, field->label);
        if (reader)
            return (MigrationLimit){
                LIMIT_READER,
                str_format(arena, "%.*s seems to read the records, and holds the label `%.*s`",
                           FMT(shown(snapshot, arena, reader->path)), FMT(field->label))};
    }
    return (MigrationLimit){0};
}

static MigrationLimit site_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    const ToolUse *site =
        tool_reading(snapshot->backdrop->workspace, record->identity->path, TOOL_PUBLISHES);
    if (!site)
        return (MigrationLimit){0};
    return (MigrationLimit){
        LIMIT_SITE,
        str_format(arena,
                   "%s publishes the records, and their pages would lose the fields (see %.*s)",
                   site->tool->name, FMT(shown(snapshot, arena, site->settings)))};
}

MigrationLimit frontmatter_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    if (snapshot->backdrop->ignores_readers)
        return (MigrationLimit){0};
    MigrationLimit limit = tool_limit(snapshot, arena, record);
    if (!limit.kind)
        limit = script_limit(snapshot, arena, record);
    return limit.kind ? limit : liquid_limit(snapshot, arena, record);
}

MigrationLimit migration_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    MigrationLimit limit = frontmatter_limit(snapshot, arena, record);
    if (limit.kind || snapshot->backdrop->ignores_readers)
        return limit;
    limit = reader_limit(snapshot, arena, record);
    return limit.kind ? limit : site_limit(snapshot, arena, record);
}
