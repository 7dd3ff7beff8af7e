/* The words of one language, as data. No other file holds words of a human language.
 *
 * A list is "one|another", in lower case; NULL is empty. A word matches whole, unless it is marked
 * as a stem: "supersed*". */
#ifndef ADRFIX_WORDS_LANGUAGE_H
#define ADRFIX_WORDS_LANGUAGE_H

#include "words/vocabulary.h"

/* Each has a file `NAME.c`. A word that several share counts as the first one's. */
#define ALL_LANGUAGES(LANGUAGE)                                                                    \
    LANGUAGE(ENGLISH)                                                                              \
    LANGUAGE(GERMAN)                                                                               \
    LANGUAGE(FRENCH)                                                                               \
    LANGUAGE(SPANISH)                                                                              \
    LANGUAGE(PORTUGUESE)                                                                           \
    LANGUAGE(ITALIAN)                                                                              \
    LANGUAGE(DUTCH)                                                                                \
    LANGUAGE(POLISH)                                                                               \
    LANGUAGE(TURKISH)                                                                              \
    LANGUAGE(RUSSIAN)                                                                              \
    LANGUAGE(CHINESE)                                                                              \
    LANGUAGE(JAPANESE)                                                                             \
    LANGUAGE(KOREAN)

enum { MONTHS = 12 };

/* The sections of a record. */
typedef enum { PART_OTHER, PART_CONTEXT, PART_DECISION, PART_COUNT } RecordPart;

/* The words around a reference. */
typedef struct {
    const char *before;
    const char *after;
} Phrase;

