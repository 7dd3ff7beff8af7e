/* Collections at and past the limits. The tests check their results; the benchmark times them. */
#ifndef ADRFIX_TESTS_SUPPORT_EXTREMES_H
#define ADRFIX_TESTS_SUPPORT_EXTREMES_H

#include "support/tree.h"

/* A command line, and what it must answer. */
typedef struct {
    const char *arguments;
    int status;
    const char *prints;
    size_t times; /* that its output holds `prints` */
} ExtremeCommand;

typedef struct {
    const char *name;
    void (*write)(Str root, size_t size);
    size_t size;
    const char *profile;
    const char *says;       /* in a finding that remains; NULL if none may */
    bool scales;            /* it is within the limits, so its cost should follow its size */
    ExtremeCommand command; /* if it has one, it runs instead of a migration under `profile` */
} Extreme;

extern const Extreme EXTREMES[];
extern const size_t EXTREME_COUNT;

/* Writes the collection, with one ordinary record that needs a fix. */
void extreme_write(const Extreme *extreme, Str root, size_t size);
/* The program, and the entry's arguments. */
StrList extreme_command_line(const Extreme *extreme, Str program);

#define BYSTANDER STR("adr/99999-bystander.md")

#endif
