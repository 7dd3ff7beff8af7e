/* The template that a new record starts from. */
#include "commands/new_record.h"

#include "base/path.h"
#include "base/utf8.h"
#include "forms/body.h"
#include "os/file.h"
#include "repo/templates.h"

/* A record under a template's name: its title asks for nothing, and it has chosen an option by
 * name, or was accepted on a real day. Prose alone proves nothing, as guidance is prose too. */
static bool is_filled_in(const NewRecord *record, Str text) {
    static Pattern asks = {.source = "(?i)[\\[{<]|xx|nnn|title|template|(?<!\\d)0+(?!\\d)"};
    static Pattern chosen = {.source = "(?mi)^chosen option: \"(?!option)[^\"\\[{<]+\""};
    static Pattern has_gaps = {.source = "\\{.*\\}|\\[[^]]{2,}\\](?![(\\[:])|<!--|<[^>:]+>|YYYY"};
    static Pattern accepted = {.source = "(?mi)^\\W*(?:status\\W+)?accepted\\W*$"};
    static Pattern day = {.source = "\\b20\\d\\d-\\d\\d-\\d\\d\\b"};
    Frontmatter frontmatter;
    Problem problem;
    size_t start = frontmatter_locate(text, &frontmatter, &problem) ? frontmatter.end : 0;
    Markdown body = markdown_read(record->arena, text, (Span){start, text.len});
    size_t title = body_title(&body, record->snapshot->settings);
    return title != NOT_FOUND && !pattern_find(&asks, markdown_content(&body, title), NULL) &&
           !pattern_find(&has_gaps, str_from(text, start), NULL) &&
           (pattern_find(&chosen, text, NULL) ||
            (pattern_find(&accepted, text, NULL) && pattern_find(&day, text, NULL)));
}

bool new_template(const NewRecord *record, const Workspace *workspace, Str place, Str *form,
                  Error *error) {
    Str path = template_for(record->arena, workspace, place);
    Str text = {0};
    if (path.len && !file_read(record->arena, path_join(record->arena, workspace->root, path),
                               FILE_MAX_BYTES, &text, error))
        return false;
    if (text.len > FILE_MAX_BYTES || !utf8_is_valid(text) || str_find_char(text, '\0') != NOT_FOUND)
        return error_set(error, ERROR_FILE, "the template %.*s is not UTF-8 text of at most 16 MiB",
                         FMT(workspace_show(workspace, record->arena, path)));
    bool serves = str_trim(text).len && !(record->models.count && is_filled_in(record, text));
    *form = serves ? text : (Str){0};
    return true;
}
