#include "edit/wording.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "edit/keys.h"
#include "edit/shape.h"
#include "forms/edit.h"
#include "snapshot/snapshot.h"
#include "status/status.h"
#include "style/stencil.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { EXAMPLES = 16 };

static Str in_case_of(Arena *arena, Str word, Str model) {
    return text_in_case_of(arena, text_recase(arena, word, RECASE_TITLE), model);
}

bool status_is_word_or_badge(Str text, StatusText status) {
    Badge badge;
    Str inner = is_ticked(text) ? text : without_wrapping(text);
    return !status.fault && status.word.len &&
           (str_equal(without_decoration(inner), status.word) ||
            (badge_read(text, &badge) && !status.has_tail && badge.source.len == text.len));
}

static bool is_plain_name(StatusText status) {
    return status_named(status.word) != STATUS_NONE;
}

static bool is_status_example(const StatedStatus *status, const Language *language,
                              StatusText wanted) {
    if (!status || status->text.value != wanted.value || status->text.misspelt ||
        !status_is_word_or_badge(stated_status_text(status), status->text))
        return false;
    if (language && status->text.language != language && is_plain_name(wanted))
        return false;
    return is_plain_name(wanted) ? !status->text.completed
                                 : phrase_equal(status->text.word, wanted.word);
}

/* One record's "Pending" is not yet the collection's word. */
static bool is_stray(Answer answer) {
    const StatedStatus *status = answer.example;
    return answer.votes == 1 && !is_plain_name(status->text) && !status_is_foreign(status->text) &&
           !status->text.allowed;
}

