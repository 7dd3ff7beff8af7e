#include "analysis/index_entries.h"

#include "base/path.h"
#include "base/pattern.h"
#include "markdown/table.h"
#include "record/resolve.h"
#include "value/decoration.h"

enum { WORDS_BEFORE_A_LINK = 3, DEEPEST_LIST = 8, ROWS_THAT_SHOW_A_COLUMN = 6 };

typedef struct {
    Relinker *relinker;
    Arena *arena;
    const Index *index;
    Viewpoint from;
    Map statuses; /* from a cell's text to its StatusText */
    IndexBlocks blocks;
    Status heading;
} Reader;

static const Record *record_of(const Reader *reader, const Identity *identity) {
    return identity && identity->role == ROLE_RECORD
               ? reader->relinker->snapshot->records[identity->index]
               : NULL;
}

/* A row whose link is dead, or goes by way of a forge, still stands for its record. */
static const Record *linked_record(const Reader *reader, const Link *link) {
    const Identity *exact = link->is_image ? NULL : resolve_exact(&reader->from, link->target);
    if (exact)
        return record_of(reader, exact);
    Str path = str_trim_end(str_slice(link->target, 0, str_until(link->target, "#?")), "/");
    if (link->is_image || path.len == 0)
        return NULL;
    Link bare = {link->kind, .target = str_slice(link->target, 0, str_until(link->target, "#?"))};
    Reference reference = resolve_link(&reader->from, &bare);
    if (reference.kind == REFERENCE_RESOLVED)
        return record_of(reader, reference.target);
    Str name = path_decode(reader->arena, path_name(path));
    if (reference.kind == REFERENCE_INDIRECT)
        return NULL;
    if (is_url(path) || !name_is_markdown(name)) {
        Lookup lookup =
            name_read(name).kind == NAME_PLAIN
                ? (Lookup){0}
                : catalog_find_name(reader->from.catalog, reader->from.record, NULL, name);
        return lookup.count == 1 ? record_of(reader, lookup.best[0]) : NULL;
    }
    Str file_part = link_file_part(link->target);
    const Record *page = reader->index->page;
    EACH (const Slip, slip, page->slips)
        if (slip->kind == SLIP_DEAD_LINK && str_equal(slip->link.target, link->target))
            return record_of(reader, relink_find(reader->relinker, page, file_part).record);
    return NULL;
}

/* The record that the first link in `text` leads to. */
static const Record *first_link(const Reader *reader, Str text, Str *source) {
    Link link;
    for (size_t at = str_until(text, "["); at < text.len;
         at += 1 + str_until(str_from(text, at + 1), "[")) {
        if (str_at(text, at - 1) == '!' ||
            !link_read(str_from(text, at), reader->index->definitions, &link) ||
            link.kind == LINK_BRACKETS)
            continue;
        *source = link.source;
        return markdown_in_code(reader->index->markdown,
                                span_of(reader->index->markdown->text, link.source).start)
                   ? NULL
                   : linked_record(reader, &link);
    }
    return NULL;
}

/* A bare `3` may count anything. */
static const Record *opening_id(const Reader *reader, Str text) {
    text = without_leading_decoration(text);
    Number number;
    size_t end = number_read(text, &number);
    if (end == 0 || (number.prefix.len == 0 && !number_is_padded(number)) ||
        is_one_of(str_at(text, end), "'"))
        return NULL;
    Reference reference = resolve_id(&reader->from, str_slice(text, 0, end), number);
    return reference.kind == REFERENCE_RESOLVED ? record_of(reader, reference.target) : NULL;
}

static size_t count_words(Str text) {
    size_t words = 0;
    for (size_t at = 0; at < text.len; at++)
        words += is_letter(text.data[at]) && !is_letter(str_at(text, at - 1));
    return words;
}

static bool opens_with(Str text, Str link) {
    return count_words(str_slice(text, 0, span_of(text, link).start)) < WORDS_BEFORE_A_LINK;
}

