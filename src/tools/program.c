#include "tools/program.h"

#include "base/buf.h"
#include "base/lines.h"
#include "base/path.h"
#include "base/pattern.h"
#include "base/utf8.h"

enum { LONGEST_MARK = 16 };

typedef struct {
    const char *open;
    const char *close;
} Pair;

typedef struct {
    const char *kinds;        /* "a|b": extensions, or whole names that have none */
    const char *line_comment; /* may be NULL */
    Pair comments[3];
    Pattern sign;        /* what such a file must hold; without it, it is data or prose */
    bool has_bare_words; /* text needs no quotes, as in `grep Status` */
    bool has_docstrings;
    bool is_template; /* only its tags are code */
    bool is_unknown;
} Syntax;

static Syntax SYNTAXES[] = {
    {"sh|bash|zsh|ksh|fish|nu|bats|awk|sed|jq|mk|make|cmake|just|ps1|psm1|rb|rake|pl|pm|tcl|"
     "makefile|gnumakefile|justfile|rakefile|dangerfile",
     "#",
     {{"<#", "#>"}, {"\n=begin", "\n=end"}},
     .has_bare_words = true},
    {"py|bzl|star|r|jl|ex|exs|nim|cr|nix|rego", "#", .has_docstrings = true},
    {"js|mjs|cjs|jsx|ts|mts|cts|tsx|vue|svelte|astro|go|rs|java|kt|kts|groovy|gradle|scala|sc|"
     "swift|c|h|cc|cpp|hpp|cs|csx|fs|fsx|php|dart|zig|cue|jsonnet|jenkinsfile",
     "//",
     {{"/*", "*/"}, {"<!--", "-->"}}},
    {"lua|hs|elm", "--", {{"--[[", "]]"}, {"{-", "-}"}}},
    {"clj|cljs|bb|el|lisp|scm|rkt", ";"},
    /* A schema, or the commands of a CI job, a hook or a task runner. */
    {"yml|yaml|toml", "#", .has_bare_words = true,
     .sign = {"(?m)json-schema\\.org|^\\s*(?:type: *object|enum:|cmds:)|^ {0,4}script:|"
              "^(?:jobs|runs|steps|pipelines|repos|pre-commit):|^\\[tasks\\b"}},
    {"json|jsonc|json5", "//",
     .sign = {"json-schema\\.org|\"type\"\\s*:\\s*\"object\"|\"(?:enum|scripts)\"\\s*:"}},
    {"html|htm|liquid|njk|j2|jinja|jinja2|hbs|mustache|tmpl|gotmpl|tpl|twig|erb|ejs",
     NULL,
     {{"/*", "*/"}},
     .is_template = true},
    /* A page that lists the records by a loop or a query. */
    {"md|markdown", NULL, .sign = {"\\{%-?\\s*(?:for|assign|set)\\s|```dataview"},
     .is_template = true},
};

static const Syntax UNKNOWN = {.comments = {{"<!--", "-->"}, {"(* ", "*)"}, {"<%#", "%>"}},
                               .has_bare_words = true,
                               .has_docstrings = true,
                               .is_unknown = true};

static Syntax *syntax_named(Str kind) {
    EACH_IN (Syntax, syntax, SYNTAXES)
        if (str_among(kind, syntax->kinds))
            return syntax;
    return NULL;
}

static Str kind_of(Str path) {
    Str name = path_name(path);
    return str_from(name, str_find_last(name, '.') + 1);
}

bool program_may_be(Str path) {
    return syntax_named(kind_of(path)) || !str_has_any(path_name(path), ".");
}

static Syntax *syntax_of(Str path, Str text) {
    Syntax *syntax = syntax_named(kind_of(path));
    /* husky runs a hook that has no `#!` line. */
    bool is_hook = str_among(path_name(path_folder(path)), ".husky|.githooks|githooks|hooks") &&
                   !str_has_any(path_name(path), ".");
    if (syntax || !(is_hook || str_starts(text, STR("#!"))))
        return syntax;
    Str first_line = line_rest(text, 0);
    if (str_contains(first_line, STR("python")))
        return syntax_named(STR("py"));
    return syntax_named(str_contains(first_line, STR("node")) ? STR("js") : STR("sh"));
}

