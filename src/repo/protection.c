#include "repo/protection.h"

#include "base/lines.h"
#include "base/path.h"
#include "base/pattern.h"
#include "os/folder.h"
#include "repo/name.h"
#include "words/edit_ban.h"
#include "words/lexicon.h"
#include "yaml/frontmatter.h"

/* A licence may come before a generator's notice, and imports before a migration's class. */
enum { HEAD_LINES = 40, HEAD_BYTES = 4096 };

Protection protection_make(Arena *arena, const Workspace *workspace) {
    return (Protection){&workspace->catalog,
                        git_attributes_make(arena, "linguist-generated", workspace->root),
                        git_attributes_make(arena, "linguist-vendored", workspace->root),
                        workspace->root,
                        {.arena = arena},
                        {.arena = arena},
                        {.arena = arena}};
}

bool path_is_changelog(Str path) {
    static Pattern changelog = {
        .source = "(?i)(?:^|/)(?:(?:[^/]*change-?log|changes|history|news|releases|"
                  "release[-_]?notes)(?:[-_.]v?\\d[\\dx.]*|[-_.][a-z]{2}(?:[-_][a-z]{2,4})?(?=\\.)|"
                  "[-_.](?:old|archive))?|"
                  "\\.?(?:change-?logs?(?:\\.d)?|changeset|release[-_]?notes)/(?:.*/)?[^/]+?"
                  "(?=\\.))(?:\\.(?:mdx?|markdown|txt|rst|adoc))?$"};
    return pattern_find(&changelog, path, NULL);
}

static const char *reason_by_path(Str path) {
    static struct {
        Pattern path;
        const char *reason;
    } KINDS[] = {
        {{"(?i)\\.lock(?:file|\\.hcl)?$|[-.]lock\\.(?:json|ya?ml)$|"
          "(?<![^/])(?:npm-shrinkwrap\\.json|go\\.(?:work\\.)?sum|Package\\.resolved)$"},
         "is a lock file"},
        {{"\\.(?:patch|diff)$"}, "is a patch"},
        {{"(?<![^/])(?:_*generated_*|dist)/|\\.(?:generated|gen)\\.\\w+$"},
         "is generated, by its path"},
    };
    for (size_t i = 0; i < COUNT_OF(KINDS); i++)
        if (pattern_find(&KINDS[i].path, path, NULL))
            return KINDS[i].reason;
    return path_is_changelog(path) ? "is a changelog" : NULL;
}

static bool is_minified(Str path, Str text) {
    enum { LONGEST_MEAN_LINE = 250 };
    static Pattern minifiable = {.source = "(?i)\\.(?:[cm]?js|css)$"};
    static Pattern named = {.source = "(?i)[-.]min\\.[a-z]+$|\\.(?:[cm]?js|css)\\.map$"};
    if (!name_is_markdown(path) && pattern_find(&named, path, NULL))
        return true;
    if (!pattern_find(&minifiable, path, NULL))
        return false;
    size_t lines = 0;
    for (size_t at = 0; at < text.len; at = line_next(text, at))
        lines++;
    return text.len > lines * LONGEST_MEAN_LINE;
}

/* Once one is applied, a database keeps its checksum. */
static bool is_migration(Str path, Str head) {
    static Pattern named = {
        .source = "(?i)(?:^|/)(?:"
                  "(?:[VUB]?\\d[^/]*|R__[^/]*|\\d+[-_][^/]*/[^/]*)\\.[sc]ql|" /* Flyway, Prisma */
                  "V\\d[\\d._]*__[^/]*|"                                      /* Flyway's classes */
                  "[^/]*migrat[^/]*/(?:.*\\.[sc]ql|(?:m|Version)?\\d{3}[^/]*)|" /* Django, Knex */
                  "(?:alembic|migrations)/versions/[^/]*|"
                  "\\d{14}[-_][^/]*\\.(?:rb|cs|exs|go|php|py|[cm]?[jt]s))$"}; /* Rails, EF */
    static Pattern declared = {
        .source = "(?m)^\\W*(?:databaseChangeLog\\b|liquibase formatted|down_revision\\b|"
                  "\\+goose Up|migrate:up)|^[\\w \\t]*class \\w+\\W+(?:\\w+ )?"
                  "(?:ActiveRecord::Migration|migrations\\.Migration|Migration(?:Interface)?)\\b"};
    return !name_is_document(path) &&
           (pattern_find(&named, path, NULL) || pattern_find(&declared, head, NULL));
}

/* As `sha256sum` writes them, with or without `--tag`. It ran in `folder`, or in the root. */
static void read_checksums(Map *listed, Str folder, Str text) {
    static Pattern entry = {.source = "^(?|[[:xdigit:]]{32,} [ *]?(.+)|\\w+ ?\\((.+)\\) ?= \\w+)$"};
    while (text.len) {
        Match match;
        if (!pattern_find(&entry, str_trim(str_slice(str_cut(&text, '\n'), 0, HEAD_BYTES)), &match))
            continue;
        map_add(listed, path_join(listed->arena, folder, match.group[1]));
        if (path_within(match.group[1], folder))
            map_add(listed, match.group[1]);
    }
}

