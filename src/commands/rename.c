/* adrfix rename ID [TITLE]: the record's new title and name. All else follows as in `renumber`. */
#include "base/path.h"
#include "base/utf8.h"
#include "commands/renumber.h"
#include "edit/demands.h"
#include "repo/protection.h"
#include "style/naming.h"
#include "style/stencil.h"
#include "words/lexicon.h"

static Str without_digits(Arena *arena, Str text) {
    Buf rest = {.arena = arena};
    for (size_t i = 0; i < text.len; i++)
        if (!is_digit(text.data[i]))
            buf_add_char(&rest, text.data[i]);
    return buf_str(&rest);
}

/* `Entscheidung 5: ` or `Decision: ` leads up to a title if the others have it too. */
static bool is_usual_lead(const Naming *naming, Str lead) {
    Share alike = {0};
    EACH (const Record *const, other, naming->records)
        share_cast(&alike,
                   str_equal(without_digits(naming->arena, title_lead((*other)->title.words)),
                             without_digits(naming->arena, lead)));
    return is_majority(alike);
}

/* `[Superseded by ADR-9] Use pigeons` and `Use pigeons (deprecated)` go on saying so. */
static Str without_status(Str words) {
    size_t length = 0;
    size_t close = str_at(words, 0) == '[' ? bracket_end(words, 0) : NOT_FOUND;
    if (close < words.len - 1 && lexicon_find(TERM_STATUS, str_from(words, 1), &length))
        return str_trim(str_from(words, close + 1));
    size_t open = str_find_last(words, str_last(words) == ']' ? '[' : '(');
    bool is_marked = open && is_one_of(str_last(words), ")]") &&
                     lexicon_find(TERM_STATUS, str_from(str_from(words, open), 1), &length);
    return is_marked ? str_trim(str_slice(words, 0, open)) : words;
}

/* The part of a heading or a `title` key that a new title replaces; it may be empty. */
static Str own_words(const Naming *naming, const Identity *identity, Str text) {
    static Pattern marked = {.source =
                                 "(?s)^(\\*\\*?|__?|)(.+?)\\1(?:\\h*\\{#[^}]*\\}|\\h*<!--.*)?$"};
    static Pattern numbered = {.source = "^[*_\\[]*(?:[\\p{L} _-]{1,40}?(?=\\d+\\W*[" TITLE_JOINTS
                                         "]\\h))?(\\d+|" ID_DRAFT_DIGITS
                                         ")[*_\\]]*(?:\\h*\\\\?[)" TITLE_JOINTS "][*_]*)?\\h+"};
    /* Padded digits are the record's number, whatever follows them. */
    static Pattern padded = {.source = "^[^\\pL\\d]*(?:[A-Za-z]{2,5}[^\\pL\\d]*)?(0\\d+)"
                                       "(?:[\\h_\\p{Pe}\\x{30FB}" TITLE_JOINTS "]*+)"};
    Match match;
    text = pattern_find(&marked, text, &match) ? match.group[2] : text;
    if (numbering_is_whole_title(text, identity))
        return str_from(text, text.len);
    Str words = title_without_numbering(text, identity);
    if (words.len == text.len && pattern_find(&numbered, text, &match) &&
        (!is_digit(str_last(match.group[1])) ||
         (identity->digits.len && numbering_agrees(match.group[1], identity))))
        words = str_from(text, match.group[0].len);
    if (words.len == text.len && pattern_find(&padded, text, &match) &&
        numbering_agrees(match.group[1], identity))
        words = str_from(text, match.group[0].len);
    Str lead = title_lead(words);
    return without_status(lead.len && is_usual_lead(naming, lead) ? str_from(words, lead.len)
                                                                  : words);
}

static void add_old_title(Arena *arena, Rewording *rewording, Str old) {
    Str spellings[] = {old, markdown_plain_text(arena, old)};
    EACH_IN (const Str, spelling, spellings)
        if (spelling->len && !str_list_has(rewording->old_titles, *spelling))
            PUSH(arena, &rewording->old_titles, *spelling);
}

/* With no heading, a first line that opens as one does: `ADR: Use pigeons`. Else empty. */
static Str find_heading(const Record *record) {
    if (record->title.line != NOT_FOUND)
        return str_span(record->document.text, record->title.span);
    const Markdown *body = document_body(&record->document);
    Str line = markdown_is_text(body, 0) ? markdown_content(body, 0) : (Str){0};
    return title_without_numbering(line, record->identity).len < line.len ? line : (Str){0};
}

static bool headings_are_ids(const Naming *naming) {
    Share bare = {0};
    EACH (const Record *const, other, naming->records)
        share_cast(&bare, numbering_is_whole_title((*other)->title.heading, (*other)->identity));
    return is_habit(bare);
}

/* Under a `title` key, a lesser heading is a section unless it repeats the key. */
static void retitle_heading(Renumbering *renumbering, const Naming *naming, Str key) {
    Arena *arena = renumbering->arena;
    Rewording *rewording = &renumbering->rewording;
    const Record *record = rewording->record;
    Str text = record->document.text;
    Str heading = find_heading(record);
    Str old = own_words(naming, record->identity, heading);
    if (!str_is_set(heading) || (!old.len && headings_are_ids(naming)) ||
        (key.len && (!old.len || (record->title.level != 1 &&
                                  !phrase_equal(markdown_plain_text(arena, old), key)))))
        return;
    TextPlace place = {naming->snapshot, arena, record->identity->path, .kind = TEXT_LINE};
    Str title = stencil_title(&place, (Piece){PIECE_TITLE}, (OwnParts){.title = rewording->title});
    add_old_title(arena, rewording, old);
    PUSH(arena, &rewording->own,
         (Splice){span_of(text, old),
                  old.len ? title : CONCAT(arena, numbering_joint(heading), title)});
}

