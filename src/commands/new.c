/* `adrfix new TITLE [--supersedes ID]...` */
#include "base/path.h"
#include "base/utf8.h"
#include "commands/command.h"
#include "commands/new_record.h"
#include "commands/next_number.h"
#include "discovery/discovery.h"
#include "edit/demands.h"
#include "edit/status.h"
#include "index/index.h"
#include "style/style.h"
#include "tools/tool.h"

enum { MODELS = 8 };

#define FIRST_FOLDER STR("docs/adr")

static bool check_title(Str title, Error *error) {
    for (size_t i = 0; i < title.len; i++)
        if (is_control(title.data[i]))
            return error_set(error, ERROR_USAGE, "a title is one line, with no control characters");
    return (title.len && utf8_is_valid(title)) ||
           error_set(error, ERROR_USAGE,
                     title.len ? "the title is not UTF-8" : "the title is empty");
}

static bool holds_records(const Snapshot *snapshot, Str place) {
    for (size_t i = 0; i < snapshot->count; i++)
        if (str_equal(snapshot->records[i]->identity->place, place))
            return true;
    return false;
}

/* The folders that the user may mean: that which they are in, or those below it. */
static StrList places_in_reach(const CommandRun *command, Str here) {
    const Snapshot *snapshot = command_snapshot(command);
    StrList places = {0};
    EACH (const Str, collection, snapshot->catalog->collections) {
        if (here.len && path_within(here, *collection) &&
            (holds_records(snapshot, here) || (collection->len && !str_equal(here, *collection))))
            return (StrList){arena_copy(command->arena, &here, sizeof here), 1};
        if (!path_within(*collection, here))
            continue;
        size_t before = places.count;
        for (size_t i = 0; i < snapshot->count && !holds_records(snapshot, *collection); i++) {
            Str place = snapshot->records[i]->identity->place;
            if (path_within(place, *collection) && !str_list_has(places, place))
                PUSH(command->arena, &places, place);
        }
        if (places.count == before)
            PUSH(command->arena, &places, *collection);
    }
    return places;
}

static bool choose_place(const CommandRun *command, const Record *older, Str *place) {
    const Workspace *workspace = command->project->workspace;
    Arena *arena = command->arena;
    Str here = path_relative(arena, workspace->root, workspace->directory);
    StrList places = places_in_reach(command, here);
    places = places.count ? places : places_in_reach(command, (Str){0});
    if (places.count == 0 && workspace->other_markup.count)
        return workspace_check_found(workspace, command->error);
    *place = places.count == 0           ? FIRST_FOLDER
             : places.count > 1 && older ? older->identity->place
                                         : places.items[0];
    if (places.count <= 1 || older)
        return true;
    return error_set(
        command->error, ERROR_USAGE,
        "there are records in %zu folders, such as %.*s and %.*s; choose one with -C DIR",
        places.count, FMT(workspace_show(workspace, arena, places.items[0])),
        FMT(workspace_show(workspace, arena, places.items[1])));
}

static int latest_first(const void *a, const void *b) {
    return index_compare(*(const Record *const *)b, *(const Record *const *)a);
}

static Str series_of(Arena *arena, const Identity *identity) {
    return identity->digits.len ? identity->prefix
                                : str_format(arena, "%d", name_of_path(identity->path).kind);
}

/* That of `older`, which may be NULL, or else the folder's largest; for a folder with no record
 * yet, its collection's. */
static RecordList *choose_series(const CommandRun *command, Str place, const Record *older) {
    const Snapshot *snapshot = command_snapshot(command);
    bool is_empty = !holds_records(snapshot, place);
    Map series = {.arena = command->arena};
    Map prefixes = {.arena = command->arena};
    RecordList *largest = NEW(command->arena, RecordList);
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *identity = snapshot->records[i]->identity;
        if (is_empty
                ? !path_within(place, snapshot->catalog->collections.items[identity->collection])
                : !str_equal(identity->place, place))
            continue;
        void **slot = map_slot(&series, series_of(command->arena, identity));
        RecordList *members = *slot = *slot ? *slot : NEW(command->arena, RecordList);
        PUSH(command->arena, members, snapshot->records[i]);
        largest = members->count >= largest->count ? members : largest;
        if (identity->digits.len)
            map_add(&prefixes, identity->prefix);
    }
    if (prefixes.count < 2)
        return largest;
    if (older && map_get(&prefixes, older->identity->prefix))
        return *map_slot(&series, older->identity->prefix);
    session_notice(command->session,
                   str_format(command->arena,
                              "the records form %zu series, and the new one joins the largest; "
                              "rename it if it belongs to another",
                              series.count));
    return largest;
}

