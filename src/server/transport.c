#include "server/transport.h"

#include "base/pattern.h"
#include "base/utf8.h"
#include "os/stream.h"
#include "report/json.h"

enum { LARGEST_MESSAGE = 64 * 1024 * 1024, LONGEST_HEADER = 1024 };

bool transport_wait(Transport *transport, int milliseconds) {
    /* A line break after a body is not the start of another message. */
    transport->unread.start =
        str_skip((Str){transport->block, transport->unread.end}, transport->unread.start, is_space);
    return transport->unread.start < transport->unread.end || input_wait(milliseconds);
}

static bool fill(Transport *transport) {
    if (transport->unread.start == transport->unread.end)
        transport->unread = (Span){0, input_read(transport->block, sizeof transport->block)};
    return transport->unread.start < transport->unread.end;
}

/* `bytes` may be NULL, to pass over them. */
static bool read_bytes(Transport *transport, char *bytes, uint64_t count) {
    for (uint64_t done = 0; done < count;) {
        if (!fill(transport))
            return false;
        size_t part = transport->unread.end - transport->unread.start;
        part = part < count - done ? part : (size_t)(count - done);
        if (bytes)
            memcpy(bytes + done, transport->block + transport->unread.start, part);
        transport->unread.start += part;
        done += part;
    }
    return true;
}

/* Of a long line it keeps the end, where the next header is after a body of unknown length. */
static bool read_line(Transport *transport, char buffer[LONGEST_HEADER], Str *line) {
    size_t len = 0;
    for (char c = 0; c != '\n'; buffer[len++] = c) {
        if (!read_bytes(transport, &c, 1))
            return false;
        if (len == LONGEST_HEADER) {
            len /= 2;
            memcpy(buffer, buffer + len, len);
        }
    }
    *line = str_trim((Str){buffer, len});
    return true;
}

/* `has_length` stays false if no header gives one. */
static bool read_headers(Transport *transport, uint64_t *length, bool *has_length) {
    static Pattern header = {.source = "(?i)content-length[ \\t]*:[ \\t]*(\\d+)$"};
    char buffer[LONGEST_HEADER];
    Str line;
    for (bool any = false; read_line(transport, buffer, &line); any |= line.len > 0) {
        Match match;
        if (line.len == 0 && any)
            return true;
        if (pattern_find(&header, line, &match)) {
            *length = str_to_number(match.group[1]);
            *has_length = true;
        }
    }
    return false;
}

static bool is_surrogate_escape(Str text, size_t at, const char *second_digits) {
    return str_at(text, at) == '\\' && str_at(text, at + 1) == 'u' &&
           is_one_of(str_at(text, at + 2), "dD") &&
           is_one_of(str_at(text, at + 3), second_digits) && at + STR("\\uD800").len <= text.len;
}

/* A UTF-16 editor may hold half a pair, which Jansson refuses. U+FFFD is as long. Returns whether
 * there was one. */
static bool replace_lone_surrogates(char *bytes, size_t len) {
    static const char REPLACEMENT[] = {'\\', 'u', 'F', 'F', 'F', 'D'};
    Str text = {bytes, len};
    bool any = false;
    for (size_t at = 0; at < len; at += bytes[at] == '\\' ? 2 : 1) {
        if (is_surrogate_escape(text, at, "89abAB") &&
            is_surrogate_escape(text, at + sizeof REPLACEMENT, "cdefCDEF")) {
            at += sizeof REPLACEMENT;
        } else if (is_surrogate_escape(text, at, "89abcdefABCDEF")) {
            memcpy(bytes + at, REPLACEMENT, sizeof REPLACEMENT);
            any = true;
        }
    }
    return any;
}

/* JSON's integers have no limit, and Jansson refuses a message for one past 64 bits. No such number
 * is of use here, so it becomes a real. */
static void replace_huge_integers(char *bytes, size_t len) {
    enum { SAFE_DIGITS = 18 };
    Str text = {bytes, len};
    bool in_string = false;
    for (size_t at = 0; at < len;) {
        size_t end = in_string ? at : str_skip_set(text, at, "0123456789.eE+-");
        Str digits = str_trim_set(str_slice(text, at, end), "-");
        if (digits.len > SAFE_DIGITS && str_skip(digits, 0, is_digit) == digits.len) {
            static const char REAL[] = {'1', 'e', '1', '9'};
            memset(bytes + at, ' ', end - at);
            memcpy(bytes + at, REAL, sizeof REAL);
        }
        in_string ^= bytes[at] == '"';
        at = end > at ? end : at + (bytes[at] == '\\' ? 2 : 1);
    }
}

static bool read_body(Transport *transport, size_t length, Message *message) {
    Arena scratch = {0};
    char *bytes = arena_alloc(&scratch, length + 1);
    bool whole = read_bytes(transport, bytes, length);
    if (whole) {
        json_error_t error;
        bool has_halves = replace_lone_surrogates(bytes, length);
        replace_huge_integers(bytes, length);
        Str body = {bytes, length};
        /* Neovim sends a buffer's bytes as they are. */
        bool has_text = str_contains(body, STR("\"text\""));
        body = has_text ? utf8_repair(&scratch, body) : body;
        message->json =
            json_loadb(str_chars(body), body.len, JSON_ALLOW_NUL | JSON_DECODE_ANY, &error);
        message->is_repaired = has_halves || body.len != length;
        message->hides_text = has_text && !message->json;
        if (!message->json)
            transport_refuse(transport, NULL, FAULT_PARSE,
                             str_format(&scratch, "the message is no JSON: %s", error.text));
    }
    arena_free(&scratch);
    return whole;
}

bool transport_read(Transport *transport, Message *message) {
    uint64_t length = 0;
    bool has_length = false;
    *message = (Message){0};
    if (!read_headers(transport, &length, &has_length))
        return false;
    if (!has_length) {
        transport_refuse(transport, NULL, FAULT_PARSE,
                         STR("the message has no valid Content-Length header"));
        return true;
    }
    if (length <= LARGEST_MESSAGE)
        return read_body(transport, (size_t)length, message);
    message->hides_text = true;
    transport_refuse(transport, NULL, FAULT_INVALID_REQUEST,
                     STR("the message is larger than the limit of 64 MiB"));
    return read_bytes(transport, NULL, length);
}

static void send_message(Transport *transport, json_t *message) {
    json_object_set_new(allocated(message), "jsonrpc", json_string("2.0"));
    char *text = allocated(json_dumps(message, JSON_COMPACT));
    fprintf(transport->output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(transport->output);
    free(text);
    json_decref(message);
}

void transport_reply(Transport *transport, json_t *id, json_t *result) {
    send_message(transport, json_pack("{sO? so?}", "id", id, "result", result));
}

void transport_notify(Transport *transport, const char *method, json_t *params) {
    send_message(transport, json_pack("{ss so}", "method", method, "params", params));
}

void transport_request(Transport *transport, Str id, const char *method, json_t *params) {
    send_message(transport,
                 json_pack("{so ss so}", "id", json_text(id), "method", method, "params", params));
}

void transport_refuse(Transport *transport, json_t *id, Fault fault, Str message) {
    send_message(transport, json_pack("{sO? s{si so}}", "id", id, "error", "code", fault, "message",
                                      json_text(message)));
}

void transport_tell(Transport *transport, const char *method, Urgency urgency, Str text) {
    transport_notify(transport, method,
                     json_pack("{si so}", "type", (int)urgency, "message", json_text(text)));
}
