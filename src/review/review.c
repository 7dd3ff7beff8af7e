#include "review/review.h"

#include "base/buf.h"
#include "base/path.h"
#include "domain/domain.h"
#include "mention/mention.h"
#include "os/file.h"
#include "tools/target.h"
#include "words/lexicon.h"

enum { LONGEST_PATH = 512 };

typedef struct {
    Arena *arena;
    const Snapshot *snapshot;
    Review *review;
    const Record **latest; /* for graph_latest */
    Map mentions;          /* from each path that accepted records mention, to a RecordList */
    Map bans;              /* from such a path to the index of their bans, once needed */
    Buf letters;           /* room for the key that is being looked up */
} Reviewer;

bool review_covers(const ReviewedFile *file) {
    return file->cited.count || file->mentioned.count;
}

BindingList review_bindings(Arena *arena, const ReviewedFile *file) {
    Map seen = {.arena = arena};
    BindingList bindings = {0};
    EACH (const Binding, binding, file->cited)
        if (map_add(&seen, binding->record->identity->path))
            PUSH(arena, &bindings, *binding);
    EACH (const MentionedPath, mentioned, file->mentioned)
        EACH (const Record *const, record, *mentioned->records)
            if (map_add(&seen, (*record)->identity->path))
                PUSH(arena, &bindings, (Binding){.record = *record, .mention = mentioned->path});
    return bindings;
}

static void note_path(Reviewer *reviewer, Str path, const Record *record) {
    RecordList *records = MAP_ENTRY(&reviewer->mentions, path, RecordList);
    if (records->count == 0 || LAST(*records) != record)
        PUSH(reviewer->arena, records, record);
}

/* Outside backticks, a bare word such as "src" is prose; a path has a slash or an extension. */
static void note_word(Reviewer *reviewer, Str word, bool is_code, const Record *record) {
    word = str_trim_end(word, ".");
    word = str_slice(word, 0, str_find_char(word, '*'));
    if (word.len > LONGEST_PATH || !(is_code || str_has_any(word, "/.")) ||
        str_starts(word, STR("//")) || is_space(str_at(word, 0)))
        return;
    Str holder = str_starts(word, STR("../")) ? record->identity->path : (Str){0};
    Str path = path_on_forge(reviewer->arena, holder, word);
    note_path(reviewer, path, record);
    note_path(reviewer, path_decode(reviewer->arena, path), record);
}

static bool is_in_a_path(char c) {
    return is_alnum(c) || is_one_of(c, "/._-@+%") || !is_ascii(c);
}

static void note_paths(Reviewer *reviewer, const Record *record) {
    Str text = record->document.text;
    for (size_t at = 0, end; at < text.len; at = end + 1) {
        end = str_skip(text, at, is_in_a_path);
        note_word(reviewer, str_slice(text, at, end), false, record);
        /* Between backticks or quotes a path may hold spaces. */
        Str rest = str_slice(text, end + 1, end + LONGEST_PATH);
        if (is_one_of(str_at(text, end), "`\"<"))
            note_word(reviewer, str_slice(rest, 0, str_until(rest, "`\">\n")),
                      text.data[end] == '`', record);
    }
}

static void weigh_citation(Reviewer *reviewer, ReviewedFile *file, TextFile *text,
                           const Mention *mention) {
    StaleCitation stale = {.path = file->change->path,
                           .status = "missing",
                           .line = text_line_at(text, mention->span.start),
                           .cited = str_copy(reviewer->arena, str_span(text->text, mention->span))};
    if (mention->candidates.count && mention->kind != MENTION_DEAD_PATH) {
        stale.record = mention_record(text, mention);
        if (!stale.record)
            return;
        Status status = snapshot_standing(reviewer->snapshot, stale.record);
        if (status == STATUS_ACCEPTED)
            PUSH(reviewer->arena, &file->cited,
                 (Binding){.record = stale.record, .line = stale.line});
        if (status != STATUS_SUPERSEDED && status != STATUS_DEPRECATED)
            return;
        stale.status = status_name(status);
        stale.latest = graph_latest(&reviewer->snapshot->graph, stale.record, reviewer->latest);
        stale.latest = stale.latest == stale.record ? NULL : stale.latest;
    }
    PUSH(reviewer->arena, &reviewer->review->stale, stale);
}

