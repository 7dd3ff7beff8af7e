#include "base/path.h"

#include <ctype.h>

#include "base/buf.h"

Str path_name(Str path) {
    size_t slash = str_find_last(path, '/');
    return slash == NOT_FOUND ? path : str_from(path, slash + 1);
}

Str path_folder(Str path) {
    size_t slash = str_find_last(path, '/');
    if (slash == NOT_FOUND)
        return str_slice(path, 0, 0);
    size_t root = path_root_length(path);
    return str_slice(path, 0, slash < root ? root : slash);
}

/* `path` has room for them. Returns its new length. */
static size_t add_parts(char *path, size_t len, Str parts) {
    while (parts.len) {
        Str part = str_cut(&parts, '/');
        Str so_far = {path, len};
        if (part.len == 0 || str_is(part, "."))
            continue;
        if (str_is(part, "..") && len && !str_is(path_name(so_far), "..")) {
            len = path_folder(so_far).len;
            continue;
        }
        if (len && str_last(so_far) != '/')
            path[len++] = '/';
        memcpy(path + len, part.data, part.len);
        len += part.len;
    }
    return len;
}

Str path_join(Arena *arena, Str folder, Str path) {
    if (path_is_absolute(path))
        return path_join(arena, path, (Str){0});
    size_t root = path_root_length(folder);
    char *joined = arena_alloc(arena, folder.len + path.len + sizeof "/");
    memcpy(joined, str_chars(folder), root);
    size_t len = add_parts(joined, add_parts(joined, root, str_from(folder, root)), path);
    joined[len] = '\0';
    return (Str){joined, len};
}

Str path_relative(Arena *arena, Str folder, Str path) {
    if (path_is_absolute(folder) &&
        !str_starts(path, str_slice(folder, 0, path_root_length(folder))))
        return path; /* It is on another drive. */
    Buf way = {.arena = arena};
    for (; folder.len && !path_within(path, folder); folder = path_folder(folder))
        buf_add(&way, STR("../"));
    Str below = str_from(path, str_skip_set(path, folder.len, "/"));
    return path_join(arena, buf_str(&way), below);
}

bool path_within(Str path, Str folder) {
    if (folder.len == 0)
        return !path_is_absolute(path) && !path_within(path, STR(".."));
    return str_starts(path, folder) &&
           (path.len == folder.len || path.data[folder.len] == '/' || str_last(folder) == '/');
}

void *path_find_around(const Map *folders, Str path) {
    for (Str folder = path;; folder = path_folder(folder)) {
        void *found = map_get(folders, folder);
        if (found && path_within(path, folder))
            return found;
        if (path_folder(folder).len == folder.len)
            return NULL;
    }
}

Str path_moved(Arena *arena, const Map *moves, Str path) {
    Str folder = path_folder(path);
    const Str *to = map_get(moves, path);
    if (to && !str_equal(path_folder(*to), folder))
        return *to;
    Str moved = folder.len < path.len ? path_moved(arena, moves, folder) : folder;
    return to || !str_equal(moved, folder) ? path_join(arena, moved, path_name(to ? *to : path))
                                           : path;
}

Str path_or_dot(Str path) {
    return path.len ? path : STR(".");
}

Str path_encode(Arena *arena, Str path) {
    Buf encoded = {.arena = arena};
    for (size_t i = 0; i < path.len; i++) {
        if (is_alnum(path.data[i]) || is_one_of(path.data[i], "/-._~"))
            buf_add_char(&encoded, path.data[i]);
        else
            buf_format(&encoded, "%%%02X", (unsigned char)path.data[i]);
    }
    return buf_str(&encoded);
}

Str path_decode(Arena *arena, Str encoded) {
    if (str_find_char(encoded, '%') == NOT_FOUND)
        return str_copy(arena, encoded);
    Buf path = {.arena = arena};
    for (size_t i = 0; i < encoded.len; i++) {
        char hex[] = {str_at(encoded, i + 1), str_at(encoded, i + 2), '\0'};
        if (encoded.data[i] == '%' && isxdigit((unsigned char)hex[0]) &&
            isxdigit((unsigned char)hex[1])) {
            buf_add_char(&path, (char)strtol(hex, NULL, 16));
            i += 2;
        } else {
            buf_add_char(&path, encoded.data[i]);
        }
    }
    return buf_str(&path);
}
