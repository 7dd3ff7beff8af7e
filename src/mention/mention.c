/* Finds the numbers, and asks in turn what each could be; then the links and names with none. */
#include "mention/mention.h"

#include "base/path.h"
#include "markdown/anchor.h"
#include "mention/numeral.h"
#include "repo/folder.h"
#include "tools/target.h"

static Mention numeral_read(const Numeral *numeral);

/* The numeral as it goes with a name in `part` that has its number: the first record's, else the
 * last. A folder on the way may have that number too. */
static Mention going_with(const Numeral *numeral, MentionKind kind, Str part) {
    Span span = span_of(numeral->file->text, part);
    Mention mention = {0};
    for (Numeral other; numeral_next(numeral->file, &span.start, span.end, &other);) {
        Mention name = str_equal(digits_key(other.digits), digits_key(numeral->digits))
                           ? numeral_as_name(&other)
                           : (Mention){0};
        if (name.kind != MENTION_NAME)
            continue;
        mention = mention_in_doubt(mention_at(kind, numeral, name.candidates), name.doubt.certainty,
                                   name.doubt.reason);
        if (name.candidates.count && name.candidates.items[0]->is_record)
            break;
    }
    return mention;
}

/* The link in whose text or title the number lies. Code has such links too, in its comments. */
static bool find_link(const Numeral *numeral, Link *link) {
    enum { NEAREST_BRACKETS = 4 };
    const TextFile *file = numeral->file;
    size_t start = numeral->span.start;
    size_t tried = 0;
    for (size_t at = start; at-- > 0 && start - at < TEXT_REACH && tried < NEAREST_BRACKETS;) {
        if (!is_one_of(file->text.data[at], "[<"))
            continue;
        tried++;
        Str rest = str_from(file->text, at);
        if ((link_read(rest, file->definitions, link) || link_read_element(rest, link)) &&
            link->target.len &&
            (str_is_slice_of(numeral->digits, link->text) ||
             str_is_slice_of(numeral->digits, link->title)))
            return true;
    }
    return false;
}

static bool is_shaped_like_an_id(const Numeral *numeral) {
    EACH (Named *const, named, numeral->named)
        if (id_prefix_start(numeral->file, numeral->span.start, &(*named)->identity) != NOT_FOUND &&
            (*named)->is_record)
            return true;
    return numeral->is_padded && !is_alnum(str_last(str_trim_end(numeral->before, "-_")));
}

/* `3. Title`, `3: Title` and `3`, but neither `3 tiers` nor `3.5`. */
static bool numbers_what_follows(Str after) {
    static Pattern numbering = {
        .source = "^[*_`]*(?:\\s*$|\\s*\\||\\\\?[.:)](?!\\d)|\\s+[-\\x{2013}\\x{2014}]\\s)"};
    return pattern_find(&numbering, after, NULL);
}

/* In a link that leads to no name of ours with that number. */
static Mention in_another_link(const Numeral *numeral, const Link *link, Str before) {
    FileName name = name_of_path(link_path(link->target));
    bool is_numbered = name.kind == NAME_NUMBERED && name_is_document(link->target);
    bool is_torn = is_numbered && !str_has_any(before, "0123456789");
    /* Another project's record, since none of ours has that name. */
    if (is_url(link->target) && is_numbered && name.title.len &&
        str_equal(digits_key(name.number.digits), digits_key(numeral->digits)))
        return (Mention){MENTION_LINK_TEXT};
    if (numeral->file->has_own_ids || (!is_url(link->target) && !is_torn))
        return (Mention){0};
    Mention id = numeral_as_id(numeral, false);
    if (id.candidates.count && !is_shaped_like_an_id(numeral))
        return (Mention){0};
    return mention_in_doubt(id, MAY_BE_ANOTHER_PROJECTS,
                            is_torn ? "its link leads to another file" : "its link is a URL");
}

