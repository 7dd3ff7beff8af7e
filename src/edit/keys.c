#include "edit/keys.h"

#include "base/path.h"
#include "base/utf8.h"
#include "edit/wording.h"
#include "style/stencil.h"
#include "style/style.h"

Str template_spelling(Editor editor, const Record *record, Key key) {
    const Settings *settings = editor.snapshot->settings;
    if (!settings_let_habits_stand(settings) ||
        !str_is(str_of(settings_key_name(settings, key)), key_name(key)))
        return (Str){0};
    const Record *template = snapshot_template(editor.snapshot, record->identity->place);
    const Statement *own = template ? record_statement(template, key, IN_FRONTMATTER) : NULL;
    return own ? own->label : (Str){0};
}

/* The records may have moved on from their template. */
const char *key_name_for(Editor editor, const Record *record, Key key) {
    const char *usual = settings_key_name(editor.snapshot->settings, key);
    Str own = template_spelling(editor, record, key);
    if (!own.len || str_is(own, usual))
        return usual;
    Poll spellings = style_spellings(editor.arena, style_of(editor.snapshot, record), key);
    return is_majority(poll_share(&spellings, str_of(usual))) ? usual : str_c(editor.arena, own);
}

Edit set_key(Editor editor, const Record *record, Key key, Str text, ValueType type) {
    return (Edit){.kind = EDIT_SET_VALUE,
                  .manner.type = type,
                  .statement = record_statement(record, key, IN_FRONTMATTER),
                  .key = key_name_for(editor, record, key),
                  .text = text};
}

static Viewpoint viewpoint(Editor editor, const Record *holder) {
    return (Viewpoint){editor.arena, editor.snapshot->catalog, holder->identity};
}

bool reference_names_only(Editor editor, const Record *holder, Str text, const Record *target) {
    Viewpoint from = viewpoint(editor, holder);
    ReferenceList read = references_read(&from, text);
    return read.count == 1 && reference_is_plain(read.items) &&
           read.items[0].target == target->identity;
}

/* `adr-0002`, where that record has it so under some key: a program may join the two. */
static bool is_declared_id(const Snapshot *snapshot, const Reference *reference) {
    Statements keys = document_keys(&snapshot->records[reference->target->index]->document);
    EACH (const Statement, key, keys)
        if (str_equal(statement_text(key), reference->text))
            return str_equal_fold(reference->text, reference->target->id);
    return false;
}

/* Where no record shows a way yet, a README or a template may. The first group of the first match.
 */
static Str find_in_guides(Editor editor, const Record *record, Pattern *pattern) {
    StrList guides = settings_let_habits_stand(editor.snapshot->settings)
                         ? style_guides(style_of(editor.snapshot, record))
                         : (StrList){0};
    Match match;
    EACH (const Str, guide, guides)
        if (pattern_find(pattern, *guide, &match))
            return match.group[1];
    return (Str){0};
}

/* The habit of the supersession keys; where those are too few, that of all relation keys. Else the
 * settings' style, with an example if the records have one. */
static Usual style_in_keys(Editor editor, const Record *holder) {
    static Pattern by_file = {.source = "(?im)^supersede(?:s|d.?by):[^(\\n]*(\\.md)\\b"};
    const Snapshot *snapshot = editor.snapshot;
    Practice practice = PRACTICE_SUPERSESSION_REFERENCES;
    if (usual_with(snapshot, holder, practice).share.all < FEWEST_FOR_A_HABIT)
        practice = PRACTICE_KEY_REFERENCES;
    Usual usual = usual_with(snapshot, holder, practice);
    Way wanted = way_of_reference_style(snapshot->settings->convention.reference_style);
    if (usual.share.all < FEWEST_FOR_A_HABIT && find_in_guides(editor, holder, &by_file).len)
        wanted = WAY_FILE;
    if (usual.way == WAY_OTHER_ID && wanted == WAY_ID &&
        is_declared_id(snapshot, &usual.relation->reference))
        return usual;
    return habit_of(snapshot, holder, practice).way || usual.way == wanted ? usual
                                                                           : (Usual){wanted};
}

