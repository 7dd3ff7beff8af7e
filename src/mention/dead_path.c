/* A path that is no link: in a comment, a string, a code span or plain prose. */
#include "base/path.h"
#include "mention/citation.h"
#include "mention/numeral.h"
#include "mention/relink.h"
#include "record/page.h"
#include "repo/folder.h"
#include "words/lexicon.h"

static bool is_in_a_path(char c) {
    return is_alnum(c) || is_one_of(c, "-_./%+") || !is_ascii(c);
}

/* The path or URL whose `.md` is at `dot`, and that starts no earlier than `from`. Empty if it is
 * only a part of one, as after `$ROOT` or `other-repo:`, or before `.orig`. */
static Str path_around(Str text, size_t from, size_t dot) {
    /* Some scripts put no space between a word and a path. */
    static Pattern words = {.source = "^[^/]*[^\\x{0}-\\x{7FF}](?=[A-Za-z.])"};
    static Pattern scheme = {.source = "https?:$"};
    size_t end = dot + STR(".md").len + (str_at(text, dot + STR(".md").len) == 'x');
    size_t start = dot;
    while (start > from && dot - start < TEXT_REACH && is_in_a_path(text.data[start - 1]))
        start--;
    Str path = str_slice(text, start, end);
    char next = str_at(text, end);
    if (!str_has_any(path, "/") || is_alnum(next) ||
        (is_one_of(next, "-_.") && is_alnum(str_at(text, end + 1))))
        return (Str){0};
    Match match;
    if (str_starts(path, STR("//")))
        return pattern_find(&scheme, str_slice(text, from, start), &match)
                   ? str_through(match.group[0], path)
                   : (Str){0};
    char before = str_at(text, start - 1);
    if (is_one_of(before, "$}\\~") ||
        (is_one_of(before, ":@") && is_alnum(str_at(text, start - 2))) ||
        (path.data[0] == '/' && is_one_of(before, ")>*]@")))
        return (Str){0};
    bool has_words = !str_all(path, is_ascii) && pattern_find(&words, path, &match);
    return has_words ? str_from(path, match.group[0].len) : path;
}

/* The first reading that goes through a collection's folder. From within that, any path would stay
 * in it. Else a record's name counts from the root, since its folder may have moved. */
static Str reading_meant(const Catalog *catalog, StrList readings, Str written, Str tail) {
    EACH (const Str, reading, readings) {
        const Str *collection = catalog_collection_around(catalog, *reading);
        if (collection && !path_within(path_before_tail(*reading, tail), *collection))
            return *reading;
    }
    Identity page = page_identity((Str){0});
    bool is_a_records = written.data[0] != '.' && name_of_path(written).kind != NAME_PLAIN &&
                        catalog_find_name(catalog, &page, NULL, path_name(written)).count;
    return is_a_records ? tail : (Str){0};
}

/* False if the path is live on some reading, or does not concern the records. */
static bool find_base(const Workspace *workspace, Arena *arena, LinkTarget *dead) {
    Str written = path_decode(arena, dead->written);
    Str tail = path_tail(arena, written);
    StrList readings = path_readings(arena, dead->holder, written);
    Str path = reading_meant(&workspace->catalog, readings, written, tail);
    bool is_in_catalog = str_list_has(readings, path) &&
                         catalog_find_file(&workspace->catalog, path_folder(path), path_name(path));
    if (!path.len || is_in_catalog || target_kind(dead->written) != TARGET_FILE)
        return false;
    EACH (const Str, reading, readings)
        if (workspace_has(workspace, *reading) || files_buffer(&workspace->files, *reading))
            return false;
    Str start =
        str_starts(written, STR("../")) ? path_folder(dead->holder) : path_before_tail(path, tail);
    LinkBase *base = NEW(arena, LinkBase);
    *base = (LinkBase){BASE_FOLDER, workspace->root, path_join(arena, workspace->root, start),
                       str_slice(dead->written, 0, written.data[0] == '/'), .is_shared = true};
    dead->base = base;
    return true;
}

