#include "server/cursor.h"

#include "base/path.h"
#include "base/utf8.h"
#include "mention/mention.h"
#include "record/page.h"

Cursor cursor_at(Arena *arena, const OpenDocument *document, size_t offset) {
    const Snapshot *snapshot = live_snapshot(document->live);
    FileId file = live_file(document->live, document->file.path);
    const Record *holder = file < snapshot->file_count ? snapshot->records[file] : NULL;
    if (!holder) {
        Identity page =
            page_identity(path_relative(arena, live_root(document->live), document->file.path));
        holder = arena_copy(
            arena,
            &(Record){arena_copy(arena, &page, sizeof page), snapshot->settings, .is_page = true},
            sizeof(Record));
    }
    return (Cursor){arena, snapshot, holder, document->file.text, offset};
}

static bool is_in_word(char c) {
    return is_alnum(c) || !is_ascii(c) || is_one_of(c, "-_./%");
}

Span cursor_word(const Cursor *cursor) {
    Span span = {cursor->offset, str_skip(cursor->text, cursor->offset, is_in_word)};
    while (span.start && is_in_word(cursor->text.data[span.start - 1]))
        span.start--;
    return span;
}

Pointer cursor_follow(const Cursor *cursor) {
    if (cursor->snapshot->count == 0 || cursor->text.len > FILE_MAX_BYTES)
        return (Pointer){0};
    const Record *holder = cursor->holder;
    TextFile *file =
        text_file_make(names_for(cursor->snapshot), cursor->arena, holder->identity->path,
                       cursor->text, holder->is_page ? NULL : holder);
    Span line = {line_start(cursor->text, cursor->offset), line_next(cursor->text, cursor->offset)};
    MentionList mentions = mentions_within(file, line);
    EACH (const Mention, mention, mentions)
        if (mention->span.start <= cursor->offset && cursor->offset <= mention->span.end &&
            mention->doubt.certainty != MAY_BE_ANOTHER_PROJECTS &&
            mention->kind != MENTION_DEAD_PATH)
            return (Pointer){mention_record(file, mention), mention->span};
    return (Pointer){0};
}

Str cursor_title_of(const Record *record) {
    Str title = record->title.words;
    return title.len ? title : record->identity->title;
}

Str cursor_status_of(const Cursor *cursor, const Record *record) {
    const StatedStatus *stated = record_stated_status(record);
    Str standard = str_of(status_name(record_status(record)));
    return standard.len || !stated ? standard
                                   : utf8_excerpt(cursor->arena, stated_status_text(stated));
}
