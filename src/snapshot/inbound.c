#include "snapshot/inbound.h"

#include "base/map.h"
#include "base/path.h"
#include "os/file.h"
#include "record/page.h"

static void note_anchors(const Workspace *workspace, const Settings *settings, Str path,
                         uint64_t *sections) {
    Arena scratch = {0};
    Str text;
    if (file_read(&scratch, path_join(&scratch, workspace->root, path), FILE_MAX_BYTES, &text,
                  NULL)) {
        Identity file = page_identity(path);
        Document document = document_open(&scratch, &file, text);
        Anchors anchors = anchors_read(&scratch, &(Viewpoint){&scratch, &workspace->catalog, &file},
                                       &document, settings);
        EACH (const Anchor, anchor, anchors)
            sections[anchor->target->index] |= UINT64_C(1) << anchor->section;
    }
    arena_free(&scratch);
}

const uint64_t *inbound_sections(Workspace *workspace, const Settings *settings) {
    uint64_t *sections = NEW_ARRAY(workspace->arena, uint64_t, workspace->catalog.record_count);
    Arena scratch = {0};
    Map records = {.arena = &scratch};
    for (FileId file = 0; file < workspace->catalog.record_count; file++)
        map_add(&records, files_get(&workspace->files, file)->path);
    StrList paths = workspace_tree(workspace);
    EACH (const Str, path, paths)
        if (name_is_markdown(*path) && !map_get(&records, *path))
            note_anchors(workspace, settings, *path, sections);
    arena_free(&scratch);
    return sections;
}