static Mention as_link_text(const Numeral *numeral) {
    TextFile *file = numeral->file;
    Link link;
    if (!find_link(numeral, &link))
        return (Mention){0};
    Span words = span_of(file->text, link.text);
    Str before = str_slice(file->text, words.start, numeral->span.start);
    Str after = str_slice(file->text, numeral->span.end, words.end);
    Mention mention = going_with(numeral, MENTION_LINK_TEXT, link.target);
    if (!mention.kind)
        return in_another_link(numeral, &link, before);
    if (link.is_contested)
        mention = mention_in_doubt(mention_at(MENTION_LINK_TEXT, numeral, numeral->named), LIKELY,
                                   "its label is defined twice");
    bool leads = span_holds(words, numeral->span.start) && !str_trim_set(before, "*_`#[ ").len;
    /* `[3]` is a footnote's mark, whatever it is defined as. */
    bool is_mark = link.kind == LINK_REFERENCE && !after.len;
    Str rest_of_name = str_trim_end(str_slice(file->text, numeral->span.start, words.end), "*_`");
    bool repeats_name =
        rest_of_name.len > numeral->digits.len + 1 && str_contains(link.target, rest_of_name);
    bool is_the_number = is_shaped_like_an_id(numeral) || repeats_name ||
                         (leads && !is_mark && numbers_what_follows(after));
    return is_the_number ? mention : (Mention){MENTION_LINK_TEXT};
}

static Mention as_row_number(const Numeral *numeral) {
    TextFile *file = numeral->file;
    static Pattern row_start = {.source = "^\\s*(?:[-*+]\\s+|\\|\\s*)?[*_`\\[#\"']*"
                                          "(?:" ID_ANY_PREFIX ID_GAP ")?$"};
    if ((!file->body && !text_is_yaml(file)) || file->record)
        return (Mention){0};
    Str before = numeral->before;
    Str after = numeral->after;
    /* `3. [Cache](0003-cache.md)` is shown with its place in the list, whatever is written. */
    if (file->is_index && !str_trim(before).len && str_starts(after, STR(". ")))
        return mention_in_doubt(going_with(numeral, MENTION_ROW_NUMBER, after), MAY_BE_NO_ID,
                                "it numbers an item of a list");
    bool is_id = is_shaped_like_an_id(numeral);
    bool ends_cell = str_at(str_trim_set(after, "*_` "), 0) == '|';
    bool fills_cell = ends_cell && str_last(str_trim_end(before, "*_` ")) == '|';
    bool is_row = ends_cell || is_one_of(str_at(str_trim(before), 0), "-*+|");
    bool leads = is_row && pattern_find(&row_start, before, NULL);
    bool is_plain = (file->is_index || text_is_yaml(file)) &&
                    !is_alnum(str_last(str_trim_end(before, "-_# "))) &&
                    numbers_what_follows(after);
    if (!(leads && (is_id || is_plain)) && !(fills_cell && is_id && file->is_index))
        return (Mention){0};
    /* `053-other-slug` is another file, whatever else the row names. */
    if (is_one_of(str_at(after, 0), "-_") &&
        (is_alnum(str_at(after, 1)) || !is_ascii(str_at(after, 1))))
        return (Mention){0};
    Mention mention =
        going_with(numeral, MENTION_ROW_NUMBER, leads ? after : str_through(before, after));
    /* `0053+` means all later ones too. */
    bool runs_on = is_one_of(str_at(after, 0), "+*") && !ends_cell;
    return mention.kind || !is_id || !file->is_index || runs_on ? mention
                                                                : numeral_as_id(numeral, true);
}

/* The page that a link's path names; NULL if it is no Markdown. */
static TextFile *page_at(TextFile *file, Str written) {
    Arena *arena = file->arena;
    Workspace *workspace = file->names->workspace;
    TextFile *page = file;
    if (written.len) {
        Str path = target_path(workspace, arena, (LinkTarget){file->path, written});
        const Identity *record = link_leads_to(
            &(Viewpoint){arena, &workspace->catalog, file->identity}, &(Link){.target = written});
        path = record && !file_is_regular(path_join(arena, workspace->root, path)) ? record->path
                                                                                   : path;
        void **known = map_slot(&file->pages, path);
        if (!*known && name_is_markdown(path))
            *known =
                text_file_make(file->names, arena, path,
                               files_peek(&workspace->files, arena, path, FILE_MAX_BYTES), NULL);
        page = *known;
    }
    return page && page->body ? page : NULL;
}

/* The heading that `fragment` is made from; NULL if there is none. */
static const Str *heading_of(TextFile *page, Str fragment) {
    Arena *arena = page->arena;
    if (!page->headings.arena) {
        page->headings.arena = arena;
        for (size_t line = 0; line < page->body->lines.count; line++) {
            Str heading = markdown_content(page->body, line);
            if (markdown_is_heading(page->body, line))
                *map_slot(&page->headings, anchor_letters(arena, heading)) =
                    arena_copy(arena, &heading, sizeof heading);
        }
    }
    return map_get(&page->headings, anchor_letters(arena, path_decode(arena, fragment)));
}

