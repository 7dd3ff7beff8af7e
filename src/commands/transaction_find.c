/* The part of transaction.h that finds a record by what the user has typed. */
#include "commands/transaction.h"

#include "base/path.h"

typedef VEC(FileId) FileIds;

static bool answers_to(const Catalog *catalog, const Identity *identity, Str name) {
    Number number;
    if (number_read(name, &number) == name.len && identity->digits.len)
        return identity->number == str_to_number(number.digits) &&
               identity->suffix == number.suffix &&
               (number.prefix.len == 0 || catalog_is_prefix_of(catalog, identity, number.prefix));
    return str_equal(name, identity->stem) || str_equal(name, identity_name(identity));
}

static FileIds find_all(const Transaction *transaction, Str name) {
    const Workspace *workspace = transaction->project->workspace;
    Str real = path_join(transaction->arena, workspace->directory, name);
    file_real_path(transaction->arena, real, &real, NULL);
    Str path = path_relative(transaction->arena, workspace->root, real);
    Str here = path_relative(transaction->arena, workspace->root, workspace->directory);
    FileIds by_path = {0};
    FileIds anywhere = {0};
    FileIds below = {0};
    for (FileId file = 0; file < transaction->snapshot.count; file++) {
        const Identity *identity = transaction->records[file]->identity;
        if (str_equal(path, files_get(&workspace->files, file)->real_path) ||
            (!str_equal(identity->folder, identity->place) && str_equal(path, identity->folder)))
            PUSH(transaction->arena, &by_path, file);
        if (!answers_to(&workspace->catalog, identity, name))
            continue;
        PUSH(transaction->arena, &anywhere, file);
        if (path_within(identity->path, here))
            PUSH(transaction->arena, &below, file);
    }
    return by_path.count ? by_path : below.count ? below : anywhere;
}

bool transaction_find(const Transaction *transaction, Str name, FileId *file) {
    Error *error = &transaction->session->error;
    FileIds found = name.len ? find_all(transaction, name) : (FileIds){0};
    if (found.count == 0)
        return error_set(error, ERROR_USAGE,
                         "`%.*s` names no record; `adrfix list` shows their IDs", FMT(name));
    if (found.count > 1)
        return error_set(
            error, ERROR_USAGE,
            "`%.*s` could be any of %zu records, such as %s and %s; give the file's path",
            FMT(name), found.count, transaction_show(transaction, found.items[0]),
            transaction_show(transaction, found.items[1]));
    *file = found.items[0];
    return true;
}
