#include "mention/relink.h"
#include "repo/folder.h"
#include "rules/check.h"
#include "words/lexicon.h"

/* The number in a link's text, if the rest of that is the record's title or file name. */
static Str number_before_title(Arena *arena, Str text, const Record *record) {
    const Identity *identity = record->identity;
    text = str_trim_set(text, "*_`");
    Str number = numbering_in_title(text, identity);
    if (!number.len || numbering_is_placeholder(number))
        return (Str){0};
    Str rest = markdown_plain_text(arena, name_stem(str_from(text, span_of(text, number).end)));
    Str words = anchor_letters(arena, rest);
    bool fits = str_equal(words, anchor_letters(arena, record->title.words)) ||
                str_equal(words, anchor_letters(arena, identity->title));
    return words.len && fits ? number : (Str){0};
}

/* The number may be right after all, if the record that has it has that title too, or the target
 * gives it as its own. */
static bool may_be_meant(const Check *check, Str text, Str number, const Record *target) {
    EACH (const OwnNumber, own, target->numbers)
        if (str_to_number(own->digits) == str_to_number(number))
            return true;
    const Identity *other =
        catalog_find_number(check->snapshot->catalog, target->identity, (Number){.digits = number})
            .best[0];
    return other && other->role == ROLE_RECORD &&
           number_before_title(check->arena, text, check_record_of(check, other)).len;
}

typedef struct {
    Diagnostic *diagnostic;
    Str number; /* the slip, as a slice of the link; empty if nothing tells that it is that */
    Str right;
} Torn;

/* `paragraph` holds the link. */
static Torn report_torn(Check *check, const Record *holder, Spot spot, Str paragraph,
                        const Link *link, const Identity *identity) {
    const Record *target = check_record_of(check, identity);
    Str number = number_before_title(check->arena, link->text, target);
    Diagnostic *diagnostic = check_report(
        check, holder, spot_about_record(spot, KEY_OTHER, identity),
        "`%s` leads to %s, but its text %s", excerpt(check, spot.value), id_of(check, target),
        number.len ? "puts another number before that record's title; correct the number"
                   : "names another record; correct one of them");
    if (number.len && (may_be_meant(check, link->text, number, target) ||
                       link_is_beside_citation(check->snapshot, holder, paragraph, link, identity)))
        diagnostic->safety = FIX_UNSAFE;
    return (Torn){diagnostic, number,
                  numbering_write(check->arena, identity->number, number, identity->digits)};
}

static void check_relation(Check *check, const Record *holder, const Relation *relation) {
    Str item = relation->statement->items.items[relation->item].text;
    Str written = relation->reference.text;
    Link link = {0};
    /* The text of a reference link may be its label. */
    if (relation->reference.syntax == SYNTAX_INLINE_LINK && str_is_slice_of(written, item))
        link_read(written, (LinkList){0}, &link);
    Torn torn = report_torn(check, holder, at_relation(relation), item, &link,
                            relation->reference.candidates->best[0]);
    if (!torn.number.len)
        return;
    check_propose(check, torn.diagnostic, holder,
                  (Edit){EDIT_REPLACE_WORDS, .statement = relation->statement,
                         .item = relation->item, .old_words = item,
                         .text = str_replace_slice(check->arena, item, torn.number, torn.right)});
}

/* `[ADR-7, now ADR-9](0009-x.md)`, or `[ADR-7](0009-x.md)` where 9 has taken in the retired 7. */
static bool is_meant_so(const Check *check, const LinkFault *fault) {
    const Record *target = check_record_of(check, fault->torn);
    Str text = fault->link.text;
    Number named;
    size_t length = number_read(str_trim_set(text, "*_`"), &named);
    if (!length || !snapshot_has_own_ways(check->snapshot) ||
        number_before_title(check->arena, text, target).len)
        return false;
    if (word_is_in(text, target->identity->digits))
        return true;
    const Identity *other =
        catalog_find_number(check->snapshot->catalog, target->identity, named).best[0];
    if (!other) /* It may be an issue's number. */
        return str_at(text, span_of(text, named.digits).start - 1) == '#';
    return other->role == ROLE_RECORD &&
           (path_is_shelved(other->path) ||
            status_is_retired(record_status(check_record_of(check, other)))) &&
           word_is_in(target->document.text, other->digits);
}

static void check_link(Check *check, const Record *holder, const LinkFault *fault) {
    const Link *link = &fault->link;
    Str text = holder->document.text;
    Spot spot = {span_of(text, link->source), STR("link"), link->source, .in_body = true};
    Torn torn = report_torn(check, holder, spot, link_paragraph(holder, link), link, fault->torn);
    if (torn.number.len)
        check_propose_text(check, torn.diagnostic, record_index(holder),
                           (Splice){span_of(text, torn.number), torn.right});
}

static bool is_torn(const Check *check, const Record *holder, const LinkFault *fault) {
    LinkBase base;
    return fault->torn && fault->torn->role == ROLE_RECORD &&
           (fault->kind == LINK_TORN ||
            target_resolve(check->snapshot->cache->workspace, check->arena,
                           link_target(holder->identity->path, &fault->link), &base));
}

static void check_files(Check *check) {
    for (FileId file = 0; file < check->snapshot->file_count; file++) {
        const Record *holder = check->snapshot->records[file];
        EACH (const Relation, relation, holder->relations)
            if (relation->reference.kind == REFERENCE_TORN &&
                !record_has_link_fault_in(holder, relation))
                check_relation(check, holder, relation);
        EACH (const LinkFault, fault, holder->link_faults)
            if (is_torn(check, holder, fault) && !is_meant_so(check, fault))
                check_link(check, holder, fault);
    }
}

const Rule rule_link_text = {
    .name = "link-text",
    .stage = STAGE_NAMES,
    .level = LEVEL_WARN,
    .safety = FIX_SAFE,
    .check_all = check_files,
    .follows_links = true,
    .finds = "A link whose text names one record, and its target another",
    .why = "One of the two is a slip, often from a renumbering. Every link to a record is checked, "
           "in any Markdown file, and such a one states no relation. With no settings, a text may "
           "name the target too, or a retired record that the target speaks of.",
    .fix = "The number, where the rest of the text is the target's title or name. Unsafe if the "
           "other record has that title too, the target gives itself that number, or the paragraph "
           "names the target already. Else none, as nothing tells which is meant.",
    .example = "-See [ADR-0006: Fonts](0005-fonts.md).\n"
               "+See [ADR-0005: Fonts](0005-fonts.md).\n",
};
