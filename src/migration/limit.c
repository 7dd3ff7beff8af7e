#include "migration/move.h"

static const char *shown(const Snapshot *snapshot, Arena *arena, Str path) {
    return str_c(arena, workspace_show(snapshot->cache->workspace, arena, path));
}

static bool has_liquid(Str text) {
    return str_contains(text, STR("{{")) || str_contains(text, STR("{%"));
}

/* For a record that has no frontmatter yet. */
static MigrationLimit first_block_limit(const Snapshot *snapshot, Arena *arena,
                                        const Record *record) {
    static Pattern opening_pair = {.source = "^\\x{FEFF}?[\\w-]+:"};
    const Reader *reader = readers_counting_lines(snapshot->cache->readers);
    if (reader) {
        const char *deed =
            reader->is_unread
                ? "is outside the sparse checkout, and may read the records"
                : "seems to read a record's first line, where frontmatter would stand";
        return (MigrationLimit){
            LIMIT_SCRIPT, str_format(arena, "%s %s", shown(snapshot, arena, reader->path), deed)};
    }
    const ToolUse *site = snapshot_tool(snapshot, record, TOOL_HIDES_OPENING_PAIRS);
    if (site && pattern_find(&opening_pair, record->document.text, NULL))
        return (MigrationLimit){
            LIMIT_TOOL,
            str_format(
                arena,
                "below frontmatter, %s would show the `Key: value` lines that open a file (see %s)",
                site->tool->name, shown(snapshot, arena, site->settings))};
    site = tool_reading(snapshot->cache->workspace, record->identity->path, TOOL_EVALUATES_LIQUID);
    if (!site || !has_liquid(record->document.text))
        return (MigrationLimit){0};
    return (MigrationLimit){LIMIT_LIQUID,
                            str_format(arena,
                                       "%s evaluates `{{ }}` and `{%% %%}` in a file that has "
                                       "frontmatter, even in code (see %s)",
                                       site->tool->name, shown(snapshot, arena, site->settings))};
}

MigrationLimit frontmatter_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    if (snapshot->cache->ignores_readers)
        return (MigrationLimit){0};
    bool is_first = !record->document.frontmatter.exists;
    Traits barring = TOOL_MISREADS_ANY_FRONTMATTER | (is_first ? TOOL_MISREADS_NEW_FRONTMATTER : 0);
    const ToolUse *use = snapshot_tool(snapshot, record, barring);
    if (use)
        return (MigrationLimit){LIMIT_TOOL, str_format(arena, "%s (see %s)", use->tool->warning,
                                                       shown(snapshot, arena, use->settings))};
    return is_first ? first_block_limit(snapshot, arena, record) : (MigrationLimit){0};
}

MigrationLimit migration_limit(const Snapshot *snapshot, Arena *arena, const Record *record) {
    MigrationLimit limit = frontmatter_limit(snapshot, arena, record);
    if (limit.kind || snapshot->cache->ignores_readers)
        return limit;
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields) {
        const Reader *reader = readers_holding_label(
            snapshot->cache->readers, statement_is_metadata(field) ? field->label : (Str){0});
        if (reader)
            return (MigrationLimit){
                LIMIT_READER,
                str_format(arena, "%s seems to read the records, and holds the label `%.*s`",
                           shown(snapshot, arena, reader->path), FMT(field->label))};
    }
    const ToolUse *site =
        tool_reading(snapshot->cache->workspace, record->identity->path, TOOL_PUBLISHES);
    if (!site)
        return limit;
    return (MigrationLimit){
        LIMIT_SITE,
        str_format(arena,
                   "%s publishes the records, and their pages would lose the fields (see %s)",
                   site->tool->name, shown(snapshot, arena, site->settings))};
}

void tally_limit(Arena *arena, MigrationTally *tally, const Record *record, MigrationLimit limit) {
    size_t at = 0;
    while (at < tally->limited.count &&
           !str_equal(tally->limited.items[at].limit.cause, limit.cause))
        at++;
    if (at == tally->limited.count)
        PUSH(arena, &tally->limited, (Limited){{limit.kind, str_copy(arena, limit.cause)}});
    PUSH(arena, &tally->limited.items[at].paths, record->identity->path);
}
