#include "tools/readers.h"

#include "base/buf.h"
#include "base/path.h"
#include "base/pattern.h"
#include "os/parallel.h"
#include "repo/folder.h"

/* Anything larger is data or a bundle, and nobody's check. */
enum { LARGEST_READER = 1024 * 1024, LONGEST_WORD = 200 };

typedef struct {
    const Workspace *workspace;
    ReaderList files; /* one that proves to be no reader gets no program */
} Search;

/* `status` is not held by `status_code`, nor `superseded` by `superseded-by`. */
static bool joins(Str text, size_t at, size_t beyond) {
    char c = str_at(text, at);
    return is_alnum(c) || c == '_' || (c == '-' && is_letter(str_at(text, beyond)));
}

static bool has_words(Str text, Str words, bool in_any_case) {
    for (size_t at = 0; words.len && at < text.len; at++) {
        if (to_lower(text.data[at]) != to_lower(words.data[0]))
            continue;
        Str rest = str_from(text, at);
        size_t end = at + words.len;
        bool has_optional_plural = str_starts(str_from(text, end), STR("s?"));
        if ((in_any_case ? str_starts_fold(rest, words) : str_starts(rest, words)) &&
            !joins(text, at - 1, at - 2) && (has_optional_plural || !joins(text, end, end + 1)))
            return true;
    }
    return false;
}

#define NO_NUMBER "(?![sS]?[-_ #]*\\d|-[A-Z]+-\\d)"

/* `ADR_DIR` and `loadAdrs`, but not `ADR-0007` or `ADR-API-007`, which only cite one. This goes
 * through all code, and a pattern that opens with fixed letters is many times as fast. */
static bool names_the_records(Str text) {
    static Pattern short_name = {
        .source = "[Aa][Dd][Rr](?<=(?<![A-Za-z])adr|(?<![A-Za-z])madr|Adr|(?<![A-Z])ADR|"
                  "(?<![A-Z])MADR)[sS]?(?![a-z])" NO_NUMBER};
    static Pattern long_name = {.source = "[Cc][Ii][Ss](?<=(?i:decis))(?i:ion(?:[-_ "
                                          "]?records?|(?<![^/]decision)s?[-_.]schema))" NO_NUMBER};
    return pattern_find(&short_name, text, NULL) || pattern_find(&long_name, text, NULL);
}

static bool path_speaks(const Workspace *workspace, Str path) {
    EACH (const Str, folder, workspace->catalog.collections)
        if (has_words(path, *folder, false))
            return true;
    return names_the_records(path);
}

static bool opens_files(Program program) {
    static Pattern verbs = {.source = "(?i)\\b(?:open|read|load|grep\\b|sed\\b|awk\\b)"};
    return pattern_find(&verbs, program.code, NULL) || pattern_find(&verbs, program.literals, NULL);
}

typedef enum { SPEAKS_NOT, SPEAKS_OF_ONE, SPEAKS_OF_ALL } Speech;

/* Among other words, `ADRs` is prose and the path of one file a citation; `docs/adr/0*.md` and
 * `$ADR_DIR` are a command's. */
static Speech speech_of(const Workspace *workspace, Str literal) {
    static Pattern prose = {.source = "^[^\\w$]*[A-Za-z-]+(?:\\(s|'s|s?/[A-Z]+)?[^\\w/]*$"};
    static Pattern one_file = {.source =
                                   "^[^*?{$%\\\\\\[]*/(?:[\\w.-]+\\.mdx?\\b|[\\w-]*\\d{3}\\W*$)"};
    literal = str_trim(literal);
    bool is_one_word = !str_has_any(literal, " ");
    while (literal.len) {
        Str word = str_cut(&literal, ' ');
        if (word.len > LONGEST_WORD || str_contains(word, STR("://")) ||
            !path_speaks(workspace, word))
            continue;
        bool is_one_file = pattern_find(&one_file, word, NULL);
        if (is_one_word)
            return is_one_file ? SPEAKS_OF_ONE : SPEAKS_OF_ALL;
        if (!is_one_file && !pattern_find(&prose, word, NULL))
            return SPEAKS_OF_ALL;
    }
    return SPEAKS_NOT;
}

/* `Path("docs") / "decisions"` */
static bool is_a_collections_name(const Workspace *workspace, Str literal) {
    EACH (const Str, folder, workspace->catalog.collections)
        if (folder->len && str_equal(literal, path_name(*folder)))
            return true;
    return false;
}

