#include "base/json_file.h"

#include "base/lines.h"
#include "base/utf8.h"

bool json_file_parse(JsonFile *file, size_t flags, Error *error) {
    Str text = str_from(file->text, utf8_bom_length(file->text));
    json_error_t fault;
    file->root = json_loadb(str_chars(text), text.len, flags, &fault);
    if (!file->root)
        return error_set(error, ERROR_SETTINGS, "%.*s:%d: not valid JSON: %s", FMT(file->name),
                         fault.line > 0 ? fault.line : 1, fault.text);
    return json_is_object(file->root) ||
           json_file_fail(file, file->root, error, "expected an object");
}

/* Counts the keys and values that stand before `wanted`. Jansson keeps them in the file's order. */
static bool count_up_to(json_t *value, const json_t *wanted, size_t *count) {
    if (value == wanted)
        return true;
    ++*count;
    for (size_t i = 0; i < json_array_size(value); i++)
        if (count_up_to(json_array_get(value, i), wanted, count))
            return true;
    for (void *pair = json_object_iter(value); pair; pair = json_object_iter_next(value, pair)) {
        ++*count;
        if (count_up_to(json_object_iter_value(pair), wanted, count))
            return true;
    }
    return false;
}

static size_t skip_token(Str text, size_t at) {
    if (is_one_of(str_at(text, at), "[{"))
        return at + 1;
    if (str_at(text, at) != '"')
        return at + str_until(str_from(text, at), ",]}");
    for (at++; at < text.len && text.data[at] != '"'; at++)
        at += text.data[at] == '\\';
    return at + 1;
}

/* Jansson keeps no positions, so the tokens are counted in the text. */
size_t json_file_line(const JsonFile *file, const json_t *value) {
    static const char BETWEEN[] = " \t\r\n,:]}";
    size_t count = 0;
    if (!count_up_to(file->root, value, &count))
        count = 0;
    size_t at = str_skip_set(file->text, utf8_bom_length(file->text), BETWEEN);
    for (; count; count--)
        at = str_skip_set(file->text, skip_token(file->text, at), BETWEEN);
    return 1 + lines_count_breaks(str_slice(file->text, 0, at));
}

bool json_file_fail(const JsonFile *file, const json_t *value, Error *error, const char *format,
                    ...) {
    Arena scratch = {0};
    va_list arguments;
    va_start(arguments, format);
    Str message = str_vformat(&scratch, format, arguments);
    va_end(arguments);
    error_set(error, ERROR_SETTINGS, "%.*s:%zu: %.*s", FMT(file->name), json_file_line(file, value),
              FMT(message));
    arena_free(&scratch);
    return false;
}

Str json_str(const json_t *value) {
    return (Str){json_string_value(value), json_string_length(value)};
}

Str json_quote(Arena *arena, Str text) {
    json_t *value = allocated(json_stringn_nocheck(str_chars(text), text.len));
    char *written = allocated(json_dumps(value, JSON_ENCODE_ANY));
    Str quoted = str_copy(arena, str_of(written));
    free(written);
    json_decref(value);
    return quoted;
}
