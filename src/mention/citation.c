#include "mention/citation.h"

#include "base/path.h"

static bool is_binary(Str text) {
    return str_find_char(text, '\0') != NOT_FOUND || str_starts(text, STR("%PDF-"));
}

bool citations_are_sought_in(Names *names, Str path, Str text) {
    /* The baseline quotes the findings. */
    if (text.len > FILE_MAX_BYTES || is_binary(text) || str_is(path_name(path), BASELINE_NAME))
        return false;
    const Named *named = names_at(names, path);
    if (named && named->identity.role == ROLE_RECORD)
        return true;
    Arena scratch = {0};
    bool is_foreign = path_is_foreign(names->workspace, names->settings, &scratch, path);
    arena_free(&scratch);
    return !is_foreign && !protection_takes_for_vendored(&names->protection, path, text);
}

bool citations_may_be_in(const Names *names, Str text) {
    if (spellings_occur_in(&names->spellings, text))
        return true;
    for (size_t at = 0; at < text.len; at++) {
        Str word = first_word(str_from(text, at));
        Str number = str_from(word, str_until(word, "0123456789"));
        Str digits = str_slice(number, 0, str_skip(number, 0, is_digit));
        /* A bare number counts only as part of a name or a path. */
        bool is_joined = digits.len < word.len || str_at(text, at - 1) == '/' ||
                         number_is_padded((Number){.digits = digits}) ||
                         str_starts(str_from(text, at + word.len), STR(".m"));
        if ((digits.len && is_joined && names_with_number(names, digits).count) ||
            (word.len && names_with_first_word(names, word).count))
            return true;
        at += word.len;
    }
    return false;
}

static const Record *record_with_path(const Names *names, Str path) {
    const Named *named = names_at(names, path);
    bool is_record =
        named && named->identity.role == ROLE_RECORD && str_equal(named->identity.path, path);
    return is_record ? names->records[named->identity.index] : NULL;
}

/* Unset if there is none. A symbolic link's target is searched under its own name. */
static Str text_at(const Names *names, Arena *arena, Str path) {
    const Record *record = record_with_path(names, path);
    const Buffer *buffer = files_buffer(&names->workspace->files, path);
    if (record || buffer)
        return record ? record->document.text : buffer->text;
    FileContent content;
    return file_load_unless_link(arena, names->workspace->root, path, FILE_MAX_BYTES, &content)
               ? content.text
               : (Str){0};
}

static TextFile *open_if_sought(Names *names, Arena *arena, Str path, Str text) {
    return str_is_set(text) && citations_are_sought_in(names, path, text)
               ? text_file_make(names, arena, path, text, record_with_path(names, path))
               : NULL;
}

TextFile *citing_file_read(const Snapshot *snapshot, Arena *arena, Str path) {
    Names *names = names_for(snapshot);
    return open_if_sought(names, arena, path, text_at(names, arena, path));
}

bool mention_is_citation(const Mention *mention) {
    if (mention->doubt.certainty == MAY_BE_NO_ID ||
        mention->doubt.certainty == MAY_BE_ANOTHER_PROJECTS)
        return false;
    /* Companions have mentions too. */
    EACH (Named *const, candidate, mention->candidates)
        if ((*candidate)->identity.role == ROLE_RECORD)
            return true;
    return mention->candidates.count == 0;
}

CitationList citations_within(TextFile *file, Span lines) {
    CitationList citations = {0};
    MentionList mentions = mentions_within(file, lines);
    EACH (const Mention, mention, mentions) {
        if (!mention_is_citation(mention))
            continue;
        bool is_dead = mention->kind == MENTION_DEAD_PATH;
        PUSH(file->arena, &citations,
             (Citation){*mention, is_dead ? NULL : mention_record(file, mention)});
    }
    return citations;
}

CitationList citations_in(TextFile *file) {
    return citations_within(file, (Span){0, file->text.len});
}

/* Moves `line` on to the next one that has the record's number, or if it has none, its name. */
static bool find_line(Str text, const Named *named, Span *line) {
    Str sought =
        named->digits.end ? digits_key(named->identity.digits) : first_word(path_name(named->path));
    Str rest = str_from(text, line->end);
    size_t at = str_find(rest, sought);
    if (!rest.len || at == NOT_FOUND)
        return false;
    *line = (Span){line_start(text, line->end + at), line_next(text, line->end + at)};
    return true;
}

static void add_lines(Arena *arena, TextFile *file, const Record *record, CitingLines *lines) {
    const Named *named = names_at(file->names, record->identity->path);
    CitingLine last = {file->path};
    for (Span line = {0}; find_line(file->text, named, &line);) {
        CitationList citations = citations_within(file, line);
        EACH (const Citation, citation, citations) {
            Span span = citation->mention.span;
            if (citation->record != record || text_line_at(file, span.start) <= last.line)
                continue;
            last.text = last.line ? last.text : str_copy(arena, file->text);
            last.span = span;
            last.line = text_line_at(file, span.start);
            PUSH(arena, lines, last);
        }
    }
}

CitingLines citations_of(const Snapshot *snapshot, Arena *arena, const Record *record) {
    Names *names = names_for(snapshot);
    const Named *named = names_at(names, record->identity->path);
    StrList paths = workspace_tree(names->workspace);
    FREEZE(arena, &paths);
    EACH (const Buffer, buffer, names->workspace->files.buffers) /* It may not be saved yet. */
        if (!workspace_has(names->workspace, buffer->path))
            PUSH(arena, &paths, buffer->path);
    str_list_sort_unique(&paths);
    CitingLines lines = {0};
    EACH (const Str, path, paths) {
        Arena scratch = {0};
        Str text = text_at(names, &scratch, *path);
        TextFile *file = find_line(text, named, &(Span){0})
                             ? open_if_sought(names, &scratch, *path, text)
                             : NULL;
        if (file && file->record != record)
            add_lines(arena, file, record, &lines);
        arena_free(&scratch);
    }
    return lines;
}