/* A frozen archive has a list of checksums in its folder or above, which any edit would break. */
static bool is_checksummed(Protection *protection, Str path) {
    static Pattern list = {
        .source = "(?i)(?:^|[-_.])(?:(?:sha\\d*|md5|b2)sums?|sha\\d+|md5|checksums?)(?:\\.txt)?$"};
    Arena *arena = protection->searched.arena;
    for (Str folder = str_copy(arena, path); path_has_name(folder);) {
        folder = path_folder(folder);
        if (!map_add(&protection->searched, folder))
            break;
        Str absolute = path_join(arena, protection->root, folder);
        FolderListing listing = {0};
        folder_read(arena, absolute, &listing, NULL);
        EACH (const FolderEntry, entry, listing) {
            Str text;
            if (pattern_find(&list, entry->name, NULL) &&
                file_read(arena, path_join(arena, absolute, entry->name), FILE_MAX_BYTES, &text,
                          NULL))
                read_checksums(&protection->checksummed, folder, text);
        }
    }
    return map_get(&protection->checksummed, path) != NULL;
}

/* In Markdown it takes in any frontmatter, and ends with the first section's heading. */
static Str head_of(Str text, bool is_markdown) {
    Frontmatter frontmatter = {0};
    if (is_markdown)
        frontmatter_locate(text, &frontmatter, &(Problem){0});
    size_t end = frontmatter.end;
    text = str_slice(text, 0, end + HEAD_BYTES);
    for (size_t lines = 0; lines < HEAD_LINES && end < text.len; lines++) {
        if (is_markdown && str_starts(str_from(text, end), STR("##")))
            break;
        end = line_next(text, end);
    }
    return str_slice(text, 0, end);
}

/* The first comment says that it is, or the lines below that. */
static bool opens_generated_block(Str comment, Str below) {
    enum { NOTICE_LINES = 4 };
    static Pattern notice = WORDS("(?&generated)|(?&do_not_edit)");
    size_t end = 0;
    for (size_t lines = 0; lines <= NOTICE_LINES && end < below.len; lines++)
        end = line_next(below, end);
    return pattern_find(&notice, comment, NULL) || edit_ban_in(str_slice(below, 0, end), true);
}

static SpanList find_generated_blocks(Arena *arena, Str text) {
    static Pattern marker = {
        .source =
            "(?im)^<!--[^>\\n]{0,80}?(?<![a-z])(?:(begin|start)|end|stop)(?![a-z])[^>]{0,400}>"};
    SpanList blocks = {0};
    size_t start = NOT_FOUND;
    Str rest = text;
    for (Match match; pattern_next(&marker, &rest, &match);) {
        size_t at = span_of(text, match.group[0]).start;
        if (start == NOT_FOUND && match.group[1].len &&
            opens_generated_block(match.group[0], rest)) {
            start = at;
        } else if (start != NOT_FOUND && !match.group[1].len) {
            PUSH(arena, &blocks,
                 (Span){start, at + 1}); /* A last row goes in before the comment. */
            start = NOT_FOUND;
        }
    }
    return blocks;
}

bool protection_covers_block(Protection *protection, Str path, Str text, size_t offset) {
    SpanList *blocks = map_get(&protection->blocks, path);
    if (!blocks) {
        blocks = MAP_ENTRY(&protection->blocks, path, SpanList);
        *blocks = find_generated_blocks(protection->blocks.arena, text);
    }
    return spans_hold(blocks->items, blocks->count, sizeof(Span), offset);
}

/* Teams mark their own docs so, to keep them out of a forge's count of languages. */
static bool is_marked_vendored(Protection *protection, Str path) {
    return !name_is_markdown(path) && git_attributes_mark(&protection->vendored, path);
}

bool protection_takes_for_vendored(Protection *protection, Str path, Str text) {
    return is_minified(path, text) || is_marked_vendored(protection, path);
}

const char *protection_reason(Protection *protection, Str path, Str text) {
    const Identity *known =
        catalog_find_file(protection->catalog, path_folder(path), path_name(path));
    bool is_markdown = name_is_markdown(path);
    Str head = head_of(text, is_markdown);
    if (is_minified(path, text))
        return "is minified";
    if (is_migration(path, head))
        return "is a database migration";
    const char *reason = known && known->role == ROLE_RECORD ? NULL : reason_by_path(path);
    if (reason)
        return reason;
    if (edit_ban_in(head, is_markdown) == BAN_ON_FILE)
        return "says that it is generated or not to be edited";
    if (git_attributes_mark(&protection->generated, path))
        return "is marked linguist-generated";
    if (is_marked_vendored(protection, path))
        return "is marked linguist-vendored";
    return is_checksummed(protection, path) ? "is listed in a file of checksums" : NULL;
}
