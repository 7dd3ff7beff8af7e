#include "rules/check.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "record/page.h"

/* Past every statement, so that only a comment for the whole file covers it. */
#define NEW_KEY_OFFSET (SIZE_MAX - 1)

Spot at_key(const Statement *statement) {
    return (Spot){statement_label_span(statement), statement->label,
                  statement_text(statement),       statement->key,
                  !statement_is_key(statement),    {.key = statement->key, .is_set = true}};
}

Spot at_value(const Statement *statement) {
    return statement->items.count ? at_item(statement, 0) : at_key(statement);
}

Spot at_item(const Statement *statement, size_t item) {
    Spot spot = at_key(statement);
    spot.span = statement->items.items[item].span;
    spot.value = statement->items.items[item].text;
    spot.subject.is_set = false;
    return spot;
}

Spot at_status(const StatedStatus *status) {
    return at_item(status->statement, status->item);
}

Spot at_relation(const Relation *relation) {
    Spot spot = at_item(relation->statement, relation->item);
    spot.value = relation->reference.text;
    return reference_is_found(&relation->reference)
               ? spot_about_record(spot, relation->key, relation->reference.target)
               : spot_about(spot, relation->key, spot.value);
}

Spot at_offset(const Record *record, size_t offset) {
    return (Spot){.span = {offset, offset + line_rest(record->document.text, offset).len}};
}

Spot at_key_or_top(const Record *record, Key key) {
    const Statement *statement = record_statement(record, key, IN_FRONTMATTER);
    if (statement)
        return at_key(statement);
    Spot top = at_offset(record, record->document.frontmatter.yaml.start);
    return (Spot){top.span, str_of(key_name(key)), .key = key};
}

Spot as_written(const Record *record, const Statement *statement, size_t item) {
    Spot spot = at_item(statement, item);
    if (statement->entry && statement->entry->flow)
        spot.value = str_span(record->document.text, statement->entry->value);
    return spot;
}

bool check_is_silenced(const Rule *rule, const Record *record, size_t offset) {
    return suppressions_cover(record->suppressions, rule->name, offset);
}

static bool is_silenced(const Check *check, FileId file, size_t offset) {
    return suppressions_cover(snapshot_text(check->snapshot, file).suppressions, check->rule->name,
                              offset);
}

static Diagnostic *report(Check *check, FileId file, Spot spot, Str message) {
    Diagnostic *diagnostic = NEW(check->arena, Diagnostic);
    *diagnostic = (Diagnostic){check->rule,
                               file,
                               spot,
                               message,
                               .safety = check->rule->safety,
                               .in_scope = snapshot_selects(check->snapshot, file)};
    if (!is_silenced(check, file, spot.span.start))
        PUSH(check->arena, &check->diagnostics, diagnostic);
    return diagnostic;
}

Diagnostic *check_report(Check *check, const Record *record, Spot spot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(check->arena, format, arguments);
    va_end(arguments);
    return report(check, record_index(record), spot, message);
}

Diagnostic *check_report_in(Check *check, FileId file, Spot spot, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(check->arena, format, arguments);
    va_end(arguments);
    return report(check, file, spot, message);
}

void check_caused_by(const Check *check, Diagnostic *diagnostic, const Record *cause) {
    diagnostic->in_scope |= snapshot_selects(check->snapshot, record_index(cause));
}

/* Whether a hook has named other files. */
static bool is_bystander(const Check *check, FileId file) {
    const Workspace *workspace = check->snapshot->cache->workspace;
    if (snapshot_selects(check->snapshot, file) || workspace->narrowing)
        return false;
    EACH (const NamedPath, named, workspace->named)
        if (named->is_folder)
            return false;
    return workspace->named.count > 0;
}

/* A link to its old name need not be like the new one. */
static bool names_a_renamed_file(const Check *check) {
    StrList renamed = snapshot_staged_renames(check->snapshot);
    EACH (const Str, path, renamed)
        if (workspace_names(check->snapshot->cache->workspace, *path))
            return true;
    return false;
}

Look check_first_look(const Check *check, FileId file) {
    /* A command and the editor choose among the diagnostics afterwards. */
    bool glances = !check->heeded &&
                   ((check->baselined && check->baselined->count) || is_bystander(check, file));
    return (Look){glances, check->diagnostics.count};
}

static bool is_baselined(const Check *check, const Diagnostic *diagnostic, Map *taken) {
    Str path = snapshot_file(check->snapshot, diagnostic->file)->path;
    Str name = signature_text(taken->arena, diagnostic_signature(taken->arena, diagnostic, path));
    return check->baselined && allowance_take(check->baselined, taken, name);
}

bool check_looks_again(Check *check, Look *look) {
    if (!look->glances)
        return false;
    look->glances = false;
    Arena scratch = {0};
    Map taken = {&scratch};
    bool is_unseen = true;
    for (size_t i = look->first; i < check->diagnostics.count && is_unseen; i++) {
        const Diagnostic *diagnostic = check->diagnostics.items[i];
        is_unseen = is_baselined(check, diagnostic, &taken) ||
                    (!diagnostic->in_scope && is_bystander(check, diagnostic->file) &&
                     !names_a_renamed_file(check));
    }
    arena_free(&scratch);
    check->diagnostics.count = is_unseen ? check->diagnostics.count : look->first;
    return !is_unseen;
}

