#include "git/blame.h"

#define BLAME "blame", "--porcelain", "-w", "--no-textconv", "--no-ignore-revs-file"

/* Each blame walks back from HEAD to the file's last change. A log that finds those changes for all
 * files costs about as much as this many walks. */
enum { WALKS_FROM_HEAD = 8 };

typedef struct {
    Str commit; /* empty if another gave the file the same text, so that blame has to choose */
    Str object;
} LastChange;

static void find_last_changes(Blamer *blamer) {
    blamer->last_changes.arena = blamer->git.arena;
    Str log = {0};
    if (!git_run(blamer->git, GIT_ARGUMENTS(GIT_LOG, "--no-renames", "--root"), "", &log, NULL))
        return;
    for (Str commit = {0}; git_next_entry(&log, &commit);) {
        GitEntry entry = git_take_entry(&log);
        LastChange *last = MAP_ENTRY(&blamer->last_changes, entry.path, LastChange);
        if (!last->object.len)
            *last = (LastChange){commit, entry.object};
        else if (str_equal(last->object, entry.object))
            last->commit = (Str){0};
    }
}

/* Of the file in that commit, or with none in the work tree. */
static StrList blame_lines(Git git, Str commit, Str path) {
    const char *file = str_c(git.arena, path);
    return git_list(git,
                    commit.len ? GIT_ARGUMENTS(BLAME, str_c(git.arena, commit), "--", file)
                               : GIT_ARGUMENTS(BLAME, "--", file),
                    '\n');
}

static bool is_text(Str line) {
    return str_at(line, 0) == '\t';
}

static bool are_of_text(StrList lines, Str text) {
    EACH (const Str, line, lines)
        if (is_text(*line) && !str_equal(str_trim(*line), str_trim(str_cut(&text, '\n'))))
            return false;
    return lines.count && !text.len;
}

StrList git_blame(Blamer *blamer, Arena *arena, Str path, Str text) {
    Git git = {arena, blamer->git.folder};
    /* The commits at which a shallow clone is cut off get the blame for all that came before. */
    if (!blamer->asked &&
        str_is(git_ask(git, GIT_ARGUMENTS("rev-parse", "--is-shallow-repository")), "true"))
        blamer->ends = git_list(
            blamer->git, GIT_ARGUMENTS("rev-list", "--max-parents=0", "--all", "HEAD", "--"), '\n');
    if (blamer->asked++ == WALKS_FROM_HEAD)
        find_last_changes(blamer);
    const LastChange *last = map_get(&blamer->last_changes, path);
    StrList lines = last && last->commit.len ? blame_lines(git, last->commit, path) : (StrList){0};
    /* A merge or the user may have changed the file since. */
    if (!are_of_text(lines, text))
        lines = blame_lines(git, (Str){0}, path);
    StrList commits = {0};
    bool opens_entry = true; /* An entry runs from its commit to its text. */
    EACH (const Str, line, lines) {
        Str commit = str_slice(*line, 0, str_until(*line, " "));
        if (opens_entry)
            PUSH(arena, &commits,
                 str_trim_set(commit, "0").len && !str_list_has(blamer->ends, commit) ? commit
                                                                                      : (Str){0});
        opens_entry = is_text(*line);
    }
    return commits;
}
