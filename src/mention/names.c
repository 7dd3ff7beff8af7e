#include "mention/names.h"

#include "base/path.h"
#include "base/poll.h"
#include "record/page.h"
#include "tools/target.h"
#include "words/lexicon.h"

/* Longer words are no names, and more spellings no habit. */
enum { LONGEST_WORD = 32, MOST_SPELLINGS = 4096 };

Str named_digits(const Named *named) {
    return str_span(path_name(named->path), named->digits);
}

/* Middleman's `0003-cache.html.md` is published as `0003-cache`, or with `.html`. */
Str named_stem(const Named *named) {
    Str whole = path_name(named->path);
    size_t dot = str_find_last(whole, '.');
    Str stem = named->is_folder || dot < named->digits.end || name_lacks_extension(whole)
                   ? whole
                   : str_slice(whole, 0, dot);
    return str_ends(stem, STR(".html")) ? str_slice(stem, 0, stem.len - STR(".html").len) : stem;
}

bool named_is_among(const Named *named, NamedList list) {
    EACH (Named *const, other, list)
        if (*other == named)
            return true;
    return false;
}

static bool is_in_a_word(char c) {
    return is_alnum(c) || is_one_of(c, "-_") || !is_ascii(c);
}

Str first_word(Str text) {
    return str_slice(text, 0, str_skip(text, 0, is_in_a_word));
}

static void add(Names *names, Identity identity, Str path, bool is_folder) {
    Arena *arena = names->workspace->arena;
    if (map_get(&names->by_path, path))
        return;
    Named *named = *map_slot(&names->by_path, path) = NEW(arena, Named);
    *named = (Named){path, identity, {0}, is_folder, identity.role == ROLE_RECORD};
    if (identity.digits.len) {
        size_t start = str_is_slice_of(identity.digits, identity.stem)
                           ? span_of(identity.stem, identity.digits).start
                           : str_find(identity.stem, identity.digits);
        named->digits = (Span){start, start + identity.digits.len + identity.sub.len};
    }
    NamedList *alike =
        identity.digits.len
            ? MAP_ENTRY(&names->by_number, digits_key(named_digits(named)), NamedList)
            : MAP_ENTRY(&names->by_first_word, first_word(path_name(path)), NamedList);
    PUSH(arena, alike, named);
    PUSH(arena, &names->all, named);
}

Named *names_add(Names *names, Str path, bool is_folder) {
    add(names,
        identity_make(names->workspace->arena, path, name_read(path_name(path)), path_folder(path),
                      SIZE_MAX, ROLE_COMPANION),
        path, is_folder);
    return map_get(&names->by_path, path);
}

static size_t width_of(Number number) {
    return str_at(number.digits, 0) == '0' ? number.digits.len : 0;
}

static bool has_prefix(const Names *names, const Spellings *spellings, const Identity *record,
                       Str prefix) {
    const Catalog *catalog = &names->workspace->catalog;
    EACH (const Spelling, known, *spellings)
        if (known->collection == record->collection && str_equal_fold(known->prefix, prefix) &&
            !catalog_knows_prefix(catalog, prefix))
            return true;
    return catalog_is_prefix_of(catalog, record, prefix);
}

static void add_spelling(Names *names, Spellings *spellings, const Identity *record,
                         Number written) {
    Arena *arena = names->workspace->arena;
    for (size_t i = spellings->count; i-- > 0;) {
        const Spelling *old = &spellings->items[i];
        if (old->collection == record->collection && old->width == width_of(written) &&
            str_equal(old->prefix, written.prefix))
            return;
    }
    if (written.prefix.len && spellings->count < MOST_SPELLINGS)
        PUSH(arena, spellings,
             (Spelling){record->collection, str_copy(arena, written.prefix), width_of(written)});
}

static bool is_acronym(Str word) {
    return word.len > 1 && str_all(word, is_upper);
}

/* `text` is a title or a link's text. "EC2 instances" opens with no ID, even in record 2. */
static void learn_from_label(Names *names, Spellings *spellings, const Identity *record, Str text) {
    Number written;
    if (!number_read(str_trim_set(text, "*_`[ "), &written) || written.prefix.len < 2 ||
        !record->digits.len || str_to_number(written.digits) != record->number)
        return;
    bool is_new = is_acronym(written.prefix) &&
                  !catalog_knows_prefix(&names->workspace->catalog, written.prefix) &&
                  (number_is_padded(written) || str_ends(written.prefix, STR("DR")));
    if (is_new || has_prefix(names, &names->spellings, record, written.prefix) ||
        has_prefix(names, spellings, record, written.prefix))
        add_spelling(names, spellings, record, written);
}

