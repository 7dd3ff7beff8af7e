/* Finds and reads the templates from which a collection's records are written. */
#include "snapshot/snapshot.h"

#include "base/lines.h"
#include "base/path.h"
#include "os/folder.h"
#include "record/page.h"
#include "words/lexicon.h"
#include "yaml/edit.h"

/* The nearest, and of those the one with the plainest name; empty if there is none. */
static Str find_template(const Workspace *workspace, Str place) {
    Str best = {0};
    size_t best_depth = 0;
    EACH (const Str, path, workspace->templates) {
        Str folder = path_folder(*path);
        if (LISTED_LENGTH(path_name(folder), ANY_LANGUAGE, templates))
            folder = path_folder(folder);
        if (path_within(place, folder) && (!best.len || folder.len > best_depth ||
                                           (folder.len == best_depth && path->len < best.len))) {
            best = *path;
            best_depth = folder.len;
        }
    }
    return best;
}

/* Away from the records, the name must say what it is for: `adr-template.md`, or in a folder of
 * templates, `adr.md`. */
static bool is_for_records(Str name, bool is_among_templates) {
    static Pattern for_records = {.source = "(?i)(?<![a-z])m?adr(?![a-z])"};
    Str stem = name_stem(name);
    return name_is_markdown(name) &&
           ((is_among_templates && prefix_is_usual(stem)) ||
            (title_is_only_template(stem) && pattern_find(&for_records, stem, NULL)));
}

/* In `folder`, or else in its `templates`; empty if there is none. */
static Str find_template_in(Arena *arena, const Workspace *workspace, Str folder,
                            bool is_of_templates) {
    Str best = {0};
    Str below = {0};
    FolderListing listing;
    if (!folder_read(arena, path_join(arena, workspace->root, folder), &listing, NULL))
        return best;
    EACH (const FolderEntry, entry, listing) {
        Str name = entry->name;
        if (entry->kind == FILE_REGULAR && name.data[0] != '.' &&
            is_for_records(name, is_of_templates) && (!best.len || str_compare(name, best) < 0))
            best = name;
        if (entry->kind == FILE_FOLDER && !is_of_templates &&
            LISTED_LENGTH(str_trim_set(name, "_"), ANY_LANGUAGE, templates) &&
            (!below.len || str_compare(name, below) < 0))
            below = name;
    }
    if (best.len)
        return path_join(arena, folder, best);
    return below.len ? find_template_in(arena, workspace, path_join(arena, folder, below), true)
                     : best;
}

Str template_for(Arena *arena, const Workspace *workspace, Str place) {
    Str path = find_template(workspace, place);
    return path.len || !place.len ? path
                                  : find_template_in(arena, workspace, path_folder(place), false);
}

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
