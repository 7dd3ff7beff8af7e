/* JSON-RPC messages with the protocol's `Content-Length` headers. */
#ifndef ADRFIX_SERVER_TRANSPORT_H
#define ADRFIX_SERVER_TRANSPORT_H

#include <jansson.h>
#include <stdio.h>

#include "base/str.h"

typedef enum {
    FAULT_NONE = 0,
    FAULT_PARSE = -32700,
    FAULT_INVALID_REQUEST = -32600,
    FAULT_UNKNOWN_METHOD = -32601,
    FAULT_INVALID_PARAMS = -32602,
    FAULT_NOT_INITIALIZED = -32002,
    FAULT_REQUEST_FAILED = -32803,
    FAULT_CONTENT_MODIFIED = -32801,
} Fault;

enum { TRANSPORT_BLOCK = 64 * 1024 };

typedef struct {
    FILE *output;
    char block[TRANSPORT_BLOCK];
    Span unread; /* of the block */
} Transport;

typedef struct {
    json_t *json;     /* NULL if it could not be read; then it has been answered */
    bool is_repaired; /* U+FFFD stands for what was no Unicode */
    bool hides_text;  /* it could not be read, and may have held a document's text */
} Message;

/* Between messages: whether something arrives within that time. The input's end counts. */
bool transport_wait(Transport *transport, int milliseconds);
/* False at the input's end. */
bool transport_read(Transport *transport, Message *message);

/* These take the reference to their last argument. `id` may be NULL. */
void transport_reply(Transport *transport, json_t *id, json_t *result);
void transport_notify(Transport *transport, const char *method, json_t *params);
void transport_request(Transport *transport, Str id, const char *method, json_t *params);

typedef enum { TELL_ERROR = 1, TELL_WARNING = 2 } Urgency;

/* By `window/showMessage` or `window/logMessage`. */
void transport_tell(Transport *transport, const char *method, Urgency urgency, Str text);
void transport_refuse(Transport *transport, json_t *id, Fault fault, Str message);

#endif
