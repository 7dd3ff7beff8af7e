#include "repo/folder.h"

#include "base/path.h"
#include "base/pattern.h"
#include "repo/name.h"
#include "words/lexicon.h"

/* FOLDER_VENDORED, FOLDER_DATA or FOLDER_ORDINARY. */
static FolderKind foreign_kind(Str name) {
    Str word = str_trim_set(name, "._");
    if (str_among(word, "node_modules|bower_components|site-packages|vendor|third_party"))
        return FOLDER_VENDORED;
    return str_among(word, "fixture|fixtures|testdata|snapshots|dist") ? FOLDER_DATA
                                                                       : FOLDER_ORDINARY;
}

FolderKind folder_kind(Str name) {
    static Pattern aside = {
        .source =
            "(?i)^[._]*(?:(?:[\\w.-]+[-_.])?(?:tests?|fixtures?|examples?|samples?|"
            "templates?)|e2e|testing|test[-_]?(?:data|cases|files|resources)|golden|mocks|"
            "demos?|images?|img|skills|scaffolds?|skeleton|boilerplates?|starters?|.*\\{\\{.*|"
            "vendored|(?:third|3rd)[-_]?party|externals?|deps|pods|venv|tox|cache|terraform|"
            "next|build|out|target|(?<=_)site|versioned_docs|i18n)_*$"};
    FolderKind kind = foreign_kind(name);
    return kind == FOLDER_ORDINARY && pattern_find(&aside, name, NULL) ? FOLDER_ASIDE : kind;
}

bool path_is_vendored_or_data(Str path) {
    for (Str folder = path_folder(path); path_has_name(folder); folder = path_folder(folder))
        if (foreign_kind(path_name(folder)) != FOLDER_ORDINARY)
            return true;
    return false;
}

bool path_holds_samples(Str path) {
    static Pattern test = {.source = "(?:^|[-_.])(?:tests?|spec)[-_.]|Tests?\\."};
    for (Str folder = path_folder(path); path_has_name(folder); folder = path_folder(folder))
        if (folder_kind(path_name(folder)) == FOLDER_ASIDE)
            return true;
    return !name_is_markdown(path) && pattern_find(&test, path_name(path), NULL);
}

/* Without a mark or a number that only orders it. */
static Str bare_name(Str folder) {
    Str name = path_name(folder);
    return str_from(name, str_skip_set(name, 0, "0123456789-_. "));
}

bool folder_is_docs(Str folder) {
    return str_among(path_name(folder), "doc|docs|.doc|.docs|documentation|architecture");
}

bool collection_has_usual_name(Str folder) {
    static Pattern usual = {.source =
                                "(?i)^(?:adrs?|odr|decisions|decision[-_ ]?records?|"
                                "architectur(?:e|al)[-_ ]?decision(?:s|[-_ ]?(?:records?|log)))$"};
    return pattern_find(&usual, bare_name(folder), NULL);
}

bool folder_speaks_of_decisions(Str path) {
    static Pattern words = WORDS("(?i)(?<![a-z])adrs?(?![a-z])|(?&decisions)");
    return pattern_find(&words, path, NULL);
}

Str collection_around(Arena *arena, Str root, Str path) {
    Str found = {0};
    for (Str folder = path; folder.len > root.len; folder = path_folder(folder))
        if (collection_has_usual_name(folder))
            found = folder;
    return found.len ? str_copy(arena, found) : found;
}

Status folder_status(Str folder) {
    Str name = bare_name(folder);
    const Term *term = lexicon_get(TERM_STATUS, name);
    term = term ? term : lexicon_get(TERM_STATUS, str_trim_end(name, "s"));
    /* `reviews` and `proposals` hold other things. */
    return term && !TERM_IS(term, everyday) ? (Status)term->meaning : STATUS_NONE;
}

bool folder_is_archive(Str folder) {
    Str name = bare_name(folder);
    size_t first = str_until(name, "-_ ");
    Str before = str_slice(name, 0, first);
    Str after = str_from(name, first + 1);
    return IS_LISTED(name, archives) ||
           (IS_LISTED(after, archives) && collection_has_usual_name(before)) ||
           (IS_LISTED(before, archives) && collection_has_usual_name(after));
}

bool folder_lies_in_archive(Str folder) {
    while (path_has_name(folder) && !folder_is_archive(folder))
        folder = path_folder(folder);
    return path_has_name(folder);
}

bool path_is_shelved(Str path) {
    static Pattern shelf = WORDS("(?i)(?:^|[-_ ./])(?&archives)(?:[-_ ][^/]*)?/");
    return pattern_find(&shelf, path, NULL);
}

Str folder_unsorted(Str folder) {
    while (folder.len && (folder_status(folder) != STATUS_NONE || folder_is_archive(folder)))
        folder = path_folder(folder);
    return folder;
}
