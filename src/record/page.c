#include "record/page.h"

#include "base/path.h"
#include "base/utf8.h"

bool page_may_be(Str path) {
    Str name = name_stem(path_name(path));
    return name_is_markdown(path) && !str_contains_fold(path, STR("template")) &&
           !str_contains_fold(path, STR("changelog")) &&
           !str_among(name, "changes|history|news|releases|release-notes|release_notes") &&
           !str_contains(path, STR(".changeset/"));
}

bool page_may_be_index(Str path) {
    Str name = name_stem(path_name(path));
    return str_contains_fold(name, STR("readme")) || str_contains_fold(name, STR("index")) ||
           str_among(name, "toc");
}

Identity page_identity(Str path) {
    return (Identity){.path = path,
                      .folder = path_folder(path),
                      .id = path,
                      .collection = SIZE_MAX,
                      .role = ROLE_COMPANION};
}

bool page_matters(RecordSource source, const Catalog *catalog) {
    if (source.text.len > FILE_MAX_BYTES || str_find_char(source.text, '\0') != NOT_FOUND)
        return false;
    Arena scratch = {0};
    SlipScan scan = slips_scan(
        &(LinkOrigin){{&scratch, catalog, source.identity}, source.root, true}, source.text);
    arena_free(&scratch);
    bool is_among_records = str_list_has(catalog->collections, source.identity->folder);
    return scan.reach || (page_may_be_index(source.identity->path) &&
                          (scan.links_to_records || is_among_records));
}

Record *page_read(Arena *arena, RecordSource source, const Settings *settings,
                  const Catalog *catalog) {
    Record *page = NEW(arena, Record);
    *page = (Record){
        source.identity, settings, {source.text, .head_end = source.text.len}, .is_page = true};
    Frontmatter *frontmatter = &page->document.frontmatter;
    Problem problem;
    if (!frontmatter_locate(source.text, frontmatter, &problem))
        *frontmatter = (Frontmatter){.end = utf8_bom_length(source.text)};

    Arena scratch = {0};
    Markdown body = markdown_read(&scratch, source.text, (Span){frontmatter->end, source.text.len});
    page->slips =
        slips_read(arena, &(LinkOrigin){{&scratch, catalog, source.identity}, source.root, true},
                   &body, settings);
    if (suppressions_reach(source.text))
        page->suppressions = suppressions_read(arena, &scratch, &page->document, &body);
    arena_free(&scratch);
    return page;
}
