#include "record/page_lists.h"

#include "base/path.h"
#include "base/pattern.h"
#include "markdown/table.h"
#include "record/resolve.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { WORDS_BEFORE_A_LINK = 3, DEEPEST_LIST = 8, ROWS_THAT_SHOW_A_COLUMN = 6 };

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Record *page;
    const Markdown *markdown;
    Viewpoint from;
    Map statuses; /* from a cell's text to its StatusText */
    Map dead_targets;
    PageLists *lists;
    Map *lower_case_stems; /* filled on first use */
    Status heading;
} Reader;

/* Stands for whichever record a dead link turns out to mean. */
static const Identity UNKNOWN;

static const Identity *record_of(const Identity *identity) {
    return identity && identity->role == ROLE_RECORD ? identity : NULL;
}

/* Obsidian finds a wiki link's page in any letter case. */
static const Identity *named_in_any_case(const Reader *reader, Str name) {
    Map *stems = reader->lower_case_stems;
    if (stems->count == 0)
        EACH (Identity, identity, reader->from.catalog->identities)
            *map_slot(stems, str_map(reader->scratch, identity->stem, to_lower)) = identity;
    return record_of(map_get(stems, str_map(reader->scratch, name, to_lower)));
}

/* A row whose link is dead, or goes by way of a forge, still stands for its record. */
static const Identity *linked_record(const Reader *reader, const Link *link) {
    const Identity *exact = link->is_image ? NULL : resolve_exact(&reader->from, link->target);
    if (exact)
        return record_of(exact);
    Str path = str_trim_end(str_slice(link->target, 0, str_until(link->target, "#?")), "/");
    if (link->is_image || path.len == 0)
        return NULL;
    Link bare = {link->kind, .target = str_slice(link->target, 0, str_until(link->target, "#?"))};
    Reference reference = resolve_link(&reader->from, &bare);
    if (reference.kind == REFERENCE_RESOLVED)
        return record_of(reference.target);
    Str name = path_decode(reader->scratch, path_name(path));
    const Identity *named = link->kind == LINK_WIKI ? named_in_any_case(reader, name) : NULL;
    if (named)
        return named;
    if (reference.kind == REFERENCE_INDIRECT)
        return NULL;
    if (is_url(path) || !name_is_markdown(name)) {
        Lookup lookup =
            name_read(name).kind == NAME_PLAIN
                ? (Lookup){0}
                : catalog_find_name(reader->from.catalog, reader->from.record, NULL, name);
        return lookup.count == 1 ? record_of(lookup.best[0]) : NULL;
    }
    return map_get(&reader->dead_targets, link->target) ? &UNKNOWN : NULL;
}

/* The record that the first link in `text` leads to. */
static const Identity *first_link(const Reader *reader, Str text, Str *source) {
    Link link;
    for (size_t at = str_until(text, "["); at < text.len;
         at += 1 + str_until(str_from(text, at + 1), "[")) {
        if (str_at(text, at - 1) == '!' ||
            !link_read(str_from(text, at), reader->from.definitions, &link) ||
            link.kind == LINK_BRACKETS)
            continue;
        *source = link.source;
        return markdown_in_code(reader->markdown,
                                span_of(reader->markdown->text, link.source).start)
                   ? NULL
                   : linked_record(reader, &link);
    }
    return NULL;
}

/* A bare `3` may count anything. */
static const Identity *opening_id(const Reader *reader, Str text) {
    if (str_at(text, 0) == '[')
        return NULL;
    text = without_leading_decoration(text);
    Number number;
    size_t end = number_read(text, &number);
    if (end == 0 || (number.prefix.len == 0 && !number_is_padded(number)) ||
        is_one_of(str_at(text, end), "'"))
        return NULL;
    Reference reference = resolve_id(&reader->from, str_slice(text, 0, end), number);
    return reference.kind == REFERENCE_RESOLVED ? record_of(reference.target) : NULL;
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
        StatusText status = status_read(text, reader->page->settings);
        *slot = arena_copy(reader->scratch, &status, sizeof status);
    }
    return *slot;
}

