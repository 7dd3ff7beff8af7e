/* Has each text follow a renumbering. What may name a record but is not among the root's files on
 * disk is not edited, and is either searched or listed. */
#include "base/buf.h"
#include "base/path.h"
#include "base/utf8.h"
#include "commands/renumber.h"
#include "engine/baseline.h"
#include "git/git.h"
#include "index/index.h"

/* A text that is too large to edit is still searched, for as many mentions as a person could mend.
 */
enum { MOST_BYTES_SEARCHED = 16 * FILE_MAX_BYTES, MOST_MENTIONS_SEARCHED = 10000 };

#define IS_TOO_LARGE STR("it is too large to be searched to its end")

typedef struct {
    Str path;
    const Record *record;
    const char *obstacle; /* why it is not edited; what it says is then left to a person */
    bool has_own_ids;     /* only a name or a path in it can mean one of our records */
} Searched;

static bool is_in_a_word(char c) {
    return !is_space(c) && !is_control(c) && !is_one_of(c, "\"'`()<>[]{},;|*");
}

/* The word that holds the mention, and the one before it if that may be its prefix. */
static Str quote(const TextFile *file, Span span) {
    if (str_at(file->text, span.start - 1) == ' ' && is_upper(str_at(file->text, span.start - 2)))
        span.start--;
    return utf8_repair(file->arena, str_trim_end(text_word_around(file, span, is_in_a_word), ".:"));
}

/* A row with a bare number means a record beside the first that moves. */
static const Identity *first_to_move(const Renumbering *renumbering) {
    return renumbering->numbers.items[0].record;
}

static void list_numbers(Renumbering *renumbering) {
    const Catalog *catalog = &renumbering->workspace->catalog;
    uint64_t *numbers = NEW_ARRAY(renumbering->arena, uint64_t, catalog->record_count);
    for (size_t i = 0; i < catalog->record_count; i++)
        numbers[i] = catalog->identities.items[i].number;
    EACH (const NewNumber, moved, renumbering->numbers)
        numbers[moved->record->index] = moved->number;
    renumbering->numbers_after = numbers;
}

/* If a merge has left its markers in a list of the records, `file` becomes the text without them.
 * Returns the splices to that. */
static SpliceList settle_merge(Renumbering *renumbering, TextFile **file) {
    const TextFile *old = *file;
    IndexChange merge = index_settle(command_snapshot(renumbering->command), old,
                                     first_to_move(renumbering), renumbering->numbers_after);
    if (merge.obstacle)
        renumber_leave(renumbering, old->path,
                       position_at(old->text, merge.span.start, (Position){0}).line,
                       str_format(old->arena, "settle this conflict by hand: %s", merge.obstacle));
    if (merge.splices.count) {
        *file = text_file_make(old->names, old->arena, old->path,
                               splices_apply(old->arena, old->text, merge.splices), NULL);
        (*file)->blame = NEW(old->arena, StrList); /* git knows its lines by their old places */
    }
    return merge.splices;
}

typedef struct {
    const Leftover *left;
    size_t place;
} Note;

static int compare_places(const void *a, const void *b) {
    return COMPARE(((const Note *)a)->place, ((const Note *)b)->place);
}

static int compare_leftovers(const void *a, const void *b) {
    return COMPARE(((const Leftover *)a)->span.start, ((const Leftover *)b)->span.start);
}

/* Lists the first leftover of each line, at the place that the line has in the end: it may move as
 * a row. */
static void list_leftovers(Renumbering *renumbering, const TextFile *file, Following following,
                           SpliceList reordering) {
    Arena *arena = file->arena;
    Str followed = splices_apply(arena, file->text, following.splices);
    Str ordered = splices_apply(arena, file->text, reordering);
    SpliceCursor to_followed = {following.splices};
    SpliceCursor to_ordered = {reordering};
    VEC(Note) notes = {0};
    size_t next_line = 0;
    SORT(following.leftovers, compare_leftovers);
    EACH (const Leftover, left, following.leftovers) {
        if (left->span.start < next_line)
            continue;
        next_line = line_next(file->text, left->span.start);
        size_t start = line_start(file->text, left->span.start);
        Str line = line_rest(followed, splices_to_new(&to_followed, start));
        size_t place = splices_to_new(&to_ordered, start);
        PUSH(arena, &notes,
             (Note){left,
                    str_starts(str_from(ordered, place), line) ? place : str_find(ordered, line)});
    }
    SORT(notes, compare_places);
    Position position = {0};
    EACH (const Note, note, notes) {
        position = position_at(ordered, note->place, position);
        renumber_leave(renumbering, renumber_path(renumbering, file->path), position.line,
                       str_format(arena, "`%.*s` %s %s, but %s", FMT(quote(file, note->left->span)),
                                  note->left->has_followed ? "has followed its link to"
                                                           : "may mean what is now",
                                  renumber_show(renumbering, note->left->path),
                                  note->left->reason));
    }
}