static bool is_small_or_wide(char c) {
    return is_lower(c) || !is_ascii(c);
}

/* Only words between spaces count, so none in a path or a URL; and capitals only amid a sentence.
 */
static void count_words(Names *names, Arena *scratch, const Identity *holder, Str text) {
    (void)holder;
    Arena *arena = names->workspace->arena;
    for (char before = '\0'; text.len;) {
        Str word = str_slice(text, 0, str_until(text, " \r\n"));
        text = str_from(text, word.len + 1);
        bool is_small = is_lower(str_at(word, 0));
        bool counts = (is_small || (is_upper(str_at(word, 0)) && is_lower(before))) &&
                      word.len <= LONGEST_WORD && str_skip(word, 1, is_small_or_wide) == word.len;
        before = str_last(word);
        if (!counts)
            continue;
        word = is_small ? word : str_map(scratch, word, to_lower);
        Share *uses = map_get(&names->words, word);
        if (!uses)
            uses = *map_slot(&names->words, str_copy(arena, word)) = NEW(arena, Share);
        share_cast(uses, is_small);
    }
}

static void learn_from_links(Names *names, Arena *scratch, const Identity *holder, Str text) {
    Viewpoint from = {scratch, &names->workspace->catalog, holder};
    LinkScan scan = {text};
    for (Link link; link_scan_next(&scan, &link);) {
        const Identity *target = is_url(link.target) ? NULL : link_leads_to(&from, &link);
        if (target)
            learn_from_label(names, &names->linked, target, link.text);
    }
}

static void learn_from_headings(Names *names, Arena *scratch, const Identity *holder, Str text) {
    (void)scratch;
    (void)holder;
    while (text.len) {
        Str line = str_cut(&text, '\n');
        Number number;
        if (str_at(line, 0) == '#' && number_read(str_trim_set(line, "#*_`[ "), &number) &&
            catalog_knows_prefix(&names->workspace->catalog, number.prefix))
            map_add(&names->headed, str_copy(names->workspace->arena, digits_key(number.digits)));
    }
}

/* It reads all the Markdown, so it waits for a question that needs it. */
static void learn_once(Names *names, bool *is_learnt,
                       void (*learn)(Names *, Arena *, const Identity *, Str)) {
    if (*is_learnt)
        return;
    *is_learnt = true;
    Workspace *workspace = names->workspace;
    Arena scratch = {0};
    for (FileId id = 0; id < workspace->catalog.record_count; id++) {
        learn(names, &scratch, names->records[id]->identity, names->records[id]->document.text);
        arena_free(&scratch);
    }
    StrList documents = workspace_documents(workspace);
    EACH (const Str, path, documents) {
        Identity page = page_identity(*path);
        if (name_is_markdown(*path) && !names_at(names, *path) &&
            !path_is_foreign(workspace, names->settings, &scratch, *path))
            learn(names, &scratch, &page,
                  files_peek(&workspace->files, &scratch, *path, FILE_MAX_BYTES));
        arena_free(&scratch);
    }
}

static void learn_from_records(Names *names) {
    static Pattern acronym = {.source = "(?i)(?:^|/)([a-z]{1,3}dr)s?(?:/|$)"}; /* docs/madr */
    Arena scratch = {0};
    for (FileId id = 0; id < names->workspace->catalog.record_count; id++) {
        const Identity *identity = names->records[id]->identity;
        Match match;
        add_spelling(names, &names->spellings, identity, name_of_path(identity->path).number);
        if (pattern_find(&acronym, identity->place, &match))
            add_spelling(names, &names->spellings, identity,
                         (Number){str_map(&scratch, match.group[1], to_upper)});
        learn_from_label(names, &names->spellings, identity, names->records[id]->title.heading);
    }
    arena_free(&scratch);
}

Names *names_make(Workspace *workspace, const Settings *settings, const Record *const *records,
                  StrList tree) {
    Arena *arena = workspace->arena;
    Names *names = NEW(arena, Names);
    *names = (Names){workspace,
                     settings,
                     records,
                     .by_path.arena = arena,
                     .by_number.arena = arena,
                     .by_first_word.arena = arena,
                     .file_names.arena = arena,
                     .protection = protection_make(arena, workspace),
                     .words.arena = arena,
                     .headed.arena = arena,
                     .commit_files.arena = arena,
                     .removed_files.arena = arena};
    EACH (const Identity, identity, workspace->catalog.identities) {
        bool is_folder = identity_has_own_folder(identity);
        if (identity->role != ROLE_DELETED)
            add(names, *identity, is_folder ? identity->folder : identity->path, is_folder);
    }
    learn_from_records(names);
    Map seen = {.arena = arena};
    EACH (const Str, file, tree) {
        for (Str path = *file; path.len && map_add(&seen, path); path = path_folder(path)) {
            Str name = path_name(path);
            map_add(&names->file_names, name);
            map_add(&names->file_names, str_slice(name, 0, str_find_last(name, '.')));
            if (name_read(name).kind == NAME_NUMBERED)
                names_add(names, path, path.len < file->len);
        }
    }
    return names;
}

