#include "record/reference.h"

#include "base/path.h"
#include "record/date.h"
#include "record/decoration.h"

/* Bounds the search for a closing bracket, which keeps long lines linear. */
enum { LONGEST_HEAD = 1024 };

typedef struct {
    Arena *arena;
    const Catalog *catalog;
    const Identity *from;
} Scope;

/* The part of a reference that names the record. */
typedef struct {
    Reference reference;
    size_t length;
    bool unmistakable; /* a link or a prefixed ID, so it counts even amid prose */
} Head;

static Reference found_by(const Scope *scope, Lookup lookup, ReferenceKind otherwise) {
    if (lookup.count == 0)
        return (Reference){.kind = otherwise};
    Reference reference = {.target = lookup.best[0]};
    if (lookup.best[0]->role == ROLE_DELETED)
        reference.kind = REFERENCE_UNKNOWN;
    else if (lookup.indirect)
        reference.kind = REFERENCE_INDIRECT;
    else if (lookup.count > 1)
        reference = (Reference){.kind = REFERENCE_AMBIGUOUS,
                                .candidates = arena_copy(scope->arena, &lookup, sizeof lookup)};
    return reference;
}

static bool is_url(Str text) {
    size_t scheme = str_skip(text, 0, is_letter);
    return (scheme && str_starts(str_from(text, scheme), STR("://"))) ||
           str_starts(text, STR("mailto:")) || str_starts(text, STR("www."));
}

static bool lies_in_collection(const Catalog *catalog, Str folder) {
    EACH (const Str, collection, catalog->collections)
        if (path_within(folder, *collection))
            return true;
    return false;
}

static bool is_shaped_like_a_record(const Scope *scope, Str file_name) {
    FileName name = name_read(file_name);
    if (!name_is_markdown(file_name) && str_has_any(file_name, ". "))
        return false;
    if (name.kind == NAME_NUMBERED && name.number.prefix.len)
        return catalog_knows_prefix(scope->catalog, name.number.prefix);
    return name.kind != NAME_PLAIN && (name_is_markdown(file_name) ||
                                       number_is_padded(name.number) || !scope->from->digits.len);
}

static Reference resolve_path(const Scope *scope, Str path) {
    const Catalog *catalog = scope->catalog;
    /* On a site, each page is a folder: ../0002-b/ is the record next to this one. */
    if (str_last(path) == '/' && str_starts(path, STR("../")))
        path = str_from(path, STR("../").len);
    path = str_trim_end(path, "/");
    if (str_ends(path, STR(".html")))
        path.len -= STR(".html").len;
    Str name = path_name(path);
    Lookup lookup = {0};
    bool in_collection = true;
    if (name.len == path.len) {
        lookup = catalog_find_name(catalog, scope->from, NULL, name);
    } else {
        Str beside = path_join(scope->arena, scope->from->folder, path_folder(path));
        Str from_root = path_join(scope->arena, (Str){0}, str_trim_set(path_folder(path), "/"));
        lookup = catalog_find_name(catalog, scope->from, &beside, name);
        if (lookup.count == 0)
            lookup = catalog_find_name(catalog, scope->from, &from_root, name);
        in_collection = lies_in_collection(catalog, from_root) ||
                        (lies_in_collection(catalog, beside) &&
                         (path.data[0] == '.' || str_equal(beside, scope->from->folder)));
    }
    bool ours = lookup.count == 0 && in_collection && is_shaped_like_a_record(scope, name);
    return found_by(scope, lookup, ours ? REFERENCE_UNKNOWN : REFERENCE_FOREIGN);
}

static Reference resolve_number(const Scope *scope, Number number) {
    ReferenceKind otherwise = REFERENCE_NUMBER;
    if (number.prefix.len)
        otherwise = catalog_knows_prefix(scope->catalog, number.prefix) ? REFERENCE_UNKNOWN
                                                                        : REFERENCE_FOREIGN;
    return found_by(scope, catalog_find_number(scope->catalog, scope->from, number), otherwise);
}

/* A name such as `use-s3` only looks like an ID. */
static Reference resolve_id(const Scope *scope, Str text, Number number) {
    Reference reference = resolve_number(scope, number);
    if (reference.kind != REFERENCE_FOREIGN)
        return reference;
    return found_by(scope, catalog_find_name(scope->catalog, scope->from, NULL, text),
                    REFERENCE_FOREIGN);
}

/* An ID, a name or a path, with nothing else in it. */
static Reference resolve(const Scope *scope, Str text) {
    Number number;
    if (is_url(text))
        return (Reference){.kind = REFERENCE_URL};
    if (text.len && number_read(text, &number) == text.len)
        return resolve_id(scope, text, number);
    return resolve_path(scope, text);
}