static bool is_utf16(Str bytes) {
    return str_starts(bytes, STR("\xFF\xFE")) || str_starts(bytes, STR("\xFE\xFF"));
}

/* Enough of a text with NULs to find names and lines in. */
static Str ascii_of(Arena *arena, Str bytes) {
    size_t step = is_utf16(bytes) ? 2 : 1;
    size_t low = str_at(bytes, 0) == '\xFE';
    Buf text = {.arena = arena};
    for (size_t i = 0; i + step <= bytes.len; i += step) {
        char c = str_at(bytes, i + low);
        bool is_wide = step == 2 && bytes.data[i + 1 - low];
        if (c || is_wide)
            buf_add_char(&text, (char)(is_wide || !is_ascii(c) ? '?' : c));
    }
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

Following renumber_follow(Renumbering *renumbering, TextFile *file, const char *obstacle) {
    const Snapshot *snapshot = command_snapshot(renumbering->command);
    const Rewording *rewording = &renumbering->rewording;
    bool rewords = !file->has_own_ids && rewording_may_touch(rewording, file->path, file->text);
    bool retitles = rewording->title.len && !file->is_foreign;
    file->rivals = &renumbering->rivals;
    Following following = moves_follow(&renumbering->moves, file, obstacle);
    if (rewords)
        rewording_follow(rewording, file, obstacle,
                         retitles ? index_title_cells(snapshot, file, rewording->record)
                                  : (SpanList){0},
                         &following);
    if (retitles && !obstacle)
        index_retitle(snapshot, file, rewording, &following);
    return following;
}

/* The splices that a text needs. It lists the leftovers. */
static SpliceList search(Renumbering *renumbering, Arena *scratch, Searched file, Str text) {
    if (is_binary(text) || str_is(path_name(file.path), BASELINE_NAME))
        return (SpliceList){0};
    bool is_huge = text.len > FILE_MAX_BYTES;
    if (is_huge)
        file.obstacle = "the file is too large to edit";
    if (is_utf16(text) || str_find_char(text, '\0') != NOT_FOUND) {
        text = ascii_of(scratch, text);
        file.record = NULL;
        file.obstacle = "the file is in UTF-16, or holds a NUL";
    }
    Names *names = renumbering->moves.names;
    const Rewording *rewording = &renumbering->rewording;
    if (!moves_may_touch(&renumbering->moves, scratch, file.path, text) &&
        !rewording_may_touch(rewording, file.path, text))
        return (SpliceList){0};
    TextFile *searched = text_file_make(names, scratch, file.path, text, file.record);
    const char *reason =
        file.obstacle ? NULL : protection_reason(&names->protection, file.path, text);
    if (reason)
        file.obstacle = str_c(scratch, str_format(scratch, "the file %s", reason));
    if (file.obstacle)
        map_add(&renumbering->unedited, file.path);
    bool follows_entries = renumbering->moves.takes_ids && !file.obstacle && !searched->is_foreign;
    SpliceList settled = follows_entries ? settle_merge(renumbering, &searched) : (SpliceList){0};
    searched->has_own_ids = file.has_own_ids;
    searched->most_mentions = is_huge ? MOST_MENTIONS_SEARCHED : 0;
    Following following = renumber_follow(renumbering, searched, file.obstacle);
    if (rewording->record && !file.has_own_ids)
        renumber_follow_fragments(renumbering, searched, file.obstacle, &following);
    SpliceList splices = follows_entries ? index_renumber(command_snapshot(renumbering->command),
                                                          searched, first_to_move(renumbering),
                                                          renumbering->numbers_after, &following)
                                         : following.splices;
    list_leftovers(renumbering, searched, following, splices);
    if (searched->is_cut_short)
        renumber_leave(renumbering, renumber_path(renumbering, file.path), 0, IS_TOO_LARGE);
    if (settled.count)
        splices = splices_compose(scratch, settled, splices,
                                  splices_apply(scratch, searched->text, splices));
    return splices_copy(renumbering->arena, splices);
}

static bool plan_file(Renumbering *renumbering, Arena *scratch, Searched file) {
    Arena *arena = renumbering->arena;
    Str path = renumber_path(renumbering, file.path);
    bool moves = !str_equal(path, file.path);
    FileContent content = {0};
    Str absolute = path_join(scratch, renumbering->workspace->root, file.path);
    Error *error = moves ? renumbering->error : NULL;
    if (!file_load(scratch, (Str){0}, absolute, FILE_MAX_BYTES, &content, error) ||
        (content.text.len > FILE_MAX_BYTES && !is_binary(content.text) &&
         !file_load(scratch, (Str){0}, absolute, MOST_BYTES_SEARCHED, &content, error))) {
        renumber_leave(renumbering, path, 0, STR("it cannot be read, so it was not searched"));
        return !moves;
    }
    if (content.text.len < content.stamp.size && !is_binary(content.text))
        renumber_leave(renumbering, path, 0, IS_TOO_LARGE);
    if (file.record && !document_is_broken(&file.record->document) &&
        !str_starts(content.text, file.record->document.text))
        return file_fail_changed(file.path, renumbering->error);
    SpliceList splices = search(renumbering, scratch, file, content.text);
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
                         "%s would have to be renamed, but is a symbolic link; rename it by hand",
                         renumber_show(renumbering, path));
    Str root = renumbering->workspace->root;
    Str real;
    if (!file_real_path(scratch, path_join(scratch, root, path), &real, NULL))
        return true;
    Str target = path_relative(scratch, root, real);
    Str now = renumber_path(renumbering, target);
    if (!str_equal(now, target))
        renumber_leave(
            renumbering, path, 0,
            str_format(scratch, "point this symbolic link to %s", renumber_show(renumbering, now)));
    return true;
}