static bool code_speaks(const Workspace *workspace, Program program) {
    bool names_markdown = str_contains(program.literals, STR(".md"));
    bool names_a_record = false;
    for (Str rest = program.literals; rest.len;) {
        Str literal = str_cut(&rest, '\n');
        Speech speech = speech_of(workspace, literal);
        if (speech == SPEAKS_OF_ALL ||
            (names_markdown && is_a_collections_name(workspace, literal)))
            return true;
        names_a_record |= speech == SPEAKS_OF_ONE;
    }
    return names_the_records(program.code) || (names_a_record && opens_files(program));
}

/* Spares most files the closer look. */
static bool may_speak(const Workspace *workspace, Str text) {
    EACH (const Str, folder, workspace->catalog.collections)
        if (folder->len && str_contains(text, path_name(*folder)))
            return true;
    return names_the_records(text);
}

/* `\b[Ss]uperseded\s+by` holds `Superseded by`. */
static Str as_plain_words(Arena *arena, Str patterns) {
    Buf words = {.arena = arena};
    for (size_t at = 0; at < patterns.len; at++) {
        char c = patterns.data[at];
        char next = str_at(patterns, at + 1);
        if (c == '\\' && is_letter(next)) {
            c = ' ';
            at = str_skip_set(patterns, at + 2, "*+?") - 1;
        } else if (c == '[' && is_letter(next) && str_at(patterns, at + 3) == ']' &&
                   to_lower(next) == to_lower(str_at(patterns, at + 2))) {
            c = next;
            at += 3;
        }
        buf_add_char(&words, c);
    }
    return buf_str(&words);
}

static bool folds_case(Str text) {
    static Pattern folding = {
        .source = "(?i:lower|upper|downcase|upcase|casefold|ignore_?case|insensitive|equalfold)|"
                  "\\(\\?[a-z]*i|\\bre\\.I\\b|/[gmsux]*[iI][gmsuxp]*\\b|grep[^|\\n]* -\\w*i|"
                  "\\[([A-Za-z])(?i:\\1)\\]"};
    return pattern_find(&folding, text, NULL);
}

/* `head -1 "$file"`, `sed "1s/N/7/" a.md` and `lines[0]`, unless it looks for the `---` there.
 * After a pipe, the first line is some command's. */
static bool counts_lines(Str text) {
    static Pattern first_line = {
        .source = "\\|[ \\t]*(?:head|sed) (*SKIP)(*FAIL)|\\b(?:head +-n? *\\d |"
                  "sed +(?:-\\w+ +)*[\"']?1(?:,\\d)?[spq]\\b)[^|)\\n]*(?:\\$|\\.md)|"
                  "\\bcat [^|\\n]*\\| *head +-n? *\\d\\b|\\bF?NR *== *1\\b|"
                  "(?:\\blines|splitlines\\(\\)|split\\(\\W+(?:r\\?\\\\)?n\\W\\))\\[0\\]|"
                  "(?i:\\bfirst_?line\\b)|\\.lines\\(\\)\\.next\\(\\)"};
    static Pattern fence = {.source = "\\^(?:\\(|\\\\uFEFF\\?)?---|[=(] ?r?[\"']---(?![- ])"};
    return pattern_find(&first_line, text, NULL) && !pattern_find(&fence, text, NULL);
}

/* "- `Approved`: the team agrees", in a list or a table of a README, is a schema in prose. The
 * five usual statuses say nothing of a team's own ways. */
static Str defined_words(Arena *arena, Str page) {
    static Pattern definition = {.source =
                                     "^\\s*(?:[-*+|]|\\d+\\.)\\PL*(\\pL+(?:[- ]\\pL+)?)[*_` ]*"
                                     "(?:[:|\\x{2013}\\x{2014}]|- )[*_` ]*\\pL+ \\pL"};
    Buf words = {.arena = arena};
    for (Match match; page.len;)
        if (pattern_find(&definition, str_cut(&page, '\n'), &match) &&
            key_read(match.group[1]) == KEY_OTHER && !status_named(match.group[1]))
            buf_format(&words, "\n%.*s", FMT(match.group[1]));
    return buf_str(&words);
}