Names *names_for(const Snapshot *snapshot) {
    Workspace *workspace = snapshot->cache->workspace;
    if (!workspace->names)
        workspace->names =
            names_make(workspace, snapshot->settings, snapshot->records, (StrList){0});
    workspace->names->records = snapshot->records;
    return workspace->names;
}

NamedList names_with_number(const Names *names, Str digits) {
    const NamedList *list = map_get(&names->by_number, digits_key(digits));
    return list ? *list : (NamedList){0};
}

NamedList names_with_first_word(const Names *names, Str word) {
    const NamedList *list = map_get(&names->by_first_word, word);
    return list ? *list : (NamedList){0};
}

Named *names_at(const Names *names, Str path) {
    Named *own = map_get(&names->by_path, path);
    return own || !name_is_front_page(path_name(path))
               ? own
               : map_get(&names->by_path, path_folder(path));
}

bool spellings_occur_in(const Spellings *spellings, Str text) {
    static Pattern usual = {.source = "(?:" ID_USUAL_PREFIX "|[A-Z]{2})(?:[sS]| [Nn][Oo]\\.)?"
                                      "(?:&nbsp;|[^[:alnum:]]){0,16}+(?:\\d|$)"};
    if (pattern_find(&usual, text, NULL))
        return true;
    EACH (const Spelling, known, *spellings)
        if (!prefix_is_general(known->prefix) && str_contains_fold(text, known->prefix))
            return true;
    return false;
}

bool names_have_prefix(Names *names, const Identity *record, Str prefix) {
    if (has_prefix(names, &names->spellings, record, prefix))
        return true;
    if (!is_acronym(prefix) && !str_ends(prefix, STR("dr")))
        return false;
    learn_once(names, &names->has_read_links, learn_from_links);
    return has_prefix(names, &names->linked, record, prefix);
}

typedef struct {
    bool has_case;
    bool has_width;
} Precedent;

static bool find_precedent(const Spellings *spellings, const Identity *record, Number written,
                           Precedent *found) {
    EACH (const Spelling, known, *spellings) {
        if (known->collection != record->collection)
            continue;
        found->has_case |= str_equal(known->prefix, written.prefix);
        found->has_width |= known->width == width_of(written);
    }
    return found->has_case && found->has_width;
}

/* Capitals, the file's own padding and no padding need no example. */
bool names_have_spelling(Names *names, const Identity *record, Number written) {
    Precedent found = {!is_lower(str_last(written.prefix)),
                       !width_of(written) || str_equal(written.digits, record->digits)};
    if (find_precedent(&names->spellings, record, written, &found))
        return true;
    learn_once(names, &names->has_read_links, learn_from_links);
    return find_precedent(&names->linked, record, written, &found);
}

bool names_have_section(Names *names, Str digits) {
    learn_once(names, &names->has_read_headings, learn_from_headings);
    return map_get(&names->headed, digits_key(digits));
}

static bool is_common_word(Names *names, Arena *scratch, Str word) {
    if (word.len == 1 || IS_LISTED(word, citing) || IS_LISTED(word, tails) ||
        IS_LISTED(word, remarks) || lexicon_get(TERM_STATUS, word) ||
        lexicon_get(TERM_LABEL, word) || lexicon_get(TERM_HEADING, word))
        return true;
    learn_once(names, &names->has_counted_words, count_words);
    const Share *uses = map_get(&names->words, str_map(scratch, word, to_lower));
    return uses && is_majority(*uses);
}

/* `Cosmos`, `billing-api` and `cosmos/ibc`, but not `See`, `superseded-by` or `and/or`. */
bool names_take_for_a_project(Names *names, Arena *scratch, Str word) {
    if (word_is_in(path_name(names->workspace->root), word))
        return false;
    Str last = str_from(word, str_find_last(word, '-') + 1);
    if (last.len < word.len && !IS_LISTED(last, citing))
        return true;
    bool needs_evidence = is_upper(str_at(word, 0)) || str_has_any(word, "/");
    while (word.len) {
        Str part = str_slice(word, 0, str_until(word, "-/"));
        word = str_from(word, part.len + 1);
        if (part.len && (IS_LISTED(part, outsiders) ||
                         (needs_evidence && !is_common_word(names, scratch, part))))
            return true;
    }
    return false;
}