/* The length of what `pair` encloses at the start of `rest`, with both marks; 0 if it does not open
 * there. Without its closing mark it runs to the end. */
static size_t enclosed_length(Str rest, Pair pair) {
    if (!pair.open || rest.data[0] != pair.open[0] || !str_starts(rest, str_of(pair.open)))
        return 0;
    size_t inside = str_find(str_from(rest, strlen(pair.open)), str_of(pair.close));
    return inside == NOT_FOUND ? rest.len : strlen(pair.open) + inside + strlen(pair.close);
}

static Str tags_of(Arena *arena, Str text) {
    static const Pair COMMENTS[] = {{"<!--", "-->"}, {"{#", "#}"}, {"{{!", "}}"}, {"<%#", "%>"}};
    static const Pair TAGS[] = {{"{{", "}}"}, {"{%", "%}"}, {"<%", "%>"}, {"```dataview", "```"}};
    Buf tags = {.arena = arena};
    while (text.len) {
        size_t length = 0;
        EACH_IN (const Pair, comment, COMMENTS)
            length = length ? length : enclosed_length(text, *comment);
        for (size_t i = 0; i < COUNT_OF(TAGS) && length == 0; i++) {
            length = enclosed_length(text, TAGS[i]);
            buf_add(&tags, str_slice(text, 0, length));
        }
        text = str_from(text, length ? length : 1 + str_until(str_from(text, 1), "<{`"));
    }
    return buf_str(&tags);
}

typedef struct {
    const Syntax *syntax;
    Str text;
    size_t at;
    char previous; /* the last character of code that is no space */
    SpanList comments;
} Scanner;

/* Only a mark that stands apart counts: the `/` and `*` of a glob open nothing, nor does `#fff`. */
static size_t unknown_comment_length(const Scanner *scanner, Str rest) {
    static Pattern anywhere = {.source = "^(?://|#+\\s|--\\s)"};
    static Pattern opening_a_line = {.source = "^(?:[*;%'!]+|#+!|REM|\\.\\.)\\s"};
    char before = str_at(scanner->text, scanner->at - 1);
    if (!is_one_of(rest.data[0], "/#-*;%'!R.") || (before && !is_one_of(before, " \t\n{(;")))
        return 0;
    if (is_one_of(str_at(rest, 2), " *!\r\n") && str_starts(rest, STR("/*")))
        return enclosed_length(rest, (Pair){"/*", "*/"});
    Str mark = str_slice(rest, 0, LONGEST_MARK);
    bool is_comment =
        pattern_find(&anywhere, mark, NULL) ||
        (pattern_find(&opening_a_line, mark, NULL) && line_begins_at(scanner->text, scanner->at));
    return is_comment ? str_until(rest, "\n") : 0;
}

static size_t comment_length(const Scanner *scanner) {
    const Syntax *syntax = scanner->syntax;
    Str rest = str_from(scanner->text, scanner->at);
    EACH_IN (const Pair, pair, syntax->comments) {
        size_t length = enclosed_length(rest, *pair);
        if (length)
            return length;
    }
    if (syntax->is_unknown)
        return unknown_comment_length(scanner, rest);
    if (!syntax->line_comment || !str_starts(rest, str_of(syntax->line_comment)))
        return 0;
    /* `$#` and `/^## Status/` are code. */
    bool opens_a_word = scanner->at == 0 || is_space(scanner->text.data[scanner->at - 1]);
    return opens_a_word || !syntax->has_bare_words ? str_until(rest, "\n") : 0;
}

static bool opens_a_pattern(const Scanner *scanner, Str rest) {
    return rest.data[0] == '/' && !scanner->syntax->has_bare_words &&
           (is_one_of(scanner->previous, "(,=:[!&|?{;~>") || str_at(rest, 1) == '^');
}