/* The ID or the path takes the place of one that would not read back. */
static Str write_reference(Editor editor, const Record *holder, const Record *target, Usual style) {
    const Snapshot *snapshot = editor.snapshot;
    Str text = {0};
    if (style.way == WAY_NUMBER && !(style.example && style.relation->origin == ORIGIN_STATUS)) {
        bool is_unpadded = is_majority(share_with(snapshot, holder, PRACTICE_UNPADDED_NUMBER));
        text = is_unpadded
                   ? str_format(editor.arena, "%llu", (unsigned long long)target->identity->number)
                   : target->identity->digits;
    } else if (style.way == WAY_STEM) {
        text = target->identity->stem;
    } else if (style.way == WAY_FILE) {
        text = path_relative(editor.arena, holder->identity->folder, target->identity->path);
    } else if (style.way != WAY_ID && style.example) {
        const Reference *model = &style.relation->reference;
        TextPlace place = {snapshot, editor.arena, style.example->identity->path};
        Stencil stencil =
            stencil_cut_reference(&place, model->text, snapshot->records[model->target->index]);
        place.path = holder->identity->path;
        text = stencil_fill(&place, &stencil, parts_of(target));
    }
    Viewpoint from = viewpoint(editor, holder);
    return text.len && reference_names_only(editor, holder, text, target)
               ? text
               : reference_write(&from, target->identity);
}

Str reference_to(Editor editor, const Record *holder, const Record *target) {
    return write_reference(editor, holder, target, style_in_keys(editor, holder));
}

/* A link can be clicked, so fewer of those than make a habit are enough, among records that are
 * enough to have habits. */
static Usual style_in_status(Editor editor, const Record *holder) {
    const Snapshot *snapshot = editor.snapshot;
    Usual usual = usual_with(snapshot, holder, PRACTICE_STATUS_REFERENCES);
    bool keeps_links =
        usual.way == WAY_LINK && is_majority(usual.share) && snapshot_has_own_ways(snapshot);
    return keeps_links ? usual : habit_of(snapshot, holder, PRACTICE_STATUS_REFERENCES);
}

Str successor_name(Editor editor, const Record *holder, const Record *successor) {
    return write_reference(editor, holder, successor, style_in_status(editor, holder));
}

bool relation_is_in_style(Editor editor, const Record *holder, const Relation *relation) {
    const Snapshot *snapshot = editor.snapshot;
    const Reference *reference = &relation->reference;
    bool in_status = relation->origin == ORIGIN_STATUS;
    const Record *target = snapshot->records[reference->target->index];
    Way way = way_of_reference(reference);
    Usual style = in_status ? style_in_status(editor, holder)
                            : habit_of(snapshot, holder, PRACTICE_SUPERSESSION_REFERENCES);
    /* What other keys do lets a style stand here, but speaks against no ID. */
    if (!style.way && way == WAY_ID &&
        (in_status || snapshot->settings->convention.reference_style == REFER_BY_ID))
        return true;
    style = style.way ? style : style_in_keys(editor, holder);
    return way == style.way || (way == WAY_OTHER_ID && is_declared_id(snapshot, reference)) ||
           str_equal(reference->text, write_reference(editor, holder, target, style));
}

/* Unquoted, 0010 is eight to a YAML 1.1 reader. */
ValueType reference_type(Editor editor, const Record *holder, Str text) {
    return str_all(text, is_digit) && str_at(text, 0) != '0' &&
                   is_majority(share_with(editor.snapshot, holder, PRACTICE_UNQUOTED_NUMBER))
               ? VALUE_NUMBER
               : VALUE_STRING;
}

/* A team's parser may take nothing but a list. Where no record has the key yet, the other side's
 * habit shows the shape. */
static bool takes_a_list(Editor editor, const Record *holder, Key key) {
    Style *style = style_of(editor.snapshot, holder);
    Share lists = style_lists(style, key);
    Key other = key_is_inverse(key) ? key_forward(key) : key_inverse(key);
    return settings_key_is_list(editor.snapshot->settings, key) || is_majority(lists) ||
           (lists.all == 0 && key_is_supersession(key) && is_habit(style_lists(style, other)));
}

Edit add_reference(Editor editor, const Record *holder, Key key, const Record *target) {
    const Statement *statement = record_statement(holder, key, IN_FRONTMATTER);
    Str text = reference_to(editor, holder, target);
    Manner manner = {.type = reference_type(editor, holder, text),
                     .as_list = takes_a_list(editor, holder, key),
                     .replaces =
                         statement &&
                         (shape_is_flat(statement->shape) || statement_is_blank(statement)) &&
                         record_relations_in(holder, statement).count == 0};
    return (Edit){EDIT_ADD_ITEM, manner, statement, key_name_for(editor, holder, key), text};
}

Edit add_reference_like(Editor editor, const Record *holder, Key key, const Record *target,
                        Usual example) {
    const Statement *model = example.relation->statement;
    if (model->key == KEY_LINKS)
        return add_links_entry(editor, holder, key, target);
    Edit edit = add_reference(editor, holder, key, target);
    if (model->key == key)
        edit.key = str_c(editor.arena, model->label);
    if (reference_is_plain(&example.relation->reference)) {
        example.way = way_of_reference(&example.relation->reference);
        edit.text = write_reference(editor, holder, target, example);
    }
    edit.manner.type = reference_type(editor, holder, edit.text);
    edit.manner.as_list = model->shape == SHAPE_LIST;
    return edit;
}

