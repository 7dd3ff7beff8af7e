#include "domain/domain.h"

#include "base/buf.h"
#include "markdown/link.h"
#include "markdown/markdown.h"
#include "markdown/table.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { MAX_OPTIONS = 32, MAX_CONSEQUENCES = 12, LONGEST_TEXT = 2048, WORDS_IN_A_NAME = 3 };

static Str plain_text(Arena *arena, Str source) {
    return markdown_plain_text(arena, str_slice(source, 0, LONGEST_TEXT));
}

/* The paragraph or bullet that starts at `line`, as plain text. */
static Str block_text(Arena *arena, const Markdown *markdown, size_t line) {
    Buf text = {.arena = arena};
    do {
        buf_add(&text, markdown_content(markdown, line++));
        buf_add_char(&text, ' ');
    } while (line < markdown->lines.count && markdown->lines.items[line].kind == LINE_TEXT &&
             !markdown->lines.items[line].opens_block && text.len < LONGEST_TEXT);
    return plain_text(arena, buf_str(&text));
}

/* "Option 2 - X" gives the label "2" and X. */
static Str cut_option_label(Str *option) {
    static Pattern label = WORDS("(?i)^(?&option) #?(\\d+|[a-z])\\b(?:[:.)\\s]|(?&dash))*");
    Match match;
    if (!pattern_find(&label, *option, &match))
        return (Str){0};
    *option = str_from(*option, match.group[0].len);
    return match.group[1];
}

Str option_name(Str option) {
    static Pattern name = WORDS("^(?:(?&adopting) )?(?:(?&articles) )?(.+?)"
                                "(?:\\s*[(,;]|: | (?&dash) | (?&option_tails) |\\. |\\.?\\s*$)");
    Match match;
    if (!pattern_find(&name, option, &match))
        return (Str){0};
    Str found = str_trim_set(match.group[1], "\"' ");
    bool says_no = IS_LISTED(found, no_options);
    return says_no || found.len < 2 || str_count_words(found) > WORDS_IN_A_NAME ? (Str){0} : found;
}

static Str read_chosen(Str outcome) {
    static Pattern sentence = WORDS("^(?&chosen)\\s*:?\\s*(?:[\"\\x{201C}](.+?)[\"\\x{201D}]"
                                    "|(.+?)(?:,? (?&because)|\\.(?: |$)|$))");
    Match match;
    if (!pattern_find(&sentence, outcome, &match))
        return (Str){0};
    return match.group[1].len ? match.group[1] : match.group[2];
}

/* Each row of a table that starts at `header`, as "cell, cell". */
static StrList table_rows(Arena *arena, const Markdown *markdown, size_t header) {
    StrList rows = {0};
    size_t end = header < markdown->lines.count ? table_end(markdown, header) : header;
    for (size_t at = header + 2; at < end && rows.count < MAX_OPTIONS; at++)
        PUSH(arena, &rows,
             plain_text(arena, str_join(arena, table_cells(arena, markdown, at), ", ")));
    return rows;
}

/* The section's paragraphs and top-level bullets. */
static StrList read_consequences(Arena *arena, const Markdown *markdown, size_t heading) {
    size_t end = markdown_section_end(markdown, heading);
    StrList entries = {0};
    for (size_t at = heading + 1; at < end && entries.count < MAX_CONSEQUENCES; at++) {
        const Line *line = &markdown->lines.items[at];
        bool is_entry = line->opens_item ? line->depth == 1 : line->opens_block && !line->depth;
        if (line->kind == LINE_TEXT && is_entry)
            PUSH(arena, &entries, block_text(arena, markdown, at));
    }
    return entries;
}

/* Other tables have an option a column. */
static bool heads_table_of_options(Arena *arena, const Markdown *markdown, size_t line) {
    StrList cells =
        table_end(markdown, line) > line ? table_cells(arena, markdown, line) : (StrList){0};
    return cells.count && LISTED_LENGTH(without_decoration(cells.items[0]), ANY_LANGUAGE, option);
}

/* The section's top-level bullets, paragraphs that open in bold, or the rows of its table; else its
 * subheadings. */
static StrList read_options(Arena *arena, const Markdown *markdown, size_t heading) {
    size_t first_sub = markdown_next_heading(markdown, heading + 1);
    StrList options = {0};
    for (size_t at = heading + 1; at < first_sub && options.count < MAX_OPTIONS; at++) {
        const Line *line = markdown_line(markdown, at);
        if (!options.count && heads_table_of_options(arena, markdown, at))
            return table_rows(arena, markdown, at);
        bool is_bold = line->opens_block && !line->depth &&
                       str_starts(markdown_content(markdown, at), STR("**"));
        if (line->kind == LINE_TEXT && ((line->opens_item && line->depth == 1) || is_bold))
            PUSH(arena, &options, block_text(arena, markdown, at));
    }
    size_t end = options.count ? first_sub : markdown_section_end(markdown, heading);
    for (size_t at = first_sub; at < end && options.count < MAX_OPTIONS;
         at = markdown_section_end(markdown, at))
        PUSH(arena, &options, plain_text(arena, markdown_heading_name(markdown, at)));
    return options;
}

