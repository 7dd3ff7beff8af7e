#include "review/reach.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/poll.h"
#include "base/utf8.h"
#include "domain/domain.h"
#include "os/glob.h"
#include "repo/folder.h"
#include "tools/target.h"
#include "words/lexicon.h"

enum { LONGEST_PATH = 512 };
/* A folder with more files has many concerns, and few records that name it bear on them all. */
enum { MOST_FILES_OF_ONE_CONCERN = 12 };

typedef struct Entry Entry;
struct Entry {
    Str path;
    bool is_folder;
    size_t subfolders; /* these two at any depth */
    size_t files;
    Entry *parent;
    const Entry *namesake; /* the next with the same last part */
    size_t namesakes;      /* this one and all those */
};

static void add_entry(Places *places, Str path, bool is_folder) {
    if (!path.len || map_get(&places->by_path, path))
        return;
    add_entry(places, path_folder(path), true);
    Entry *entry = *map_slot(&places->by_path, path) = NEW(places->by_path.arena, Entry);
    void **first = map_slot(&places->by_name, path_name(path));
    const Entry *next = *first;
    *entry = (Entry){path, is_folder, .parent = map_get(&places->by_path, path_folder(path)),
                     .namesake = next, .namesakes = next ? next->namesakes + 1 : 1};
    *first = entry;
    for (Entry *above = entry->parent; above; above = above->parent) {
        above->subfolders += is_folder;
        above->files += !is_folder;
    }
}

Places places_read(Arena *arena, Workspace *workspace) {
    Places places = {workspace, {arena}, {arena}};
    const FileTree *tree = workspace_listing(workspace);
    StrList lists[] = {tree->files, tree->sparse, tree->repositories};
    EACH_IN (const StrList, list, lists)
        EACH (const Str, path, *list)
            add_entry(&places, *path, false);
    return places;
}

/* `store/cart.js` or `cart.js` for `src/store/cart.js`; NULL unless just one path ends so. */
static const Entry *only_one_ending_in(const Places *places, Str tail) {
    const Entry *found = NULL;
    for (const Entry *entry = map_get(&places->by_name, path_name(tail)); entry;
         entry = entry->namesake) {
        if (!path_ends_in(entry->path, tail))
            continue;
        if (found)
            return NULL;
        found = entry;
    }
    return found;
}

typedef struct {
    Arena *arena;
    const Places *places;
    const Record *record;
    Reach reach;
    Map seen;
    Map decided; /* the folders that the decision names */
    Map is_quoted;
    ReachedList quoted; /* the files whose lines it points at outside the decision */
    Position position;
    SpanList decision; /* once needed */
} ReachReader;

static Reached reached_at(ReachReader *reader, Str path, size_t offset) {
    reader->position = position_at(reader->record->document.text, offset, reader->position);
    return (Reached){str_copy(reader->arena, path), reader->position.line};
}

/* The path from the root that a word means, be there such a file or not; empty if it is no path. */
static Str resolve(const ReachReader *reader, Arena *scratch, Str word) {
    const Places *places = reader->places;
    Str beside = path_on_forge(scratch, reader->record->identity->path, word);
    Str path = path_on_forge(scratch, (Str){0}, word);
    const Entry *named = map_get(&places->by_name, word);
    /* `README.md` and `package.json` are kinds of file, and `/metrics` is a route. */
    if ((named && named->namesakes >= FEWEST_FOR_A_HABIT) ||
        (str_at(word, 0) == '/' && !str_has_any(str_from(word, 1), "/.")))
        return (Str){0};
    if (str_starts(word, STR("../")))
        return beside;
    if (map_get(&places->by_path, path) || str_at(word, 0) == '/')
        return path;
    if (map_get(&places->by_path, beside))
        return beside;
    const Entry *entry = only_one_ending_in(places, path);
    /* `client/server` is prose and `users/{id}` a route, wherever a folder has such a name. */
    bool is_folders_path = str_last(word) == '/' && str_has_any(path, "/");
    return entry && (!entry->is_folder || is_folders_path) ? entry->path : path;
}

static bool is_in_decision(ReachReader *reader, size_t offset) {
    if (!reader->decision.count)
        reader->decision = decision_spans(reader->seen.arena, reader->record);
    return spans_hold(reader->decision.items, reader->decision.count, sizeof(Span), offset);
}

