#include "edit/wording.h"

#include "base/lines.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "forms/addition.h"
#include "status/marks.h"
#include "style/style.h"
#include "words/decoration.h"

enum { EXAMPLES = 16, RECORDS_SEARCHED = 256 };

/* "Aceptada" becomes "Reemplazada": the last letter shows the gender. */
static Str usual_word(Arena *arena, Status value, StatusText model) {
    Str words = str_of(status_language(model)->statuses[value]);
    Str usual = str_slice(words, 0, str_until(words, "|"));
    Str stem = str_slice(usual, 0, usual.len - utf8_last(usual).len);
    Str ending = text_recase(arena, utf8_last(model.word), RECASE_LOWER);
    while (words.len) {
        Str word = str_cut(&words, '|');
        if (str_starts(word, stem) && str_ends(word, ending) &&
            utf8_count(word) <= utf8_count(usual) + 1)
            return word;
    }
    return usual;
}

Str wording_superseded(Arena *arena, StatusText status) {
    if (status.value == STATUS_SUPERSEDED && status.language && !status.misspelt)
        return status.word;
    return text_in_case_of(
        arena, text_recase(arena, usual_word(arena, STATUS_SUPERSEDED, status), RECASE_TITLE),
        status.word);
}

Str wording_superseded_by(Arena *arena, StatusText status) {
    Phrase phrase = status_language(status)->superseded_by;
    Str lead = str_of(phrase.before);
    if (str_of(phrase.after).len) /* The verb follows the successor. */
        return lead;
    return CONCAT(arena, wording_superseded(arena, status),
                  text_in_case_of(arena, str_from(lead, str_until(lead, " ")), status.word));
}

Str wording_badge(Str item) {
    Badge badge;
    return badge_read(item, &badge) && !badge.says_more && badge.source.len == item.len ? item
                                                                                        : (Str){0};
}

bool status_is_word_or_badge(Str text, StatusText status) {
    Str inner = is_ticked(text) ? text : without_wrapping(text);
    return !status.fault && status.word.len &&
           (str_equal(without_decoration(inner), status.word) ||
            (wording_badge(text).len && !status.has_tail));
}

static bool is_plain_name(StatusText status) {
    return status_named(status.word) != STATUS_NONE;
}

static bool is_status_example(const StatedStatus *status, const StatedStatus *model,
                              StatusText wanted) {
    if (!status || status->text.value != wanted.value || status->text.misspelt ||
        !status_is_word_or_badge(stated_status_text(status), status->text))
        return false;
    if (model && model->text.language && status->text.language != model->text.language &&
        is_plain_name(wanted))
        return false;
    return is_plain_name(wanted) ? !status->text.completed
                                 : phrase_equal(status->text.word, wanted.word);
}

/* The commonest among the latest records. */
static const StatedStatus *find_example(const Snapshot *snapshot, Arena *arena, const Record *model,
                                        Place place, StatusText wanted) {
    Poll poll = {.arena = arena};
    for (size_t i = snapshot->count; i-- > 0 && poll.voters < EXAMPLES;) {
        const Record *record = snapshot->records[i];
        const StatedStatus *status = record_status_in(record, place);
        if (record->identity->collection == model->identity->collection &&
            is_status_example(status, record_status_in(model, place), wanted))
            poll_cast(&poll, stated_status_text(status), status);
    }
    Answer usual = poll_commonest(&poll);
    const StatedStatus *best = usual.example;
    /* One record's "Pending" is not yet the collection's word. */
    bool is_stray = usual.votes == 1 && is_plain_name(wanted) && !is_plain_name(best->text) &&
                    !status_is_foreign(best->text) && !best->text.allowed;
    return is_stray ? NULL : best;
}

/* Where only certain words are allowed, `proposed` may have to be `Draft`. Else empty. */
static Str demanded_word(const Settings *settings, StatusText wanted) {
    Str found = {0};
    if (!is_plain_name(wanted))
        return found;
    EACH (const Str, word, settings->only_statuses) {
        if (status_named(*word) == wanted.value)
            return (Str){0};
        StatusText status = status_read(*word, settings);
        if (!found.len && status.value == wanted.value && !str_has_any(*word, "*"))
            found = *word;
    }
    return found;
}