bool dead_path_next(PathScan *scan, Arena *arena, LinkTarget *dead) {
    const Workspace *workspace = scan->workspace;
    for (size_t gap; (gap = str_find(str_from(scan->text, scan->at), STR(".md"))) != NOT_FOUND;) {
        size_t dot = scan->at + gap;
        Str path = path_around(scan->text, scan->at, dot);
        scan->at = dot + STR(".md").len;
        *dead = (LinkTarget){scan->holder, path};
        if (!is_url(path)) {
            if (path.len && find_base(workspace, arena, dead))
                return true;
        } else if (target_of_own_url(arena, workspace->root, workspace->catalog.remotes, dead)) {
            path = target_follow(arena, dead->base, *dead);
            if (path_is_among_records(&workspace->catalog, path) && !workspace_has(workspace, path))
                return true;
        }
    }
    return false;
}

bool dead_paths_may_be_in(const Workspace *workspace, Str path, Str text) {
    Arena scratch = {0};
    bool found = dead_path_next(&(PathScan){workspace, path, text}, &scratch, &(LinkTarget){0});
    arena_free(&scratch);
    return found;
}

/* Sorted; those that overlap are one. */
static SpanList find_references(const TextFile *file) {
    Relations relations = file->record ? file->record->relations : (Relations){0};
    size_t most = file->links.count + relations.count;
    SpanList spans = {NEW_ARRAY(file->arena, Span, most), 0, most};
    EACH (const Link, link, file->links)
        PUSH(file->arena, &spans, span_of(file->text, link->source));
    EACH (const Relation, relation, relations)
        PUSH(file->arena, &spans, relation_span(file->record, relation));
    SORT(spans, spans_compare);
    SpanList apart = {spans.items, 0, most};
    EACH (const Span, span, spans) {
        if (!apart.count || span->start >= LAST(apart).end)
            PUSH(file->arena, &apart, *span);
        else if (span->end > LAST(apart).end)
            LAST(apart).end = span->end;
    }
    return apart;
}

/* In a document, links and relations have checks of their own. */
static bool is_checked_otherwise(TextFile *file, size_t offset) {
    if (!file->references) {
        SpanList references = find_references(file);
        file->references = arena_copy(file->arena, &references, sizeof references);
    }
    return spans_hold(file->references->items, file->references->count, sizeof(Span), offset);
}

/* Paths are not kept up in archived code either. */
static bool has_paths_of_its_day(const TextFile *file) {
    return text_is_history(file) ||
           (!file->record && folder_lies_in_archive(path_folder(file->path)));
}

/* Tests make records of their own, and templates and examples make them up. Prose does too, and
 * cites other repositories' and those to come. In code that is likelier than a wrong name only if
 * the number is another record's.
 */
static bool may_be_made_up(TextFile *file, size_t offset, Str path, Fit fit) {
    const Identity *first = file->names->workspace->catalog.identities.items;
    if (name_of_path(path).kind == NAME_PLAIN && name_of_path(first->path).kind != NAME_PLAIN)
        return true;
    if (file->body)
        return offset >= file->body_start;
    return fit || (!text_in_comment(file, offset) && path_holds_samples(file->path));
}

/* Its paths are often examples. */
static bool is_a_manual(const TextFile *file) {
    return !file->record && file->body && name_is_manual(file->path);
}

/* Whether git shows where the file went, or the name has most of the words of the one that fits. */
static bool is_likely_meant(Relinker *relinker, Relink relink, Str path, bool is_said) {
    return (relink.fit && renames_next(relinker_renames(relinker), path).path.len) ||
           (relink.record && is_said && is_majority(name_words_in(relink.record, path_name(path))));
}

/* A comment may hold a link, whose text then follows. */
static Link link_around(const TextFile *file, Str path) {
    Span span = span_of(file->text, path);
    Str before = text_before(file, span.start);
    Str opening = str_from(before, str_find_last(before, '['));
    Link link;
    if (opening.len &&
        link_read(str_from(file->text, span.start - opening.len), (LinkList){0}, &link) &&
        link.kind == LINK_INLINE && str_is_slice_of(path, link.target))
        return link;
    return (Link){LINK_DEFINITION, .source = path, .target = path};
}