static RecordList find_models(RecordList *series, Arena *arena) {
    SORT(*series, latest_first);
    RecordList models = {0};
    EACH (const Record *const, record, *series)
        if (models.count < MODELS &&
            (!record_is_broken(*record) || (record == &LAST(*series) && !models.count)))
            PUSH(arena, &models, *record);
    return models;
}

static Str number_key(Arena *arena, FileName name) {
    return str_format(arena, "%.*s %llu", FMT(name.number.prefix),
                      (unsigned long long)str_to_number(name.number.digits));
}

/* The missing files in `place` that an index links to, each a FileName by its `number_key`. */
static Map find_planned(const CommandRun *command, Str place) {
    const Snapshot *snapshot = command_snapshot(command);
    Arena *arena = command->arena;
    Map planned = {.arena = arena};
    for (FileId file = snapshot->count; file < snapshot->file_count; file++) {
        const Record *page = snapshot->records[file];
        EACH (const LinkFault, fault, page->link_faults) {
            if (!page->lists || fault->kind != LINK_DEAD)
                continue;
            LinkTarget target = {page->identity->path, link_path(fault->link.target)};
            LinkBases bases = target_bases(command->project->workspace, arena, target);
            EACH (const LinkBase, base, bases) {
                Str path = target_follow(arena, base, target);
                FileName name = name_of_path(path);
                Str folder = name.is_folders ? path_folder(path_folder(path)) : path_folder(path);
                if (name.kind == NAME_NUMBERED && name_is_markdown(path) &&
                    str_equal(folder, place))
                    *map_slot(&planned, number_key(arena, name)) =
                        arena_copy(arena, &name, sizeof name);
            }
        }
    }
    return planned;
}

/* Gives `own`, which has its place and its number, a name like the models'. Its stem stays empty if
 * the title has nothing for it. */
static void give_name(const NewRecord *record, Identity *own) {
    /* A draft that is parked at 999 does not show the padding. */
    RecordList models = record->models;
    for (; models.count > 1 && models.items[0]->identity->number > own->number; models.count--)
        models.items++;
    Stencil stencil = stencil_cut_name(record->arena, models, record->for_log4brains);
    TextPlace place = {record->snapshot, record->arena, .kind = TEXT_PLAIN};
    const Piece *number = stencil_find(&stencil, PIECE_NUMBER);
    if (number) {
        own->digits = number->text;
        own->digits = stencil_piece(&place, &stencil, *number, record->own);
    }
    own->stem = str_trim_end(stencil_fill(&place, &stencil, record->own), "-_. ");
    const Identity *model = models.count ? models.items[0]->identity : NULL;
    Str ending = model ? str_from(identity_name(model), model->stem.len) : STR(".md");
    own->path = path_join(record->arena, own->place, CONCAT(record->arena, own->stem, ending));
}

/* An index may list records before they are written. Their numbers are theirs. */
static void name_past_planned(const CommandRun *command, const NewRecord *record, Identity *own) {
    Map planned = find_planned(command, own->place);
    uint64_t first = own->number;
    for (size_t skipped = 0;; skipped++, own->number++) {
        give_name(record, own);
        const FileName *other =
            map_get(&planned, number_key(record->arena, name_of_path(own->path)));
        if (!other || str_equal_fold(other->stem, own->stem) || skipped == planned.count)
            break;
    }
    if (own->number > first)
        session_notice(command->session,
                       str_format(record->arena,
                                  "took %llu, as an index gives %llu to a record that is not there",
                                  (unsigned long long)own->number, (unsigned long long)first));
}

