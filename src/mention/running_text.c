#include "mention/running_text.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/pattern.h"
#include "repo/name.h"
#include "words/lexicon.h"

Str text_before(Str text, size_t offset) {
    Str near = str_slice(text, offset > TEXT_REACH ? offset - TEXT_REACH : 0, offset);
    return str_from(near, line_start(near, near.len));
}

Str text_after(Str text, size_t offset) {
    return line_rest(str_slice(text, offset, offset + TEXT_REACH), 0);
}

bool text_in_code_block(const TextFile *file, size_t offset) {
    if (!file->body || offset < file->body_start)
        return false;
    size_t line = markdown_line_at(file->body, offset);
    return line < file->body->lines.count && markdown_line(file->body, line)->kind == LINE_CODE;
}

/* In a document, outside its frontmatter and its blocks of code. */
static bool is_prose(const TextFile *file, size_t offset) {
    static Pattern plain = {.source = "(?<!CMakeLists)\\.txt$|\\.(?:mdc|org|tex)$|^README$"};
    if (file->body)
        return offset >= file->body_start && !text_in_code_block(file, offset);
    return name_is_other_markup(file->path) || pattern_find(&plain, path_name(file->path), NULL);
}

/* The `/` and `*` of a glob open no comment. */
static Str closer_of(Str text, size_t at) {
    Str rest = str_from(text, at);
    if (str_starts(rest, STR("\"\"\"")))
        return STR("\"\"\"");
    if (str_starts(rest, STR("<!--")))
        return STR("-->");
    bool opens = str_starts(rest, STR("/*")) && (at == 0 || is_space(text.data[at - 1])) &&
                 is_one_of(str_at(rest, 2), " *!\r\n");
    return opens ? STR("*/") : (Str){0};
}

/* One that may run over several lines, or a docstring. */
static bool is_in_long_comment(TextFile *file, size_t offset) {
    if (offset + TEXT_REACH < file->scanned) {
        file->scanned = 0;
        file->closer = (Str){0};
    }
    while (file->scanned < offset) {
        size_t at = file->scanned++;
        if (file->closer.len && !str_starts(str_from(file->text, at), file->closer))
            continue;
        Str was = file->closer;
        file->closer = was.len ? (Str){0} : closer_of(file->text, at);
        if (was.len || file->closer.len)
            file->scanned = at + (was.len ? was : file->closer).len;
    }
    return file->closer.len > 0;
}

static size_t count_plain_words(Str text) {
    size_t count = 0;
    while (text.len) {
        Str word = str_slice(text, 0, str_until(text, " >"));
        text = str_from(text, word.len + 1);
        word = str_trim_set(word, "\"'`(),.;*");
        count += word.len && str_skip(word, 0, is_letter) == word.len;
    }
    return count;
}

/* "per", or "See": no command's word has a capital. */
static bool ends_in_a_word_of_prose(Str text) {
    text = str_trim(text);
    Str word = str_from(text, str_find_last(text, ' ') + 1);
    return LISTED_LENGTH(word, ANY_LANGUAGE, tails) ||
           (is_upper(str_at(word, 0)) && is_lower(str_last(word)) &&
            LISTED_LENGTH(word, ANY_LANGUAGE, citing));
}

/* `git checkout ADR-7` has words around it too, so in the middle of code it takes more of them. */
static bool is_in_a_sentence(Str before, Str after) {
    enum { WORDS_OF_A_PHRASE = 2, WORDS_OF_A_SENTENCE = 5 };
    static Pattern in_string = {.source = "^(?:[^\"'`]++|(?<=\\w)'(?=\\w{1,2} )|\"[^\"]*+\"|"
                                          "'[^']*+'|`[^`]*+`)*+[\"'`](.*)$"};
    static Pattern titled = {.source = "^(?:: | +[-\\x{2013}\\x{2014}\\x{A7}(] ?)\\w"};
    static Pattern full_stop = {.source = "^\\.(?:[\\s<\"'`]|$)"};
    if (str_ends(before, STR(" (")) || pattern_find(&titled, after, NULL))
        return true;
    Match string;
    bool is_in_string = pattern_find(&in_string, before, &string);
    size_t leading = count_plain_words(is_in_string ? string.group[1] : before);
    size_t trailing = count_plain_words(str_slice(after, 0, str_until(after, "\"`")));
    if (leading && pattern_find(&full_stop, after, NULL))
        return true;
    if (is_in_string || !leading)
        return leading + trailing >= WORDS_OF_A_PHRASE;
    return leading + trailing >= WORDS_OF_A_SENTENCE ||
           (leading + trailing > WORDS_OF_A_PHRASE && ends_in_a_word_of_prose(before));
}

/* As in `git checkout ADR-7`. A span that starts with the ID only marks a name or a title. */
static bool is_in_a_command(const TextFile *file, Span word) {
    Str before = text_before(file->text, word.start);
    Str code = str_from(before, str_find_last(before, '`') + 1);
    return file->body && markdown_in_code(file->body, word.start) && code.len &&
           !str_has_any(code, "/#[") && !is_in_a_sentence(code, text_after(file->text, word.end));
}

bool text_is_running(TextFile *file, Span word) {
    static Pattern comment = {
        .source = "(?:^|[\\s{;])(?://|/\\*|<!--|#+(?:\\s|$)|--\\s)|^\\s*(?:[*;%']+|#+!?|REM)\\s"};
    Str before = text_before(file->text, word.start);
    if (is_prose(file, word.start))
        return !is_in_a_command(file, word);
    return pattern_find(&comment, before, NULL) ||
           is_in_a_sentence(before, text_after(file->text, word.end)) ||
           (!file->body && is_in_long_comment(file, word.start));
}
