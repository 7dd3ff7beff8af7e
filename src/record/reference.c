#include "record/reference.h"

#include "base/path.h"
#include "status/supersession.h"
#include "tools/target.h"
#include "words/date.h"
#include "words/decoration.h"
#include "words/lexicon.h"

/* Bounds the search for a closing bracket, which keeps long lines linear. */
enum { LONGEST_HEAD = 1024 };

/* Chinese and Japanese part the items of a list with it. */
#define LIST_COMMA STR("\xE3\x80\x81")

/* The part of a reference that names the record. */
typedef struct {
    Reference reference;
    size_t length;
    bool unmistakable; /* a link or a prefixed ID, so it counts even amid prose */
} Head;

static Head read_link(const Viewpoint *from, Str text) {
    Link link;
    if (!link_read(text, from->definitions, &link))
        return (Head){.reference.kind = REFERENCE_FOREIGN};
    Reference reference = resolve_link(from, &link);
    bool is_link = link.kind == LINK_INLINE || link.kind == LINK_REFERENCE;
    return (Head){reference, link.source.len, is_link || reference_is_ours(&reference)};
}

/* What joins two references; its length, or 0. */
static size_t joint_length(Str text) {
    size_t at = str_skip_set(text, 0, " \t");
    /* With no space before it, a slash is part of a path or a name. */
    size_t sign = str_starts(str_from(text, at), LIST_COMMA)
                      ? LIST_COMMA.len
                      : is_one_of(str_at(text, at), at ? ",;&\n/" : ",;&\n");
    size_t mark = sign ? str_skip(text, at + sign, is_space) : at;
    size_t word = mark ? LISTED_LENGTH(str_from(text, mark), ANY_LANGUAGE, conjunction) : 0;
    if (word && str_at(text, mark + word) == ' ')
        return str_skip(text, mark + word, is_space);
    return mark > at ? mark : 0;
}

static bool is_possessive(Str after_id) {
    return str_starts(after_id, STR("'s ")) || str_starts(after_id, STR("\xE2\x80\x99s "));
}

static Head read_word(const Viewpoint *from, Str text) {
    Number number;
    size_t end = number_read(text, &number);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " \t\n,;()*`#>")), ".:_");
    Str rest = str_from(text, end);
    bool is_section = str_at(rest, 0) == '.' && is_digit(str_at(rest, 1));
    if (end == 0 ||
        (word.len > end && !is_section && is_ascii(str_at(rest, 0)) && !is_possessive(rest))) {
        if (is_url(text))
            word = str_trim_end(str_slice(text, 0, str_until(text, " \t\n")), ",;.");
        Reference reference =
            word.len ? resolve_name(from, word) : (Reference){.kind = REFERENCE_FOREIGN};
        bool is_file = reference_is_ours(&reference) && name_of_path(word).kind != NAME_PLAIN;
        return (Head){reference, word.len, is_file || is_url(word)};
    }
    bool counts_something = !number.prefix.len && !number_is_padded(number) &&
                            !joint_length(rest) &&
                            (is_section || is_letter(str_at(str_trim(rest), 0)));
    if (counts_something) /* "2 older decisions" */
        return (Head){.reference.kind = REFERENCE_FOREIGN};
    Reference reference = resolve_id(from, str_slice(text, 0, end), number);
    return (Head){reference, end, number.prefix.len && reference.kind != REFERENCE_FOREIGN};
}

static Head read_head(const Viewpoint *from, Str text) {
    text = str_slice(text, 0, LONGEST_HEAD);
    size_t marks = str_skip_set(text, 0, "*_`<");
    text = str_from(text, marks);
    Head head = str_at(text, 0) == '[' ? read_link(from, text) : read_word(from, text);
    head.length = head.length ? marks + str_skip_set(text, head.length, "*_`>") : 0;
    return head;
}

/* The next letter or digit, or 0 at the end. */
static Letter next_letter(Str text, size_t *at) {
    Letter letter = 0;
    while (!letter && *at < text.len)
        letter = letter_take(text, at);
    return letter;
}

static Remark classify_remark(Str remark) {
    remark = without_decoration(without_leading_punctuation(remark));
    if (remark.len == 0)
        return REMARK_NONE;
    size_t lead = LISTED_LENGTH(remark, ANY_LANGUAGE, on);
    remark = str_from(remark, lead ? lead : LISTED_LENGTH(remark, ANY_LANGUAGE, within));
    Date date = date_read(remark, ORDER_DMY);
    bool only_a_date = date.kind != DATE_UNREADABLE && !next_letter(date.tail, &(size_t){0});
    return only_a_date ? REMARK_NOTE : REMARK_QUALIFIER;
}

/* Where the next reference's joint begins. Once a remark has begun, "3" in "parts 2 and 3" or
 * the words after a comma are more of the remark. */
static size_t find_end(const Viewpoint *from, Str text, size_t head_length) {
    size_t depth = 0;
    for (size_t at = head_length; at < text.len; at++) {
        depth += is_one_of(text.data[at], "([");
        depth -= depth && is_one_of(text.data[at], ")]");
        size_t joint =
            depth || (at && is_blank(text.data[at - 1])) ? 0 : joint_length(str_from(text, at));
        if (joint == 0)
            continue;
        Str rest = str_from(text, at + joint);
        Head next = read_head(from, rest);
        Str after = str_from(rest, next.length);
        bool alone = next.length && (after.len == 0 || joint_length(after)) &&
                     (next.reference.kind != REFERENCE_FOREIGN || opens_with_reference(rest));
        if (next.unmistakable || rest.len == 0 || (at == head_length && alone))
            return at;
    }
    return text.len;
}

