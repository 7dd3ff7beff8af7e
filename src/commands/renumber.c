/* adrfix renumber [FILE [NUMBER]]: which records move, and to which numbers. */
#include "commands/renumber.h"

#include "base/path.h"
#include "base/utf8.h"
#include "discovery/strays.h"
#include "engine/baseline.h"
#include "git/git.h"
#include "patch/writer.h"
#include "repo/folder.h"
#include "style/naming.h"
#include "words/lexicon.h"

/* Longer ones read as dates. */
enum { LONGEST_NUMBER = 7 };

#define IS_A_PART " is a numbered part, which no mention would follow; rename it by hand"

void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem) {
    Arena *arena = renumbering->arena;
    Str place = line ? str_format(arena, ":%zu: ", line) : STR(": ");
    PUSH(arena, &renumbering->command->output.leftovers,
         CONCAT(arena, str_of(renumber_show(renumbering, path)), place, problem));
}

static Series series_of(const Identity *record) {
    return (Series){record->place, record->prefix};
}

static bool share_a_series(const Project *project, const Identity *record, const Identity *other) {
    return other->digits.len && str_equal(other->prefix, record->prefix) &&
           (str_equal(other->place, record->place) ||
            (other->collection == record->collection &&
             series_spans_folders(project, series_of(record))));
}

static bool move_to_next(Renumbering *renumbering, const Identity *record) {
    uint64_t number = 0;
    renumbering->free_numbers.command = renumbering->command;
    if (!next_number(&renumbering->free_numbers, series_of(record), &number))
        return false;
    PUSH(renumbering->arena, &renumbering->numbers, (NewNumber){record, number});
    return true;
}

static bool fail_taken(const Renumbering *renumbering, const Identity *owner, const char *where) {
    return error_set(renumbering->error, ERROR_USAGE,
                     "the number %.*s belongs to %s%s; leave NUMBER out for the next that is free",
                     FMT(owner->digits), renumber_show(renumbering, owner->path), where);
}

static bool move_to(Renumbering *renumbering, const Identity *record, uint64_t number) {
    const Project *project = renumbering->project;
    const Catalog *catalog = &renumbering->workspace->catalog;
    EACH (const Identity, other, catalog->identities)
        if (other->number == number && share_a_series(project, record, other))
            return fail_taken(renumbering, other, "");
    StrList gained = git_gained_since(renumbering->git, renumbering->tips);
    EACH (const Str, path, gained) {
        Identity other = identity_of_path(renumbering->arena, project->settings,
                                          catalog->collections.items[record->collection], *path);
        if (other.digits.len && other.number == number && str_equal(other.prefix, record->prefix) &&
            str_equal(other.place, record->place) && !str_equal(other.title, record->title))
            return fail_taken(renumbering, &other, " on the base branch");
    }
    PUSH(renumbering->arena, &renumbering->numbers, (NewNumber){record, number});
    return true;
}

/* In its heading, the number is padded as in the last record's. */
static void number_heading(Arena *arena, const Naming *naming, Rewording *rewording) {
    Str text = rewording->record->document.text;
    Str old = name_placeholder(str_span(text, rewording->record->title.span));
    const Record *model = naming->records.count ? LAST(naming->records) : NULL;
    Str like = model ? numbering_in_title(model->title.heading, model->identity) : (Str){0};
    if (like.len && old.len && !IS_LISTED(old, drafts))
        PUSH(arena, &rewording->own,
             (Splice){span_of(text, old), numbering_write(arena, str_to_number(rewording->digits),
                                                          like, rewording->digits)});
}

/* It joins the series beside it, if that is numbered. */
static bool number_draft(Renumbering *renumbering, const Identity *identity, Str number) {
    Arena *arena = renumbering->arena;
    const Record *draft = command_record(renumbering->command, identity->index);
    Naming naming = naming_around(arena, command_snapshot(renumbering->command), identity);
    if (!name_placeholder(identity->stem).len && !is_habit(naming.numbered))
        return error_set(renumbering->error, ERROR_USAGE,
                         "%s has no number in its name, so there is none to change",
                         renumber_show(renumbering, identity->path));
    Identity *joining = arena_copy(arena, identity, sizeof *identity);
    joining->prefix = naming.records.count ? naming.records.items[0]->identity->prefix : (Str){0};
    if (!(number.len ? move_to(renumbering, joining, str_to_number(number))
                     : move_to_next(renumbering, joining)))
        return false;
    NewNumber *change = &LAST(renumbering->numbers);
    change->record = identity;
    change->name = naming_write(&naming, draft, (NameWish){.number = change->number});
    renumbering->rewording = (Rewording){draft, path_join(arena, identity->place, change->name),
                                         .digits = name_read(change->name).number.digits};
    number_heading(arena, &naming, &renumbering->rewording);
    return true;
}

