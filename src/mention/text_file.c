#include "mention/text_file.h"

#include "base/path.h"
#include "record/page.h"
#include "repo/inventory.h"
#include "words/lexicon.h"

TextFile *text_file_make(Names *names, Arena *arena, Str path, Str text, const Record *record) {
    const Workspace *workspace = names->workspace;
    /* A record's parse is used if it is of this very text. */
    record = record && str_equal(record->document.text, text) ? record : NULL;
    text = record ? record->document.text : text;
    TextFile *file = NEW(arena, TextFile);
    *file = (TextFile){names,
                       arena,
                       path,
                       text,
                       record,
                       names_at(names, path),
                       .is_foreign = inventory_is_foreign(workspace, names->settings, arena, path),
                       .pages.arena = arena};
    if (!name_is_markdown(path))
        return file;
    Document *parsed = NEW(arena, Document);
    Identity page = page_identity(path);
    *parsed = record ? record->document
                     : document_open(arena, arena_copy(arena, &page, sizeof page), text);
    file->body = document_body(parsed);
    file->body_start = parsed->frontmatter.end;
    file->links = document_links(parsed);
    file->definitions = link_definitions(arena, file->body);
    file->is_index = !record && (page_may_be_index(path) ||
                                 str_among(name_stem(path_name(path)), "summary|_sidebar") ||
                                 catalog_is_collection(&workspace->catalog, path_folder(path)));
    return file;
}

Identity text_identity(const TextFile *file) {
    return file->record ? *file->record->identity : page_identity(file->path);
}

size_t text_line_at(TextFile *file, size_t offset) {
    file->position = position_at(file->text, offset, file->position);
    return file->position.line;
}

Str text_before(const TextFile *file, size_t offset) {
    Str near = str_slice(file->text, offset > TEXT_REACH ? offset - TEXT_REACH : 0, offset);
    return str_from(near, line_start(near, near.len));
}

Str text_after(const TextFile *file, size_t offset) {
    return line_rest(str_slice(file->text, offset, offset + TEXT_REACH), 0);
}

Str text_word_around(const TextFile *file, Span span, bool (*is_in_word)(char)) {
    size_t start = span.start;
    while (start && span.start - start < TEXT_REACH && is_in_word(file->text.data[start - 1]))
        start--;
    return str_slice(file->text, start,
                     span.end + str_skip(text_after(file, span.end), 0, is_in_word));
}

static bool is_in_a_name(char c) {
    return is_alnum(c) || is_one_of(c, "-_.") || !is_ascii(c);
}

Str text_name_around(const TextFile *file, Span span) {
    return str_trim_end(text_word_around(file, span, is_in_a_name), ".");
}

static bool is_no_space(char c) {
    return !is_space(c);
}

Str text_url_before(const TextFile *file, size_t offset) {
    static Pattern url = {
        .source = "(?:\\b[a-z][a-z+]*://|\\bwww\\.|\\b[\\w-]+\\.(?:com|org|net|io|dev|gov|edu)/)"
                  "[^\\s<>\"'`)\\]|]*$"};
    Span word = span_of(file->text, text_word_around(file, (Span){offset, offset}, is_no_space));
    Match match;
    return pattern_find(&url, str_slice(file->text, word.start, offset), &match) ? match.group[0]
                                                                                 : (Str){0};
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

static int compare_with_span(const void *offset, const void *span) {
    size_t at = *(const size_t *)offset;
    return span_holds(*(const Span *)span, at) ? 0 : COMPARE(at, ((const Span *)span)->start);
}

/* A block of code in Markdown is in no known language, and is judged by the line. */
bool text_in_comment(TextFile *file, size_t offset) {
    if (file->body) {
        Str before = text_before(file, offset);
        SpanList comments = program_comments(file->arena, (Str){0}, before);
        return !is_prose(file, offset) && comments.count && LAST(comments).end == before.len;
    }
    if (!file->comments) {
        SpanList comments = program_comments(file->arena, file->path, file->text);
        file->comments = arena_copy(file->arena, &comments, sizeof comments);
    }
    return file->comments->count && bsearch(&offset, file->comments->items, file->comments->count,
                                            sizeof(Span), compare_with_span);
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
    Str before = text_before(file, word.start);
    Str code = str_from(before, str_find_last(before, '`') + 1);
    return file->body && markdown_in_code(file->body, word.start) && code.len &&
           !str_has_any(code, "/#[") && !is_in_a_sentence(code, text_after(file, word.end));
}

bool text_is_running(TextFile *file, Span word) {
    if (is_prose(file, word.start))
        return !is_in_a_command(file, word);
    return text_in_comment(file, word.start) ||
           is_in_a_sentence(text_before(file, word.start), text_after(file, word.end));
}
