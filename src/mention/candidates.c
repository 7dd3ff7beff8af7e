/* Which record an ID means: the document itself, in its title or a field; else, of several with its
 * number, the one that states the other side of the relation, or the only one that had the number
 * when the line was written. */
#include "base/path.h"
#include "base/poll.h"
#include "git/git.h"
#include "mention/numeral.h"
#include "repo/folder.h"

static Str number_key(Arena *arena, const Identity *identity) {
    return CONCAT(arena, digits_key(identity->digits), identity->sub);
}

/* The documents among `paths`, by their numbers; or only by those that several files have today. */
static Map group_by_number(const Names *names, StrList paths, bool only_shared) {
    Arena *arena = names->workspace->arena;
    Map by_number = {arena};
    Arena scratch = {0};
    EACH (const Str, path, paths) {
        if (!name_is_document(*path))
            continue;
        Identity then = identity_of_path(&scratch, names->settings, (Str){0}, *path);
        if (!then.digits.len ||
            (only_shared && !then.sub.len && names_with_number(names, then.digits).count < 2))
            continue;
        StrList *alike = MAP_ENTRY(&by_number, number_key(arena, &then), StrList);
        PUSH(arena, alike, str_copy(arena, *path));
    }
    arena_free(&scratch);
    return by_number;
}

static StrList with_number_of(const TextFile *file, const Map *by_number, const Named *like) {
    const StrList *paths = map_get(by_number, number_key(file->arena, &like->identity));
    return paths ? *paths : (StrList){0};
}

/* The commit's documents with the number that `like` shares with another file. */
static StrList files_then(const TextFile *file, Str commit, const Named *like) {
    Names *names = file->names;
    Map *by_number = map_get(&names->commit_files, commit);
    if (!by_number) {
        by_number = MAP_ENTRY(&names->commit_files, str_copy(names->workspace->arena, commit), Map);
        Arena scratch = {0};
        Git git = {&scratch, names->workspace->root};
        *by_number = group_by_number(names, git_files_at(git, commit, (Str){0}), true);
        arena_free(&scratch);
    }
    return with_number_of(file, by_number, like);
}

/* What has become of the file that had `path`; NULL if it is gone, or has another number. */
static Named *named_now(const Names *names, const Numeral *numeral, Str path) {
    for (int i = 0; i < RENAMES_IN_A_ROW && str_is_set(path); i++) {
        if (named_is_among(names_at(names, path), numeral->named))
            return names_at(names, path);
        path = renames_next(workspace_renames(names->workspace), path).path;
    }
    return NULL;
}

/* The commit that wrote its line; empty if that is not known. */
static Str commit_of(const Numeral *numeral) {
    TextFile *file = numeral->file;
    if (!file->blame) {
        StrList blame = git_blame(&file->names->blamer, file->arena, file->path, file->text);
        file->blame = arena_copy(file->arena, &blame, sizeof blame);
    }
    size_t line = text_line_at(file, numeral->span.start);
    return line > file->blame->count ? (Str){0} : file->blame->items[line - 1];
}

/* The only record that had the number in the commit that wrote the line; else NULL. */
static Named *ask_history(const Numeral *numeral, NamedList candidates) {
    TextFile *file = numeral->file;
    const Workspace *workspace = file->names->workspace;
    Str commit = commit_of(numeral);
    if (!commit.len)
        return NULL;
    StrList paths = files_then(file, commit, *candidates.items);
    Named *only = NULL;
    EACH (const Str, path, paths) {
        Named *named = named_now(file->names, numeral, *path);
        Str folder = path_join(file->arena, workspace->root, path_folder(*path));
        /* A record that is gone may be the one. */
        if (!named && (catalog_collection_around(&workspace->catalog, *path) ||
                       collection_around(file->arena, workspace->root, folder).len))
            return NULL;
        if (!named_is_among(named, candidates))
            continue;
        if (only && only != named)
            return NULL;
        only = named;
    }
    return only;
}

/* The paths with its number that a commit has taken out of its collection. */
static StrList files_removed(const TextFile *file, const Named *like) {
    Names *names = file->names;
    const Str *collection = catalog_collection_around(&names->workspace->catalog, like->path);
    if (!collection)
        return (StrList){0};
    Map *by_number = MAP_ENTRY(&names->removed_files, *collection, Map);
    Git git = {file->arena, names->workspace->root};
    if (!by_number->arena)
        *by_number = group_by_number(names, git_removed_from(git, *collection), false);
    return with_number_of(file, by_number, like);
}

