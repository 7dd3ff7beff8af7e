#include "snapshot/snapshot.h"

#include "base/lines.h"
#include "record/page.h"
#include "repo/templates.h"
#include "yaml/edit.h"

/* `status: {proposed | superseded by [X](x.md)}` is no YAML until it is quoted. */
static Str quote_placeholders(Arena *arena, const Document *broken) {
    static Pattern placeholder = {.source = "^[\\w-]+: +([{[].*?)\\h*$"};
    Str text = broken->text;
    SpliceList quotes = {0};
    Match match;
    for (size_t at = broken->frontmatter.yaml.start; at < broken->frontmatter.yaml.end;
         at = line_next(text, at))
        if (pattern_find(&placeholder, line_rest(text, at), &match))
            PUSH(arena, &quotes,
                 (Splice){span_of(text, match.group[1]),
                          scalar_write(arena, match.group[1], STYLE_DOUBLE, false)});
    text = splices_apply(arena, text, quotes);
    Frontmatter frontmatter = document_open(arena, NULL, text).frontmatter;
    return requote(arena, text, &frontmatter, &quotes) ? splices_apply(arena, text, quotes) : text;
}

const Record *template_of_text(const Snapshot *snapshot, Str path, Str text) {
    Arena *arena = snapshot->templates->arena;
    Identity *identity = NEW(arena, Identity);
    *identity = page_identity(path);
    return template_read(arena, (RecordSource){identity, text}, snapshot->settings,
                         snapshot->catalog);
}

static const Record *read_template(const Snapshot *snapshot, Str place) {
    const Workspace *workspace = snapshot->cache->workspace;
    Arena *arena = snapshot->templates->arena;
    Str path = template_for(arena, workspace, place);
    Str text = path.len ? files_peek(&workspace->files, arena, path, FILE_MAX_BYTES) : (Str){0};
    const Record *template = str_trim(text).len ? template_of_text(snapshot, path, text) : NULL;
    if (template && record_is_broken(template))
        template = template_of_text(snapshot, path, quote_placeholders(arena, &template->document));
    return template;
}

const Record *snapshot_template(const Snapshot *snapshot, Str place) {
    void **known = map_slot(snapshot->templates, place);
    if (!*known) {
        const Record *template = read_template(snapshot, place);
        *known = arena_copy(snapshot->templates->arena, &template, sizeof(const Record *));
    }
    return *(const Record **)*known;
}
