#include "review/governance.h"

#include "base/path.h"
#include "os/glob.h"
#include "repo/folder.h"
#include "style/style.h"
#include "words/decoration.h"
#include "words/lexicon.h"

typedef struct {
    const Record *record;
    Reach reach;
} Matcher;

struct Governance {
    Arena *arena;
    const Snapshot *snapshot;
    Map mentions;          /* from each path that a record in force mentions, to a BindingList */
    VEC(Matcher) matchers; /* the records that have globs */
};

/* Its whole status is "Extended by ADR-3", or the like. */
static bool is_only_extended(const Record *record) {
    static Pattern extended = WORDS("^[*_]*(?&remarks) (?&by)");
    const StatedStatus *status = record->stated_status;
    Items items = status ? status->statement->items : (Items){0};
    return items.count && pattern_find(&extended, items.items[status->item].text, NULL);
}

/* `Active` says so itself, whether or not the other records use the word. */
static bool says_it_holds(const StatedStatus *status) {
    return (status->text.fault == STATUS_UNKNOWN_WORD || status->text.value == STATUS_OWN) &&
           IS_LISTED(without_decoration(stated_status_text(status)), in_force);
}

/* `On hold` is none of the five either, but its meaning is plain. */
static bool has_unknown_meaning(const StatedStatus *status) {
    return (status->text.fault == STATUS_UNKNOWN_WORD || status->text.value == STATUS_OWN) &&
           !LISTED_LENGTH(without_decoration(stated_status_text(status)), ANY_LANGUAGE,
                          other_statuses);
}

bool may_be_in_force(const Snapshot *snapshot, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    bool is_unread = status ? has_unknown_meaning(status) && !is_in_force(snapshot, record)
                            : record->unread_status || record_is_broken(record);
    return is_unread && !folder_status(record->identity->place) &&
           !snapshot_retired_as(snapshot, record);
}

bool is_in_force(const Snapshot *snapshot, const Record *record) {
    if (snapshot_retired_as(snapshot, record))
        return false;
    if (record_stated_status(record))
        return record_is_in_force(record) || is_only_extended(record) ||
               says_it_holds(record_stated_status(record));
    Status by_folder = folder_status(record->identity->place);
    if (by_folder || record->unread_status || record_is_broken(record))
        return by_folder == STATUS_ACCEPTED;
    return is_majority(share_against(share_with(snapshot, record, PRACTICE_STATUS)));
}

static bool is_excepted(const Reach *reach, Str path) {
    EACH (const Str, glob, reach->exceptions)
        if (glob_reaches(*glob, path))
            return true;
    return false;
}

static void add_record(Governance *governance, const Record *record, Reach reach) {
    Arena *arena = governance->arena;
    EACH (const Reached, reached, reach.paths) {
        /* Only a matcher heeds exceptions. */
        if (reach.exceptions.count) {
            PUSH(arena, &reach.globs, *reached);
            continue;
        }
        BindingList *bindings = MAP_ENTRY(&governance->mentions, reached->path, BindingList);
        PUSH(arena, bindings, (Binding){record, .reached = *reached});
    }
    if (reach.globs.count)
        PUSH(arena, &governance->matchers, (Matcher){record, reach});
}

Governance *governance_make(Arena *arena, const Snapshot *snapshot) {
    Governance *governance = NEW(arena, Governance);
    *governance = (Governance){arena, snapshot, .mentions.arena = arena};
    Arena scratch = {0};
    Places places = places_read(&scratch, snapshot->cache->workspace);
    for (size_t i = 0; i < snapshot->count; i++) {
        const Record *record = snapshot->records[i];
        if (is_in_force(snapshot, record))
            add_record(governance, record, reach_read(arena, &places, record));
    }
    arena_free(&scratch);
    return governance;
}

/* It names records without being bound by them. */
static bool only_lists_records(TextFile *file, CitationList citations) {
    const Catalog *catalog = &file->names->workspace->catalog;
    return path_is_changelog(file->path) ||
           (file->is_index && catalog_is_collection(catalog, path_folder(file->path))) ||
           citations_make_an_index(file, citations);
}

static void add_lapsed(Arena *arena, TextFile *file, CitationList citations, Governed *governed) {
    EACH (const Citation, citation, citations) {
        const Record *record = citation->record;
        Span span = citation->mention.span;
        Str written = record && citation->mention.kind == MENTION_LINK
                          ? record->identity->id
                          : str_copy(arena, str_span(file->text, span));
        PUSH(arena, &governed->lapsed,
             (LapsedCitation){file->path, text_line_at(file, span.start), written, record});
    }
}

/* Of the records that share the cited number, those in force. */
static void add_candidates(const Snapshot *snapshot, TextFile *file, Mention mention,
                           CitationList *citations) {
    EACH (Named *const, candidate, mention.candidates) {
        const Identity *identity = &(*candidate)->identity;
        const Record *record =
            identity->role == ROLE_RECORD ? file->names->records[identity->index] : NULL;
        if (record && record != file->record && is_in_force(snapshot, record))
            PUSH(file->arena, citations, (Citation){mention, record});
    }
}

