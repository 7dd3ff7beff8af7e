#include "os/file.h"

#include "base/path.h"
#include "base/utf8.h"
#include "os/clock.h"
#include "os/system.h"

/* The coarsest file systems keep times to two seconds. */
enum { CLOCK_STEP_SECONDS = 2 };

static Str whole_path(Arena *arena, Str folder, Str path) {
    return folder.len && !path_is_absolute(path) ? CONCAT(arena, folder, STR("/"), path) : path;
}

/* What a caller will take. */
typedef struct {
    size_t limit;
    Links links;
    bool only_text;
} Wanted;

/* An image or an archive shows what it is in its first bytes. */
static bool opens_as_text(OpenedFile file, char *bytes, size_t size, size_t *len) {
    enum { HEAD_BYTES = 16 * 1024 };
    return system_read_file(file, bytes, size < HEAD_BYTES ? size : HEAD_BYTES, len) &&
           !memchr(bytes, '\0', *len);
}

static bool read_open_file(Arena *arena, OpenedFile file, Str shown, Wanted wanted,
                           FileContent *content, Error *error) {
    FileInfo info = file.info;
    if (info.kind != FILE_REGULAR)
        return error_set(error, ERROR_FILE, "cannot read %.*s: it is no regular file", FMT(shown));
    if (wanted.only_text && info.size > wanted.limit)
        return false;
    size_t size = info.size > wanted.limit ? wanted.limit + 1 : info.size;
    char *bytes = arena_alloc(arena, size + 1);
    size_t len = 0;
    if (wanted.only_text && !opens_as_text(file, bytes, size, &len))
        return false;
    if (!system_read_file(file, bytes, size, &len))
        return error_from_errno(error, "read", shown);
    bytes[len] = '\0';
    *content = (FileContent){{bytes, len}, {info.size, info.inode, info.modified}};
    return true;
}

static bool load(Arena *arena, Str path, Str shown, Wanted wanted, FileContent *content,
                 Error *error) {
    OpenedFile file;
    if (!system_open_file(path, wanted.links, &file))
        return error_from_errno(error, "read", shown);
    bool ok = read_open_file(arena, file, shown, wanted, content, error);
    system_close_file(file);
    if (!ok)
        return false;
    FileStamp *stamp = &content->stamp;
    bool is_new = stamp->modified / NANOSECONDS_A_SECOND + CLOCK_STEP_SECONDS >=
                  clock_now() / NANOSECONDS_A_SECOND;
    stamp->hash = is_new && content->text.len == stamp->size ? str_hash(content->text) : 0;
    return true;
}

static bool has_another_case(Str path) {
    if (!SYSTEM_IGNORES_CASE)
        return false;
    Arena scratch = {0};
    Str real;
    bool differs = file_real_path(&scratch, path, &real, NULL) && !str_equal(real, path) &&
                   phrase_equal(real, path);
    arena_free(&scratch);
    return differs;
}

bool file_load(Arena *arena, Str folder, Str path, size_t limit, FileContent *content,
               Error *error) {
    return load(arena, whole_path(arena, folder, path), path, (Wanted){limit, LINKS_FOLLOWED},
                content, error);
}

static bool load_exactly(Arena *arena, Str path, Wanted wanted, FileContent *content) {
    return load(arena, path, path, wanted, content, NULL) && !has_another_case(path);
}

bool file_load_unless_link(Arena *arena, Str folder, Str path, size_t limit, FileContent *content) {
    return load_exactly(arena, whole_path(arena, folder, path), (Wanted){limit, LINKS_REFUSED},
                        content);
}

bool file_load_text(Arena *arena, Str folder, Str path, FileContent *content) {
    return load_exactly(arena, whole_path(arena, folder, path),
                        (Wanted){FILE_MAX_BYTES, LINKS_REFUSED, .only_text = true}, content);
}

bool file_read(Arena *arena, Str path, size_t limit, Str *text, Error *error) {
    FileContent content = {0};
    bool ok = file_load(arena, (Str){0}, path, limit, &content, error);
    *text = content.text;
    return ok;
}

bool file_read_again(Arena *arena, Str root, Str path, FileContent known, Str *text, Error *error) {
    FileContent now = {0};
    FileStamp then = known.stamp;
    bool same = file_load(arena, root, path, then.size, &now, NULL) && now.text.len == then.size &&
                now.stamp.inode == then.inode && now.stamp.modified == then.modified &&
                str_starts(now.text, known.text) &&
                (!then.hash || then.hash == (now.stamp.hash ? now.stamp.hash : str_hash(now.text)));
    *text = now.text;
    return same || file_fail_changed(path, error);
}

bool file_fail_changed(Str path, Error *error) {
    return error_set(error, ERROR_TRY_AGAIN, "%.*s changed while adrfix was running; run it again",
                     FMT(path));
}

FileInfo file_info(Str path) {
    FileInfo info;
    file_examine(path, &info, NULL);
    return info;
}

bool file_exists(Str path) {
    return file_info(path).kind != FILE_ABSENT && !has_another_case(path);
}

bool file_is_folder(Str path) {
    return file_target_info(path).kind == FILE_FOLDER;
}

bool file_is_regular(Str path) {
    return file_target_info(path).kind == FILE_REGULAR;
}
