/* Goes through the files of the root, and plans what becomes of each. */
#include <errno.h>

#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "commands/renumber_index.h"
#include "engine/baseline_file.h"
#include "engine/pages.h"
#include "record/page.h"
#include "record/page_lists.h"

void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem) {
    Arena *arena = renumbering->arena;
    Str place = line ? str_format(arena, ":%zu: ", line) : STR(": ");
    PUSH(arena, &renumbering->command->output.leftovers,
         CONCAT(arena, renumber_show(renumbering, path), place, problem));
}

static bool is_in_a_word(char c) {
    return !is_space(c) && !is_control(c) && !is_one_of(c, "\"'`()<>[]{},;|*");
}

/* The word that holds the number, and the one before it if that may be its prefix. */
static Str quote(const Source *source, Numeral numeral) {
    Str before = mention_before(source, numeral.span.start);
    Str after = mention_after(source, numeral.span.end);
    size_t start = before.len;
    if (str_last(before) == ' ' && is_upper(str_at(before, start - 2)))
        start--;
    while (start && is_in_a_word(before.data[start - 1]))
        start--;
    Str word =
        str_through(str_from(before, start), str_slice(after, 0, str_skip(after, 0, is_in_a_word)));
    return utf8_repair(source->scratch, str_trim_end(word, ".:"));
}

typedef struct {
    size_t line;
    Str problem;
} Doubt;

typedef VEC(Doubt) Doubts;

/* One a line is enough. */
static void add_doubt(Source *source, Numeral numeral, Meaning meaning, Doubts *doubts) {
    Renumbering *renumbering = source->renumbering;
    source->position = position_at(source->text, numeral.span.start, source->position);
    if (doubts->count && LAST(*doubts).line == source->position.line)
        return;
    Str now = renumber_show(renumbering, renumber_path(renumbering, meaning.move->record->path));
    PUSH(source->scratch, doubts,
         (Doubt){source->position.line,
                 str_format(source->scratch, "`%.*s` may mean what is now %.*s, but %s",
                            FMT(quote(source, numeral)), FMT(now), meaning.doubt)});
}

static StrList lines_of(Arena *arena, Str text) {
    StrList lines = {0};
    for (size_t at = 0; at < text.len; at = line_next(text, at))
        PUSH(arena, &lines, line_rest(text, at));
    return lines;
}

static int compare_lines(const void *a, const void *b) {
    return COMPARE(((const Doubt *)a)->line, ((const Doubt *)b)->line);
}

/* Rows that have moved have shifted the lines around them. */
static void follow_lines(const Source *source, SpliceList in_place, SpliceList ordered,
                         Doubts doubts) {
    Arena *scratch = source->scratch;
    StrList before = lines_of(scratch, splices_apply(scratch, source->text, in_place));
    StrList after = lines_of(scratch, splices_apply(scratch, source->text, ordered));
    EACH (Doubt, doubt, doubts) {
        size_t old = doubt->line - 1;
        for (size_t away = 0; old < before.count && old < after.count && away < after.count;
             away++) {
            bool is_above = away <= old && str_equal(after.items[old - away], before.items[old]);
            if (is_above || (old + away < after.count &&
                             str_equal(after.items[old + away], before.items[old]))) {
                doubt->line = is_above ? doubt->line - away : doubt->line + away;
                break;
            }
        }
    }
    SORT(doubts, compare_lines);
}

/* NULL unless the file is a page that lists records. */
static const PageLists *lists_of(const Source *source) {
    if (!source->is_index)
        return NULL;
    const Project *project = source->renumbering->project;
    Identity identity = page_identity(source->path);
    RecordSource page = {&identity, source->text, .root = project->workspace->root};
    return page_read(source->scratch, page, project->settings, &project->workspace->catalog)->lists;
}

/* With an `obstacle`, which says why the file is not edited, all is left to a person. */
static SpliceList search(Source *source, const char *obstacle) {
    Renumbering *renumbering = source->renumbering;
    Arena *arena = renumbering->arena;
    SpliceList splices = {0};
    Doubts doubts = {0};
    const PageLists *lists = lists_of(source);
    size_t at = 0;
    for (Numeral numeral; mention_next(source, &at, source->text.len, &numeral);) {
        Meaning meaning = mention_read(source, numeral);
        at = meaning.end > at ? meaning.end : at;
        const char *reason = obstacle ? obstacle : page_lists_obstacle(lists, numeral.span.start);
        if (meaning.kind == MEANS_MOVED && reason)
            meaning = meaning_in_doubt(meaning.move, reason);
        if (meaning.kind == MEANS_UNCLEAR)
            add_doubt(source, numeral, meaning, &doubts);
        if (meaning.kind == MEANS_MOVED)
            PUSH(arena, &splices,
                 (Splice){numeral.span, renumber_digits(arena, meaning.move, numeral.digits)});
    }
    if (source->is_index) {
        SpliceList ordered = renumber_order_rows(source, splices);
        follow_lines(source, splices, ordered, doubts);
        splices = ordered;
    }
    EACH (const Doubt, doubt, doubts)
        renumber_leave(renumbering, renumber_path(renumbering, source->path), doubt->line,
                       doubt->problem);
    return splices;
}

