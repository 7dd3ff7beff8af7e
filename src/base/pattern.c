#include "base/pattern.h"

#include "base/buf.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <assert.h>
#include <pcre2.h>
#include <stdatomic.h>

enum {
    MATCH_LIMIT = 100000,
    HEAP_LIMIT_KIB = 16 * 1024,
    MESSAGE_SIZE = 256,
    BYTES_A_USE = 32, /* what a match costs before it looks at the first byte */
    BYTES_WORTH_COMPILING = 1024
};

/* Each is one item, so a quantifier may follow it, and none captures. */
static const struct {
    const char *name;
    const char *source;
} PARTS[] = {
    {"dash", "[-\\x{2010}-\\x{2015}]"},
    {"long_dash", "[\\x{2013}\\x{2014}]"},
    {"colon", "[:\\x{FF1A}]"},
    {"divider", "[|\\x{B7}\\x{2022}]"}, /* between fields that share a line */
    {"arrow", "(?:[-=]>|[\\x{2192}\\x{21D2}])"},
    {"apostrophe", "['\\x{2019}]"},
    {"emphasis", "[*_`]"},
    {"emoji", "[\\p{So}\\x{FE0F}\\x{200D}]"},
    {"non_word", "[^\\pL\\pM\\pN]"}, /* `\W` takes any letter outside ASCII */
    {"iso_day", "(?:\\d{4}-\\d\\d-\\d\\d)"},
};

static Str part_named(Arena *arena, const Pattern *pattern, Str name) {
    for (size_t i = 0; i < COUNT_OF(PARTS); i++)
        if (str_is(name, PARTS[i].name))
            return str_of(PARTS[i].source);
    Str part = pattern->more_parts ? pattern->more_parts(arena, name) : (Str){0};
    assert(str_is_set(part));
    return part;
}

/* With PCRE2_MATCH_INVALID_UTF, the machine code of PCRE2 10.42 takes nothing outside ASCII for
 * `\S`, `\D` or `\W`. It gets `[^\s]` right, and any of them inside a class. */
static Str with_plain_negations(Arena *arena, Str source) {
    Buf plain = {.arena = arena};
    size_t copied = 0;
    size_t class_start = NOT_FOUND; /* of its first member, which may be `]` */
    for (size_t at = 0; at < source.len; at++) {
        char c = source.data[at];
        if (c == '[' && class_start == NOT_FOUND)
            class_start = at + 1 + (str_at(source, at + 1) == '^');
        else if (c == ']' && at > class_start)
            class_start = NOT_FOUND;
        if (c != '\\')
            continue;
        char escaped = str_at(source, ++at);
        if (class_start == NOT_FOUND && is_one_of(escaped, "SDW")) {
            buf_add(&plain, str_slice(source, copied, at - 1));
            buf_format(&plain, "[^\\%c]", to_lower(escaped));
            copied = at + 1;
        }
    }
    if (copied == 0)
        return source;
    buf_add(&plain, str_from(source, copied));
    return buf_str(&plain);
}

static const char *with_parts(Arena *arena, const Pattern *pattern) {
    Buf source = {.arena = arena};
    Str rest = with_plain_negations(arena, str_of(pattern->source));
    for (size_t at; (at = str_find(rest, STR("(?&"))) != NOT_FOUND;) {
        buf_add(&source, str_slice(rest, 0, at));
        rest = str_from(rest, at + STR("(?&").len);
        buf_add(&source, part_named(arena, pattern, str_cut(&rest, ')')));
    }
    buf_add(&source, rest);
    return str_chars(buf_str(&source));
}

static pcre2_code *compile(const char *source, int *failure) {
    PCRE2_SIZE offset = 0;
    return pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED,
                         PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, failure, &offset, NULL);
}

static const pcre2_code *code_of(Pattern *pattern) {
    void *code = atomic_load(&pattern->code);
    if (code)
        return code;
    int failure = 0;
    Arena scratch = {0};
    pcre2_code *fresh = allocated(compile(with_parts(&scratch, pattern), &failure));
    arena_free(&scratch);
    if (atomic_compare_exchange_strong(&pattern->code, &code, fresh))
        return fresh;
    pcre2_code_free(fresh); /* Another thread was quicker. */
    return code;
}

static Str group_text(Str subject, pcre2_match_data *data, size_t group) {
    const PCRE2_SIZE *bounds = pcre2_get_ovector_pointer(data) + 2 * group;
    return bounds[0] == PCRE2_UNSET ? (Str){0} : str_slice(subject, bounds[0], bounds[1]);
}

