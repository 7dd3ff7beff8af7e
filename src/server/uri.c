#include "server/uri.h"

#include "base/path.h"
#include "os/file.h"

Str uri_path(Arena *arena, Str uri) {
    if (!str_starts_fold(uri, STR("file:")))
        return (Str){0};
    Str rest = str_from(uri, STR("file:").len);
    if (str_starts(rest, STR("//"))) {
        rest = str_from(rest, 2);
        Str host = str_slice(rest, 0, str_until(rest, "/"));
        if (host.len && !str_among(host, "localhost"))
            return (Str){0};
        rest = str_from(rest, host.len);
    }
    Str path = path_decode(arena, str_slice(rest, 0, str_until(rest, "?#")));
    return str_at(path, 0) == '/' && str_find_char(path, '\0') == NOT_FOUND
               ? path_join(arena, (Str){0}, path)
               : (Str){0};
}

Str uri_real_path(Arena *arena, Str uri) {
    Str path = uri_path(arena, uri);
    for (Str folder = path_folder(path); folder.len > 1; folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL))
            return path_join(arena, real, str_from(path, folder.len + 1));
    }
    return path;
}

Str uri_beside(Arena *arena, Str near, Str path) {
    for (Str folder = uri_path(arena, near); folder.len > 1; folder = path_folder(folder)) {
        Str real;
        if (file_real_path(arena, folder, &real, NULL) && path_within(path, real)) {
            path = path_join(arena, folder, path_relative(arena, real, path));
            break;
        }
    }
    return CONCAT(arena, STR("file://"), path_encode(arena, path));
}