static size_t find_status_column(Reader *reader, StrList columns, size_t first, size_t end) {
    const Settings *settings = reader->page->settings;
    for (size_t column = 0; column < columns.count; column++)
        if (settings_label(settings, without_decoration(columns.items[column])) == KEY_STATUS)
            return column;
    end = end - first > ROWS_THAT_SHOW_A_COLUMN ? first + ROWS_THAT_SHOW_A_COLUMN : end;
    for (size_t column = 0; column < columns.count; column++) {
        size_t statuses = 0;
        for (size_t line = first; line < end; line++) {
            StrList cells = table_cells(reader->scratch, reader->markdown, line);
            statuses += column < cells.count && read_status(reader, cells.items[column])->value;
        }
        /* "Implementation" and the like tell of something else. */
        if (statuses == end - first && columns.items[column].len == 0)
            return column;
    }
    return NOT_FOUND;
}

static void set_link(IndexEntry *entry, const Identity *linked, Str link) {
    entry->has_dead_link = linked == &UNKNOWN;
    entry->identity = entry->has_dead_link ? entry->identity : linked;
    entry->link = link;
}

static IndexEntry read_row(Reader *reader, const IndexBlock *block, const bool *is_about_others,
                           size_t line) {
    Arena scratch = {0};
    StrList cells = table_cells(&scratch, reader->markdown, line);
    IndexEntry entry = {cells.count ? opening_id(reader, cells.items[0]) : NULL, .line = line,
                        .end = line + 1, .is_misshapen = cells.count != block->columns.count};
    for (size_t i = 0; i < cells.count && i < block->columns.count && !entry.link.len; i++) {
        Str link = {0};
        const Identity *linked =
            is_about_others[i] ? NULL : first_link(reader, cells.items[i], &link);
        if (linked && opens_with(cells.items[i], link) &&
            (!entry.identity || linked == entry.identity || i < 2))
            set_link(&entry, linked, link);
    }
    if (block->status_column < cells.count && !entry.is_misshapen) {
        entry.status = cells.items[block->status_column];
        entry.stated = read_status(reader, entry.status)->value;
    }
    arena_free(&scratch);
    return entry;
}

static void add_entry(Reader *reader, IndexBlock *block, IndexEntry entry) {
    if (!entry.identity && !entry.has_dead_link)
        return;
    for (size_t line = block->entries.count ? LAST(block->entries).end : entry.line;
         line < entry.line; line++)
        block->has_captions |= !str_has_any(markdown_content(reader->markdown, line), "0123456789");
    PUSH(reader->scratch, &block->entries, entry);
    if (entry.is_misshapen)
        PUSH(reader->arena, &reader->lists->misshapen,
             markdown_line(reader->markdown, entry.line)->span);
}

static void add_block(Reader *reader, IndexBlock block) {
    if (block.entries.count == 0)
        return;
    FREEZE(reader->arena, &block.entries);
    FREEZE(reader->arena, &block.columns);
    PUSH(reader->arena, &reader->lists->blocks, arena_copy(reader->arena, &block, sizeof block));
}