Edit add_links_entry(Editor editor, const Record *holder, Key key, const Record *target) {
    Viewpoint from = viewpoint(editor, holder);
    Str number = str_format(editor.arena, "%llu", (unsigned long long)target->identity->number);
    if (!reference_reads_back(&from, number, target->identity))
        return add_reference(editor, holder, key, target);
    Str name = str_of(key_name(key));
    Str verb = str_cut(&name, '-');
    return (Edit){EDIT_ADD_ITEM,
                  {VALUE_MAPPING, .as_list = true},
                  record_statement(holder, KEY_LINKS, IN_FRONTMATTER),
                  key_name(KEY_LINKS),
                  str_format(editor.arena, "{target: %.*s, kind: %.*s%.*s}", FMT(number), FMT(verb),
                             FMT(name))};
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

static bool is_held_in_any_case(Editor editor, Str words) {
    static const Recasing CASES[] = {RECASE_LOWER, RECASE_TITLE, RECASE_UPPER};
    EACH_IN (const Recasing, recasing, CASES)
        if (readers_holding(editor.snapshot->cache->readers,
                            text_recase(editor.arena, words, *recasing)))
            return true;
    return false;
}

/* A guide gives the key with the word alone, or a script knows no more than that. */
static bool is_told_to_use_the_word_alone(Editor editor, const Record *record) {
    static Pattern alone = {.source = "(?im)(?:^|`)status:[^`\\n]*(superseded)(?![-_ ]by)"};
    static Pattern with_successor = {.source = "(?i)status:[^`\\n]*(superseded by)"};
    if (!settings_let_habits_stand(editor.snapshot->settings) ||
        share_with(editor.snapshot, record, PRACTICE_SUCCESSOR_IN_STATUS).yes ||
        find_in_guides(editor, record, &with_successor).len)
        return false;
    return find_in_guides(editor, record, &alone).len ||
           (editor.snapshot->settings->detected && !editor.snapshot->cache->ignores_readers &&
            is_held_in_any_case(editor, STR("superseded")) &&
            !is_held_in_any_case(editor, STR("superseded by")));
}

bool status_names_successors(Editor editor, const Record *record) {
    const StatedStatus *status = record_status_in(record, IN_FRONTMATTER);
    Way habit = habit_of(editor.snapshot, record, PRACTICE_SUCCESSOR_IN_STATUS).way;
    bool is_preset = editor.snapshot->settings->convention.successor_in_status;
    /* A habit of silence takes no successor out. */
    if (habit == WAY_YES || (status && status->text.relation == KEY_SUPERSEDED_BY))
        return habit == WAY_YES || is_preset;
    return habit != WAY_NO && is_preset && !is_told_to_use_the_word_alone(editor, record);
}

Str superseded_by_text(Editor editor, const Record *record, StrList successors) {
    const Settings *settings = editor.snapshot->settings;
    const StatedStatus *own = record_status_in(record, IN_FRONTMATTER);
    Str word = status_write(editor.arena, settings, (StatusText){.value = STATUS_SUPERSEDED});
    Str by = settings->convention.status_case == CASE_UPPER ? STR(" BY ") : STR(" by ");
    Wording words = {.lead = CONCAT(editor.arena, word, by), .superseded = word};
    if (own && status_is_foreign(own->text) && settings_let_habits_stand(settings) &&
        !settings->only_statuses.count)
        words = superseded_words(editor, record, own);
    if (successors.count == 0 || !status_names_successors(editor, record))
        return words.superseded;
    return CONCAT(editor.arena, words.lead, str_join(editor.arena, successors, ", "), words.trail);
}

StrList successors_in_status(Editor editor, const Record *record, const Record *further) {
    Map written = {.arena = editor.arena};
    EACH (const Relation, relation, record->relations)
        if (relation->origin == ORIGIN_STATUS && reference_is_plain(&relation->reference) &&
            way_of_reference(&relation->reference) == WAY_LINK &&
            relation_is_in_style(editor, record, relation))
            *map_slot(&written, relation->reference.target->path) = (void *)&relation->reference;
    StrList successors = {0};
    EACH (Edge *const, at, graph_node(&editor.snapshot->graph, record)->in) {
        const Edge *edge = *at;
        if (!edge_is_whole_supersession(edge) || !edge->in_frontmatter ||
            !edge_has_taken_effect(edge) || edge->crossed)
            continue;
        const Reference *link = map_get(&written, edge->from->identity->path);
        PUSH(editor.arena, &successors,
             link ? link->text : successor_name(editor, record, edge->from));
        further = edge->from == further ? NULL : further;
    }
    if (further)
        PUSH(editor.arena, &successors, successor_name(editor, record, further));
    str_list_sort_natural(successors);
    return successors;
}
