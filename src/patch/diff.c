/* Hunks follow from the splices. */
#include "base/buf.h"
#include "base/lines.h"
#include "base/utf8.h"
#include "patch/change.h"

static bool starts_line(Str text, size_t at) {
    return at == 0 || text.data[at - 1] == '\n';
}

static Str first_line(Str text) {
    return str_slice(text, 0, line_next(text, 0));
}

static Str last_line(Str text) {
    return text.len ? str_from(text, line_start(text, text.len - 1)) : text;
}

static Splice without_equal_lines(Str old, Splice lines) {
    for (Str line; (line = first_line(lines.text)).len &&
                   str_equal(line, first_line(str_span(old, lines.span)));) {
        lines.span.start += line.len;
        lines.text = str_from(lines.text, line.len);
    }
    for (Str line; (line = last_line(lines.text)).len &&
                   str_equal(line, last_line(str_span(old, lines.span)));) {
        lines.span.end -= line.len;
        lines.text.len -= line.len;
    }
    return lines;
}

/* The same change, as replacements of whole lines. */
static SpliceList widen_to_lines(Arena *arena, Str old, SpliceList splices) {
    SpliceList widened = {0};
    for (size_t i = 0; i < splices.count;) {
        Span span = {line_start(old, splices.items[i].span.start), 0};
        Buf text = {.arena = arena};
        size_t copied = span.start;
        do {
            const Splice *splice = &splices.items[i++];
            buf_add(&text, str_slice(old, copied, splice->span.start));
            buf_add(&text, splice->text);
            copied = splice->span.end;
            if (starts_line(old, copied) && starts_line(buf_str(&text), text.len))
                span.end = copied;
            else if (copied >= span.end)
                span.end = line_next(old, copied);
        } while (i < splices.count &&
                 (splices.items[i].span.start < span.end || span.end == old.len));
        buf_add(&text, str_slice(old, copied, span.end));
        Splice lines = without_equal_lines(old, (Splice){span, buf_str(&text)});
        if (lines.text.len || lines.span.end > lines.span.start)
            PUSH(arena, &widened, lines);
    }
    return widened;
}

/* Returns how many lines there were. */
static size_t add_lines(Buf *out, char sign, Str text) {
    size_t count = 0;
    for (Str line; (line = first_line(text)).len; text = str_from(text, line.len), count++) {
        buf_add_char(out, sign);
        buf_add(out, line);
        if (str_last(line) != '\n')
            buf_add(out, STR("\n\\ No newline at end of file\n"));
    }
    return count;
}

static Span with_context(Str old, Span span) {
    for (int i = 0; i < DIFF_CONTEXT_LINES; i++)
        span = (Span){span.start ? line_start(old, span.start - 1) : 0, line_next(old, span.end)};
    return span;
}

typedef struct {
    Str old;
    size_t offset; /* how far the old text has been counted */
    size_t old_lines;
    size_t new_lines;
} Counter;

/* Writes the hunk that starts with `changes[0]`, and returns how many changes it holds. */
static size_t add_hunk(Buf *out, Counter *counter, const Splice *changes, size_t count) {
    Str old = counter->old;
    Span hunk = with_context(old, changes[0].span);
    Buf body = {.arena = out->arena};
    size_t kept = 0;
    size_t removed = 0;
    size_t added = 0;
    size_t taken = 0;
    size_t at = hunk.start;
    while (taken < count && with_context(old, changes[taken].span).start <= hunk.end) {
        kept += add_lines(&body, ' ', str_slice(old, at, changes[taken].span.start));
        size_t first = taken;
        do { /* Touching changes read best as all their old lines, then all their new ones. */
            removed += add_lines(&body, '-', str_span(old, changes[taken].span));
            at = changes[taken++].span.end;
        } while (taken < count && changes[taken].span.start == at);
        for (size_t i = first; i < taken; i++)
            added += add_lines(&body, '+', changes[i].text);
        hunk.end = with_context(old, changes[taken - 1].span).end;
    }
    kept += add_lines(&body, ' ', str_slice(old, at, hunk.end));

    size_t skipped = lines_count_breaks(str_slice(old, counter->offset, hunk.start));
    size_t old_count = kept + removed;
    size_t new_count = kept + added;
    buf_format(out, "@@ -%zu,%zu +%zu,%zu @@\n", counter->old_lines + skipped + (old_count > 0),
               old_count, counter->new_lines + skipped + (new_count > 0), new_count);
    buf_add(out, buf_str(&body));
    counter->offset = hunk.end;
    counter->old_lines += skipped + old_count;
    counter->new_lines += skipped + new_count;
    return taken;
}

