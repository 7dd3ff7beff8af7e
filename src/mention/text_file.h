/* A text file of any kind that is searched for mentions, and where it holds running text: prose, or
 * a comment or a sentence in code. */
#ifndef ADRFIX_MENTION_TEXT_FILE_H
#define ADRFIX_MENTION_TEXT_FILE_H

#include "base/lines.h"
#include "mention/names.h"
#include "tools/program.h"

typedef struct {
    Names *names;
    Arena *arena;
    Str path; /* from the root */
    Str text;
    const Record *record; /* if it is one */
    Named *self;          /* if it can be mentioned itself */
    const Markdown *body; /* NULL unless it is Markdown */
    size_t body_start;
    LinkList links;
    LinkList definitions;
    bool is_index;   /* by its name, or as a page among the records */
    bool is_foreign; /* it may be another project's */
    /* These two may be set to narrow the search: */
    bool has_own_ids;   /* only a name or a link in it can mean one of our records */
    const Map *numbers; /* the only ones to look for, by their digits_key */
    /* The rest is worked out when it is first needed. */
    const SpanList *comments;
    const StrList *blame;
    Position position; /* the last that was asked for */
    Map headings;      /* by their letters */
    Map pages;         /* the TextFiles that its links have led to */
} TextFile;

/* `record` is NULL unless the file is one. */
TextFile *text_file_make(Names *names, Arena *arena, Str path, Str text, const Record *record);
/* Where references in it are read from. */
Identity text_identity(const TextFile *file);
/* Counted from 1. Rising offsets cost one pass over the file. */
size_t text_line_at(TextFile *file, size_t offset);

/* No name, link or row reaches further from its number, which keeps long lines linear. */
enum { TEXT_REACH = 512 };

/* The text of its line on either side of an offset, within reach. */
Str text_before(const TextFile *file, size_t offset);
Str text_after(const TextFile *file, size_t offset);
/* `span` with the characters on either side that pass the test. */
Str text_word_around(const TextFile *file, Span span, bool (*is_in_word)(char));
/* With all that could be part of one file's name. */
Str text_name_around(const TextFile *file, Span span);
/* The URL that holds `offset`, up to there; else empty. */
Str text_url_before(const TextFile *file, size_t offset);

bool text_in_code_block(const TextFile *file, size_t offset);
bool text_in_comment(TextFile *file, size_t offset);
bool text_is_running(TextFile *file, Span word);

#endif
