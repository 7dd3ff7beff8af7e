/* What follows a command's own edits: the checks of the result, and the indexes. */
#include "commands/command.h"

#include "base/path.h"
#include "base/poll.h"
#include "index/entries.h"
#include "record/page.h"

/* These tell what the request means for the decisions, and not that it was written badly. */
static bool follows_from_the_request(const Rule *rule) {
    return rule == &rule_extends_superseded || rule == &rule_domain_conflict ||
           rule == &rule_missing_domain || rule == &rule_missing_status;
}

/* What tells the findings that a command has raised from those that were there. */
typedef struct {
    Arena *arena;
    bool *touched;
    const bool *excused; /* for each rule */
    Map known;           /* how many there were of each kind */
} Novelty;

static void keep_the_new(const void *context, DiagnosticList diagnostics) {
    const Novelty *novelty = context;
    Map taken = {.arena = novelty->arena};
    EACH (Diagnostic *const, at, diagnostics) {
        Diagnostic *finding = *at;
        finding->in_scope =
            novelty->touched[finding->file] && !novelty->excused[rule_index(finding->rule)] &&
            !allowance_take(&novelty->known, &taken, diagnostic_kind(novelty->arena, finding));
        /* Retiring the record would undo the request, whatever `safe-fixes` says. */
        if (finding->rule == &rule_superseded_status || follows_from_the_request(finding->rule))
            finding->safety = FIX_NONE;
        EACH (const Operation, operation, finding->fix)
            if (operation->file != finding->file)
                finding->safety = FIX_NONE;
    }
}

static bool changes_status(const CommandRun *command, FileId file) {
    return record_status(command_record(command, file)) !=
           record_status(command->project->records[file]);
}

/* Runs the rules on the edited records and those that a new status amends, and makes the safe fixes
 * of what is newly found. Anything else that is new fails the command. In a draft, which is there
 * to be edited, and in a record that stays as it is, it is only noted. */
static bool check_rules(CommandRun *command, const bool excused[RULE_COUNT]) {
    Arena *arena = command->arena;
    const Project *project = command->project;
    Transaction *transaction = &command->transaction;
    Novelty novelty = {
        arena, NEW_ARRAY(arena, bool, project_file_count(project)), excused, {arena}};
    for (FileId file = 0; file < project_count(project); file++)
        novelty.touched[file] =
            transaction_creates(transaction, file) || transaction->splices[file].count;
    EACH (Edge *const, edge, transaction->snapshot.graph.edges)
        if ((*edge)->relation == KEY_AMENDS && changes_status(command, record_index((*edge)->from)))
            novelty.touched[record_index((*edge)->to)] = true;
    Snapshot start = project_snapshot(project, arena, project->records);
    DiagnosticList before = diagnose(project, arena, &start, novelty.touched).diagnostics;
    EACH (Diagnostic *const, old, before)
        if (!transaction_creates(transaction, (*old)->file))
            allowance_add(&novelty.known, diagnostic_kind(arena, *old), 1);

    DiagnosticList left =
        plan_follow_up((FollowUp){transaction, novelty.touched, keep_the_new, &novelty});
    EACH (Diagnostic *const, at, left) {
        const Diagnostic *finding = *at;
        if (!finding->in_scope)
            continue;
        if (!transaction_creates(transaction, finding->file) &&
            transaction->splices[finding->file].count && !follows_from_the_request(finding->rule))
            return error_set(
                command->error, ERROR_USAGE, "that would leave a fault in %s: %.*s [%s]",
                command_show(command, finding->file), FMT(finding->message), finding->rule->name);
        command_foretell(command, command_record(command, finding->file)->identity->path,
                         finding->rule, finding->message);
    }
    return true;
}

/* Without settings, a command writes in the records' style, but a plain check holds them to a
 * profile, unless a script depends on that style. A spelling that it would repair in the other
 * records too is kept, so that they stay alike. */
