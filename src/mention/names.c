#include "mention/names.h"

#include "base/path.h"

Str digits_key(Str digits) {
    return str_from(digits, str_skip_set(digits, 0, "0"));
}

Str named_digits(const Named *named) {
    return str_span(path_name(named->path), named->digits);
}

/* Middleman's `0003-cache.html.md` is published as `0003-cache`, or with `.html`. */
Str named_stem(const Named *named) {
    Str whole = path_name(named->path);
    size_t dot = str_find_last(whole, '.');
    Str stem = named->is_folder || dot < named->digits.end ? whole : str_slice(whole, 0, dot);
    return str_ends(stem, STR(".html")) ? str_slice(stem, 0, stem.len - STR(".html").len) : stem;
}

bool named_is_among(const Named *named, NamedList list) {
    EACH (Named *const, other, list)
        if (*other == named)
            return true;
    return false;
}

static bool is_in_a_word(char c) {
    return is_alnum(c) || is_one_of(c, "-_") || !is_ascii(c);
}

Str first_word(Str text) {
    return str_slice(text, 0, str_skip(text, 0, is_in_a_word));
}

static void add(Names *names, Identity identity, Str path, bool is_folder) {
    Arena *arena = names->workspace->arena;
    if (map_get(&names->by_path, path))
        return;
    Named *named = *map_slot(&names->by_path, path) = NEW(arena, Named);
    *named = (Named){path, identity, {0}, is_folder, identity.role == ROLE_RECORD};
    void **slot = NULL;
    if (identity.digits.len) {
        size_t start = str_is_slice_of(identity.digits, identity.stem)
                           ? span_of(identity.stem, identity.digits).start
                           : str_find(identity.stem, identity.digits);
        named->digits = (Span){start, start + identity.digits.len + (identity.suffix != 0)};
        if (named->is_record)
            *map_slot(&names->by_prefix, identity.prefix) = named;
        slot = map_slot(&names->by_number, digits_key(named_digits(named)));
    } else {
        slot = map_slot(&names->by_first_word, first_word(path_name(path)));
    }
    NamedList *alike = *slot = *slot ? *slot : NEW(arena, NamedList);
    PUSH(arena, alike, named);
    PUSH(arena, &names->all, named);
}

Names *names_make(Workspace *workspace, const Settings *settings, const Record *const *records,
                  StrList tree) {
    Arena *arena = workspace->arena;
    Names *names = NEW(arena, Names);
    *names = (Names){workspace,
                     settings,
                     records,
                     .by_path.arena = arena,
                     .by_number.arena = arena,
                     .by_first_word.arena = arena,
                     .file_names.arena = arena,
                     .by_prefix.arena = arena,
                     .protection = protection_make(arena, workspace),
                     .spellings = spellings_learn(workspace, settings, records),
                     .commit_files.arena = arena};
    EACH (const Identity, identity, workspace->catalog.identities) {
        bool is_folder = identity->place.len < identity->folder.len;
        if (identity->role != ROLE_DELETED)
            add(names, *identity, is_folder ? identity->folder : identity->path, is_folder);
    }
    Map seen = {.arena = arena};
    EACH (const Str, file, tree) {
        for (Str path = *file; path.len && map_add(&seen, path); path = path_folder(path)) {
            Str name = path_name(path);
            map_add(&names->file_names, name);
            map_add(&names->file_names, str_slice(name, 0, str_find_last(name, '.')));
            FileName read = name_read(name);
            if (read.kind == NAME_NUMBERED)
                add(names,
                    identity_make(arena, path, read, path_folder(path), SIZE_MAX, ROLE_COMPANION),
                    path, path.len < file->len);
        }
    }
    return names;
}

Names *names_for(const Snapshot *snapshot) {
    Workspace *workspace = snapshot->cache->workspace;
    if (!workspace->names)
        workspace->names =
            names_make(workspace, snapshot->settings, snapshot->records, (StrList){0});
    workspace->names->records = snapshot->records;
    return workspace->names;
}

static NamedList list_at(const Map *map, Str key) {
    const NamedList *list = map_get(map, key);
    return list ? *list : (NamedList){0};
}

NamedList names_with_number(const Names *names, Str digits) {
    return list_at(&names->by_number, digits_key(digits));
}

NamedList names_with_first_word(const Names *names, Str word) {
    return list_at(&names->by_first_word, word);
}

Named *names_at(const Names *names, Str path) {
    Named *own = map_get(&names->by_path, path);
    return own || !name_is_front_page(path_name(path))
               ? own
               : map_get(&names->by_path, path_folder(path));
}
