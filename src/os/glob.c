#include "os/glob.h"

#include "os/folder.h"

enum { MOST_ALTERNATIVES = 256 };

/* Part by part. After a mismatch, the last `**` takes one more folder. */
bool glob_matches(Str pattern, Str path) {
    Str after_stars = {0};
    Str not_taken = {0};
    while (path.len) {
        Str part = str_cut(&pattern, '/');
        if (str_is(part, "**")) {
            if (!pattern.len)
                return true;
            after_stars = pattern;
            not_taken = path;
        } else if (!wildcard_matches(part, str_cut(&path, '/'))) {
            if (!after_stars.len)
                return false;
            str_cut(&not_taken, '/');
            pattern = after_stars;
            path = not_taken;
        }
    }
    return !pattern.len;
}

/* The innermost braces first, so that nested ones need no counting. */
bool glob_expand_braces(Arena *arena, Str glob, StrList *found) {
    size_t close = str_find_char(glob, '}');
    size_t open = close == NOT_FOUND ? NOT_FOUND : str_find_last(str_slice(glob, 0, close), '{');
    if (open == NOT_FOUND) {
        PUSH(arena, found, glob);
        return found->count <= MOST_ALTERNATIVES;
    }
    Str choices = CONCAT(arena, str_slice(glob, open + 1, close), STR(","));
    if (str_contains(choices, STR("..")))
        return false;
    while (choices.len) {
        Str one = CONCAT(arena, str_slice(glob, 0, open), str_cut(&choices, ','),
                         str_from(glob, close + 1));
        if (!glob_expand_braces(arena, one, found))
            return false;
    }
    return true;
}
