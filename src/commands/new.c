/* `adrfix new TITLE [--slug WORDS] [--supersedes ID]...` */
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "commands/command.h"
#include "commands/new_record.h"
#include "commands/next_number.h"
#include "discovery/evidence.h"
#include "edit/demands.h"
#include "edit/status.h"
#include "repo/folder.h"
#include "snapshot/snapshot.h"
#include "style/naming.h"
#include "style/style.h"
#include "tools/tool.h"
#include "words/lexicon.h"

enum { MODELS = 5 };

#define FIRST_FOLDER STR("docs/adr")
#define FOREIGN_LETTER "[^\\P{L}\\p{Latin}]"

/* The record's folder, or the one above those that sort by status. Of one a year or a month, as in
 * `adr/2024/05`, the present one. */
static Str place_beside(const CommandRun *command, const Identity *record, Str here) {
    static Pattern period = {.source = "(?<![^/])(?:19|20)\\d\\d(/(?:0[1-9]|1[0-2]))?$"};
    Str place = folder_unsorted(record->place);
    Match match;
    if (str_equal(place, here) || !pattern_find(&period, place, &match) ||
        catalog_is_collection(command_snapshot(command)->catalog, place))
        return place;
    Str now = str_format(command->arena, "%04d/%02d", command->today.year, command->today.month);
    return CONCAT(command->arena, str_slice(place, 0, place.len - match.group[0].len),
                  str_slice(now, 0, match.group[0].len));
}

/* The nearest records vote. */
static Poll poll_places(const CommandRun *command, Str here) {
    const Snapshot *snapshot = command_snapshot(command);
    Poll places = {.arena = command->arena};
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *record = snapshot->records[i]->identity;
        size_t distance = command_distance(command, record);
        if (distance > least || folder_lies_in_archive(record->place))
            continue;
        if (distance < least)
            places = (Poll){.arena = command->arena};
        least = distance;
        poll_cast(&places, place_beside(command, record, here), NULL);
    }
    return places;
}

/* With no record in reach: an empty collection, or else a first one. */
static bool choose_first_place(const CommandRun *command, Str *place) {
    Workspace *workspace = command->project->workspace;
    StrList collections = workspace->catalog.collections;
    *place = collections.count ? collections.items[0] : FIRST_FOLDER;
    if (collections.count)
        return true;
    if (workspace->other_markup.count)
        return workspace_check_found(workspace, command->error);
    StrList tree = workspace_tree(workspace);
    Poll outlined = {.arena = command->arena};
    EACH (const Str, path, tree) {
        FileName name = name_of_path(*path);
        if (name.kind != NAME_NUMBERED || !name_is_document(*path))
            continue;
        /* Records that keep no status have only their sections to show. */
        Str folder = name_place(name, *path);
        Evidence evidence = evidence_of(workspace, command->project->settings, *path);
        if ((evidence & HAS_CONTEXT) && (evidence & HAS_DECISION) &&
            !path_is_foreign(workspace, command->project->settings, command->arena, *path))
            poll_cast(&outlined, folder, NULL);
        if (prefix_is_general(name.number.prefix) ||
            prefix_is_general(str_trim_end(path_name(folder), "s")) ||
            poll_share(&outlined, folder).yes >= FEWEST_FOR_A_HABIT)
            return error_set(command->error, ERROR_USAGE,
                             "%.*s looks like a record, but is in no collection; name the folder "
                             "for new records under `collections` in .adrfix.yml",
                             FMT(workspace_show(workspace, command->arena, *path)));
    }
    return true;
}

/* A folder may be retired: several records of another came after the last of its own. A package's
 * records say nothing of that. */
static bool check_in_use(const CommandRun *command, Str here, Str place) {
    const Snapshot *snapshot = command_snapshot(command);
    const Workspace *workspace = command->project->workspace;
    Share dated = {0};
    int last = 0;
    for (size_t i = 0; i < snapshot->count; i++) {
        if (!str_equal(place_beside(command, snapshot->records[i]->identity, here), place))
            continue;
        Date day = record_day(snapshot->records[i]);
        share_cast(&dated, date_is_real(day));
        if (date_is_real(day) && date_number(day) > last)
            last = date_number(day);
    }
    Poll later = {.arena = command->arena};
    for (size_t i = 0; i < snapshot->count && is_majority(dated); i++) {
        Str theirs = place_beside(command, snapshot->records[i]->identity, here);
        Date day = record_day(snapshot->records[i]);
        Str below = theirs;
        if (date_is_real(day) && date_number(day) > last && !folder_lies_in_archive(theirs) &&
            command_distance(command, snapshot->records[i]->identity) != SIZE_MAX &&
            !IS_LISTED(str_cut(&below, '/'), packages))
            poll_cast(&later, theirs, NULL);
    }
    Answer live = poll_commonest(&later);
    return live.votes < FEWEST_FOR_A_HABIT ||
           error_set(
               command->error, ERROR_USAGE,
               "%.*s may be retired, as the latest records are in %.*s; choose one with -C DIR",
               FMT(workspace_show(workspace, command->arena, place)),
               FMT(workspace_show(workspace, command->arena, live.text)));
}