static Reader read_reader(const Workspace *workspace, Arena *arena, Arena *scratch, Str path) {
    Str text = files_peek(&workspace->files, scratch, path, LARGEST_READER);
    if (text.len == 0 || text.len > LARGEST_READER || str_find_char(text, '\0') != NOT_FOUND)
        return (Reader){0};
    bool is_named_so = path_speaks(workspace, path);
    if (!is_named_so && !may_speak(workspace, text))
        return (Reader){0};
    Program program = program_read(scratch, path, text);
    if (!is_named_so && !code_speaks(workspace, program))
        return (Reader){0};
    bool is_page = name_is_markdown(path);
    bool may_open_records = !is_page && (is_named_so || str_contains(text, STR(".md")));
    Str defined = is_page && name_is_front_page(path_name(path)) &&
                          catalog_is_collection(&workspace->catalog, path_folder(path))
                      ? defined_words(scratch, text)
                      : (Str){0};
    return (Reader){path,
                    {CONCAT(arena, program.code, defined), as_plain_words(arena, program.literals)},
                    folds_case(text),
                    may_open_records && counts_lines(text)};
}

static bool may_be_reader(const Workspace *workspace, Str path) {
    static Pattern data = {.source = "(?:^|/)\\.adrfix|[-.](?:min|lock)\\.\\w+$"};
    return program_may_be(path) &&
           !catalog_find_file(&workspace->catalog, path_folder(path), path_name(path)) &&
           !path_is_vendored_or_data(path) && !pattern_find(&data, path, NULL);
}

static void examine(void *context, size_t index, Arena *arena) {
    const Search *search = context;
    Reader *file = &search->files.items[index];
    Arena scratch = {0};
    if (may_be_reader(search->workspace, file->path))
        *file = read_reader(search->workspace, arena, &scratch, file->path);
    arena_free(&scratch);
}

static ReaderList find_readers(Arena *arena, Workspace *workspace) {
    Search search = {workspace};
    StrList paths = {COPY_OF(arena, workspace_listing(workspace)->files)};
    str_list_sort_unique(&paths);
    EACH (const Str, path, paths)
        PUSH(arena, &search.files, (Reader){*path});
    parallel_for(arena, search.files.count, examine, &search, (Progress){0});
    ReaderList readers = {0};
    EACH (const Reader, file, search.files)
        if (file->program.code.len || file->program.literals.len)
            PUSH(arena, &readers, *file);
    /* One stands for all. It may be a site's settings, too. */
    StrList absent = workspace_listing(workspace)->sparse;
    EACH (const Str, path, absent)
        if (!name_is_markdown(*path) && may_be_reader(workspace, *path) &&
            !workspace_has(workspace, *path)) {
            PUSH(arena, &readers, (Reader){*path, .is_unread = true});
            break;
        }
    return readers;
}

/* A script may fold the case of a status before it compares. Where a fix changes nothing but the
 * case, or a key, only the very spelling counts. */
static bool holds_words(const Reader *reader, Str words) {
    bool in_any_case = !status_named(words) && key_read(words) == KEY_OTHER;
    return has_words(reader->program.code, words, in_any_case) ||
           has_words(reader->program.literals, words, in_any_case);
}

static bool holds_label(const Reader *reader, Str label) {
    return has_words(reader->program.literals, label, reader->folds_case);
}

static ReaderList all_readers(Readers *readers) {
    if (!readers->are_sought)
        readers->files = find_readers(readers->workspace->arena, readers->workspace);
    readers->are_sought = true;
    return readers->files;
}

static const Reader *first_that(bool (*holds)(const Reader *, Str), Str words, Readers *readers,
                                Map *answers) {
    ReaderList all = words.len ? all_readers(readers) : (ReaderList){0};
    size_t *at = map_get(answers, words);
    if (!at) {
        at = MAP_ENTRY(answers, str_copy(answers->arena, words), size_t);
        while (*at < all.count && !all.items[*at].is_unread && !holds(&all.items[*at], words))
            ++*at;
    }
    return *at < all.count ? &all.items[*at] : NULL;
}

Readers *readers_of(Workspace *workspace) {
    Arena *arena = workspace->arena;
    Readers readers = {workspace, .by_words.arena = arena, .by_label.arena = arena};
    return arena_copy(arena, &readers, sizeof readers);
}

const Reader *readers_holding(Readers *readers, Str words) {
    return first_that(holds_words, words, readers, &readers->by_words);
}

const Reader *readers_holding_label(Readers *readers, Str label) {
    return first_that(holds_label, label, readers, &readers->by_label);
}

const Reader *readers_counting_lines(Readers *readers) {
    ReaderList all = all_readers(readers);
    EACH (const Reader, reader, all)
        if (reader->counts_lines || reader->is_unread)
            return reader;
    return NULL;
}
