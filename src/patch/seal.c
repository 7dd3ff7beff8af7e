#include "patch/seal.h"

#include "base/path.h"
#include "os/clock.h"
#include "os/disk.h"
#include "os/file.h"

Str seal_path(const Journal *journal) {
    return path_join(journal->arena, journal->root, STR(".adrfix-journal.seal"));
}

static uint64_t id_of(const Journal *journal) {
    FileInfo seal = file_info(seal_path(journal));
    return str_hash(str_format(journal->arena, "%ju %ju %ju", (uintmax_t)seal.inode,
                               (uintmax_t)(seal.changed / NANOSECONDS_A_SECOND),
                               (uintmax_t)(seal.changed % NANOSECONDS_A_SECOND)));
}

bool seal_create(Journal *journal, Error *error) {
    if (!disk_create(seal_path(journal), STR(""), error))
        return false;
    journal->id = id_of(journal);
    return true;
}

bool seal_is_intact(const Journal *journal) {
    return journal->version != JOURNAL_VERSION_1 && file_is_own(journal_path(journal)) &&
           file_is_own(seal_path(journal)) && id_of(journal) == journal->id;
}
