#include "index/entries.h"

#include "base/path.h"
#include "base/poll.h"
#include "markdown/table.h"
#include "tools/target.h"
#include "words/decoration.h"
#include "words/lexicon.h"

enum { WORDS_BEFORE_A_LINK = 3, DEEPEST_LIST = 8 };

typedef struct {
    Arena *arena;
    Arena *scratch;
    const Settings *settings;
    const Markdown *markdown;
    Viewpoint from;
    Map dead_targets;
    Map lower_case_stems; /* filled on first use */
    IndexPage *page;
    Str section;
    Status heading;
    bool has_marks;
} EntryReader;

static const Identity *record_of(const Identity *identity) {
    return identity && identity->role == ROLE_RECORD ? identity : NULL;
}

/* Obsidian finds a wiki link's page in any letter case. */
static const Identity *named_in_any_case(EntryReader *reader, Str name) {
    Map *stems = &reader->lower_case_stems;
    if (stems->count == 0)
        EACH (Identity, identity, reader->from.catalog->identities)
            *map_slot(stems, str_map(reader->scratch, identity->stem, to_lower)) = identity;
    return map_get(stems, str_map(reader->scratch, name, to_lower));
}

/* Of the records that have the number, the only one whose name has its words from `text`. */
static const Identity *named_after(Reference reference, Str text) {
    Lookup lookup = reference.candidates ? *reference.candidates : (Lookup){{reference.target}, 1};
    const Identity *found = NULL;
    for (size_t i = 0; i < lookup.count && i < NAMED_CANDIDATES; i++) {
        if (!lookup.best[i] || !is_majority(name_words_in(lookup.best[i], text)))
            continue;
        if (found)
            return NULL;
        found = lookup.best[i];
    }
    return found;
}

/* `[ADR-8](0008-cache.m)` has a slip that keeps it from being taken for a link to a record. */
static const Identity *meant_by(EntryReader *reader, const Link *link) {
    Number number;
    size_t end = number_read(link->text, &number);
    return end && catalog_takes_for_id(reader->from.catalog, number) && !is_url(link->target) &&
                   str_has_any(path_name(link_path(link->target)), "0123456789")
               ? named_after(resolve_id(&reader->from, str_slice(link->text, 0, end), number),
                             link->target)
               : NULL;
}

/* Where an entry's link leads. */
typedef struct {
    Str source; /* empty if it is no link to a record */
    Str target;
    const Identity *identity;
    uint64_t dead_number; /* with no identity, that in the name of the missing file */
} EntryLink;

/* A row whose link is dead, or goes by way of a forge, still stands for its record. */
static EntryLink follow(EntryReader *reader, const Link *link) {
    const Identity *found = link_leads_to(&reader->from, link);
    Str path = link_path(link->target);
    if (!found && link->kind == LINK_WIKI)
        found = named_in_any_case(reader, path_name(path));
    bool is_dead = map_get(&reader->dead_targets, link->target);
    bool is_beside_the_page =
        !is_dead && link->kind != LINK_WIKI && name_is_markdown(path) && !str_has_any(path, "/\\");
    if (found && is_beside_the_page && !str_equal(found->folder, path_folder(reader->page->holder)))
        return (EntryLink){0}; /* That file only has the record's name. */
    if (!found && name_is_markdown(path) && is_dead)
        return (EntryLink){link->source, link->target, NULL,
                           str_to_number(name_of_path(path).number.digits)};
    found = found || name_is_markdown(path) ? found : meant_by(reader, link);
    return record_of(found) ? (EntryLink){link->source, link->target, found} : (EntryLink){0};
}

static EntryLink first_link(EntryReader *reader, Str text) {
    Link link;
    for (size_t at = str_until(text, "["); at < text.len;
         at += 1 + str_until(str_from(text, at + 1), "["))
        if (str_at(text, at - 1) != '!' &&
            link_read(str_from(text, at), reader->from.definitions, &link) &&
            link.kind != LINK_BRACKETS)
            return markdown_in_code(reader->markdown,
                                    span_of(reader->page->text, link.source).start)
                       ? (EntryLink){0}
                       : follow(reader, &link);
    return (EntryLink){0};
}