void governance_add_citations(Governance *governance, TextFile *file, Governed *governed) {
    CitationList citations = file ? citations_in(file) : (CitationList){0};
    if (!citations.count || only_lists_records(file, citations))
        return;
    Arena *arena = governance->arena;
    const Snapshot *snapshot = governance->snapshot;
    CitationList unsettled = {0};
    Binding last = {0};
    EACH (const Citation, citation, citations) {
        const Record *record = citation->record;
        size_t line = text_line_at(file, citation->mention.span.start);
        if (!record && citation->mention.kind == MENTION_ID)
            add_candidates(snapshot, file, citation->mention, &unsettled);
        if (!record || record == file->record || (record == last.cited && line == last.line))
            continue;
        last = (Binding){.cited = record, .line = line};
        if (!is_in_force(snapshot, record) && !snapshot_retired_as(snapshot, record))
            PUSH(file->arena, &unsettled, *citation);
        RecordList current = snapshot_current(governance->snapshot, record);
        EACH (const Record *const, now, current)
            if (*now != file->record && is_in_force(snapshot, *now))
                PUSH(arena, &governed->own, (Binding){*now, record, file->path, line});
    }
    add_lapsed(arena, file, citations_gone_stale(snapshot, file, citations), governed);
    add_lapsed(arena, file, citations_of_nothing(file, citations), governed);
    add_lapsed(arena, file, unsettled, governed);
}

static void add_matches(Governance *governance, Str path, Governed *governed) {
    EACH (const Matcher, matcher, governance->matchers) {
        EACH (const Reached, glob, matcher->reach.globs) {
            if (!glob_reaches(glob->path, path) || is_excepted(&matcher->reach, path))
                continue;
            PUSH(governance->arena, &governed->own, (Binding){matcher->record, .reached = *glob});
            break;
        }
    }
}

static bool is_listed_already(const Governed *governed, const BindingList *bindings) {
    EACH (const MentionedPath, mentioned, governed->mentioned)
        if (mentioned->bindings == bindings)
            return true;
    return false;
}

void governance_add_path(Governance *governance, Str path, Governed *governed) {
    add_matches(governance, path, governed);
    for (; path_has_name(path); path = path_folder(path)) {
        const BindingList *bindings = map_get(&governance->mentions, path);
        /* A renamed file's two names share their upper folders. */
        if (bindings && !is_listed_already(governed, bindings))
            PUSH(governance->arena, &governed->mentioned, (MentionedPath){path, bindings});
    }
}

static void add_new(Arena *arena, Map *seen, BindingList from, BindingList *to) {
    EACH (const Binding, binding, from)
        if (map_add(seen, binding->record->identity->path))
            PUSH(arena, to, *binding);
}

/* `seen` has the paths of the records in `bindings`, and those whose mentions were added. */
static void add_bindings(Arena *arena, Map seen[2], const Governed *governed,
                         BindingList *bindings) {
    add_new(arena, &seen[0], governed->own, bindings);
    EACH (const MentionedPath, mentioned, governed->mentioned)
        if (map_add(&seen[1], mentioned->path))
            add_new(arena, &seen[0], *mentioned->bindings, bindings);
}

BindingList governed_bindings(Arena *arena, const Governed *governed) {
    BindingList bindings = {0};
    add_bindings(arena, (Map[]){{arena}, {arena}}, governed, &bindings);
    return bindings;
}

static Governed judge_file(Governance *governance, Str path) {
    Governed governed = {0};
    Arena scratch = {0};
    governance_add_citations(governance, citing_file_read(governance->snapshot, &scratch, path),
                             &governed);
    arena_free(&scratch);
    governance_add_path(governance, path, &governed);
    return governed;
}

/* The globs that name the folder or one above it, and would match some kind of file there. */
static Governed judge_empty_folder(Governance *governance, Str folder) {
    Arena *arena = governance->arena;
    Str any_file = path_join(arena, folder, STR("*"));
    Governed governed = {0};
    EACH (const Matcher, matcher, governance->matchers)
        EACH (const Reached, glob, matcher->reach.globs)
            if (str_at(glob->path, 0) != '*' &&
                glob_matches(path_join(arena, path_folder(glob->path), STR("*")), any_file) &&
                !is_excepted(&matcher->reach, any_file))
                PUSH(arena, &governed.own, (Binding){matcher->record, .reached = *glob});
    return governed;
}

static BindingList judge_folder(Governance *governance, Str folder) {
    Arena *arena = governance->arena;
    Map seen[] = {{arena}, {arena}};
    BindingList bindings = {0};
    Governed whole = {0};
    /* What governs a file of any name there comes first. */
    governance_add_path(governance, path_join(arena, folder, STR("*")), &whole);
    add_bindings(arena, seen, &whole, &bindings);
    StrList tree = workspace_tree(governance->snapshot->cache->workspace);
    bool is_empty = true;
    EACH (const Str, path, tree) {
        if (!path_within(*path, folder))
            continue;
        is_empty = false;
        Governed governed = judge_file(governance, *path);
        add_bindings(arena, seen, &governed, &bindings);
    }
    if (is_empty) {
        Governed governed = judge_empty_folder(governance, folder);
        add_bindings(arena, seen, &governed, &bindings);
    }
    return bindings;
}

Ruling governance_rule_on(Governance *governance, AskedPath asked) {
    Ruling ruling = {governance->snapshot, asked};
    if (!path_within(asked.path, (Str){0}))
        return ruling;
    if (asked.is_folder) {
        ruling.bindings = judge_folder(governance, asked.path);
        return ruling;
    }
    Governed governed = judge_file(governance, asked.path);
    ruling.bindings = governed_bindings(governance->arena, &governed);
    Map seen = {governance->arena};
    EACH (const LapsedCitation, lapsed, governed.lapsed)
        if (lapsed->record && map_add(&seen, lapsed->record->identity->path))
            PUSH(governance->arena, &ruling.lapsed, *lapsed);
    return ruling;
}
