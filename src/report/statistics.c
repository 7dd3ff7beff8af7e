#include "report/statistics.h"

typedef struct {
    const char *rule;
    size_t found;
    size_t planned;
    bool written;
} Row;

static int compare_rows(const void *left, const void *right) {
    const Row *a = left;
    const Row *b = right;
    return a->found != b->found ? COMPARE(b->found, a->found) : strcmp(a->rule, b->rule);
}

void statistics_print(Output out, FindingList findings) {
    Row rows[RULE_COUNT];
    for (size_t i = 0; i < RULE_COUNT; i++)
        rows[i] = (Row){RULES[i]->name};
    EACH (const Finding, finding, findings) {
        Row *row = &rows[rule_index(finding->diagnostic->rule)];
        row->found++;
        row->planned += finding->shown.planned;
        row->written |= finding->shown.fixed;
    }
    qsort(rows, RULE_COUNT, sizeof *rows, compare_rows);
    EACH_IN (const Row, row, rows) {
        if (row->planned)
            fprintf(out.stream, "%5zu  %s (%zu %s)\n", row->found, row->rule, row->planned,
                    row->written ? "fixed" : "fixable");
        else if (row->found)
            fprintf(out.stream, "%5zu  %s\n", row->found, row->rule);
    }
}
