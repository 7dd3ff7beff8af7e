#include "record/resolve.h"

#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"
#include "repo/remotes.h"
#include "status/partial.h"
#include "words/decoration.h"
#include "words/lexicon.h"

static Reference found_by(const Viewpoint *from, Lookup lookup, ReferenceKind otherwise) {
    if (lookup.count == 0)
        return (Reference){.kind = otherwise};
    Reference reference = {.target = lookup.best[0]};
    if (lookup.best[0]->role == ROLE_DELETED)
        reference.kind = REFERENCE_UNKNOWN;
    else if (lookup.indirect)
        reference.kind = REFERENCE_INDIRECT;
    else if (lookup.count > 1)
        reference = (Reference){.kind = REFERENCE_AMBIGUOUS,
                                .candidates = arena_copy(from->scratch, &lookup, sizeof lookup)};
    return reference;
}

bool is_url(Str text) {
    size_t scheme = str_skip(text, 0, is_letter);
    return (scheme && str_starts(str_from(text, scheme), STR("://"))) ||
           str_starts(text, STR("mailto:")) || str_starts(text, STR("www."));
}

static bool is_shaped_like_a_record(const Viewpoint *from, Str file_name) {
    FileName name = name_read(file_name);
    if (!name_is_markdown(file_name) && str_has_any(file_name, ". "))
        return false;
    if (name.kind == NAME_NUMBERED && name.number.prefix.len)
        return catalog_knows_prefix(from->catalog, name.number.prefix);
    return name.kind != NAME_PLAIN && (name_is_markdown(file_name) ||
                                       number_is_padded(name.number) || !from->record->digits.len);
}

static Lookup find_in(const Viewpoint *from, Str base, Str path) {
    Str folder = path_join(from->scratch, base, path_folder(path));
    return catalog_find_name(from->catalog, from->record, &folder, path_name(path));
}

static bool has_own_folder(const Identity *record) {
    return record->place.len < record->folder.len;
}

static Lookup find_path(const Viewpoint *from, Str path) {
    const Identity *record = from->record;
    if (path_name(path).len == path.len)
        return catalog_find_name(from->catalog, record, NULL, path);
    Lookup lookup = find_in(from, record->folder, path);
    if (lookup.count == 0 && has_own_folder(record) && path.data[0] != '.')
        lookup = find_in(from, record->place, path); /* as an index would name it */
    path = str_trim_set(path, "/");
    lookup = lookup.count ? lookup : find_in(from, (Str){0}, path);
    /* A site counts from a folder of its own, which is above the record. */
    for (Str above = record->folder; !lookup.count && above.len && !str_starts(path, STR(".."));
         above = path_folder(above))
        lookup = find_in(from, above, path);
    return lookup;
}

/* Whether a record would be where `path` leads, and be called so. */
static bool is_meant_as_path(const Viewpoint *from, Str path) {
    const Identity *record = from->record;
    if (path_name(path).len == path.len)
        return is_shaped_like_a_record(from, path);
    Str beside = path_join(from->scratch, record->folder, path_folder(path));
    Str from_root = path_join(from->scratch, (Str){0}, str_trim_set(path_folder(path), "/"));
    if (name_of_path(path).is_folders)
        return has_own_folder(record) && name_is_markdown(path) &&
               (str_equal(path_folder(beside), record->place) ||
                str_equal(path_folder(from_root), record->place)) &&
               is_shaped_like_a_record(from, path_name(beside));
    /* From the root, any path at all leads into a collection that is the root. */
    bool is_rooted = catalog_collection_around(from->catalog, from_root) &&
                     (from_root.len == 0 || !catalog_is_collection(from->catalog, (Str){0}) ||
                      str_equal(from_root, record->place));
    bool is_near = catalog_collection_around(from->catalog, beside) &&
                   (path.data[0] == '.' || str_equal(beside, record->folder));
    return (is_rooted || is_near) && is_shaped_like_a_record(from, path_name(path));
}