static bool may_state_a_supersession(const Edit *edit) {
    Key key = edit->statement ? edit->statement->key : key_read(str_of(edit->key));
    return key_is_supersession(key) ||
           (key == KEY_STATUS && edit_is_in_body(edit) && edit->kind != EDIT_REMOVE);
}

const char *refusal_reason(Refusal refusal) {
    static const char *const REASONS[] = {
        [REFUSED_BODY] = "the text around it would read differently",
        [REFUSED_LIMIT] =
            "it would take the record past a limit: 256 KiB of frontmatter, or 16 MiB in all",
        [REFUSED_COMMENT] = "a suppression comment would come to cover more",
        [REFUSED_UNPAIRED] = "the settings, or madr-lint's, would reject the result",
        [REFUSED_UNWANTED] = "the settings, or madr-lint's, would reject the result",
        [REFUSED_WRONG] = "the result failed adrfix's own check"};
    return REASONS[refusal];
}

static const char *refusal(const Check *check, FileId file, const Edit *edit) {
    Refusal refused = check->refusals ? check->refusals[file] : REFUSED_NOTHING;
    if (refused == REFUSED_UNPAIRED && !may_state_a_supersession(edit))
        return NULL;
    return refused == REFUSED_BODY && !edit_is_in_body(edit) ? NULL : refusal_reason(refused);
}

/* A team that keeps its fields in the body has not asked for a second place. */
static const char *first_frontmatter_obstacle(const Check *check, const Record *record) {
    if (record->document.frontmatter.exists)
        return NULL;
    if (!check->migrates && record_has_body_metadata(record) &&
        !is_majority(share_with(check->snapshot, record, PRACTICE_FRONTMATTER)))
        return "the record keeps its metadata in the body, and has no frontmatter";
    MigrationLimit limit = frontmatter_limit(check->snapshot, check->arena, record);
    return limit.kind ? str_c(check->arena, limit.cause) : NULL;
}

static const char *obstacle_to(const Check *check, FileId file, Edit edit) {
    const Record *record = snapshot_text(check->snapshot, file).record;
    const char *reason = refusal(check, file, &edit);
    reason = reason ? reason : demands_obstacle(check->settings, &edit);
    if (!reason && record)
        reason = edit_obstacle(&record->document, &edit);
    if (!reason && record && edit.span.end > edit.span.start)
        reason = page_obstacle(record, edit.span.start);
    if (reason || edit.kind == EDIT_QUOTE_VALUES)
        return reason;
    size_t offset = edit.statement ? statement_label_span(edit.statement).start : NEW_KEY_OFFSET;
    if (is_silenced(check, file, edit.kind == EDIT_REPLACE_TEXT ? edit.span.start : offset))
        return "a comment silences this rule there";
    if (!record || edit.kind == EDIT_REPLACE_TEXT)
        return NULL;
    if (!edit.statement)
        return first_frontmatter_obstacle(check, record);
    bool removes = edit.kind == EDIT_REMOVE || edit.kind == EDIT_REMOVE_ITEM;
    return removes && suppressions_need(record->suppressions, edit.statement)
               ? "its suppression comment would come to cover more"
               : NULL;
}

const char *check_obstacle(const Check *check, const Record *record, Edit edit) {
    return obstacle_to(check, record_index(record), edit);
}

void check_withhold(Check *check, Diagnostic *diagnostic, const char *reason) {
    if (!reason || diagnostic->blocked)
        return;
    diagnostic->blocked = true;
    diagnostic->fix = (OperationList){0};
    diagnostic->message =
        str_format(check->arena, "%.*s (by hand: %s)", FMT(diagnostic->message), reason);
}

static void propose(Check *check, Diagnostic *diagnostic, FileId file, Edit edit) {
    check_withhold(check, diagnostic, obstacle_to(check, file, edit));
    if (!diagnostic->blocked)
        PUSH(check->arena, &diagnostic->fix, (Operation){file, edit});
}

void check_propose(Check *check, Diagnostic *diagnostic, const Record *record, Edit edit) {
    propose(check, diagnostic, record_index(record), edit);
}

void check_propose_text(Check *check, Diagnostic *diagnostic, FileId file, Splice splice) {
    propose(check, diagnostic, file,
            (Edit){EDIT_REPLACE_TEXT, .span = splice.span, .text = splice.text});
}

void check_propose_change(Check *check, Diagnostic *diagnostic, const Record *record,
                          RecordChange change) {
    check_withhold(check, diagnostic, change.obstacle);
    EACH (const Edit, edit, change.edits)
        check_propose(check, diagnostic, record, *edit);
}

void check_caused_by_successors(const Check *check, Diagnostic *diagnostic, const Record *record) {
    EACH (Edge *const, edge, graph_node(check->graph, record)->in)
        if ((*edge)->relation == KEY_SUPERSEDES)
            check_caused_by(check, diagnostic, (*edge)->from);
}

const char *id_of(const Check *check, const Record *record) {
    return str_c(check->arena, record->identity->id);
}

const char *as_operand(const Check *check, const Record *file) {
    Str path =
        workspace_show(check->snapshot->cache->workspace, check->arena, file->identity->path);
    Str quote = str_has_any(path, "'") ? STR("\"") : STR("'");
    return str_c(check->arena, str_has_any(path, " \"#$&'()*;<>?[\\]`{|}")
                                   ? CONCAT(check->arena, quote, path, quote)
                                   : path);
}

const char *excerpt(const Check *check, Str text) {
    return str_c(check->arena, utf8_excerpt(check->arena, text));
}
