/* For generated collections in every form of the body, a repair or a migration loses no word,
 * invents no relation, and leaves nothing for a second run. */
#include "engine/session.h"
#include "support/bodies.h"
#include "support/documents.h"
#include "support/test.h"

enum { ROUNDS = 400, RECORDS = 6, ENOUGH_EDITS = 3 };

#define ENTRY_OF(name, form) {#name, form},
static const struct {
    const char *name;
    const Form *form;
} FORMS[] = {BODY_FORMS(ENTRY_OF)};

typedef struct {
    bool unsafe;
    bool migrate;
} Mode;

typedef struct {
    Arena arena;
    const Mode *mode;
    uint64_t seed;
    Str root;
    Bodies bodies;
    Str results[RECORDS];
} Round;

static void require(bool holds, const Round *round, const Body *body, const char *fault, Str what) {
    if (!holds)
        fail_test("seed %zu, %s: %s: %.*s\n%s\nbecame\n%s", (size_t)round->seed, body->path.data,
                  fault, FMT(what), body->text.data, round->results[body->number - 1].data);
}

/* NULL leaves it to be detected. */
static const char *profile_of(const Round *round) {
    static const char *const NAMES[] = {NULL, "madr", NULL, "blueprint", "forward"};
    return NAMES[round->seed % COUNT_OF(NAMES)];
}

static adrfix *plan(const Round *round) {
    const char *profile = profile_of(round);
    adrfix *run = adrfix_new();
    adrfix_set(run, ADRFIX_DIRECTORY, round->root.data);
    if (profile)
        adrfix_set(run, ADRFIX_PROFILE, profile);
    if (round->mode->unsafe)
        adrfix_enable(run, ADRFIX_UNSAFE_FIXES);
    if (round->mode->migrate)
        adrfix_enable(run, ADRFIX_MIGRATE);
    if (!adrfix_plan(run))
        fail_test("seed %zu: %s", (size_t)round->seed, adrfix_error(run));
    for (size_t i = 0; adrfix_notice_at(run, i); i++)
        if (strstr(adrfix_notice_at(run, i), "own check"))
            fail_test("seed %zu in %s: %s", (size_t)round->seed, round->root.data,
                      adrfix_notice_at(run, i));
    return run;
}

static void check_words(const Round *round, const Body *body, Str result) {
    EACH (const Str, word, body->words)
        require(str_contains(result, *word), round, body, "a word is lost", *word);
    EACH (const Str, aside, body->asides)
        require(str_contains(result, *aside), round, body, "an aside has changed", *aside);
    require(str_contains(result, body->day) || str_contains(result, body->written_day), round, body,
            "the date is lost", body->day);
    bool may_retire =
        body->successor && (round->mode->unsafe || str_is(str_of(profile_of(round)), "blueprint"));
    require(str_contains_fold(result, str_of(body->status)) ||
                (may_retire && str_contains_fold(result, STR("superseded"))),
            round, body, "the status is lost", str_of(body->status));
}

static bool is_meant(const Body *from, Key relation, const Body *to) {
    return (relation == KEY_SUPERSEDES && to->successor == from->number) ||
           (relation == KEY_DEPENDS_ON && from->dependency == to->number);
}

static size_t occurrences(Str text, Str root_plan) {
    size_t count = 0;
    for (size_t at; (at = str_find(text, root_plan)) != NOT_FOUND; count++)
        text = str_from(text, at + root_plan.len);
    return count;
}

/* By the bytes alone, so that a fault of the reader cannot hide one of the writer. */
static void check_mentions(Round *round, const Body *body, Str result) {
    EACH (const Body, other, round->bodies) {
        Str number = str_format(&round->arena, "%04zu", other->number);
        bool related = other->successor == body->number || other->number == body->successor ||
                       other->number == body->dependency || other->dependency == body->number;
        require(related || occurrences(result, number) == occurrences(body->text, number), round,
                body, "it names a stranger", number);
    }
}

static Graph graph_of(Round *round, const adrfix *run) {
    assert_int_equal(project_count(&run->roots.items->project), RECORDS);
    return graph_build(&round->arena, run->roots.items->project.records, RECORDS,
                       (GraphOptions){0});
}

