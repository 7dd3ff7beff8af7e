/* JSON-RPC messages with the protocol's `Content-Length` headers. */
#include "base/pattern.h"
#include "base/utf8.h"
#include "os/stream.h"
#include "server/state.h"

enum { LARGEST_MESSAGE = 64 * 1024 * 1024, LONGEST_HEADERS = 4096 };

static bool read_bytes(char *bytes, size_t count) {
    for (size_t done = 0, got = 0; done < count; done += got) {
        got = input_read(bytes + done, count - done);
        if (got == 0)
            return false;
    }
    return true;
}

/* Up to an empty line. Of long ones it keeps the end, where the next header is after a body of
 * unknown length. A line break after a body gives none, since no message need follow it. */
static bool read_headers(char buffer[LONGEST_HEADERS], Str *headers) {
    size_t len = 0;
    for (int breaks = 0; breaks < 2;) {
        char c = 0;
        if (!read_bytes(&c, 1))
            return false;
        if (len == 0 && is_space(c))
            break;
        if (len == LONGEST_HEADERS) {
            len /= 2;
            memcpy(buffer, buffer + len, len);
        }
        buffer[len++] = c;
        breaks = is_space(c) ? breaks + (c == '\n') : 0;
    }
    *headers = (Str){buffer, len};
    return true;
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
        if (digits.len > SAFE_DIGITS && str_all(digits, is_digit)) {
            static const char REAL[] = {'1', 'e', '1', '9'};
            memset(bytes + at, ' ', end - at);
            memcpy(bytes + at, REAL, sizeof REAL);
        }
        in_string ^= bytes[at] == '"';
        at = end > at ? end : at + (bytes[at] == '\\' ? 2 : 1);
    }
}

static bool read_body(const Server *server, size_t length, Message *message) {
    Arena scratch = {0};
    char *bytes = arena_alloc(&scratch, length + 1);
    bool whole = read_bytes(bytes, length);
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
            transport_refuse(server, NULL, FAULT_PARSE,
                             str_format(&scratch, "the message is no JSON: %s", error.text));
    }
    arena_free(&scratch);
    return whole;
}

bool transport_read(const Server *server, Message *message) {
    static Pattern last_length = {.source =
                                      "(?is)^.*content-length[ \\t]*:[ \\t]*(\\d+)[ \\t\\r]*\\n"};
    char buffer[LONGEST_HEADERS];
    Str headers;
    Match match;
    *message = (Message){0};
    if (!read_headers(buffer, &headers))
        return false;
    if (!pattern_find(&last_length, headers, &match)) {
        if (headers.len)
            transport_refuse(server, NULL, FAULT_PARSE,
                             STR("the message has no valid Content-Length header"));
        return true;
    }
    uint64_t length = str_to_number(match.group[1]);
    if (length <= LARGEST_MESSAGE)
        return read_body(server, (size_t)length, message);
    message->hides_text = true;
    transport_refuse(server, NULL, FAULT_INVALID_REQUEST,
                     STR("the message is larger than the limit of 64 MiB"));
    for (; length > sizeof buffer; length -= sizeof buffer)
        if (!read_bytes(buffer, sizeof buffer))
            return false;
    return read_bytes(buffer, (size_t)length);
}

static void send_message(const Server *server, json_t *message) {
    json_object_set_new(allocated(message), "jsonrpc", json_string("2.0"));
    char *text = allocated(json_dumps(message, JSON_COMPACT));
    fprintf(server->output, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(server->output);
    free(text);
    json_decref(message);
}

void transport_reply(const Server *server, json_t *id, json_t *result) {
    send_message(server, json_pack("{sO? so?}", "id", id, "result", result));
}

void transport_call(const Server *server, const char *id, const char *method, json_t *params) {
    send_message(server, json_pack("{ss* ss so}", "id", id, "method", method, "params", params));
}

void transport_refuse(const Server *server, json_t *id, Fault fault, Str message) {
    send_message(server, json_pack("{sO? s{si so}}", "id", id, "error", "code", fault, "message",
                                   json_text(message)));
}

void transport_tell(const Server *server, const char *method, Urgency urgency, Str text) {
    transport_call(server, NULL, method,
                   json_pack("{si so}", "type", (int)urgency, "message", json_text(text)));
}
