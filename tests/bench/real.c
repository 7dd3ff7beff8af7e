#include "bench/real.h"

#include <stdio.h>

#include "base/path.h"
#include "bench/timing.h"
#include "os/folder.h"

enum { ADRFIX, GIT_GREP, LYCHEE, RIPGREP };
enum { ROUNDS = 11 };

typedef VEC(double) Ratios;

static int compare_ratios(const void *a, const void *b) {
    return COMPARE(*(const double *)a, *(const double *)b);
}

static void print_ratios(const char *against, Ratios ratios) {
    if (!ratios.count)
        return;
    SORT(ratios, compare_ratios);
    size_t ahead = 0;
    EACH (const double, ratio, ratios)
        ahead += *ratio < 1;
    double median = (ratios.items[(ratios.count - 1) / 2] + ratios.items[ratios.count / 2]) / 2;
    printf("%-26s median %5.2f   worst %5.2f   ahead in %zu of %zu\n", against, median,
           LAST(ratios), ahead, ratios.count);
}

static StrList repositories_in(Str folder) {
    FolderListing listing = {0};
    StrList roots = {0};
    folder_read(&test_arena, folder, &listing, NULL);
    EACH (const FolderEntry, entry, listing) {
        Str root = path_join(&test_arena, folder, entry->name);
        if (file_exists(path_join(&test_arena, root, STR(".git"))))
            PUSH(&test_arena, &roots, root);
    }
    str_list_sort_unique(&roots);
    return roots;
}

bool bench_repositories(Str program, Str folder) {
    StrList roots = repositories_in(folder);
    if (!roots.count) {
        fprintf(stderr, "%.*s holds no git repositories\n", FMT(folder));
        return false;
    }
    Str adrfix[] = {program, STR("--dry-run")};
    const char **lines[MOST_COMMANDS] = {
        [ADRFIX] = command_line((StrList){adrfix, COUNT_OF(adrfix)}),
        [GIT_GREP] = command_line(words_of(STR("git grep -Iic adr"))),
        [LYCHEE] = command_line(words_of(STR("lychee --offline --no-progress --extensions md ."))),
        [RIPGREP] = command_line(words_of(STR("rg --ignore-case --count adr .")))};
    Ratios ratios[MOST_COMMANDS] = {0};
    printf("\n%-34s %9s %9s %9s %9s  against git grep\n", "--dry-run, in ms", "adrfix", "git grep",
           "lychee", "ripgrep");
    EACH (const Str, root, roots) {
        Cost costs[MOST_COMMANDS];
        measure(*root, lines, ROUNDS, costs);
        printf("%-34.*s", FMT(path_name(*root)));
        for (size_t i = 0; i < MOST_COMMANDS; i++) {
            printf(lines[i] ? " %9.1f" : "         -", costs[i].seconds * 1e3);
            if (lines[i])
                PUSH(&test_arena, &ratios[i], costs[ADRFIX].seconds / costs[i].seconds);
        }
        printf(" %9.2f\n", LAST(ratios[GIT_GREP]));
        fflush(stdout);
    }
    puts("\nadrfix's time against that of");
    print_ratios("git grep (2; 8)", ratios[GIT_GREP]);
    print_ratios("lychee (below 1 in each)", ratios[LYCHEE]);
    print_ratios("ripgrep", ratios[RIPGREP]);
    return true;
}
