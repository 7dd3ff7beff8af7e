/* Makes the Nth file operation go wrong. The linker sends libc's calls here (--wrap). */
#ifndef ADRFIX_TESTS_WRITER_FAULTS_H
#define ADRFIX_TESTS_WRITER_FAULTS_H

#include "base/str.h"

typedef enum { FAULT_NONE, FAULT_ERROR, FAULT_KILL, FAULT_INTERRUPT } FaultKind;

typedef enum {
    FILE_SYSTEM_FULL,
    FILE_SYSTEM_LIKE_FAT, /* no hard links */
    FILE_SYSTEM_LIKE_NFS, /* no rename that refuses to replace */
} FileSystem;

/* Operations count from 1. After that one, `kill_after` more succeed and then the process is
 * killed; 0 for never. */
void fault_arm(FaultKind kind, size_t operation, size_t kill_after);
/* Returns whether the fault happened. */
bool fault_disarm(void);
/* Runs `action` just before that operation, as another program might. */
void fault_call_at(size_t operation, void (*action)(void));
void fault_imitate(FileSystem file_system);
/* Runs `action` in a child that is armed so. Returns whether a signal ended it. */
bool fault_ends_child(void (*action)(Str root), Str root, FaultKind kind, size_t operation,
                      size_t kill_after);

#endif