/* The commonest among the latest records. */
static const StatedStatus *find_example(const Snapshot *snapshot, Arena *arena, const Record *model,
                                        Place place, const Language *language, StatusText wanted) {
    Poll poll = {.arena = arena};
    for (size_t i = snapshot->count; i-- > 0 && poll.voters < EXAMPLES;) {
        const Record *record = snapshot->records[i];
        const StatedStatus *status = record_status_in(record, place);
        if (record->identity->collection == model->identity->collection &&
            is_status_example(status, language, wanted))
            poll_cast(&poll, stated_status_text(status), status);
    }
    Answer usual = poll_commonest(&poll);
    return is_plain_name(wanted) && is_stray(usual) ? NULL : usual.example;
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

/* NULL unless the label is of one language alone, and that is not English. */
static const Language *label_language(const Record *record, const StatedStatus *status) {
    Str label = status->statement->label;
    const Term *term = settings_label_is_translated(record->settings, label)
                           ? lexicon_get(TERM_LABEL, label)
                           : NULL;
    LanguageSet languages = term ? term->languages : 0;
    const Language *language = languages_take(&languages);
    return languages ? NULL : language;
}

/* A word that adrfix does not know shows no language. The latest other records then do, or else its
 * label. An English word is a stray where both of these show one other language. `own` may be NULL.
 */
static StatusText with_language(const Snapshot *snapshot, Arena *arena, const Record *record,
                                const StatedStatus *own) {
    StatusText text = own ? own->text : (StatusText){0};
    if (!own || status_is_foreign(text) || record->settings->only_statuses.count)
        return text;
    const Language *of_label = label_language(record, own);
    if (text.language && !of_label)
        return text;
    RecordList records = style_of(snapshot, record)->records;
    Poll languages = {.arena = arena};
    for (size_t i = records.count; i-- > 0 && languages.voters < EXAMPLES;) {
        const StatedStatus *other = record_stated_status(records.items[i]);
        if (other && other->text.language)
            poll_cast(&languages, str_of(other->text.language->name), other->text.language);
    }
    if (text.language) {
        text.language = poll_habit(&languages).example == of_label ? of_label : text.language;
        return text;
    }
    text.language = poll_commonest(&languages).example;
    if (!text.language && !LISTED_LENGTH(stated_status_text(own), ONLY_ENGLISH, other_statuses))
        text.language = of_label;
    return text;
}

/* Of the latest records with that status, whatever else it says. Another language counts under the
 * same label, if that is translated. */
static Offer word_in_records(const Snapshot *snapshot, Arena *arena, const Record *record,
                             const StatedStatus *own, StatusText usual) {
    RecordList records = style_of(snapshot, record)->records;
    Place place = statement_is_key(own->statement) ? IN_FRONTMATTER : IN_BODY;
    Poll poll = {.arena = arena};
    for (size_t i = records.count; i-- > 0 && poll.voters < EXAMPLES;) {
        const StatedStatus *other = record_status_in(records.items[i], place);
        if (!other || other->text.value != usual.value || other->text.misspelt ||
            !lexicon_get(TERM_STATUS, other->text.word) ||
            TERM_IS(lexicon_get(TERM_STATUS, other->text.word), completed))
            continue;
        if (status_language(other->text) == status_language(usual) ||
            (label_language(record, own) &&
             str_equal(other->statement->label, own->statement->label)))
            poll_cast(&poll, text_recase(arena, other->text.word, RECASE_LOWER), other);
    }
    Answer commonest = poll_commonest(&poll);
    const StatedStatus *best = commonest.example;
    return best && !is_stray(commonest)
               ? (Offer){best->text, leading_emoji(stated_status_text(best))}
               : (Offer){0};
}

/* From a list of the statuses that has the record's own word too, so that it is in use. Of several
 * words for one status, `usual` comes first. */
static Offer word_in_list(Offers offers, Str own, StatusText usual) {
    Offer found = {0};
    bool is_in_use = false;
    EACH (const Offer, offer, offers) {
        is_in_use |= phrase_equal(offer->status.word, own);
        if (offer->status.value == usual.value && !offer->status.completed &&
            (!found.status.value || (phrase_equal(offer->status.word, usual.word) &&
                                     !phrase_equal(found.status.word, usual.word))))
            found = *offer;
    }
    return is_in_use ? found : (Offer){0};
}

/* The team's word for `usual.value`, in the letter case of `own`: that of its records, or of a list
 * in the record, its template or its README. It has an emoji if `own` has. Zeroed if there is none.
 */
static Offer teams_word(const Snapshot *snapshot, Arena *arena, const Record *record,
                        const StatedStatus *own, StatusText usual) {
    if (!own || !own->text.word.len || record->settings->only_statuses.count)
        return (Offer){0};
    Offer found = word_in_records(snapshot, arena, record, own, usual);
    StrList pages = style_guides(style_of(snapshot, record));
    FREEZE(arena, &pages);
    PUSH(arena, &pages, str_span(record->document.text, statement_extent(own->statement)));
    bool is_marked = leading_emoji(stated_status_text(own)).len;
    for (size_t i = pages.count;
         i-- > 0 && (!found.status.value || (is_marked && !found.mark.len));) {
        Offer listed = word_in_list(offers_in(arena, pages.items[i], record->settings),
                                    own->text.word, found.status.value ? found.status : usual);
        found = (Offer){found.status.value ? found.status : listed.status,
                        found.mark.len ? found.mark : listed.mark};
    }
    if (!found.status.value)
        return found;
    /* The record's gender stays. */
    bool is_usual =
        found.status.language == status_language(usual) &&
        phrase_equal(status_word_like(arena, usual.value, found.status), found.status.word);
    found.status.word =
        is_usual ? usual.word : in_case_of(arena, found.status.word, own->text.word);
    found.mark = is_marked ? found.mark : (Str){0};
    return found;
}

StatusWords status_words(const Snapshot *snapshot, Arena *arena, const Record *model, Place place,
                         StatusText wanted) {
    const StatedStatus *own = record_status_in(model, place);
    Str demanded = demanded_word(model->settings, wanted);
    if (demanded.len)
        return (StatusWords){demanded};
    StatusText like = with_language(snapshot, arena, model, own);
    const StatedStatus *example = find_example(
        snapshot, arena, model, place, own && own->text.language ? like.language : NULL, wanted);
    /* Programs read a key, so there the settings decide, unless they allow the house's word. */
    if (place == IN_FRONTMATTER &&
        !(example && (example->text.allowed || status_is_foreign(example->text))) &&
        !status_is_foreign(like))
        return (StatusWords){status_write(arena, model->settings, wanted)};
    /* In the body, a bare word takes the letter case of the one that it replaces. */
    Str own_word = own ? own->text.word : (Str){0};
    if (example && place == IN_BODY && own_word.len &&
        str_equal(stated_status_text(example), example->text.word) &&
        is_lower(str_at(example->text.word, 0)))
        return (StatusWords){in_case_of(arena, example->text.word, own_word)};
    if (example)
        return (StatusWords){example->text.word, stated_status_text(example)};
    Str word = wanted.misspelt ? str_of(status_name(wanted.value)) : wanted.word;
    Str written = own && !own->text.word.len ? stated_status_text(own) : own_word;
    word = in_case_of(arena, word, written);
    if (!is_plain_name(wanted))
        return (StatusWords){word};
    word = status_is_foreign(like) ? status_word_like(arena, wanted.value, like) : word;
    Offer teams = teams_word(snapshot, arena, model, own,
                             (StatusText){wanted.value, .word = word, .language = like.language});
    word = teams.status.value ? teams.status.word : word;
    return (StatusWords){word, teams.mark.len ? with_mark(arena, teams.mark, word) : (Str){0}};
}

Wording superseded_words(Editor editor, const Record *record, const StatedStatus *own) {
    Arena *arena = editor.arena;
    StatusText status = with_language(editor.snapshot, arena, record, own);
    bool is_already = status.value == STATUS_SUPERSEDED && status.language && !status.misspelt &&
                      status.language == own->text.language;
    StatusText usual = {STATUS_SUPERSEDED, .language = status_language(status),
                        .word = is_already ? status.word
                                           : status_word_like(arena, STATUS_SUPERSEDED, status)};
    Offer teams = is_already ? (Offer){0} : teams_word(editor.snapshot, arena, record, own, usual);
    const Language *language = teams.status.language ? teams.status.language : usual.language;
    Str word = with_mark(arena, teams.mark, teams.status.value ? teams.status.word : usual.word);
    Str lead = str_of(language->superseded_by.before);
    Str trail = str_of(language->superseded_by.after);
    if (trail.len == 0) { /* Else the verb follows the successor. */
        lead = CONCAT(arena, word,
                      text_in_case_of(arena, str_from(lead, str_until(lead, " ")), status.word));
    } else if (teams.status.value) {
        lead = CONCAT(arena, word, STR(" ("), lead);
        trail = CONCAT(arena, trail, STR(")"));
    }
    return (Wording){PLACED_IN_STATUS, lead, .trail = trail, .superseded = word,
                     .language = language};
}

bool status_serves_log4brains(Editor editor, const Record *record, const StatedStatus *status) {
    return status->statement->form == &form_list &&
           snapshot_tool(editor.snapshot, record, TOOL_READS_FIELD_LIST);
}

static Str built_in_lead(Arena *arena, const Language *language, Key key) {
    if (key == KEY_SUPERSEDES)
        return str_of(language->supersedes.before);
    Str labels = str_of(language->labels[key]);
    Str label = text_recase(arena, str_cut(&labels, '|'), RECASE_TITLE);
    return CONCAT(arena, label, is_east_asian(label) ? STR(": ") : STR(" "));
}

/* Many write English statuses under their own labels: `Статус: Approved`. */
Str label_beside(Arena *arena, const Record *record, const StatedStatus *status, Key key) {
    Str label = status->statement->label;
    const Language *language = label_language(record, status);
    if (!language || status_is_foreign(status->text))
        language = status_language(status->text);
    return text_in_case_of(arena, str_trim_end(built_in_lead(arena, language, key), " :"), label);
}

/* One record that is to name another. */
typedef struct {
    Editor editor;
    const Record *holder;
    const StatedStatus *status;
    const Record *other;
} Pair;

/* The record's ID, as its title spells it. */
static Str id_in_title(const Record *record) {
    const Identity *identity = record->identity;
    Number number;
    size_t end = number_read(record->title.heading, &number);
    bool is_own = end && identity->digits.len && str_equal(number.prefix, identity->prefix) &&
                  str_to_number(number.digits) == identity->number &&
                  number.suffix == str_at(identity->sub, 0);
    return is_own ? str_slice(record->title.heading, 0, end) : identity->id;
}

/* adr-tools links with the heading, and log4brains with the slug. Below keys, which name IDs, a
 * link does too. */
static Str usual_link_text(const Pair *pair) {
    const Snapshot *snapshot = pair->editor.snapshot;
    const StatedStatus *status = pair->status;
    const Record *other = pair->other;
    Str text = id_in_title(other);
    if (status && status_serves_log4brains(pair->editor, pair->holder, status)) {
        Str folder = snapshot->catalog->collections.items[other->identity->collection];
        text = CONCAT(pair->editor.arena, tool_package(snapshot->cache->workspace, folder),
                      other->identity->stem);
    } else if (status && status->statement->form == &form_section &&
               status == record_stated_status(pair->holder) &&
               title_can_be_copied(snapshot, other)) {
        text = other->title.heading;
    }
    return text;
}

/* `link` may have no pieces. A plainer one takes the place of one that would not read back. */
static Str write_link(const Pair *pair, Stencil link) {
    /* A link holds no other link, and outside a table code would show the backslash of a bar. */
    static Pattern garbled = {.source = "<[A-Za-z][\\w+.-]+[:@]|\\[\\^|`[^`]*\\\\\\|[^`]*`"};
    Editor editor = pair->editor;
    TextPlace place = {editor.snapshot, editor.arena, pair->holder->identity->path};
    OwnParts parts = parts_of(pair->other);
    const Str attempts[] = {
        stencil_fill(&place, &link, parts),
        stencil_fill_with_text(&place, &link, parts, usual_link_text(pair)),
        stencil_fill_with_text(&place, &link, parts, parts.identity->id),
        stencil_fill_with_text(&place, &(Stencil){0}, parts, usual_link_text(pair)),
        stencil_fill_with_text(&place, &(Stencil){0}, parts, parts.identity->stem)};
    EACH_IN (const Str, attempt, attempts)
        if (!pattern_find(&garbled, *attempt, NULL) &&
            reference_names_only(editor, pair->holder, *attempt, pair->other))
            return *attempt;
    return (Str){0};
}

/* Without the emphasis and the full stop around it. */
static Str bare_reference(const Reference *reference) {
    Str text = str_trim_end(str_trim_set(reference->text, "*_`"), ".*_`");
    Link link;
    return reference->syntax != SYNTAX_TEXT && link_read(text, (LinkList){0}, &link) ? link.source
                                                                                     : text;
}

static Str link_like(const Pair *pair, const Record *example, const Reference *reference) {
    const Snapshot *snapshot = pair->editor.snapshot;
    TextPlace place = {snapshot, pair->editor.arena, example->identity->path};
    const Record *named = snapshot->records[reference->target->index];
    return write_link(pair, stencil_cut_reference(&place, bare_reference(reference), named));
}

/* One that has its item to itself, with nothing but the relation's words before it. */
static bool is_relation_example(const Record *record, Relations of_item, Key key) {
    const Relation *relation = of_item.items;
    if (of_item.count > 1 || relation->key != key || !relation_is_in_words(relation) ||
        (relation->statement->key != key && relation->statement->key != KEY_STATUS) ||
        !reference_is_plain(&relation->reference) ||
        relation->reference.syntax == SYNTAX_DEFINED_LINK)
        return false;
    const Item *item = &relation->statement->items.items[relation->item];
    Str lead = str_slice(item->text, 0, span_of(item->text, relation->reference.text).start);
    bool follows_status = key == KEY_SUPERSEDES && relation->statement->key == KEY_STATUS &&
                          !status_read(item->text, record->settings).fault;
    bool is_under_a_label =
        relation->statement->key == KEY_STATUS && relation->reference.text.len == item->text.len;
    return !follows_status && !is_under_a_label && !str_has_any(lead, "0123456789") &&
           !str_has_any(str_span(record->document.text, item->span), "\n");
}

typedef struct {
    Wording wording;
    const StatedStatus *status; /* of the example; may be NULL */
} Imitation;

/* What the example says of its partner, said of ours. */
static Imitation imitate(const Pair *pair, const Record *example, const Relation *relation) {
    const Statement *statement = relation->statement;
    const Item *item = &statement->items.items[relation->item];
    Str text = example->document.text;
    Str before = str_slice(text, line_start(text, item->span.start), item->span.start);
    Wording wording = {PLACED_IN_FIELD, statement->label,
                       link_like(pair, example, &relation->reference)};
    if (statement->key == KEY_STATUS) {
        Span within = span_of(item->text, bare_reference(&relation->reference));
        Str word = relation->key == KEY_AMENDED_BY
                       ? status_read_first_word(item->text, example->settings).word
                       : (Str){0};
        bool is_below = relation->key != KEY_SUPERSEDED_BY
                            ? word.len == 0
                            : relation->item > 0 &&
                                  statement_has_lines(&example->document, statement) &&
                                  status_read(statement_text(statement), example->settings).value ==
                                      STATUS_SUPERSEDED;
        wording.placement = is_below ? PLACED_BELOW_STATUS : PLACED_IN_STATUS;
        wording.lead =
            str_slice(item->text,
                      word.len ? str_skip_set(item->text, span_of(item->text, word).end, "*_") : 0,
                      within.start);
        wording.trail = str_from(item->text, within.end);
        wording.is_bullet = str_has_any(before, "-*+");
    } else if (relation->key == KEY_AMENDED_BY && statement->form == &form_sentence) {
        wording.placement = PLACED_IN_SENTENCE;
        wording.lead = before;
        wording.trail =
            str_from(item->text, span_of(item->text, bare_reference(&relation->reference)).end);
    } else if (statement->form->is_navigation) {
        size_t bullet = str_skip(before, 0, is_blank);
        wording.placement = PLACED_IN_LINKS;
        wording.lead = str_from(
            before, str_skip(before, bullet + is_blank(str_at(before, bullet + 1)), is_blank));
    }
    return (Imitation){wording, record_stated_status(example)};
}

static bool is_in_same_form(const StatedStatus *a, const StatedStatus *b) {
    return a && b && a->statement->form == b->statement->form;
}

/* What most of the latest examples give, of those in the holder's form if there are any. NULL if
 * the collection has none. */
static const Imitation *poll_examples(const Pair *pair, Key key) {
    Arena *arena = pair->editor.arena;
    RecordList stating = style_of(pair->editor.snapshot, pair->holder)->stating[key];
    Poll all = {.arena = arena};
    Poll alike = {.arena = arena};
    for (size_t i = 1; i <= stating.count && i <= EXAMPLES; i++) {
        const Record *example = stating.items[stating.count - i];
        for (Relations rest = example->relations; rest.count;) {
            Relations of_item = relations_take_item(&rest);
            if (!is_relation_example(example, of_item, key))
                continue;
            Imitation *found = NEW(arena, Imitation);
            *found = imitate(pair, example, of_item.items);
            Str answer = str_format(arena, "%d%.*s%.*s", found->wording.placement,
                                    FMT(found->wording.lead), FMT(found->wording.link));
            poll_cast(&all, answer, found);
            if (is_in_same_form(found->status, pair->status))
                poll_cast(&alike, answer, found);
            break;
        }
    }
    return poll_commonest(alike.voters ? &alike : &all).example;
}

static bool imitation_fits(const Imitation *imitation, const StatedStatus *status) {
    if (imitation->wording.placement == PLACED_IN_SENTENCE)
        return true;
    if (!status || (imitation->status && status->text.language &&
                    status_language(imitation->status->text) != status->text.language))
        return false;
    if (imitation->wording.placement == PLACED_IN_FIELD)
        return status->statement->form->takes_siblings;
    return imitation->wording.placement == PLACED_IN_LINKS ||
           is_in_same_form(imitation->status, status);
}

/* The built-in words, in the language in which the team says "superseded". */
static Wording usual_wording(const Pair *pair, Key key) {
    Wording superseded = superseded_words(pair->editor, pair->holder, pair->status);
    return key == KEY_SUPERSEDED_BY
               ? superseded
               : (Wording){PLACED_BELOW_STATUS,
                           built_in_lead(pair->editor.arena, superseded.language, key)};
}

/* The holder's own last link comes first. An example in another form or language, or of the other
 * side, still shows how links are written. */
static Str choose_link(const Pair *pair, Key key, const Imitation *imitation) {
    const Record *holder = pair->holder;
    Relations own = record_relations_in(holder, record_statement(holder, key, IN_BODY));
    const Reference *last = own.count ? &LAST(own).reference : NULL;
    if (last && last->kind == REFERENCE_RESOLVED && last->syntax != SYNTAX_DEFINED_LINK &&
        (last->syntax == SYNTAX_INLINE_LINK || reference_is_plain(last))) {
        Str link = link_like(pair, holder, last);
        bool is_code = link.len && str_at(last->text, 0) == '`' && str_last(last->text) == '`';
        return is_code ? CONCAT(pair->editor.arena, STR("`"), link, STR("`")) : link;
    }
    if (!imitation)
        imitation = poll_examples(pair, key_is_inverse(key) ? key_forward(key) : key_inverse(key));
    return imitation ? imitation->wording.link : write_link(pair, (Stencil){0});
}

Wording wording_of(Editor editor, const Record *holder, const StatedStatus *status, Key key,
                   const Record *other) {
    Pair pair = {editor, holder, status, other};
    bool stands_apart = key != KEY_SUPERSEDED_BY;
    bool for_log4brains = status && status_serves_log4brains(editor, holder, status);
    const Imitation *imitation = for_log4brains ? NULL : poll_examples(&pair, key);
    Wording usual = usual_wording(&pair, key);
    Wording wording = usual;
    if (imitation && imitation_fits(imitation, status)) {
        wording = imitation->wording;
        wording.is_copied = true;
    } else if (stands_apart && for_log4brains) {
        wording.placement = PLACED_IN_LINKS;
    } else if (stands_apart && status && status->statement->form != &form_section) {
        wording = (Wording){PLACED_IN_FIELD, label_beside(editor.arena, holder, status, key)};
    }
    bool has_own_list = stands_apart && record_statement(holder, key, IN_BODY);
    wording.link = for_log4brains && !has_own_list ? write_link(&pair, (Stencil){0})
                                                   : choose_link(&pair, key, imitation);
    wording.sentence = CONCAT(editor.arena, usual.lead, wording.link, usual.trail);
    wording.superseded = usual.superseded;
    return wording;
}
