/* `adrfix list --format markdown`: an index that `stale-index` can keep up. */
#include "base/path.h"
#include "markdown/link.h"
#include "report/listing.h"
#include "report/markdown.h"
#include "snapshot/title.h"
#include "style/stencil.h"

static Str shared_folder(const Snapshot *snapshot, RowList rows) {
    StrList collections = snapshot->catalog->collections;
    Str folder =
        rows.count ? collections.items[rows.items[0].record->identity->collection] : (Str){0};
    EACH (const Row, row, rows)
        while (folder.len && !path_within(row->record->identity->path, folder))
            folder = path_folder(folder);
    return folder;
}

static void print_cell(Output out, Str text) {
    fputs(text.len ? " " : "", out.stream);
    markdown_text(out, text);
    fputs(" |", out.stream);
}

void listing_markdown(Output out, const Snapshot *snapshot, RowList rows) {
    Arena arena = {0};
    TextPlace place = {snapshot, &arena,
                       path_join(&arena, shared_folder(snapshot, rows), STR("README.md"))};
    bool has_dates = false;
    bool has_domains = false;
    EACH (const Row, row, rows) {
        has_dates |= row->date.len > 0;
        has_domains |= row->domain.len > 0;
    }
    fprintf(out.stream, "| ADR | Title | Status |%s%s\n|---|---|---|%s%s\n",
            has_dates ? " Date |" : "", has_domains ? " Domain |" : "", has_dates ? "---|" : "",
            has_domains ? "---|" : "");
    EACH (const Row, row, rows) {
        Str id = markdown_escape(&arena, row->record->identity->id);
        fputs("| ", out.stream);
        output_text(out, PAINT_NONE,
                    stencil_fill_with_text(&place, &(Stencil){0}, parts_of(row->record), id));
        fputs(" |", out.stream);
        print_cell(out, title_fault(snapshot, row->record) ? (Str){0} : row->title);
        print_cell(out, row->status);
        if (has_dates)
            print_cell(out, row->date);
        if (has_domains)
            print_cell(out, row->domain);
        fputc('\n', out.stream);
    }
    arena_free(&arena);
}
