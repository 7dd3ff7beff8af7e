#include "record/page.h"

#include "base/path.h"
#include "markdown/table.h"
#include "repo/protection.h"

Identity page_identity(Str path) {
    return (Identity){.path = path,
                      .folder = path_folder(path),
                      .id = path,
                      .collection = SIZE_MAX,
                      .role = ROLE_COMPANION};
}

bool page_may_be(Str path) {
    return name_is_markdown(path) && !str_contains_fold(path, STR("template")) &&
           !path_is_changelog(path);
}

bool page_may_be_index(Str path) {
    Str name = name_stem(path_name(path));
    return str_contains_fold(name, STR("readme")) || str_contains_fold(name, STR("index")) ||
           str_among(name, "toc");
}

const PageLists *page_lists_read(Arena *arena, const Markdown *body) {
    PageLists *lists = NEW(arena, PageLists);
    lists->entries = NEW(arena, EntryCache);
    lists->entries->arena = arena_branch(arena);
    Arena scratch = {0};
    for (size_t header = 0; header < body->lines.count; header++) {
        size_t end = table_end(body, header);
        size_t columns = end > header ? table_cells(&scratch, body, header).count : 0;
        for (size_t row = header + 2; row < end; row++)
            if (table_cells(&scratch, body, row).count != columns)
                PUSH(arena, &lists->misshapen, markdown_line(body, row)->span);
        header = end > header ? end - 1 : header;
    }
    arena_free(&scratch);
    return lists;
}

const char *page_lists_obstacle(const PageLists *lists, size_t offset) {
    bool is_inside =
        lists && spans_hold(lists->misshapen.items, lists->misshapen.count, sizeof(Span), offset);
    return is_inside ? "the row has the wrong number of cells" : NULL;
}

Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog) {
    Document document = document_open(arena, source.identity, source.text);
    document.problem = (Problem){0}; /* It states nothing, so its frontmatter may be anything. */
    Record *page = NEW(arena, Record);
    *page = (Record){document.identity, settings, .document = document, .title.line = NOT_FOUND,
                     .is_page = true};
    page->link_faults = link_faults_read(arena, &document, catalog, source.root);
    page->suppressions = suppressions_read(arena, &document);
    if (page_may_be_index(document.identity->path))
        page->lists = page_lists_read(arena, document_body(&document));
    return page;
}

Record *template_read(Arena *arena, RecordSource source, const Settings *settings,
                      const Catalog *catalog) {
    source.root = (Str){0};
    Record *template = record_read(arena, source, settings, catalog);
    template->is_page = template->is_template = true;
    return template;
}