static bool mentions(Str text, Str option) {
    Str name = option_name(option);
    return word_is_in(text, name.len ? name : option);
}

static bool takes_up(Str text, Str alternative) {
    return mentions(text, alternative) &&
           !product_is_left_behind_in(text, option_name(alternative));
}

/* "Redis (chosen)", "Redis, chosen. It is fast" */
static bool is_marked_chosen(Str option) {
    static Pattern mark = WORDS("(?:[(\\[,:.]| (?&dash))\\W*(?&chosen_marks)(?:[)\\].:]|$)");
    return pattern_find(&mark, option, NULL);
}

/* If the choice matches no option, nobody knows which were passed over. Alternatives all were, but
 * for those that the outcome names; unless it picks "option 2" or "the last alternative". */
static void split_options(Arena *arena, Decision *decision, StrList options,
                          bool are_alternatives) {
    static Pattern pick = WORDS("(?&option)");
    bool all_lost = are_alternatives && !pattern_find(&pick, decision->outcome, NULL);
    Str label = cut_option_label(&decision->chosen);
    StrList others = {0};
    Str chosen = decision->chosen;
    EACH (Str, option, options) {
        Str own_label = cut_option_label(option);
        bool by_label = label.len && (own_label.len ? str_equal_fold(label, own_label)
                                                    : str_to_number(label) ==
                                                          (uint64_t)(option - options.items) + 1);
        if (by_label && chosen.len == 0)
            decision->chosen = *option;
        bool is_named = are_alternatives
                            ? takes_up(chosen, *option) || takes_up(decision->outcome, *option)
                            : mentions(chosen, *option);
        if (!by_label && !is_named && !is_marked_chosen(*option) && !mentions(*option, chosen))
            PUSH(arena, &others, *option);
    }
    if (others.count < options.count || all_lost)
        decision->passed_over = others;
}

/* "Decision", "Decisions" or "Decision: use X", but not "Decision drivers". */
static bool heads_decision(const Markdown *markdown, size_t line) {
    if (!markdown_is_heading(markdown, line))
        return false;
    Str name = without_decoration(markdown_heading_name(markdown, line));
    static Pattern gloss = {.source = "\\s*[:(\\x{FF1A}\\x{FF08}].*"};
    Match match;
    if (pattern_find(&gloss, name, &match))
        name.len -= match.group[0].len;
    const Term *part = lexicon_get(TERM_HEADING, name);
    part = part ? part : lexicon_get(TERM_HEADING, str_trim_end(name, "s"));
    return part && part->meaning == PART_DECISION;
}

static bool heads_options(const Markdown *markdown, size_t line) {
    Str name =
        markdown_is_heading(markdown, line) ? markdown_heading_name(markdown, line) : (Str){0};
    return IS_LISTED(name, option_headings) || IS_LISTED(name, alternative_headings);
}

/* Adds the section, without a subsection that has the options. */
static void add_decision_section(Arena *arena, const Markdown *markdown, size_t heading,
                                 SpanList *spans) {
    size_t end = markdown_section_end(markdown, heading);
    size_t start = heading;
    for (size_t at = heading; at < end; at = markdown_next_heading(markdown, at + 1))
        if (at >= start && heads_options(markdown, at)) {
            if (at > start)
                PUSH(arena, spans, markdown_span(markdown, start, at));
            start = markdown_section_end(markdown, at);
        }
    if (start < end)
        PUSH(arena, spans, markdown_span(markdown, start, end));
}

SpanList decision_spans(Arena *arena, const Record *record) {
    const Markdown *markdown = document_body(&record->document);
    SpanList spans = {0};
    size_t title = body_title(markdown, record->settings);
    size_t at = markdown_next_heading(markdown, title == NOT_FOUND ? 0 : title + 1);
    if (at)
        PUSH(arena, &spans, markdown_span(markdown, 0, at));
    while (at < markdown->lines.count) {
        size_t end = at + 1;
        if (heads_decision(markdown, at)) {
            end = markdown_section_end(markdown, at);
            add_decision_section(arena, markdown, at, &spans);
        }
        at = markdown_next_heading(markdown, end);
    }
    return spans;
}

/* A paragraph that breaks off, as "We will:" or "because" do, takes the list or table below it. */
static Str paragraph_text(Arena *arena, const Markdown *markdown, size_t first) {
    Str lead = block_text(arena, markdown, first);
    if (str_last(lead) != ':' && !str_ends(lead, STR("\xEF\xBC\x9A")) && /* full-width */
        !IS_LISTED(str_from(lead, str_find_last(lead, ' ') + 1), because))
        return lead;
    Buf text = {.arena = arena};
    buf_add(&text, lead);
    size_t depth = markdown_line(markdown, first)->depth;
    size_t at = first + 1;
    for (; at < markdown->lines.count && text.len < LONGEST_TEXT; at++) {
        const Line *line = markdown_line(markdown, at);
        if (line->depth <= depth && (line->opens_block || line->kind != LINE_TEXT))
            break;
        if (line->kind != LINE_TEXT || !line->opens_item || line->depth != depth + 1)
            continue;
        bool is_parted = text.len == lead.len || is_one_of(str_last(buf_str(&text)), ":.;,");
        buf_add(&text, is_parted ? STR(" ") : STR("; "));
        buf_add(&text, block_text(arena, markdown, at));
    }
    while (at < markdown->lines.count && !markdown_content(markdown, at).len)
        at++;
    StrList rows = text.len == lead.len ? table_rows(arena, markdown, at) : (StrList){0};
    if (rows.count)
        return CONCAT(arena, lead, STR(" "), str_join(arena, rows, "; "));
    return buf_str(&text);
}

