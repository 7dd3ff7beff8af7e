#include "record/sentence.h"

#include "base/utf8.h"
#include "record/record.h"
#include "status/supersession.h"
#include "words/decoration.h"

/* How far a sentence may go on either side of its verb. */
enum { REACH = 400 };
enum { SOUGHT_BYTES = 4 };

typedef struct {
    const Record *record;
    Viewpoint from;
    VEC(Sentence) found;
    Map named;
} Search;

static char unwrapped(char c) {
    return (char)(is_space(c) ? ' ' : c);
}

/* "We hereby", "This ADR keeps the queue and", or nothing at all before "Supersedes". After a
 * sentence about another record, "it" is that one. */
static bool has_this_for_subject(Str lead, Str verb) {
    static Pattern subject =
        WORDS("(?:^|(?:[.!?:;\\x{3002}]|(?&long_dash)|(?&arrow))[*_\"]* *)[*_]*(?&ourselves)"
              "(?: (?:(?!" NAMED_RECORD "|(?&not_yet))[^.;:])+? (?&conjunction))?"
              "(?: +[*_]*(?&hereby))*[ *_]*$");
    static Pattern another = {.source = "(?:^|\\. )[*_]*" NAMED_RECORD "[^.]*\\.[ *_]*\\pL+ $"};
    if (without_leading_decoration(lead).len == 0)
        return IS_LISTED(verb, superseding);
    return pattern_find(&subject, lead, NULL) && !pattern_find(&another, lead, NULL);
}

/* Up to its full stop, which is in no link or aside. */
static Str rest_of_sentence(Str text) {
    static Pattern end = {.source = "(?:\\[[^][]*+\\]|\\([^()]*+\\))(*SKIP)(*FAIL)|"
                                    "[.!][*_]*(?: |$)|\\x{3002}"};
    Match match;
    return pattern_find(&end, text, &match)
               ? str_slice(text, 0, span_of(text, match.group[0]).start)
               : text;
}

/* Words after a reference limit the claim, unless they only go on: "and keeps", "entirely". */
static bool goes_on_in_full(Str words) {
    static Pattern outright = WORDS("^[ ,*_]*(?:(?&conjunction)|(?&because)|(?&outright))");
    return pattern_find(&outright, words, NULL) && !str_has_any(words, "?");
}

static void add_sentence(Search *search, Sentence sentence) {
    if (map_add(&search->named, sentence.older->path))
        PUSH(search->from.scratch, &search->found, sentence);
}

/* A list with a later number than the record's own is of another series. */
static bool looks_ahead(const Identity *own, ReferenceList references) {
    EACH (const Reference, reference, references) {
        const Identity *target = reference->target;
        if (reference->kind == REFERENCE_RESOLVED && own->digits.len &&
            target->collection == own->collection && target->number > own->number)
            return true;
    }
    return false;
}

static void add_named(Search *search, Str text, size_t offset) {
    ReferenceList references = references_read(&search->from, text);
    if (references.count == 0 || LAST(references).is_limited ||
        looks_ahead(search->record->identity, references))
        return;
    EACH (const Reference, reference, references) {
        bool is_qualified = reference->remark == REMARK_QUALIFIER;
        if (reference->kind == REFERENCE_RESOLVED &&
            reference->target != search->record->identity &&
            (!is_qualified || (!reference->is_limited && goes_on_in_full(reference->qualifier))))
            add_sentence(search, (Sentence){reference->target, offset});
        if (is_qualified)
            return;
    }
}

static bool is_in_prose(const Record *record, size_t offset) {
    const Markdown *body = document_body(&record->document);
    Statements fields = document_fields(&record->document);
    EACH (const Statement, field, fields)
        if (key_is_supersession(field->key) && span_holds(field->layout->lines, offset))
            return false;
    return markdown_is_text(body, markdown_line_at(body, offset)) &&
           !markdown_in_code(body, offset) && !markdown_in_comment(body, offset);
}

static void read_at(Search *search, size_t offset) {
    const Record *record = search->record;
    Str text = record->document.text;
    Str verb = str_slice(text, offset,
                         offset + LISTED_LENGTH(str_from(text, offset), ANY_LANGUAGE, replacing));
    size_t named = str_skip_set(text, offset + verb.len, " \t\r\n*_:");
    if (!verb.len || !is_word_boundary(text, offset) ||
        !opens_with_reference(str_slice(text, named, named + REACH)) ||
        !is_in_prose(record, offset))
        return;
    const Markdown *body = document_body(&record->document);
    size_t first = markdown_line_at(body, offset);
    size_t last = first;
    while (!markdown_line(body, first)->opens_block &&
           offset - markdown_line(body, first)->span.start < REACH)
        first--;
    while (markdown_is_text(body, last + 1) && !markdown_line(body, last + 1)->opens_block &&
           markdown_line(body, last)->span.end < named + REACH)
        last++;
    Arena *scratch = search->from.scratch;
    size_t start = span_of(text, markdown_content(body, first)).start;
    Str lead = str_slice(text, offset - start > 2 * (size_t)REACH ? offset - REACH : start, offset);
    Str rest = str_slice(str_slice(text, named, markdown_line(body, last)->span.end), 0, REACH);
    if (has_this_for_subject(str_map(scratch, lead, unwrapped), verb))
        add_named(search, rest_of_sentence(str_map(scratch, rest, unwrapped)), offset);
}

/* Each verb is sought by a few bytes after its first letter, which may be a capital. Its forms
 * share those, so one pass finds them all. */
static void search_in(Search *search, const Language *language) {
    const Document *document = &search->record->document;
    Str sought = {0};
    for (Str verbs = str_of(language->replacing); verbs.len;) {
        Str verb = str_cut(&verbs, '|');
        size_t initial = utf8_first(verb).len;
        Str part = str_slice(verb, initial, initial + SOUGHT_BYTES);
        if (str_equal(part, sought))
            continue;
        sought = part;
        for (size_t at = document->frontmatter.end + initial, found;
             (found = str_find(str_from(document->text, at), sought)) != NOT_FOUND; at += found + 1)
            read_at(search, at + found - initial);
    }
}

Sentences sentences_read(Arena *arena, const Record *record, const Catalog *catalog) {
    Arena scratch = {0};
    Search search = {record, {&scratch, catalog, record->identity}, .named.arena = &scratch};
    search_in(&search, &ENGLISH);
    if (status_is_foreign(record_stated_status(record)->text))
        search_in(&search, record_stated_status(record)->text.language);
    Sentences found = {COPY_OF(arena, search.found)};
    arena_free(&scratch);
    return found;
}
