#include "base/buf.h"
#include "rules/check.h"
#include "snapshot/snapshot.h"
#include "words/lexicon.h"

/* "ADR-0003 revisited" is about that record. */
static bool speaks_of_another(Str text, Str number) {
    static Pattern about = WORDS("^(?:(?&annexes)|(?&supplements)|(?&afterwords))");
    Str rest = str_from(text, span_of(text, number).end);
    if (str_at(rest, 0) == '\'' || str_starts(rest, STR("\xE2\x80\x99")))
        return true;
    Str word = str_from(rest, str_skip_set(rest, 0, " :.-(\xE2\x80\x93\x94"));
    if (pattern_find(&about, word, NULL))
        return true;
    word = str_trim(rest);
    word = str_slice(word, 0, str_skip(word, 0, is_letter));
    return is_blank(str_at(rest, 0)) && (is_lower(str_at(word, 0)) || IS_LISTED(word, revisions));
}

/* A table of contents may link to the title, whose anchor holds the number. */
static bool links_to_title(Check *check, const Record *record, Str title) {
    Buf anchor = {.arena = check->arena};
    buf_add(&anchor, STR("(#"));
    for (size_t i = 0; i < title.len; i++)
        if (is_alnum(title.data[i]) || !is_ascii(title.data[i]) || is_one_of(title.data[i], " -_"))
            buf_add_char(&anchor, (char)(title.data[i] == ' ' ? '-' : to_lower(title.data[i])));
    buf_add(&anchor, STR(")"));
    return str_contains(record->document.text, buf_str(&anchor));
}

static Diagnostic *report_number(Check *check, const Record *record, Spot spot, Str number) {
    const Identity *identity = record->identity;
    bool is_placeholder = numbering_is_placeholder(number);
    Lookup owner = is_placeholder ? (Lookup){0}
                                  : catalog_find_number(check->snapshot->catalog, identity,
                                                        (Number){.digits = number});
    bool is_taken = owner.count && owner.best[0]->role == ROLE_RECORD &&
                    str_equal(owner.best[0]->place, identity->place);
    /* With a twin, the file's name is in doubt itself. */
    bool is_safe =
        is_placeholder || (is_taken && !identity->twin && !speaks_of_another(spot.value, number));
    is_safe = is_safe && !links_to_title(check, record, spot.value);
    Diagnostic *diagnostic = check_report(
        check, record, spot_about(spot, spot.key, number),
        "the %.*s says %.*s, but the file's name says %.*s; correct %s", FMT(spot.label),
        FMT(number), FMT(identity->digits), is_safe ? "it" : "one of them");
    diagnostic->safety = is_safe ? FIX_SAFE : FIX_UNSAFE;
    /* The wrong number is all that gives such a title away. */
    check_withhold(check, diagnostic, title_fault(check->snapshot, record));
    return diagnostic;
}

static Edit correction(Arena *arena, const Identity *identity, const OwnNumber *number) {
    Str digits = numbering_write(arena, identity->number, number->digits, identity->digits);
    if (!number->key)
        return (Edit){EDIT_REPLACE_TEXT, .span = number->span, .text = digits};
    Span place = span_of(number->text, number->digits);
    bool is_bare =
        number->digits.len == number->text.len && number->key->items.items[0].style == STYLE_PLAIN;
    return (Edit){EDIT_SET_VALUE,
                  {is_bare ? VALUE_NUMBER : VALUE_STRING},
                  number->key,
                  .text = CONCAT(arena, str_slice(number->text, 0, place.start), digits,
                                 str_from(number->text, place.end))};
}

static void check_number(Check *check, const Record *record, const OwnNumber *number) {
    if (!numbering_is_placeholder(number->digits) &&
        is_majority(share_with(check->snapshot, record, practice_of_number(number))))
        return; /* This is how the collection numbers. */
    Spot spot = number->key ? at_value(number->key)
                            : (Spot){number->span, STR("title"), number->text, KEY_TITLE};
    check_propose(check, report_number(check, record, spot, number->digits), record,
                  correction(check->arena, record->identity, number));
}

static void check_records(Check *check) {
    for (size_t i = 0; i < check->snapshot->count; i++) {
        const Record *record = check->snapshot->records[i];
        EACH (const OwnNumber, number, record->numbers)
            if (check_heeds(check, i) && !numbering_agrees(number->digits, record->identity))
                check_number(check, record, number);
    }
}

const Rule rule_number_mismatch = {
    .name = "number-mismatch",
    .stage = STAGE_NAMES,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_records,
    .finds = "A title, or an `id`, `adr` or `number` key, that disagrees with the file's name",
    .why = "It was copied from another record or a template, or missed in a renumbering. Where "
           "most of a collection's records disagree, that is its way of numbering, and no finding.",
    .fix =
        "Writes the file's number. Safe if the wrong one is another record's, or a placeholder "
        "such as `ADR-XXX`. Otherwise it is unsafe, because the file's name may be the wrong one. "
        "A title whose words are a placeholder, cut short or another record's has no fix.",
    .example = " # 0004-use-queues.md\n"
               "-# 3. Use queues\n"
               "+# 4. Use queues\n",
};
