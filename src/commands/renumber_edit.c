/* Goes through the files of the root, and plans what becomes of each. */
#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "commands/renumber.h"
#include "engine/baseline.h"
#include "index/order.h"
#include "record/page.h"

void renumber_leave(Renumbering *renumbering, Str path, size_t line, Str problem) {
    Arena *arena = renumbering->arena;
    Str place = line ? str_format(arena, ":%zu: ", line) : STR(": ");
    PUSH(arena, &renumbering->command->output.leftovers,
         CONCAT(arena, renumber_show(renumbering, path), place, problem));
}

static bool is_in_a_word(char c) {
    return !is_space(c) && !is_control(c) && !is_one_of(c, "\"'`()<>[]{},;|*");
}

/* The word that holds the mention, and the one before it if that may be its prefix. */
static Str quote(const TextFile *file, Span span) {
    if (str_at(file->text, span.start - 1) == ' ' && is_upper(str_at(file->text, span.start - 2)))
        span.start--;
    return utf8_repair(file->arena, str_trim_end(text_word_around(file, span, is_in_a_word), ".:"));
}

/* A text with some splices. */
typedef struct {
    Str text;
    SpliceCursor cursor;
} Spliced;

static Spliced spliced(const TextFile *file, SpliceList splices) {
    return (Spliced){splices_apply(file->arena, file->text, splices), {splices}};
}

/* Where the line at `start` is once the rows are ordered; it may have moved itself. */
static size_t place_of_line(Spliced *in_place, Spliced *ordered, size_t start) {
    Str line = line_rest(in_place->text, splices_to_new(&in_place->cursor, start));
    size_t place = splices_to_new(&ordered->cursor, start);
    return str_starts(str_from(ordered->text, place), line) ? place : str_find(ordered->text, line);
}

typedef struct {
    const Leftover *left;
    size_t old_line;
    size_t place;
} Note;

static int compare_places(const void *a, const void *b) {
    return COMPARE(((const Note *)a)->place, ((const Note *)b)->place);
}

static SpliceList reorder_entries(const Renumbering *renumbering, const TextFile *file,
                                  SpliceList splices) {
    if (splices.count == 0 || !file->body)
        return splices;
    const Catalog *catalog = &renumbering->workspace->catalog;
    uint64_t *numbers = NEW_ARRAY(file->arena, uint64_t, catalog->record_count);
    for (size_t i = 0; i < catalog->record_count; i++)
        numbers[i] = catalog->identities.items[i].number;
    EACH (const NewNumber, moved, renumbering->numbers)
        numbers[moved->record->index] = moved->number;
    /* A row with a bare number means the record beside the one that moves. */
    Identity identity = text_identity(file);
    identity.place = renumbering->numbers.items[0].record->place;
    identity.collection = renumbering->numbers.items[0].record->collection;
    RecordSource source = {&identity, file->text, .root = renumbering->workspace->root};
    const Record *page = page_read(file->arena, source, renumbering->project->settings, catalog);
    return index_reorder(file->arena, page, catalog, numbers, splices);
}

/* With an `obstacle`, which says why the file is not edited, all is left to a person. One note a
 * line is enough. */
static SpliceList follow(Renumbering *renumbering, TextFile *file, const char *obstacle) {
    Following following = moves_follow(&renumbering->moves, file, obstacle);
    SpliceList splices = following.splices;
    if (file->is_index)
        splices = reorder_entries(renumbering, file, splices);
    Spliced in_place = spliced(file, following.splices);
    Spliced ordered = spliced(file, splices);
    VEC(Note) notes = {0};
    EACH (const Leftover, left, following.leftovers) {
        size_t line = text_line_at(file, left->span.start);
        if (!notes.count || LAST(notes).old_line != line)
            PUSH(file->arena, &notes,
                 (Note){
                     left, line,
                     place_of_line(&in_place, &ordered, line_start(file->text, left->span.start))});
    }
    SORT(notes, compare_places);
    Position position = {0};
    EACH (const Note, note, notes) {
        const Leftover *left = note->left;
        position = position_at(ordered.text, note->place, position);
        renumber_leave(renumbering, renumber_path(renumbering, file->path), position.line,
                       str_format(file->arena, "`%.*s` may mean what is now %.*s, but %s",
                                  FMT(quote(file, left->span)),
                                  FMT(renumber_show(renumbering, left->path)), left->reason));
    }
    return splices_copy(renumbering->arena, splices);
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
    Names *names = renumbering->moves.names;
    if (!moves_may_touch(&renumbering->moves, scratch, file.path, text))
        return (SpliceList){0};
    TextFile *searched = text_file_make(names, scratch, file.path, text, file.record);
    searched->has_own_ids = file.has_own_ids;
    const char *reason =
        file.obstacle ? NULL : protection_reason(&names->protection, file.path, text);
    if (reason)
        file.obstacle = str_c(scratch, str_format(scratch, "the file %s", reason));
    if (file.obstacle)
        map_add(&renumbering->unedited, file.path);
    return follow(renumbering, searched, file.obstacle);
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

bool renumber_edit(Renumbering *renumbering) {
    Workspace *workspace = renumbering->workspace;
    const Record **records = renumbering->project->records;
    Map record_at = {.arena = renumbering->arena};
    for (FileId id = 0; id < workspace->catalog.record_count; id++)
        *map_slot(&record_at, files_get(&workspace->files, id)->real_path) = &records[id];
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
    return true;
}
