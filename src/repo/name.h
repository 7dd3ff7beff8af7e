/* What a file's name says: its number or date, its title, and its kind. */
#ifndef ADRFIX_REPO_NAME_H
#define ADRFIX_REPO_NAME_H

#include "config/settings.h"
#include "words/id.h"

typedef enum { NAME_PLAIN, NAME_DATED, NAME_NUMBERED } NameKind;

typedef struct {
    NameKind kind;
    Str stem;
    Str title; /* what follows the number */
    Number number;
    Str part;          /* the `.1` of 002.1-x.md */
    bool is_companion; /* 0005.notes.md, and a part unless its text shows more */
    bool is_tagged;    /* [deprecated] 0010-x.md */
    bool is_folders;   /* 0007-x/README.md: all of this comes from the folder's name */
    bool fits_pattern; /* it was read by the `filename-pattern` setting */
} FileName;

/* Without `.md`, `.mdx` or `.markdown`. */
Str name_stem(Str file_name);
bool name_is_markdown(Str file_name);
/* AsciiDoc or reStructuredText, which adrfix does not read. */
bool name_is_other_markup(Str file_name);
/* It is most often a site's copy of some Markdown, perhaps of a record. */
bool name_is_web_page(Str file_name);
/* A catalogue of messages, each with its translation, such as gettext's. */
bool name_is_translations(Str file_name);
static inline bool name_is_document(Str file_name) {
    return name_is_markdown(file_name) || name_is_other_markup(file_name);
}
/* Without the extension of any document. */
Str name_bare(Str file_name);
/* A README or an index, with or without its extension: the page that stands for its folder. */
bool name_is_front_page(Str file_name);

/* `0003-cache` or `0003-use-python-3.12`, which has a record's name but for that. */
bool name_lacks_extension(Str file_name);
/* What a draft has in place of a number, as a slice: the `XXXX` of `ADR-XXXX-cache`, or a word such
 * as `draft`. Else empty. */
Str name_placeholder(Str file_name);

FileName name_read(Str file_name);
/* A front page takes its folder's name, if that has a number or a date. */
FileName name_of_path(Str path);
/* The same, or by `filename-pattern` if that fits. Fails if a setting's pattern runs away on it. */
bool name_by_settings(Arena *arena, const Settings *settings, Str path, FileName *name,
                      Error *error);
/* The folder among whose files it is numbered: for a record with a folder of its own, the one
 * above. */
Str name_place(FileName name, Str path);
/* A README is an index too. */
bool name_is_index_or_template(FileName name);
bool name_is_template(FileName name);
/* `adr-template`, but not `use-a-template-engine` */
bool title_is_only_template(Str title);
/* Without a last `.de` or `.fr-ca`. */
Str name_without_language(Str stem);

/* These compare the titles of files that have one number. */

/* `keys-annex1`, `appendix-a` */
bool title_is_annex(Str title);
/* `rollout-plan`, `implementation-spec`, `reviews` */
bool title_is_paper(Str title);
/* A guide or a runbook, which unlike other papers is kept up to date. */
bool name_is_manual(Str name);
/* For `keys-notes` or `keys-de`, `keys`; else unset. */
Str title_annotated(Str title);
/* `v1-images` and `v2-images`, `images` and `images-v2` */
bool titles_are_versions(Str a, Str b);

#endif
