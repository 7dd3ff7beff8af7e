#include "golden/case.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "support/test.h"

StrList case_setting(const Case *golden, const char *name) {
    StrList values = {0};
    Str lead = str_format(&test_arena, "%s: ", name);
    for (Str rest = golden->header; rest.len;) {
        Str line = str_cut(&rest, '\n');
        if (str_starts(line, lead))
            PUSH(&test_arena, &values, str_copy(&test_arena, str_from(line, lead.len)));
    }
    return values;
}

/* The cases use no character beyond Latin-1 where they ask for these encodings. */
static Str encode(Str text, bool wide) {
    Buf out = {.arena = &test_arena};
    buf_add(&out, wide ? STR("\xFF\xFE") : (Str){0});
    for (size_t i = 0; i < text.len; i++) {
        unsigned code = (unsigned char)text.data[i];
        if (code >= 0x80)
            code = (code & 0x03U) << 6 | ((unsigned char)text.data[++i] & 0x3FU);
        buf_add_char(&out, (char)code);
        if (wide)
            buf_add_char(&out, '\0');
    }
    return buf_str(&out);
}

static Str as_saved(Str text, StrList habits) {
    if (str_list_has(habits, STR("no-final-newline")) && str_last(text) == '\n')
        text.len--;
    Buf out = {.arena = &test_arena};
    buf_add(&out, str_list_has(habits, STR("bom")) ? UTF8_BOM : (Str){0});
    for (size_t i = 0; i < text.len; i++) {
        if (text.data[i] == '\n' && str_list_has(habits, STR("crlf")))
            buf_add_char(&out, '\r');
        buf_add_char(&out, text.data[i]);
    }
    bool wide = str_list_has(habits, STR("utf-16"));
    return wide || str_list_has(habits, STR("latin-1")) ? encode(buf_str(&out), wide)
                                                        : buf_str(&out);
}

static size_t next_marker(Str text, size_t at) {
    while (at < text.len && !(str_starts(line_rest(text, at), STR("-- ")) &&
                              str_ends(line_rest(text, at), STR(" --"))))
        at = line_next(text, at);
    return at;
}

/* A misspelt setting would assert nothing. */
static void check_header(Str header, StrList habits) {
    for (bool in_settings = false; header.len;) {
        Str line = str_cut(&header, '\n');
        Str name = str_slice(line, 0, str_find(line, STR(": ")));
        in_settings |= line.len == 0 || (name.len < line.len && is_lower(str_at(name, 0)) &&
                                         !str_has_any(name, " "));
        if (in_settings && line.len &&
            (is_upper(str_at(name, 0)) ||
             !str_among(name, "args|command|does|git|saved|finds|left|reads|says|omits|exit")))
            fail_test("unknown setting: %.*s", FMT(line));
    }
    EACH (const Str, habit, habits)
        if (!str_among(*habit, "crlf|bom|no-final-newline|latin-1|utf-16"))
            fail_test("unknown way of saving: %.*s", FMT(*habit));
}

Case case_read(Str text) {
    size_t at = next_marker(text, 0);
    Case golden = {.header = str_slice(text, 0, at)};
    StrList habits = words_of(str_join(&test_arena, case_setting(&golden, "saved"), " "));
    check_header(golden.header, habits);
    while (at < text.len) {
        Str name = str_slice(text, at + STR("-- ").len, line_end(text, at) - STR(" --").len);
        size_t start = line_next(text, at);
        at = next_marker(text, start);
        Str content = str_slice(text, start, at);
        Str path = name;
        Str kind = str_cut(&path, ' ');
        Tree *tree = str_is(kind, "want")     ? &golden.want
                     : str_is(kind, "like")   ? &golden.like
                     : str_is(kind, "base")   ? &golden.base
                     : str_is(kind, "merged") ? &golden.merged
                     : str_is(kind, "gone")   ? &golden.gone
                                              : &golden.input;
        path = tree == &golden.input ? name : path;
        if (str_is(name, "stdout"))
            golden.stdout_text = content;
        else
            tree_put(tree, path, str_ends(path, STR(".md")) ? as_saved(content, habits) : content);
    }
    return golden;
}