/* From the root. The last part of `written` may be a symbolic link, and stays. */
static Str path_of_operand(const Workspace *workspace, Str written) {
    Arena *arena = workspace->arena;
    Str file = path_join(arena, workspace->directory, path_from_system(arena, written));
    Str folder = path_folder(file);
    file_real_path(arena, path_folder(file), &folder, NULL);
    return path_or_dot(
        path_relative(arena, workspace->root, path_join(arena, folder, path_name(file))));
}

static bool move_named(Renumbering *renumbering, Str written, Str number) {
    const Workspace *workspace = renumbering->workspace;
    Str file = path_of_operand(workspace, written);
    const Identity *record = NULL;
    EACH (const Identity, identity, workspace->catalog.identities)
        if (identity->role == ROLE_RECORD &&
            (str_equal(identity->path, file) ||
             (identity_has_own_folder(identity) && str_equal(identity->folder, file))))
            record = identity;
    Number id;
    FileId found = 0;
    bool is_id = !workspace_has(workspace, file) && number_read(written, &id) == written.len;
    if (is_id && !command_find(renumbering->command, written, &found))
        return false;
    if (is_id) {
        record = command_record(renumbering->command, found)->identity;
        file = record->path;
    }
    const char *problem = NULL;
    if (!workspace_has(workspace, file))
        problem = ": no such file or folder";
    else if (!record)
        problem = " is no record; `adrfix list` shows those that there are";
    else if (str_at(record->sub, 0) == '.')
        problem = IS_A_PART;
    else if (!record->digits.len)
        return number_draft(renumbering, record, number);
    else
        return number.len ? move_to(renumbering, record, str_to_number(number))
                          : move_to_next(renumbering, record);
    return error_set(renumbering->error, ERROR_USAGE, "%s%s", renumber_show(renumbering, file),
                     problem);
}

/* Lower for a file that came to the branch earlier; UINT64_MAX if it never did. */
static uint64_t arrival_at(Renumbering *renumbering, Str tip, Str path) {
    Arena *arena = renumbering->arrivals.arena = renumbering->arena;
    const Str *collection = catalog_collection_around(&renumbering->workspace->catalog, path);
    Str folder = collection ? *collection : path_folder(path);
    Map *arrivals = MAP_ENTRY(&renumbering->arrivals, CONCAT(arena, tip, folder), Map);
    if (!arrivals->arena)
        *arrivals = git_arrivals(renumbering->git, tip, folder);
    const uint64_t *arrival = map_get(arrivals, path);
    return arrival ? *arrival : UINT64_MAX;
}

/* When it came to that branch, under its path or one that it had before with the same number. */
static uint64_t arrival_of(Renumbering *renumbering, Str tip, const Identity *record) {
    Renames *renames = workspace_renames(renumbering->workspace);
    uint64_t earliest = arrival_at(renumbering, tip, record->path);
    Str path = record->path;
    for (int i = 0; i < RENAMES_IN_A_ROW; i++) {
        path = renames_previous(renames, path).path;
        if (!path.len || str_to_number(name_of_path(path).number.digits) != record->number)
            break;
        uint64_t arrival = arrival_at(renumbering, tip, path);
        earliest = arrival < earliest ? arrival : earliest;
    }
    return earliest;
}

/* Whether `a` has the better right to the number. A remote copy of the base branch is asked first,
 * because a pull puts one's own commits first in the local one. */
static bool came_first(Renumbering *renumbering, const Identity *a, const Identity *b) {
    EACH (const Str, tip, renumbering->tips) {
        uint64_t first = arrival_of(renumbering, *tip, a);
        uint64_t second = arrival_of(renumbering, *tip, b);
        if (first != second)
            return first < second;
    }
    int day = date_number(record_day(renumbering->project->records[a->index]));
    return day && day < date_number(record_day(renumbering->project->records[b->index]));
}

/* Twins have the same. */
static Str twin_key(Arena *arena, const Identity *record) {
    return CONCAT(arena, digits_key(record->digits), STR("/"), folder_unsorted(record->place));
}

/* The records that share `record`'s number, in the order of their rights to it. Empty unless it is
 * the first of them in the catalog. */
