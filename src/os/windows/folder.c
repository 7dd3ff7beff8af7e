#include "os/folder.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/pattern.h"
#include "os/system.h"
#include "os/windows/attributes.h"

bool folder_read(Arena *arena, Str folder, FolderListing *listing, Error *error) {
    *listing = (FolderListing){0};
    Str all = CONCAT(arena, str_trim_end(folder, "/"), STR("/*"));
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileExW(wide_path(arena, all), FindExInfoBasic, &entry,
                                     FindExSearchNameMatch, NULL, FIND_FIRST_EX_LARGE_FETCH);
    if (search == INVALID_HANDLE_VALUE) /* An empty drive has not even a `.`. */
        return GetLastError() == ERROR_FILE_NOT_FOUND || error_from_system(error, "read", folder);
    do {
        Str name = narrow_text(arena, entry.cFileName, -1);
        if (!str_is(name, ".") && !str_is(name, ".."))
            PUSH(arena, listing,
                 (FolderEntry){name, attributes_kind(entry.dwFileAttributes, entry.dwReserved0)});
    } while (FindNextFileW(search, &entry));
    bool ok = GetLastError() == ERROR_NO_MORE_FILES || error_from_system(error, "read", folder);
    FindClose(search);
    return ok;
}

/* Windows has no fnmatch, and PCRE2 reads the same syntax. */
bool system_wildcard_matches(Str pattern, Str text) {
    pcre2_convert_context *context = allocated(pcre2_convert_context_create(NULL));
    pcre2_set_glob_separator(context, '/');
    pcre2_set_glob_escape(context, '\\');
    PCRE2_UCHAR *source = NULL;
    PCRE2_SIZE length = 0;
    int failure =
        pcre2_pattern_convert((PCRE2_SPTR)str_chars(pattern), pattern.len,
                              PCRE2_CONVERT_GLOB_NO_WILD_SEPARATOR | PCRE2_CONVERT_GLOB_NO_STARSTAR,
                              &source, &length, context);
    Pattern converted = {.source = (const char *)source};
    bool matches =
        !failure && pattern_compile(&converted, NULL) && pattern_find(&converted, text, NULL);
    pattern_free(&converted);
    pcre2_converted_pattern_free(source);
    pcre2_convert_context_free(context);
    return matches;
}
