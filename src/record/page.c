#include "record/page.h"

#include "base/path.h"
#include "base/utf8.h"
#include "record/page_lists.h"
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

static SlipScan scan_page(RecordSource source, const Catalog *catalog) {
    Arena scratch = {0};
    SlipScan scan = slips_scan(
        &(LinkOrigin){{&scratch, catalog, source.identity}, source.root, true}, source.text);
    arena_free(&scratch);
    return scan;
}

static bool may_list_records(RecordSource source, const Catalog *catalog, SlipScan scan) {
    return (scan.links_to_records || catalog_is_collection(catalog, source.identity->folder)) &&
           page_may_be_index(source.identity->path);
}

static bool is_text(Str text) {
    return text.len <= FILE_MAX_BYTES && str_find_char(text, '\0') == NOT_FOUND;
}

bool page_matters(RecordSource source, const Catalog *catalog) {
    SlipScan scan = is_text(source.text) ? scan_page(source, catalog) : (SlipScan){0};
    return scan.reach || (is_text(source.text) && may_list_records(source, catalog, scan));
}

static Record *read_scanned(Arena *arena, RecordSource source, const Settings *settings,
                            const Catalog *catalog, SlipScan scan) {
    Record *page = NEW(arena, Record);
    *page = (Record){source.identity, settings,
                     .document = {source.text, .head_end = source.text.len}, .is_page = true};
    Frontmatter *frontmatter = &page->document.frontmatter;
    Problem problem;
    if (!frontmatter_locate(source.text, frontmatter, &problem))
        *frontmatter = (Frontmatter){.end = utf8_bom_length(source.text)};

    Arena scratch = {0};
    bool has_lists = may_list_records(source, catalog, scan);
    Markdown body = markdown_read(has_lists ? arena : &scratch, source.text,
                                  (Span){frontmatter->end, source.text.len});
    if (scan.reach)
        page->slips = slips_read(
            arena, &(LinkOrigin){{&scratch, catalog, source.identity}, source.root, true}, &body,
            settings);
    if (suppressions_reach(source.text))
        page->suppressions = suppressions_read(arena, &scratch, &page->document, &body);
    if (has_lists)
        page->lists = page_lists_read(arena, page, catalog, body);
    arena_free(&scratch);
    return page;
}

Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog) {
    return read_scanned(arena, source, settings, catalog, scan_page(source, catalog));
}

Record *page_read_if_it_matters(Arena *arena, RecordSource source, const Settings *settings,
                                const Catalog *catalog) {
    SlipScan scan = is_text(source.text) ? scan_page(source, catalog) : (SlipScan){0};
    if (!scan.reach && !(may_list_records(source, catalog, scan) && is_text(source.text)))
        return NULL;
    source.text = str_copy(arena, source.text);
    return read_scanned(arena, source, settings, catalog, scan);
}

Record *template_read(Arena *arena, RecordSource source, const Settings *settings,
                      const Catalog *catalog) {
    source.root = (Str){0};
    Record *template = record_read(arena, source, settings, catalog);
    template->is_page = template->is_template = true;
    return template;
}