static const StatusText *read_status(Reader *reader, Str text) {
    void **slot = map_slot(&reader->statuses, text);
    if (!*slot) {
        StatusText status = status_read(text, reader->relinker->snapshot->settings);
        *slot = arena_copy(reader->arena, &status, sizeof status);
    }
    return *slot;
}

static size_t find_status_column(Reader *reader, StrList columns, size_t first, size_t end) {
    const Settings *settings = reader->relinker->snapshot->settings;
    for (size_t column = 0; column < columns.count; column++)
        if (settings_label(settings, without_decoration(columns.items[column])) == KEY_STATUS)
            return column;
    end = end - first > ROWS_THAT_SHOW_A_COLUMN ? first + ROWS_THAT_SHOW_A_COLUMN : end;
    for (size_t column = 0; column < columns.count; column++) {
        size_t statuses = 0;
        for (size_t line = first; line < end; line++) {
            StrList cells = table_cells(reader->arena, reader->index->markdown, line);
            statuses += column < cells.count && read_status(reader, cells.items[column])->value;
        }
        /* "Implementation" and the like tell of something else. */
        if (statuses == end - first && columns.items[column].len == 0)
            return column;
    }
    return NOT_FOUND;
}

static IndexEntry read_row(Reader *reader, const IndexBlock *block, const bool *is_about_others,
                           size_t line) {
    StrList cells = table_cells(reader->arena, reader->index->markdown, line);
    IndexEntry entry = {cells.count ? opening_id(reader, cells.items[0]) : NULL, line, line + 1};
    for (size_t i = 0; i < cells.count && i < block->columns.count && !entry.link.len; i++) {
        Str link = {0};
        const Record *linked =
            is_about_others[i] ? NULL : first_link(reader, cells.items[i], &link);
        if (linked && opens_with(cells.items[i], link) &&
            (!entry.record || linked == entry.record || i < 2))
            entry = (IndexEntry){linked, line, line + 1, link};
    }
    if (block->status_column < cells.count) {
        entry.status = cells.items[block->status_column];
        entry.stated = read_status(reader, entry.status)->value;
    }
    return entry;
}

static void read_table(Reader *reader, size_t header, size_t end) {
    IndexBlock *block = NEW(reader->arena, IndexBlock);
    block->columns = table_cells(reader->arena, reader->index->markdown, header);
    block->status_column = find_status_column(reader, block->columns, header + 2, end);
    block->heading = reader->heading;
    bool *is_about_others = NEW_ARRAY(reader->arena, bool, block->columns.count);
    for (size_t i = 0; i < block->columns.count; i++)
        is_about_others[i] =
            i == block->status_column ||
            key_is_relation(settings_label(reader->relinker->snapshot->settings,
                                           without_decoration(block->columns.items[i])));
    for (size_t line = header + 2; line < end; line++) {
        IndexEntry entry = read_row(reader, block, is_about_others, line);
        if (entry.record)
            PUSH(reader->arena, &block->entries, entry);
    }
    if (block->entries.count)
        PUSH(reader->arena, &reader->blocks, block);
}

/* `(Accepted)`, `- *accepted*` and the like, set off from the words around it. */
static void find_status_beside(Reader *reader, Str text, IndexEntry *entry) {
    static Pattern part = {.source = "^[\\s:|,\\x{B7}\\x{2013}\\x{2014}-]*(?:(?i:status):\\s*)?"
                                     "(?:[*_]*\\(([^()]*(?:\\([^()]*\\)[^()]*)*)\\)[*_]*|(.+?)(?="
                                     "\\s[|\\x{B7}\\x{2013}\\x{2014}-]\\s|\\s[*_]*\\(|[,:]\\s|$))"};
    Match match;
    while (text.len && !entry->stated && pattern_find(&part, text, &match)) {
        Str words = str_trim(str_is_set(match.group[1]) ? match.group[1] : match.group[2]);
        const StatusText *status = read_status(reader, words);
        if (status->value && !status->has_tail) {
            entry->status = words;
            entry->stated = status->value;
        }
        text = str_from(text, match.group[0].len);
    }
}

