#include "yaml/splice_flow.h"

#include "base/lines.h"
#include "yaml/yaml.h"

/* The comma after an entry that ends at `at`, or NOT_FOUND. */
static size_t comma_after(Str text, size_t at) {
    at = yaml_next_token(text, at);
    return str_at(text, at) == ',' ? at : NOT_FOUND;
}

/* Takes the entry and its comma; a line left with nothing goes too, and a comment stays. */
static void remove_entry(Splicer *splicer, Span entry) {
    Str text = splicer->text;
    size_t end = str_skip(text, entry.end, is_blank);
    size_t comma = comma_after(text, entry.end);
    if (comma == end)
        end = str_skip(text, comma + 1, is_blank);
    else if (comma != NOT_FOUND)
        splicer_delete(splicer, comma, comma + 1);
    if (line_begins_at(text, entry.start) && line_ends_at(text, end))
        splicer_delete(splicer, line_start(text, entry.start), line_next(text, end));
    else if (str_at(text, end) == '#' && !is_space(text.data[entry.start - 1]))
        splicer_delete(splicer, entry.start, end - 1); /* A comment needs its space. */
    else
        splicer_delete(splicer, entry.start, end);
}

static void remove_entries(Splicer *splicer, FlowEntryList entries, const FlowEntry *last_kept) {
    Str text = splicer->text;
    const FlowEntry *end = entries.items + entries.count;
    if (last_kept && last_kept + 1 < end) {
        /* At the end of a line of entries, the comma before goes rather than the one after. */
        Span trailing = {last_kept->span.end, end[-1].span.end};
        if (str_find_char(str_span(text, trailing), '\n') == NOT_FOUND) {
            splicer_delete(splicer, trailing.start, trailing.end);
            end = last_kept;
        }
    }
    for (const FlowEntry *entry = entries.items; entry < end; entry++)
        if (entry->removed)
            remove_entry(splicer, entry->span);
}

static void append_lines(Splicer *splicer, const FlowEntry *last, StrList added) {
    Str text = splicer->text;
    Str indent = str_slice(text, line_start(text, last->span.start), last->span.start);
    size_t comma = comma_after(text, last->span.end);
    size_t end = comma == NOT_FOUND ? last->span.end : comma + 1;
    if (comma == NOT_FOUND)
        splicer_insert(splicer, end, STR(","));
    Buf lines = {.arena = splicer->arena};
    EACH (const Str, entry, added)
        buf_format(&lines, "%.*s%.*s%.*s%s", FMT(lines_break_of(splicer->text)), FMT(indent),
                   FMT(*entry), entry != &LAST(added) || comma != NOT_FOUND ? "," : "");
    if (line_ends_at(text, end) || str_at(text, str_skip(text, end, is_blank)) == '#')
        end = line_end(text, end);
    splicer_insert(splicer, end, buf_str(&lines));
}

static void append_entries(Splicer *splicer, Span brackets, FlowEntryList entries,
                           const FlowEntry *last_kept, StrList added) {
    Str text = splicer->text;
    if (!last_kept) {
        splicer_insert(splicer, brackets.start + 1, str_join(splicer->arena, added, ", "));
        return;
    }
    if (last_kept == &LAST(entries) && line_begins_at(text, last_kept->span.start)) {
        append_lines(splicer, last_kept, added);
        return;
    }
    bool is_tight =
        entries.count > 1 && entries.items[1].span.start == entries.items[0].span.end + 1;
    const char *separator = is_tight ? "," : ", ";
    Str joined = str_join(splicer->arena, added, separator);
    splicer_insert(splicer, last_kept->span.end,
                   str_format(splicer->arena, "%s%.*s", separator, FMT(joined)));
}

void splice_flow(Splicer *splicer, Span brackets, FlowEntryList entries, StrList added) {
    const FlowEntry *last_kept = NULL;
    EACH (const FlowEntry, entry, entries)
        last_kept = entry->removed ? last_kept : entry;
    if (entries.count)
        remove_entries(splicer, entries, last_kept);
    if (added.count)
        append_entries(splicer, brackets, entries, last_kept, added);
}