/* "the retry limit in ADR-0001" names a record, but only a part of it. */
static Reference find_in_prose(const Viewpoint *from, Str text, Reference otherwise) {
    for (size_t at = 1; at < text.len; at++) {
        if (!is_one_of(text.data[at - 1], " (") || is_space(text.data[at]))
            continue;
        Head head = read_head(from, str_from(text, at));
        if (head.unmistakable && head.reference.kind == REFERENCE_RESOLVED) {
            head.reference.remark = REMARK_QUALIFIER;
            return head.reference;
        }
    }
    return otherwise;
}

static bool is_title(Str words, Str title) {
    size_t in_words = 0;
    size_t in_title = 0;
    for (Letter letter; (letter = next_letter(words, &in_words));)
        if (letter != next_letter(title, &in_title))
            return false;
    return in_title && !next_letter(title, &in_title);
}

Reference reference_qualified(Reference reference, Str words, bool is_limited) {
    if (reference.remark == REMARK_QUALIFIER) {
        reference.qualifier = (Str){0};
        reference.is_limited |= is_limited;
        return reference;
    }
    /* The name also tells twins apart. */
    const Lookup *twins = reference.kind == REFERENCE_AMBIGUOUS ? reference.candidates : NULL;
    for (size_t i = 0; twins && i < twins->count && i < NAMED_CANDIDATES; i++)
        if (is_title(words, twins->best[i]->title))
            reference = (Reference){.target = twins->best[i], .syntax = reference.syntax};
    bool is_name = reference.target && is_title(words, reference.target->title);
    reference.remark = is_name ? REMARK_NOTE : REMARK_QUALIFIER;
    reference.qualifier = words;
    reference.is_limited = is_limited && !is_name;
    return reference;
}

bool reference_is_qualified(const Reference *reference, Str title) {
    return reference->remark == REMARK_QUALIFIER && !is_title(reference->qualifier, title);
}

static Reference read_one(const Viewpoint *from, Str text) {
    Head head = read_head(from, text);
    Str written = str_slice(text, 0, find_end(from, text, head.length));
    Str words = str_from(written, head.length);
    Reference reference = head.reference;
    Remark remark = classify_remark(words);
    if (reference.kind == REFERENCE_FOREIGN && !head.unmistakable)
        reference = find_in_prose(from, written, reference);
    if (remark == REMARK_QUALIFIER)
        reference = reference_qualified(
            reference, words,
            is_possessive(words) ||
                speaks_of_a_limit(head.unmistakable ? words : written, (Str){0}));
    else if (reference.remark == REMARK_NONE)
        reference.remark = remark;
    reference.text = written;
    return reference;
}

static bool means_none(Str text) {
    return says_nothing(text) || str_among(text, "true|false|yes|no");
}

/* "None (ADR-4 still holds)" names no record, but has words that must not be lost. */
static bool is_none_with_a_remark(Str text) {
    static Pattern remarked = WORDS("^[*_]*(?:(?:(?&nothing))[*_]*(?: ?\\(|[.;,:] | "
                                    "(?:(?&dash)|(?&divider)|/) )|(?&dash) \\()");
    return pattern_find(&remarked, text, NULL);
}

ReferenceList references_read(const Viewpoint *from, Str text) {
    ReferenceList references = {0};
    text = str_trim(text);
    if (means_none(text))
        return references;
    if (is_none_with_a_remark(text)) {
        PUSH(from->scratch, &references, (Reference){text, .kind = REFERENCE_FOREIGN});
        return references;
    }

    /* A file's name may itself hold spaces, commas or a `#`. */
    Reference whole = resolve_name(from, text);
    if (reference_is_found(&whole) || whole.kind == REFERENCE_AMBIGUOUS) {
        whole.text = text;
        PUSH(from->scratch, &references, whole);
        return references;
    }
    Link link;
    if (!link_read(text, from->definitions, &link) || link.kind == LINK_BRACKETS ||
        (link.kind == LINK_WIKI && !str_starts(text, STR("[["))))
        text = without_brackets(text);
    while (text.len) {
        PUSH(from->scratch, &references, read_one(from, text));
        text = str_from(text, LAST(references).text.len);
        text = str_from(text, joint_length(text));
    }
    return references;
}

bool reference_reads_back(const Viewpoint *from, Str text, const Identity *target) {
    Reference reference = resolve_name(from, str_trim(text));
    return reference.kind == REFERENCE_RESOLVED && reference.target == target &&
           str_trim(text).len == text.len && !means_none(text);
}

Str reference_write(const Viewpoint *from, const Identity *target) {
    if (reference_reads_back(from, target->id, target))
        return target->id;
    Str path = path_relative(from->scratch, from->record->folder, target->path);
    return is_space(str_at(path, 0)) ? str_format(from->scratch, "./%.*s", FMT(path)) : path;
}

bool reference_may_mean(const Reference *reference, const Identity *target) {
    const Lookup *lookup = reference->candidates;
    for (size_t i = 0; lookup && i < lookup->count && i < NAMED_CANDIDATES; i++)
        if (lookup->best[i] == target)
            return true;
    return lookup && lookup->count > NAMED_CANDIDATES && lookup->best[0]->number == target->number;
}
