#include "git/git.h"

#include "base/path.h"

Map git_arrivals(Git git, Str tip, Str folder) {
    /* Each commit gives a `/`, which no path can be, and then a line break and its paths. */
    StrList words =
        git_list(git,
                 GIT_ARGUMENTS("--literal-pathspecs", "-c", "log.diffMerges=separate", "log", "-z",
                               "--format=tformat:/", "--name-only", "--relative", "--no-renames",
                               "--no-show-signature", "--no-follow", "--root", "--first-parent",
                               "-m", "--reverse", str_c(git.arena, tip), "--",
                               str_c(git.arena, path_or_dot(folder))),
                 '\0');
    Map arrivals = {git.arena};
    uint64_t commits = 0;
    EACH (const Str, word, words) {
        Str path = str_from(*word, word > words.items && str_is(word[-1], "/"));
        if (str_is(*word, "/"))
            commits++;
        else if (!map_get(&arrivals, path))
            *MAP_ENTRY(&arrivals, path, uint64_t) = commits;
    }
    return arrivals;
}
