#include "rules/diagnostic.h"

#include "base/buf.h"
#include "base/utf8.h"

enum { LONGEST_VALUE = 200 };

static bool is_gap(char c) {
    return c == ' ' || is_control(c);
}

static bool is_solid(char c) {
    return !is_gap(c);
}

/* On one line, whatever the line breaks and the indentation were, and not too long to read. */
static Str signature_value(Arena *arena, Str text) {
    text = utf8_repair(arena, text);
    if (text.len <= LONGEST_VALUE && str_all(text, is_solid))
        return text;
    Buf value = {.arena = arena};
    for (size_t at = str_skip(text, 0, is_gap); at < text.len;) {
        if (value.len >= LONGEST_VALUE && !utf8_continues(text.data[at]))
            break;
        size_t next = str_skip(text, at, is_gap);
        if (next > at && next < text.len)
            buf_add_char(&value, ' ');
        if (next < text.len)
            buf_add_char(&value, text.data[next]);
        at = next + 1;
    }
    return buf_str(&value);
}

Signature diagnostic_signature(Arena *arena, const Diagnostic *diagnostic, Str path) {
    Spot spot = diagnostic->spot;
    Subject subject = spot.subject.is_set ? spot.subject : (Subject){spot.value, .key = spot.key};
    return (Signature){utf8_repair(arena, path), str_of(diagnostic->rule->name),
                       str_of(key_name(subject.key)), signature_value(arena, subject.value),
                       subject.record ? utf8_repair(arena, subject.record->path) : (Str){0}};
}

Str signature_text(Arena *arena, Signature signature) {
    Str parts[] = {signature.rule, signature.file, signature.key, signature.value,
                   signature.record};
    return str_join(arena, (StrList){parts, COUNT_OF(parts)}, "\n");
}

Str diagnostic_fingerprint(Arena *arena, const Diagnostic *diagnostic, Str path, size_t earlier) {
    Arena scratch = {0};
    uint64_t hash =
        str_hash(signature_text(&scratch, diagnostic_signature(&scratch, diagnostic, path)));
    arena_free(&scratch);
    return str_format(arena, "%016llx", (unsigned long long)hash + earlier);
}

Str diagnostic_kind(Arena *arena, const Diagnostic *diagnostic) {
    return str_format(arena, "%zu %s", diagnostic->file, diagnostic->rule->name);
}

size_t allowance_add(Map *allowances, Str name, size_t count) {
    return *MAP_ENTRY(allowances, name, size_t) += count;
}

bool allowance_take(const Map *allowances, Map *taken, Str name) {
    const size_t *allowed = map_get(allowances, name);
    return allowed && allowance_add(taken, name, 1) <= *allowed;
}
