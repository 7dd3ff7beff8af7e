/* A text that is searched for mentions: its numbers, what is around them, and where it is running
 * text. */
#include <ctype.h>

#include "base/path.h"
#include "mention/numeral.h"
#include "record/page.h"
#include "words/lexicon.h"

TextFile *text_file_make(Names *names, Arena *arena, Str path, Str text, const Record *record) {
    const Workspace *workspace = names->workspace;
    /* A record's parse is used if it is of this very text. */
    const Document *known =
        record && str_equal(record->document.text, text) ? &record->document : NULL;
    record = known && !record->is_page ? record : NULL;
    Identity page = page_identity(path);
    TextFile *file = NEW(arena, TextFile);
    *file =
        (TextFile){names, arena, path, known ? known->text : text, record, names_at(names, path)};
    file->identity = record ? record->identity : arena_copy(arena, &page, sizeof page);
    file->is_foreign = path_is_foreign(workspace, names->settings, arena, path);
    file->pages.arena = arena;
    if (!record && !name_is_markdown(path))
        return file;
    Document parsed = known ? *known : document_open(arena, file->identity, text);
    file->body = document_body(&parsed);
    file->body_start = parsed.frontmatter.end;
    file->links = document_links(&parsed);
    EACH (const Link, link, file->links)
        if (link->source.len > file->longest_link)
            file->longest_link = link->source.len;
    file->definitions = link_definitions(arena, file->body);
    file->is_index =
        !record && (page_may_be_index(path) || str_among(name_stem(path_name(path)), "summary") ||
                    catalog_is_collection(&workspace->catalog, path_folder(path)));
    return file;
}

static size_t count_links_before(const TextFile *file, size_t offset) {
    size_t low = 0;
    for (size_t high = file->links.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (span_of(file->text, file->links.items[middle].source).start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

LinkList text_links_near(const TextFile *file, Span span) {
    size_t first = span.start > file->longest_link
                       ? count_links_before(file, span.start - file->longest_link)
                       : 0;
    size_t end = count_links_before(file, span.end + 1);
    return end > first ? (LinkList){file->links.items + first, end - first} : (LinkList){0};
}

size_t text_line_at(TextFile *file, size_t offset) {
    file->position = position_at(file->text, offset, file->position);
    return file->position.line;
}

Str text_before(const TextFile *file, size_t offset) {
    Str near = str_before(file->text, offset, TEXT_REACH);
    return str_from(near, line_start(near, near.len));
}

/* In `ADR%200012`, the number is 0012. */
static size_t skip_escape(Str text, size_t at) {
    bool is_escape = str_at(text, at) == '%' && isxdigit((unsigned char)str_at(text, at + 1)) &&
                     isxdigit((unsigned char)str_at(text, at + 2));
    return at + (is_escape ? STR("%20").len : 1);
}

bool numeral_next(TextFile *file, size_t *at, size_t end, Numeral *numeral) {
    Str text = file->text;
    while (*at < end) {
        if (!is_digit(str_at(text, *at))) {
            *at = skip_escape(text, *at);
            continue;
        }
        Str digits = str_slice(text, *at, str_skip(text, *at, is_digit));
        Span span = {*at, *at + digits.len + is_lower(str_at(text, *at + digits.len))};
        *at += digits.len;
        bool runs_on = is_alnum(str_at(text, span.end));
        span.end = runs_on ? *at : span.end;
        Str written = str_span(text, span);
        NamedList named = names_with_number(file->names, written);
        if ((runs_on && !named.count) ||
            (file->numbers && !map_get(file->numbers, digits_key(written))))
            continue;
        *numeral = (Numeral){file, span, digits, named, .runs_on = runs_on};
        numeral->before = text_before(file, span.start);
        numeral->after = line_rest(str_slice(text, span.end, span.end + TEXT_REACH), 0);
        numeral->is_padded = number_is_padded((Number){.digits = digits});
        return true;
    }
    return false;
}

Str text_word_around(const TextFile *file, Span span, bool (*is_in_word)(char)) {
    Str text = str_slice(file->text, 0, span.end + TEXT_REACH);
    size_t start = span.start;
    while (start && span.start - start < TEXT_REACH && is_in_word(str_at(text, start - 1)))
        start--;
    return str_slice(text, start, str_skip(text, span.end, is_in_word));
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

bool text_is_yaml(const TextFile *file) {
    return str_ends(file->path, STR(".yml")) || str_ends(file->path, STR(".yaml"));
}

bool text_in_code_block(const TextFile *file, size_t offset) {
    if (!file->body || offset < file->body_start)
        return false;
    size_t line = markdown_line_at(file->body, offset);
    return line < file->body->lines.count && markdown_line(file->body, line)->kind == LINE_CODE;
}

bool text_is_prose(const TextFile *file, size_t offset) {
    static Pattern plain = {.source = "(?<!CMakeLists)\\.txt$|\\.(?:mdc|org|tex)$|^README$"};
    if (file->body)
        return offset >= file->body_start && !text_in_code_block(file, offset);
    return name_is_other_markup(file->path) || pattern_find(&plain, path_name(file->path), NULL);
}

/* A block of code in Markdown is in no known language, and is judged by the line. */
bool text_in_comment(TextFile *file, size_t offset) {
    if (file->body) {
        Str before = text_before(file, offset);
        SpanList comments = program_comments(file->arena, (Str){0}, before);
        return !text_is_prose(file, offset) && comments.count && LAST(comments).end == before.len;
    }
    if (!file->comments) {
        SpanList comments = program_comments(file->arena, file->path, file->text);
        file->comments = arena_copy(file->arena, &comments, sizeof comments);
    }
    return spans_hold(file->comments->items, file->comments->count, sizeof(Span), offset);
}

static size_t count_plain_words(Str text) {
    size_t count = 0;
    while (text.len) {
        Str word = str_slice(text, 0, str_until(text, " >"));
        text = str_from(text, word.len + 1);
        word = str_trim_set(word, "\"'`(),.;*");
        count += word.len && str_all(word, is_letter);
    }
    return count;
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
    /* "per" or "See" stands before an ID in prose. No command's word has a capital. */
    Str last = str_trim(before);
    last = str_from(last, str_find_last(last, ' ') + 1);
    bool cites = IS_LISTED(last, tails) ||
                 (is_upper(str_at(last, 0)) && is_lower(str_last(last)) && IS_LISTED(last, citing));
    return leading + trailing >=
           (is_in_string || !leading || cites ? WORDS_OF_A_PHRASE : WORDS_OF_A_SENTENCE);
}

bool numeral_is_in_running_text(const Numeral *numeral, size_t start) {
    TextFile *file = numeral->file;
    Str before = text_before(file, start);
    if (!text_is_prose(file, start))
        return text_in_comment(file, start) || is_in_a_sentence(before, numeral->after);
    /* `git checkout ADR-7` is a command. A span that starts with the ID only marks a name. */
    Str code = str_from(before, str_find_last(before, '`') + 1);
    return !file->body || !markdown_in_code(file->body, start) || !code.len ||
           str_has_any(code, "/#[") || is_in_a_sentence(code, numeral->after);
}