static bool is_utf16(Str bytes) {
    return str_starts(bytes, STR("\xFF\xFE")) || str_starts(bytes, STR("\xFE\xFF"));
}

/* Enough of it to find names and lines in. */
static Str ascii_of_utf16(Arena *arena, Str bytes) {
    size_t low = str_at(bytes, 0) == '\xFE';
    Buf text = {.arena = arena};
    for (size_t i = 2; i + 1 < bytes.len; i += 2) {
        char c = bytes.data[i + low];
        if (c || bytes.data[i + 1 - low]) /* else it is half of a character of UTF-32 */
            buf_add_char(&text, (char)(c && is_ascii(c) && !bytes.data[i + 1 - low] ? c : '?'));
    }
    return buf_str(&text);
}

static Str without_nuls(Arena *arena, Str bytes) {
    Buf text = {.arena = arena};
    while (bytes.len)
        buf_add(&text, str_cut(&bytes, '\0'));
    return buf_str(&text);
}

/* UTF-16 with no byte order mark, and text with a stray NUL, are not. */
static bool is_binary(Str bytes) {
    enum { SAMPLE = 64 };
    if (str_find_char(bytes, '\0') == NOT_FOUND || is_utf16(bytes))
        return str_starts(bytes, STR("%PDF-"));
    for (size_t i = 0; i < bytes.len && i < SAMPLE; i++)
        if (bytes.data[i] ? is_control(bytes.data[i]) && !is_space(bytes.data[i])
                          : i && !bytes.data[i - 1])
            return true;
    return false;
}

static bool has_a_numeral(Renumbering *renumbering, Str text) {
    size_t at = 0;
    return mention_next(&(Source){renumbering, .text = text}, &at, text.len, &(Numeral){0});
}

SpliceList renumber_search(Renumbering *renumbering, Arena *scratch, Searched file, Str text) {
    if (is_binary(text) || str_is(path_name(file.path), BASELINE_NAME))
        return (SpliceList){0};
    if (text.len > FILE_MAX_BYTES)
        file.obstacle = "the file is too large to edit";
    if (is_utf16(text) || str_find_char(text, '\0') != NOT_FOUND) {
        text = is_utf16(text) ? ascii_of_utf16(scratch, text) : without_nuls(scratch, text);
        file.record = NULL;
        file.obstacle = "the file is in UTF-16, or holds a NUL";
    }
    if (!has_a_numeral(renumbering, text))
        return (SpliceList){0};
    Source *source = mention_source(renumbering, scratch, file.path, text);
    source->record = file.record;
    source->has_own_ids = file.has_own_ids;
    source->is_index &= !file.record;
    const char *reason =
        file.obstacle ? NULL : protection_reason(&renumbering->protection, file.path, text);
    if (reason)
        file.obstacle = str_c(scratch, str_format(scratch, "the file %s", reason));
    if (file.obstacle)
        map_add(&renumbering->unedited, file.path);
    return search(source, file.obstacle);
}

/* A text that is too large to edit is still searched. */
static bool read_to_search(Arena *arena, Str path, FileContent *content, Error *error) {
    enum { MOST_BYTES_SEARCHED = 16 * FILE_MAX_BYTES };
    return file_load(arena, (Str){0}, path, FILE_MAX_BYTES, content, error) &&
           (content->text.len <= FILE_MAX_BYTES || is_binary(content->text) ||
            file_load(arena, (Str){0}, path, MOST_BYTES_SEARCHED, content, error));
}

