#include "patch/journal.h"

#include <inttypes.h>

#include "base/buf.h"
#include "base/path.h"

#define HEADER STR("adrfix journal 1\n")
#define FOOTER STR("end\n")

enum { HASH_DIGITS = 16 };

Journal journal_new(Arena *arena, Str root) {
    return (Journal){.arena = arena,
                     .root = root,
                     .tentative = path_join(arena, root, STR(".adrfix-journal.new")),
                     .committed = path_join(arena, root, STR(".adrfix-journal"))};
}

void journal_add(Journal *journal, Str path, uint64_t old_hash, uint64_t new_hash) {
    Arena *arena = journal->arena;
    Str target = path_join(arena, journal->root, path);
    Str folder = path_folder(target);
    size_t index = journal->entries.count;
    PUSH(arena, &journal->entries,
         (JournalEntry){path, old_hash, new_hash, target,
                        str_format(arena, "%.*s/.adrfix-%zu.new", FMT(folder), index),
                        str_format(arena, "%.*s/.adrfix-%zu.old", FMT(folder), index)});
}

Str journal_format(const Journal *journal) {
    Buf text = {.arena = journal->arena};
    buf_add(&text, HEADER);
    EACH (const JournalEntry, entry, journal->entries)
        buf_format(&text, "%016" PRIx64 " %016" PRIx64 " %s\n", entry->old_hash, entry->new_hash,
                   path_encode(journal->arena, entry->path).data);
    buf_add(&text, FOOTER);
    return buf_str(&text);
}

static bool cut_hash(Str *line, uint64_t *hash) {
    Str digits = str_cut(line, ' ');
    if (digits.len != HASH_DIGITS || str_skip_set(digits, 0, "0123456789abcdef") != digits.len)
        return false;
    *hash = strtoull(digits.data, NULL, HASH_DIGITS);
    return true;
}

bool journal_parse(Journal *journal, Str text) {
    if (!str_starts(text, HEADER))
        return false;
    for (Str rest = str_from(text, HEADER.len); !str_equal(rest, FOOTER);) {
        Str line = str_cut(&rest, '\n');
        uint64_t old_hash = 0;
        uint64_t new_hash = 0;
        if (!cut_hash(&line, &old_hash) || !cut_hash(&line, &new_hash) || line.len == 0)
            return false;
        journal_add(journal, path_decode(journal->arena, line), old_hash, new_hash);
    }
    return true;
}

bool journal_is_ours(Str text) {
    return str_starts(text, HEADER) || str_starts(HEADER, text);
}

StrList journal_folders(const Journal *journal) {
    StrList folders = {0};
    PUSH(journal->arena, &folders, journal->root);
    EACH (const JournalEntry, entry, journal->entries)
        if (!str_equal(path_folder(entry->target), LAST(folders)))
            PUSH(journal->arena, &folders, str_copy(journal->arena, path_folder(entry->target)));
    str_list_sort_unique(&folders);
    return folders;
}