/* A bare `3` may count anything, and twins share an ID: for those the entry must have the title. */
static void read_opening_id(EntryReader *reader, IndexEntry *entry, Str text) {
    if (str_at(text, 0) == '[')
        return;
    text = without_leading_decoration(text);
    Number number;
    size_t end = number_read(text, &number);
    if (end == 0 || is_one_of(str_at(text, end), "'"))
        return;
    entry->digits = number.digits;
    Reference reference = resolve_id(&reader->from, str_slice(text, 0, end), number);
    bool is_id = number.prefix.len || number_is_padded(number);
    if (reference.kind == REFERENCE_RESOLVED && is_id)
        entry->identity = record_of(reference.target);
    else if (reference.kind == REFERENCE_RESOLVED || reference.kind == REFERENCE_AMBIGUOUS)
        entry->identity = record_of(named_after(reference, entry->text));
}

/* The emoji that `text` opens with, within a link or not. */
static Str opening_mark(Str text) {
    static Pattern mark = {.source = "^[\\h*_\\[(-]*(" EMOJI_PATTERN ")"};
    char first = str_at(text, str_skip_set(text, 0, " *_[(-"));
    Match match;
    return (first == ':' || !is_ascii(first)) && pattern_find(&mark, text, &match) ? match.group[1]
                                                                                   : (Str){0};
}

void index_entry_set_status(IndexEntry *entry, Str cell, const Settings *settings) {
    entry->status = cell;
    entry->stated = status_read(cell, settings).value;
    entry->mark = opening_mark(cell);
}

/* Away from the records, `**Signing** ([ADR 3](0003-c.md))` only cites one. */
static bool opens_with(const EntryReader *reader, Str text, Str link) {
    size_t start = span_of(text, link).start;
    size_t words = 0;
    for (size_t at = 0; at < start; at++)
        words += is_letter(text.data[at]) && !is_letter(str_at(text, at - 1));
    bool cites = words && str_at(text, start - 1) == '(' &&
                 !catalog_collection_around(reader->from.catalog, reader->page->holder);
    return words < WORDS_BEFORE_A_LINK && !cites;
}

static void set_link(IndexEntry *entry, EntryLink link) {
    entry->link = link.source;
    entry->target = link.target;
    entry->has_dead_link = !link.identity;
    entry->identity = link.identity ? link.identity : entry->identity;
    entry->number = link.dead_number;
}

static IndexEntry start_entry(EntryReader *reader, size_t line) {
    Str source = markdown_source(reader->markdown, line);
    Str text = markdown_content(reader->markdown, line);
    return (IndexEntry){.span = markdown_line(reader->markdown, line)->span,
                        .lead = str_slice(source, 0, span_of(source, text).start),
                        .text = text};
}

/* An entry that was copied from its neighbour may have got all but a link of its own. */
static void doubt_link(EntryReader *reader, IndexEntry *entry) {
    Str id = without_leading_decoration(entry->cells.items[0]);
    id = str_from(id, str_skip_set(id, 0, "["));
    Number number;
    id.len = number_read(id, &number);
    if (!id.len || str_to_number(number.digits) == entry->identity->number)
        return;
    Str words = markdown_plain_text(reader->scratch, entry->text);
    Reference named = resolve_id(&reader->from, id, number);
    bool has_no_words = named.kind == REFERENCE_RESOLVED && !named.target->title.len;
    const Identity *meant = record_of(has_no_words ? named.target : named_after(named, words));
    if (meant && !is_majority(name_words_in(entry->identity, words))) {
        entry->identity = meant;
        entry->has_wrong_link = entry->is_misshapen = true;
    }
}

static void add_entry(EntryReader *reader, IndexBlock *block, IndexEntry entry) {
    if (!entry.identity && !entry.has_dead_link)
        return;
    if (entry.link.len && !entry.has_dead_link)
        doubt_link(reader, &entry);
    Str text = reader->page->text;
    Str between = block->entries.count
                      ? str_slice(text, LAST(block->entries).span.end, entry.span.start)
                      : (Str){0};
    while (between.len) {
        Str line = str_trim(str_cut(&between, '\n'));
        block->has_captions |= line.len && !str_has_any(line, "0123456789");
    }
    entry.number = entry.identity ? entry.identity->number : entry.number;
    reader->has_marks |= entry.mark.len > 0;
    PUSH(reader->arena, &block->entries, entry);
}