/* The folder that the user is in, that of the record which it supersedes, or of the nearest the one
 * that holds most records. */
static bool choose_place(const CommandRun *command, const Record *older, Str *place) {
    const Workspace *workspace = command->project->workspace;
    Arena *arena = command->arena;
    Str here = *place = path_relative(arena, workspace->root, workspace->directory);
    Poll places = poll_places(command, here);
    const Str *around = catalog_collection_around(&workspace->catalog, here);
    bool has_any_below =
        places.voters && path_within(poll_commonest(&places).text, folder_unsorted(here));
    if (here.len && around &&
        (has_any_below ? poll_share(&places, folder_unsorted(here)).yes : around->len))
        return true;
    if (places.voters == 0)
        return choose_first_place(command, place);
    *place = poll_commonest(&places).text;
    if (older && !folder_lies_in_archive(older->identity->place) &&
        (!has_any_below || path_within(older->identity->place, here))) {
        *place = place_beside(command, older->identity, here);
        return true;
    }
    EACH (Answer *const, other, places.answers) {
        Str shown = workspace_show(workspace, arena, (*other)->text);
        if (str_equal((*other)->text, *place))
            continue;
        if (!poll_habit(&places).votes)
            return error_set(
                command->error, ERROR_USAGE,
                "there are records in %zu folders, such as %.*s and %.*s; choose one with -C DIR",
                places.answers.count, FMT(workspace_show(workspace, arena, *place)), FMT(shown));
        if ((*other)->votes >= FEWEST_FOR_A_HABIT) {
            session_notice(command->session,
                           CONCAT(arena,
                                  STR("took the folder with most records; for another, such as "),
                                  shown, STR(", use -C DIR")));
            break;
        }
    }
    return check_in_use(command, here, *place);
}

/* Where all records are sorted by status, the folder of the proposals, or else of the accepted. */
static Str sorted_place(Str place, RecordList series) {
    Str found = {0};
    EACH (const Record *const, record, series) {
        Str theirs = (*record)->identity->place;
        if (str_equal(theirs, place) || !path_within(theirs, place))
            return place;
        Status status = folder_status(theirs);
        if (status == STATUS_PROPOSED || (!found.len && status == STATUS_ACCEPTED))
            found = theirs;
    }
    return found.len ? found : place;
}

/* Plain names do not tell the order. */
static int latest_first(const void *left, const void *right) {
    const Record *a = *(const Record *const *)left;
    const Record *b = *(const Record *const *)right;
    int order = a->identity->digits.len || b->identity->digits.len
                    ? COMPARE(b->identity->number, a->identity->number)
                    : COMPARE(date_number(record_day(b)), date_number(record_day(a)));
    return order ? order : str_compare_natural(b->identity->stem, a->identity->stem);
}

/* A prefix, or else a kind of name. */
static Str series_of(const Identity *identity) {
    if (identity->digits.len)
        return identity->prefix;
    return name_of_path(identity->path).kind == NAME_DATED ? STR("dated") : STR("plain");
}

/* That of `older`, which may be NULL, or else the folder's largest; for a folder with no record
 * yet, its collection's. */
static RecordList choose_series(const CommandRun *command, Str place, const Record *older) {
    const Snapshot *snapshot = command_snapshot(command);
    Arena *arena = command->arena;
    RecordList here = {0};
    RecordList around = {0};
    for (size_t i = 0; i < snapshot->count; i++) {
        const Identity *identity = snapshot->records[i]->identity;
        if (str_equal(folder_unsorted(identity->place), folder_unsorted(place)))
            PUSH(arena, &here, snapshot->records[i]);
        else if (path_within(place, snapshot->catalog->collections.items[identity->collection]))
            PUSH(arena, &around, snapshot->records[i]);
    }
    RecordList records = here.count ? here : around;
    SORT(records, latest_first);
    Poll all = {.arena = arena};
    Map prefixes = {.arena = arena};
    EACH (const Record *const, record, records) {
        poll_cast(&all, series_of((*record)->identity), NULL);
        if ((*record)->identity->digits.len)
            map_add(&prefixes, (*record)->identity->prefix);
    }
    Str chosen = poll_commonest(&all).text;
    if (older && map_get(&prefixes, series_of(older->identity)))
        chosen = series_of(older->identity);
    else if (prefixes.count > 1)
        session_notice(command->session,
                       str_format(arena,
                                  "the records form %zu series, and the new one joins the largest; "
                                  "rename it if it belongs to another",
                                  all.answers.count));
    RecordList series = {0};
    EACH (const Record *const, record, records)
        if (str_equal(series_of((*record)->identity), chosen))
            PUSH(arena, &series, *record);
    return series;
}

