/* Where a text file of any kind mentions a record. Rules, commands and the server all filter this
 * one list, so a spelling that one of them knows, all know. */
#ifndef ADRFIX_MENTION_MENTION_H
#define ADRFIX_MENTION_MENTION_H

#include "base/lines.h"
#include "mention/names.h"
#include "tools/program.h"

/* A text file of any kind. */
typedef struct {
    Names *names;
    Arena *arena;
    Str path; /* from the root */
    Str text;
    const Record *record; /* if it is one */
    Named *self;          /* if it can be mentioned itself */
    const Markdown *body; /* NULL unless it is Markdown */
    size_t body_start;
    const Identity *identity; /* where references in it are read from */
    LinkList links;
    size_t longest_link;
    LinkList definitions;
    bool is_index;   /* by its name, or as a page among the records */
    bool is_foreign; /* it may be another project's */
    /* These may be set to narrow the search: */
    bool has_own_ids;     /* only a name or a link in it can mean one of our records */
    const Map *numbers;   /* the only ones to look for, by their digits_key */
    const Map *rivals;    /* see text_add_rivals; may be NULL */
    size_t most_mentions; /* if not 0, the search ends with so many, */
    bool is_cut_short;    /* and then sets this */
    /* The rest is worked out when it is first needed. */
    const SpanList *comments;
    const SpanList *references; /* where its links and relations are */
    const StrList *blame;
    Position position; /* the last that was asked for */
    Map headings;      /* by their letters, once a link has led here */
    Map pages;         /* the TextFiles that its links have led to */
    Map own_entries;   /* the paths of the records whose IDs head something else here */
} TextFile;

/* `record` is NULL unless the file is one, or a page, which only lends its parse. */
TextFile *text_file_make(Names *names, Arena *arena, Str path, Str text, const Record *record);
/* Counted from 1. Rising offsets cost one pass over the file. */
size_t text_line_at(TextFile *file, size_t offset);
/* Some of its links, among them all that overlap `span`. */
LinkList text_links_near(const TextFile *file, Span span);
/* `span` with the characters on either side that pass the test. */
Str text_word_around(const TextFile *file, Span span, bool (*is_in_word)(char));
bool text_in_comment(TextFile *file, size_t offset);
/* A log in one file may keep a series of its own. This maps the path of each record whose number
 * that uses too to the reason for doubting a bare ID. It is in other_title.c. */
void text_add_rivals(TextFile *file, Map *rivals);

typedef enum {
    MENTION_NONE,
    MENTION_LINK,       /* a whole link; the name and the number in it are mentions too */
    MENTION_NAME,       /* a file's or folder's: alone, or in a path, a route or a URL */
    MENTION_DEAD_PATH,  /* a numbered name in a collection's folder that no file has */
    MENTION_LINK_TEXT,  /* a number that goes with its link's target */
    MENTION_ROW_NUMBER, /* one that goes with the name in its row of an index or a menu */
    MENTION_FRAGMENT,   /* one in a link's `#fragment`, which goes with the heading */
    MENTION_RELATION,   /* `supersedes: 12` */
    MENTION_OWN_NUMBER, /* in the document's title or in a field */
    MENTION_ID,         /* with nothing else to go by; it has no candidates if it names no record */
} MentionKind;

typedef enum {
    CERTAIN,
    LIKELY,     /* it is a mention, but not one to edit unread */
    IN_PASSING, /* nor to lean on: it is part of a range or a name, or has another title */
    MAY_BE_NO_ID,
    MAY_BE_ANOTHER_PROJECTS,
} Certainty;

typedef struct {
    Certainty certainty;
    const char *reason; /* a clause, such as "it is part of a name"; NULL if it is certain */
} Doubt;

typedef struct {
    MentionKind kind;
    Span span;
    Span digits; /* with any letter after them; empty if it has no number */
    Span stem;   /* of a name: without a prefix that the file lacks, and without its extension */
    NamedList candidates;
    Doubt doubt;
} Mention;

typedef VEC(Mention) MentionList;

/* In the order of their starts. */
MentionList mentions_in(TextFile *file);
/* Those of some whole lines. */
MentionList mentions_within(TextFile *file, Span lines);

/* The record that it means: its only one, or else the only one in the file's own folder,
 * collection or package. NULL if there is no such record. */
const Record *mention_record(const TextFile *file, const Mention *mention);
/* Whether the record may name the other, in any spelling. */
bool record_mentions(const Snapshot *snapshot, const Record *record, const Record *other);

#endif
