/* A file's or folder's name as a text writes it. The folders before it say which file of that name
 * is meant. */
#include <stdio.h>

#include "base/path.h"
#include "mention/numeral.h"
#include "tools/target.h"

enum { ESCAPE_LENGTH = 3 };

/* Whether `piece` is how a text writes `c`: as it is, after a backslash, or percent-encoded. */
static bool spells(Str piece, char c) {
    char encoded[ESCAPE_LENGTH + 1];
    if (piece.len == 1)
        return to_lower(piece.data[0]) == to_lower(c);
    if (piece.len == 2)
        return piece.data[0] == '\\' && piece.data[1] == c && !is_alnum(c);
    return piece.data[0] == '%' && snprintf(encoded, sizeof encoded, "%%%02x", (unsigned char)c) &&
           str_equal_fold(piece, str_of(encoded));
}

/* Where `part` ends if it is written from `at` on; else NOT_FOUND. */
static size_t match_forwards(Str text, size_t at, Str part) {
    for (size_t i = 0; i < part.len; i++) {
        size_t len = ESCAPE_LENGTH;
        while (len && (at + len > text.len || !spells(str_slice(text, at, at + len), part.data[i])))
            len--;
        if (len == 0)
            return NOT_FOUND;
        at += len;
    }
    return at;
}

static size_t match_backwards(Str text, size_t at, Str part) {
    for (size_t i = part.len; i-- > 0;) {
        size_t len = ESCAPE_LENGTH;
        while (len && (len > at || !spells(str_slice(text, at - len, at), part.data[i])))
            len--;
        if (len == 0)
            return NOT_FOUND;
        at -= len;
    }
    return at;
}

static bool begins_name(Str text, size_t at) {
    char before = str_at(text, at - 1);
    return str_at(text, at - ESCAPE_LENGTH) == '%' ||
           !(is_alnum(before) || (is_one_of(before, "-_.") && is_alnum(str_at(text, at - 2))));
}

static bool ends_name(Str text, size_t at) {
    char next = str_at(text, at);
    return !is_alnum(next) && !(is_one_of(next, "-_.") && is_alnum(str_at(text, at + 1)));
}

typedef enum {
    WRITTEN_NOT,
    WRITTEN_ALIKE, /* with another extension */
    WRITTEN_BARE,  /* with none, or a site's */
    WRITTEN_WHOLE,
} Writing;

/* Worst first. */
typedef enum {
    PLACED_WRONG,
    PLACED_NOWHERE, /* no folder is written, or a site's */
    PLACED_IN_PART, /* the last folders are right */
    PLACED_FROM_ELSEWHERE,
    PLACED_FROM_HERE,
} Placing;

typedef struct {
    Writing writing;
    Span span;
    Span stem;
    Placing placing;
} Name;

/* Without an extension, `0012` is an ID and `caching` a word, unless it is part of a path. */
static bool is_distinct_name(const Named *named, Name name) {
    if (name.writing == WRITTEN_WHOLE)
        return true;
    return named->digits.end ? named_stem(named).len > named->digits.end
                             : name_read(named->identity.stem).kind == NAME_DATED;
}

static Name find_name(const Numeral *numeral, const Named *named) {
    Str text = numeral->file->text;
    Str whole = path_name(named->path);
    if (!str_equal(named->identity.digits, numeral->digits))
        return (Name){0};
    Str stem = named_stem(named);
    size_t start =
        match_backwards(text, numeral->span.start, str_slice(whole, 0, named->digits.start));
    size_t end = match_forwards(text, numeral->span.end, str_from(stem, named->digits.end));
    if (start == NOT_FOUND || end == NOT_FOUND)
        return (Name){0};
    Span written = {start, end};
    if (!begins_name(text, start)) /* ADR-0003-cache, for 0003-cache.md */
        start = named->identity.title.len ? id_prefix_start(numeral->file, start, &named->identity)
                                          : NOT_FOUND;
    if (start == NOT_FOUND)
        return (Name){0};
    size_t whole_end = match_forwards(text, end, str_from(whole, stem.len));
    if (!named->is_folder && whole_end != NOT_FOUND && ends_name(text, whole_end))
        return (Name){WRITTEN_WHOLE, {start, whole_end}, written};
    bool is_page = named->is_folder || name_is_document(whole);
    if (ends_name(text, end) || (is_page && str_starts(str_from(text, end), STR(".htm"))))
        return (Name){WRITTEN_BARE, {start, end}, written};
    return (Name){
        is_page && str_at(text, end) == '.' ? WRITTEN_ALIKE : WRITTEN_NOT, {start, end}, written};
}

static bool is_in_a_path(char c) {
    return !is_space(c) && !is_control(c) && !is_one_of(c, "\"'`()<>[]{}=,;:|*#!");
}

static char to_slash(char c) {
    return (char)(c == '\\' ? '/' : c);
}

/* The folders written before `end`, with `/` after each. A space ends them, unless it is in the
 * name of one of `known`'s. */
static Str folders_before(const TextFile *file, size_t end, Str known) {
    Str text = file->text;
    size_t start = end;
    while (end - start < TEXT_REACH && is_one_of(str_at(text, start - 1), "/\\")) {
        size_t slash = --start;
        while (end - start < TEXT_REACH && is_in_a_path(str_at(text, start - 1)) &&
               !is_one_of(str_at(text, start - 1), "/\\"))
            start--;
        for (Str rest = known; rest.len;) {
            size_t found = match_backwards(text, slash, str_cut(&rest, '/'));
            start = found < start ? found : start;
        }
    }
    return str_map(file->arena, path_decode(file->arena, str_slice(text, start, end)), to_slash);
}

