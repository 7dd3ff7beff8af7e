#include "style/unfilled.h"

#include "base/map.h"
#include "base/utf8.h"
#include "markdown/label.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum {
    WORDS_IN_A_NAME = 2,
    WORDS_OF_GUIDANCE = 8,
    MOST_PLACEHOLDERS = 256,
    LONGEST_LINE = 1024,
    MOST_LINES = 1024
};

#define OPENERS "[{<"

/* `[option 1]`, in its line. */
typedef struct {
    Str text;
    Str lead;
    char next;
} Placeholder;

struct Blanks {
    const Record *template;
    VEC(Placeholder) placeholders;
    Map lines; /* all that are no code; to true for guidance, or a field with a stand-in */
    StrList sections;
};

/* Of a line as it stands in the file, so that the scan and the parse agree. */
static Str words_of(Str line) {
    line = str_slice(line, 0, str_find(line, STR("<!--")));
    return str_trim_end(str_from(line, str_skip_set(line, 0, " \t>#*+-")), " \t\r\\");
}

static bool has_a_word(Str text) {
    static Pattern word = {.source = "\\pL\\pL"};
    return pattern_find(&word, text, NULL);
}

/* The length of the placeholder that `text` starts with; 0 for a link, a tag or a site's code. One
 * that is not closed goes on in the next line. */
static size_t placeholder_length(const Markdown *body, Str text) {
    static Pattern angled = {.source = "^<(?![bh]r\\b)([^\\s<>/=@:]+)[^<>=]*>"};
    static Pattern code = {.source = "^(?:\\[[!^]|\\[+_?(?i:toc)_?]|\\{\\{?[#%:</.])"};
    Match match;
    if (str_at(text, 0) != '<') {
        size_t close = bracket_end(text, 0);
        bool is_link = close != NOT_FOUND && text.data[0] == '[' && str_at(text, close + 1) == '(';
        return is_link || pattern_find(&code, text, NULL) ? 0 : str_slice(text, 0, close).len + 1;
    }
    if (!pattern_find(&angled, text, &match) || str_has_any(match.group[0], "@") ||
        str_contains(match.group[0], STR("://")))
        return 0;
    Arena scratch = {0};
    bool is_tag = str_contains(body->text, CONCAT(&scratch, STR("</"), match.group[1]));
    arena_free(&scratch);
    return is_tag ? 0 : match.group[0].len;
}

static void add_placeholders(Arena *arena, Blanks *blanks, const Markdown *body, Str line) {
    for (size_t at = 0; blanks->placeholders.count < MOST_PLACEHOLDERS;) {
        at += str_until(str_from(line, at), OPENERS);
        if (at >= line.len)
            return;
        Str text = str_slice(line, at, at + placeholder_length(body, str_from(line, at)));
        /* In `[Option 1] <name>`, the first is a label, and meant to stay. */
        bool is_label = str_count_words(text) <= WORDS_IN_A_NAME &&
                        str_at(line, at + text.len) == ' ' &&
                        is_one_of(str_at(line, at + text.len + 1), OPENERS) &&
                        placeholder_length(body, str_from(line, at + text.len + 1));
        if (has_a_word(text) && !is_label && !IS_LISTED(without_brackets(text), optional))
            PUSH(arena, &blanks->placeholders,
                 (Placeholder){text, str_slice(line, 0, at), str_at(line, at + text.len)});
        at += text.len ? text.len : 1;
    }
}

/* The context, the decision and the consequences, unless the template says that they may go. */
static bool is_needed(const Markdown *body, size_t heading) {
    Str name = markdown_heading_name(body, heading);
    const Term *part = lexicon_get(TERM_HEADING, name);
    Str above = heading && markdown_line(body, heading - 1)->kind == LINE_HTML
                    ? markdown_source(body, heading - 1)
                    : (Str){0};
    return ((part && part->meaning != PART_OTHER) || IS_LISTED(name, consequences)) &&
           !MAY_HOLD(markdown_source(body, heading), optional) && !MAY_HOLD(above, optional);
}