static IdentityList twins_of(Renumbering *renumbering, const Map *by_key, const Identity *record) {
    IdentityList twins = {0};
    const IdentityList *alike = map_get(by_key, twin_key(renumbering->arena, record));
    for (size_t i = 0; i < alike->count; i++) {
        const Identity *other = alike->items[i];
        if (!identities_share_an_id(other, record))
            continue;
        if (other->index < record->index)
            break;
        size_t at = twins.count;
        PUSH(renumbering->arena, &twins, other);
        for (; at && came_first(renumbering, other, twins.items[at - 1]); at--)
            twins.items[at] = twins.items[at - 1];
        twins.items[at] = other;
    }
    return twins;
}

static bool settle_duplicates(Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    size_t least = SIZE_MAX;
    Map by_key = {arena};
    EACH (const Identity, record, renumbering->workspace->catalog.identities) {
        if (!record->twin)
            continue;
        IdentityList *alike = MAP_ENTRY(&by_key, twin_key(arena, record), IdentityList);
        PUSH(arena, alike, record);
        if (command_distance(renumbering->command, record) < least)
            least = command_distance(renumbering->command, record);
    }
    EACH (const Identity, record, renumbering->workspace->catalog.identities) {
        IdentityList twins =
            record->twin ? twins_of(renumbering, &by_key, record) : (IdentityList){0};
        for (size_t i = 1; i < twins.count; i++) {
            const Identity *keeper = twins.items[0];
            const Identity *twin = twins.items[i];
            if (titles_are_versions(keeper->title, twin->title))
                continue;
            if (str_at(twin->sub, 0) == '.')
                renumber_leave(renumbering, twin->path, 0,
                               STR("it shares its number, but" IS_A_PART));
            else if (command_distance(renumbering->command, keeper) > least &&
                     command_distance(renumbering->command, twin) > least)
                renumber_leave(renumbering, twin->path, 0,
                               STR("it shares its number too, in another collection; run `adrfix "
                                   "renumber` there"));
            else if (!came_first(renumbering, keeper, twin))
                renumber_leave(
                    renumbering, twin->path, 0,
                    str_format(arena,
                               "it shares its number with %s, and neither git nor their dates say "
                               "which came later; name the one to move: `adrfix renumber FILE`",
                               renumber_show(renumbering, keeper->path)));
            else if (!move_to_next(renumbering, twin))
                return false;
        }
    }
    StrList undecided = renumbering->command->output.leftovers;
    return renumbering->numbers.count || !undecided.count ||
           error_set(renumbering->error, ERROR_USAGE, "%.*s",
                     FMT(str_join(arena, undecided, "\n")));
}

/* What a file that is not ours to edit says has been listed for a person. */
static bool verify(const Renumbering *renumbering) {
    static const char *const ADVICE[] = {[FLAW_LOST] =
                                             "; write that record's file name there first",
                                         [FLAW_INVENTED] = "; correct it first",
                                         [FLAW_MISREAD] = "",
                                         [FLAW_PROTECTED] = ""};
    CommandRun *command = renumbering->command;
    FlawList flaws = transaction_verify(&command->transaction);
    EACH (const Flaw, flaw, flaws)
        if (flaw->file == NOT_FOUND ||
            !map_get(&renumbering->unedited, command_record(command, flaw->file)->identity->path))
            return error_set(command->error, ERROR_USAGE, "in %s, %.*s, so nothing was changed%s",
                             renumber_show(renumbering, flaw->path), FMT(flaw->reason),
                             ADVICE[flaw->kind]);
    command->output.changes = transaction_changes(&command->transaction);
    return true;
}

/* What a finding is about may hold the number. It follows if it changes alike wherever it stands.
 */
static Str value_afterwards(Arena *arena, const FileChange *change, Str value) {
    Str text = change->old.text;
    Str edited = splices_apply(arena, text, change->splices);
    SpliceCursor cursor = {change->splices};
    Str after = {0};
    size_t found = 0;
    for (size_t at = 0; value.len && (found = str_find(str_from(text, at), value)) != NOT_FOUND;) {
        size_t start = splices_to_new(&cursor, at + found);
        at += found + value.len;
        Str here = str_slice(edited, start, splices_to_new(&cursor, at));
        if (str_is_set(after) && !str_equal(after, here))
            return value;
        after = here;
    }
    return str_is_set(after) ? after : value;
}

static bool is_mended(const Renumbering *renumbering, Str rule) {
    if (!renumbering->moves.takes_ids)
        return str_is(rule, rule_filename_format.name);
    return str_is(rule, rule_duplicate_number.name) || str_is(rule, rule_unnumbered_record.name);
}