static Mention as_fragment(const Numeral *numeral) {
    static Pattern fragment = {.source = "(?<![^\\s(\"'<])([^\\s#(\"'<]*)#([\\w%-]*)$"};
    TextFile *file = numeral->file;
    Arena *arena = file->arena;
    Match match;
    if (!str_has_any(numeral->before, "#") || !pattern_find(&fragment, numeral->before, &match) ||
        text_url_before(file, numeral->span.start).len)
        return (Mention){0};
    Str rest = str_slice(numeral->after, 0, str_until(numeral->after, " \t)>\"']|"));
    /* A lone `#12` is an issue's number. */
    TextFile *page = match.group[0].len > 1 || rest.len ? page_at(file, match.group[1]) : NULL;
    const Str *heading = page ? heading_of(page, str_through(match.group[2], rest)) : NULL;
    if (!heading || str_has_any(*heading, "#"))
        return (Mention){0};
    /* The fragment's letters up to the number are the heading's. */
    size_t place = anchor_letters(arena, path_decode(arena, match.group[2])).len;
    Span span = span_of(page->text, *heading);
    size_t at = span.start;
    for (Numeral there; numeral_next(page, &at, span.end, &there);) {
        if (anchor_letters(arena, str_slice(page->text, span.start, there.span.start)).len != place)
            continue;
        Mention in_heading = numeral_read(&there);
        Mention mention = mention_at(MENTION_FRAGMENT, numeral, in_heading.candidates);
        if (in_heading.doubt.reason ||
            protection_reason(&file->names->protection, page->path, page->text))
            return mention_in_doubt(mention, LIKELY, "its heading was left as it is");
        return mention;
    }
    return (Mention){0};
}

/* Texts are full of numbers, most of which are not worth the further questions. */
static bool is_just_a_number(const Numeral *numeral) {
    const TextFile *file = numeral->file;
    Str before = numeral->before;
    if (str_last(before) == '.' && is_digit(str_at(before, before.len - 2)))
        return true;
    if (numeral->is_padded || (numeral->named.count && (file->body || text_is_yaml(file))))
        return false;
    char opener = str_last(str_trim_end(numeral->before, "*_`"));
    if (is_one_of(opener, "#/") ||
        (is_one_of(opener, "[>") && is_one_of(str_at(numeral->after, 0), "].:) <*_`")))
        return false;
    return !spellings_occur_in(&file->names->spellings, numeral->before);
}

static Mention numeral_read(const Numeral *numeral) {
    static Mention (*const QUESTIONS[])(const Numeral *) = {
        as_fragment, as_link_text, numeral_as_relation, numeral_as_own_number, as_row_number};
    Mention mention = numeral_as_name(numeral);
    /* Of two files with that name, a link's text means the one that it leads to. */
    if ((mention.doubt.reason || mention.candidates.count > 1) &&
        !text_url_before(numeral->file, numeral->span.start).len) {
        Mention text = as_link_text(numeral);
        return text.candidates.count && !text.doubt.reason ? text : mention;
    }
    if (mention.kind || numeral->runs_on || is_just_a_number(numeral))
        return mention;
    if (numeral->file->has_own_ids)
        return as_link_text(numeral);
    for (size_t i = 0; i < COUNT_OF(QUESTIONS) && !mention.kind; i++)
        mention = QUESTIONS[i](numeral);
    return mention.kind ? mention : numeral_as_id(numeral, false);
}

static void add(const TextFile *file, Mention mention, MentionList *mentions) {
    if (mention.candidates.count || mention.kind == MENTION_ID || mention.kind == MENTION_DEAD_PATH)
        PUSH(file->arena, mentions, mention);
}

static bool has_room(TextFile *file, const MentionList *mentions) {
    file->is_cut_short |= file->most_mentions && mentions->count >= file->most_mentions;
    return !file->is_cut_short;
}

static void add_unnumbered_names(TextFile *file, Span lines, MentionList *mentions) {
    for (size_t at = lines.start; at < lines.end && file->names->by_first_word.count; at++) {
        Str word = first_word(str_from(file->text, at));
        Numeral start = {file, {at, at}, .named = names_with_first_word(file->names, word)};
        if (word.len && start.named.count && has_room(file, mentions))
            add(file, numeral_as_name(&start), mentions);
        at += word.len;
    }
}

/* A torn link's text is wrong, but it leads somewhere all the same. */
static const Identity *target_of(Reference reference) {
    return reference.kind == REFERENCE_TORN ? reference.candidates->best[0] : reference.target;
}

