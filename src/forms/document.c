#include "forms/document.h"

#include "base/lines.h"
#include "repo/files.h"
#include "status/status.h"

enum { REFERENCES_MAX_BYTES = 1024 * 1024 };

struct Parse {
    Arena *arena;
    const Markdown *body;  /* NULL until it is asked for, */
    const LinkList *links; /* and so are these */
};

Problem document_check_bytes(Str text) {
    size_t nul = str_find_char(text, '\0');
    if (text.len > FILE_MAX_BYTES)
        return (Problem){STR("the file is larger than the limit of 16 MiB"), .is_limit = true};
    if (str_starts(text, STR("\xFF\xFE")) || str_starts(text, STR("\xFE\xFF")) ||
        (nul < 2 && text.len > nul + 2 && text.data[nul + 2] == '\0'))
        return (Problem){STR("the file is saved as UTF-16; save it as UTF-8"), 0};
    if (nul != NOT_FOUND)
        return (Problem){STR("the file holds a NUL byte; remove it"), nul};
    size_t first_cr = str_find_char(line_rest(text, 0), '\r');
    if (first_cr != NOT_FOUND)
        return (Problem){STR("a line ends in a lone CR; save the file with LF or CRLF"), first_cr};
    return (Problem){0};
}

/* A reference costs some hundred bytes, and may be written in two. */
static Problem check_references(StatementList statements) {
    size_t bytes = 0;
    EACH (const Statement, field, statements) {
        if (statement_is_key(field) ||
            (field->key != KEY_STATUS && !key_is_relation(key_meaning(field->key))))
            continue;
        EACH (const Item, item, field->items)
            bytes += item->text.len;
        if (bytes > REFERENCES_MAX_BYTES)
            return (Problem){
                STR("the body's status and relations are larger than the limit of 1 MiB"),
                field->layout->label.start, .is_limit = true};
    }
    return (Problem){0};
}

Document document_open(Arena *arena, const Identity *identity, Str text) {
    Document document = {identity, text, document_check_bytes(text)};
    if (text.len > FILE_MAX_BYTES)
        document.text.len = 0;
    if (!document_is_broken(&document))
        frontmatter_locate(text, &document.frontmatter, &document.problem);
    document.parse = NEW(arena, Parse);
    document.parse->arena = arena_branch(arena);
    return document;
}

const Markdown *document_body(const Document *document) {
    Parse *parse = document->parse;
    if (!parse->body) {
        Markdown body = markdown_read(parse->arena, document->text,
                                      (Span){document->frontmatter.end, document->text.len});
        parse->body = arena_copy(parse->arena, &body, sizeof body);
    }
    return parse->body;
}

LinkList document_links(const Document *document) {
    Parse *parse = document->parse;
    if (!parse->links) {
        Arena scratch = {0};
        LinkList links = links_in(&scratch, document_body(document));
        FREEZE(parse->arena, &links);
        parse->links = arena_copy(parse->arena, &links, sizeof links);
        arena_free(&scratch);
    }
    return *parse->links;
}

/* `statut: accepté` is the status if no other key is, and its value is one. */
static void read_translated_status(StatementList keys, const Settings *settings) {
    EACH (const Statement, key, keys)
        if (key->key == KEY_STATUS)
            return;
    EACH (Statement, key, keys)
        if (key->key == KEY_OTHER && key->shape == SHAPE_SCALAR &&
            settings_label(settings, key->label) == KEY_STATUS &&
            settings_label_is_translated(settings, key->label) &&
            status_read(statement_text(key), settings).value) {
            key->key = KEY_STATUS;
            return;
        }
}

void document_read_statements(Arena *arena, Document *document, const Settings *settings) {
    document->has_labels =
        body_has_labels(str_from(document->text, document->frontmatter.end), settings);
    if (document_is_broken(document) && !document->frontmatter.exists)
        return; /* Nobody knows where the body starts. */
    if (!frontmatter_read(arena, document->text, &document->frontmatter, &document->problem))
        document->frontmatter.entries.count = 0;
    Arena scratch = {0};
    StatementList statements = {0};
    EACH (const YamlEntry, entry, document->frontmatter.entries)
        PUSH(&scratch, &statements,
             (Statement){entry->key, entry->items, &form_frontmatter, .entry = entry,
                         .key = key_read(entry->key), .shape = entry->shape});
    read_translated_status(statements, settings);
    document->has_too_many_fields =
        document->has_labels &&
        !body_read(arena, &scratch, document_body(document), settings, &statements);
    Problem too_many = check_references(statements);
    if (too_many.is_limit) {
        document->problem = too_many;
        statements.count = document->frontmatter.entries.count = 0;
    }
    document->statements = (Statements){COPY_OF(arena, statements)};
    arena_free(&scratch);
}

const Statement *document_key(const Document *document, Str key) {
    Statements keys = document_keys(document);
    EACH (const Statement, statement, keys)
        if (str_equal(statement->label, key))
            return statement;
    return NULL;
}

Statements document_keys(const Document *document) {
    return (Statements){document->statements.items, document->frontmatter.entries.count};
}

Statements document_fields(const Document *document) {
    size_t keys = document->frontmatter.entries.count;
    size_t fields = document->statements.count - keys;
    return (Statements){fields ? document->statements.items + keys : NULL, fields};
}
