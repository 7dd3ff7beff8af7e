#include "repo/inventory.h"

#include "base/path.h"
#include "os/folder.h"
#include "repo/folder.h"

bool inventory_excludes(Arena *scratch, const Settings *settings, Str path) {
    EACH (const Str, written, settings->exclude) {
        Str pattern = path_join(scratch, (Str){0}, str_trim_set(*written, "/"));
        if (path_within(path, pattern) || wildcard_matches(pattern, path) ||
            wildcard_matches(pattern, path_name(path)))
            return true;
    }
    return false;
}

bool inventory_is_foreign(const Workspace *workspace, const Settings *settings, Arena *scratch,
                          Str path) {
    return workspace_nested_root(workspace, path).len || path_is_vendored_or_data(path) ||
           inventory_excludes(scratch, settings, path);
}

/* `digits` is the slice of `file_name` that `filename-pattern` took for the number. */
static FileName name_around(Str file_name, Str digits, bool is_folders) {
    Str id = str_through(file_name, digits);
    Number number;
    if (number_read(id, &number) != id.len)
        number = (Number){.digits = str_slice(digits, 0, str_skip(digits, 0, is_digit))};
    Str stem = name_stem(file_name);
    return (FileName){NAME_NUMBERED,
                      stem,
                      str_trim_set(str_from(stem, id.len), "-_ ."),
                      number,
                      .is_folders = is_folders,
                      .fits_pattern = true};
}

static bool fail_pattern(const Settings *settings, const char *setting, Str path, Error *error) {
    return error && error_reword(error, "%.*s: `%s` gave up on %.*s (%.*s); simplify it",
                                 FMT(settings->file), setting, FMT(path), FMT(error->message));
}

bool inventory_read_name(Arena *arena, const Settings *settings, Str path, FileName *name,
                         Error *error) {
    *name = name_of_path(path);
    /* The settings' patterns are written for Markdown files. */
    Str file_name = name->is_folders || name_is_other_markup(path)
                        ? CONCAT(arena, name->stem, STR(".md"))
                        : path_name(path);
    Str digits = {0};
    if (settings->filename_pattern.source &&
        !pattern_capture(&settings->filename_pattern, file_name, "number", &digits, error))
        return fail_pattern(settings, "filename-pattern", path, error);
    if (is_digit(str_at(digits, 0)))
        *name = name_around(file_name, digits, name->is_folders);
    /* The rule that applies this one has no way to fail. */
    return !settings->filename_format.source ||
           pattern_test(&settings->filename_format, file_name, &(bool){false}, error) ||
           fail_pattern(settings, "filename-format", path, error);
}

Identity inventory_identify(Arena *arena, const Settings *settings, Str collection, Str path) {
    FileName name = {0};
    bool fits = name_is_document(path) && inventory_read_name(arena, settings, path, &name, NULL) &&
                (name.fits_pattern || !settings->filename_pattern.source);
    return identity_make(arena, path, fits ? name : (FileName){0}, collection, 0, ROLE_COMPANION);
}
