/* The parts of new_skeleton: an earlier record's form, without what was its own. */
#ifndef ADRFIX_COMMANDS_SKELETON_H
#define ADRFIX_COMMANDS_SKELETON_H

#include "base/buf.h"
#include "base/map.h"
#include "commands/new_record.h"
#include "markdown/markdown.h"

typedef struct {
    const NewRecord *record;
    const Record *model;
    Markdown body;
    Markdown *bodies; /* of all the models */
    Str line_break;
    Map counts; /* of each line and label, how many models have it */
    Buf out;
    size_t last; /* the line that was added last, or NOT_FOUND */
} Skeleton;

/* What the model's statements make of one line. */
typedef struct {
    bool has_label;
    bool has_slot; /* for the status or the date */
    bool has_relation;
    StrList values; /* of the other statements */
} Use;

/* How many models have that line or label. */
static inline size_t skeleton_count(const Skeleton *skeleton, Str text) {
    const size_t *count = map_get(&skeleton->counts, str_trim(text));
    return count ? *count : 0;
}

void skeleton_add_keys(Skeleton *skeleton);

/* `text`, in place of the model's line, and as far from the last one. */
void skeleton_add_line(Skeleton *skeleton, size_t line, Str text);
void skeleton_copy_line(Skeleton *skeleton, size_t line);
/* The line less `values`, which lie in it. What ends it, such as a hard break, stays. */
void skeleton_add_emptied(Skeleton *skeleton, size_t line, StrList values);
/* Keeps the fields among the lines [from, to), and drops the prose. */
void skeleton_add_fields(Skeleton *skeleton, size_t from, size_t to);

Use skeleton_use(const Skeleton *skeleton, size_t line);
bool skeleton_holds_fields(const Skeleton *skeleton, size_t first, size_t end);
/* The parts of `**Status:** x | **Review:** y`. */
StrList skeleton_split_sharers(Arena *arena, Str line);

#endif