Str status_words_alone(Arena *arena, const Settings *settings, StatusText wanted) {
    Str demanded = demanded_word(settings, wanted);
    return demanded.len ? demanded : status_write(arena, settings, wanted);
}

StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted) {
    const StatedStatus *own = record_status_in(model, place);
    const StatedStatus *example = find_example(snapshot, arena, model, place, wanted);
    Str demanded = demanded_word(model->settings, wanted);
    if (demanded.len)
        return (StatusWords){demanded};
    /* Programs read a key, so there the settings decide, unless they allow the house's word. */
    if (place == IN_FRONTMATTER &&
        !(example && (example->text.allowed || status_is_foreign(example->text))) &&
        !(own && status_is_foreign(own->text)))
        return (StatusWords){status_write(arena, model->settings, wanted)};
    /* In the body, a bare word takes the letter case of the one that it replaces. */
    if (example && place == IN_BODY && own && own->text.word.len &&
        str_equal(stated_status_text(example), example->text.word) &&
        is_lower(str_at(example->text.word, 0)))
        return (StatusWords){text_in_case_of(
            arena, text_recase(arena, example->text.word, RECASE_TITLE), own->text.word)};
    if (example)
        return (StatusWords){example->text.word, stated_status_text(example)};
    Str translated = is_plain_name(wanted) && own && status_is_foreign(own->text)
                         ? usual_word(arena, wanted.value, own->text)
                         : (Str){0};
    Str word = translated.len    ? translated
               : wanted.misspelt ? str_of(status_name(wanted.value))
                                 : wanted.word;
    Str written = !own ? (Str){0} : own->text.word.len ? own->text.word : stated_status_text(own);
    return (StatusWords){text_in_case_of(arena, text_recase(arena, word, RECASE_TITLE), written)};
}

/* Without the emphasis and the full stop around it. */
static Str bare_reference(const Reference *reference) {
    Str text = str_trim_end(str_trim_set(reference->text, "*_`"), ".*_`");
    Link link;
    return reference->syntax != SYNTAX_TEXT && link_read(text, (LinkList){0}, &link) ? link.source
                                                                                     : text;
}

Stencil wording_link_like(Editor editor, const Record *holder, const Reference *reference) {
    return stencil_cut_reference(
        &(TextPlace){editor.snapshot, editor.arena, holder->identity->path},
        bare_reference(reference), editor.snapshot->records[reference->target->index]);
}

static Wording learn(Editor editor, const Record *record, const Relation *relation) {
    const Statement *statement = relation->statement;
    const StatedStatus *status = record_stated_status(record);
    Wording wording = {PLACED_IN_FIELD, status ? status->statement->form : NULL, statement->label};
    wording.link = wording_link_like(editor, record, &relation->reference);
    wording.language = status ? status_language(status->text) : NULL;
    const Item *item = &statement->items.items[relation->item];
    Span within = span_of(item->text, bare_reference(&relation->reference));
    if (statement->key == KEY_STATUS) {
        bool stands_apart =
            relation->item > 0 && statement_has_lines(&record->document, statement) &&
            (relation->key == KEY_SUPERSEDES ||
             status_read(statement_text(statement), record->settings).value == STATUS_SUPERSEDED);
        wording.placement = stands_apart || relation->key == KEY_SUPERSEDES ? PLACED_BELOW_STATUS
                                                                            : PLACED_IN_STATUS;
        if (stands_apart && relation->key == KEY_SUPERSEDED_BY)
            wording.badge = wording_badge(statement_text(statement));
        wording.lead = str_slice(item->text, 0, within.start);
        wording.trail = str_from(item->text, within.end);
        wording.is_bullet = str_has_any(
            str_slice(record->document.text, line_start(record->document.text, item->span.start),
                      item->span.start),
            "-*+");
    } else if (statement->form->is_navigation) {
        Str line =
            str_slice(record->document.text, statement->layout->lines.start, item->span.start);
        size_t bullet = str_skip(line, 0, is_blank);
        wording.placement = PLACED_IN_LINKS;
        wording.lead =
            str_from(line, is_blank(str_at(line, bullet + 1)) ? str_skip(line, bullet + 1, is_blank)
                                                              : bullet);
    }
    return wording;
}