/* `src/`, or another folder that is a tree of its own, or a big flat one. */
static bool is_wide(const Entry *folder) {
    return folder->subfolders >= FEWEST_FOR_A_HABIT || folder->files > MOST_FILES_OF_ONE_CONCERN ||
           (!folder->parent && folder->subfolders && folder->files >= FEWEST_FOR_A_HABIT);
}

/* `apps/shop` or `packages/`: a decision names it to say where its subject lies, unless its title
 * shows the whole package to be the subject. */
static bool is_only_the_package(const ReachReader *reader, const Entry *folder) {
    return (IS_LISTED(folder->path, packages) || IS_LISTED(path_folder(folder->path), packages)) &&
           !product_is_named_in(reader->record->title.words, path_name(folder->path));
}

/* A block of code, or a command such as `pytest tests/unit`. */
static bool is_in_command(const Markdown *body, size_t offset) {
    size_t line = markdown_line_at(body, offset);
    return (line < body->lines.count && markdown_line(body, line)->kind == LINE_CODE) ||
           (markdown_in_code(body, offset) && str_at(body->text, offset - 1) == ' ');
}

/* "e.g. `apps/shop`" */
static bool is_incidental(Str text, size_t offset) {
    enum { LONGEST_LEAD = 32 };
    static Pattern lead = WORDS("(?i)(?<!\\pL)(?&incidental)[.,:]* [*_`\\[]*$");
    return pattern_find(&lead, str_before(text, offset, LONGEST_LEAD), NULL);
}

/* One record cites another, and does not govern it. */
static bool is_a_record(const ReachReader *reader, Str path) {
    const Identity *named =
        catalog_find_file(&reader->places->workspace->catalog, path_folder(path), path_name(path));
    return named && named->role == ROLE_RECORD;
}

/* `cart.js:12` and `cart.js#L12` point at the code as it was that day. */
static bool has_line_number(Str text, size_t offset) {
    static Pattern numbered = {.source = "^[^\\s`:#)\\]]*+(?::|#L)\\d"};
    return pattern_find(&numbered, str_slice(text, offset, offset + LONGEST_PATH), NULL);
}

/* Outside its decision a record names its sources: documents and fixtures. It has
 * folders in commands and in drawings of the tree, and tells what lies in a wide one. */
static bool is_in_passing(ReachReader *reader, const Entry *entry, size_t offset) {
    const Document *document = &reader->record->document;
    if (offset < document->frontmatter.end)
        return false;
    if (is_incidental(document->text, offset))
        return true;
    if (!entry->is_folder) {
        bool is_source = name_is_document(entry->path) || path_is_vendored_or_data(entry->path);
        return is_a_record(reader, entry->path) || (is_source && !is_in_decision(reader, offset));
    }
    const Markdown *body = document_body(document);
    return is_in_command(body, offset) || markdown_in_comment(body, offset) ||
           (is_wide(entry) && !is_in_decision(reader, offset));
}

/* `word` is a slice of the record's text. True if the repository has what it names. */
static bool note_word(ReachReader *reader, Arena *scratch, Str word, size_t offset) {
    size_t star = str_find_char(word, '*');
    Str fixed = star == NOT_FOUND
                    ? word
                    : str_slice(word, 0, str_find_last(str_slice(word, 0, star), '/') + 1);
    if (word.len > LONGEST_PATH || !str_has_any(fixed, "/.") || !str_trim_set(fixed, "./").len)
        return false;
    Str path = resolve(reader, scratch, path_decode(scratch, fixed));
    const Entry *entry = map_get(&reader->places->by_path, path);
    if (!path.len || (entry && is_in_passing(reader, entry, offset)))
        return false;
    if (entry && has_line_number(reader->record->document.text, offset) &&
        !is_in_decision(reader, offset)) {
        if (map_add(&reader->is_quoted, entry->path))
            PUSH(scratch, &reader->quoted, reached_at(reader, path, offset));
        return true;
    }
    if (entry && entry->is_folder && is_in_decision(reader, offset))
        map_add(&reader->decided, entry->path);
    Str rest = str_from(word, fixed.len);
    bool is_glob = str_trim_set(rest, "*/").len > 0;
    path = is_glob ? path_join(scratch, path, rest) : path;
    if (map_add(&reader->seen, path))
        PUSH(reader->arena, is_glob ? &reader->reach.globs : &reader->reach.paths,
             reached_at(reader, path, offset));
    return entry != NULL;
}

