#include "snapshot/lookup.h"

#include "base/path.h"
#include "base/spelling.h"
#include "repo/folder.h"

/* `adr`, `docs/adr` or `docs/dev/adr`; not a package's or a site's, nor `docs/ja/adr` beside
 * `docs/adr`. */
static bool is_own_collection(Arena *arena, const Catalog *catalog, Str folder, Str collection) {
    Str way = path_relative(arena, folder, collection);
    if (path_within(folder, collection))
        return true;
    if (!folder_speaks_of_decisions(way))
        return false;
    Str docs = folder;
    Str between = path_folder(way);
    for (Str rest = between, name; folder_is_docs(name = str_cut(&rest, '/')); between = rest)
        docs = path_join(arena, docs, name);
    Str namesake = path_join(arena, docs, path_name(way));
    return !between.len || (docs.len > folder.len && !catalog_is_collection(catalog, namesake));
}

size_t lookup_distance(Arena *arena, const Workspace *workspace, const Identity *record) {
    const Catalog *catalog = &workspace->catalog;
    Str folder = path_relative(arena, workspace->root, workspace->directory);
    size_t steps = 0;
    for (; folder.len && !path_within(record->path, folder); steps++)
        folder = path_folder(folder);
    if (is_own_collection(arena, catalog, folder, catalog->collections.items[record->collection]))
        return 2 * steps;
    return steps ? SIZE_MAX : 1;
}

static bool answers_to(const Catalog *catalog, const Identity *identity, Str name) {
    Number number;
    size_t end = number_read(name, &number);
    /* Code cites ADR-7 as MADR-7 too, and people copy that. */
    if (end && prefix_is_general(number.prefix) && !catalog_knows_prefix(catalog, number.prefix))
        number.prefix = STR(USUAL_PREFIX);
    if (end && identity->digits.len &&
        str_equal(str_from(name, end - (number.suffix != 0)), identity->sub))
        return identity->number == str_to_number(number.digits) &&
               (number.prefix.len == 0 || catalog_is_prefix_of(catalog, identity, number.prefix));
    return str_equal(name, identity->stem) || str_equal(name, identity_name(identity)) ||
           str_equal_fold(name, identity->id);
}

static RecordList find_all(Arena *arena, const Snapshot *snapshot, Str name) {
    const Workspace *workspace = snapshot->cache->workspace;
    Str real = path_join(arena, workspace->directory, path_from_system(arena, name));
    file_real_path(arena, real, &real, NULL);
    Str path = path_relative(arena, workspace->root, real);
    RecordList by_path = {0};
    RecordList nearest = {0};
    size_t least = SIZE_MAX;
    for (FileId file = 0; name.len && file < snapshot->count; file++) {
        const Record *record = snapshot->records[file];
        const Identity *identity = record->identity;
        if (str_equal(path, snapshot_file(snapshot, file)->real_path) ||
            (identity_has_own_folder(identity) && str_equal(path, identity->folder)))
            PUSH(arena, &by_path, record);
        if (!answers_to(snapshot->catalog, identity, name))
            continue;
        size_t distance = lookup_distance(arena, workspace, identity);
        if (distance < least) {
            least = distance;
            nearest.count = 0;
        }
        if (distance == least)
            PUSH(arena, &nearest, record);
    }
    return by_path.count ? by_path : nearest;
}

/* How far `name` is from meaning the record: by its words, else by its number. UINT64_MAX if the
 * two have nothing in common. */
static uint64_t remoteness(const Record *record, Str name) {
    const Identity *identity = record->identity;
    Number number;
    size_t end = number_read(name, &number);
    Str words = str_trim_set(str_from(name, end), "-_. ");
    Str own[] = {identity->title, record->title.words};
    if (spelling_nearest(words, (StrList){own, COUNT_OF(own)}).len ||
        (words.len > 2 && str_contains_fold(record->title.words, words)))
        return 0;
    if (!end || !identity->digits.len)
        return UINT64_MAX;
    uint64_t wanted = str_to_number(number.digits);
    return 1 + (wanted > identity->number ? wanted - identity->number : identity->number - wanted);
}

static RecordList find_near(Arena *arena, const Snapshot *snapshot, Str name) {
    RecordList nearest = {0};
    uint64_t least = UINT64_MAX - 1;
    for (FileId file = 0; file < snapshot->count; file++) {
        uint64_t distance = remoteness(snapshot->records[file], name_stem(path_name(name)));
        if (distance < least) {
            least = distance;
            nearest.count = 0;
        }
        if (distance == least)
            PUSH(arena, &nearest, snapshot->records[file]);
    }
    return nearest;
}

/* The first few, each with its path. */
static Str list_some(Arena *arena, const Snapshot *snapshot, RecordList records) {
    StrList named = {0};
    for (size_t i = 0; i < records.count && i < NAMED_CANDIDATES; i++) {
        const Identity *identity = records.items[i]->identity;
        Str path = workspace_show(snapshot->cache->workspace, arena, identity->path);
        PUSH(arena, &named, str_format(arena, "%.*s (%.*s)", FMT(identity->id), FMT(path)));
    }
    if (records.count > named.count)
        PUSH(arena, &named, STR("..."));
    return str_join(arena, named, ", ");
}

bool lookup_record(Arena *arena, const Snapshot *snapshot, Str name, FileId *file, Error *error) {
    RecordList found = find_all(arena, snapshot, name);
    if (found.count == 1) {
        *file = record_index(found.items[0]);
        return true;
    }
    RecordList meant = found.count ? found : find_near(arena, snapshot, name);
    Str listed = list_some(arena, snapshot, meant);
    if (found.count)
        return error_set(error, ERROR_USAGE,
                         "`%.*s` could be any of %zu records: %.*s; give the file's path",
                         FMT(name), found.count, FMT(listed));
    if (meant.count)
        return error_set(error, ERROR_USAGE, "`%.*s` names no record; the nearest %s %.*s",
                         FMT(name), meant.count == 1 ? "is" : "are", FMT(listed));
    return error_set(error, ERROR_USAGE, "`%.*s` names no record; `adrfix list` shows their IDs",
                     FMT(name));
}
