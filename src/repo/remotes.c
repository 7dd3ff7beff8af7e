#include "repo/remotes.h"

#include "base/pattern.h"
#include "git/git.h"

/* The host is left out: SSH has aliases for it, and raw files have one of their own. */
StrList remotes_read(Arena *arena, Str root) {
    static Pattern address = {
        .source = "\\n(?!file:)(?:[\\w+]+://[^/]+/|[^/:]+:(?!//)/?)(.+?)(?:\\.git)?/?$"};
    Git git = {arena, root};
    StrList remotes = {0};
    Str listing = {0};
    if (git_top(git).len)
        git_run(git, GIT_ARGUMENTS("config", "-z", "--get-regexp", "^remote\\..*\\.url$"), "",
                &listing, NULL);
    for (Match match; listing.len;)
        if (pattern_find(&address, str_cut(&listing, '\0'), &match))
            PUSH(arena, &remotes, CONCAT(arena, STR("/"), match.group[1], STR("/")));
    return remotes;
}

UrlOwner remotes_judge(StrList remotes, Str start) {
    UrlOwner owner = remotes.count ? URL_IS_FOREIGN : URL_MAY_BE_OURS;
    EACH (const Str, remote, remotes) {
        if (str_contains_fold(start, *remote))
            return URL_IS_OURS;
        /* A fork has the name alone in common with its source. */
        Str name = str_from(*remote, str_find_last(str_trim_end(*remote, "/"), '/'));
        if (str_contains_fold(start, name))
            owner = URL_MAY_BE_OURS;
    }
    return owner;
}