static bool check_rules_as_a_plain_run(CommandRun *command) {
    Project *project = command->project;
    if (project->settings == command->plain.settings)
        return true;
    Plan plan;
    plan_make(&command->plain, &plan);
    bool excused[RULE_COUNT] = {false};
    EACH (Diagnostic *const, finding, plan.as_is)
        if ((*finding)->rule->stage == STAGE_REPAIR &&
            !transaction_creates(&command->transaction, (*finding)->file))
            excused[rule_index((*finding)->rule)] = true;
    plan_free(&plan);
    if (command->plain.held.reader)
        return true;
    *project = command->plain;
    Transaction *transaction = &command->transaction;
    for (FileId file = 0; file < project_count(project); file++) {
        const Record *edited = transaction->records[file];
        transaction->records[file] = project->records[file];
        if (transaction->splices[file].count)
            transaction->records[file] = project_read_again(
                project, command->arena, project->records[file], edited->document.text);
    }
    transaction->snapshot = project_snapshot(project, command->arena, transaction->records);
    return check_rules(command, excused);
}

static void notify(CommandRun *command, bool is_edited, FileId file, Str page, const char *reason) {
    Arena *arena = command->arena;
    session_notice(command->session,
                   str_format(arena, "%s %.*s in %.*s: %s",
                              is_edited ? "look at the entry of" : "left the index as it is for",
                              FMT(command_record(command, file)->identity->id),
                              FMT(workspace_show(command->project->workspace, arena, page)),
                              reason));
}

static const char *obstacle_to(const IndexChange *change) {
    if (change->kind == INDEX_CONFLICT)
        return "it holds conflict markers; `adrfix --unsafe-fixes --write` may settle them";
    if (change->kind == INDEX_MISSHAPEN_ROW)
        return "its row has the wrong number of cells";
    return change->may_not_belong ? change->doubt : change->obstacle;
}

/* A page that has the name of each of this one's neighbours before `end` lists them, index or not.
 */
static bool names_all_before(const CommandRun *command, FileId page, FileId file, FileId end) {
    enum { MOST_SOUGHT = 16 };
    Str text = command_record(command, page)->document.text;
    const Identity *own = command_record(command, file)->identity;
    if (page_tells_of_the_past(command_record(command, page)->identity->path, own))
        return false;
    Share named = {0};
    for (FileId other = end; other-- > 0 && named.yes == named.all && named.all < MOST_SOUGHT;) {
        const Identity *identity = command_record(command, other)->identity;
        if (str_equal(identity->place, own->place))
            share_cast(&named, str_contains(text, identity->stem));
    }
    return is_unbroken_habit(named);
}

/* Why a page that no entry was read for may be out of date; else NULL. */
static const char *doubt_of_unread_list(const CommandRun *command, FileId page, FileId file,
                                        bool is_new) {
    const Snapshot *snapshot = command_snapshot(command);
    const Record *list = command_record(command, page);
    const Identity *own = command_record(command, file)->identity;
    bool names_it = str_contains(list->document.text, own->stem);
    if (is_new)
        return !names_it && names_all_before(command, page, file, file)
                   ? "it names the earlier records, in a form that adrfix does not add to"
                   : NULL;
    if (!names_it || !str_equal(list->identity->folder, own->place) ||
        !names_all_before(command, page, file, snapshot->count))
        return NULL;
    const IndexPage *read = index_page(list, snapshot->catalog);
    return (!read || !read->blocks.count) && status_is_mentioned(list->document.text, STATUS_NONE)
               ? "it names the records and statuses, in a form that adrfix does not edit"
               : NULL;
}

static void update_page(CommandRun *command, FileId page, FileId file, bool is_new) {
    Relinker relinker = {command_snapshot(command), command->arena, command->arena};
    IndexChangeList changes =
        index_changes(&relinker, command_record(command, page), command_record(command, file),
                      is_new ? command->today : (Date){0});
    EditList edits = {0};
    const char *reason = changes.count ? NULL : doubt_of_unread_list(command, page, file, is_new);
    EACH (const IndexChange, change, changes) {
        const char *obstacle = obstacle_to(change);
        EACH (const Splice, splice, change->splices)
            if (!obstacle)
                PUSH(command->arena, &edits,
                     (Edit){EDIT_REPLACE_TEXT, .span = splice->span, .text = splice->text});
        if (obstacle || change->doubt)
            reason = obstacle ? obstacle : change->doubt;
    }
    const char *refusal = command_edit(command, page, (RecordChange){edits});
    if (refusal || reason)
        notify(command, !refusal && edits.count, file,
               command_record(command, page)->identity->path, refusal ? refusal : reason);
}

