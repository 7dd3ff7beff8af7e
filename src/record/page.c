#include "record/page.h"

#include "base/path.h"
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

bool page_matters(const Identity *identity, Str text, const Catalog *catalog) {
    if (text.len > FILE_MAX_BYTES || str_find_char(text, '\0') != NOT_FOUND)
        return false;
    if (catalog_is_collection(catalog, identity->folder) && page_may_be_index(identity->path))
        return true;
    Arena scratch = {0};
    bool matters = text_may_link_to_records(&(Viewpoint){&scratch, catalog, identity}, text);
    arena_free(&scratch);
    return matters;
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
