#include "record/suppression.h"

#include "base/lines.h"
#include "base/utf8.h"
#include "tools/program.h"

#define WHOLE_FILE ((Suppression){.span = {0, SIZE_MAX}})

typedef struct {
    Suppression suppression;
    size_t opened; /* where a `madr-lint-disable` stands that nothing has ended yet */
} Entry;

typedef struct {
    Arena *scratch;
    const Document *document;
    bool is_program; /* any of its lines is like a statement */
    VEC(Entry) entries;
    Str misspelt; /* the first such directive */
} Directives;

static Str cut_name(Str *names) {
    *names = str_from(*names, str_skip_set(*names, 0, ", \t\r\n"));
    Str name = str_slice(*names, 0, str_until(*names, ", \t\r\n"));
    *names = str_from(*names, name.len);
    return name;
}

/* A reason may follow the names, after ` -- `. No name at all is one empty name. */
static StrList read_names(Arena *scratch, Str text) {
    StrList names = {0};
    text = str_slice(text, 0, str_find(text, STR("--")));
    for (Str name;
         ((name = cut_name(&text)).len || names.count == 0) && names.count <= MAX_SUPPRESSIONS;)
        PUSH(scratch, &names, name);
    return names;
}

static void add(Directives *directives, StrList names, Suppression covering, size_t opened) {
    EACH (const Str, name, names) {
        covering.rule = *name;
        PUSH(directives->scratch, &directives->entries, (Entry){covering, opened});
    }
}

/* It ends only the rules that it names. The part above a comment counts only if nothing ends it. */
static void enable(Directives *directives, StrList names, size_t at) {
    EACH (Entry, entry, directives->entries)
        if (entry->opened != NOT_FOUND &&
            (names.items[0].len == 0 || str_list_has(names, entry->suppression.rule)))
            *entry = (Entry){{entry->suppression.rule, {entry->opened, at}}, NOT_FOUND};
}

static const Statement *statement_on_line(const Document *document, size_t offset) {
    size_t start = line_start(document->text, offset);
    size_t end = line_end(document->text, offset);
    EACH (const Statement, statement, document->statements)
        if (statement_extent(statement).end > start && statement_extent(statement).start <= end)
            return statement;
    return NULL;
}

static Suppression line_or_statement(const Document *document, size_t offset) {
    const Statement *statement = statement_on_line(document, offset);
    if (!statement)
        return (Suppression){
            .span = {line_start(document->text, offset), line_next(document->text, offset)}};
    Span extent = statement_extent(statement);
    extent.end += statement_is_key(statement); /* An empty value stands at the very end. */
    return (Suppression){.span = extent, .statement = statement};
}

/* The words that open `comment`, if they are meant to silence adrfix or to end that; else empty. */
static Str attempted_directive(Str comment) {
    static Pattern attempt = {
        .source = "(?i)^\\s*(adrfix(?:(?:[-_]|: ?)(?:d[isa]{2}|ena|ign|skip|off|no|sup)[\\w-]*|"
                  " (?:disable|ignore)(?![a-z])[\\w-]*))"};
    Match match;
    return pattern_find(&attempt, comment, &match) ? match.group[1] : (Str){0};
}

/* `comment` is the text inside the comment that lies at `span`. */
static void read_directive(Directives *directives, Str comment, Span span) {
    const Document *document = directives->document;
    Str attempt = attempted_directive(comment);
    Str directive = str_trim_end(cut_name(&comment), ":");
    if (directives->entries.count > MAX_SUPPRESSIONS ||
        (attempt.len == 0 && !str_contains(directive, STR("able"))))
        return;
    StrList names = read_names(directives->scratch, comment);
    if (str_is(directive, "adrfix-disable")) {
        bool ends_a_statement = span.start > utf8_bom_length(document->text) &&
                                !line_begins_at(document->text, span.start) &&
                                (directives->is_program || statement_on_line(document, span.start));
        add(directives, names,
            ends_a_statement ? line_or_statement(document, span.start) : WHOLE_FILE, NOT_FOUND);
    } else if (str_among(directive, "adrfix-disable-next-line|madr-lint-disable-next-line")) {
        size_t next = str_skip(document->text, line_next(document->text, span.end), is_space);
        add(directives, names, line_or_statement(document, next), NOT_FOUND);
    } else if (str_among(directive, "adrfix-disable-file|madr-lint-disable-file")) {
        add(directives, names, WHOLE_FILE, NOT_FOUND);
    } else if (str_is(directive, "madr-lint-disable")) {
        add(directives, names, WHOLE_FILE, span.start);
    } else if (str_is(directive, "madr-lint-enable")) {
        enable(directives, names, span.start);
    } else if (directives->misspelt.len == 0) {
        directives->misspelt = attempt;
    }
}