/* `TBD`, or `Owner: TBD`. */
static bool has_stand_in(Str line) {
    Labelled field;
    Str value = label_split(line, &field) && field.has_colon ? field.value : line;
    return has_a_word(value) && !str_has_any(value, "(" OPENERS) && is_placeholder(value);
}

static bool is_prose(const Markdown *body, size_t line) {
    LineKind kind = markdown_line(body, line)->kind;
    Str words = words_of(markdown_source(body, line));
    return kind != LINE_CODE && kind != LINE_MARKUP && kind != LINE_RULE && words.len &&
           !markdown_in_comment(body, span_of(body->text, words).start);
}

const Blanks *blanks_of(Arena *arena, const Record *template) {
    Blanks *blanks = NEW(arena, Blanks);
    *blanks = (Blanks){template, .lines.arena = arena};
    const Markdown *body = template ? document_body(&template->document) : &(Markdown){0};
    bool in_needed = false;
    for (size_t line = 0; line < body->lines.count && line < MOST_LINES; line++) {
        Str words = words_of(markdown_source(body, line));
        bool is_heading = markdown_is_heading(body, line);
        in_needed = is_heading ? is_needed(body, line) : in_needed;
        if (is_heading && in_needed)
            PUSH(arena, &blanks->sections, markdown_heading_name(body, line));
        if (!is_prose(body, line) || words.len > LONGEST_LINE)
            continue;
        bool is_guidance = in_needed && str_count_words(words) >= WORDS_OF_GUIDANCE &&
                           !is_one_of(str_last(str_trim_end(words, "*_")), ":?");
        *MAP_ENTRY(&blanks->lines, words, bool) = is_guidance || has_stand_in(words);
        add_placeholders(arena, blanks, body, words);
    }
    return blanks;
}

/* A short one may have been kept as a name, as in "[option 1] Redis", so it counts only amid the
 * template's own words. Empty if the line has none. `body` is NULL in the scan. */
static Str find_placeholder(const Blanks *blanks, const Markdown *body, Str line) {
    if (blanks->placeholders.count == 0)
        return (Str){0};
    for (size_t at = 0; (at += str_until(str_from(line, at), OPENERS)) < line.len; at++) {
        Str rest = str_from(line, at);
        EACH (const Placeholder, own, blanks->placeholders) {
            if (str_at(rest, 1) != own->text.data[1] || !str_starts(rest, own->text))
                continue;
            char next = str_at(rest, own->text.len);
            if ((next == own->next && str_equal(str_slice(line, 0, at), own->lead)) ||
                (str_count_words(own->text) > WORDS_IN_A_NAME && next != '(' &&
                 !(body && markdown_in_code(body, span_of(body->text, rest).start))))
                return str_slice(rest, 0, own->text.len);
        }
    }
    return (Str){0};
}

/* A line of the template, or a heading that may have nothing below it. */
static bool may_be_unfilled(const Blanks *blanks, Str text) {
    size_t open_level = 0;
    for (Str line = {0}, above = {0}; text.len; above = line) {
        line = str_trim(str_cut(&text, '\n'));
        if (line.len == 0)
            continue;
        size_t level = str_skip_set(line, 0, "#");
        Str words = words_of(line);
        const bool *known = map_get(&blanks->lines, words);
        bool underlines = above.len && str_skip_set(line, 0, "=-") == line.len;
        if (underlines || (known && *known) || find_placeholder(blanks, NULL, words).len ||
            (open_level && (level ? level <= open_level : known || !words.len)))
            return true;
        open_level = level;
    }
    return open_level > 0;
}

static bool is_required(const Blanks *blanks, const Record *record, Str name) {
    EACH (const Str, section, record->settings->required_sections)
        if (setting_fits(name, *section, true))
            return true;
    EACH (const Str, section, blanks->sections)
        if (phrase_equal(name, *section))
            return true;
    return false;
}