static bool draft(const CommandRun *command, Buffer *buffer) {
    Workspace *workspace = command->project->workspace;
    Error *error = command->error;
    Str place = {0};
    FileId file = 0;
    if (command->input.superseded.count &&
        !command_find(command, command->input.superseded.items[0], &file))
        return false;
    const Record *older = command->input.superseded.count ? command_record(command, file) : NULL;
    if (!choose_place(command, older, &place))
        return false;
    RecordList *members = choose_series(command, place, older);
    Identity own = {.place = place};
    NewRecord record = {
        command->arena,
        command_snapshot(command),
        find_models(members, command->arena),
        .own = {&own, NULL, str_trim(command->input.operands.items[0]), command->today},
        .for_log4brains = tool_reading(workspace, place, TOOL_READS_FIELD_LIST) != NULL,
        .needs_date = command_runs(command, &rule_missing_date)};
    record.may_have_later = members->count > record.models.count &&
                            name_of_path(members->items[0]->identity->path).kind == NAME_PLAIN;
    if (command_runs(command, &rule_required_sections))
        record.sections = demands_sections(record.arena, command->project->settings);
    Series series = {place,
                     record.models.count ? record.models.items[0]->identity->prefix : (Str){0}};
    if (!next_number(command->project, series, &own.number, error))
        return false;
    name_past_planned(command, &record, &own);
    if (own.stem.len == 0)
        return error_set(error, ERROR_USAGE,
                         "the title has no letter or digit to name the file by");
    buffer->path = own.path;
    Str own_part = str_equal(path_folder(own.path), place) ? own.path : path_folder(own.path);
    if (workspace_has(workspace, own_part))
        return error_set(error, ERROR_USAGE, "%.*s exists already",
                         FMT(workspace_show(workspace, record.arena, own_part)));
    return new_text(&record, &buffer->text, error);
}

/* Where the form had no place for it. A collection that keeps no statuses gets none, unless the
 * settings demand one. */
static void make_proposed(CommandRun *command, FileId file) {
    const Record *record = command_record(command, file);
    Share stating = share_with(command_snapshot(command), record, PRACTICE_STATUS);
    bool is_wanted = record->settings->only_statuses.count ||
                     (record->document.frontmatter.exists && (stating.yes || stating.all == 1)) ||
                     record_stated_status(record) ||
                     is_majority((Share){stating.yes + 1, stating.all});
    const char *obstacle =
        is_wanted && record_status(record) != STATUS_PROPOSED &&
                !status_unread(command_editor(command), record)
            ? command_set_status(command, file, status_read(STR("proposed"), record->settings))
            : NULL;
    if (obstacle)
        session_notice(command->session,
                       str_format(command->arena, "set the status in %s yourself: %s",
                                  command_show(command, file), obstacle));
}

/* No collection holds the first record of a root yet, so no rule can run on it. */
static void create_first(CommandRun *command, Buffer buffer) {
    Arena *arena = command->arena;
    const Settings *settings = command->project->settings;
    Str status = status_words_alone(arena, settings, status_read(STR("proposed"), settings));
    if (command_runs(command, &rule_filename_format) &&
        !demands_allow_name(settings, path_name(buffer.path)))
        command_foretell(command, buffer.path, &rule_filename_format,
                         str_format(arena, "the name does not match `%s`; rename the file",
                                    demands_name_form(settings)));
    if (command_runs(command, &rule_status_value) && !demands_allow_words(settings, status))
        command_foretell(command, buffer.path, &rule_status_value,
                         demands_status_rejection(arena, settings, status));
    transaction_create(&command->transaction, buffer.path, buffer.text);
}

bool new_command(CommandRun *command) {
    Buffer buffer = {0};
    command->session->request.may_find_nothing = true;
    if (!check_title(str_trim(command->input.operands.items[0]), command->error) ||
        !command_open(command) || !command_read(command) || !draft(command, &buffer))
        return false;
    PUSH(command->arena, &command->output.results,
         workspace_show(command->project->workspace, command->arena, buffer.path));
    if (command_snapshot(command)->catalog->collections.count == 0) {
        create_first(command, buffer);
        return command_finish(command);
    }
    /* An ID means what it meant before the new record was there. */
    StrList olders = {0};
    FileId file = 0;
    EACH (const Str, name, command->input.superseded) {
        if (!command_find(command, *name, &file))
            return false;
        PUSH(command->arena, &olders, str_of(command_show(command, file)));
    }
    if (!command_create(command, buffer, &file))
        return false;
    make_proposed(command, file);
    EACH (const Str, path, olders) {
        FileId older = 0;
        if (!command_find(command, *path, &older) ||
            !command_name_predecessor(command, older, file))
            return false;
    }
    return command_finish(command);
}