static void check_relations(Round *round, const adrfix *first, const adrfix *second) {
    Graph before = graph_of(round, first);
    Graph after = graph_of(round, second);
    EACH (Edge *const, edge, after.edges) {
        const Body *from = &round->bodies.items[record_index((*edge)->from)];
        const Body *to = &round->bodies.items[record_index((*edge)->to)];
        require(is_meant(from, (*edge)->relation, to), round, from, "a relation is invented",
                to->path);
    }
    EACH (Edge *const, edge, before.edges) {
        size_t from = record_index((*edge)->from);
        size_t to = record_index((*edge)->to);
        const Edge *now = graph_find(&after, (*edge)->relation, after.nodes.items[from].record,
                                     after.nodes.items[to].record);
        require(now && now->partial == (*edge)->partial, round, &round->bodies.items[from],
                "a relation is lost or altered", round->bodies.items[to].path);
    }
}

/* The text of the statements that were read in the form that the body was written in. */
static Str statements_in_form(Arena *arena, const Body *body, Str text) {
    Document document = document_of(arena, text);
    Statements fields = document_fields(&document);
    Buf lines = {.arena = arena};
    EACH (const Statement, field, fields)
        if (field->form == FORMS[body->form].form || !FORMS[body->form].form)
            buf_add(&lines, str_span(text, field->layout->lines));
    return buf_str(&lines);
}

static bool was_edited_in_its_form(Round *round, const Body *body, Str result) {
    Str before = statements_in_form(&round->arena, body, body->text);
    if (!round->mode->migrate || FORMS[body->form].form != &form_links)
        return !str_equal(before, statements_in_form(&round->arena, body, result));
    Document after = document_of(&round->arena, result); /* such statements are only copied */
    return str_contains(before, STR("Supersedes")) && document_key(&after, STR("supersedes"));
}

static void play(Round *round, size_t edits[BODY_FORM_COUNT]) {
    Arena *arena = &round->arena;
    round->bodies = bodies_generate(arena, round->seed, RECORDS);
    bodies_write(round->root, round->bodies);
    adrfix *first = plan(round);
    const SpliceList *splices = first->roots.items->plan.transaction.splices;
    for (size_t i = 0; i < RECORDS; i++) {
        const Body *body = &round->bodies.items[i];
        Str result = round->results[i] = splices_apply(arena, body->text, splices[i]);
        check_words(round, body, result);
        check_mentions(round, body, result);
        edits[body->form] += was_edited_in_its_form(round, body, result);
        if (splices[i].count)
            scratch_write(round->root, body->path, result);
    }
    adrfix *second = plan(round);
    check_relations(round, first, second);
    EACH (const FileId, file, second->roots.items->plan.changed)
        require(false, round, &round->bodies.items[*file], "a second run changes it",
                str_of(adrfix_change_at(second, 0)->diff));
    adrfix_free(first);
    adrfix_free(second);
}

static void play_all(Mode mode) {
    size_t edits[BODY_FORM_COUNT] = {0};
    Str root = scratch_new();
    for (uint64_t seed = 0; seed < ROUNDS; seed++) {
        Round round = {.mode = &mode, .seed = seed, .root = root};
        play(&round, edits);
        arena_free(&round.arena);
    }
    scratch_remove(root);
    for (size_t form = 0; form < BODY_FORM_COUNT; form++) {
        if (edits[form] < ENOUGH_EDITS)
            fail_test("only %zu records were edited in the form `%s`", edits[form],
                      FORMS[form].name);
    }
}

static void a_safe_repair_keeps_the_meaning(void **state) {
    (void)state;
    play_all((Mode){0});
}

static void an_unsafe_repair_keeps_the_meaning(void **state) {
    (void)state;
    play_all((Mode){.unsafe = true});
}

static void a_migration_keeps_the_meaning(void **state) {
    (void)state;
    play_all((Mode){.migrate = true});
}

static void an_unsafe_migration_keeps_the_meaning(void **state) {
    (void)state;
    play_all((Mode){.unsafe = true, .migrate = true});
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_safe_repair_keeps_the_meaning),
                                       cmocka_unit_test(an_unsafe_repair_keeps_the_meaning),
                                       cmocka_unit_test(a_migration_keeps_the_meaning),
                                       cmocka_unit_test(an_unsafe_migration_keeps_the_meaning)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
