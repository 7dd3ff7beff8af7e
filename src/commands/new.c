/* `adrfix new TITLE [--slug WORDS] [--supersedes ID]...` */
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "commands/command.h"
#include "commands/new_place.h"
#include "commands/new_record.h"
#include "commands/next_number.h"
#include "edit/demands.h"
#include "edit/status.h"
#include "repo/folder.h"
#include "snapshot/snapshot.h"
#include "style/naming.h"
#include "style/style.h"
#include "tools/tool.h"
#include "words/lexicon.h"
#include "yaml/edit.h"
#include "yaml/toml.h"

enum { MODELS = 5 };

#define FOREIGN_LETTER "[^\\P{L}\\p{Latin}]"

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
    return CONCAT(arena, form, date_write_like(arena, record->own.day, record_date(model->record)));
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

/* As it is once `invalid-frontmatter` has quoted its values, if that is all that it needs. */
static const Record *as_mended(const NewRecord *record, const Record *model) {
    const Document *document = &model->document;
    SpliceList mends;
    if (!record_is_broken(model) ||
        !requote(record->arena, document->text, &document->frontmatter, &mends))
        return model;
    RecordSource source = {model->identity, splices_apply(record->arena, document->text, mends)};
    return record_read(record->arena, source, model->settings, record->snapshot->catalog);
}

static bool has_only_a_body(const Record *record) {
    return record_is_broken(record) && !document_check_bytes(record->document.text).message.len;
}

/* The latest real records: none that is a template or is parked at 999, and none with broken
 * frontmatter, unless that is the habit. Number 0 comes with MADR, and is not the team's own. */
static void find_models(NewRecord *record) {
    Share broken = {0};
    EACH (const Record *const, other, record->series)
        share_cast(&broken, has_only_a_body(*other));
    EACH (const Record *const, other, record->series) {
        bool is_zeroth = (*other)->identity->digits.len && (*other)->identity->number == 0;
        if (record->models.count >= (is_zeroth ? 1 : MODELS) || record_is_template(*other) ||
            (*other)->identity->number >= record->own.identity->number)
            continue;
        const Record *model = as_mended(record, *other);
        if (!record_is_broken(model) || (is_habit(broken) && has_only_a_body(model)))
            PUSH(record->arena, &record->models, example_read(record->arena, model));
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
 * scripts go, with the numbers among them. Empty if no word would be left. */
static Str in_latin(Arena *arena, Str title) {
    static Pattern latin = {.source = "\\p{Latin}"};
    static Pattern foreign = {.source =
                                  FOREIGN_LETTER "(?:[^\\p{Latin}\\d]++|\\d++(?!\\p{Latin}))*+"};
    Str rest = text_romanise(arena, title);
    if (!pattern_find(&latin, rest, NULL))
        return (Str){0};
    StrList parts = {0};
    Match match;
    for (Str after = rest; pattern_next(&foreign, &after, &match); rest = after)
        PUSH(arena, &parts, str_slice(rest, 0, span_of(rest, match.group[0]).start));
    PUSH(arena, &parts, rest);
    return str_join(arena, parts, " ");
}

/* As where the titles are in Spanish and the names in English. */
static bool names_have_own_words(Arena *arena, RecordList latest) {
    Share apart = {0};
    EACH (const Record *const, record, latest) {
        Str title = word_without_accents(arena, text_romanise(arena, (*record)->title.words));
        Share shared = name_words_in((*record)->identity, title);
        if (shared.all && str_count_words(title) > 1 &&
            str_all((*record)->identity->title, is_ascii))
            share_cast(&apart, !is_majority(shared));
    }
    return is_unbroken_habit(apart);
}

/* For the name: those of --slug, all of them; else the title's, which `*words` is at first. */
static bool choose_words(const CommandRun *command, RecordList latest, Piece *slug, Str *words) {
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
        /* Without its `not`, a name would say the opposite. */
        static Pattern denial = WORDS("(?=" FOREIGN_LETTER ")(?&negations)");
        bool loses_denial = pattern_find(&denial, text_romanise(command->arena, *words), NULL);
        *words = in_latin(command->arena, *words);
        if (words->len == 0 || loses_denial)
            return error_set(command->error, ERROR_USAGE,
                             "the other records' names are in ASCII, and this title is not; give "
                             "the words for the file's name with --slug WORDS");
        session_notice(command->session,
                       STR("the other records' names are in ASCII, and this title is not; look at "
                           "the file's name, or choose it with --slug WORDS"));
    } else if (slug->kind == PIECE_SLUG && names_have_own_words(command->arena, latest)) {
        session_notice(command->session,
                       STR("the other records' names are not made of their titles' words; look at "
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
    if (!choose_words(command, latest, &LAST(stencil.pieces), &named.title))
        return false;
    /* Too few names for a habit still give no reason for accents. */
    Share ascii = {0};
    EACH (const Record *const, other, latest)
        share_cast(&ascii, str_all((*other)->identity->stem, is_ascii));
    LAST(stencil.pieces).drops_accents |= ascii.all > 1 && ascii.yes == ascii.all;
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

/* A record with nothing in it, or without the keys that all the others have, is of no use. */
static bool check_text(const CommandRun *command, const NewRecord *record, Str text) {
    const Record *unread = NULL;
    Share toml = {0};
    EACH (const Example, model, record->models) {
        share_cast(&toml, opens_with_toml(model->record->document.text));
        if (!unread && record_is_broken(model->record))
            unread = model->record;
    }
    if (str_trim(text).len && !is_majority(toml))
        return true;
    if (!unread)
        return error_set(command->error, ERROR_USAGE,
                         "the latest records have nothing to copy; write the record by hand");
    return error_set(command->error, ERROR_USAGE, "cannot copy the form of %s: %.*s",
                     command_show(command, record_index(unread)),
                     FMT(unread->document.problem.message));
}

static bool draft(const CommandRun *command, Buffer *buffer) {
    FileId file = 0;
    if (command->input.superseded.count &&
        !command_find(command, command->input.superseded.items[0], &file))
        return false;
    const Record *older = command->input.superseded.count ? command_record(command, file) : NULL;
    Identity own = {0};
    if (!new_place_choose(command, older, &own.place))
        return false;
    NewRecord record = {
        command->arena,
        command_snapshot(command),
        {&own, NULL, str_trim(command->input.operands.items[0]), command->today, command->time},
        choose_series(command, own.place, older),
        .for_log4brains =
            tool_reading(command->project->workspace, own.place, TOOL_READS_FIELD_LIST) != NULL,
        .needs_date = command_runs(command, &rule_missing_date)};
    record.own.title = without_usual_lead(record.own.title, record.series);
    own.place = new_place_by_status(own.place, record.series);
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
    return check_text(command, &record, buffer->text);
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