/* What shows at a glance: the lead of the title, the status's label, and the form of the date. */
static Str form_of(const NewRecord *record, const Example *model) {
    Arena *arena = record->arena;
    Stencil title = stencil_cut_title(arena, model->record->title.heading, model->record);
    Str form = stencil_fill(&(TextPlace){record->snapshot, arena, .kind = TEXT_PLAIN}, &title,
                            record->own);
    EACH (const Field, field, model->fields)
        if (field->key == KEY_STATUS && field->place == IN_BODY)
            form = CONCAT(arena, form,
                          str_through(markdown_source(model->body, field->line), field->label));
    Date date = record_date(model->record);
    return CONCAT(arena, form,
                  date_is_real(date) ? date_write_like(arena, record->own.day, date)
                                     : date_day(arena, record->own.day));
}

/* Where the last two or more have taken up another form than the rest, only they count. That
 * foretells the next record better than a majority does. */
static void drop_older_form(NewRecord *record) {
    Poll forms = {.arena = record->arena};
    size_t latest = 0;
    EACH (const Example, model, record->models) {
        poll_cast(&forms, form_of(record, model), NULL);
        latest += forms.answers.count == 1;
    }
    record->form_is_new =
        latest > 1 && forms.answers.count > 1 && forms.answers.items[0]->votes == latest;
    if (record->form_is_new)
        record->models.count = latest;
}

static bool has_only_a_body(const Record *record) {
    return record_is_broken(record) && !document_check_bytes(record->document.text).message.len;
}

/* The latest real records: none that is a template or is parked at 999, and none with broken
 * frontmatter, unless that is the habit. */
static void find_models(NewRecord *record) {
    Share broken = {0};
    EACH (const Record *const, other, record->series)
        share_cast(&broken, has_only_a_body(*other));
    EACH (const Record *const, other, record->series) {
        bool is_read = !record_is_broken(*other) || (is_habit(broken) && has_only_a_body(*other));
        if (record->models.count < MODELS && is_read && !record_is_template(*other) &&
            (*other)->identity->number < record->own.identity->number)
            PUSH(record->arena, &record->models, example_read(record->arena, *other));
    }
    drop_older_form(record);
}

/* `.md`, `/README.md`, or where that is the habit, `.html.md`. */
static Str usual_ending(Arena *arena, RecordList latest) {
    Poll endings = {.arena = arena};
    EACH (const Record *const, record, latest) {
        Str name = identity_name((*record)->identity);
        Str stem = (*record)->identity->stem;
        size_t dot = str_find_last(stem, '.');
        poll_cast(&endings, str_from(name, dot == NOT_FOUND ? stem.len : dot), NULL);
    }
    if (poll_habit(&endings).votes)
        return poll_habit(&endings).text;
    const Identity *model = latest.count ? latest.items[0]->identity : NULL;
    return model ? str_from(identity_name(model), model->stem.len) : STR(".md");
}

/* What can be said of a title in Latin letters: its Cyrillic is romanised, and its words in other
 * scripts go, with the numbers among them. They stay if no word would be left. */
static Str in_latin(Arena *arena, Str title) {
    static Pattern latin = {.source = "\\p{Latin}"};
    static Pattern foreign = {.source =
                                  FOREIGN_LETTER "(?:[^\\p{Latin}\\d]++|\\d++(?!\\p{Latin}))*+"};
    Str rest = text_romanise(arena, title);
    if (!pattern_find(&latin, rest, NULL))
        return title;
    StrList parts = {0};
    Match match;
    for (Str after = rest; pattern_next(&foreign, &after, &match); rest = after)
        PUSH(arena, &parts, str_slice(rest, 0, span_of(rest, match.group[0]).start));
    PUSH(arena, &parts, rest);
    return str_join(arena, parts, " ");
}

/* For the name: those of --slug, all of them; else the title's, which `*words` is at first. */
static bool choose_words(const CommandRun *command, Piece *slug, Str *words) {
    static Pattern word = {.source = "[\\p{L}\\p{N}]"};
    static Pattern foreign = {.source = FOREIGN_LETTER};
    if (str_is_set(command->input.slug)) {
        *words = command->input.slug;
        slug->longest = 0;
        if (slug->kind != PIECE_SLUG)
            return error_set(command->error, ERROR_USAGE,
                             "the other records' names have no words; leave --slug out");
        return (utf8_is_valid(*words) && pattern_find(&word, *words, NULL)) ||
               error_set(command->error, ERROR_USAGE, "--slug needs a word, in UTF-8");
    }
    if (slug->drops_accents && pattern_find(&foreign, *words, NULL)) {
        *words = in_latin(command->arena, *words);
        session_notice(command->session,
                       STR("the other records' names are in ASCII, and this title is not; look at "
                           "the file's name, or choose it with --slug WORDS"));
    }
    return true;
}