static Reference resolve_path(const Viewpoint *from, Str written) {
    Str path = str_trim_end(written, "/");
    if (str_ends(path, STR(".html")))
        path.len -= STR(".html").len;
    Lookup lookup = {0};
    /* On a site, each page is a folder: ../0002-b/ is the record next to this one. */
    if (str_last(written) == '/' && str_starts(written, STR("../")) &&
        !has_own_folder(from->record)) {
        Str literal = path;
        path = str_from(path, STR("../").len);
        lookup = find_path(from, path);
        lookup = lookup.count ? lookup : find_in(from, from->record->folder, literal);
    } else {
        lookup = find_path(from, path);
    }
    bool ours = lookup.count == 0 && is_meant_as_path(from, path);
    return found_by(from, lookup, ours ? REFERENCE_UNKNOWN : REFERENCE_FOREIGN);
}

static Reference resolve_number(const Viewpoint *from, Number number) {
    ReferenceKind otherwise = REFERENCE_NUMBER;
    if (number.prefix.len)
        otherwise = catalog_knows_prefix(from->catalog, number.prefix) ? REFERENCE_UNKNOWN
                                                                       : REFERENCE_FOREIGN;
    return found_by(from, catalog_find_number(from->catalog, from->record, number), otherwise);
}

/* A name such as `use-s3` only looks like an ID. */
Reference resolve_id(const Viewpoint *from, Str text, Number number) {
    Reference reference = resolve_number(from, number);
    if (reference.kind != REFERENCE_FOREIGN)
        return reference;
    return found_by(from, catalog_find_name(from->catalog, from->record, NULL, text),
                    REFERENCE_FOREIGN);
}

/* The record whose path ends the URL's; the longest path wins. `start` gets the rest. */
static const Identity *find_at_end(const Viewpoint *from, Str url, Str *start) {
    for (Str path = url; str_has_any(path, "/");) {
        str_cut(&path, '/');
        Str folder = path_folder(path);
        Lookup lookup = catalog_find_name(from->catalog, from->record, &folder, path_name(path));
        if (lookup.count && lookup.best[0]->role == ROLE_RECORD &&
            str_equal(lookup.best[0]->path, path)) {
            *start = str_slice(url, 0, url.len - path.len);
            return lookup.best[0];
        }
    }
    return NULL;
}

/* A URL is never rewritten. One that may be another repository's states no relation. */
static Reference resolve_url(const Viewpoint *from, Str url) {
    Str path = link_path(url);
    Str start;
    const Identity *target = name_is_markdown(path) && !str_has_any(path, " \t\n")
                                 ? find_at_end(from, link_decode(from->scratch, path), &start)
                                 : NULL;
    /* A record that names its own path means its source in another repository. */
    UrlOwner owner = target && target != from->record ? remotes_judge(from->catalog->remotes, start)
                                                      : URL_IS_FOREIGN;
    if (owner == URL_IS_OURS)
        return (Reference){.target = target,
                           .remark = str_has_any(url, "#") ? REMARK_QUALIFIER : REMARK_NOTE};
    Reference reference = {.kind = REFERENCE_URL};
    if (owner == URL_MAY_BE_OURS)
        reference.candidates = arena_copy(from->scratch, &(Lookup){{target}, 1}, sizeof(Lookup));
    return reference;
}

Reference resolve_name(const Viewpoint *from, Str text) {
    Number number;
    if (is_url(text))
        return resolve_url(from, text);
    if (text.len && number_read(text, &number) == text.len)
        return resolve_id(from, text, number);
    return resolve_path(from, text);
}

static Reference resolve_target(const Viewpoint *from, Str target, bool encoded) {
    if (is_url(target))
        return resolve_url(from, target);
    Str path = link_path(target);
    Reference reference = resolve_name(from, encoded ? link_decode(from->scratch, path) : path);
    if (path.len < target.len)
        reference.remark = REMARK_QUALIFIER;
    return reference;
}

/* A site's route, as in [ADR 23](/adr/23), is no file. It counts if the link's text agrees. */
static Reference resolve_route(const Viewpoint *from, Str label, Str route, Reference as_path) {
    Str last = path_name(str_trim_end(route, "/"));
    if (str_at(route, 0) != '/' || str_has_any(last, ".#?"))
        return as_path;
    Reference by_route = resolve_name(from, last);
    Number number;
    bool agrees = by_route.kind == REFERENCE_RESOLVED && number_read(label, &number) &&
                  resolve_number(from, number).target == by_route.target;
    return agrees ? by_route : as_path;
}