/* Not if it was only retitled, though git may not know yet of its very last name. */
static bool gave_up_number(const TextFile *file, Str path, StrList removed, const Named *like) {
    Renames *renames = workspace_renames(file->names->workspace);
    for (int i = 0; i < RENAMES_IN_A_ROW && str_is_set(renames_next(renames, path).path); i++)
        path = renames_next(renames, path).path;
    Identity last = identity_of_path(file->arena, file->names->settings, (Str){0}, path);
    return last.number != like->identity.number || str_list_has(removed, path);
}

/* Whether the line may be from a time when a record that is now gone had the number. */
static bool may_mean_an_earlier_one(const Numeral *numeral, const Named *named) {
    TextFile *file = numeral->file;
    Git git = {file->arena, file->names->workspace->root};
    StrList paths = files_removed(file, named);
    EACH (const Str, path, paths) {
        if (named_now(file->names, numeral, *path) || !gave_up_number(file, *path, paths, named))
            continue;
        Str commit = commit_of(numeral);
        if (!commit.len || git_files_at(git, commit, *path).count)
            return true;
    }
    return false;
}

static Mention decide(const Numeral *numeral, MentionKind kind, NamedList candidates) {
    Mention mention = mention_at(kind, numeral, candidates);
    if (candidates.count < 2)
        return mention;
    Named *meant = numeral->file->names->asks_history ? ask_history(numeral, candidates) : NULL;
    if (!meant)
        return mention_in_doubt(mention, LIKELY, "another record has that number too");
    mention.candidates = (NamedList){0};
    PUSH(numeral->file->arena, &mention.candidates, meant);
    return mention;
}

/* A team that writes SHOP-ADR-7 does so to tell its records from others'. */
static bool lacks_a_qualifier(const TextFile *file, Mention mention) {
    Str written = str_span(file->text, mention.span);
    bool has_qualified = false;
    EACH (const Str, prefix, file->names->workspace->catalog.prefixes) {
        if (!str_ends(*prefix, STR("-" USUAL_PREFIX)))
            continue;
        if (str_starts_fold(written, *prefix))
            return false;
        has_qualified = true;
    }
    return has_qualified;
}

/* As the ID of a record that is not there, nor a companion or a part. */
static Mention as_unknown_id(const Numeral *numeral) {
    const TextFile *file = numeral->file;
    const Catalog *catalog = &file->names->workspace->catalog;
    /* A template's number, a date, a year's folder or a glob. */
    if (!digits_key(numeral->digits).len ||
        number_date_length(str_through(numeral->digits, numeral->after)) ||
        (str_last(numeral->before) == '/' &&
         (!numeral->is_padded || is_one_of(str_at(numeral->after, 0), "*?["))))
        return (Mention){0};
    Identity missing = file->record ? *file->identity : catalog->identities.items[0];
    missing.digits = numeral->digits;
    char suffix = str_at(str_span(file->text, numeral->span), numeral->digits.len);
    /* ADR-11b is an option or a part of ADR-11. */
    if (suffix && names_with_number(file->names, numeral->digits).count)
        return (Mention){0};
    Mention unknown = {0};
    EACH (const Str, prefix, catalog->prefixes) {
        missing.prefix = *prefix;
        Mention mention = numeral_as_id_of(numeral, &missing);
        if (!mention.kind || mention.doubt.certainty == MAY_BE_NO_ID ||
            (unknown.kind && mention.span.start >= unknown.span.start))
            continue;
        Lookup found =
            catalog_find_number(catalog, &missing, (Number){*prefix, missing.digits, suffix});
        if (found.count && found.best[0]->role != ROLE_DELETED)
            return (Mention){0};
        unknown = mention;
    }
    if (unknown.kind && lacks_a_qualifier(file, unknown))
        return mention_in_doubt(unknown, MAY_BE_ANOTHER_PROJECTS, "ours have a longer prefix");
    return unknown;
}

/* As in 0005-replace-adr-0003.md, or test_adr_0003.py: those files keep their names. */
static bool is_in_another_name(const Numeral *numeral) {
    Str word = str_trim_set(text_name_around(numeral->file, numeral->span), "._");
    Number number;
    return number_read(word, &number) != word.len &&
           map_get(&numeral->file->names->file_names, word);
}

/* A page in `examples/docs/adr` speaks of the records there. */
static bool is_among_sample_records(const TextFile *file) {
    return file->body && !file->record &&
           !catalog_collection_around(&file->names->workspace->catalog, file->path) &&
           path_holds_samples(file->path) &&
           collection_around(file->arena, (Str){0}, path_folder(file->path)).len;
}