/* Its ID opens a file's name that is not its record's: `ADR-001-some-title.md`. */
static bool names_another_file(const IndexEntry *entry) {
    static Pattern slug = {.source = "^[-_]([^\\s`]+?)(?:\\.(?:mdx?|markdown)\\b|`)"};
    if (entry->link.len)
        return false;
    Str text = without_leading_decoration(entry->cells.items[0]);
    Str own = entry->identity->title;
    Number number;
    Match match;
    return pattern_find(&slug, str_from(text, number_read(text, &number)), &match) &&
           !(own.len && str_starts_fold(match.group[1], own));
}

/* It has no link to its record, but one to another file with that number, such as a plan. */
static bool links_to_a_namesake(const EntryReader *reader, const IndexEntry *entry) {
    Str text = entry->link.len ? (Str){0} : entry->text;
    Link link;
    return link_read(str_from(text, str_until(text, "[")), reader->from.definitions, &link) &&
           name_is_markdown(link_path(link.target)) && entry->number &&
           str_to_number(name_of_path(link_path(link.target)).number.digits) == entry->number;
}

/* Where most entries name other files, they list those, or only show how files are named. */
static void add_block(EntryReader *reader, IndexBlock block) {
    Share examples = {0};
    EACH (const IndexEntry, entry, block.entries)
        share_cast(&examples, names_another_file(entry) || links_to_a_namesake(reader, entry));
    block.section = reader->section;
    block.heading = reader->heading;
    if (block.entries.count && !is_majority(examples))
        PUSH(reader->arena, &reader->page->blocks, arena_copy(reader->arena, &block, sizeof block));
}

/* By a path that is written out, from the page or from the root, with or without its `.md`. */
static const Identity *record_written_out(EntryReader *reader, Str path) {
    if (!name_is_markdown(path))
        path = CONCAT(reader->scratch, path, STR(".md"));
    const Identity *near = record_at(
        &reader->from, path_join(reader->scratch, path_folder(reader->page->holder), path));
    return record_of(near ? near : record_at(&reader->from, path));
}

/* Of the records with the row's number, a path in its cells tells which one it means. */
static const Identity *namesake_written_out(EntryReader *reader, const IndexEntry *entry) {
    EACH (const Str, cell, entry->cells) {
        Str path = str_at(*cell, 0) == '`' ? str_from(*cell, 1) : (Str){0};
        path = str_slice(path, 0, str_until(path, "`"));
        const Identity *record = name_is_markdown(path) ? record_written_out(reader, path) : NULL;
        if (record && record->number == entry->identity->number)
            return record;
    }
    return entry->identity;
}

static bool opens_with_a_page(const EntryReader *reader, Str cell) {
    Link link;
    return link_read(without_leading_decoration(cell), reader->from.definitions, &link) &&
           name_is_markdown(link_path(link.target));
}

static IndexEntry read_row(EntryReader *reader, const Key *keys, size_t columns, size_t line) {
    IndexEntry entry = start_entry(reader, line);
    StrList cells = entry.cells = table_cells(reader->arena, reader->markdown, line);
    if (cells.count)
        read_opening_id(reader, &entry, cells.items[0]);
    if (cells.count && !entry.identity && str_at(cells.items[0], 0) == '`' &&
        page_may_be_index(reader->page->holder))
        entry.identity = record_written_out(reader, str_trim_set(cells.items[0], "`"));
    else if (entry.identity)
        entry.identity = namesake_written_out(reader, &entry);
    entry.is_misshapen = cells.count != columns;
    for (size_t i = 0; i < cells.count && i < columns; i++) {
        if (keys[i] == KEY_STATUS && !entry.is_misshapen && !str_is_set(entry.status))
            index_entry_set_status(&entry, cells.items[i], reader->settings);
        if (entry.link.len || keys[i] == KEY_STATUS || key_is_relation(keys[i]))
            continue;
        EntryLink link = first_link(reader, cells.items[i]);
        if (link.source.len && opens_with(reader, cells.items[i], link.source) &&
            (!entry.identity || link.identity == entry.identity || i < 2))
            set_link(&entry, link);
        /* The row is about that page, such as a requirement, and only cites a record. */
        if (i == 0 && !entry.link.len && !entry.identity &&
            opens_with_a_page(reader, cells.items[0]))
            return entry;
    }
    return entry;
}