static bool is_in_a_path(char c) {
    return is_alnum(c) || !is_ascii(c) || (c != ' ' && is_one_of(c, "/._-@+%*"));
}

/* Less a full stop, and the stars of emphasis. */
static Str bare_word(Str word) {
    word = str_trim_end(word, ".");
    Str inner = str_trim_set(word, "*");
    bool is_glob = is_one_of(str_at(inner, 0), "/.") && str_at(word, 0) == '*';
    if (is_glob)
        return word;
    return str_last(inner) == '/' ? str_through(inner, word) : str_trim_end(inner, ".");
}

/* Typographic quotes, and Chinese and Japanese words, stand right beside a path. */
static Str ascii_part(Str word) {
    while (word.len && !is_ascii(word.data[0]))
        word = str_from(word, 1);
    return str_slice(word, 0, str_skip(word, 0, is_ascii));
}

/* `//host/owner/name/blob/REF/PATH` gives `/PATH`, if that is this repository. */
static Str own_path(const Workspace *workspace, Arena *scratch, Str url) {
    LinkTarget target = {.written = CONCAT(scratch, STR("https:"), url)};
    if (!target_of_own_url(scratch, workspace->root, workspace->catalog.remotes, &target))
        return (Str){0};
    return CONCAT(scratch, STR("/"), target_follow(scratch, target.base, target));
}

static void read_mentions(ReachReader *reader, Arena *scratch, Span span) {
    Str text = str_slice(reader->record->document.text, 0, span.end);
    for (size_t at = span.start, end; at < text.len; at = end + 1) {
        end = str_skip(text, at, is_in_a_path);
        Str word = str_slice(text, at, end);
        bool may_be_path = str_find_char(word, '/') != NOT_FOUND ||
                           str_find_char(str_slice(word, 0, word.len - 1), '.') != NOT_FOUND;
        if (may_be_path && str_starts(word, STR("//")))
            note_word(reader, scratch,
                      own_path(reader->places->workspace, scratch, bare_word(word)), at);
        else if (may_be_path && !note_word(reader, scratch, bare_word(word), at) &&
                 !str_all(word, is_ascii))
            note_word(reader, scratch, bare_word(ascii_part(word)), at);
        /* Between backticks or quotes a path may hold spaces and brackets. */
        if (!is_one_of(str_at(text, end), "`\"<") || is_space(str_at(text, end + 1)))
            continue;
        Str rest = str_slice(text, end + 1, end + LONGEST_PATH);
        Str quoted = str_slice(rest, 0, str_until(rest, "`\">\r\n"));
        if (!str_all(quoted, is_in_a_path) && note_word(reader, scratch, quoted, end + 1))
            end += quoted.len;
    }
}

static void add_glob(ReachReader *reader, const Statement *key, const Item *item, bool is_negated) {
    Str written = str_trim(item->text);
    is_negated |= str_at(written, 0) == '!';
    written = str_from(written, str_at(written, 0) == '!');
    StrList globs = {0};
    glob_expand_braces(reader->arena, written, &globs);
    EACH (const Str, each, globs) {
        /* `*.sql` is meant at any depth, as in `.gitignore`. */
        bool is_anywhere = str_has_any(*each, "*") && !str_has_any(*each, "/");
        Str glob = is_anywhere ? CONCAT(reader->arena, STR("**/"), *each)
                               : path_on_forge(reader->arena, (Str){0}, *each);
        Reached reached = reached_at(reader, glob, item->span.start);
        reached.key = key->label;
        if (is_negated)
            PUSH(reader->arena, &reader->reach.exceptions, glob);
        else if (glob.len)
            PUSH(reader->arena, &reader->reach.globs, reached);
    }
}

/* adrkit writes a list of `{type: path, pattern: GLOB, negate: true}`, whose items here are the
 * keys and the values by turns. A matcher ends where one of its keys comes again. */