/* Gives `own`, which has its place and its number, a name like the latest records'. */
static bool give_name(const CommandRun *command, const NewRecord *record, Identity *own) {
    const Workspace *workspace = command->project->workspace;
    Arena *arena = record->arena;
    RecordList latest = record->series;
    for (; latest.count > 1 && latest.items[0]->identity->number > own->number; latest.count--)
        latest.items++;
    latest.count = latest.count < MODELS ? latest.count : MODELS;
    Stencil stencil = naming_stencil(arena, latest, record->for_log4brains);
    TextPlace place = {record->snapshot, arena, .kind = TEXT_PLAIN};
    const Piece *number = stencil_find(&stencil, PIECE_NUMBER);
    if (number) {
        own->digits = number->text;
        own->digits = stencil_piece(&place, &stencil, *number, record->own);
    }
    OwnParts named = record->own;
    if (!choose_words(command, &LAST(stencil.pieces), &named.title))
        return false;
    own->stem = str_trim_end(stencil_fill(&place, &stencil, named), "-_. ");
    if (own->stem.len == 0)
        return error_set(command->error, ERROR_USAGE,
                         "the title has no letter or digit to name the file by");
    own->path = path_join(arena, own->place, CONCAT(arena, own->stem, usual_ending(arena, latest)));
    Str part = str_equal(path_folder(own->path), own->place) ? own->path : path_folder(own->path);
    return !workspace_has(workspace, part) ||
           error_set(command->error, ERROR_USAGE, "%.*s exists already",
                     FMT(workspace_show(workspace, arena, part)));
}

static void find_template(const CommandRun *command, NewRecord *record) {
    const Record *template = snapshot_template(record->snapshot, record->own.identity->place);
    if (!template)
        return;
    Str fault = utf8_is_valid(template->document.text) ? template->document.problem.message
                                                       : STR("it is not UTF-8");
    if (fault.len == 0)
        record->template = example_read(record->arena, template);
    else
        session_notice(command->session,
                       CONCAT(record->arena, STR("did without the template "),
                              workspace_show(command->project->workspace, record->arena,
                                             template->identity->path),
                              STR(": "), fault));
}

/* `Decision Record: ` comes from the latest records, if they all open so, whether typed or not. */
static Str without_usual_lead(Str title, RecordList series) {
    Str lead = title_lead(title);
    Share alike = {0};
    for (size_t i = 0; i < series.count && i < MODELS; i++)
        share_cast(&alike, str_equal(title_lead(series.items[i]->title.heading), lead));
    return is_unbroken_habit(alike) ? str_from(title, lead.len) : title;
}

static bool draft(const CommandRun *command, Buffer *buffer) {
    FileId file = 0;
    if (command->input.superseded.count &&
        !command_find(command, command->input.superseded.items[0], &file))
        return false;
    const Record *older = command->input.superseded.count ? command_record(command, file) : NULL;
    Identity own = {0};
    if (!choose_place(command, older, &own.place))
        return false;
    NewRecord record = {command->arena,
                        command_snapshot(command),
                        {&own, NULL, str_trim(command->input.operands.items[0]), command->today},
                        choose_series(command, own.place, older),
                        .for_log4brains = tool_reading(command->project->workspace, own.place,
                                                       TOOL_READS_FIELD_LIST) != NULL,
                        .needs_date = command_runs(command, &rule_missing_date)};
    record.own.title = without_usual_lead(record.own.title, record.series);
    own.place = sorted_place(own.place, record.series);
    if (command_runs(command, &rule_required_sections))
        record.sections = demands_sections(record.arena, command->project->settings);
    const Identity *latest = record.series.count ? record.series.items[0]->identity : NULL;
    bool is_numbered = latest ? latest->digits.len : record.snapshot->catalog->collections.count;
    NumberSource numbers = {command, record.own.title, .ignores_uses = !is_numbered};
    if (!next_number(&numbers, (Series){own.place, latest ? latest->prefix : (Str){0}},
                     &own.number))
        return false;
    if (!give_name(command, &record, &own))
        return false;
    find_models(&record);
    find_template(command, &record);
    *buffer = (Buffer){own.path, new_text(&record)};
    return true;
}

/* Where its form had no place for it. Among records that keep no statuses it gets none, unless the
 * settings demand one. */
static void make_proposed(CommandRun *command, FileId file) {
    const Record *record = command_record(command, file);
    Share stating = share_with(command_snapshot(command), record, PRACTICE_STATUS);
    bool is_wanted = record->settings->only_statuses.count || record_stated_status(record) ||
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
    if (!title_check(str_trim(command->input.operands.items[0]), command->error) ||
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