/* Returns the line after it. */
static size_t read_table(EntryReader *reader, size_t header) {
    size_t end = table_end(reader->markdown, header);
    IndexBlock block = {.columns = table_cells(reader->arena, reader->markdown, header)};
    Key *keys = NEW_ARRAY(reader->scratch, Key, block.columns.count);
    for (size_t i = 0; i < block.columns.count; i++)
        keys[i] = settings_label(reader->settings, without_decoration(block.columns.items[i]));
    for (size_t line = header + 2; line < end; line++)
        add_entry(reader, &block, read_row(reader, keys, block.columns.count, line));
    add_block(reader, block);
    if (end == header + 2 && reader->heading)
        reader->page->vacancies[reader->heading] =
            (Vacancy){markdown_line(reader->markdown, end - 1)->span.end, block.columns};
    return end;
}

/* `(Accepted)`, `- *accepted*` and the like, set off from the words around it. */
static void find_status_beside(EntryReader *reader, Str text, IndexEntry *entry) {
    static Pattern part = {.source = "^[\\s:|,\\x{B7}\\x{2013}\\x{2014}-]*(?:(?i:status):\\s*)?"
                                     "(?:[*_]*\\(([^()]*(?:\\([^()]*\\)[^()]*)*)\\)[*_]*|(.+?)(?="
                                     "\\s[|\\x{B7}\\x{2013}\\x{2014}-]\\s|\\s[*_]*\\(|[,:]\\s|$))"};
    Match match;
    while (text.len && !entry->stated && pattern_find(&part, text, &match)) {
        Str words = str_trim(str_is_set(match.group[1]) ? match.group[1] : match.group[2]);
        StatusText status = status_read(words, reader->settings);
        if (status.value && !status.has_tail) {
            entry->status = words;
            entry->stated = status.value;
        }
        text = str_from(text, match.group[0].len);
    }
}

static IndexEntry read_item(EntryReader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    IndexEntry entry = start_entry(reader, line);
    Str text = entry.text;
    read_opening_id(reader, &entry, text);
    EntryLink link = first_link(reader, text);
    bool is_announced = /* by its ID, or by the item's marker: `2. We use [queues](0002-b.md)` */
        link.identity &&
        (link.identity == entry.identity ||
         (link.identity->number && link.identity->number == str_to_number(str_trim(entry.lead))));
    if (link.source.len && (is_announced || opens_with(reader, text, link.source)))
        set_link(&entry, link);
    if (!entry.identity && !entry.has_dead_link)
        return entry;
    PUSH(reader->arena, &entry.cells, text);
    const Line *own = markdown_line(markdown, line);
    for (const Line *next = own + 1;
         next <= &LAST(markdown->lines) && next->depth >= own->depth + next->opens_item; next++)
        entry.span.end = next->span.end;
    Span linked = entry.link.len ? span_of(text, entry.link) : (Span){0};
    find_status_beside(reader, str_from(text, linked.end), &entry);
    find_status_beside(reader, str_trim(str_slice(text, 0, linked.start)), &entry);
    entry.mark = opening_mark(text);
    if (!entry.mark.len)
        entry.mark = opening_mark(entry.status.len ? entry.status : str_from(text, linked.end));
    return entry;
}

/* Where few items have one, it is a remark or a part of their titles. */
static void drop_stray_statuses(IndexBlock *block) {
    Share stating = {0};
    EACH (const IndexEntry, entry, block->entries)
        share_cast(&stating, entry->stated != STATUS_NONE);
    EACH (IndexEntry, entry, block->entries)
        if (!is_majority(stating)) {
            entry->status = (Str){0};
            entry->stated = STATUS_NONE;
        }
}

/* Returns the line after it. What is nested in it is read too. */
static size_t read_list(EntryReader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    uint8_t depth = markdown_line(markdown, line)->depth;
    IndexBlock block = {0};
    while (line < markdown->lines.count && markdown_line(markdown, line)->depth >= depth) {
        const Line *at = markdown_line(markdown, line);
        bool is_item = at->opens_item && markdown_is_text(markdown, line);
        if (table_end(markdown, line) > line)
            line = read_table(reader, line);
        else if (is_item && at->depth > depth && at->depth < DEEPEST_LIST)
            line = read_list(reader, line);
        else if (is_item)
            add_entry(reader, &block, read_item(reader, line++));
        else
            line++;
    }
    drop_stray_statuses(&block);
    add_block(reader, block);
    return line;
}

