#ifndef ADRFIX_RULES_DIAGNOSTIC_H
#define ADRFIX_RULES_DIAGNOSTIC_H

/* What a rule has found, with the edits that would mend it. */
#include "edit/editor.h"
#include "repo/catalog.h"
#include "repo/files.h"
#include "rules/rule.h"
#include "tools/readers.h"

/* What tells a diagnostic from others of its rule in its file. Baselines store it, so a change to
 * a rule's subject needs a new version of their format. */
typedef struct {
    Str value;              /* the words that are at fault */
    const Identity *record; /* or the other record, however a reference spells it */
    Key key;
    bool is_set;
} Subject;

/* Where in a file a diagnostic is, and what it is about. */
typedef struct {
    Span span;
    Str label; /* as written */
    Str value;
    Key key;
    bool in_body;
    Subject subject; /* unless it is set, the key and the value */
} Spot;

static inline Spot spot_about(Spot spot, Key key, Str value) {
    spot.subject = (Subject){value, .key = key, .is_set = true};
    return spot;
}

static inline Spot spot_about_record(Spot spot, Key key, const Identity *record) {
    spot.subject = (Subject){.record = record, .key = key, .is_set = true};
    return spot;
}

/* What the two reference rules add for programs. */
typedef struct {
    Str ref;
    Str direction;
    const Identity *source;
    Str expected;
} ReferenceData;

/* A key's spelling or a status word that a fix does away with, and a script may be looking for. */
typedef struct {
    Str old_words;
    bool is_reference_style; /* the words are the key, and stay; its references change */
    Str label; /* of a status: whoever reads it may compare words that it does not hold */
} ReplacedWords;

typedef struct {
    const Rule *rule;
    FileId file;
    Spot spot;
    Str message; /* a NUL follows it */
    const ReferenceData *data;
    OperationList fix; /* applied whole or not at all */
    ReplacedWords replaced;
    Level level; /* the engine sets these two as the settings say */
    Safety safety;
    bool in_doubt;        /* its fix is unsafe whatever `safe-fixes` says */
    bool is_hint;         /* it may be no fault, so it is a warning whatever its rule's level */
    bool adds_a_relation; /* its fix does, which no statement had */
    bool blocked;         /* a proposed edit cannot be made, so there is no fix */
    bool in_scope;        /* it is in, or caused by, a file that was asked for */
    bool set_aside;       /* it would be in scope, but the baseline holds it */
    bool applied;         /* the plan has made this very fix */
} Diagnostic;

typedef VEC(Diagnostic *) DiagnosticList;

/* A diagnostic as a baseline names it: never by a line or a message, so it outlasts other edits.
 * All of it is UTF-8, and the paths are from the root. */
typedef struct {
    Str file;
    Str rule;
    Str key;
    Str value;
    Str record;
} Signature;

Signature diagnostic_signature(Arena *arena, const Diagnostic *diagnostic, Str path);
/* Equal for equal signatures. */
Str signature_text(Arena *arena, Signature signature);
/* A hash of that, told apart from the `earlier` diagnostics with the same one. */
Str diagnostic_fingerprint(Arena *arena, const Diagnostic *diagnostic, Str path, size_t earlier);
/* Equal for those of one rule in one file: an edit may change a subject, and leave the fault. */
Str diagnostic_kind(Arena *arena, const Diagnostic *diagnostic);

/* Counts of things by name. This gives the new count. */
size_t allowance_add(Map *allowances, Str name, size_t count);
/* False if there is none left. `taken` starts empty. */
bool allowance_take(const Map *allowances, Map *taken, Str name);

#endif
