/* From one name, number, path or link to the record that it means. */
#include "base/path.h"
#include "record/reference.h"
#include "status/supersession.h"
#include "tools/target.h"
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

static const Lookup *only(const Viewpoint *from, const Identity *target) {
    return arena_copy(from->scratch, &(Lookup){{target}, 1}, sizeof(Lookup));
}

const Identity *record_at(const Viewpoint *from, Str path) {
    Str folder = path_folder(path);
    Str name = path_name(path);
    if (!name_is_front_page(name))
        return catalog_find_file(from->catalog, folder, name);
    const Identity *found = catalog_find_name(from->catalog, from->record, &folder, name).best[0];
    return found && found->role != ROLE_DELETED && str_equal(found->path, path) ? found : NULL;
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

/* A site serves `x.md` as `x.html`, and Middleman `x.html.md` as `x`. */
static Lookup find_name(const Viewpoint *from, const Str *folder, Str name) {
    Lookup lookup = catalog_find_name(from->catalog, from->record, folder, name);
    if (lookup.count || name_is_markdown(name))
        return lookup;
    Str html = STR(".html");
    name = str_ends(name, html) ? str_slice(name, 0, name.len - html.len)
                                : CONCAT(from->scratch, name, html);
    return catalog_find_name(from->catalog, from->record, folder, name);
}

/* By the last part alone, if that has more than a number. */
static Lookup find_route(const Viewpoint *from, Str path) {
    FileName name = name_read(path_name(path));
    return name.kind != NAME_PLAIN && name.title.len ? find_name(from, NULL, path_name(path))
                                                     : (Lookup){0};
}

/* Whether a record would be at `reading`, and be called so. */
static bool would_be_a_record(const Viewpoint *from, Str reading, bool is_relative) {
    FileName name = name_of_path(reading);
    Str place = name_place(name, reading);
    return (str_equal(place, from->record->place) || catalog_is_collection(from->catalog, place) ||
            (is_relative && catalog_collection_around(from->catalog, place))) &&
           is_shaped_like_a_record(from, name.is_folders ? name.stem : path_name(reading));
}

static Reference resolve_path(const Viewpoint *from, Str written) {
    Str path = str_trim_end(written, "/");
    if (!str_has_any(path, "/"))
        return found_by(from, find_name(from, NULL, path),
                        is_shaped_like_a_record(from, path) ? REFERENCE_UNKNOWN
                                                            : REFERENCE_FOREIGN);
    StrList readings = path_readings(from->scratch, from->record->path, path);
    Lookup lookup = {0};
    bool is_ours = false;
    for (size_t i = 0; i < readings.count && !lookup.count; i++) {
        Str folder = path_folder(readings.items[i]);
        lookup = find_name(from, &folder, path_name(readings.items[i]));
        is_ours |= would_be_a_record(from, readings.items[i], path.data[0] == '.');
    }
    if (!lookup.count && path.data[0] == '/' && !name_is_markdown(path))
        lookup = find_route(from, path);
    return found_by(from, lookup, is_ours ? REFERENCE_UNKNOWN : REFERENCE_FOREIGN);
}

static Reference resolve_number(const Viewpoint *from, Number number) {
    const Catalog *catalog = from->catalog;
    Lookup lookup = catalog_find_number(catalog, from->record, number);
    if (lookup.count || !number.prefix.len)
        return found_by(from, lookup, REFERENCE_NUMBER);
    /* In SHOP-ADR-9, ADR-7 may be short for SHOP-ADR-7, or be of the series that is called so. */
    Number own = {from->record->prefix, number.digits, number.suffix};
    const Identity *meant = catalog_find_number(catalog, from->record, own).best[0];
    if (meant && prefix_is_usual(number.prefix) && str_ends(own.prefix, STR("-" USUAL_PREFIX)))
        return (Reference){.kind = REFERENCE_URL, .candidates = only(from, meant)};
    return (Reference){.kind = catalog_knows_prefix(catalog, number.prefix) ? REFERENCE_UNKNOWN
                                                                            : REFERENCE_FOREIGN};
}

/* A name such as `use-s3` only looks like an ID. */
Reference resolve_id(const Viewpoint *from, Str text, Number number) {
    Reference reference = resolve_number(from, number);
    if (reference.kind != REFERENCE_FOREIGN)
        return reference;
    return found_by(from, catalog_find_name(from->catalog, from->record, NULL, text),
                    REFERENCE_FOREIGN);
}

/* It names the record whose path ends its own. It is never rewritten, and one that may be another
 * repository's states no relation. */
static Reference resolve_url(const Viewpoint *from, Str url) {
    Str whole = link_decode(from->scratch, link_path(url));
    const Identity *target = NULL;
    Str path = whole;
    while (!target && name_is_markdown(path) && !str_has_any(url, " \t\n")) {
        str_cut(&path, '/');
        target = record_at(from, path);
    }
    /* A record that names its own path means its source in another repository. */
    UrlOwner owner = URL_IS_FOREIGN;
    if (target && target->role == ROLE_RECORD && target != from->record)
        owner = remotes_judge_file(from->catalog->remotes, whole, path);
    if (owner == URL_IS_OURS)
        return (Reference){.target = target,
                           .remark = str_has_any(url, "#") ? REMARK_QUALIFIER : REMARK_NOTE};
    return (Reference){.kind = REFERENCE_URL,
                       .candidates = owner == URL_MAY_BE_OURS ? only(from, target) : NULL};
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

Reference reference_resolve_link(const Viewpoint *from, Str target) {
    return resolve_target(from, target, true);
}

const Identity *link_leads_to(const Viewpoint *from, const Link *link) {
    Str path = str_trim_end(link_path(link->target), "/");
    if (!path.len)
        return NULL;
    Reference reference = resolve_target(from, link->target, link->kind != LINK_WIKI);
    if (reference_is_found(&reference))
        return reference.target;
    if (name_is_markdown(path) && !is_url(path))
        return NULL;
    reference =
        found_by(from, find_route(from, link_decode(from->scratch, path)), REFERENCE_FOREIGN);
    return reference_is_found(&reference) ? reference.target : NULL;
}

/* A route that ends in a bare number, as in [ADR 23](/adr/23), counts if the link's text agrees. */
static bool is_route_by_number(const Viewpoint *from, const Link *link, Reference *reference) {
    Number number;
    if (str_at(link->target, 0) != '/' || !number_read(link->text, &number))
        return false;
    *reference = resolve_name(from, path_name(str_trim_end(link->target, "/")));
    return reference->kind == REFERENCE_RESOLVED &&
           resolve_number(from, number).target == reference->target;
}

/* With what a link's text or title says beyond naming its target. */
static Reference qualified_by(Reference reference, Str words) {
    /* "the cache in ADR-0001" */
    static Pattern part = WORDS("\\w\\s+(?&within)\\s+" ID_EVIDENT);
    Number number;
    size_t end = number_read(words, &number);
    Str rest = str_trim(str_from(words, end));
    bool qualifies =
        words.len &&
        (speaks_of_a_limit(words, reference.target ? reference.target->stem : (Str){0}) ||
         (end ? is_one_of(str_at(rest, 0), "(#") : pattern_find(&part, words, NULL)));
    return qualifies ? reference_qualified(reference, rest, true) : reference;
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
    /* Folders may number on their own, and then the target says which is meant. */
    return named.kind == REFERENCE_RESOLVED && named.target != target &&
           (!is_id || !target->digits.len);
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
    Reference route;
    if (!reference_is_found(&reference) && is_route_by_number(from, link, &route))
        reference = route;
    reference.syntax = SYNTAXES[link->kind];
    if (reference.kind == REFERENCE_RESOLVED && names_another(from, link->text, reference.target))
        return (Reference){.kind = REFERENCE_TORN,
                           .candidates = only(from, reference.target),
                           .syntax = reference.syntax};
    reference = qualified_by(qualified_by(reference, link->text), link->title);
    if (link->title.len && reference.remark == REMARK_NONE)
        reference.remark = REMARK_NOTE;
    return reference;
}
