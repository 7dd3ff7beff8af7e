/* Which record an ID means. Of several with its number, it is the one that states the other side of
 * the relation, or the only one that had the number when the line was written. */
#include "base/path.h"
#include "git/history.h"
#include "mention/numeral.h"
#include "repo/collections.h"
#include "repo/inventory.h"

/* Empty if git does not know. */
static Str commit_of_line(TextFile *file, size_t offset) {
    if (!file->blame) {
        StrList blame = git_blame((Git){file->arena, file->names->workspace->root}, file->path);
        file->blame = arena_copy(file->arena, &blame, sizeof blame);
    }
    size_t line = text_line_at(file, offset);
    return line <= file->blame->count ? file->blame->items[line - 1] : (Str){0};
}

/* The commit's documents with the number that `like` has. */
static StrList files_then(Names *names, Str commit, const Named *like) {
    Arena *arena = names->workspace->arena;
    Str key = CONCAT(arena, commit, named_digits(like));
    void **slot = map_slot(&names->commit_files, key);
    if (*slot)
        return *(StrList *)*slot;
    StrList *numbered = *slot = NEW(arena, StrList);
    Arena scratch = {0};
    StrList paths = git_files_at((Git){&scratch, names->workspace->root}, commit, (Str){0});
    EACH (const Str, path, paths) {
        Identity then = inventory_identify(&scratch, names->settings, (Str){0}, *path);
        if (then.digits.len && then.number == like->identity.number &&
            then.suffix == like->identity.suffix)
            PUSH(arena, numbered, str_copy(arena, *path));
    }
    arena_free(&scratch);
    return *numbered;
}

/* What has become of the file that had `path`; NULL if it is gone, or has another number. */
static Named *named_now(const Names *names, Numeral numeral, Str path) {
    for (int i = 0; i < RENAMES_IN_A_ROW && str_is_set(path); i++) {
        if (named_is_among(names_at(names, path), numeral.named))
            return names_at(names, path);
        path = renames_next(&workspace_renames(names->workspace)->forwards, path);
    }
    return NULL;
}

static bool was_among_records(const TextFile *file, Str path) {
    const Workspace *workspace = file->names->workspace;
    Str folder = path_join(file->arena, workspace->root, path_folder(path));
    return catalog_collection_around(&workspace->catalog, path) ||
           collection_around(file->arena, workspace->root, folder).len;
}

/* The only record that had the number in the commit that wrote the line; else NULL. */
static Named *ask_history(TextFile *file, Numeral numeral, NamedList candidates) {
    Str commit = commit_of_line(file, numeral.span.start);
    StrList paths = commit.len ? files_then(file->names, commit, *candidates.items) : (StrList){0};
    Named *only = NULL;
    EACH (const Str, path, paths) {
        Named *named = named_now(file->names, numeral, *path);
        if (!named && was_among_records(file, *path))
            return NULL;
        if (!named_is_among(named, candidates))
            continue;
        if (only && only != named)
            return NULL;
        only = named;
    }
    return only;
}

static Mention decide(TextFile *file, Numeral numeral, MentionKind kind, NamedList candidates) {
    Mention mention = mention_at(kind, numeral, candidates);
    if (candidates.count < 2)
        return mention;
    Named *meant = file->names->asks_history ? ask_history(file, numeral, candidates) : NULL;
    if (!meant)
        return mention_in_doubt(mention, LIKELY, "another record has that number too");
    mention.candidates = (NamedList){0};
    PUSH(file->arena, &mention.candidates, meant);
    return mention;
}

/* As in 0005-replace-adr-0003.md, or test_adr_0003.py: those files keep their names. */
static bool is_in_another_name(const TextFile *file, Numeral numeral) {
    Str word = str_trim_set(text_name_around(file, numeral.span), "._");
    Number number;
    return number_read(word, &number) != word.len && map_get(&file->names->file_names, word);
}

/* As the ID of a record that is not there, nor a companion or a part. */
static IdShape shape_of_unknown(TextFile *file, Numeral numeral) {
    const Catalog *catalog = &file->names->workspace->catalog;
    Number number = {.digits = numeral.digits};
    number.suffix = str_at(str_span(file->text, numeral.span), numeral.digits.len);
    EACH (const Str, prefix, catalog->prefixes) {
        const Named *example = map_get(&file->names->by_prefix, *prefix);
        if (!example)
            continue;
        Identity missing = example->identity;
        missing.digits = numeral.digits;
        number.prefix = missing.prefix;
        IdShape shape = id_shape(file, numeral, &missing);
        if (!shape.fits || shape.doubt.certainty == MAY_BE_NO_ID)
            continue;
        Lookup found = catalog_find_number(catalog, &missing, number);
        return found.count && found.best[0]->role != ROLE_DELETED ? (IdShape){0} : shape;
    }
    return (IdShape){0};
}