static void add_matchers(ReachReader *reader, const Statement *key) {
    for (size_t at = 0; at + 1 < key->items.count;) {
        const Item *pattern = NULL;
        Str type = {0};
        bool is_negated = false;
        for (; at + 1 < key->items.count; at += 2) {
            Str name = key->items.items[at].text;
            const Item *value = &key->items.items[at + 1];
            bool is_pattern = str_is(name, "pattern");
            if ((is_pattern && pattern) || (str_is(name, "type") && type.len))
                break;
            pattern = is_pattern ? value : pattern;
            type = str_is(name, "type") ? value->text : type;
            is_negated |= str_is(name, "negate") && str_among(value->text, "true");
        }
        if (pattern && (!type.len || str_is(type, "path")))
            add_glob(reader, key, pattern, is_negated);
    }
}

/* `main.{c,h}, lib` is two globs. */
static void add_globs(ReachReader *reader, const Statement *key, Item item) {
    static Pattern first = {.source = "^(?:[^,{]++|\\{[^}]*+\\}?)*+"};
    Match match;
    for (Str rest = item.text; rest.len && pattern_find(&first, rest, &match);
         rest = str_from(rest, item.text.len + 1)) {
        item.text = match.group[0];
        add_glob(reader, key, &item, false);
    }
}

/* One or two quoted files are the record's subject. More are the evidence of a survey. */
static void add_quoted(ReachReader *reader) {
    EACH (const Reached, file, reader->quoted)
        if (reader->quoted.count < FEWEST_FOR_A_HABIT && map_add(&reader->seen, file->path))
            PUSH(reader->arena, &reader->reach.paths, *file);
}

/* A folder is only the setting where the record goes on to name something in it, unless it is a
 * small one or the decision's own. So are wide ones in a row: they are a tour of the repository. */
static void keep_narrowest(ReachReader *reader, Arena *scratch) {
    Map above = {.arena = scratch};
    size_t wide = 0;
    ReachedList *paths = &reader->reach.paths;
    EACH (const Reached, reached, *paths) {
        const Entry *entry = map_get(&reader->places->by_path, reached->path);
        wide += entry && is_wide(entry);
        for (Str folder = path_folder(reached->path); path_has_name(folder);
             folder = path_folder(folder))
            map_add(&above, folder);
    }
    const Document *document = &reader->record->document;
    size_t body_line = position_at(document->text, document->frontmatter.end, (Position){0}).line;
    size_t kept = 0;
    EACH (const Reached, reached, *paths) {
        const Entry *entry = map_get(&reader->places->by_path, reached->path);
        bool is_setting = entry && entry->files >= FEWEST_FOR_A_HABIT &&
                          map_get(&above, entry->path) &&
                          (is_wide(entry) || !map_get(&reader->decided, entry->path));
        bool is_toured = entry && is_wide(entry) && wide >= FEWEST_FOR_A_HABIT;
        is_setting |= entry && is_wide(entry) && is_only_the_package(reader, entry);
        if (reached->line < body_line || !(is_setting || is_toured))
            paths->items[kept++] = *reached;
    }
    paths->count = kept;
}

Reach reach_read(Arena *arena, const Places *places, const Record *record) {
    Arena scratch = {0};
    ReachReader reader = {arena,
                          places,
                          record,
                          .seen.arena = &scratch,
                          .decided.arena = &scratch,
                          .is_quoted.arena = &scratch};
    size_t start = 0;
    Statements keys = document_keys(&record->document);
    EACH (const Statement, key, keys) {
        if (!phrase_equal(key->label, STR("affects")) &&
            !phrase_equal(key->label, STR("applies-to")))
            continue;
        read_mentions(&reader, &scratch, (Span){start, statement_extent(key).start});
        start = statement_extent(key).end;
        if (key->shape == SHAPE_MAPPING)
            add_matchers(&reader, key);
        else
            EACH (const Item, item, key->items)
                add_globs(&reader, key, *item);
    }
    read_mentions(&reader, &scratch, (Span){start, record->document.text.len});
    add_quoted(&reader);
    keep_narrowest(&reader, &scratch);
    arena_free(&scratch);
    return reader.reach;
}

bool glob_reaches(Str glob, Str path) {
    for (; path_has_name(path); path = path_folder(path))
        if (str_equal(glob, path) || glob_matches(glob, path))
            return true;
    return false;
}