static void bind_mentions(Reviewer *reviewer, ReviewedFile *file, bool is_old_name) {
    Str path = is_old_name ? file->change->old_path : file->change->path;
    for (; path.len; path = path_folder(path)) {
        const RecordList *records = map_get(&reviewer->mentions, path);
        /* A renamed file's two names share their upper folders. */
        if (records && (!is_old_name || !path_within(file->change->path, path)))
            PUSH(reviewer->arena, &file->mentioned, (MentionedPath){path, records});
    }
}

/* Each option's short name, and any product in it: "Redux with sagas" also gives Redux. */
static StrList forbidden_names(const Snapshot *snapshot, Arena *arena, const Record *record) {
    const Decision *decision = snapshot_decision(snapshot, record);
    StrList candidates = {0};
    EACH (const Str, option, decision->passed_over) {
        PUSH(arena, &candidates, option_name(*option));
        DomainWordList words = domain_words_in(arena, snapshot->cache->domains, *option, true);
        EACH (const DomainWord *const, word, words)
            if (!(*word)->general)
                PUSH(arena, &candidates, (*word)->text);
    }
    StrList names = {0};
    EACH (const Str, name, candidates)
        if (name->len && !product_is_named_in(decision->chosen, *name) &&
            !word_is_in(decision->chosen, *name))
            PUSH(arena, &names, *name);
    return names;
}

typedef struct {
    const Record *record;
    StrList names;
} Ban;

typedef VEC(const Ban *) BanList;

/* What all spellings of a name share. Those outside ASCII count, or all Chinese names would be one.
 */
static bool is_spelt(char c) {
    return is_alnum(c) || !is_ascii(c);
}

/* An index leads from the letters of a name to a BanList. Each start of a key is a key too, so that
 * a search can stop where no name goes on. */
static void index_ban(Reviewer *reviewer, Map *index, const Record *record) {
    Ban *ban = NEW(index->arena, Ban);
    *ban = (Ban){record, forbidden_names(reviewer->snapshot, index->arena, record)};
    EACH (const Str, name, ban->names) {
        Buf key = {.arena = index->arena};
        for (size_t i = 0; i < name->len; i++)
            if (is_spelt(name->data[i]))
                buf_add_char(&key, to_lower(name->data[i]));
        BanList *bans = MAP_ENTRY(index, buf_str(&key), BanList);
        PUSH(index->arena, bans, ban);
        for (size_t length = 1; length < key.len; length++)
            map_entry(index, str_slice(buf_str(&key), 0, length), sizeof(BanList));
    }
}

static const Map *bans_on(Reviewer *reviewer, const MentionedPath *mentioned) {
    Map *index = MAP_ENTRY(&reviewer->bans, mentioned->path, Map);
    if (!index->arena) {
        index->arena = reviewer->arena;
        EACH (const Record *const, record, *mentioned->records)
            index_ban(reviewer, index, *record);
    }
    return index;
}

static void check_ban(Reviewer *reviewer, const Ban *ban, Str path, AddedLine line) {
    EACH (const Str, name, ban->names) {
        if (!product_is_named_in(line.text, *name))
            continue;
        PUSH(reviewer->arena, &reviewer->review->violations,
             (Violation){path, line.number, ban->record, str_copy(reviewer->arena, *name)});
        return;
    }
}