/* Why an ID in this file may not be ours; else NULL. */
static const char *why_foreign(const Numeral *numeral, NamedList candidates) {
    const TextFile *file = numeral->file;
    if (is_among_sample_records(file))
        return "the file is in a sample folder of records";
    if (!named_is_among(file->self, numeral->named))
        return file->is_foreign && !file->record ? "the file may be another project's" : NULL;
    /* A sample or a fixture with that number, outside the collections, speaks of itself. */
    bool is_ours = catalog_collection_around(&file->names->workspace->catalog, file->path);
    EACH (Named *const, candidate, candidates)
        is_ours |= str_starts(file->self->identity.stem, (*candidate)->identity.stem);
    return is_ours ? NULL : "the file has that number itself";
}

/* `related_adrs: ["0011", "0012"]`, or that list with an item a line. */
static Mention under_a_key_for_records(const Numeral *numeral, const Identity *record) {
    static Pattern key = {.source = "(?<![\\w-])([\\w-]++)[\"']? ?[:=][-\\s\\d\"',[]*+$"};
    size_t at = numeral->span.start;
    Str above = str_before(numeral->file->text, at, TEXT_REACH);
    Match match;
    if (!numeral->is_padded || !str_equal(numeral->digits, record->digits) ||
        is_one_of(str_at(numeral->after, 0), "-_") || text_is_prose(numeral->file, at) ||
        !pattern_find(&key, above, &match) || !folder_speaks_of_decisions(match.group[1]))
        return (Mention){0};
    return mention_in_doubt((Mention){MENTION_ID, numeral->span, numeral->span}, MAY_BE_NO_ID,
                            "it is no plain ID");
}

static Mention as_id_of(const Numeral *numeral, const Identity *record) {
    Mention mention = numeral_as_id_of(numeral, record);
    return mention.kind ? mention : under_a_key_for_records(numeral, record);
}

Mention numeral_as_id(const Numeral *numeral, bool is_id) {
    TextFile *file = numeral->file;
    NamedList candidates = {0};
    Mention shape = {0};
    /* Most numbers end here. */
    if (!numeral->is_padded && str_last(numeral->before) != '/' &&
        !spellings_occur_in(&file->names->spellings, numeral->before))
        return shape;
    EACH (Named *const, named, numeral->named) {
        Mention own = (*named)->is_record ? as_id_of(numeral, &(*named)->identity) : (Mention){0};
        if (own.kind)
            PUSH(file->arena, &candidates, *named);
        if (own.kind && (!shape.kind || !own.doubt.reason))
            shape = own;
    }
    if (!shape.kind && !file->numbers && file->names->all.count)
        shape = as_unknown_id(numeral);
    bool is_in_a_url = shape.kind && text_url_before(file, numeral->span.start).len;
    bool has_another_slug =
        str_at(numeral->after, 0) == '-' && is_letter(str_at(numeral->after, 1));
    if (!shape.kind || is_in_another_name(numeral) || (is_in_a_url && has_another_slug))
        return (Mention){0};
    /* A record speaks of itself, and not of its namesake in another folder. */
    if (named_is_among(file->self, candidates) && !file->self->identity.twin)
        candidates = (NamedList){&file->self, 1};
    Mention mention = decide(numeral, MENTION_ID, candidates);
    mention.span = shape.span;
    const char *foreign = is_in_a_url ? "it is in a URL" : why_foreign(numeral, candidates);
    if (foreign)
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS, foreign);
    if (shape.doubt.reason && !is_id)
        mention.doubt = shape.doubt;
    if (mention.doubt.reason || mention.candidates.count != 1)
        return mention;
    const Named *meant = mention.candidates.items[0];
    if (file->names->asks_history && candidates.count == 1 && meant != file->self &&
        may_mean_an_earlier_one(numeral, meant))
        return mention_in_doubt(mention, LIKELY, "an earlier record had that number too");
    const char *titled = why_titled_otherwise(numeral, meant);
    return titled ? mention_in_doubt(mention, IN_PASSING, titled) : mention;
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