/* Each is a field of Language, and a name that patterns can use: see WORDS. */
// clang-format off
#define WORD_LISTS(LIST)                                                                           \
    /* The status. The first five mark some of `statuses`. */                                      \
    LIST(completed)                                                                                \
    LIST(misspelt)                                                                                 \
    LIST(everyday) /* inside a tail it is only a word */                                           \
    LIST(two_way) /* before a reference it may mean "supersedes" too */                            \
    LIST(drafts) /* the proposed ones that a task or a post has too */                             \
    LIST(other_statuses) /* how one starts that is none of the five, but plain to any reader */    \
    LIST(in_force) /* a team's own words for a decision that holds */                              \
    LIST(tails) /* besides "by", "on" and "and", words with which a status goes on */              \
    LIST(remarks) /* how an entry of a history starts that changes no status */                    \
    LIST(afterwords) /* after another record's ID, a title is about that record */                 \
    LIST(revisions) /* so too, if only a space parts them */                                       \
    LIST(denials) /* as a whole tail, they take the status back: "no" */                           \
    LIST(reversals) /* and so does a tail that starts with one of these: "withdrawn" */            \
    /* Supersession. */                                                                            \
    LIST(partly)                                                                                   \
    LIST(superseding) /* "supersedes", where it cannot mean "superseded" */                        \
    LIST(supersession) /* in any form, it speaks of one */                                         \
    LIST(ourselves) /* these three make a claim: "we", "hereby", "supersede" */                    \
    LIST(hereby)                                                                                   \
    LIST(replacing)                                                                                \
    LIST(outright) /* after the older record, they take nothing from that claim */                 \
    LIST(partial)                                                                                  \
    LIST(portion) /* "part", as a noun */                                                          \
    LIST(sections)                                                                                 \
    LIST(limits) /* "only", "except" */                                                            \
    /* Small words. */                                                                             \
    LIST(by) /* between "superseded" and the successor */                                          \
    LIST(on) /* before a date */                                                                   \
    LIST(conjunction) /* "and" */                                                                  \
    LIST(disjunction) /* "or" */                                                                   \
    LIST(through) /* in a range */                                                                 \
    LIST(articles)                                                                                 \
    LIST(this) /* what a record calls itself */                                                    \
    LIST(of)                                                                                       \
    LIST(within) /* "the cache in ADR-1" */                                                        \
    LIST(purpose) /* "for", which may limit a supersession */                                      \
    LIST(because)                                                                                  \
    LIST(auxiliaries) /* before a status in a sentence: "was", "later", "but" */                     \
    LIST(negations) /* those that can follow the verb */                                           \
    LIST(not_yet) /* those that come before it */                                                  \
    LIST(citing) /* before an ID they are no name, even with a capital: "see" */                   \
    LIST(magnitudes) /* after a number they make it a quantity: "million" */                       \
    LIST(projects) /* after a name, they make it a project's: "repository" */ \
    LIST(absent) /* beside an ID, they say that there is no such record: "former" */ \
    LIST(incidental) /* before an ID that is an example or an origin: "proposed in" */ \
    LIST(outsiders) /* before an ID they make it another project's: "upstream" */                  \
    /* Fields and headings. */                                                                     \
    LIST(doubtful_labels) /* those of `labels` that count only before a valid value */             \
    LIST(status_labels) /* "status" as a word, which is no status */                               \
    LIST(authors)                                                                                  \
    LIST(other_labels) /* of fields that records often have, and adrfix does not read */           \
    LIST(writing_days) /* other labels under which a new record is dated: "decision date" */ \
    LIST(title)                                                                                    \
    LIST(metadata_headings) /* of a section that holds only fields */                              \
    LIST(column_titles) /* over a table of fields: "field", "value" */                             \
    LIST(titles) /* "title": over a column of them, or in place of one */                          \
    LIST(records) /* after a status, in the heading of a list */                                   \
    LIST(selections) /* in the heading of a list of only some records: "key", "related" */         \
    LIST(nothing) /* "none" */                                                                     \
    LIST(placeholders) /* how a template's `[list the people]` starts */                           \
    LIST(next_free) /* on a line that says which number to take */ \
    LIST(to_come) /* "tbd" */                                                                      \
    LIST(optional) /* of a template's section */                                                   \
    LIST(examples) /* over a template's sample text */ \
    LIST(no_name) /* what a template has in place of a person */                                   \
    LIST(no_people) /* how a value starts that names none */                                       \
    LIST(year_letters) /* how a date that is not filled in starts */                               \
    /* What a record decides. */                                                                   \
    LIST(abandoning) /* before what is not chosen */                                               \
    LIST(option)                                                                                   \
    LIST(option_headings)                                                                          \
    LIST(alternative_headings) /* over the options that lost */                                    \
    LIST(chosen_marks) /* after the option that won */                                             \
    LIST(chosen)                                                                                   \
    LIST(adopting) /* before an option's name */                                                   \
    LIST(option_tails) /* after it */                                                              \
    LIST(no_options) /* options that name nothing */                                               \
    LIST(consequences)                                                                             \
    /* The names of files and folders. */                                                          \
    LIST(tags) /* the language, as in `0001-a.de.md` */                                            \
    LIST(decisions)                                                                                \
    LIST(templates)                                                                                \
    LIST(models) /* a template only by themselves: many a decision is about a model */             \
    LIST(annexes)                                                                                  \
    LIST(supplements) /* an annex only at the end, or before a number */                           \
    LIST(notes) /* after a record's name, they name a companion */                                 \
    LIST(kinds_of_notes)                                                                           \
    LIST(reports) /* anywhere in a name with a record's number, they may name a companion */ \
    LIST(manuals) /* so may these, but they are kept up to date */ \
    LIST(archives) /* folders of records that are put away */ \
    LIST(chronicles) /* documents of their day, and folders of those: "minutes" */ \
    LIST(other_genres) /* folders of numbered or dated files that are no records */                \
    LIST(papers) /* folders that seldom hold records */                                            \
    LIST(packages) /* folders in the root that hold the parts of a project */                      \
    LIST(other_prefixes) /* before the number of what is no record */                              \
    /* How a file says that it is not to be edited. */                                             \
    LIST(generated)                                                                                \
    LIST(do_not_edit)                                                                              \
    LIST(ban_fillers) /* "this", "is": they may come before those two, and before an object */     \
    LIST(ban_objects) /* "file", "by": they may come before too, and show what is meant */         \
    LIST(ban_parts) /* objects that are less than the file: "section" */
// clang-format on

#define DECLARE_LIST(name) const char *name;

typedef struct {
    const char *name;
    Phrase superseded_by; /* how adrfix writes these two, where a collection has no example */
    Phrase supersedes;
    /* Phrases that do not just start with a status or a label; `%` is the references. */
    const char *phrases[KEY_COUNT];

    const char *labels[KEY_COUNT];    /* besides the keys' own spellings */
    const char *headings[PART_COUNT]; /* a record without a title opens with one */
    const char *statuses[STATUS_COUNT];
    const char *months[MONTHS];
    /* Y is the year, M a month's name, N its number, and D the day. `-` is any mark between
     * numbers; a space, `.` or `,` may be missing. */
    const char *dates;
    WORD_LISTS(DECLARE_LIST)
} Language;

#define DECLARE_LANGUAGE(name) extern const Language name;
ALL_LANGUAGES(DECLARE_LANGUAGE)

#define NUMBER_LANGUAGE(name) LANGUAGE_##name,
enum { ALL_LANGUAGES(NUMBER_LANGUAGE) LANGUAGE_COUNT };

extern const Language *const LANGUAGES[LANGUAGE_COUNT];

#endif