/* Its text is empty if the section has anything of its own. */
static Unfilled find_in_section(const Blanks *blanks, const Markdown *body, size_t heading) {
    Unfilled found = {LEFT_EMPTY_SECTION, markdown_heading_name(body, heading)};
    for (size_t line = heading + 1, end = markdown_section_end(body, heading); line < end; line++) {
        Str words = words_of(markdown_source(body, line));
        if (markdown_line(body, line)->kind == LINE_CODE ||
            (is_prose(body, line) && !map_get(&blanks->lines, words)))
            return (Unfilled){0};
        if (is_prose(body, line) && !markdown_is_heading(body, line) &&
            found.kind == LEFT_EMPTY_SECTION)
            found = (Unfilled){LEFT_GUIDANCE, words};
    }
    /* Its text may stand under a heading of the author's own, which is only too high. */
    size_t next = markdown_section_end(body, heading);
    bool goes_on = blanks->template && next < body->lines.count &&
                   !map_get(&blanks->lines, words_of(markdown_source(body, next)));
    return found.kind == LEFT_EMPTY_SECTION && goes_on ? (Unfilled){0} : found;
}

/* `date-format` reports a date's. */
static Unfilled find_in_line(const Blanks *blanks, const Record *record, size_t line) {
    const Markdown *body = document_body(&record->document);
    const Statement *date = record_value(record, KEY_DATE);
    Str words = words_of(markdown_source(body, line));
    if (!is_prose(body, line) ||
        (date && span_holds(statement_extent(date), markdown_line(body, line)->span.start)))
        return (Unfilled){0};
    Str placeholder = find_placeholder(blanks, body, words);
    if (placeholder.len)
        return (Unfilled){LEFT_PLACEHOLDER, placeholder};
    const bool *known = map_get(&blanks->lines, words);
    if (!known || !*known)
        return (Unfilled){0};
    return (Unfilled){has_stand_in(words) ? LEFT_PLACEHOLDER : LEFT_GUIDANCE, words};
}

static void add_from_body(Arena *arena, const Blanks *blanks, const Record *record,
                          UnfilledList *found) {
    const Markdown *body = document_body(&record->document);
    for (size_t first = 0, end = 0; first < body->lines.count; first = end) {
        end = markdown_next_heading(body, first + 1);
        Unfilled left = {0};
        for (size_t line = first; line < end && !left.text.len; line++)
            left = find_in_line(blanks, record, line);
        if (!left.text.len && markdown_is_heading(body, first) &&
            is_required(blanks, record, markdown_heading_name(body, first))) {
            left = find_in_section(blanks, body, first);
            end = left.text.len ? markdown_section_end(body, first) : end;
        }
        if (left.text.len)
            PUSH(arena, found, left);
    }
}

/* `[storage]` is a list, and may be meant to stay. */
static bool is_blank_value(Str value) {
    bool is_phrase = !str_has_any(value, ",") && str_count_words(value) > WORDS_IN_A_NAME;
    return has_a_word(value) && (is_placeholder(value) || str_at(value, 0) == '{' ||
                                 (str_at(value, 0) == '[' && is_phrase));
}

UnfilledList unfilled_in(Arena *arena, const Blanks *blanks, const Record *record) {
    UnfilledList found = {0};
    Statements keys =
        blanks->template ? document_keys(&blanks->template->document) : (Statements){0};
    EACH (const Statement, model, keys) {
        const Statement *key = document_key(&record->document, model->label);
        Str value =
            key && key->key != KEY_DATE ? statement_unquoted(key, record->document.text) : (Str){0};
        if (value.len &&
            str_equal(value, statement_unquoted(model, blanks->template->document.text)) &&
            is_blank_value(value))
            PUSH(arena, &found, (Unfilled){LEFT_PLACEHOLDER, value});
    }
    if (may_be_unfilled(blanks, str_from(record->document.text, record->document.frontmatter.end)))
        add_from_body(arena, blanks, record, &found);
    return found;
}