/* Sphinx's menu, whose lines are paths. Returns the line after it. */
static size_t read_toctree(EntryReader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    IndexBlock block = {0};
    while (++line < markdown->lines.count && markdown_line(markdown, line)->kind == LINE_CODE) {
        IndexEntry entry = start_entry(reader, line);
        entry.identity = record_written_out(reader, entry.text);
        PUSH(reader->arena, &entry.cells, entry.text);
        add_entry(reader, &block, entry);
    }
    add_block(reader, block);
    return line;
}

Status index_heading_status(Str name, const Settings *settings) {
    static Pattern plural = WORDS("(?i)\\s+(?:adrs?|(?&records))$");
    Match match;
    name.len -= pattern_find(&plural, name, &match) ? match.group[0].len : 0;
    StatusText status = status_read(name, settings);
    /* "Active" or "Current" holds whatever is not retired. */
    return !status.has_tail && str_equal_fold(status.word, str_of(status_name(status.value)))
               ? status.value
               : STATUS_NONE;
}

static void read_heading(EntryReader *reader, size_t line) {
    const Markdown *markdown = reader->markdown;
    reader->section = markdown_heading_name(markdown, line);
    reader->heading = index_heading_status(reader->section, reader->settings);
    if (reader->heading && markdown_section_end(markdown, line) == line + 1)
        reader->page->vacancies[reader->heading].offset = markdown_line(markdown, line)->span.end;
}

/* A number with no prefix is of the collection that the page lies in, or the only one below it. */
static Identity among_the_records(const Catalog *catalog, Identity page) {
    if (page.collection != SIZE_MAX)
        return page;
    page.place = page.folder;
    page.collection = catalog_collection_of(catalog, page.path);
    size_t below = 0;
    Str found = {0};
    EACH (const Str, folder, catalog->collections)
        if (catalog->collections.count == 1 || path_within(*folder, page.folder)) {
            below++;
            found = *folder;
        }
    if (page.collection == SIZE_MAX && below == 1) {
        page.place = found;
        page.collection = catalog_collection_of(catalog, found);
    }
    return page;
}

const IndexPage *index_page_read(Arena *arena, const Record *page, const Catalog *catalog) {
    if (page_is_menu(page->identity->path))
        return menu_read(arena, page, catalog);
    Identity from = among_the_records(catalog, *page->identity);
    const Markdown *markdown = document_body(&page->document);
    IndexPage *read = NEW(arena, IndexPage);
    *read = (IndexPage){page->document.text, from.path, link_definitions(arena, markdown)};
    Arena scratch = {0};
    EntryReader reader = {arena,
                          &scratch,
                          page->settings,
                          markdown,
                          .from = {&scratch, catalog, &from, read->definitions},
                          .dead_targets = {&scratch},
                          .lower_case_stems = {&scratch},
                          .page = read};
    EACH (const LinkFault, fault, page->link_faults)
        if (fault->kind == LINK_DEAD)
            map_add(&reader.dead_targets, fault->link.target);
    for (size_t line = 0, next = 1; line < markdown->lines.count; line = next++) {
        if (table_end(markdown, line) > line)
            next = read_table(&reader, line);
        else if (markdown_line(markdown, line)->opens_item)
            next = read_list(&reader, line);
        else if (markdown_is_heading(markdown, line))
            read_heading(&reader, line);
        else if (str_starts(markdown_source(markdown, line), STR("```{toctree}")))
            next = read_toctree(&reader, line);
    }
    if (reader.has_marks)
        read->legend = legend_read(arena, markdown, page->settings);
    arena_free(&scratch);
    return read;
}

const IndexPage *index_page(const Record *page, const Catalog *catalog) {
    EntryCache *cache = page->lists ? page->lists->entries : NULL;
    if (cache && !cache->page)
        cache->page = index_page_read(cache->arena, page, catalog);
    return cache ? cache->page : NULL;
}

IndexBlock *index_block_like(Arena *arena, const IndexBlock *block) {
    IndexBlock *empty = arena_copy(arena, block, sizeof *block);
    FREEZE(arena, &empty->entries);
    empty->entries.count = 0;
    return empty;
}

void index_block_add(Arena *arena, IndexBlock *block, const IndexEntry *entry,
                     const Identity *identity) {
    if (identity) {
        PUSH(arena, &block->entries, *entry);
        LAST(block->entries).identity = identity;
    } else if (block->entries.count && entry->number) {
        PUSH(arena, &LAST(block->entries).planned, entry);
    }
}