/* One that stands first in its item, with nothing but the relation's words before it. */
static bool is_relation_example(const Record *record, const Relation *relation, Key key) {
    if (relation->key != key || relation->origin != ORIGIN_BODY ||
        !reference_is_plain(&relation->reference) ||
        relation->reference.syntax == SYNTAX_DEFINED_LINK)
        return false;
    const Item *item = &relation->statement->items.items[relation->item];
    Str lead = str_slice(item->text, 0, span_of(item->text, relation->reference.text).start);
    bool shares_item =
        (relation > record->relations.items && relation[-1].statement == relation->statement &&
         relation[-1].item == relation->item) ||
        (relation + 1 < record->relations.items + record->relations.count &&
         relation[1].statement == relation->statement && relation[1].item == relation->item);
    bool follows_status = key == KEY_SUPERSEDES && relation->statement->key == KEY_STATUS &&
                          !status_read(item->text, record->settings).fault;
    return !shares_item && !follows_status && !str_has_any(lead, "0123456789") &&
           !str_has_any(str_span(record->document.text, item->span), "\n");
}

/* What two wordings share if they are the same but for the records that they name. */
static Str shape_of(Arena *arena, const Wording *wording) {
    Str shape = str_format(arena, "%d %.*s %.*s", wording->placement, FMT(wording->lead),
                           FMT(wording->link.base.folder));
    EACH (const Piece, piece, wording->link.pieces) {
        Str detail = {0};
        if (piece->kind == PIECE_LITERAL)
            detail = piece->text;
        else if (str_starts(piece->text, piece->kind == PIECE_NUMBER ? STR("0") : STR("./")))
            detail = str_slice(piece->text, 0, 1);
        shape = str_format(arena, "%.*s|%d%.*s", FMT(shape), piece->kind, FMT(detail));
    }
    return shape;
}

const Wording *wording_find(Editor editor, const Record *holder, Key key) {
    const StatedStatus *status = record_stated_status(holder);
    RecordList stating = style_of(editor.snapshot, holder)->stating[key == KEY_SUPERSEDES];
    Poll all = {.arena = editor.arena};
    Poll alike = {.arena = editor.arena};
    for (size_t i = 1; i <= stating.count && i <= RECORDS_SEARCHED && all.voters < EXAMPLES; i++) {
        const Record *record = stating.items[stating.count - i];
        EACH (const Relation, relation, record->relations) {
            if (!is_relation_example(record, relation, key))
                continue;
            Wording *found = NEW(editor.arena, Wording);
            *found = learn(editor, record, relation);
            Str shape = shape_of(editor.arena, found);
            poll_cast(&all, shape, found);
            if (status && found->form == status->statement->form)
                poll_cast(&alike, shape, found);
            break;
        }
    }
    return poll_commonest(alike.voters ? &alike : &all).example;
}

Str wording_id(const Record *target) {
    const Identity *identity = target->identity;
    Number number;
    size_t end = number_read(target->title.heading, &number);
    bool is_own = end && identity->digits.len && str_equal(number.prefix, identity->prefix) &&
                  str_to_number(number.digits) == identity->number &&
                  number.suffix == identity->suffix;
    return is_own ? str_slice(target->title.heading, 0, end) : identity->id;
}

Str wording_link(Editor editor, const Record *holder, const Record *target,
                 const Wording *wording) {
    /* A link holds no other link, and outside a table code would show the backslash of a bar. */
    static Pattern garbled = {.source = "<[A-Za-z][\\w+.-]+[:@]|\\[\\^|`[^`]*\\\\\\|[^`]*`"};
    const Identity *identity = target->identity;
    TextPlace place = {editor.snapshot, editor.arena, holder->identity->path};
    OwnParts parts = parts_of(target);
    const Str attempts[] = {
        wording->link.pieces.count
            ? stencil_fill(&place, &wording->link, parts)
            : stencil_fill_with_text(&place, &wording->link, parts, wording->link_text),
        stencil_fill_with_text(&place, &wording->link, parts, identity->id),
        stencil_fill_with_text(&place, &(Stencil){0}, parts, identity->stem)};
    Viewpoint from = {editor.arena, editor.snapshot->catalog, holder->identity};
    EACH_IN (const Str, link, attempts) {
        ReferenceList read = references_read(&from, *link);
        if (!pattern_find(&garbled, *link, NULL) && read.count == 1 &&
            reference_is_plain(read.items) && read.items[0].target == identity)
            return *link;
    }
    return (Str){0};
}