static void read_frontmatter(Directives *directives) {
    const Document *document = directives->document;
    Span yaml = document->frontmatter.yaml;
    for (size_t at = yaml.start; at < yaml.end && directives->entries.count <= MAX_SUPPRESSIONS;
         at = line_next(document->text, at)) {
        Span line = {at, line_end(document->text, at)};
        if (!str_contains(str_span(document->text, line), STR("-disable")) &&
            !str_contains(str_span(document->text, line), STR("-enable")) &&
            !str_contains(str_span(document->text, line), STR("adrfix")))
            continue;
        const Statement *statement = statement_on_line(document, at);
        size_t item = 0;
        size_t start = frontmatter_find_comment(document->text, line,
                                                statement ? statement->entry : NULL, &item);
        for (Str rest = str_slice(document->text, start, line.end); rest.len;)
            read_directive(directives, str_cut(&rest, '#'), (Span){start, line.end});
    }
}

static bool may_have_directive(const Document *document) {
    Str text = document->text;
    bool may_have_comment =
        str_find_char(str_span(text, document->frontmatter.yaml), '#') != NOT_FOUND ||
        str_find_char(text, '<') != NOT_FOUND || str_find_char(text, '{') != NOT_FOUND;
    return may_have_comment &&
           (str_contains(text, STR("adrfix")) || str_contains(text, STR("-disable")));
}

static Suppressions keep(Arena *arena, const Directives *directives) {
    if (directives->entries.count > MAX_SUPPRESSIONS) {
        Suppression whole = WHOLE_FILE;
        whole.is_past_limit = true;
        return (Suppressions){arena_copy(arena, &whole, sizeof whole), 1};
    }
    VEC(Suppression) found = {0};
    EACH (const Entry, entry, directives->entries)
        PUSH(directives->scratch, &found, entry->suppression);
    if (directives->misspelt.len)
        PUSH(directives->scratch, &found, (Suppression){.misspelt = directives->misspelt});
    return (Suppressions){COPY_OF(arena, found)};
}

static void read_comments(Directives *directives, const Markdown *markdown) {
    EACH (const Comment, comment, markdown->comments)
        read_directive(directives, str_span(markdown->text, comment->inside), comment->span);
}

Suppressions suppressions_read(Arena *arena, const Document *document) {
    if (!may_have_directive(document))
        return (Suppressions){0};
    Arena scratch = {0};
    Directives directives = {&scratch, document};
    if (document->frontmatter.is_below_comment) {
        Span above = {utf8_bom_length(document->text), document->frontmatter.yaml.start};
        Markdown lead = markdown_read(&scratch, document->text, above);
        read_comments(&directives, &lead);
    }
    read_frontmatter(&directives);
    read_comments(&directives, document_body(document));
    Suppressions kept = keep(arena, &directives);
    arena_free(&scratch);
    return kept;
}

/* A line has room for only one comment, so a directive may also follow a sentence or a second mark
 * in that, and is then about that line. */
static void read_line_of_comment(Directives *directives, Str line) {
    static Pattern later = {.source = "(?:[.)]|^REM|\\s(?://|#|--|;))\\s+(adrfix-.*)"};
    Str text = directives->document->text;
    Str words = str_trim_set(line, "/*#;%!<>{}()-.\"' \t\r");
    Span span = span_of(text, line);
    Match match;
    if (!str_starts(words, STR("adrfix")) && pattern_find(&later, words, &match)) {
        words = match.group[1];
        span.start = span_of(text, words).start;
    }
    read_directive(directives, words, span);
}

Suppressions suppressions_in_text(Arena *arena, Str path, Str text) {
    if (!str_contains(text, STR("adrfix")))
        return (Suppressions){0};
    if (name_is_markdown(path)) {
        Document document = document_open(arena, NULL, text);
        return suppressions_read(arena, &document);
    }
    Arena scratch = {0};
    Directives directives = {&scratch, &(Document){.text = text}, .is_program = true};
    SpanList comments = program_comments(&scratch, path, text);
    EACH (const Span, span, comments)
        for (Str rest = str_span(text, *span); rest.len;)
            read_line_of_comment(&directives, str_cut(&rest, '\n'));
    Suppressions kept = keep(arena, &directives);
    arena_free(&scratch);
    return kept;
}

static bool names_rule(Str written, const char *rule) {
    return written.len == 0 || str_is(written, rule) || madr_lint_name_means(written, rule);
}

bool suppressions_cover(Suppressions suppressions, const char *rule, size_t offset) {
    EACH (const Suppression, suppression, suppressions)
        if (span_holds(suppression->span, offset) && names_rule(suppression->rule, rule))
            return true;
    return false;
}

bool suppressions_need(Suppressions suppressions, const Statement *statement) {
    EACH (const Suppression, suppression, suppressions)
        if (suppression->statement == statement)
            return true;
    return false;
}

static bool covers_no_more(const Suppression *old, const Suppression *now, size_t now_starts) {
    if (old->misspelt.len || !str_equal(old->rule, now->rule))
        return false;
    return old->span.end == SIZE_MAX ||
           (now->span.end != SIZE_MAX && now_starts == old->span.start &&
            (old->statement || !now->statement));
}

bool suppressions_keep_their_reach(Suppressions before, SpliceList splices, Suppressions after) {
    SpliceCursor cursor = {.splices = splices};
    EACH (const Suppression, now, after) {
        if (now->misspelt.len)
            continue;
        size_t starts = splices_to_old(&cursor, now->span.start);
        bool found = false;
        EACH (const Suppression, old, before)
            found |= covers_no_more(old, now, starts);
        if (!found)
            return false;
    }
    return true;
}