/* Findings that were set aside stay so under the new names. */
static bool follow_in_baseline(Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    BaselineFile file;
    if (!baseline_file_read(renumbering->workspace, &file, renumbering->error))
        return false;
    Map changes = {.arena = arena};
    EACH (FileChange, change, renumbering->command->output.changes)
        *map_slot(&changes, utf8_repair(arena, change_source(change))) = change;
    SignatureList entries = {0};
    bool differs = false;
    EACH (Signature, old, file.entries) {
        Signature entry = *old = baseline_entry_today(renumbering->workspace, *old);
        const FileChange *change = map_get(&changes, old->file);
        entry.file = renumber_path(renumbering, old->file);
        entry.record = renumber_path(renumbering, old->record);
        entry.value = change ? value_afterwards(arena, change, old->value) : old->value;
        bool has_moved = !str_equal(entry.file, old->file) || !str_equal(entry.record, old->record);
        differs |= has_moved || !str_equal(entry.value, old->value);
        if (!has_moved || !is_mended(renumbering, entry.rule))
            PUSH(arena, &entries, entry);
    }
    Transaction *transaction = &renumbering->command->transaction;
    if (differs) {
        transaction_add(transaction, baseline_file_with(arena, file.content, entries));
        renumbering->command->output.changes = transaction_changes(transaction);
    }
    return true;
}

static void add_results(const Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    CommandOutput *output = &renumbering->command->output;
    EACH (Named *const, named, renumbering->moves.names->all)
        if (map_get(&renumbering->moves.to, (*named)->path))
            PUSH(
                arena, &output->results,
                str_format(arena, "Renamed %s to %s", renumber_show(renumbering, (*named)->path),
                           renumber_show(renumbering, renumber_path(renumbering, (*named)->path))));
    EACH (const FileChange, change, output->changes)
        if (change->kind == CHANGE_MODIFY)
            PUSH(arena, &output->results,
                 str_format(arena, "Mended %s", renumber_show(renumbering, change->path)));
}

bool renumber_begin(CommandRun *command, Renumbering *renumbering) {
    Session *run = command->session;
    Arena *arena = command->arena;
    Str file = command->input.operands.count ? command->input.operands.items[0] : (Str){0};
    /* A FILE that is missing may be back once an interrupted write has been undone. */
    if (file.len && file_is_regular(path_join(arena, run->request.where.directory,
                                              path_from_system(arena, file))))
        adrfix_set(run, ADRFIX_PATH, str_c(arena, file));
    if (!command_open(command))
        return false;
    Project *project = command->project;
    Git git = {arena, project->workspace->root};
    *renumbering = (Renumbering){arena,          project, project->workspace,     command,
                                 command->error, git,     .unedited.arena = arena};
    Str path = path_of_operand(project->workspace, file);
    if (file.len && strays_adopt(project->workspace, project->settings, path))
        renumbering->stray = path;
    if (recovery_is_pending(git.folder))
        session_notice(run,
                       STR("an interrupted write is pending; `adrfix --write` will finish it"));
    if (!project_read(project, command->error))
        return false;
    command->transaction =
        transaction_begin(arena, project, project_snapshot(project, arena, project->records));
    return true;
}

bool renumber_finish(Renumbering *renumbering) {
    if (!renumber_find_files(renumbering) || !renumber_edit(renumbering) || !verify(renumbering) ||
        !follow_in_baseline(renumbering) || !renumber_enter_stray(renumbering, renumbering->stray))
        return false;
    add_results(renumbering);
    return true;
}

bool renumber_command(CommandRun *command) {
    StrList operands = command->input.operands;
    Str number = operands.count > 1 ? operands.items[1] : (Str){0};
    if (operands.count > 1 &&
        (!number.len || number.len > LONGEST_NUMBER || !str_all(number, is_digit)))
        return error_set(command->error, ERROR_USAGE,
                         "`%.*s` is no number for a record; give up to %d digits, such as 12",
                         FMT(number), LONGEST_NUMBER);
    Renumbering renumbering;
    if (!renumber_begin(command, &renumbering) ||
        !git_base_tips(renumbering.git, command->project->request->base, &renumbering.tips,
                       command->error) ||
        !(operands.count ? move_named(&renumbering, operands.items[0], number)
                         : settle_duplicates(&renumbering)))
        return false;
    if (renumbering.numbers.count == 0) {
        PUSH(command->arena, &command->output.results, STR("No two records share a number."));
        return true;
    }
    return renumber_finish(&renumbering);
}