static Str line_around(const TextFile *file, size_t offset) {
    return str_through(text_before(file, offset),
                       line_rest(str_slice(file->text, offset, offset + TEXT_REACH), 0));
}

/* `ADR-6 (doc/adr/0006-storage.md)` would name two records, if only the path got a new number. */
static bool leaves_old_number(TextFile *file, const DeadLink *dead) {
    FileName old = name_of_path(dead->target.written);
    if (!dead->relink.record || old.kind != NAME_NUMBERED ||
        str_to_number(old.number.digits) == dead->relink.record->number)
        return false;
    Span own = span_of(file->text, dead->link.source);
    Span line = span_of(file->text, line_around(file, own.start));
    for (Numeral numeral; numeral_next(file, &line.start, line.end, &numeral);)
        if (!span_holds(own, numeral.span.start) &&
            str_to_number(numeral.digits) == str_to_number(old.number.digits))
            return true;
    return false;
}

/* Whether `text` has the new path, or the new name, beside the old: it then tells of the move. */
static bool names_both(Str text, const DeadLink *dead) {
    Str now = dead->relink.path;
    bool keeps_name = str_contains(dead->target.written, path_name(now));
    return now.len && !str_contains(dead->target.written, now) &&
           str_contains(text, keeps_name ? now : path_name(now));
}

/* "Renumbered from …" */
static bool is_own_former_path(const TextFile *file, Str path, Str moved) {
    Str title = name_of_path(path).title;
    return str_equal(moved, file->path) ||
           (file->record && title.len && str_equal(title, file->identity->title));
}

static bool is_dead(Relinker *relinker, LinkTarget target, Str path) {
    if (target.base->branch.len)
        return url_is_gone(relinker, target);
    /* Nothing shows where a path counts from, so it may be from any folder. */
    return !workspace_only_lacks(relinker->snapshot->cache->workspace, path) &&
           !relinker_knows_tail(relinker, path_tail(relinker->arena, target.written));
}

DeadLink dead_path_of(Relinker *relinker, TextFile *file, LinkTarget target) {
    const Snapshot *snapshot = relinker->snapshot;
    size_t offset = span_of(file->text, target.written).start;
    Str path = target_follow(relinker->arena, target.base, target);
    if (is_checked_otherwise(file, offset) || has_paths_of_its_day(file) ||
        !is_dead(relinker, target, path))
        return (DeadLink){0};
    DeadLink dead = {link_around(file, target.written), target,
                     relink_find(relinker, file->identity, target)};
    if (relinker->glances)
        return dead;
    Str moved = renames_follow(relinker->arena, relinker_renames(relinker), path);
    bool is_said = text_is_prose(file, offset) || (!file->body && text_in_comment(file, offset));
    bool is_known =
        dead.relink.fit == FIT_SURE || (!text_is_plan_or_report(file) && !is_a_manual(file) &&
                                        (is_likely_meant(relinker, dead.relink, path, is_said) ||
                                         !may_be_made_up(file, offset, path, dead.relink.fit)));
    if ((!path_is_among_records(snapshot->catalog, path) && !str_is_set(moved)) || !is_known ||
        is_own_former_path(file, path, moved) || names_both(line_around(file, offset), &dead))
        return (DeadLink){0};
    /* A sample of output, or generated data such as a report, is of the day when it was made. */
    if (!is_said && ((file->body && text_in_code_block(file, offset)) ||
                     protection_reason(&file->names->protection, file->path, file->text)))
        return (DeadLink){0};
    /* A program that needed the file would fail by itself, so the path is old or made up. */
    if (!is_said && !file->body && settings_let_habits_stand(snapshot->settings))
        return (DeadLink){0};
    if (dead.relink.fit == FIT_SURE &&
        (!is_said || text_is_plan_or_report(file) || leaves_old_number(file, &dead) ||
         (file->body && names_both(file->text, &dead)) || str_has_any(dead.relink.path, " ()'\"")))
        dead.relink.fit = FIT_LIKELY;
    return dead;
}