/* The literal at the scanner's place with its quotes, of `*quote` bytes each; else empty. */
static Str literal_at(const Scanner *scanner, size_t *quote) {
    static const Pair LONG[] = {{"\"\"\"", "\"\"\""}, {"'''", "'''"}};
    Str rest = str_from(scanner->text, scanner->at);
    EACH_IN (const Pair, pair, LONG) {
        *quote = strlen(pair->open);
        size_t length = enclosed_length(rest, *pair);
        if (length)
            return str_slice(rest, 0, length);
    }
    *quote = 1;
    char mark = rest.data[0];
    if (!is_one_of(mark, "\"'`") && !opens_a_pattern(scanner, rest))
        return (Str){0};
    /* An apostrophe that its line does not close is only that. */
    for (size_t end = 1; end < rest.len && (mark == '`' || rest.data[end] != '\n'); end++) {
        if (rest.data[end] == mark)
            return str_slice(rest, 0, end + 1);
        end += rest.data[end] == '\\';
    }
    return (Str){0};
}

/* A long string that is no operand. */
static bool is_docstring(const Scanner *scanner, size_t quote) {
    size_t start = scanner->at - (str_at(scanner->text, scanner->at - 1) == 'r');
    return scanner->syntax->has_docstrings && quote > 1 && line_begins_at(scanner->text, start) &&
           !is_one_of(scanner->previous, "(,[{=+%\\");
}

/* It opens neither a comment nor a literal in any syntax; an `r` or an `R` might. */
static bool is_plain_code(char c) {
    return (is_alnum(c) && to_lower(c) != 'r') || is_one_of(c, " \t_,)=");
}

static Program scan(Arena *arena, Scanner *scanner) {
    Buf code = {.arena = arena};
    Buf literals = {.arena = arena};
    for (size_t length; scanner->at < scanner->text.len; scanner->at += length) {
        Str plain = str_slice(scanner->text, scanner->at,
                              str_skip(scanner->text, scanner->at, is_plain_code));
        length = plain.len;
        if (length) {
            if (str_trim(plain).len)
                scanner->previous = str_last(str_trim(plain));
            buf_add(&code, plain);
            continue;
        }
        length = comment_length(scanner);
        size_t quote = 0;
        Str literal = length ? (Str){0} : literal_at(scanner, &quote);
        length = literal.len && is_docstring(scanner, quote) ? literal.len : length;
        if (length) {
            PUSH(arena, &scanner->comments, (Span){scanner->at, scanner->at + length});
            continue;
        }
        if (literal.len) {
            buf_add(&literals, str_slice(literal, quote, literal.len - quote));
            buf_add_char(&literals, '\n');
        }
        char c = scanner->text.data[scanner->at];
        bool is_prefix = c == 'r' && is_one_of(str_at(scanner->text, scanner->at + 1), "\"'");
        if (!is_space(c) && !is_prefix)
            scanner->previous = c;
        /* An escaped quote opens nothing. */
        size_t own = c == '\\' ? 2 : 1;
        buf_add(&code, str_slice(scanner->text, scanner->at, scanner->at + own));
        length = literal.len ? literal.len : own;
    }
    if (!scanner->syntax->has_bare_words)
        return (Program){buf_str(&code), buf_str(&literals)};
    buf_add(&literals, buf_str(&code));
    return (Program){.literals = buf_str(&literals)};
}

Program program_read(Arena *arena, Str path, Str text) {
    Syntax *syntax = syntax_of(path, text);
    bool is_named_a_schema = str_contains_fold(path_name(path), STR("schema"));
    if (!syntax ||
        (syntax->sign.source && !is_named_a_schema && !pattern_find(&syntax->sign, text, NULL)))
        return (Program){0};
    return scan(arena, &(Scanner){syntax, syntax->is_template ? tags_of(arena, text) : text});
}

SpanList program_comments(Arena *arena, Str path, Str text) {
    size_t bom = utf8_bom_length(text);
    text = str_from(text, bom);
    const Syntax *syntax = syntax_of(path, text);
    Scanner scanner = {syntax && !syntax->is_template ? syntax : &UNKNOWN, text};
    scan(arena, &scanner);
    EACH (Span, span, scanner.comments)
        *span = (Span){span->start + bom, span->end + bom};
    return scanner.comments;
}
