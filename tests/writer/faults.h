/* Makes the Nth file operation go wrong. The linker sends libc's calls here (--wrap). */
#ifndef ADRFIX_TESTS_WRITER_FAULTS_H
#define ADRFIX_TESTS_WRITER_FAULTS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum { FAULT_ERROR, FAULT_KILL, FAULT_INTERRUPT } FaultKind;

/* Operations count from 1. After that one, `kill_after` more succeed and then the process is
 * killed; 0 for never. */
void fault_arm(FaultKind kind, size_t operation, size_t kill_after);
/* Returns whether the fault happened. */
bool fault_disarm(void);
/* Makes link() fail, as on a file system without hard links. */
void fault_forbid_links(bool forbidden);

#endif