static int run(const pcre2_code *code, Str subject, pcre2_match_data *data,
               pcre2_match_context *limits) {
    return pcre2_match(code, (PCRE2_SPTR)str_chars(subject), subject.len, 0, 0, data, limits);
}

/* Machine code matches ten times as fast, but making it costs as much as a search of some lines.
 * Other threads may be using the plain code, so this is a copy. NULL until it is worth having. */
static const pcre2_code *machine_code_of(Pattern *pattern, Str subject) {
    void *code = atomic_load(&pattern->machine_code);
    if (code)
        return code;
    size_t bytes = BYTES_A_USE + subject.len;
    size_t before = atomic_fetch_add(&pattern->bytes_searched, bytes);
    if (before >= BYTES_WORTH_COMPILING || before + bytes < BYTES_WORTH_COMPILING)
        return NULL;
    code = allocated(pcre2_code_copy(code_of(pattern)));
    pcre2_jit_compile(code, PCRE2_JIT_COMPLETE); /* Where that fails, it stays plain code. */
    atomic_store(&pattern->machine_code, code);
    return code;
}

bool pattern_find(Pattern *pattern, Str subject, Match *match) {
    pcre2_match_data *data = allocated(pcre2_match_data_create(MATCH_GROUPS, NULL));
    const pcre2_code *quick = machine_code_of(pattern, subject);
    int groups = quick ? run(quick, subject, data, NULL) : PCRE2_ERROR_JIT_STACKLIMIT;
    if (groups == PCRE2_ERROR_JIT_STACKLIMIT)
        groups = run(code_of(pattern), subject, data, NULL);
    for (int i = 0; match && i < MATCH_GROUPS; i++)
        match->group[i] = i < groups ? group_text(subject, data, (size_t)i) : (Str){0};
    pcre2_match_data_free(data);
    return groups > 0;
}

bool pattern_next(Pattern *pattern, Str *rest, Match *match) {
    if (!pattern_find(pattern, *rest, match))
        return false;
    *rest = str_from(*rest, span_of(*rest, match->group[0]).end);
    return true;
}

static bool fail_pcre(Error *error, int failure) {
    PCRE2_UCHAR message[MESSAGE_SIZE];
    pcre2_get_error_message(failure, message, sizeof message);
    return error_set(error, ERROR_SETTINGS, "%s", (const char *)message);
}

bool pattern_compile(Pattern *pattern, Error *error) {
    int failure = 0;
    pattern->code = compile(pattern->source, &failure);
    return pattern->code || fail_pcre(error, failure);
}

bool pattern_has_group(const Pattern *pattern, const char *name) {
    return pcre2_substring_number_from_name(pattern->code, (PCRE2_SPTR)name) > 0;
}

static int run_within_limits(const pcre2_code *code, Str subject, pcre2_match_data *data) {
    pcre2_match_context *limits = allocated(pcre2_match_context_create(NULL));
    pcre2_set_match_limit(limits, MATCH_LIMIT);
    pcre2_set_heap_limit(limits, HEAP_LIMIT_KIB);
    int groups = run(code, subject, data, limits);
    pcre2_match_context_free(limits);
    return groups;
}

bool pattern_test(const Pattern *pattern, Str subject, bool *matches, Error *error) {
    pcre2_match_data *data = allocated(pcre2_match_data_create(1, NULL));
    int groups = run_within_limits(pattern->code, subject, data);
    pcre2_match_data_free(data);
    *matches = groups >= 0;
    return groups >= PCRE2_ERROR_NOMATCH || fail_pcre(error, groups);
}

bool pattern_capture(const Pattern *pattern, Str subject, const char *group, Str *found,
                     Error *error) {
    const pcre2_code *code = pattern->code;
    pcre2_match_data *data = allocated(pcre2_match_data_create_from_pattern(code, NULL));
    int groups = run_within_limits(code, subject, data);
    int number = pcre2_substring_number_from_name(code, (PCRE2_SPTR)group);
    *found = number > 0 && number < groups ? group_text(subject, data, (size_t)number) : (Str){0};
    pcre2_match_data_free(data);
    return groups >= PCRE2_ERROR_NOMATCH || fail_pcre(error, groups);
}

void pattern_free(Pattern *pattern) {
    pcre2_code_free(atomic_exchange(&pattern->code, NULL));
    pcre2_code_free(atomic_exchange(&pattern->machine_code, NULL));
}
