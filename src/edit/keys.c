#include "edit/keys.h"

#include "base/path.h"
#include "base/utf8.h"
#include "edit/demands.h"
#include "style/style.h"

Edit set_key(Editor editor, const Record *record, Key key, Str text, ValueType type) {
    return (Edit){.kind = EDIT_SET_VALUE,
                  .manner.type = type,
                  .statement = record_statement(record, key, IN_FRONTMATTER),
                  .key = settings_key_name(editor.snapshot->settings, key),
                  .text = text};
}

static Viewpoint viewpoint(Editor editor, const Record *holder) {
    return (Viewpoint){editor.arena, editor.snapshot->catalog, holder->identity};
}

static Str number_of(Editor editor, const Record *holder, const Identity *target) {
    if (!is_majority(share_with(editor.snapshot, holder, PRACTICE_UNPADDED_NUMBER)) ||
        target->digits.len == 0)
        return target->digits;
    return str_format(editor.arena, "%llu", (unsigned long long)target->number);
}

Str reference_to(Editor editor, const Record *holder, const Record *target) {
    const Identity *identity = target->identity;
    Viewpoint from = viewpoint(editor, holder);
    ReferenceStyle style = editor.snapshot->settings->convention.reference_style;
    Str text = style == REFER_BY_NUMBER ? number_of(editor, holder, identity)
               : style == REFER_BY_STEM ? identity->stem
               : style == REFER_BY_FILE
                   ? path_relative(editor.arena, holder->identity->folder, identity->path)
                   : (Str){0};
    return text.len && reference_reads_back(&from, text, identity)
               ? text
               : reference_write(&from, identity);
}

static bool is_number(Str text) {
    return text.len && str_skip(text, 0, is_digit) == text.len;
}

bool reference_is_in_style(Editor editor, const Record *holder, const Reference *reference) {
    ReferenceStyle style = editor.snapshot->settings->convention.reference_style;
    if (style == REFER_BY_NUMBER && is_number(reference->text))
        return true;
    if (style == REFER_BY_FILE && reference->syntax == SYNTAX_TEXT &&
        name_is_markdown(reference->text))
        return true;
    return str_equal(
        reference->text,
        reference_to(editor, holder, editor.snapshot->records[reference->target->index]));
}

/* Unquoted, 0010 is eight to a YAML 1.1 reader. */
ValueType reference_type(Editor editor, const Record *holder, Str text) {
    return is_number(text) && str_at(text, 0) != '0' &&
                   is_majority(share_with(editor.snapshot, holder, PRACTICE_UNQUOTED_NUMBER))
               ? VALUE_NUMBER
               : VALUE_STRING;
}

Str successor_name(Editor editor, const Record *holder, const Record *successor) {
    Viewpoint from = viewpoint(editor, holder);
    return reference_write(&from, successor->identity);
}

Edit add_reference(Editor editor, const Record *holder, Key key, const Record *target) {
    const Statement *statement = record_statement(holder, key, IN_FRONTMATTER);
    Str text = reference_to(editor, holder, target);
    /* A team's parser may take nothing but a list. */
    bool as_list =
        settings_key_is_list(editor.snapshot->settings, key) ||
        (editor.today && is_majority(style_lists(style_of(editor.snapshot, holder), key)));
    Manner manner = {.type = reference_type(editor, holder, text),
                     .as_list = as_list,
                     .replaces =
                         statement &&
                         (shape_is_flat(statement->shape) || statement_is_blank(statement)) &&
                         record_relations_in(holder, statement).count == 0};
    return (Edit){EDIT_ADD_ITEM, manner, statement,
                  settings_key_name(editor.snapshot->settings, key), text};
}

Edit add_links_entry(Editor editor, const Record *holder, Key key, const Record *target) {
    Viewpoint from = viewpoint(editor, holder);
    Str number = str_format(editor.arena, "%llu", (unsigned long long)target->identity->number);
    if (!reference_reads_back(&from, number, target->identity))
        return add_reference(editor, holder, key, target);
    return (Edit){EDIT_ADD_ITEM,
                  {VALUE_MAPPING, .as_list = true},
                  record_statement(holder, KEY_LINKS, IN_FRONTMATTER),
                  key_name(KEY_LINKS),
                  str_format(editor.arena, "{target: %.*s, kind: %s}", FMT(number),
                             key == KEY_SUPERSEDES ? "supersedes" : "supersededby")};
}

const char *addition_obstacle(Editor editor, const Record *holder, Key key, const Record *target) {
    if (!holder->has_doubtful_reference)
        return NULL;
    EACH (const Relation, relation, holder->relations)
        if (relation->key == key && reference_may_mean(&relation->reference, target->identity))
            return str_c(editor.arena,
                         str_format(editor.arena, "`%.*s` may mean that record already",
                                    FMT(utf8_excerpt(editor.arena, relation->reference.text))));
    return NULL;
}

Str superseded_text(Editor editor, StrList successors) {
    Str word = status_write(editor.arena, editor.snapshot->settings,
                            (StatusText){.value = STATUS_SUPERSEDED});
    if (!editor.snapshot->settings->convention.successor_in_status || successors.count == 0)
        return word;
    return str_format(editor.arena, "%.*s %s %.*s", FMT(word),
                      editor.snapshot->settings->convention.status_case == CASE_UPPER ? "BY" : "by",
                      FMT(str_join(editor.arena, successors, ", ")));
}

StrList known_successors(Editor editor, const Record *record) {
    StrList successors = {0};
    EACH (Edge *const, at, graph_node(&editor.snapshot->graph, record)->in) {
        const Edge *edge = *at;
        if (edge_is_whole_supersession(edge) && edge->in_frontmatter &&
            edge_has_taken_effect(edge) && !edge->crossed)
            PUSH(editor.arena, &successors, successor_name(editor, record, edge->from));
    }
    str_list_sort_natural(successors);
    return successors;
}

Str retired_text(Editor editor, const Record *record) {
    const StatedStatus *status = record_stated_status(record);
    Str text = superseded_text(editor, known_successors(editor, record));
    Str word = superseded_text(editor, (StrList){0});
    bool word_will_do =
        !(status && status->text.relation) && demands_allow_words(editor.snapshot->settings, word);
    return word_will_do && !demands_allow_words(editor.snapshot->settings, text) ? word : text;
}
