/* A program written against the header of release 1.0, which is kept beside it. It is linked with
 * today's shared library, and fails if any call or member has changed its meaning. */
#include "adrfix/adrfix.h"

#include <stdio.h>
#include <string.h>

static bool is_expected(const adrfix_finding *finding) {
    return strcmp(finding->rule, "status-value") == 0 &&
           strcmp(finding->path, "adr/0001-a.md") == 0 && strstr(finding->message, "`Approved`") &&
           finding->line == 2 && finding->column == 9 && finding->severity == ADRFIX_ERROR &&
           finding->fix == ADRFIX_FIX_SAFE && finding->planned && !finding->fixed;
}

int main(int argc, char **argv) {
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, argc > 1 ? argv[1] : ".");
    adrfix_set(run, ADRFIX_PROFILE, "madr");
    adrfix_set(run, ADRFIX_IGNORE, "date-format");
    adrfix_enable(run, ADRFIX_MIGRATE);
    const adrfix_finding *finding = adrfix_plan(run) ? adrfix_finding_at(run, 0) : NULL;
    const adrfix_change *change = adrfix_change_at(run, 0);
    bool ok = finding && is_expected(finding) && !adrfix_finding_at(run, 1) && change &&
              strcmp(change->path, "adr/0001-a.md") == 0 &&
              strstr(change->diff, "+status: accepted\n") && adrfix_write(run) &&
              adrfix_finding_at(run, 0)->fixed && finding->fixed;
    printf("adrfix %s: %s\n", adrfix_version(), ok ? "as released" : adrfix_error(run));
    adrfix_free(run);
    return !ok;
}