static Reference resolve_target(const Scope *scope, Str target, bool encoded) {
    Str path = is_url(target) ? target : str_slice(target, 0, str_until(target, "#?"));
    Reference reference = resolve(scope, encoded ? path_decode(scope->arena, path) : path);
    if (path.len < target.len)
        reference.remark = REMARK_QUALIFIER;
    return reference;
}

/* A site's route, as in [ADR 23](/adr/23), is no file. It counts if the link's text agrees. */
static Reference resolve_route(const Scope *scope, Str label, Str route, Reference as_path) {
    Str last = path_name(str_trim_end(route, "/"));
    if (str_at(route, 0) != '/' || str_has_any(last, ".#?"))
        return as_path;
    Reference by_route = resolve(scope, last);
    Number number;
    bool agrees = by_route.kind == REFERENCE_RESOLVED && number_read(label, &number) &&
                  resolve_number(scope, number).target == by_route.target;
    return agrees ? by_route : as_path;
}

static bool label_qualifies(Str label) {
    Number number;
    size_t end = number_read(label, &number);
    Str rest = str_trim(str_from(label, end));
    return speaks_of_a_part(label) || (end && is_one_of(str_at(rest, 0), "(#"));
}

static Head read_bracketed(const Scope *scope, Str text) {
    size_t close = bracket_end(text, 0);
    if (close == NOT_FOUND)
        return (Head){.reference.kind = REFERENCE_FOREIGN};
    Str label = str_trim(str_slice(text, 1, close));
    size_t end = str_at(text, close + 1) == '(' ? bracket_end(text, close + 1) : NOT_FOUND;
    if (end == NOT_FOUND) { /* [[wiki link|alias]], or a template's [ADR-0002] */
        label = without_brackets(label);
        Reference reference = resolve_target(scope, str_cut(&label, '|'), false);
        return (Head){reference, close + 1, reference.kind <= REFERENCE_UNKNOWN};
    }
    Str target = str_trim(str_slice(text, close + 2, end));
    target = str_trim_set(str_slice(target, 0, str_find(target, STR(" \""))), "<> ");
    Reference reference = resolve_target(scope, target, true);
    if (reference.kind == REFERENCE_FOREIGN || reference.kind == REFERENCE_UNKNOWN)
        reference = resolve_route(scope, label, target, reference);
    if (label_qualifies(label))
        reference.remark = REMARK_QUALIFIER;
    return (Head){reference, end + 1, true};
}

/* What joins two references; its length, or 0. */
static size_t joint_length(Str text) {
    size_t at = str_skip_set(text, 0, " \t");
    size_t mark = is_one_of(str_at(text, at), ",;&\n") ? str_skip(text, at + 1, is_space) : at;
    if (mark && str_starts_fold(str_from(text, mark), STR("and ")))
        return str_skip(text, mark + STR("and").len, is_space);
    return mark > at ? mark : 0;
}

static Head read_word(const Scope *scope, Str text) {
    Number number;
    size_t end = number_read(text, &number);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " \t\n,;()*`#>")), ".:_");
    Str rest = str_from(text, end);
    bool is_section = str_at(rest, 0) == '.' && is_digit(str_at(rest, 1));
    if (end == 0 || (word.len > end && !is_section && is_ascii(str_at(rest, 0)))) {
        if (is_url(text))
            word = str_trim_end(str_slice(text, 0, str_until(text, " \t\n")), ",;.");
        Reference reference =
            word.len ? resolve(scope, word) : (Reference){.kind = REFERENCE_FOREIGN};
        bool is_file =
            reference.kind <= REFERENCE_UNKNOWN && name_read(path_name(word)).kind != NAME_PLAIN;
        return (Head){reference, word.len, is_file || reference.kind == REFERENCE_URL};
    }
    bool counts_something = !number.prefix.len && !number_is_padded(number) &&
                            !joint_length(rest) &&
                            (is_section || is_letter(str_at(str_trim(rest), 0)));
    if (counts_something) /* "2 older decisions" */
        return (Head){.reference.kind = REFERENCE_FOREIGN};
    Reference reference = resolve_id(scope, str_slice(text, 0, end), number);
    return (Head){reference, end, number.prefix.len && reference.kind != REFERENCE_FOREIGN};
}

static Head read_head(const Scope *scope, Str text) {
    text = str_slice(text, 0, LONGEST_HEAD);
    size_t marks = str_skip_set(text, 0, "*_`<");
    text = str_from(text, marks);
    Head head = str_at(text, 0) == '[' ? read_bracketed(scope, text) : read_word(scope, text);
    head.length = head.length ? marks + str_skip_set(text, head.length, "*_`>") : 0;
    return head;
}

