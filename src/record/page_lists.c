#include "record/page_lists.h"

#include "markdown/table.h"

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
