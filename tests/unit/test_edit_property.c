/* For generated frontmatter and a random operation, the result means the old mapping plus that
 * operation, keeps every comment, and differs in no byte outside the one entry. */
#include "support/documents.h"
#include "support/meaning.h"
#include "support/test.h"

enum { ROUNDS = 5000, MAX_ENTRIES = 4, MAX_ITEMS = 3 };

typedef enum { EMPTY, SCALAR, FLOW, FLOW_LINES, BLOCK, LITERAL, NESTED, LOOKS } Look;

typedef struct {
    Str key;
    Look look;
    StrList items;
    bool is_list;
    Span source;
} Entry;

typedef struct {
    uint64_t seed;
    Buf text;
    const char *eol;
    const char *indent;
    size_t comments;
    Entry entries[MAX_ENTRIES + 1];
    size_t count;
} Sample;

static const struct {
    const char *yaml;
    const char *text;
} SCALARS[] = {{"ADR-0001", "ADR-0001"},        {"two words", "two words"},
               {"'it''s, # no'", "it's, # no"}, {"\"a: \\\"b\\\" ]\"", "a: \"b\" ]"},
               {"caf\xC3\xA9", "caf\xC3\xA9"},  {"a#b", "a#b"}};

static const char *const NEW_TEXTS[] = {"ADR-0042", "@ines",  "a: b",     "PR #12",
                                        "it's",     "x, [y]", "\"q\" \\", "\xE2\x9C\x85 ok"};

static size_t pick(Sample *sample, size_t bound) {
    return random_below(&sample->seed, bound);
}

static void end_line(Sample *sample) {
    if (pick(sample, 3) == 0)
        buf_format(&sample->text, "%*s# note%zu.", (int)pick(sample, 3) + 1, "",
                   sample->comments++);
    else if (pick(sample, 6) == 0)
        buf_add_char(&sample->text, ' ');
    buf_add(&sample->text, str_of(sample->eol));
}

static void add_scalar(Sample *sample, Entry *entry) {
    size_t which = pick(sample, COUNT_OF(SCALARS));
    buf_add(&sample->text, str_of(SCALARS[which].yaml));
    PUSH(&test_arena, &entry->items, str_of(SCALARS[which].text));
}

static void add_list(Sample *sample, Entry *entry) {
    size_t count = pick(sample, MAX_ITEMS) + (entry->look == FLOW ? 0 : 1);
    int depth = (int)pick(sample, 3) * 2 + (entry->look == FLOW_LINES);
    bool last_comma = pick(sample, 2);
    buf_add(&sample->text, entry->look == BLOCK ? STR("") : STR(" ["));
    for (size_t i = 0; i < count; i++) {
        if (entry->look != FLOW) {
            end_line(sample);
            buf_format(&sample->text, "%s%*s%s", sample->indent, depth, "",
                       entry->look == BLOCK ? "- " : "");
        }
        add_scalar(sample, entry);
        if (entry->look != BLOCK && (i + 1 < count || last_comma))
            buf_add(&sample->text, entry->look == FLOW && depth ? STR(", ") : STR(","));
    }
    if (entry->look == FLOW_LINES && pick(sample, 2)) {
        end_line(sample);
        buf_format(&sample->text, "%s ", sample->indent);
    }
    buf_add(&sample->text, entry->look == BLOCK ? STR("") : STR("]"));
}

static void add_entry(Sample *sample) {
    Entry *entry = &sample->entries[sample->count];
    const char *quote = pick(sample, 5) ? "" : "\"";
    *entry = (Entry){str_format(&test_arena, "key%zu", sample->count++), (Look)pick(sample, LOOKS),
                     .source.start = sample->text.len};
    entry->is_list = entry->look >= FLOW && entry->look <= BLOCK;
    buf_format(&sample->text, "%s%s%s%s:", sample->indent, quote, entry->key.data, quote);
    if (entry->is_list) {
        add_list(sample, entry);
    } else if (entry->look == SCALAR) {
        buf_format(&sample->text, "%*s", (int)pick(sample, 3) + 1, "");
        add_scalar(sample, entry);
    } else if (entry->look != EMPTY) {
        buf_format(&sample->text, "%s%s%s  status: x", entry->look == LITERAL ? " |-" : "",
                   sample->eol, sample->indent);
        PUSH(&test_arena, &entry->items,
             entry->look == LITERAL ? STR("status: x") : STR("{status=x}"));
    }
    if (entry->look == LITERAL)
        buf_add(&sample->text, str_of(sample->eol));
    else
        end_line(sample);
    entry->source.end = sample->text.len;
    if (pick(sample, 4) == 0)
        buf_add(&sample->text, str_of(sample->eol));
}

