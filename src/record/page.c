#include "record/page.h"

#include "base/path.h"
#include "markdown/table.h"
#include "repo/folder.h"
#include "repo/protection.h"
#include "words/decoration.h"
#include "words/lexicon.h"

Identity page_identity(Str path) {
    return (Identity){.path = path,
                      .folder = path_folder(path),
                      .id = path,
                      .collection = SIZE_MAX,
                      .role = ROLE_COMPANION};
}

bool page_may_be(Str path) {
    return (name_is_markdown(path) || page_is_menu(path)) &&
           !str_contains_fold(path, STR("template")) && !path_is_changelog(path);
}

bool page_may_be_index(Str path) {
    Str name = name_stem(path_name(path));
    return str_contains_fold(name, STR("readme")) || str_contains_fold(name, STR("index")) ||
           str_among(name, "toc|_sidebar") || str_is(name, "SUMMARY");
}

bool page_tells_of_the_past(Str path, const Identity *record) {
    if (name_of_path(path).kind == NAME_DATED && !path_within(path, record->place))
        return true;
    for (Str folder = path_folder(path);
         path_has_name(folder) && !path_within(record->path, folder); folder = path_folder(folder))
        if (folder_is_archive(folder) || IS_LISTED(path_name(folder), chronicles))
            return true;
    return false;
}

bool page_is_menu(Str path) {
    return str_is(path_name(path), "mkdocs.yml") || str_is(path_name(path), "mkdocs.yaml");
}

/* `| ADR-0003 |` or `- **0003**`; with `any_number`, `| 3 |` too. */
static bool opens_with_an_id(Str line, const Catalog *catalog, bool any_number) {
    enum { NEAR = 24 };
    size_t start = str_skip(line, 0, is_blank);
    if (!is_one_of(str_at(line, start), "|-*+") ||
        !str_has_any(str_slice(line, start, start + NEAR), "0123456789"))
        return false;
    Number number;
    Str text = without_leading_decoration(str_from(line, start + 1));
    return number_read(str_from(text, str_at(text, 0) == '['), &number) &&
           (any_number || catalog_takes_for_id(catalog, number));
}

/* `- doc/adr/0003-cache.md`, in a code span or not. */
static bool opens_with_a_path(Str line) {
    static Pattern item = {.source = "^\\h*[-*+|]\\h*`?[^\\s`|]+\\.md\\b"};
    return str_contains(line, STR(".md")) && pattern_find(&item, line, NULL);
}

bool page_may_list(const Identity *page, Str text, const Catalog *catalog) {
    if (page_is_menu(page->path))
        return true;
    bool is_beside_them = catalog_is_collection(catalog, page->folder);
    bool is_front_page = page_may_be_index(page->path);
    if (is_beside_them && is_front_page)
        return true;
    size_t entries = 0;
    while (text.len && entries < FEWEST_FOR_A_HABIT) {
        Str line = str_cut(&text, '\n');
        entries += opens_with_an_id(line, catalog, is_beside_them) ||
                   ((is_beside_them || (is_front_page && str_starts(line, STR("| `")))) &&
                    opens_with_a_path(line));
    }
    return entries == FEWEST_FOR_A_HABIT;
}

/* A page of any name may be an index, if it has a few links to records. */
static bool links_to_records(const Identity *page, Str text, const Catalog *catalog) {
    size_t found = 0;
    LinkScan scan = {text};
    for (Link link; found < FEWEST_FOR_A_HABIT && link_scan_next(&scan, &link);) {
        Str name = path_name(str_trim_end(link_path(link.target), "/"));
        found += name_read(name).kind != NAME_PLAIN ||
                 (name.len && catalog_find_name(catalog, page, NULL, name).count);
    }
    return found == FEWEST_FOR_A_HABIT;
}

Conflicts page_conflicts(Arena *arena, const Record *page) {
    const Document *document = &page->document;
    Conflicts anywhere = conflicts_in(arena, document->text, NULL);
    return anywhere.count && !page_is_menu(page->identity->path)
               ? conflicts_in(arena, document->text, document_body(document))
               : anywhere;
}

static PageLists *lists_make(Arena *arena) {
    PageLists *lists = NEW(arena, PageLists);
    lists->misshapen = NEW(arena, const MisshapenRows *);
    lists->entries = NEW(arena, EntryCache);
    lists->entries->arena = arena_branch(arena);
    return lists;
}

MisshapenRows misshapen_rows_in(Arena *arena, const Markdown *body) {
    MisshapenRows rows = {0};
    Arena scratch = {0};
    for (size_t header = 0; header < body->lines.count; header++) {
        size_t end = table_end(body, header);
        size_t columns = end > header ? table_cells(&scratch, body, header).count : 0;
        for (size_t row = header + 2; row < end; row++)
            if (table_cells(&scratch, body, row).count != columns)
                PUSH(arena, &rows, markdown_line(body, row)->span);
        header = end > header ? end - 1 : header;
    }
    arena_free(&scratch);
    return rows;
}

const char *misshapen_rows_obstacle(MisshapenRows rows, size_t offset) {
    return spans_hold(rows.items, rows.count, sizeof(Span), offset)
               ? "the row has the wrong number of cells"
               : NULL;
}

const char *page_obstacle(const Record *page, size_t offset) {
    if (!page->lists || page_is_menu(page->identity->path))
        return NULL;
    const MisshapenRows **known = page->lists->misshapen;
    if (!*known) {
        Arena *arena = page->lists->entries->arena;
        MisshapenRows rows = misshapen_rows_in(arena, document_body(&page->document));
        *known = arena_copy(arena, &rows, sizeof rows);
    }
    return misshapen_rows_obstacle(**known, offset);
}

Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog) {
    Document document = document_open(arena, source.identity, source.text);
    document.problem = (Problem){0}; /* It states nothing, so its frontmatter may be anything. */
    Record *page = NEW(arena, Record);
    *page = (Record){document.identity, settings, .document = document, .title.line = NOT_FOUND,
                     .is_page = true};
    const Identity *identity = document.identity;
    if (page_is_menu(identity->path)) {
        page->suppressions = suppressions_in_text(arena, identity->path, document.text);
        page->lists = lists_make(arena);
        return page;
    }
    page->link_faults = link_faults_read(arena, &document, catalog, source.root);
    page->suppressions = suppressions_read(arena, &document);
    if (page_may_be_index(identity->path) || page_may_list(identity, document.text, catalog) ||
        folder_speaks_of_decisions(path_name(identity->path)) ||
        links_to_records(identity, document.text, catalog))
        page->lists = lists_make(arena);
    return page;
}

Record *template_read(Arena *arena, RecordSource source, const Settings *settings,
                      const Catalog *catalog) {
    source.root = (Str){0};
    Record *template = record_read(arena, source, settings, catalog);
    template->is_page = template->is_template = true;
    return template;
}
