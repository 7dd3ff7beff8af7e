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
    Str stem = named->is_folder || dot < named->digits.end ? whole : str_slice(whole, 0, dot);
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

static size_t width_of(Number number) {
    return str_at(number.digits, 0) == '0' ? number.digits.len : 0;
}

static void add_spelling(Names *names, const Identity *record, Number written) {
    Arena *arena = names->workspace->arena;
    for (size_t i = names->spellings.count; i-- > 0;) {
        const Spelling *old = &names->spellings.items[i];
        if (old->collection == record->collection && old->width == width_of(written) &&
            str_equal(old->prefix, written.prefix))
            return;
    }
    if (written.prefix.len && names->spellings.count < MOST_SPELLINGS)
        PUSH(arena, &names->spellings,
             (Spelling){record->collection, str_copy(arena, written.prefix), width_of(written)});
}

/* `text` is a title or a link's text. "EC2 instances" opens with no ID, even in record 2. */
static void learn_from_label(Names *names, const Identity *record, Str text) {
    Number written;
    if (!number_read(str_trim_set(text, "*_`[ "), &written) || written.prefix.len < 2 ||
        !record->digits.len || str_to_number(written.digits) != record->number)
        return;
    bool is_acronym = str_skip(written.prefix, 0, is_upper) == written.prefix.len;
    if (names_have_prefix(names, record, written.prefix) ||
        (is_acronym && !catalog_knows_prefix(&names->workspace->catalog, written.prefix) &&
         (number_is_padded(written) || str_ends(written.prefix, STR("DR")))))
        add_spelling(names, record, written);
}

static bool is_small_or_wide(char c) {
    return is_lower(c) || !is_ascii(c);
}

/* Only words between spaces count, so none in a path or a URL; and capitals only amid a sentence.
 */
static void count_words(Names *names, Arena *scratch, Str text) {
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

static void learn_from_text(Names *names, Arena *scratch, const Identity *holder, Str text) {
    Viewpoint from = {scratch, &names->workspace->catalog, holder};
    LinkScan scan = {text};
    for (Link link; link_scan_next(&scan, &link);) {
        const Identity *target = is_url(link.target) ? NULL : link_leads_to(&from, &link);
        if (target)
            learn_from_label(names, target, link.text);
    }
    count_words(names, scratch, text);
    arena_free(scratch);
}

static void learn_spellings(Names *names) {
    static Pattern acronym = {.source = "(?i)(?:^|/)([a-z]{1,3}dr)s?(?:/|$)"}; /* docs/madr */
    Workspace *workspace = names->workspace;
    Arena scratch = {0};
    for (FileId id = 0; id < workspace->catalog.record_count; id++) {
        const Record *record = names->records[id];
        const Identity *identity = record->identity;
        Match match;
        add_spelling(names, identity, name_of_path(identity->path).number);
        if (pattern_find(&acronym, identity->place, &match))
            add_spelling(names, identity, (Number){str_map(&scratch, match.group[1], to_upper)});
        learn_from_label(names, identity, record->title.heading);
        learn_from_text(names, &scratch, identity, record->document.text);
    }
    StrList tree = workspace_tree(workspace);
    EACH (const Str, path, tree) {
        Identity page = page_identity(*path);
        if (name_is_markdown(*path) && !names_at(names, *path) &&
            !path_is_foreign(workspace, names->settings, &scratch, *path))
            learn_from_text(names, &scratch, &page,
                            files_peek(&workspace->files, &scratch, *path, FILE_MAX_BYTES));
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
                     .commit_files.arena = arena};
    EACH (const Identity, identity, workspace->catalog.identities) {
        bool is_folder = identity->place.len < identity->folder.len;
        if (identity->role != ROLE_DELETED)
            add(names, *identity, is_folder ? identity->folder : identity->path, is_folder);
    }
    learn_spellings(names);
    Map seen = {.arena = arena};
    EACH (const Str, file, tree) {
        for (Str path = *file; path.len && map_add(&seen, path); path = path_folder(path)) {
            Str name = path_name(path);
            map_add(&names->file_names, name);
            map_add(&names->file_names, str_slice(name, 0, str_find_last(name, '.')));
            FileName read = name_read(name);
            if (read.kind == NAME_NUMBERED)
                add(names,
                    identity_make(arena, path, read, path_folder(path), SIZE_MAX, ROLE_COMPANION),
                    path, path.len < file->len);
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
    static Pattern usual = {.source = ID_USUAL_PREFIX};
    EACH (const Spelling, known, *spellings)
        if (str_contains_fold(text, known->prefix))
            return true;
    return pattern_find(&usual, text, NULL);
}

bool names_have_prefix(const Names *names, const Identity *record, Str prefix) {
    EACH (const Spelling, known, names->spellings)
        if (known->collection == record->collection && str_equal_fold(known->prefix, prefix) &&
            !catalog_knows_prefix(&names->workspace->catalog, prefix))
            return true;
    return catalog_is_prefix_of(&names->workspace->catalog, record, prefix);
}

/* Capitals, the file's own padding and no padding need no example. */
bool names_have_spelling(const Names *names, const Identity *record, Number written) {
    bool has_case = !is_lower(str_last(written.prefix));
    bool has_width = !width_of(written) || str_equal(written.digits, record->digits);
    EACH (const Spelling, known, names->spellings) {
        if (known->collection != record->collection)
            continue;
        has_case |= str_equal(known->prefix, written.prefix);
        has_width |= known->width == width_of(written);
    }
    return has_case && has_width;
}

static bool is_common_word(const Names *names, Arena *scratch, Str word) {
    const Share *uses = map_get(&names->words, str_map(scratch, word, to_lower));
    return word.len == 1 || (uses && is_majority(*uses)) || IS_LISTED(word, citing) ||
           IS_LISTED(word, tails) || IS_LISTED(word, remarks) || lexicon_get(TERM_STATUS, word) ||
           lexicon_get(TERM_LABEL, word) || lexicon_get(TERM_HEADING, word);
}

/* `Cosmos`, `billing-api` and `cosmos/ibc`, but not `See`, `superseded-by` or `and/or`. */
bool names_take_for_a_project(const Names *names, Arena *scratch, Str word) {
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