static void add_target(const TextFile *file, Mention mention, const Identity *target,
                       MentionList *mentions) {
    if (!target || target->role == ROLE_DELETED)
        return;
    PUSH(file->arena, &mention.candidates, names_at(file->names, target->path));
    add(file, mention, mentions);
}

/* Whole links, and the relations that no number has shown. */
static void add_references(const TextFile *file, Span lines, MentionList *mentions) {
    Workspace *workspace = file->names->workspace;
    Viewpoint from = {file->arena, &workspace->catalog, file->identity};
    LinkList nearby = text_links_near(file, lines);
    EACH (const Link, link, nearby) {
        Span span = span_of(file->text, link->source);
        if (span.end <= lines.start || span.start >= lines.end)
            continue;
        const Identity *target = target_of(resolve_link(&from, link));
        /* A page's `setup.md` is the file beside it, whatever the records are called. */
        if (target &&
            (file->record || link->kind == LINK_WIKI || target_kind(link->target) != TARGET_FILE ||
             str_equal(target_path(workspace, file->arena, link_target(file->path, link)),
                       target->path)))
            add_target(file, (Mention){MENTION_LINK, span}, target, mentions);
    }
    Relations relations = file->record ? file->record->relations : (Relations){0};
    EACH (const Relation, relation, relations) {
        const Identity *target = target_of(relation->reference);
        Span span = relation_span(file->record, relation);
        if (target && !target->digits.len && span_holds(lines, span.start))
            add_target(file, (Mention){MENTION_RELATION, span}, target, mentions);
    }
}

static int compare_starts(const void *a, const void *b) {
    Span first = ((const Mention *)a)->span;
    Span second = ((const Mention *)b)->span;
    return first.start == second.start ? COMPARE(second.end, first.end)
                                       : COMPARE(first.start, second.start);
}

MentionList mentions_within(TextFile *file, Span lines) {
    MentionList mentions = {0};
    size_t at = lines.start;
    for (Numeral numeral;
         numeral_next(file, &at, lines.end, &numeral) && has_room(file, &mentions);) {
        Mention mention = numeral_read(&numeral);
        /* No further number in a name counts. */
        if (mention.kind == MENTION_NAME)
            at = mention.span.end;
        add(file, mention, &mentions);
    }
    add_unnumbered_names(file, lines, &mentions);
    if (!file->numbers)
        add_references(file, lines, &mentions);
    SORT(mentions, compare_starts);
    return mentions;
}

MentionList mentions_in(TextFile *file) {
    return mentions_within(file, (Span){0, file->text.len});
}

/* What a collection is about: the folder that holds its `docs`, or else the collection. */
static Str scope_of(Str collection) {
    Str scope = path_folder(collection);
    for (Str folder = scope; path_has_name(folder); folder = path_folder(folder))
        if (folder_is_docs(folder))
            scope = path_folder(folder);
    return scope;
}

/* The higher, the nearer. A monorepo's package cites its own records before those of the root. */
static size_t nearness_of(const TextFile *file, const Identity *record) {
    Str collection = file->names->workspace->catalog.collections.items[record->collection];
    if (path_within(file->path, collection))
        return file->path.len + 1 +
               (file->record && str_equal(file->record->identity->place, record->place));
    Str scope = scope_of(collection);
    return path_within(file->path, scope) ? scope.len + 1 : 0;
}

const Record *mention_record(const TextFile *file, const Mention *mention) {
    const Identity *nearest = NULL;
    size_t best = 0;
    EACH (Named *const, candidate, mention->candidates) {
        const Identity *record = &(*candidate)->identity;
        if (record->role != ROLE_RECORD)
            continue;
        size_t nearness = nearness_of(file, record) + 1;
        if (nearness >= best)
            nearest = nearness > best ? record : NULL;
        best = nearness > best ? nearness : best;
    }
    return nearest ? file->names->records[nearest->index] : NULL;
}

bool record_mentions(const Snapshot *snapshot, const Record *record, const Record *other) {
    Arena scratch = {0};
    TextFile *file = text_file_make(names_for(snapshot), &scratch, record->identity->path,
                                    record->document.text, record);
    MentionList all = mentions_in(file);
    bool found = false;
    EACH (const Mention, mention, all)
        EACH (Named *const, named, mention->candidates)
            found |= mention->doubt.certainty != MAY_BE_ANOTHER_PROJECTS &&
                     *named == names_at(file->names, other->identity->path);
    arena_free(&scratch);
    return found;
}
