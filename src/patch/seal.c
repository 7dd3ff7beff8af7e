#include "patch/seal.h"

#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "patch/disk.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

Str seal_path(const Journal *journal) {
    return path_join(journal->arena, journal->root, STR(".adrfix-journal.seal"));
}

static uint64_t id_of(Arena *arena, const struct stat *seal) {
    return str_hash(str_format(arena, "%ju %jd %ld", (uintmax_t)seal->st_ino,
                               (intmax_t)seal->st_ctim.tv_sec, seal->st_ctim.tv_nsec));
}

bool seal_create(Journal *journal, Error *error) {
    Str path = seal_path(journal);
    struct stat seal;
    if (!disk_create(path, STR(""), error))
        return false;
    if (lstat(C_PATH(path), &seal) != 0)
        return error_from_errno(error, "read", path);
    journal->id = id_of(journal->arena, &seal);
    return true;
}

static bool is_own_file(Str path, struct stat *info) {
    return lstat(C_PATH(path), info) == 0 && S_ISREG(info->st_mode) && info->st_uid == geteuid();
}

bool seal_is_intact(const Journal *journal) {
    struct stat stored;
    struct stat seal;
    return journal->version != JOURNAL_VERSION_1 && is_own_file(journal_path(journal), &stored) &&
           is_own_file(seal_path(journal), &seal) && id_of(journal->arena, &seal) == journal->id;
}