static bool plan_file(Renumbering *renumbering, Arena *scratch, Searched file) {
    Arena *arena = renumbering->arena;
    Str path = renumber_path(renumbering, file.path);
    bool moves = !str_equal(path, file.path);
    FileContent content = {0};
    if (!read_to_search(scratch, path_join(scratch, renumbering->workspace->root, file.path),
                        &content, moves ? renumbering->error : NULL)) {
        renumber_leave(renumbering, path, 0, STR("it cannot be read, so it was not searched"));
        return !moves;
    }
    if (content.text.len < content.stamp.size && !is_binary(content.text))
        renumber_leave(renumbering, path, 0, STR("it is too large to be searched to its end"));
    if (file.record && !document_is_broken(&file.record->document) &&
        !str_starts(content.text, file.record->document.text))
        return file_fail_changed(file.path, renumbering->error);
    SpliceList splices = renumber_search(renumbering, scratch, file, content.text);
    content.text = splices.count ? str_copy(arena, content.text) : STR("");
    Transaction *transaction = &renumbering->command->transaction;
    if (moves)
        transaction_rename(transaction, file.path, path);
    if (moves || splices.count)
        transaction_follow(transaction, file.path, content, splices);
    return true;
}

/* The writer neither renames a symbolic link nor points it elsewhere. */
static bool check_link(Renumbering *renumbering, Arena *scratch, Str path) {
    if (!str_equal(renumber_path(renumbering, path), path))
        return error_set(renumbering->error, ERROR_FILE,
                         "%.*s would have to be renamed, but is a symbolic link; rename it by hand",
                         FMT(renumber_show(renumbering, path)));
    Str root = renumbering->workspace->root;
    Str real;
    if (!file_real_path(scratch, path_join(scratch, root, path), &real, NULL))
        return true;
    Str target = path_relative(scratch, root, real);
    Str now = renumber_path(renumbering, target);
    if (!str_equal(now, target))
        renumber_leave(
            renumbering, path, 0,
            CONCAT(scratch, STR("point this symbolic link to "), renumber_show(renumbering, now)));
    return true;
}

bool renumber_entry(Renumbering *renumbering, Searched file) {
    Arena scratch = {0};
    FileInfo info;
    Str absolute = path_join(&scratch, renumbering->workspace->root, file.path);
    bool is_gone = file_examine(absolute, &info, NULL) && info.kind == FILE_ABSENT;
    bool ok = true;
    if (info.kind == FILE_LINK && !file.record)
        ok = check_link(renumbering, &scratch, file.path);
    else if (!is_gone && info.kind != FILE_FOLDER)
        ok = plan_file(renumbering, &scratch, file);
    arena_free(&scratch);
    return ok;
}

static void learn_spellings(Renumbering *renumbering) {
    Workspace *workspace = renumbering->workspace;
    renumbering->spellings =
        id_spellings_make(renumbering->arena, &workspace->catalog, path_name(workspace->root));
    for (FileId id = 0; id < workspace->catalog.record_count; id++)
        id_spellings_learn(&renumbering->spellings, &workspace->catalog.identities.items[id],
                           files_text(&workspace->files, id, renumbering->arena));
    StrList tree = workspace_tree(workspace);
    EACH (const Str, path, tree) {
        Arena scratch = {0};
        Identity page = page_identity(*path);
        Str text;
        if (name_is_markdown(*path) &&
            !catalog_find_file(&workspace->catalog, page.folder, path_name(*path)) &&
            !pages_exclude(renumbering->project, &scratch, *path) &&
            file_read(&scratch, path_join(&scratch, workspace->root, *path), FILE_MAX_BYTES, &text,
                      NULL))
            id_spellings_learn(&renumbering->spellings, &page, text);
        arena_free(&scratch);
    }
}

bool renumber_edit(Renumbering *renumbering) {
    Workspace *workspace = renumbering->workspace;
    const Record **records = renumbering->project->records;
    Map record_at = {.arena = renumbering->arena};
    for (FileId id = 0; id < workspace->catalog.record_count; id++)
        *map_slot(&record_at, files_get(&workspace->files, id)->real_path) = &records[id];
    learn_spellings(renumbering);
    Map listed = {.arena = renumbering->arena};
    StrList tree = workspace_tree(workspace);
    EACH (const Str, path, tree) {
        const Record *const *record = map_get(&record_at, *path);
        map_add(&listed, *path);
        if (!renumber_entry(renumbering, (Searched){*path, record ? *record : NULL}))
            return false;
    }
    for (FileId id = 0; id < workspace->catalog.record_count; id++) {
        const File *stored = files_get(&workspace->files, id);
        if (!map_get(&listed, stored->real_path) &&
            !renumber_entry(renumbering,
                            (Searched){stored->path, records[id],
                                       "the file is ignored or outside this repository"}))
            return false;
    }
    return files_check(&workspace->files, renumbering->error);
}