static bool is_plain_in_name(char c) {
    return !is_control(c) && c != '"' && c != '\\';
}

static bool needs_quotes(Str path) {
    return !str_all(path, is_plain_in_name) || !utf8_is_valid(path);
}

static Str quoted(Arena *arena, const char *side, Str path) {
    Buf name = {.arena = arena};
    buf_format(&name, "\"%s", side);
    for (size_t i = 0; i < path.len; i++) {
        if (is_plain_in_name(path.data[i]) && is_ascii(path.data[i]))
            buf_add_char(&name, path.data[i]);
        else
            buf_format(&name, "\\%03o", (unsigned char)path.data[i]);
    }
    buf_add_char(&name, '"');
    return buf_str(&name);
}

/* As git does it: C quotes where needed, and a tab to end a name that holds spaces. */
static Str plain_name(Arena *arena, const char *side, Str path) {
    return needs_quotes(path)
               ? quoted(arena, side, path)
               : str_format(arena, "%s%.*s%s", side, FMT(path), str_has_any(path, " ") ? "\t" : "");
}

/* In git's header GNU patch reads a name with spaces only in quotes. */
static Str header_name(Arena *arena, const char *side, Str path) {
    return str_has_any(path, " ") ? quoted(arena, side, path) : plain_name(arena, side, path);
}

static void add_file_lines(Buf *out, Str old_name, Str new_name) {
    buf_add(out, CONCAT(out->arena, STR("--- "), old_name, STR("\n+++ "), new_name, STR("\n")));
}

static void add_git_header(Buf *out, const FileChange *change, bool has_hunks) {
    bool is_new = change->kind == CHANGE_CREATE;
    Str old_name = header_name(out->arena, "a/", is_new ? change->path : change->old_path);
    Str new_name = header_name(out->arena, "b/", change->path);
    buf_format(out, "diff --git %.*s %.*s\n", FMT(old_name), FMT(new_name));
    if (is_new) {
        buf_add(out, STR("new file mode 100644\n"));
    } else {
        Str from = header_name(out->arena, "", change->old_path);
        Str to = header_name(out->arena, "", change->path);
        buf_format(out, "%srename from %.*s\nrename to %.*s\n",
                   has_hunks ? "" : "similarity index 100%\n", FMT(from), FMT(to));
    }
    if (has_hunks)
        add_file_lines(out, is_new ? STR("/dev/null") : old_name, new_name);
}

Str diff_render(Arena *arena, const FileChange *change) {
    SpliceList changes = widen_to_lines(arena, change->old.text, change->splices);
    Buf out = {.arena = arena};
    if (change_makes_file(change))
        add_git_header(&out, change, changes.count > 0);
    else if (changes.count)
        add_file_lines(&out, plain_name(arena, "a/", change->path),
                       plain_name(arena, "b/", change->path));
    Counter counter = {.old = change->old.text};
    for (size_t done = 0; done < changes.count;)
        done += add_hunk(&out, &counter, changes.items + done, changes.count - done);
    return buf_str(&out);
}

Str diff_render_all(Arena *arena, FileChangeList changes) {
    Buf plain = {.arena = arena};
    Buf with_headers = {.arena = arena};
    EACH (const FileChange, change, changes) {
        Arena scratch = {0};
        buf_add(change_makes_file(change) ? &with_headers : &plain, diff_render(&scratch, change));
        arena_free(&scratch);
    }
    buf_add(&plain, buf_str(&with_headers));
    return buf_str(&plain);
}