static Remark classify_remark(Str remark) {
    remark = without_decoration(without_leading_punctuation(remark));
    if (remark.len == 0)
        return REMARK_NONE;
    if (str_starts_fold(remark, STR("on ")) || str_starts_fold(remark, STR("in ")))
        remark = str_from(remark, STR("on ").len);
    Date date = date_read(remark, ORDER_DMY);
    bool only_a_date = date.kind != DATE_UNREADABLE && str_trim_set(date.tail, ")]. ").len == 0;
    return only_a_date ? REMARK_DATE : REMARK_QUALIFIER;
}

/* Where the next reference's joint begins. Once a remark has begun, "3" in "parts 2 and 3" or
 * the words after a comma are more of the remark. */
static size_t find_end(const Scope *scope, Str text, size_t head_length) {
    size_t depth = 0;
    for (size_t at = head_length; at < text.len; at++) {
        depth += is_one_of(text.data[at], "([");
        depth -= depth && is_one_of(text.data[at], ")]");
        size_t joint =
            depth || (at && is_blank(text.data[at - 1])) ? 0 : joint_length(str_from(text, at));
        if (joint == 0)
            continue;
        Str rest = str_from(text, at + joint);
        Head next = read_head(scope, rest);
        Str after = str_from(rest, next.length);
        bool alone = next.length && (after.len == 0 || joint_length(after)) &&
                     (next.reference.kind != REFERENCE_FOREIGN || reference_is_likely(rest));
        if (next.unmistakable || rest.len == 0 || (at == head_length && alone))
            return at;
    }
    return text.len;
}

/* "the retry limit in ADR-0001" names a record, but only a part of it. */
static Reference find_in_prose(const Scope *scope, Str text, Reference otherwise) {
    for (size_t at = 1; at < text.len; at++) {
        if (!is_one_of(text.data[at - 1], " (") || is_space(text.data[at]))
            continue;
        Head head = read_head(scope, str_from(text, at));
        if (head.unmistakable && head.reference.kind == REFERENCE_RESOLVED) {
            head.reference.remark = REMARK_QUALIFIER;
            return head.reference;
        }
    }
    return otherwise;
}

static Reference read_one(const Scope *scope, Str text) {
    Head head = read_head(scope, text);
    Str written = str_slice(text, 0, find_end(scope, text, head.length));
    Reference reference = head.reference;
    Remark remark = classify_remark(str_from(written, head.length));
    reference.remark = remark > reference.remark ? remark : reference.remark;
    if (reference.kind == REFERENCE_FOREIGN && !head.unmistakable)
        reference = find_in_prose(scope, written, reference);
    reference.text = written;
    return reference;
}

ReferenceList references_read(Arena *arena, const Catalog *catalog, const Identity *from,
                              Str text) {
    Scope scope = {arena, catalog, from};
    ReferenceList references = {0};
    text = str_trim(text);
    if (says_nothing(text) || str_among(text, "true|false|yes|no"))
        return references;
    /* A file's name may itself hold spaces, commas or a `#`. */
    Reference whole = resolve(&scope, text);
    if (whole.kind <= REFERENCE_AMBIGUOUS) {
        whole.text = text;
        PUSH(arena, &references, whole);
        return references;
    }
    if (!str_starts(text, STR("[[")))
        text = without_brackets(text);
    while (text.len) {
        PUSH(arena, &references, read_one(&scope, text));
        text = str_from(text, LAST(references).text.len);
        text = str_from(text, joint_length(text));
    }
    return references;
}

bool reference_is_likely(Str text) {
    text = without_leading_decoration(text);
    Str word = str_trim_end(str_slice(text, 0, str_until(text, " ,;)")), ".");
    Number number;
    if (str_at(text, 0) == '[' || name_is_markdown(word))
        return true;
    if (number_read(text, &number))
        return number.prefix.len
                   ? is_upper(str_last(number.prefix)) || str_among(number.prefix, "adr")
                   : number_is_padded(number);
    return name_read(word).kind == NAME_DATED && is_letter(str_last(word));
}

Str reference_write(Arena *arena, const Catalog *catalog, const Identity *from,
                    const Identity *target) {
    Scope scope = {arena, catalog, from};
    Reference reference = resolve(&scope, target->id);
    if (reference.kind == REFERENCE_RESOLVED && reference.target == target)
        return target->id;
    return path_relative(arena, from->folder, target->path);
}
