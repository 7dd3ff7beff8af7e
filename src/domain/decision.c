#include "domain/domain.h"

#include "base/buf.h"
#include "markdown/link.h"
#include "markdown/markdown.h"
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
                                "(?:\\s*[(,;]|: | (?&dash) | (?&option_tails) |\\.?\\s*$)");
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

/* The section's subheadings if it has any and `prefer_headings`; else its top-level bullets. */
static StrList read_entries(Arena *arena, const Markdown *markdown, size_t heading,
                            bool prefer_headings, size_t limit) {
    size_t end = markdown_section_end(markdown, heading);
    size_t first_sub = markdown_next_heading(markdown, heading + 1);
    StrList entries = {0};
    for (size_t at = heading + 1; at < (prefer_headings ? first_sub : end) && entries.count < limit;
         at++) {
        const Line *line = &markdown->lines.items[at];
        bool is_entry = line->opens_item ? line->depth == 1
                                         : !prefer_headings && line->opens_block && !line->depth;
        if (line->kind == LINE_TEXT && is_entry)
            PUSH(arena, &entries, block_text(arena, markdown, at));
    }
    if (!prefer_headings || entries.count)
        return entries;
    for (size_t at = first_sub; at < end && entries.count < limit;
         at = markdown_section_end(markdown, at))
        PUSH(arena, &entries, plain_text(arena, markdown_heading_name(markdown, at)));
    return entries;
}

static bool mentions(Str text, Str option) {
    Str name = option_name(option);
    return word_is_in(text, name.len ? name : option);
}

/* If the choice matches no option, nobody knows which were passed over. */
static void split_options(Arena *arena, Decision *decision, StrList options) {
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
        if (!by_label && !mentions(chosen, *option) && !mentions(*option, chosen))
            PUSH(arena, &others, *option);
    }
    if (others.count < options.count)
        decision->passed_over = others;
}

static Decision read_prose(Arena *arena, const Record *record) {
    static Pattern consequences = WORDS("^.{0,9}(?&consequences)$"); /* "Positive consequences" */
    const Markdown *markdown = document_body(&record->document);
    Decision decision = {0};
    StrList options = {0};
    for (size_t at = 0; at < markdown->lines.count; at++) {
        const Line *line = &markdown->lines.items[at];
        Str name =
            markdown_is_heading(markdown, at) ? markdown_heading_name(markdown, at) : (Str){0};
        const Term *part = lexicon_get(TERM_HEADING, name);
        if (!options.count && IS_LISTED(name, option_headings))
            options = read_entries(arena, markdown, at, true, MAX_OPTIONS);
        else if (name.len && pattern_find(&consequences, name, NULL)) {
            StrList more = read_entries(arena, markdown, at, false, MAX_CONSEQUENCES);
            EACH (const Str, entry, more)
                if (decision.consequences.count < MAX_CONSEQUENCES &&
                    !str_list_has(decision.consequences, *entry))
                    PUSH(arena, &decision.consequences, *entry);
        } else if (!decision.chosen.len && line->kind == LINE_TEXT &&
                   LISTED_LENGTH(without_leading_decoration(markdown_content(markdown, at)),
                                 ANY_LANGUAGE, chosen)) {
            decision.outcome = block_text(arena, markdown, at);
            decision.chosen = read_chosen(decision.outcome);
        } else if (!decision.outcome.len && part && part->meaning == PART_DECISION &&
                   at + 1 < markdown->lines.count && line[1].kind == LINE_TEXT) {
            decision.outcome = block_text(arena, markdown, at + 1);
        }
    }
    if (decision.chosen.len == 0)
        decision.chosen = record->title.words;
    split_options(arena, &decision, options);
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