static NamedList candidates_of(const Numeral *numeral, const Relation *relation) {
    TextFile *file = numeral->file;
    NamedList candidates = {0};
    NamedList agreeing = {0};
    EACH (Named *const, named, numeral->named) {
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
static bool is_the_reference(const Numeral *numeral, Span span) {
    Str before = str_slice(numeral->file->text, span.start, numeral->span.start);
    if (!str_has_any(str_trim(before), " 0123456789") || str_last(before) == '/')
        return true;
    EACH (Named *const, named, numeral->named)
        if ((*named)->is_record && numeral_as_id_of(numeral, &(*named)->identity).kind)
            return true;
    return false;
}

Mention numeral_as_relation(const Numeral *numeral) {
    TextFile *file = numeral->file;
    Relations relations = file->record ? file->record->relations : (Relations){0};
    EACH (const Relation, relation, relations) {
        Span span = relation_span(file->record, relation);
        if (!span_holds(span, numeral->span.start) || relation->reference.kind == REFERENCE_TORN ||
            !is_the_reference(numeral, span))
            continue;
        Mention mention = decide(numeral, MENTION_RELATION, candidates_of(numeral, relation));
        mention.span = span;
        if (mention.candidates.count)
            return mention;
    }
    return (Mention){0};
}

static Str title_of(const Markdown *markdown, const Settings *settings) {
    size_t line = body_title(markdown, settings);
    if (line == NOT_FOUND)
        return (Str){0};
    /* Under a title in frontmatter, `## 1. Introduction` is a section. */
    Str title = markdown_content(markdown, line);
    bool is_section = markdown_line(markdown, line)->level > 1 && is_digit(str_at(title, 0)) &&
                      str_at(title, 0) != '0';
    return is_section ? (Str){0} : title;
}

static Mention in_title(const Numeral *numeral, Str title, Mention own) {
    TextFile *file = numeral->file;
    const Identity *self = &file->self->identity;
    Str number = numbering_in_title(title, self);
    if (number.len)
        return span_of(file->text, number).start == numeral->span.start ? own : (Mention){0};
    Str before = str_slice(file->text, span_of(file->text, title).start, numeral->span.start);
    bool leads = str_trim_set(before, "*_[(# ").len == 0;
    if (id_prefix_start(file, numeral->span.start, self) != NOT_FOUND ||
        (leads && str_at(numeral->digits, 0) == '0'))
        return own;
    return leads ? mention_in_doubt(own, MAY_BE_NO_ID, "the title may just begin so")
                 : (Mention){0};
}

/* `new` fills any key in which the records beside this one hold their numbers, so any such key
 * follows. */
static Mention in_a_key(const Numeral *numeral, Str label, Mention own) {
    const TextFile *file = numeral->file;
    Share share = {0};
    for (size_t i = 0; i < file->names->workspace->catalog.record_count; i++) {
        const Record *record = file->names->records[i];
        Str value = statement_text(document_key(&record->document, label));
        if (value.len && str_equal(record->identity->place, file->self->identity.place) &&
            !str_equal(record->identity->path, file->path))
            share_cast(&share, numbering_agrees(value, record->identity));
    }
    if (label_is_for_position(label) || str_is(label, "slug"))
        return is_majority(share) || numeral->is_padded
                   ? own
                   : mention_in_doubt(own, MAY_BE_NO_ID, "it may just be a position");
    if (!is_majority(share))
        return (Mention){0};
    share_cast(&share, true);
    return is_habit(share) ? own : mention_in_doubt(own, MAY_BE_NO_ID, "it may be so by chance");
}

Mention numeral_as_own_number(const Numeral *numeral) {
    static Pattern field = {.source = "^(?:[>*_|+-][\\s>*_|+-]*)?([^:|]+?)[*_\\s]*[:|][*_\\s\"'`]*"
                                      "((" ID_ANY_PREFIX ID_GAP ")?$|.*)"};
    TextFile *file = numeral->file;
    size_t at = numeral->span.start;
    if (!named_is_among(file->self, numeral->named) || !file->body || text_in_code_block(file, at))
        return (Mention){0};
    Mention own = mention_at(MENTION_OWN_NUMBER, numeral, (NamedList){&file->self, 1});
    OwnNumbers numbers = file->record ? file->record->numbers : (OwnNumbers){0};
    EACH (const OwnNumber, number, numbers)
        if (number->span.start + str_until(str_span(file->text, number->span), "0123456789") == at)
            return own;
    Match match;
    bool is_field = pattern_find(&field, numeral->before, &match);
    Str label = match.group[1];
    Str lead = match.group[2];
    bool has_prefix =
        match.group[3].len && id_prefix_start(file, at, &file->self->identity) != NOT_FOUND;
    if (label_is_for_id(label) && (!lead.len || has_prefix))
        return own;
    bool is_key = is_field && at < file->body_start;
    Mention keyed = is_key && !lead.len ? in_a_key(numeral, label, own) : (Mention){0};
    if (keyed.kind)
        return keyed;
    Str title = is_key && str_among(label, "title|sidebar_label|linktitle|slug")
                    ? str_through(lead, numeral->after)
                    : title_of(file->body, file->names->settings);
    return str_is_slice_of(numeral->digits, title) ? in_title(numeral, title, own) : (Mention){0};
}