/* `checked` has the records that this line was held against already. */
static void check_line(Reviewer *reviewer, const Map *index, Str path, AddedLine line,
                       Map *checked) {
    Str text = line.text;
    Buf *key = &reviewer->letters;
    for (size_t start = 0; index->count && start < text.len; start++) {
        if (!is_spelt(text.data[start]) || is_alnum(str_at(text, start - 1)))
            continue;
        key->len = 0;
        for (size_t at = start; at < text.len; at++) {
            if (!is_spelt(text.data[at]))
                continue;
            buf_add_char(key, to_lower(text.data[at]));
            const BanList *bans = map_get(index, buf_str(key));
            if (!bans)
                break;
            EACH (const Ban *const, ban, *bans)
                if (!is_alnum(str_at(text, at + 1)) &&
                    map_add(checked, (*ban)->record->identity->path))
                    check_ban(reviewer, *ban, path, line);
        }
    }
}

/* All of an untracked file's `text` is new. */
static void find_violations(Reviewer *reviewer, Arena *scratch, const ReviewedFile *file,
                            Str text) {
    GitChange change = *file->change;
    while (change.kind == GIT_UNTRACKED && text.len) {
        AddedLine line = {change.added.count + 1, str_cut(&text, '\n')};
        PUSH(scratch, &change.added, line);
    }
    Map cited = {.arena = scratch};
    BindingList citations = review_bindings(scratch, &(ReviewedFile){.cited = file->cited});
    EACH (const Binding, citation, citations)
        index_ban(reviewer, &cited, citation->record);
    EACH (const AddedLine, line, change.added) {
        Map checked = {.arena = scratch};
        check_line(reviewer, &cited, change.path, *line, &checked);
        EACH (const MentionedPath, mentioned, file->mentioned)
            check_line(reviewer, bans_on(reviewer, mentioned), change.path, *line, &checked);
    }
}

static void review_file(Reviewer *reviewer, Arena *scratch, const GitChange *change, Str text) {
    ReviewedFile file = {.change = change};
    TextFile *searched =
        text_file_make(names_for(reviewer->snapshot), scratch, change->path, text, NULL);
    MentionList mentions = mentions_in(searched);
    EACH (const Mention, mention, mentions)
        if (mention_is_citation(mention))
            weigh_citation(reviewer, &file, searched, mention);
    bind_mentions(reviewer, &file, false);
    bind_mentions(reviewer, &file, true);
    if (review_covers(&file))
        find_violations(reviewer, scratch, &file, text);
    PUSH(reviewer->arena, &reviewer->review->files, file);
}

/* Binary files, links, submodules and very large files have no text to match. */
static bool read_text(Arena *arena, Str root, const GitChange *change, Str *text, Error *error) {
    FileInfo info = file_info(path_join(arena, root, change->path));
    FileContent content = {0};
    bool ok = change->kind == GIT_DELETED || info.kind != FILE_REGULAR ||
              info.size > FILE_MAX_BYTES ||
              file_load(arena, root, change->path, FILE_MAX_BYTES, &content, error);
    *text = str_find_char(content.text, '\0') == NOT_FOUND ? content.text : (Str){0};
    return ok;
}

bool review_run(Arena *arena, const Snapshot *snapshot, const Workspace *workspace,
                const GitChanges *changes, Review *review, Error *error) {
    *review = (Review){0};
    const Record **latest = NEW_ARRAY(arena, const Record *, snapshot->count);
    Reviewer reviewer = {arena, snapshot, review, latest, {arena}, {arena}, {arena}};
    for (size_t i = 0; i < snapshot->count; i++)
        if (snapshot_standing(snapshot, snapshot->records[i]) == STATUS_ACCEPTED)
            note_paths(&reviewer, snapshot->records[i]);
    bool ok = true;
    EACH (const GitChange, change, changes->files) {
        Str path = change->path;
        if (!ok || change->in_submodule || str_starts(path_name(path), STR(".adrfix-")) ||
            (name_is_markdown(path) && catalog_collection_around(snapshot->catalog, path)))
            continue;
        Arena scratch = {0};
        Str text;
        ok = read_text(&scratch, workspace->root, change, &text, error);
        if (ok)
            review_file(&reviewer, &scratch, change, text);
        arena_free(&scratch);
    }
    return ok;
}