static bool plan_entry(Renumbering *renumbering, Searched file) {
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

static char to_wildcard(char c) {
    return (char)(is_alnum(c) || !is_ascii(c) ? c : '.');
}

static Str numbers_pattern(const Renumbering *renumbering) {
    Arena *arena = renumbering->arena;
    StrList numbers = {0};
    EACH (const NewNumber, change, renumbering->numbers)
        PUSH(arena, &numbers,
             change->record->digits.len
                 ? str_format(arena, "%llu", (unsigned long long)change->record->number)
                 : str_map(arena, change->record->stem, to_wildcard));
    return CONCAT(arena, STR("(^|[^1-9])("), str_join(arena, numbers, "|"), STR(")([^0-9]|$)"));
}

/* The lines that git found of the first file, with empty ones in place of the others. */
static Str take_file(Arena *arena, Str *lines, Str path) {
    Buf text = {.arena = arena};
    size_t line = 1;
    while (str_starts(*lines, path) && str_at(*lines, path.len) == '\0' && lines->len) {
        str_cut(lines, '\0');
        for (uint64_t number = str_to_number(str_cut(lines, '\0')); line < number; line++)
            buf_add_char(&text, '\n');
        buf_add(&text, str_cut(lines, '\n'));
    }
    return buf_str(&text);
}

static void search_sparse(Renumbering *renumbering, Arena *scratch) {
    StrList sparse = renumbering->gaps.sparse;
    Git git = {scratch, renumbering->workspace->root};
    Str lines;
    if (!git_grep_index(git, numbers_pattern(renumbering), &lines)) {
        renumber_leave(renumbering, (Str){0}, 0,
                       STR("this clone lacks files outside the sparse checkout, so those were not "
                           "searched; `git sparse-checkout disable` brings them"));
        return;
    }
    Map is_sparse = {.arena = scratch};
    EACH (const Str, path, sparse)
        map_add(&is_sparse, *path);
    while (lines.len) {
        Str path = str_slice(lines, 0, str_find_char(lines, '\0'));
        Arena arena = {0};
        Str text = take_file(&arena, &lines, path);
        if (map_get(&is_sparse, path))
            search(renumbering, &arena,
                   (Searched){str_copy(renumbering->arena, path),
                              .obstacle = "the file is outside the sparse checkout"},
                   text);
        arena_free(&arena);
    }
}

/* `folder` is absolute. Its bare IDs are its own if it has a document with that number, or is a
 * part that the root only uses. */
static void search_tree(Renumbering *renumbering, Arena *scratch, Str folder, bool is_a_part) {
    Str root = renumbering->workspace->root;
    StrList listed;
    if (!tree_list(scratch, folder, &listed, NULL))
        return;
    StrList paths = {0};
    Searched file = {.obstacle = "the file is outside this project", .has_own_ids = is_a_part};
    EACH (const Str, path, listed) {
        Str absolute = path_join(scratch, folder, *path);
        if (!is_a_part && path_within(absolute, root))
            continue;
        PUSH(scratch, &paths, path_relative(renumbering->arena, root, absolute));
        FileName name = name_of_path(*path);
        file.has_own_ids |= name_is_document(*path) && name.kind == NAME_NUMBERED &&
                            map_get(&renumbering->moves.numbers, digits_key(name.number.digits));
    }
    EACH (const Str, path, paths) {
        file.path = *path;
        if (!map_get(&renumbering->unedited, *path))
            plan_entry(renumbering, file);
    }
}

static void search_outside(Renumbering *renumbering) {
    Arena scratch = {0};
    Str root = renumbering->workspace->root;
    EACH (const Str, folder, renumbering->gaps.unreadable)
        renumber_leave(renumbering, *folder, 0, STR("it cannot be read, so it was not searched"));
    if (renumbering->gaps.sparse.count)
        search_sparse(renumbering, &scratch);
    EACH (const Str, folder, renumbering->gaps.repositories)
        search_tree(renumbering, &scratch, path_join(&scratch, root, *folder), true);
    for (Str top = git_top((Git){&scratch, root}); top.len;
         top = git_ask((Git){&scratch, top},
                       GIT_ARGUMENTS("rev-parse", "--show-superproject-working-tree")))
        if (!str_equal(top, root))
            search_tree(renumbering, &scratch, top, false);
    arena_free(&scratch);
}

static void find_rivals(Renumbering *renumbering, StrList tree) {
    Names *names = renumbering->moves.names;
    renumbering->rivals.arena = renumbering->arena;
    EACH (const Str, path, tree) {
        if (!name_is_markdown(*path) || names_at(names, *path))
            continue;
        Arena scratch = {0};
        Str text = files_peek(&renumbering->workspace->files, &scratch, *path, FILE_MAX_BYTES);
        if (!document_check_bytes(text).message.len &&
            moves_may_touch(&renumbering->moves, &scratch, *path, text))
            text_add_rivals(text_file_make(names, &scratch, *path, text, NULL),
                            &renumbering->rivals);
        arena_free(&scratch);
    }
}

bool renumber_edit(Renumbering *renumbering) {
    Workspace *workspace = renumbering->workspace;
    const Record **records = renumbering->project->records;
    Map record_at = {.arena = renumbering->arena};
    for (FileId id = 0; id < workspace->catalog.record_count; id++)
        *map_slot(&record_at, files_get(&workspace->files, id)->real_path) = &records[id];
    renumbering->destinations =
        (Destinations){command_snapshot(renumbering->command), renumbering->arena};
    renumbering->edited_outlines.arena = renumbering->arena;
    Map listed = {.arena = renumbering->arena};
    StrList tree = workspace_tree(workspace);
    list_numbers(renumbering);
    if (renumbering->moves.takes_ids)
        find_rivals(renumbering, tree);
    EACH (const Str, path, tree) {
        const Record *const *record = map_get(&record_at, *path);
        map_add(&listed, *path);
        if (!plan_entry(renumbering, (Searched){*path, record ? *record : NULL}))
            return false;
    }
    for (FileId id = 0; id < workspace->catalog.record_count; id++) {
        const File *stored = files_get(&workspace->files, id);
        if (!map_get(&listed, stored->real_path) &&
            !plan_entry(renumbering, (Searched){stored->path, records[id],
                                                "the file is ignored or outside this repository"}))
            return false;
    }
    search_outside(renumbering);
    return true;
}