static IndexEntry read_item(Reader *reader, size_t line) {
    const Markdown *markdown = reader->index->markdown;
    Str text = markdown_content(markdown, line);
    IndexEntry entry = {.line = line, .end = line + 1};
    const Record *named = opening_id(reader, text);
    entry.record = first_link(reader, text, &entry.link);
    if (!entry.record || (entry.record != named && !opens_with(text, entry.link)))
        entry = (IndexEntry){named, line, line + 1};
    if (!entry.record)
        return entry;
    uint8_t depth = markdown_line(markdown, line)->depth;
    while (entry.end < markdown->lines.count &&
           markdown_line(markdown, entry.end)->depth >=
               depth + markdown_line(markdown, entry.end)->opens_item)
        entry.end++;
    Span link = entry.link.len ? span_of(text, entry.link) : (Span){0};
    find_status_beside(reader, str_from(text, link.end), &entry);
    find_status_beside(reader, str_trim(str_slice(text, 0, link.start)), &entry);
    return entry;
}

/* Where few items have one, it is a remark or a part of their titles. */
static void drop_stray_statuses(IndexBlock *block) {
    size_t stated = 0;
    EACH (const IndexEntry, entry, block->entries)
        stated += entry->stated != STATUS_NONE;
    EACH (IndexEntry, entry, block->entries)
        if (2 * stated <= block->entries.count)
            *entry = (IndexEntry){entry->record, entry->line, entry->end, entry->link};
}

/* The items at one depth, under one parent, are a block. Returns the line after the list. */
static size_t read_list(Reader *reader, size_t line) {
    const Markdown *markdown = reader->index->markdown;
    uint8_t depth = markdown_line(markdown, line)->depth;
    IndexBlock *block = NEW(reader->arena, IndexBlock);
    *block = (IndexBlock){.status_column = NOT_FOUND, .heading = reader->heading};
    while (line < markdown->lines.count && markdown_line(markdown, line)->depth >= depth) {
        const Line *at = markdown_line(markdown, line);
        bool is_item = at->opens_item && markdown_is_text(markdown, line);
        if (is_item && at->depth > depth && at->depth < DEEPEST_LIST) {
            line = read_list(reader, line);
            continue;
        }
        IndexEntry entry = is_item ? read_item(reader, line) : (IndexEntry){0};
        if (entry.record)
            PUSH(reader->arena, &block->entries, entry);
        line++;
    }
    drop_stray_statuses(block);
    if (block->entries.count)
        PUSH(reader->arena, &reader->blocks, block);
    return line;
}

static Status status_of_heading(Reader *reader, size_t line) {
    static Pattern plural = {.source = "(?i)\\s+(?:adrs?|decisions|records|decision records)$"};
    Str name = markdown_heading_name(reader->index->markdown, line);
    Match match;
    name.len -= pattern_find(&plural, name, &match) ? match.group[0].len : 0;
    const StatusText *status = read_status(reader, name);
    /* "Active" or "Current" holds whatever is not retired. */
    return !status->has_tail && str_equal_fold(status->word, str_of(status_name(status->value)))
               ? status->value
               : STATUS_NONE;
}

IndexBlocks index_read_blocks(Relinker *relinker, const Index *index) {
    const Markdown *markdown = index->markdown;
    Arena *arena = relinker->arena;
    Reader reader = {
        relinker,
        arena,
        index,
        {arena, relinker->snapshot->catalog, index->page->identity, index->definitions},
        {arena}};
    for (size_t line = 0, next = 1; line < markdown->lines.count; line = next++) {
        size_t end = table_end(markdown, line);
        if (end > line)
            read_table(&reader, line, next = end);
        else if (markdown_line(markdown, line)->opens_item)
            next = read_list(&reader, line);
        else if (markdown_is_heading(markdown, line))
            reader.heading = status_of_heading(&reader, line);
    }
    return reader.blocks;
}
