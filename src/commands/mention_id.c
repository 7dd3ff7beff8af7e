/* Whom a bare ID means. It follows a record only where it can mean no other: none has the number,
 * the record states the other side of the relation, or none had it when the line was written. */
#include "base/path.h"
#include "commands/mention.h"
#include "engine/pages.h"
#include "git/history.h"
#include "repo/collections.h"
#include "repo/inventory.h"

typedef VEC(const Bearer *) Claimants;

static Git git_of(const Source *source) {
    return (Git){source->renumbering->arena, source->renumbering->workspace->root};
}

/* Empty if git does not know. */
static Str commit_of_line(Source *source, size_t offset) {
    if (!source->blame) {
        StrList blame = git_blame((Git){source->scratch, git_of(source).folder}, source->path);
        source->blame = arena_copy(source->scratch, &blame, sizeof blame);
    }
    source->position = position_at(source->text, offset, source->position);
    size_t line = source->position.line;
    return line <= source->blame->count ? source->blame->items[line - 1] : (Str){0};
}

/* The commit's documents with a number that is given up. */
static StrList numbered_files_at(Source *source, Str commit) {
    Renumbering *renumbering = source->renumbering;
    Arena *arena = renumbering->arena;
    StrList *numbered = map_get(&renumbering->commit_files, commit);
    if (numbered)
        return *numbered;
    numbered = *map_slot(&renumbering->commit_files, str_copy(arena, commit)) = NEW(arena, StrList);
    Arena scratch = {0};
    StrList paths = git_files_at((Git){&scratch, git_of(source).folder}, commit, (Str){0});
    EACH (const Str, path, paths) {
        Identity then =
            inventory_identify(&scratch, renumbering->project->settings, (Str){0}, *path);
        bool is_given_up = false;
        EACH (const Move, move, renumbering->moves)
            is_given_up |= then.digits.len && then.number == move->record->number;
        if (is_given_up)
            PUSH(arena, numbered, str_copy(arena, *path));
    }
    arena_free(&scratch);
    return *numbered;
}

/* What has become of the file that had `path`; NULL if it is gone, or has another number. */
static const Bearer *bearer_now(const Renumbering *renumbering, Str path) {
    enum { RENAMES_IN_A_ROW = 16 };
    const Bearer *bearer = renumber_bearer_of(renumbering, path);
    for (int i = 0; !bearer && i < RENAMES_IN_A_ROW; i++) {
        const Renames *renames = snapshot_renames(&(Snapshot){&renumbering->project->backdrop});
        path = renames_next(&renames->forwards, path);
        if (!str_is_set(path))
            return NULL;
        bearer = renumber_bearer_of(renumbering, path);
    }
    return bearer;
}

static bool was_among_records(const Source *source, Str path) {
    const Workspace *workspace = source->renumbering->workspace;
    if (catalog_collection_around(&workspace->catalog, path))
        return true;
    Str folder = path_join(source->scratch, workspace->root, path_folder(path));
    return collection_around(source->scratch, workspace->root, folder).len;
}

/* The only record that had the number in the commit that wrote the line; else NULL. */
static const Bearer *ask_history(Source *source, Numeral numeral, Claimants claimants) {
    Str commit = commit_of_line(source, numeral.span.start);
    StrList paths = commit.len ? numbered_files_at(source, commit) : (StrList){0};
    const Bearer *only = NULL;
    EACH (const Str, path, paths) {
        Identity then = inventory_identify(source->scratch, source->renumbering->project->settings,
                                           (Str){0}, *path);
        if (then.number != numeral.value || then.suffix != numeral.suffix)
            continue;
        const Bearer *bearer = bearer_now(source->renumbering, *path);
        if (!bearer && was_among_records(source, *path))
            return NULL;
        EACH (const Bearer *const, claimant, claimants) {
            if (*claimant == bearer && only && only != bearer)
                return NULL;
            only = *claimant == bearer ? bearer : only;
        }
    }
    return only;
}

static Meaning decide(Source *source, Numeral numeral, Claimants claimants) {
    const Move *move = NULL;
    EACH (const Bearer *const, claimant, claimants)
        move = move ? move : (*claimant)->move;
    if (!move || claimants.count == 1)
        return meaning_of(move);
    const Bearer *meant = ask_history(source, numeral, claimants);
    return meant ? meaning_of(meant->move)
                 : meaning_in_doubt(move, "another record has that number too");
}

