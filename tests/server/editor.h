/* A client of the real `adrfix server`. A failure here aborts the program. JSON is written with
 * single quotes, and is never freed. */
#ifndef ADRFIX_TESTS_SERVER_EDITOR_H
#define ADRFIX_TESTS_SERVER_EDITOR_H

#include <stdio.h>
#include <sys/types.h>

#include "base/json_file.h"
#include "support/tree.h"

/* What an editor of today says that it can do. */
#define ABLE_CLIENT                                                                                \
    "{'workspace': {'workspaceEdit': {'documentChanges': true, 'changeAnnotationSupport': {}},"    \
    "'didChangeWatchedFiles': {'dynamicRegistration': true}},"                                     \
    "'textDocument': {'hover': {'contentFormat': ['markdown']}, 'codeAction': {"                   \
    "'codeActionLiteralSupport': {}, 'isPreferredSupport': true, 'dataSupport': true,"             \
    "'resolveSupport': {'properties': ['edit']}}}}"

typedef struct {
    Str root;
    pid_t process;
    FILE *to;
    FILE *from;
    json_t *diagnostics; /* the latest, by URI */
    json_t *inbox;       /* the server's other notifications and requests */
    int counter;         /* for IDs and versions */
} Editor;

extern Str adrfix_program;

json_t *parse(const char *format, ...) PRINTF_LIKE(1, 2);
/* The value at a path such as "result.0.title"; else NULL. */
json_t *at(json_t *value, const char *path);
/* Compact, with sorted keys and single quotes. */
Str dump(const json_t *value);

/* Runs `adrfix ARGUMENTS` in the root. */
Editor editor_spawn(Str root, const char *arguments);
/* Spawns the server, with the root as its workspace. */
Editor editor_start(Str root, const char *capabilities);
/* Closes its input, and returns its exit status. */
int editor_wait(Editor *editor);
/* With `shutdown` and `exit`; the status must be 0. */
void editor_stop(Editor *editor);

void editor_send_text(Editor *editor, Str body);
/* Takes the reference to `params`. */
void editor_notify(Editor *editor, const char *method, json_t *params);
/* The next message, which is also filed; a new reference. */
json_t *editor_receive(Editor *editor);
/* The next reply. */
json_t *editor_reply(Editor *editor);
json_t *editor_request(Editor *editor, const char *method, json_t *params);

/* Paths are from the root. */
const char *editor_uri(const Editor *editor, const char *path);
void editor_open_uri(Editor *editor, const char *uri, Str text);
void editor_open(Editor *editor, const char *path);
void editor_change(Editor *editor, const char *path, Str text);
/* `didSave` or `didClose` */
void editor_tell(Editor *editor, const char *event, const char *path);
/* The result of a `textDocument/` request at that position. */
json_t *editor_ask(Editor *editor, const char *what, const char *path, int line, int character);

/* Waits until the server has dealt with all that was sent. */
void editor_settle(Editor *editor);
/* All its diagnostics, as sorted lines of `PATH:LINE:CHARACTER-LINE:CHARACTER RULE`. */
Str editor_findings(Editor *editor);
/* Applies a WorkspaceEdit with UTF-16 positions, as an editor that hides a BOM would. */
Tree editor_apply(const Editor *editor, json_t *edit, Tree tree);

#endif