static void generate(Sample *sample) {
    sample->eol = pick(sample, 3) ? "\n" : "\r\n";
    sample->indent = pick(sample, 6) ? "" : "  ";
    buf_format(&sample->text, "%s---%s", pick(sample, 5) ? "" : "\xEF\xBB\xBF", sample->eol);
    for (size_t count = pick(sample, MAX_ENTRIES) + 1; sample->count < count;)
        add_entry(sample);
    sample->entries[sample->count] =
        (Entry){STR("fresh"), EMPTY, .source = {sample->text.len, sample->text.len}};
    buf_format(&sample->text, "---%s# Caf\xE9%s", sample->eol, pick(sample, 2) ? sample->eol : "");
}

/* Does to the model what the edit should do to the text. False if the edit makes no sense here. */
static bool imitate(Entry *entry, Edit *edit, bool is_new) {
    bool has_item = edit->item < entry->items.count;
    if (is_new && edit->kind != EDIT_SET_VALUE && edit->kind != EDIT_ADD_ITEM)
        return false;
    switch (edit->kind) {
    case EDIT_RENAME:
        entry->key = str_of(edit->key);
        return true;
    case EDIT_REMOVE:
        entry->key = (Str){0};
        return true;
    case EDIT_SET_VALUE:
        entry->items = (StrList){&edit->text, 1};
        entry->is_list = false;
        return true;
    case EDIT_ADD_ITEM:
        PUSH(&test_arena, &entry->items, edit->text);
        entry->is_list |= entry->items.count > 1;
        return true;
    case EDIT_SET_ITEM:
        if (has_item)
            entry->items.items[edit->item] = edit->text;
        return has_item;
    case EDIT_REMOVE_ITEM:
        for (size_t i = edit->item; i + 1 < entry->items.count; i++)
            entry->items.items[i] = entry->items.items[i + 1];
        return has_item && --entry->items.count > 0;
    default:
        entry->is_list = true;
        return entry->look == SCALAR;
    }
}

static void check_result(const Sample *sample, const Entry *edited, Str result) {
    Str old = buf_str(&sample->text);
    StrList expected = {0};
    for (const Entry *entry = sample->entries;
         entry < sample->entries + sample->count || entry == edited; entry++)
        if (entry->key.len)
            PUSH(&test_arena, &expected,
                 str_format(&test_arena, entry->is_list ? "%s=[%s]" : "%s=%s", entry->key.data,
                            str_join(&test_arena, entry->items, "|").data));
    StrList pairs;
    Str body;
    bool ok =
        meaning_of(result, &pairs, &body) &&
        str_equal(str_join(&test_arena, pairs, "\n"), str_join(&test_arena, expected, "\n")) &&
        str_starts(result, str_slice(old, 0, edited->source.start)) &&
        str_ends(result, str_from(old, edited->source.end));
    for (size_t i = 0; i < sample->comments; i++)
        ok &= str_contains(result, str_format(&test_arena, "# note%zu.", i));
    for (size_t i = 1; i < result.len; i++)
        ok &= result.data[i] != '\n' || (result.data[i - 1] == '\r') == (sample->eol[0] == '\r');
    if (!ok)
        fail_test("%s\nbecame\n%s\nbut should mean\n%s", old.data, result.data,
                  str_join(&test_arena, expected, "\n").data);
}

static void an_edit_changes_only_what_it_says(void **state) {
    (void)state;
    size_t checked = 0;
    for (uint64_t round = 0; round < ROUNDS; round++) {
        Sample sample = {.seed = round * 0x9E3779B97F4A7C15U, .text = {.arena = &test_arena}};
        generate(&sample);
        Document document = document_of(&test_arena, buf_str(&sample.text));
        if (document.statements.count != sample.count)
            fail_test("%s\n%.*s", sample.text.data, FMT(document.problem.message));
        size_t target = pick(&sample, sample.count + 1);
        Edit edit = {.statement = target < sample.count ? &document.statements.items[target] : NULL,
                     .key = "fresh"};
        edit.kind = (EditKind)pick(&sample, EDIT_REMOVE + 1);
        edit.text = str_of(NEW_TEXTS[pick(&sample, COUNT_OF(NEW_TEXTS))]);
        edit.item = pick(&sample, MAX_ITEMS);
        if (!imitate(&sample.entries[target], &edit, !edit.statement) ||
            edit_obstacle(&document, &edit))
            continue;
        SpliceList splices;
        assert_true(edit_splices(&test_arena, &document, (EditList){&edit, 1}, &splices));
        check_result(&sample, &sample.entries[target],
                     splices_apply(&test_arena, document.text, splices));
        checked++;
    }
    assert_true(checked > ROUNDS / 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_edit_changes_only_what_it_says)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