Reference reference_resolve_link(const Viewpoint *from, Str target) {
    return resolve_target(from, target, true);
}

/* "the cache in ADR-0001" */
static bool names_a_part_of(Str words) {
    static Pattern part = WORDS("(?i)\\w\\s+(?&within)\\s+[a-z]{2,5}" ID_GAP ID_DIGITS_PATTERN);
    return pattern_find(&part, words, NULL);
}

static bool qualifies(Str words, const Identity *target) {
    Number number;
    size_t end = number_read(words, &number);
    Str rest = str_trim(str_from(words, end));
    return words.len && (speaks_of_a_limit(words, target ? target->stem : (Str){0}) ||
                         (end ? is_one_of(str_at(rest, 0), "(#") : names_a_part_of(words)));
}

/* "ADR-6", "Decision 0006" and "6. Colours" name a record; "2 phase commit" and "1.5" do not. */
static bool is_meant_as_id(const Viewpoint *from, Number number, Str rest) {
    bool stands_alone =
        rest.len == 0 || (is_one_of(str_at(rest, 0), ".:") && !is_digit(str_at(rest, 1)));
    return catalog_takes_for_id(from->catalog, number) || (!number.prefix.len && stands_alone) ||
           (prefix_is_general(number.prefix) && number_is_padded(number));
}

static bool names_another(const Viewpoint *from, Str words, const Identity *target) {
    words = without_decoration(words);
    Number number;
    size_t end = number_read(words, &number);
    bool is_id = end && is_meant_as_id(from, number, str_from(words, end));
    if (is_id && target->digits.len && str_to_number(number.digits) != target->number)
        return true;
    if (!is_id && name_of_path(words).kind == NAME_PLAIN)
        return false;
    Reference named = is_id ? resolve_number(from, number) : resolve_path(from, words);
    if (named.kind != REFERENCE_RESOLVED || named.target == target)
        return false;
    /* Folders may number on their own, and then the target says which is meant. */
    return !is_id || target->digits.len == 0 ||
           (number.prefix.len &&
            !str_equal(identity_corpus(named.target), identity_corpus(target)) &&
            !prefix_is_usual(number.prefix));
}

Reference resolve_link(const Viewpoint *from, const Link *link) {
    static const Syntax SYNTAXES[] = {[LINK_INLINE] = SYNTAX_INLINE_LINK,
                                      [LINK_REFERENCE] = SYNTAX_DEFINED_LINK,
                                      [LINK_WIKI] = SYNTAX_WIKI_LINK,
                                      [LINK_BRACKETS] = SYNTAX_TEXT,
                                      [LINK_DEFINITION] = SYNTAX_TEXT};
    if (link->kind == LINK_BRACKETS) /* a template's [ADR-0002] */
        return resolve_target(from, without_brackets(link->text), false);
    Reference reference = resolve_target(from, link->target, link->kind != LINK_WIKI);
    if (reference.kind == REFERENCE_FOREIGN || reference.kind == REFERENCE_UNKNOWN)
        reference = resolve_route(from, link->text, link->target, reference);
    reference.syntax = SYNTAXES[link->kind];
    if (reference.kind == REFERENCE_RESOLVED && names_another(from, link->text, reference.target)) {
        Lookup target = {{reference.target}, 1};
        return (Reference){.kind = REFERENCE_TORN,
                           .candidates = arena_copy(from->scratch, &target, sizeof target),
                           .syntax = reference.syntax};
    }
    if (qualifies(link->text, reference.target) || qualifies(link->title, reference.target))
        reference = reference_limited(reference);
    else if (link->title.len && reference.remark == REMARK_NONE)
        reference.remark = REMARK_NOTE;
    return reference;
}

const Identity *resolve_exact(const Viewpoint *from, Str target) {
    target = str_slice(target, str_starts(target, STR("./")) ? 2 : 0, str_find_char(target, '#'));
    if (!str_ends(target, STR(".md")) || target.data[0] == '/')
        return NULL;
    if (str_find_char(target, '/') == NOT_FOUND)
        return catalog_find_file(from->catalog, from->record->folder, target);
    Str path = path_join(from->scratch, from->record->folder, target);
    return catalog_find_file(from->catalog, path_folder(path), path_name(path));
}