static void read_table(Reader *reader, size_t header, size_t end) {
    IndexBlock *block = NEW(reader->scratch, IndexBlock);
    block->columns = table_cells(reader->scratch, reader->markdown, header);
    block->status_column = find_status_column(reader, block->columns, header + 2, end);
    block->heading = reader->heading;
    bool *is_about_others = NEW_ARRAY(reader->scratch, bool, block->columns.count);
    for (size_t i = 0; i < block->columns.count; i++)
        is_about_others[i] =
            i == block->status_column ||
            key_is_relation(settings_label(reader->page->settings,
                                           without_decoration(block->columns.items[i])));
    for (size_t line = header + 2; line < end; line++) {
        IndexEntry entry = read_row(reader, block, is_about_others, line);
        add_entry(reader, block, entry);
    }
    add_block(reader, *block);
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
    const Markdown *markdown = reader->markdown;
    Str text = markdown_content(markdown, line);
    IndexEntry entry = {opening_id(reader, text), .line = line, .end = line + 1};
    Str source = {0};
    const Identity *linked = first_link(reader, text, &source);
    if (linked && (linked == entry.identity || opens_with(text, source)))
        set_link(&entry, linked, source);
    if (!entry.identity && !entry.has_dead_link)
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
        if (2 * stated <= block->entries.count) {
            entry->status = (Str){0};
            entry->stated = STATUS_NONE;
        }
}

/* The items at one depth, under one parent, are a block. Returns the line after the list. */
static size_t read_list(Reader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    uint8_t depth = markdown_line(markdown, line)->depth;
    IndexBlock *block = NEW(reader->scratch, IndexBlock);
    *block = (IndexBlock){.status_column = NOT_FOUND, .heading = reader->heading};
    while (line < markdown->lines.count && markdown_line(markdown, line)->depth >= depth) {
        const Line *at = markdown_line(markdown, line);
        bool is_item = at->opens_item && markdown_is_text(markdown, line);
        if (is_item && at->depth > depth && at->depth < DEEPEST_LIST) {
            line = read_list(reader, line);
            continue;
        }
        IndexEntry entry = is_item ? read_item(reader, line) : (IndexEntry){0};
        add_entry(reader, block, entry);
        line++;
    }
    drop_stray_statuses(block);
    add_block(reader, *block);
    return line;
}

static Status status_of_heading(Reader *reader, size_t line) {
    static Pattern plural = WORDS("(?i)\\s+(?:adrs?|(?&records))$");
    Str name = markdown_heading_name(reader->markdown, line);
    Match match;
    name.len -= pattern_find(&plural, name, &match) ? match.group[0].len : 0;
    const StatusText *status = read_status(reader, name);
    /* "Active" or "Current" holds whatever is not retired. */
    return !status->has_tail && str_equal_fold(status->word, str_of(status_name(status->value)))
               ? status->value
               : STATUS_NONE;
}

const PageLists *page_lists_read(Arena *arena, const Record *page, const Catalog *catalog,
                                 Markdown body) {
    PageLists *lists = NEW(arena, PageLists);
    *lists = (PageLists){body, link_definitions(arena, &body)};
    const Markdown *markdown = &lists->markdown;
    Arena scratch = {0};
    Reader reader = {arena,
                     &scratch,
                     page,
                     markdown,
                     {&scratch, catalog, page->identity, lists->definitions},
                     {&scratch},
                     {&scratch},
                     lists,
                     &(Map){&scratch}};
    EACH (const Slip, slip, page->slips)
        if (slip->kind == SLIP_DEAD_LINK)
            map_add(&reader.dead_targets, slip->link.target);
    for (size_t line = 0, next = 1; line < markdown->lines.count; line = next++) {
        size_t end = table_end(markdown, line);
        if (end > line)
            read_table(&reader, line, next = end);
        else if (markdown_line(markdown, line)->opens_item)
            next = read_list(&reader, line);
        else if (markdown_is_heading(markdown, line))
            reader.heading = status_of_heading(&reader, line);
    }
    arena_free(&scratch);
    return lists;
}

static int compare_with_span(const void *offset, const void *span) {
    size_t at = *(const size_t *)offset;
    const Span *row = span;
    return (at >= row->end) - (at < row->start);
}

const char *page_lists_obstacle(const PageLists *lists, size_t offset) {
    bool is_inside = lists && lists->misshapen.count &&
                     bsearch(&offset, lists->misshapen.items, lists->misshapen.count, sizeof(Span),
                             compare_with_span);
    return is_inside ? "the row has the wrong number of cells" : NULL;
}