/* Why the file at `path` could not be read as a page; NULL if it could. */
static const char *reading_fault(Arena *scratch, const Workspace *workspace, Str path) {
    Str text = files_peek(&workspace->files, scratch, path, FILE_MAX_BYTES);
    if (!str_is_set(text))
        return "the file cannot be read";
    Problem problem = document_check_bytes(text);
    return problem.message.len ? str_c(scratch, problem.message) : NULL;
}

/* Nobody can tell what such a file lists, so it counts where an index usually is: among the
 * records, or in the folder above them. */
static void notify_of_unread(CommandRun *command, FileId file) {
    const Workspace *workspace = command->project->workspace;
    const Identity *identity = command_record(command, file)->identity;
    Str collection = workspace->catalog.collections.items[identity->collection];
    Arena scratch = {0};
    StrList documents = workspace_documents(command->project->workspace);
    EACH (const Str, path, documents) {
        Str folder = path_folder(*path);
        bool is_near =
            path_within(identity->folder, folder) && path_within(folder, path_folder(collection));
        const char *fault =
            is_near && page_may_be_index(*path) ? reading_fault(&scratch, workspace, *path) : NULL;
        if (fault)
            notify(command, false, file, *path, fault);
    }
    arena_free(&scratch);
}

void command_update_indexes(CommandRun *command, FileId record, bool is_new) {
    if (!command_runs(command, &rule_stale_index))
        return;
    for (FileId page = command_snapshot(command)->count;
         page < command_snapshot(command)->file_count; page++)
        if (!check_is_silenced(&rule_stale_index, command_record(command, page),
                               command_record(command, page)->document.text.len - 1))
            update_page(command, page, record, is_new);
    notify_of_unread(command, record);
}

/* A page that is not ours is only listed. Without its edit to a record, the command would be half
 * done, so that is an error. */
static bool check_flaws(CommandRun *command) {
    Arena *arena = command->arena;
    FlawList flaws = transaction_verify(&command->transaction);
    EACH (const Flaw, flaw, flaws) {
        Str shown = workspace_show(command->project->workspace, arena, flaw->path);
        if (flaw->kind == FLAW_LONE_KEY) {
            session_notice(command->session, CONCAT(arena, shown, STR(" "), flaw->reason));
        } else if (flaw->kind == FLAW_DEMAND) {
            return command_require(command, flaw->file, "set the status",
                                   str_c(arena, flaw->reason));
        } else if (flaw->file < project_count(command->project)) {
            return error_set(command->error, ERROR_FILE, "%.*s would have to change, but %.*s",
                             FMT(shown), FMT(flaw->reason));
        } else {
            transaction_leave(&command->transaction, flaw);
            PUSH(arena, &command->output.leftovers,
                 CONCAT(arena, shown, STR(": it is out of date now, but "), flaw->reason));
        }
    }
    return true;
}

bool command_finish(CommandRun *command) {
    Transaction *transaction = &command->transaction;
    if (!check_flaws(command) || !check_rules(command, (bool[RULE_COUNT]){false}) ||
        !check_rules_as_a_plain_run(command))
        return false;
    for (FileId file = 0; file < transaction->snapshot.count; file++) {
        Status status = record_status(transaction->records[file]);
        bool is_new = transaction_creates(transaction, file);
        if (is_new || changes_status(command, file) ||
            (transaction->splices[file].count &&
             (status == STATUS_OWN || status == STATUS_SUPERSEDED)))
            command_update_indexes(command, file, is_new);
    }
    bool ok = check_flaws(command);
    command->output.changes = transaction_changes(transaction);
    return ok;
}