/* The first paragraph below the heading; one in a subsection follows that one's name. */
static Str read_outcome(Arena *arena, const Markdown *markdown, size_t heading) {
    size_t end = markdown_section_end(markdown, heading);
    Str name = {0};
    for (size_t at = heading + 1; at < end; at++) {
        if (markdown_is_heading(markdown, at))
            name = plain_text(arena, markdown_heading_name(markdown, at));
        if (table_end(markdown, at) > at) {
            at = table_end(markdown, at) - 1;
            continue;
        }
        if (markdown_line(markdown, at)->kind != LINE_TEXT ||
            is_one_of(str_at(markdown_content(markdown, at), 0), "|!"))
            continue;
        return CONCAT(arena, name, name.len ? STR(": ") : STR(""),
                      paragraph_text(arena, markdown, at));
    }
    return (Str){0};
}

/* For a record with no such heading: `**Decision:** We use X.`, or a summary. Else empty. */
static Str read_other_outcome(Arena *arena, const Markdown *markdown, size_t line) {
    if (markdown_is_heading(markdown, line)) {
        const Term *part = lexicon_get(TERM_HEADING, markdown_heading_name(markdown, line));
        return part && part->meaning == PART_OTHER ? read_outcome(arena, markdown, line) : (Str){0};
    }
    size_t length = 0;
    Str content = str_trim_set(markdown_content(markdown, line), "*_");
    const Term *part = lexicon_find(TERM_HEADING, content, &length);
    if (!markdown_is_text(markdown, line) || !part || part->meaning != PART_DECISION ||
        !is_one_of(str_at(content, str_skip_set(content, length, "*_ ")), ":."))
        return (Str){0};
    Str text = paragraph_text(arena, markdown, line);
    return str_trim(str_from(text, str_until(text, ":.") + 1));
}

static Decision read_prose(Arena *arena, const Record *record) {
    static Pattern consequences = WORDS("^.{0,9}(?&consequences)$"); /* "Positive consequences" */
    const Markdown *markdown = document_body(&record->document);
    Decision decision = {0};
    StrList options = {0};
    bool are_alternatives = false;
    Str other = {0};
    for (size_t at = 0; at < markdown->lines.count; at++) {
        const Line *line = &markdown->lines.items[at];
        Str name =
            markdown_is_heading(markdown, at) ? markdown_heading_name(markdown, at) : (Str){0};
        if (!options.count && heads_options(markdown, at)) {
            options = read_options(arena, markdown, at);
            are_alternatives = IS_LISTED(name, alternative_headings);
        } else if (name.len && pattern_find(&consequences, name, NULL)) {
            StrList more = read_consequences(arena, markdown, at);
            EACH (const Str, entry, more)
                if (decision.consequences.count < MAX_CONSEQUENCES &&
                    !str_list_has(decision.consequences, *entry))
                    PUSH(arena, &decision.consequences, *entry);
        } else if (!decision.chosen.len && line->kind == LINE_TEXT &&
                   LISTED_LENGTH(without_leading_decoration(markdown_content(markdown, at)),
                                 ANY_LANGUAGE, chosen)) {
            decision.outcome = paragraph_text(arena, markdown, at);
            decision.chosen = read_chosen(block_text(arena, markdown, at));
        } else if (!decision.outcome.len && heads_decision(markdown, at)) {
            decision.outcome = read_outcome(arena, markdown, at);
        } else if (!other.len && (line->opens_block || name.len)) {
            other = read_other_outcome(arena, markdown, at);
        }
    }
    if (decision.outcome.len == 0)
        decision.outcome = other;
    if (decision.chosen.len == 0)
        decision.chosen = record->title.words;
    split_options(arena, &decision, options, are_alternatives);
    return decision;
}

static StrList copy_list(Arena *arena, StrList list) {
    EACH (Str, text, list)
        *text = str_copy(arena, *text);
    FREEZE(arena, &list);
    return list;
}

Decision decision_read(Arena *arena, const Record *record) {
    Arena scratch = {0};
    Decision found = read_prose(&scratch, record);
    Decision kept = {str_copy(arena, found.chosen), str_copy(arena, found.outcome),
                     copy_list(arena, found.passed_over), copy_list(arena, found.consequences)};
    arena_free(&scratch);
    return kept;
}