static IdShape shape_for(Source *source, Numeral numeral, const Bearer *bearer) {
    if (!bearer->is_record || !bearer_has(bearer, numeral))
        return (IdShape){0};
    return id_shape(&source->renumbering->spellings, &source->file, numeral, &bearer->identity);
}

static bool is_in_a_word(char c) {
    return is_alnum(c) || is_one_of(c, "-_.") || !is_ascii(c);
}

/* As in 0005-replace-adr-0003.md, or test_adr_0003.py: those files keep their names. */
static bool is_in_another_name(const Source *source, Numeral numeral) {
    Str before = mention_before(source, numeral.span.start);
    Str after = mention_after(source, numeral.span.end);
    size_t start = before.len;
    while (start && is_in_a_word(before.data[start - 1]))
        start--;
    Str word = str_trim_set(
        str_through(str_from(before, start), str_slice(after, 0, str_skip(after, 0, is_in_a_word))),
        "._");
    Number number;
    return number_read(word, &number) != word.len &&
           map_get(&source->renumbering->file_names, word);
}

Meaning mention_as_id(Source *source, Numeral numeral, bool is_id) {
    Claimants claimants = {0};
    IdShape shape = {0};
    EACH (const Bearer, bearer, source->renumbering->bearers) {
        IdShape own = shape_for(source, numeral, bearer);
        if (own.fits)
            PUSH(source->scratch, &claimants, bearer);
        if (bearer->move && own.fits && (!shape.fits || !own.doubt))
            shape = own;
    }
    /* A record in another folder speaks of itself. */
    const Bearer *self = source->self;
    if (!shape.fits || is_in_another_name(source, numeral) ||
        (self && !self->move && !self->identity.twin && shape_for(source, numeral, self).fits))
        return meaning_of(NULL);
    Meaning meaning = decide(source, numeral, claimants);
    Str after = mention_after(source, numeral.span.end);
    bool has_another_slug = str_at(after, 0) == '-' && is_letter(str_at(after, 1));
    if (mention_url_before(source, numeral.span.start).len)
        return meaning_in_doubt(has_another_slug ? NULL : meaning.move, "it is in a URL");
    if (meaning.move && !source->record && !source->self &&
        pages_exclude(source->renumbering->project, source->scratch, source->path))
        return meaning_in_doubt(meaning.move, "the file may be another project's");
    return !shape.doubt || is_id ? meaning : meaning_in_doubt(meaning.move, shape.doubt);
}

/* Where the reference is written; its whole item, if quoting hides that. */
static Span reference_span(const Record *record, const Relation *relation) {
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

static Meaning read_relation(Source *source, Numeral numeral, const Relation *relation) {
    const Project *project = source->renumbering->project;
    Claimants claimants = {0};
    Claimants agreeing = {0};
    EACH (const Bearer, bearer, source->renumbering->bearers) {
        if (bearer->identity.role != ROLE_RECORD || !bearer_has(bearer, numeral))
            continue;
        const Record *record = project->records[bearer->identity.index];
        if (!names(&relation->reference, record->identity))
            continue;
        PUSH(source->scratch, &claimants, bearer);
        if (record != source->record && states_other_side(record, source->record, relation->key))
            PUSH(source->scratch, &agreeing, bearer);
    }
    if (claimants.count == 0)
        return (Meaning){0};
    return decide(source, numeral, agreeing.count == 1 ? agreeing : claimants);
}

/* Else it is part of a remark, as in "the 3 limits in ADR-0003". */
static bool is_the_reference(Source *source, Numeral numeral, Span span) {
    Str before = str_slice(source->text, span.start, numeral.span.start);
    if (!str_has_any(str_trim(before), " 0123456789") || str_last(before) == '/')
        return true;
    EACH (const Bearer, bearer, source->renumbering->bearers)
        if (shape_for(source, numeral, bearer).fits)
            return true;
    return false;
}

Meaning mention_as_relation(Source *source, Numeral numeral) {
    Relations relations = source->record ? source->record->relations : (Relations){0};
    EACH (const Relation, relation, relations) {
        Span span = reference_span(source->record, relation);
        if (!span_holds(span, numeral.span.start) || relation->reference.kind == REFERENCE_TORN ||
            !is_the_reference(source, numeral, span))
            continue;
        Meaning meaning = read_relation(source, numeral, relation);
        if (meaning.kind)
            return meaning;
    }
    return (Meaning){0};
}