static bool retitle(Renumbering *renumbering, const Naming *naming, Str name) {
    Arena *arena = renumbering->arena;
    CommandRun *command = renumbering->command;
    Rewording *rewording = &renumbering->rewording;
    const Record *record = rewording->record;
    Protection protection = protection_make(arena, renumbering->workspace);
    const char *ban = protection_reason(&protection, record->identity->path, record->document.text);
    const char *obstacle = ban ? str_c(arena, str_format(arena, "it %s", ban)) : NULL;
    if (record_is_broken(record))
        obstacle = str_c(arena, record->document.problem.message);
    Edit edit = {EDIT_SET_VALUE, .statement = record_statement(record, KEY_TITLE, IN_FRONTMATTER)};
    /* A key that is only the ID stays so, if there is a heading to take the words. */
    Str key =
        record->title.line == NOT_FOUND ? statement_text(edit.statement) : title_in_key(record);
    Str old = own_words(naming, record->identity, key);
    if (title_is_a_name(statement_text(edit.statement), record->identity)) {
        edit.text = name_is_markdown(name) ? name_stem(name) : name;
        old = (Str){0};
    } else if (key.len) {
        Str joint = old.len ? STR("") : numbering_joint(key);
        edit.text = str_replace_slice(arena, key, old, CONCAT(arena, joint, rewording->title));
    }
    if (edit.text.len && !obstacle)
        obstacle = edit_obstacle(&record->document, &edit);
    if (!command_require(command, record_index(record), "change the title", obstacle))
        return false;
    if (edit.text.len)
        edit_splices(arena, &record->document, (EditList){&edit, 1}, &rewording->own);
    add_old_title(arena, rewording, old);
    retitle_heading(renumbering, naming, old);
    if (!rewording->old_titles.count && !rewording->own.count)
        session_notice(command->session,
                       STR("the record has no title in a heading or a `title` key to change"));
    return true;
}

/* As typed, but without the record's own number, which it has already. */
static Str read_title(const Record *record, Str typed) {
    Str number = numbering_in_title(typed, record->identity);
    return number.len && numbering_agrees(number, record->identity)
               ? title_without_numbering(typed, record->identity)
               : typed;
}

/* A title can make a name read as something else: `12-factor.md`, or `0000-template.md`. */
static bool check_name(Renumbering *renumbering, const Record *record, Str name) {
    Arena *arena = renumbering->arena;
    const Settings *settings = renumbering->project->settings;
    const Identity *old = record->identity;
    if (name.len == 0)
        return error_set(renumbering->error, ERROR_USAGE,
                         "the title has no letter or digit to name the file by");
    Str path = path_join(arena, old->place, name);
    if (identity_has_own_folder(old))
        path = path_join(arena, path, path_name(old->path));
    FileName now = {0};
    FileName before = {0};
    name_by_settings(arena, settings, old->path, &before, NULL);
    name_by_settings(arena, settings, path, &now, NULL);
    if (now.kind != before.kind || now.is_companion > before.is_companion ||
        now.fits_pattern < before.fits_pattern || str_to_number(now.number.digits) != old->number ||
        name_is_index_or_template(now) > name_is_index_or_template(before))
        return error_set(renumbering->error, ERROR_USAGE,
                         "%s would no longer read as this record's name; choose another title",
                         renumber_show(renumbering, path));
    if (command_runs(renumbering->command, &rule_filename_format) &&
        !demands_allow_name(settings, now.is_folders ? CONCAT(arena, name, STR(".md")) : name))
        command_foretell(
            renumbering->command, path, &rule_filename_format,
            str_format(arena, "the name does not match `%s`", demands_name_form(settings)));
    renumbering->rewording.path = path;
    return true;
}

bool rename_command(CommandRun *command) {
    StrList operands = command->input.operands;
    Str title = operands.count > 1 ? str_trim(operands.items[1]) : (Str){0};
    Renumbering renumbering;
    FileId file = 0;
    if ((operands.count > 1 && !title_check(title, command->error)) ||
        !renumber_begin(command, &renumbering) || !command_find(command, operands.items[0], &file))
        return false;
    Arena *arena = command->arena;
    const Record *record = command_record(command, file);
    Naming naming = naming_around(arena, command_snapshot(command), record->identity);
    Str own_number = str_from(title, str_until(title, "0123456789"));
    if (numbering_is_whole_title(title, record->identity) &&
        numbering_agrees(own_number, record->identity))
        return error_set(command->error, ERROR_USAGE, "the title has no words but the record's ID");
    title = read_title(record, title);
    Str name = naming_write(&naming, record, (NameWish){title});
    renumbering.rewording = (Rewording){record, .title = title};
    if (!check_name(&renumbering, record, name) ||
        (title.len && !retitle(&renumbering, &naming, name)))
        return false;
    if (title.len && !naming_takes(&naming, title))
        session_notice(command->session,
                       STR("the name keeps its words, as the others are in ASCII and this title "
                           "is not"));
    PUSH(arena, &renumbering.numbers,
         (NewNumber){record->identity, record->identity->number, name});
    if (!renumber_finish(&renumbering))
        return false;
    if (!command->output.changes.count)
        PUSH(arena, &command->output.results,
             str_format(arena, "%s needs no change.", command_show(command, file)));
    return true;
}