/* A sample or a fixture with that number, outside the collections, speaks of itself. */
static bool is_a_namesake(const TextFile *file, Numeral numeral, NamedList candidates) {
    if (!named_is_among(file->self, numeral.named) ||
        catalog_collection_around(&file->names->workspace->catalog, file->path))
        return false;
    EACH (Named *const, candidate, candidates)
        if (str_starts(file->self->identity.stem, (*candidate)->identity.stem))
            return false;
    return true;
}

Mention numeral_as_id(TextFile *file, Numeral numeral, bool is_id) {
    NamedList candidates = {0};
    IdShape shape = {0};
    EACH (Named *const, named, numeral.named) {
        IdShape own =
            (*named)->is_record ? id_shape(file, numeral, &(*named)->identity) : (IdShape){0};
        if (own.fits)
            PUSH(file->arena, &candidates, *named);
        if (own.fits && (!shape.fits || !own.doubt.reason))
            shape = own;
    }
    if (!shape.fits && !file->numbers)
        shape = shape_of_unknown(file, numeral);
    bool is_in_a_url = shape.fits && text_url_before(file, numeral.span.start).len;
    Str after = text_after(file, numeral.span.end);
    bool has_another_slug = str_at(after, 0) == '-' && is_letter(str_at(after, 1));
    if (!shape.fits || is_in_another_name(file, numeral) || (is_in_a_url && has_another_slug))
        return (Mention){0};
    /* A record speaks of itself, and not of its namesake in another folder. */
    if (named_is_among(file->self, candidates) && !file->self->identity.twin) {
        candidates.count = 0;
        PUSH(file->arena, &candidates, file->self);
    }
    Mention mention = decide(file, numeral, MENTION_ID, candidates);
    mention.span.start = shape.start;
    if (is_in_a_url)
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS, "it is in a URL");
    if (file->is_foreign && !file->record && !named_is_among(file->self, numeral.named))
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS,
                                "the file may be another project's");
    if (is_a_namesake(file, numeral, candidates))
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS,
                                "the file has that number itself");
    if (shape.doubt.reason && !is_id)
        mention.doubt = shape.doubt;
    return mention;
}

Span relation_span(const Record *record, const Relation *relation) {
    Str text = record->document.text;
    Str written = relation->reference.text;
    if (str_is_slice_of(written, text))
        return span_of(text, written);
    Items items = relation->statement->items;
    Span item = relation->item < items.count ? items.items[relation->item].span
                                             : statement_extent(relation->statement);
    size_t at = str_find(str_span(text, item), written);
    return at == NOT_FOUND ? item : (Span){item.start + at, item.start + at + written.len};
}

static bool names(const Reference *reference, const Identity *identity) {
    return reference->target == identity || reference_may_mean(reference, identity);
}

static bool states_other_side(const Record *record, const Record *holder, Key key) {
    key = key_meaning(key);
    Key inverse = key_is_inverse(key) ? key_forward(key) : key_inverse(key);
    EACH (const Relation, relation, record->relations)
        if (key_meaning(relation->key) == (inverse ? inverse : key) &&
            names(&relation->reference, holder->identity))
            return true;
    return false;
}

static NamedList candidates_of(const TextFile *file, Numeral numeral, const Relation *relation) {
    NamedList candidates = {0};
    NamedList agreeing = {0};
    EACH (Named *const, named, numeral.named) {
        const Identity *identity = &(*named)->identity;
        const Record *record =
            identity->role == ROLE_RECORD ? file->names->records[identity->index] : NULL;
        if (!record || !names(&relation->reference, record->identity))
            continue;
        PUSH(file->arena, &candidates, *named);
        if (record != file->record && states_other_side(record, file->record, relation->key))
            PUSH(file->arena, &agreeing, *named);
    }
    return agreeing.count == 1 ? agreeing : candidates;
}

/* Else it is part of a remark, as in "the 3 limits in ADR-0003". */
static bool is_the_reference(TextFile *file, Numeral numeral, Span span) {
    Str before = str_slice(file->text, span.start, numeral.span.start);
    if (!str_has_any(str_trim(before), " 0123456789") || str_last(before) == '/')
        return true;
    EACH (Named *const, named, numeral.named)
        if ((*named)->is_record && id_shape(file, numeral, &(*named)->identity).fits)
            return true;
    return false;
}

Mention numeral_as_relation(TextFile *file, Numeral numeral) {
    Relations relations = file->record ? file->record->relations : (Relations){0};
    EACH (const Relation, relation, relations) {
        Span span = relation_span(file->record, relation);
        if (!span_holds(span, numeral.span.start) || relation->reference.kind == REFERENCE_TORN ||
            !is_the_reference(file, numeral, span))
            continue;
        Mention mention =
            decide(file, numeral, MENTION_RELATION, candidates_of(file, numeral, relation));
        mention.span = span;
        if (mention.candidates.count)
            return mention;
    }
    return (Mention){0};
}