static Placing place(const TextFile *file, Name name, const Named *named) {
    Arena *arena = file->arena;
    Str root = file->names->workspace->root;
    Str folders = folders_before(file, name.span.start, path_folder(named->path));
    bool is_distinct = is_distinct_name(named, name);
    if (!is_distinct && !folders.len && str_at(file->text, name.span.end) != '/')
        return PLACED_WRONG;
    bool is_whole = name.writing == WRITTEN_WHOLE;
    bool is_route = str_at(folders, 0) == '/' && is_distinct && name.writing == WRITTEN_BARE;
    if (is_one_of(str_at(folders, 0), "$@%")) /* $ROOT/, @site/ */
        folders = str_from(folders, str_until(folders, "/"));
    Str written = CONCAT(arena, folders, is_whole ? path_name(named->path) : named_stem(named));
    StrList readings = path_readings(arena, file->path, written);
    /* A file outside the root leads back into it. */
    readings.items[0] = path_relative(arena, root, path_join(arena, root, readings.items[0]));
    EACH (const Str, reading, readings)
        if (str_equal(path_folder(*reading), path_folder(named->path)))
            return reading == readings.items ? PLACED_FROM_HERE : PLACED_FROM_ELSEWHERE;
    Str tail = path_tail(arena, folders);
    if (tail.len && path_ends_in(path_folder(named->path), tail))
        return is_whole && !path_within(readings.items[0], (Str){0}) ? PLACED_WRONG
                                                                     : PLACED_IN_PART;
    return is_route || (is_distinct && !folders.len) ? PLACED_NOWHERE : PLACED_WRONG;
}

/* `start` is the URL up to the name. Only one of the main branch leads to the file as it is today.
 */
static Mention in_url(const TextFile *file, Mention mention, Str start) {
    static Pattern on_main = {.source = "/(?:main|master|trunk|develop|HEAD)/$"};
    static Pattern pinned = {.source = "/[0-9a-f]{40}/"};
    Arena *arena = file->arena;
    Str folders = path_decode(arena, start);
    NamedList ours = {0};
    EACH (Named *const, named, mention.candidates) {
        Str url = CONCAT(arena, folders, path_name((*named)->path));
        if (remotes_judge_file(file->names->workspace->catalog.remotes, url, (*named)->path) ==
            URL_IS_OURS)
            PUSH(arena, &ours, *named);
    }
    /* It means the file as it was, so like a whole link it is none of a renumbering's business. */
    if (pattern_find(&pinned, start, NULL))
        return (Mention){MENTION_LINK, mention.span,
                         .candidates = file->numbers ? (NamedList){0} : ours};
    if (!ours.count)
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS, "it is in a URL");
    mention.candidates = ours;
    Str folder = path_folder(ours.items[0]->path);
    Str branch = str_slice(folders, 0, folders.len - folder.len - (folder.len > 0));
    return pattern_find(&on_main, branch, NULL)
               ? mention
               : mention_in_doubt(mention, LIKELY, "it is in a URL");
}

/* `doc/adr/0012-old-title.md`. It may mean any record that has its number. */
static Mention as_dead_path(const Numeral *numeral) {
    TextFile *file = numeral->file;
    Str name = text_name_around(file, numeral->span);
    Span span = span_of(file->text, name);
    if (!numeral->digits.len || str_at(file->text, span.start - 1) != '/' ||
        !name_is_markdown(name) || name_read(name).kind == NAME_PLAIN ||
        name_is_template(name_read(name)) ||
        span.start + str_until(name, "0123456789") != numeral->span.start ||
        map_get(&file->names->file_names, name) || text_url_before(file, span.start).len ||
        names_with_first_word(file->names, first_word(name)).count)
        return (Mention){0};
    Mention mention = {MENTION_DEAD_PATH, span, numeral->span,
                       .doubt = {LIKELY, "no file has that name"}};
    EACH (Named *const, named, numeral->named)
        if ((*named)->is_record)
            PUSH(file->arena, &mention.candidates, *named);
    EACH (const Str, collection, file->names->workspace->catalog.collections)
        if (collection->len && str_ends(str_slice(file->text, 0, span.start - 1), *collection))
            return mention;
    return (Mention){0};
}

/* Above 0 if the first fits better. */
static int compare_fits(Name first, Name second) {
    int order = COMPARE(first.span.end, second.span.end);
    order = order ? order : COMPARE(first.writing, second.writing);
    return order ? order : COMPARE(first.placing, second.placing);
}

Mention numeral_as_name(const Numeral *numeral) {
    TextFile *file = numeral->file;
    Name best = {0};
    NamedList candidates = {0};
    EACH (Named *const, named, numeral->named) {
        Name name = find_name(numeral, *named);
        name.placing = name.writing ? place(file, name, *named) : PLACED_WRONG;
        if (!name.writing || (!name.placing && !is_distinct_name(*named, name)) ||
            compare_fits(name, best) < 0)
            continue;
        if (compare_fits(name, best) > 0)
            candidates.count = 0;
        best = name;
        PUSH(file->arena, &candidates, *named);
    }
    if (!best.writing)
        return as_dead_path(numeral);
    Mention mention = {MENTION_NAME, best.span, numeral->span, best.stem, candidates};
    Str url = text_url_before(file, best.span.start);
    if (url.len)
        return in_url(file, mention, url);
    if (best.placing == PLACED_WRONG)
        return mention_in_doubt(mention, MAY_BE_ANOTHER_PROJECTS, "its path leads elsewhere");
    if (best.writing == WRITTEN_ALIKE)
        return mention_in_doubt(mention, LIKELY, "its extension differs");
    return mention;
}
