/* The title of a new record, numbered as the others are. */
#include "commands/new_record.h"

#include "markdown/link.h"
#include "record/numbering.h"

enum { TITLES_THAT_SHARE_A_LEAD = 3 };

Str new_renumber(const NewRecord *record, Str text, const Identity *model) {
    for (size_t at = str_until(text, "0123456789");
         record->digits.len && model->digits.len && at < text.len;) {
        size_t end = str_skip(text, at, is_digit);
        Str digits = str_slice(text, at, end);
        /* `records/0023` is an address; `2024/05` and `issues/23` hold other numbers. */
        bool is_address = str_at(text, at - 1) == '/' && !is_digit(str_at(text, at - 2)) &&
                          str_at(digits, 0) == '0';
        if (str_to_number(digits) == model->number &&
            (is_address || !is_one_of(str_at(text, at - 1), "./:")))
            return CONCAT(
                record->arena, str_slice(text, 0, at),
                numbering_write(record->arena, record->number, digits, record->digits),
                str_from(text, end + (model->suffix && str_at(text, end) == model->suffix)));
        at = end + str_until(str_from(text, end), "0123456789");
    }
    return (Str){0};
}

/* Words and then a number, or words alone; with what sets them off. */
static Str lead_of(Str title) {
    static Pattern lead = {.source = "^(?:\\[?[\\p{L} "
                                     "_#-]{0,40}?\\d+[a-z]?\\]?(?:\\s*[" TITLE_JOINTS "])?"
                                     "\\s*(?=\\S)|[^:]{1,40}?(?::|\\s[\\x{2013}\\x{2014}-])\\s+)"};
    Match match;
    return pattern_find(&lead, title, &match) ? match.group[0] : (Str){0};
}

/* Where the files have no numbers, the titles may: the lead after the highest, if most have one. */
static Str next_lead(Arena *arena, StrList examples) {
    static Pattern numbered = {.source = "^(\\[?(?i:adr)[- ]?)(\\d{1,6})(\\D*)$"};
    Map numbers = {.arena = arena};
    Match highest = {0};
    size_t distinct = 0;
    EACH (const Str, example, examples) {
        Match match;
        if (!pattern_find(&numbered, lead_of(*example), &match))
            continue;
        distinct += map_add(&numbers, match.group[2]);
        if (str_to_number(match.group[2]) >= str_to_number(highest.group[2]))
            highest = match;
    }
    if (distinct < 2 || 2 * distinct <= examples.count)
        return (Str){0};
    Str digits = highest.group[2];
    return CONCAT(arena, highest.group[1],
                  numbering_write(arena, str_to_number(digits) + 1, digits, digits),
                  highest.group[3]);
}

Str new_title_lead(const NewRecord *record, StrList examples) {
    Str next = record->digits.len || record->may_have_later ? (Str){0}
                                                            : next_lead(record->arena, examples);
    if (next.len)
        return next;
    Map votes = {.arena = record->arena};
    Str best = {0};
    size_t most = 0;
    size_t titled = 0;
    for (size_t i = 0; i < examples.count; i++) {
        Str lead = lead_of(examples.items[i]);
        Str numbered = new_renumber(record, lead, record->models.items[i]->identity);
        titled += examples.items[i].len > 0;
        lead = str_is_set(numbered) ? numbered
               : str_has_any(lead, "0123456789") || examples.count < TITLES_THAT_SHARE_A_LEAD
                   ? (Str){0}
                   : lead;
        void **slot = map_slot(&votes, lead);
        size_t *count = *slot = *slot ? *slot : NEW(record->arena, size_t);
        if (lead.len && ++*count > most) {
            best = lead;
            most = *count;
        }
    }
    return (str_has_any(best, "0123456789") ? 3 * most >= titled : 2 * most > titled) ? best
                                                                                      : (Str){0};
}

/* With no record to go by: `NUMBER. TITLE`, `ADR-XXXX: [Title]`. */
static Str lead_from_template(const NewRecord *record, Str heading) {
    static Pattern open = {
        .source = "^(|[A-Z]{2,5}?[- ]?)(?:NUMBER|X{2,}|x{2,}|N{2,}|0+|\\\\?\\{[^}]*(?i:num)[^}"
                  "]*\\})(\\s*[" TITLE_JOINTS "]\\s*)"};
    Match match;
    if (!record->digits.len || !pattern_find(&open, heading, &match))
        return (Str){0};
    return CONCAT(record->arena, match.group[1],
                  match.group[1].len
                      ? record->digits
                      : str_format(record->arena, "%llu", (unsigned long long)record->number),
                  match.group[2]);
}

/* With no `#` before it, a title such as `1. A` or `- A` would open a list. */
static Str escape_opening(Arena *arena, Str title) {
    size_t mark = str_skip(title, 0, is_digit);
    return is_one_of(str_at(title, mark), mark ? ".)" : "-+>#=~")
               ? CONCAT(arena, str_slice(title, 0, mark), STR("\\"), str_from(title, mark))
               : title;
}

void new_fill_title(const NewRecord *record, Splicer *splicer, const Markdown *body, size_t line) {
    StrList examples = {0};
    EACH (const Record *const, model, record->models)
        PUSH(record->arena, &examples, (*model)->title.heading);
    Str heading = markdown_content(body, line);
    /* A comment in place of the title is its placeholder; one after it is guidance. */
    if (!str_starts(heading, STR("<!--")) || !str_ends(heading, STR("-->")))
        heading = str_trim_end(str_slice(heading, 0, str_find(heading, STR("<!--"))), " \t");
    Str lead =
        examples.count ? new_title_lead(record, examples) : lead_from_template(record, heading);
    Span span = span_of(body->text, heading);
    size_t end = markdown_line(body, line)->span.end;
    span.end = str_skip(body->text, span.end, is_blank) == end ? end : span.end;
    Str title =
        CONCAT(record->arena, lead, markdown_escape(record->arena, record->title, record->is_mdx));
    splicer_replace(splicer, span.start, span.end,
                    markdown_is_underlined(body, line) ? escape_opening(record->arena, title)
                                                       : title);
}
