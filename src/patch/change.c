#include "patch/change.h"

FileChange change_create(Arena *arena, Str path, Str text) {
    FileChange change = {.kind = CHANGE_CREATE, .path = path};
    PUSH(arena, &change.splices, (Splice){.text = text});
    return change;
}

bool change_makes_file(const FileChange *change) {
    return change->kind == CHANGE_CREATE || change->kind == CHANGE_RENAME;
}

Str change_source(const FileChange *change) {
    return change->kind == CHANGE_RENAME ? change->old_path : change->path;
}

bool change_read_old(Arena *arena, Str root, const FileChange *change, Str *old, Error *error) {
    *old = STR("");
    return change->kind == CHANGE_CREATE ||
           file_read_again(arena, root, change_source(change), change->old, old, error);
}
